import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tkg.ingest.facts.cells import value_kind
from tkg.model.dates import PartialDate
from tkg.model.fact import MANY, OFFICEHOLDER
from tkg.tables.dates import read_date

HEADER = "subject,relation,object,start,end\n"
ROWS = [["Eastby", "mayor", "Ann Oak", "2001-05-01", "2009-05-01"], ["Eastby", "mayor", "Zoë Birch", "2009-05-01", ""]]
PLAIN = HEADER + "".join(",".join(row) + "\n" for row in ROWS)

SAVED = {
    "semicolons": PLAIN.replace(",", ";").encode("cp1252"),
    "excel text": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "title rows": ("\ufeffMayors of Eastby\n\n" + PLAIN.replace("\n", "\n\n")).encode(),
    "synonyms": PLAIN.replace(HEADER, "Subject,Predicate,VALUE,Start Date,valid_to\n").encode(),
    "written dates": PLAIN.replace("2001-05-01", "1st May 2001")
    .replace("2009-05-01,\n", "2009/5/1,Present\n")
    .encode(),
    "database dump": PLAIN.replace("-01,\n", "-01 00:00:00,9999-12-31\n").encode(),
    "reversed": (HEADER + "".join(",".join(row) + "\n" for row in ROWS[::-1])).encode(),
    "decomposed": PLAIN.replace("ë", "e\u0308").replace("Ann Oak", "Ann\xa0 Oak\0").encode(),
    "gzip": gzip.compress(PLAIN.encode()),
    "json lines": "\n".join(
        json.dumps(dict(zip(HEADER.strip().split(","), row, strict=True))) for row in ROWS
    ).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_however_a_table_is_saved_it_gives_the_same_capture(shop, mayors, form):
    assert shop.build(shop.file("saved/mayors.txt", SAVED[form])).id == shop.build(mayors).id


def test_a_workbook_gives_the_same_capture(shop, mayors):
    workbook = Workbook()
    for row in [HEADER.strip().split(","), *ROWS]:
        workbook.active.append(row)
    workbook.save(shop.folder / "mayors.xlsx")
    assert shop.build(shop.folder / "mayors.xlsx").id == shop.build(mayors).id


@pytest.mark.parametrize(
    ("iso", "spellings"),
    [
        ("2019-03-24", "24 March 2019|Mar. 24th, 2019|24-Mar-2019|24.03.2019|3/24/2019|2019.03.24|20190324|43548"),
        ("2019-03-24", "Sunday, 24 March 2019|2019-03-24T23:30:00-08:00|3/24/2019 1:05 PM|2019年3月24日|1553385600"),
        ("2019-03", "March 2019|03/2019|2019-3|2019-03-00|2019-03-XX|201903|+2019-03-00T00:00:00Z"),
        ("2019", "2019|2019.0|AD 2019|2019-00-00"),
        ("-0043", "44 BC|44 B.C.E.|-0043"),
        ("-0043-03-15", "15 March 44 BC|-0043-03-15"),
        ("[1980..1989]", "1980s|198X|[1980..1989]"),
        ("[2019-04-01..2019-06-30]", "Q2 2019|2019-Q2"),
    ],
)
def test_date_spellings(iso, spellings):
    assert {text: read_date(text).iso for text in spellings.split("|")} == dict.fromkeys(spellings.split("|"), iso)


@pytest.mark.parametrize(
    "text", ["2019-02-30", "97", "24/03/19", "March", "c. 1200", "2019-2021", "-44", "0 BC", "2019-13"]
)
def test_what_is_not_a_date_is_not_guessed(text):
    with pytest.raises(ValueError, match="write"):
        read_date(text)


@given(st.integers(-(10**6), 10**6), st.integers(0, 4000))
def test_every_date_reads_back_from_its_iso_form(first, span):
    date = PartialDate(first, first + span)
    assert read_date(date.iso) == date


@given(st.text("0123456789-/. :TbcMarqQ[]x²٣"))
def test_any_text_is_a_date_or_a_value_error(text):
    try:
        date = read_date(text)
    except ValueError:
        return
    assert date.first <= date.last


def test_day_first_or_month_first_is_settled_by_the_table_or_the_flag(shop):
    table = HEADER + "A,chair,B,01/02/2020,03/04/2020\n"
    assert "line 2: '01/02/2020' could be" in (message := shop.refusal(table, skip_bad_rows=True))
    assert "--dates day-first" in message
    assert shop.terms(shop.build(table, dates="month-first"))[0][1] == "2020-01-02"
    assert shop.terms(shop.build(table + "A,chair,C,25/12/2020,"))[0][1] == "2020-02-01"
    assert "--dates" in shop.refusal(table + "A,chair,C,25/12/2020,12/26/2020")


@pytest.mark.parametrize(
    ("cells", "kind"),
    [("2001,,", "open"), ("2001,NULL,", "open"), ("2001,unknown,", "unknown"), (",,", "unknown"), (",,2003", "open")],
)
def test_ends(shop, cells, kind):
    assert shop.terms(shop.build(f"subject,relation,object,start,end,confirmed\nA,chair,B,{cells}"))[0][3] == kind


@pytest.mark.parametrize(
    ("header", "flag"),
    [
        ("date,votes", "--column start=date"),
        ("start,Term Expires", '--column "end=Term Expires"'),
        ("from,since", "--column start=from"),
    ],
)
def test_a_doubtful_column_is_refused_with_the_flag_that_mends_it(shop, header, flag):
    table = f"subject,relation,object,{header}\nA,chair,B,2001,2002"
    assert flag in shop.refusal(table)
    field, column = flag.removeprefix("--column ").strip('"').split("=")
    assert shop.terms(shop.build(table, columns={field: column}))[0][1] == "2001"


@pytest.mark.parametrize(
    "header",
    ["start,Resigned", "start,Ceased", "Joined,Exit", "start,retired", "in,out", "appointed_on,Date of Resignation"],
)
def test_the_events_that_begin_and_end_a_term_are_its_dates(shop, header):
    capture = shop.build(f"office,holder,{header}\nMayor of Eastby,Ann,2001,2009\nMayor of Eastby,Bea,2011,")
    assert shop.terms(capture) == [("Ann", "2001", "2009", "dated"), ("Bea", "2011", None, "open")]


@pytest.mark.parametrize(
    ("header", "cells", "field", "column"),
    [
        ("start,Bis", "2001,2009", "end", "Bis"),
        ("start,Died", "2001-05-01,3 June 2009", "end", "Died"),
        ("start,Bis", "37012,39934", "end", "Bis"),
        ("start,Resigned,Ousted", "2001,2009,2008", "end", "Resigned"),
        ("Elected,end", "2001,2009", "start", "Elected"),
        ("born,Elected,Resigned", "1950,2001,2009", "start", "Elected"),
    ],
)
def test_dates_under_an_unknown_name_are_refused_until_it_is_settled(shop, header, cells, field, column):
    table = f"office,holder,{header}\nClerk,Ann,{cells}"
    assert f"--column {field}={column}" in shop.refusal(table)
    ((_, start, end, _),) = shop.terms(shop.build(table, columns={field: column}))
    assert (start[:4], end[:4]) == ("2001", "2009")
    assert shop.terms(shop.build(table, columns={field: ""}))[0][1 if field == "start" else 2] is None


@pytest.mark.parametrize(
    ("name", "cell"), [("Bis", "01/02/2009"), ("Bis", "24/03/09"), ("", "2009-03-24"), ("Resigned", "yes")]
)
def test_one_end_far_down_a_table_is_noticed(shop, name, cell):
    sitting = "".join(f"Clerk {number},Ann,2001,{'still serving' * (number % 2)}\n" for number in range(500))
    assert "--column end=." in shop.refusal(f"office,holder,start,{name}\n{sitting}Clerk,Bea,2001,{cell}")


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Date of Birth,lastUpdated", "1950-02-03,2024-01-01"),
        ("Geburtstag,elected", "1950-02-03,2000-11-07"),
        ("pay,turnout,ward", "45000,5120,Ward 2009"),
        ("end_date,retired,Died", ",yes,2020"),
    ],
)
def test_other_dates_and_numbers_are_not_taken_for_an_end(shop, header, cells):
    capture = shop.build(f"office,holder,start,{header}\nClerk,Ann,2001,{cells}")
    assert shop.terms(capture) == [("Ann", "2001", None, "open")]


def test_unknown_doubled_and_misnamed_columns_are_refused(shop):
    assert "--column object=" in shop.refusal("subject,relation,boss,start\nA,chair,B,2001")
    assert "both called 'start'" in shop.refusal("subject,relation,object,start,Start\nA,chair,B,2001,2002")
    assert "no column 'finis'" in shop.refusal(
        "subject,relation,object,start\nA,chair,B,2001", columns={"end": "finis"}
    )
    assert "no usable facts" in shop.refusal(HEADER)


def test_bad_rows_are_listed_at_once_or_skipped_on_the_record(run_tkg, shop):
    table = shop.file("t.csv", HEADER + "A,chair,B,2005,2001\nA,chair,C,2001,2005\nA,chair,,2001,\nA,chair,D,soon,")
    build = ("capture", "build", table, "--cut", "now", "--licence", "MIT", "-o", shop.folder / "c")
    message = run_tkg(*build, status=2).stderr
    assert all(f"t.csv, line {line}:" in message for line in (2, 4, 5)) and "--skip-bad-rows" in message
    built = run_tkg(*build, "--skip-bad-rows", "--json").json
    assert (built["facts"], built["skipped"], [row["line"] for row in built["skipped_rows"]]) == (1, 3, [2, 4, 5])


def test_offices_become_timelines_that_keep_their_names(shop):
    store = shop.build(
        "office,holder,start\nPrime Minister of the Low Isles,Ann,2001\nKeeper of the Seal,Bea,2001",
        "office,seats,role\nKeeper of the Seal,many,Head; head of state",
    ).store
    (premier,), (keeper,) = store.named("prime minister of the low isles"), store.named("keeper of the seal")
    assert store.office(premier.id) == [("name:low-isles", "prime minister")]
    assert store.office(keeper.id) == [(keeper.id, OFFICEHOLDER)]
    declared = store.declaration(keeper.id, OFFICEHOLDER)
    assert (declared.office, declared.seats, declared.roles) == (keeper, MANY, ("head", "head of state"))


def test_a_country_column_keeps_short_titles_apart(shop):
    store = shop.build("country,position,name,start\nAlba,President,Ann,2001\nBrava,president,Bea,2001").store
    assert [(s.name, relation) for s, relation in store.timelines()] == [("Alba", "president"), ("Brava", "president")]


def holders(capture):
    return [fact.object.id for fact in capture.store.all_facts()]


def test_spellings_and_aliases_unite_a_holder(shop):
    facts = "office,holder,start\nClerk,Zoë Birch,2001\nClerk,ZOE BIRCH,2002\nClerk,Zo Birch,2003"
    assert holders(shop.build(facts, "name,aliases\nZoë Birch,Zo Birch")) == ["name:zoe-birch"] * 3
    assert holders(shop.build(facts, "name,aliases,id\nZoë Birch,Zo Birch,p1")) == ["p1"] * 3
    shared_alias = "name,aliases\nZoë Birch,Zo Birch\nZora Birch,Zo Birch"
    assert holders(shop.build(facts, shared_alias))[2] == "name:zo-birch"
    assert holders(shop.build(facts, "name,aliases\nZoë Birch,Zo Birch\nZo Birch,"))[2] == "name:zo-birch"


def test_two_people_may_share_a_name(shop):
    capture = shop.build(
        "office,holder,holder_id,start\nClerk,Jo Lee,Q1,2001\nClerk,Jo Lee,Q2,2002\nClerk,Jo Lee,,2003"
    )
    assert holders(capture) == ["Q1", "Q2", "name:jo-lee"]
    assert [entity.wikidata for entity in capture.store.named("jo lee")] == ["Q1", "Q2", None]


def test_subjects_and_objects_numbered_apart_are_not_mixed_up(shop):
    table = "subject,subject_id,relation,object,object_id\nAcme,1,founder,Ann,1"
    assert "--column subject_id=" in shop.refusal(table)
    assert holders(shop.build(table, columns={"subject_id": ""})) == ["1"]


def test_values_that_differ_by_a_sign_stay_apart(shop):
    values = ["-5", "5", "1.5", "15", "AA+", "AA-", "AA", "1000 km", '"1,000km"']
    assert len(set(holders(shop.build(HEADER + "".join(f"A,rating,{value},2001,\n" for value in values))))) == 8


def test_numbers_are_told_from_names():
    numbers = ["120 km/h", "-5 °C", "4.25%", "$3.8 billion", "USD 1,200.50", "100 EUR", "$3M", "7"]
    names = ["3M", "50 Cent", "1860 Munich", "42-500", "ATR 42", "1st", "7-Eleven"]
    assert [text for text in numbers + names if value_kind(text) == "number"] == numbers


def test_a_death_is_stored_as_an_iso_date(shop):
    (fact,) = shop.build("subject,relation,object\nAnn,Date_of_Death,March 2019").store.all_facts()
    assert (fact.relation, fact.object.name, fact.timeless) == ("date of death", "2019-03", True)


def test_relations_filter_tables_too(shop):
    assert holders(shop.build(HEADER + "A,CEO,B,2001,\nA,clerk,C,2001,", relations=["P169"])) == ["name:b"]


def test_a_file_name_outside_ascii_builds_in_any_locale(run_tkg, shop):
    plain_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    build = ("capture", "build", shop.file("maïres.csv", PLAIN), "--cut", "now", "--licence", "MIT", "--json")
    assert run_tkg(*build, "-o", shop.folder / "c", env=plain_locale).json["name"] == "maïres"


def test_the_public_tables_load(shop, public_data):
    large = shop.build(public_data / "large", skip_bad_rows=True).manifest
    assert (large.skipped, len(large.sources)) == (20, 23) and 80_000 < large.facts <= 89_852
    editions = sorted(public_data.glob("editions/international/*/*.csv"))
    capture = shop.build(*editions, published=[path.parent.name for path in editions], series="international")
    assert (len(shop.terms(capture, "2022")), capture.manifest.facts) == (72, 130)


@pytest.mark.parametrize("bad_row", ["A,chair,C,2009,2005", "A,Chair,C,soon,", "A,chair,C, Jr.,2005,2009"])
def test_a_timeline_that_loses_a_bad_row_is_not_complete(shop, bad_row):
    facts = f"{HEADER}A,chair,B,2001,2005\nA,clerk,B,2001,2005\n{bad_row}"
    timelines = "subject,relation,complete_from,from_first\nA,chair,2001,true\nA,clerk,2001,true"
    store = shop.build(facts, timelines, skip_bad_rows=True).store
    declared = [store.declaration("name:a", relation) for relation in ("chair", "clerk")]
    assert [(bool(d.complete_from), d.from_first) for d in declared] == [(False, False), (True, True)]
