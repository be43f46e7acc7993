"""Which rows can go stale, the order to review them in, and the copies that an audit writes."""

import csv
import json
from datetime import UTC, date, datetime

import pyarrow
import pyarrow.feather
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

import tkg
from tkg.tables.json_edits import REMOVED, with_values

MAYOR = "Who is the mayor of Lorn?"
OPTIONS = ["Ada Quill", "Cora Venn", "Dirk Osman", "Bram Holt"]
ROWS = [
    ("safe", "Who wrote the novel Bleak House?", "Charles Dickens"),
    ("likely_to_change", "How many subscribers does Tarn Radio have?", "4,000"),
    ("probably_stale", "Who is the CEO of Norrland Steel?", "Ines Duarte"),
    ("safe", MAYOR, "Dirk Osman"),
    ("wrong", "Who was the mayor of Lorn in 2010?", "Dirk Osman"),
    ("error", "Who painted it?", ""),
    ("stale", MAYOR, "Cora Venn"),
]


@pytest.mark.parametrize(
    ("question", "changes", "basis"),
    [
        (MAYOR, True, "the mayor of Lorn"),
        ("Who was the mayor of Lorn last year?", True, "last year"),
        ("Who was the mayor of Lorn in 2010?", False, "2010"),
        ("Who was the first mayor of Lorn?", False, "any time"),
        ("Which bakery has the most shops in Kelby?", True, "most"),
        ("Which bakery in Kelby sold the most bread in 2019?", False, "2019"),
        ("Which bakery in Kelby sold the most bread last month?", True, "last month"),
        ("What is the latest model of the Tarn loom?", True, "latest"),
        ("As of May 2021, what is the latest model of the Tarn loom?", False, "May 2021"),
        ("Who is the current owner of the mill that was built in 1850?", True, "current"),
        ("Who is the mayor of Kelby?", True, "is an office"),
        ("Which baker in Kelby has traded longest?", True, "longest"),
        ("Which baker in Kelby has traded longest up to 2020?", False, "2020"),
        ("Who built the first mill in Kelby?", False, "first"),
    ],
)
def test_every_row_says_whether_it_can_change_and_why(midsummer, question, changes, basis):
    (row,) = tkg.audit([{"question": question, "reference": "Dirk Osman"}], verifier=midsummer).results
    assert row.time_sensitive is changes is (row.change_score >= 0.5)
    assert basis in row.change_basis


def test_a_time_from_the_conversation_or_the_caller_pins_an_unread_question(midsummer):
    row = {"question": "Which bakery has the most shops in Kelby?", "reference": "Holt's"}
    rows = [row, {**row, "at": "2003"}, {**row, "messages": [{"role": "user", "content": "Pretend it's 2003."}]}]
    assert [each.time_sensitive for each in tkg.audit(rows, verifier=midsummer).results] == [True, False, False]


@settings(max_examples=30, derandomize=True)
@given(st.text(min_size=1))
def test_any_question_gets_a_score(midsummer, question):
    (row,) = tkg.audit([{"question": f"{question}?", "reference": "x"}], verifier=midsummer).results
    assert 0 <= row.change_score <= 1


@pytest.fixture
def benchmark_file(tmp_path):
    with (tmp_path / "old.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([("kind", "question", "answer"), *ROWS])
    return tmp_path / "old.csv"


def test_the_review_ranks_every_row_and_the_stable_copy_keeps_the_safe_ones(run_tkg, invented, benchmark_file):
    review, stable = benchmark_file.with_name("review.csv"), benchmark_file.with_name("stable.csv")
    facts = ("--capture", invented, "--today", "2024-06-21")
    done = run_tkg("audit", benchmark_file, *facts, "--review", review, "--stable", stable, "--json")
    listed = list(csv.DictReader(review.read_text("utf-8-sig").splitlines()))
    assert [row["id"] for row in listed] == ["7", "5", "3", "2", "6", "4", "1"]
    assert all(row["priority"] == ROWS[int(row["id"]) - 1][0] for row in listed)
    assert list(done.json["by_priority"].values()) == [1, 1, 1, 1, 1, 2]
    lines = benchmark_file.read_bytes().splitlines(keepends=True)
    assert stable.read_bytes() == lines[0] + lines[1] + lines[4]


@pytest.mark.parametrize(("share", "status"), [("50%", 0), ("49%", 1)])
def test_the_share_of_time_sensitive_rows_is_a_gate(run_tkg, tmp_path, share, status):
    (tmp_path / "b.csv").write_text(f"question,answer\n{ROWS[0][1]},x\n{ROWS[1][1]},y\n")
    done = run_tkg("audit", tmp_path / "b.csv", "--json", "--max-time-sensitive", share, status=status)
    assert ("50.00% of the rows are time-sensitive" in done.stderr) == bool(status)


def test_a_review_in_an_unknown_format_is_refused_before_anything_is_written(midsummer, benchmark_file, tmp_path):
    with pytest.raises(tkg.TkgError, match=r"\.csv, \.tsv or \.jsonl"):
        tkg.audit(benchmark_file, verifier=midsummer, output=tmp_path / "rows.jsonl", review=tmp_path / "review.pdf")
    assert list(tmp_path.iterdir()) == [benchmark_file]


@pytest.fixture
def copies(midsummer, tmp_path):
    """The refreshed and the stable copy of a text, and the audit's rows."""

    def write(text):
        old, new, stable = (tmp_path / name for name in ("old", "new", "stable"))
        old.write_bytes(text.encode())
        rows = tkg.audit(old, verifier=midsummer, refresh=new, stable=stable).results
        return new.read_bytes().decode(), stable.read_bytes().decode(), rows

    return write


STALE = f'{{"question":"{MAYOR}" , "n": 1.50, "answer": "Cora Venn","note":"caf\\u00e9"}}'
SAFE = '{"question": "What is absolute zero?", "answer": -273.150}'


@pytest.mark.parametrize(
    ("whole", "stable"),
    [
        (f"{STALE}\r\n\r\n{SAFE}\r\n", f"\r\n{SAFE}\r\n"),
        (f"[\n\t{STALE},\n\t{SAFE},\n\t{STALE}\n]", f"[\n\t{SAFE}\n]"),
        (f"[{SAFE}, {STALE},]", f"[{SAFE},]"),
        (f'{{"v": 1e3, "data": [ {STALE} ]}}\n', '{"v": 1e3, "data": [  ]}\n'),
        (f'{{"speaker_a": "Mira", "qa": [{SAFE}, {STALE}]}}', f'{{"speaker_a": "Mira", "qa": [{SAFE}]}}'),
        (
            f'question;answer;note\n"{MAYOR}" ;"Cora Venn"; +44 (UK)\nWhat is absolute zero?;-273.15 °C;=A1\n',
            "question;answer;note\nWhat is absolute zero?;-273.15 °C;=A1\n",
        ),
    ],
)
def test_a_copy_keeps_every_other_byte(copies, whole, stable):
    assert copies(whole)[:2] == (whole.replace("Cora Venn", "Dirk Osman"), stable)


JSON_VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=100, derandomize=True)
@given(st.lists(st.tuples(JSON_VALUES, st.just(REMOVED) | JSON_VALUES), max_size=5), st.sampled_from([None, 2]))
def test_edited_json_reads_as_the_edited_values(pairs, indent):
    text = json.dumps([old for old, _ in pairs], indent=indent)
    edited = with_values(text, {(0, index): new for index, (_, new) in enumerate(pairs)})
    assert json.loads(edited) == [new for _, new in pairs if new is not REMOVED]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"choices": OPTIONS, "answer": 1}, {"answer": 2}),
        ({"choices": OPTIONS, "answer": "(b)"}, {"answer": "(c)"}),
        ({"options": OPTIONS, "answer": "B", "answer_index": 1}, {"answer": "C", "answer_index": 2}),
        ({"choices": OPTIONS, "answer": "Cora Venn"}, {"answer": "Dirk Osman"}),
        ({"choices": ["Ada Quill", "Cora Venn", "None of the above"], "answer": 1}, {"answer": 2}),
        ({"target_scores": {"Cora Venn": 1, "Dirk Osman": 0}}, {"target_scores": {"Cora Venn": 0, "Dirk Osman": 1}}),
        ({"question": f"{MAYOR}\nA. Cora Venn\nB. Dirk Osman", "answer": "A"}, {"answer": "B"}),
    ],
)
def test_a_refresh_moves_the_key(copies, before, after):
    row = {"question": MAYOR, **before}
    assert json.loads(copies(json.dumps(row))[0]) == row | after


def test_a_refresh_says_when_no_option_is_right_any_more(copies):
    text = f"{MAYOR},Ada Quill,Cora Venn,Bram Holt,B\n{MAYOR},Dirk Osman,Cora Venn,Bram Holt,B\n"
    new, _, (first, second) = copies(text)
    assert new == text[:-2] + "A\n"
    assert (first.right_options, second.right_options) == ([], ["A"])
    assert first.explanation.endswith("No option is right any more.")


@pytest.mark.parametrize("key", ["None of the above", "All of the above", "Both A and B", "None of these"])
def test_an_option_about_the_other_options_is_never_refuted(copies, key):
    text = json.dumps({"question": MAYOR, "choices": ["Ada Quill", "Cora Venn", key], "answer": 2})
    new, _, (row,) = copies(text)
    assert (new, row.status) == (text, "unknown")


@pytest.mark.parametrize(
    "row",
    [
        {"question": MAYOR, "answer": {"mayor": "Cora Venn", "party": "Green"}},
        {"question": "Who is the mayor of Lorn, and since when?", "answer": "Cora Venn, since 2006"},
    ],
)
def test_an_answer_of_several_parts_is_not_replaced_by_one(copies, row):
    assert copies(json.dumps(row))[0] == json.dumps(row)


def test_a_log_is_not_copied(midsummer, tmp_path):
    sample = {"doc_id": 0, "doc": {"question": MAYOR}, "target": "Cora Venn", "filtered_resps": ["x"]}
    (tmp_path / "log.jsonl").write_text(json.dumps(sample))
    with pytest.raises(tkg.TkgError, match="audit its data set"):
        tkg.audit(tmp_path / "log.jsonl", verifier=midsummer, stable=tmp_path / "stable.jsonl")


@pytest.mark.parametrize("module", [pyarrow.parquet, pyarrow.feather])
@pytest.mark.parametrize(
    ("shape", "kind"),
    [
        (str, pyarrow.dictionary(pyarrow.int32(), pyarrow.string())),
        (lambda name: [name], None),
        (lambda name: {"value": name, "aliases": [name], "rank": 3}, None),
    ],
)
@pytest.mark.parametrize("day", [date, lambda *parts: datetime(*parts, tzinfo=UTC)])
def test_an_arrow_copy_keeps_its_schema(midsummer, tmp_path, module, shape, kind, day):
    def table(name, written):
        columns = {
            "question": [ROWS[0][1], MAYOR],
            "answer": pyarrow.array([shape("Charles Dickens"), shape(name)], kind),
            "written": [day(2010, 1, 1), written],
            "image": [b"\x00", b"\xff"],
        }
        return pyarrow.table(columns, metadata={"origin": "ours"})

    old, new, stable = (tmp_path / name for name in ("old", "new", "stable"))
    (getattr(module, "write_table", None) or module.write_feather)(table("Cora Venn", day(2010, 1, 1)), old)
    tkg.audit(old, verifier=midsummer, refresh=new, stable=stable)
    assert module.read_table(new).to_pylist() == table("Dirk Osman", day(2024, 6, 21)).to_pylist()
    assert module.read_table(new).schema.equals(module.read_table(old).schema, check_metadata=True)
    assert module.read_table(stable).to_pylist() == module.read_table(old).to_pylist()[:1]


@pytest.mark.parametrize(("note", "line"), [("plain", 2), ("=LEN(A3)", 3)])
def test_a_workbooks_rows_move_up_unless_a_formula_points_at_them(midsummer, tmp_path, note, line):
    workbook = Workbook()
    for row in (["question", "answer", "note"], [MAYOR, "Cora Venn"], [*ROWS[0][1:], note]):
        workbook.active.append(row)
    workbook.save(tmp_path / "old.xlsx")
    tkg.audit(tmp_path / "old.xlsx", verifier=midsummer, stable=tmp_path / "stable.xlsx")
    rows = list(load_workbook(tmp_path / "stable.xlsx").active.values)
    assert [row for row in rows[1:] if any(row)] == [rows[line - 1]] == [(*ROWS[0][1:], note)]
