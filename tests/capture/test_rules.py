"""Each of the five rules, broken on purpose."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest

from tkg.capture import schema
from tkg.capture.manifest import file_digest, manifest_bytes
from tkg.capture.opening import open_capture
from tkg.model.errors import CaptureError

HEADER = "subject,relation,object,start,end"
CUT = ("--cut", "2024-06-30")
OPEN = ("--licence", "MIT")


def test_a_build_refuses_an_address(run_tkg, tmp_path):
    done = run_tkg("capture", "build", "http://127.0.0.1/facts.csv", "--cut", "now", "-o", tmp_path / "c", status=2)
    assert "never reads the network" in done.stderr


def test_building_and_reading_open_no_socket(shop, mayors, monkeypatch):
    monkeypatch.setattr(socket.socket, "__init__", lambda *_, **__: pytest.fail("a socket was opened"))
    assert len(shop.terms(shop.build(mayors))) == 2


@pytest.mark.parametrize(
    ("published", "status"),
    [("2024-06-30T23:59:59Z", 0), ("2024-07-01T00:00:00Z", 2), ("2024-06-30T20:00:00-04:00", 2), ("2024", 2)],
)
def test_a_source_one_second_late_is_refused(run_tkg, mayors, tmp_path, published, status):
    done = run_tkg(
        "capture", "build", mayors, *CUT, *OPEN, "--published", published, "-o", tmp_path / "c", status=status
    )
    assert ("after the cut" in done.stderr) == (status == 2) == (not (tmp_path / "c").exists())


@pytest.mark.parametrize("dates", ["2025,", "2020,2025-01", "2020,2025-01-01"])
def test_a_date_after_the_cut_is_refused_even_when_bad_rows_are_skipped(shop, dates):
    message = shop.refusal(f"{HEADER}\nA,chair,B,{dates}\nA,chair,C,2001,2002", skip_bad_rows=True)
    assert "table1.csv, line 2" in message and "--scheduled" in message


def test_a_partial_date_that_may_be_before_the_cut_is_kept(shop):
    capture = shop.build(f"{HEADER}\nA,chair,B,2020,2024", cut="2024-06-30")
    assert shop.terms(capture) == [("B", "2020", "2024", "dated")]


def test_planned_dates_need_a_mark_or_a_stamp(shop):
    rows = "A,chair,B,2020,2026-03-01{0}\nA,chair,C,2026-03-01,{0}"
    for capture in (
        shop.build(f"{HEADER}\n{rows.format('')}", scheduled=True),
        shop.build(f"{HEADER},scheduled\n{rows.format(',yes')}"),
        shop.build(f"{HEADER},published\n{rows.format(',2024-01-05')}"),
    ):
        facts = list(capture.store.all_facts())
        assert [(fact.end_kind, fact.start_scheduled) for fact in facts] == [("open", False), ("open", True)]
        assert facts[0].end.iso == "2026-03-01"


@pytest.mark.parametrize(
    "table",
    [f"{HEADER},confirmed\nA,chair,B,2020,,2025-02-01", "subject,relation,object\nB,date of death,1 February 2025"],
)
def test_a_sighting_or_a_death_cannot_be_planned(shop, table):
    assert "2025-02-01 is after the cut" in shop.refusal(table, scheduled=True)


def test_a_backdated_row_is_refused_by_its_own_stamp(run_tkg, shop):
    table = shop.file("late.csv", f"{HEADER},published\nA,chair,B,1999,2001,2024-07-01")
    done = run_tkg("capture", "build", table, *CUT, *OPEN, "--published", "2002", "-o", shop.folder / "c", status=2)
    assert "late.csv, line 2: its own stamp" in done.stderr


def test_a_wikidata_stamp_outranks_what_is_declared(shop):
    entity = {"type": "item", "id": "Q1", "modified": "2025-01-01T00:00:00Z", "labels": {}, "claims": {}}
    assert "2025-01-01T00:00:00Z" in shop.refusal(shop.file("Q1.json", json.dumps(entity)))


def test_a_row_is_not_known_before_what_it_reports(shop):
    capture = shop.build(f"{HEADER}\nA,chair,B,2010,2015\nA,chair,C,2015,2022-03-04", published="2020")
    assert [term[0] for term in shop.terms(capture, "2021")] == ["B"]
    assert [term[0] for term in shop.terms(capture, "2022-03-04")] == ["B", "C"]


def test_a_restated_figure_is_seen_as_it_was_known(shop):
    capture = shop.build(
        f"""
        {HEADER},published,id
        Acme,revenue,4.1 billion USD,2021-01-01,2021-12-31,2022-02-10,fy21
        Acme,revenue,3.8 billion USD,2021-01-01,2021-12-31,2023-02-09T14:00:00Z,fy21
        """,
        published=None,
    )
    times = ("2022-02-09", "2022-02-10", "2023-02-09T13:59:59Z", "2023-02-09T14:00:00Z", None)
    seen = [[term[0][:3] for term in shop.terms(capture, time)] for time in times]
    assert seen == [[], ["4.1"], ["4.1"], ["3.8"], ["3.8"]]
    assert (capture.manifest.facts, capture.manifest.superseded) == (1, 1)


def test_a_later_edition_supersedes_the_whole_earlier_one(shop):
    editions = (f"{HEADER}\nA,chair,B,2010,\nA,clerk,X,2010,", f"{HEADER}\nA,chair,B,2010,2021")
    capture = shop.build(*editions, published=["2020-01-01", "2022-01-01"], series="register")
    assert shop.terms(capture) == [("B", "2010", "2021", "dated")]
    assert shop.terms(capture, "2021") == [("B", "2010", None, "open"), ("X", "2010", None, "open")]


def test_unrelated_tables_that_number_their_rows_supersede_nothing(shop):
    capture = shop.build(
        f"id,{HEADER}\n1,A,chair,B,2010,", f"id,{HEADER}\n1,C,chair,D,2010,", published=["2020", "2022"]
    )
    assert [fact.id for fact in capture.store.all_facts()] == ["1", "1~2"]


def test_later_facts_and_completeness_do_not_leak_back_but_names_are_known(shop):
    capture = shop.build(
        f"{HEADER}\nA,chair,Bea,2010,",
        f"{HEADER}\nA,chair,Cy,2021,",
        "subject,relation,seats,complete_from\nA,chair,1,2010",
        published=["2020", "2022", "2022"],
    )
    then = open_capture(capture.folder, "2021").store
    assert then.named("cy") and not then.facts_about("name:cy")
    assert [entity.name for entity in then.all_entities()] == ["A", "Bea"]
    assert capture.store.declaration("name:a", "chair").complete_from.iso == "2010"
    assert (then.declaration("name:a", "chair").complete_from, then.declaration("name:a", "chair").seats) == (None, 1)


@pytest.mark.parametrize(("given", "lacking"), [(OPEN, "--published"), (("--published", "2024-01-01"), "--licence")])
def test_a_source_needs_a_time_and_a_licence(run_tkg, mayors, tmp_path, given, lacking):
    assert lacking in run_tkg("capture", "build", mayors, *CUT, *given, "-o", tmp_path / "c", status=2).stderr


def test_a_fact_must_lead_to_a_source(shop):
    facts = f"{HEADER},source\nA,chair,B,2010,,gazette;rumour"
    assert "line 2: the source 'rumour'" in shop.refusal(facts, "id,published,licence\ngazette,2020,MIT")
    assert "evaluation" in shop.refusal(facts, "id,published,licence,evaluate\ngazette,2020,MIT,\nrumour,2020,x,no")
    assert [(s.id, s.licence) for s in shop.build(facts).sources()] == [("gazette", "CC0-1.0"), ("rumour", "CC0-1.0")]


def test_sources_keep_their_digest_and_bytes(shop, mayors):
    capture = shop.build(mayors)
    assert capture.sources()[0].digest == file_digest(mayors)
    assert (capture.folder / capture.manifest.inputs[0].kept).read_bytes() == mayors.read_bytes()


def test_the_same_inputs_give_the_same_bytes_in_any_order(shop, mayors):
    other = shop.file("other.csv", f"{HEADER}\nA,chair,B,2010,")
    one, two = shop.build(mayors, other), shop.build(other, mayors)
    assert (one.folder / "manifest.json").read_bytes() == (two.folder / "manifest.json").read_bytes()
    assert one.id != shop.build(mayors, other, cut="2025").id


@pytest.mark.parametrize("name", ["manifest.json", "facts.sqlite", "raw/1-mayors.csv"])
def test_a_changed_byte_is_refused_at_open(shop, mayors, name):
    path = (folder := shop.build(mayors).folder) / name
    content = path.read_bytes()
    for at in range(0, len(content), 7 if len(content) < 2000 else 2999):
        path.write_bytes(content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :])
        with pytest.raises(CaptureError):
            open_capture(folder)


def test_a_changed_byte_of_a_large_store_is_refused_at_open(shop):
    rows = (f"Town {n},mayor,{'Long' * 40} {n},2010," for n in range(3500))
    folder = shop.build("\n".join([HEADER, *rows]), licence="unknown").folder
    for name in ("facts.sqlite", "facts.sqlite.blake3"):
        content = (folder / name).read_bytes()
        for changed in (content[:-1] + bytes([content[-1] ^ 1]), b"x" + content[1:], content + b"\0"):
            (folder / name).write_bytes(changed)
            with pytest.raises(CaptureError, match=f"{name} was changed"):
                open_capture(folder)
        (folder / name).write_bytes(content)
    assert open_capture(folder).manifest.facts == 3500


@pytest.mark.parametrize(
    ("sql", "rule"),
    [
        ("CREATE VIEW live AS SELECT 1", "no live reads"),
        ("UPDATE facts SET start_day = 800000", "no lookahead"),
        ("UPDATE facts SET superseded = NULL", "point in time"),
        ("UPDATE citations SET sources = '[\"nowhere\"]'", "provenance and rights"),
        ("UPDATE entities SET name = 'Mallory'", "replay"),
    ],
)
def test_check_sees_through_a_manifest_made_to_fit(run_tkg, shop, sql, rule):
    table = f"{HEADER}\nA,chair,B,2010,"
    capture = shop.build(table, table, published=["2020", "2022"], series="register")
    path = capture.folder / schema.STORE_FILE
    with closing(sqlite3.connect(path)) as store, store:
        store.execute(sql)
    forged = capture.manifest.model_copy(update={"files": {schema.STORE_FILE: file_digest(path)}})
    (capture.folder / "manifest.json").write_bytes(manifest_bytes(forged))
    assert f'breaks the rule "{rule}"' in run_tkg("capture", "check", capture.folder, status=2).stderr


def test_max_age_counts_from_the_cut(run_tkg, shop, mayors):
    check = ("capture", "check", shop.build(mayors).folder, "--max-age", "30d", "--today")
    assert "keeps all five rules" in run_tkg(*check, "2025-01-30").stdout
    assert "31 days ago" in run_tkg(*check, "2025-01-31", status=2).stderr


def test_check_lists_overlaps_gaps_and_stale_terms(run_tkg, shop):
    capture = shop.build(
        f"""
        {HEADER},confirmed
        Eastby,mayor,Ann,2000-01-01,2004-01-01,
        Eastby,mayor,Bea,2003-01-01,2008-01-01,
        Eastby,mayor,Cy,2008-01-01,2010-01-01,
        Eastby,mayor,Di,2012-01-01,,2015-01-01
        """,
        "subject,relation,seats\nEastby,mayor,1",
    )
    remarks = run_tkg("capture", "check", capture.folder, "--json").json["remarks"]
    assert [(r["kind"], r["start"], r["end"], r["holders"]) for r in remarks] == [
        ("overlap", "2003-01-01", "2004-01-01", ["Ann", "Bea"]),
        ("gap", "2010-01-02", "2011-12-31", []),
        ("stale", "2012-01-01", None, ["Di"]),
    ]
