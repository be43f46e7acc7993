import csv
import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tkg

MAYOR = "Who is the mayor of Lorn?"
PRESIDENT = "Who is the president of Vesmark?"
CEO = "Who is the CEO of Norrland Steel?"
BENCHMARK = f"""Question,Answer,Topic
{MAYOR},Cora Venn,towns
{PRESIDENT},Gita Rao,states
Who is the mayor of Kelby?,Nils Berg,towns
Who is the CEO of Tarn Mills?,Olga Reyes,firms
Who is the mayor of KELBY?,Nils Berg,towns
"""


def audited(verifier, question, reference, written=None, **fields):
    rows = [{"question": question, "reference": reference, **fields}]
    return tkg.audit(rows, verifier=verifier, written=written).results[0]


@pytest.mark.parametrize(
    ("question", "reference", "written", "status"),
    [
        (MAYOR, "Dirk Osman", None, "valid"),
        (MAYOR, "Dirk Osman", "2010-01-01", "valid"),
        (MAYOR, "Cora Venn", None, "stale"),
        (MAYOR, "Cora Venn", "2010-01-01", "stale"),
        (MAYOR, "Cora Venn", "2016-01-01", "wrong"),
        (MAYOR, "Nils Berg", "2016-01-01", "wrong"),
        (PRESIDENT, "Hugo Brandt", "2017-06-01", "stale"),
        ("Who was the mayor of Lorn in 2010?", "Cora Venn", None, "valid"),
        ("Who was the mayor of Lorn in 2010?", "Dirk Osman", None, "wrong"),
        ("Who was the mayor of Lorn in twenty ten?", "Dirk Osman", None, "wrong"),
        ("Who was the mayor of Lorn in 2024?", "Cora Venn", None, "wrong"),
        ("Who was the mayor of Lorn on 3 March?", "Cora Venn", "2010-06-01", "stale"),
        ("Who was the first mayor of Lorn?", "Cora Venn", None, "wrong"),
        ("Who is the mayor of Kelby?", "Nils Berg", None, "unknown"),
        ("Why is the sky blue?", "Scattering", None, "unknown"),
        (MAYOR, ["Cora Venn", "Dirk Osman"], None, "valid"),
        (MAYOR, ["Cora Venn", "Ada Quill"], None, "stale"),
        (MAYOR, ["Cora Venn", "Dirk Osmann"], None, "unknown"),
        (MAYOR, ["Cora Venn", "Bram Holt"], "2016-01-01", "stale"),
        (MAYOR, None, None, "error"),
    ],
)
def test_status(midsummer, question, reference, written, status):
    assert audited(midsummer, question, reference, written).status == status


def test_a_stale_row_says_since_when_and_who_holds_now(midsummer):
    row = audited(midsummer, MAYOR, "Cora Venn", "2010-01-01")
    assert (row.stale_since, row.current, row.time_sensitive) == ("2014-09-09", ["Dirk Osman"], True)
    assert row.pinned_question == "As of 1 January 2010, who is the mayor of Lorn?"
    assert {fact.object for fact in row.evidence} >= {"Cora Venn", "Dirk Osman"}
    assert row.sources


@pytest.mark.parametrize(("reference", "since"), [("Bram Holt", "2020-02-02"), (["Ada Quill", "Venn"], "2014-09-09")])
def test_staleness_dates_from_the_last_term_of_any_entry(midsummer, reference, since):
    assert audited(midsummer, MAYOR, reference).stale_since == since


def test_a_coarse_end_keeps_its_precision(invented):
    assert audited(tkg.Verifier(invented, today="2019-01-01"), PRESIDENT, "Gita Rao").stale_since == "2017"


def test_an_answer_that_became_right_again_shows_its_lapse(midsummer):
    row = audited(midsummer, PRESIDENT, "Gita Rao", "2012-01-01")
    assert (row.status, row.stale_since) == ("valid", None)
    assert [lapse.to_dict() for lapse in row.lapses] == [{"start": "2018-01-01", "end": "2021-11-10"}]
    assert audited(midsummer, PRESIDENT, "Gita Rao", "2022-01-01").lapses == []


def test_a_valid_list_names_its_failing_entries(midsummer):
    assert audited(midsummer, MAYOR, ["Cora Venn", "Dirk Osman"]).failing == ["Cora Venn"]


def test_a_pinned_question_is_not_time_sensitive(midsummer):
    row = audited(midsummer, "Who was the mayor of Lorn in 2010?", "Cora Venn")
    assert (row.time_sensitive, row.pinned_question) == (False, None)


@pytest.mark.parametrize(
    ("reference", "written", "last_known"),
    [
        ("Jon Petrie", None, "valid"),
        ("Ines Duarte", None, "stale"),
        ("Ines Duarte", "2015-01-01", "wrong"),
        ("Nils Berg", None, "unknown"),
        ("Nils Berg", "2023-01-01", "unknown"),
    ],
)
def test_beyond_the_evidence_is_unknown_with_the_last_known_status(midsummer, reference, written, last_known):
    row = audited(midsummer, CEO, reference, written)
    assert (row.status, row.last_known, row.last_confirmed, row.current) == ("unknown", last_known, "2022-01-31", [])


def test_with_no_today_rows_are_judged_at_the_last_confirmation(invented):
    verifier = tkg.Verifier(invented)
    assert audited(verifier, MAYOR, "Cora Venn", asked_at="2010-01-01").stale_since == "2014-09-09"
    assert audited(verifier, MAYOR, "Dirk Osman").status == "valid"
    assert audited(verifier, MAYOR, "Bram Holt", "2025-01-01").status == "unknown"


def test_a_rows_own_time_is_when_it_was_written(midsummer):
    stamped = [{"role": "user", "content": MAYOR, "timestamp": "2010-01-01T10:00:00Z"}]
    rows = [
        {"messages": stamped, "reference": "Cora Venn"},
        {"question": MAYOR, "reference": "Cora Venn", "asked_at": "2010-01-01"},
        {"question": MAYOR, "reference": "Cora Venn", "written": "2010-01-01"},
        {"question": MAYOR, "reference": "Cora Venn"},
        {"question": MAYOR, "reference": "Cora Venn", "written": "soon"},
        {"question": MAYOR, "reference": "Cora Venn", "written": "2030-01-01"},
    ]
    before = json.dumps(rows)
    results = tkg.audit(rows, verifier=midsummer, written="2016-01-01").results
    assert [row.status for row in results] == ["stale", "stale", "stale", "wrong", "error", "error"]
    assert json.dumps(rows) == before


@settings(max_examples=25)
@given(
    question=st.sampled_from(
        [MAYOR, "who is the current mayor of lorn", "The mayor of Lorn is", "Who was the mayor of Lorn last year?"]
    ),
    written=st.dates(date(1992, 1, 1), date(2024, 1, 1)),
)
def test_a_pinned_rewording_keeps_the_answer_valid(invented, midsummer, question, written):
    right = audited(tkg.Verifier(invented, today=str(written)), question, "Ada Quill").current[0]
    pinned = audited(midsummer, question, right, str(written)).pinned_question
    again = audited(midsummer, pinned, right)
    assert (again.status, again.time_sensitive) == ("valid", False)


def test_with_no_written_day_the_rewording_is_pinned_inside_the_last_term(midsummer):
    assert audited(midsummer, "Who is the current mayor of Lorn?", "Cora Venn").pinned_question == (
        "Who was the mayor of Lorn on 8 September 2014?"
    )


def test_a_question_that_was_half_read_lists_nothing_as_missing(midsummer):
    assert audited(midsummer, "who plays the old keeper in the sequel 2", "Nils Berg").missing is None


@pytest.mark.parametrize("subject", ["Http://Tarn.Example", '"https://tarn.example/mills"'])
def test_an_address_is_never_listed_for_fetching(midsummer, subject):
    assert "://" not in (audited(midsummer, f"Who is the CEO of {subject}?", "Nils Berg").missing or "")


@pytest.fixture
def benchmark_file(tmp_path):
    path = tmp_path / "benchmark.csv"
    path.write_text(BENCHMARK)
    return path


@pytest.fixture
def run_audit(run_tkg, invented, benchmark_file):
    def run(*args, **options):
        return run_tkg("audit", benchmark_file, "--capture", invented, "--today", "2024-06-21", *args, **options)

    return run


def test_the_command_refreshes_a_copy_and_lists_what_is_missing(run_audit, benchmark_file, tmp_path):
    rows, fresh, missing, page = (tmp_path / name for name in ("rows.jsonl", "fresh.csv", "missing.txt", "page.html"))
    done = run_audit("-o", rows, "--refresh", fresh, "--missing", missing, "--html", page, "--jobs", 2)
    assert done.stdout.startswith("coverage: 40.0% (2 of 5 rows decided)")
    assert [json.loads(line)["status"] for line in rows.read_text().splitlines()] == [
        "stale",
        "valid",
        *["unknown"] * 3,
    ]
    assert list(csv.reader(fresh.read_text().splitlines())) == list(
        csv.reader(BENCHMARK.replace("Cora Venn", "Dirk Osman").splitlines())
    )
    assert missing.read_text() == "mayor of Kelby\nTarn Mills\n"
    assert "Stale since" in page.read_text("utf-8")
    assert benchmark_file.read_text() == BENCHMARK


@pytest.mark.parametrize(
    ("gate", "status"),
    [(["--fail-on", "stale"], 1), (["--fail-on", "wrong", "--min-coverage", "0.4"], 0), (["--min-coverage", "41%"], 1)],
)
def test_gates(run_audit, gate, status):
    assert run_audit("--json", *gate, status=status).json["coverage"] == 0.4


def test_an_impossible_coverage_is_refused(run_audit):
    assert "0.8 or 80%" in run_audit("--min-coverage", "80", status=2).stderr


@pytest.mark.parametrize("option", ["refresh", "missing", "output", "html"])
def test_the_input_is_never_written_over(midsummer, benchmark_file, option):
    with pytest.raises(tkg.TkgError, match="this is the input"):
        tkg.audit(benchmark_file, verifier=midsummer, **{option: benchmark_file})
    assert benchmark_file.read_text() == BENCHMARK


def test_only_a_file_can_be_refreshed(midsummer, tmp_path):
    with pytest.raises(tkg.TkgError, match="file"):
        rows = [{"question": MAYOR, "reference": "Cora Venn"}]
        tkg.audit(rows, verifier=midsummer, output=tmp_path / "rows.jsonl", refresh=tmp_path / "fresh.jsonl")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("written", "message"), [("2018", "not a real day"), ("2025-01-01", "is after --today")])
def test_a_bad_written_day_is_refused(midsummer, written, message):
    with pytest.raises(tkg.TkgError, match=message):
        audited(midsummer, MAYOR, "Cora Venn", written)


def test_nq_open_has_stale_presidents(public_data):
    lines = (public_data / "benchmarks/NQ-open.dev.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for at, line in enumerate(lines) if "president" in line or at % 10 == 0]
    results = tkg.audit(rows, verifier=tkg.Verifier(today="2025-11-01")).results
    stale = {row.reference[0]: row.current for row in results if row.status == "stale"}
    assert stale["Ram Nath Kovind"] == ["Droupadi Murmu"]
    assert stale["Edgar Lungu"] == ["Hakainde Hichilema"]
    assert [row.question for row in results if row.status == "error"] == []


@pytest.mark.parametrize(
    ("question", "reference", "since", "current"),
    [
        ("Is Bram Holt the mayor of Lorn?", "Yes", "2020-02-02", ["No"]),
        ("Is Dirk Osman the mayor of Lorn?", "No", "2020-02-02", ["Yes"]),
        ("Is Hugo Brandt the mayor of Lorn?", "Yes", None, ["No"]),
        ("What office does Cora Venn hold?", "Mayor of Lorn", "2014-09-09", []),
        ("What office does Gita Rao hold?", "Mayor of Lorn", None, ["president of Vesmark"]),
    ],
)
def test_other_kinds_of_question_say_since_when_and_what_is_right(midsummer, question, reference, since, current):
    row = audited(midsummer, question, reference)
    assert (row.status, row.stale_since, row.current) == ("stale", since, current)


@pytest.mark.parametrize(
    ("reference", "status"),
    [
        ({"Value": "Cora Venn", "Aliases": ["CoVe", "Cora Venn"]}, "stale"),
        ({"Value": "Cora Venn", "Aliases": ["CoVe", "Dirk Osman"]}, "valid"),
        ({"Value": "CoVe", "Aliases": ["Cora Venn"]}, "unknown"),
        (["Cora Venn", "CoVe"], "unknown"),
    ],
)
def test_an_unknown_alias_of_a_known_holder_decides_nothing(midsummer, reference, status):
    assert audited(midsummer, MAYOR, reference).status == status


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("who is the leading northern producer of flax", None),
        ("who danced last night on friday night live", None),
        ("who is the director of storm before christmas", None),
        ("where did the crown of reeds moth come from", None),
        ("who is the governor of kelby", "governor of kelby"),
        ("what is the population of kelby", "kelby"),
        ("Which team does Nils Berg play for?", "Nils Berg"),
        ("Is Nils Berg the mayor of Kelby?", "mayor of Kelby"),
        ("who is the president of the senate", None),
        ("Who was the Ostbish monarch in 1600?", None),
        ("who is the head of the harbour safety agency", "harbour safety agency"),
        ("Where did Nils Berg get his education?", "Nils Berg"),
        ("Where did Nils Berg hide the biscuits?", None),
    ],
)
def test_only_what_a_question_plainly_asks_about_is_missing(midsummer, question, missing):
    assert audited(midsummer, question, "Yes").missing == missing


def test_the_summary_offers_to_list_what_is_missing_only_if_it_has_not(run_audit, tmp_path):
    assert "--missing FILE" in run_audit().stderr
    assert "--missing FILE" not in run_audit("--missing", tmp_path / "missing.txt").stderr
