"""Slips in a table of facts that would otherwise give a wrong verdict."""

import subprocess
import sys
from datetime import date, timedelta

import pytest
from openpyxl import Workbook

import tkg

HEADER = "subject,relation,object,start,end\n"


def workbook(shop, *rows, merged=None):
    book = Workbook()
    for row in (HEADER.strip().split(","), ("Eastby", "mayor", "Ann Oak", "2001", "2009"), *rows):
        book.active.append(row)
    if merged:
        book.active.merge_cells(merged)
    book.save(shop.folder / "facts.xlsx")
    return shop.folder / "facts.xlsx"


def test_cells_merged_down_a_column_all_have_the_value(shop):
    path = workbook(shop, ("Eastby", "clerk", "Bo Elm", "2003"), ("Eastby", "mayor", "Cy Ash", "2009"), merged="E2:E3")
    assert [term[2:] for term in shop.terms(shop.build(path))] == [("2009", "dated"), ("2009", "dated"), (None, "open")]


@pytest.mark.parametrize(
    ("row", "error"), [(("Bo Elm", "2009", "=D3+5"), "#UNCALCULATED!"), (("#REF!", "2009", "2015"), "#REF!")]
)
def test_a_broken_formula_is_a_bad_row(shop, row, error):
    refusal = shop.refusal(workbook(shop, ("Eastby", "mayor", *row)))
    assert f"line 3: a cell holds the spreadsheet error {error}" in refusal


def test_an_end_that_a_look_up_did_not_find_is_unknown(shop):
    path = workbook(shop, ("Eastby", "mayor", "Bo Elm", "2009", "#N/A"))
    assert shop.terms(shop.build(path))[1] == ("Bo Elm", "2009", None, "unknown")


def test_stray_stops_and_hyphens_do_not_split_a_relation(shop):
    rows = "A,vice-chair.,Ann,2001,2005\nA,vice chair,Bo,2005,2009\nA,Vice-Chair,Cy,2009,\n"
    store = shop.build(HEADER + rows).store
    assert [(relation, len(store.facts("name:a", relation))) for relation in store.relations()] == [("vice chair", 3)]


@pytest.mark.parametrize("given", ["flag", "column", "sources table"])
def test_a_publication_in_some_year_confirms_only_its_first_day(shop, given):
    row = "Eastby,mayor,Ann Oak,2001-05-01,"
    tables, published = {
        "flag": ([HEADER + row], "2024"),
        "column": ([f"{HEADER.strip()},published\n{row},2024"], None),
        "sources table": ([f"{HEADER.strip()},source\n{row},s", "id,published,licence\ns,2024,CC0-1.0"], None),
    }[given]
    verifier = tkg.Verifier(shop.build(*tables, cut="2024", published=published).folder)
    asked = {"question": "Who is the mayor of Eastby?", "answer": "Bo Elm"}
    assert verifier.verify(**asked, asked_at="2023-10-01").verdict == "fail"
    assert verifier.verify(**asked, asked_at="2024-10-01").reason == "beyond_evidence"
    assert verifier.verify(**asked, asked_at="2023-10-01", known_at="2024-10-01").reason == "not_covered"


def test_a_cut_may_not_lie_in_the_future(shop, mayors):
    today = date.today()
    assert "is in the future" in shop.refusal(mayors, cut=today + timedelta(days=3))
    assert shop.build(mayors, cut=str(today.year)).manifest.facts == 2


def test_a_closed_pipe_ends_a_table_silently():
    with subprocess.Popen(
        [sys.executable, "-m", "tkg", "capture", "info"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
    ) as command:
        command.stdout.readline()
        command.stdout.close()
        assert command.stderr.read() == b""
    assert command.returncode in (0, 141)


def test_an_edition_that_was_formatted_as_a_number_is_its_year(shop):
    rows = "".join(f'Cup,winner,Ann,{2017 + n},"{label}"\n' for n, label in enumerate(["2017.0", "2,018", "2019|LIV"]))
    store = shop.build("subject,relation,object,start,edition\n" + rows).store
    assert [fact.edition for fact in store.all_facts()] == [("2017",), ("2018",), ("2019", "LIV")]
