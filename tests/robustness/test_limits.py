"""Input past each limit, under a cap on memory and time."""

import bz2
import gzip
import io
import json
import zipfile

import pytest
from openpyxl import Workbook

import tkg
from tests.robustness.confinement import run_confined
from tkg.evaluation.batch.runner import Batch
from tkg.evaluation.grade.command import run_grade
from tkg.model import limits

MIB = 2**20
TABLE = b"subject,relation,object,start\nEastby,mayor,Ann Oak,2001\n"
QUESTION = "Who led the WTO in 2010?"
ROW = json.dumps({"question": QUESTION, "answer": "Pascal Lamy"}).encode() + b"\n"

BUILD = "capture build input --cut 2024-12-31 --published 2024-06-30 --licence MIT -o out"
BY_RECIPE = "capture build mapping.toml -o out"
GRADE = "grade input -o out"
MAPPING = """
cut = "2024-12-31"
published = "2024-06-30"
licence = "MIT"
sources = [{path = "input", tables = [{columns = {subject = "{town}", relation = "mayor", object = "{name}"}}]}]
"""
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


def gzip_bomb(head):
    return gzip.compress(head) + gzip.compress(b"a" * MIB) * 4000


def zipped(members, method=zipfile.ZIP_DEFLATED, declared=None):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
            archive.getinfo(name).file_size = declared or len(text)
    return content.getvalue()


def workbook_ending_in(rows):
    workbook, content = Workbook(), io.BytesIO()
    workbook.active.append(["subject", "relation", "object"])
    workbook.save(content)
    with zipfile.ZipFile(content) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped({name: text.replace(b"</sheetData>", rows + b"</sheetData>") for name, text in parts.items()})


FILES = {
    "long line": (BUILD, lambda: TABLE + b"a" * (limits.LINE_BYTES + 1), "line 3: the line is over 64 MiB"),
    "gzip bomb": (GRADE, lambda: gzip_bomb(b'[\n {"question": "'), "over 500 times its size"),
    "bz2 bomb": (BUILD, lambda: bz2.compress(TABLE) + bz2.compress(b"a" * MIB) * 4000, "over 500 times its size"),
    "xlsx bomb": (BUILD, lambda: workbook_ending_in(b"<row/>" * MIB), "over 500 times its size"),
    "far row": (BUILD, lambda: workbook_ending_in(b'<row r="999999999999"/>'), "over 1,048,576 rows"),
    "zip bomb": (GRADE, lambda: zipped({"conversations.json": b" " * 5 * MIB}), "over 500 times its size"),
    "vast member": (GRADE, lambda: zipped({"conversations.json": ROW}, declared=2**30 + 1), "over 1024 MiB"),
    "bzip2 member": (GRADE, lambda: zipped({"conversations.json": ROW}, zipfile.ZIP_BZIP2), "zip it again"),
    "wide header": (BUILD, lambda: b"a," * MIB, "line 1: the row has over 16,384 columns"),
    "many keys": (BUILD, lambda: b"".join(b'{"k%d": 1}\n' % n for n in range(10**5)), "16,384 different keys"),
    "long name": (BUILD, lambda: TABLE + b"Eastby,mayor," + b"a" * MIB, "line 3: the object is over 200,000"),
    "exponent": (BUILD, lambda: TABLE + b"Eastby,mayor,Bo,1e999999999", "line 3: '1e999999999' is not a date"),
    "deep JSON": (GRADE, lambda: b"[" * MIB, "nested more than 200 deep"),
    "deep TOML": ("capture build input.toml -o out", lambda: b"a = " + b"[" * MIB, "nested more than 200 deep"),
    "dotted key": ("capture build input.toml -o out", lambda: b"a." * MIB + b"a = 1", "nested more than 200 deep"),
    "deep YAML": (BY_RECIPE, lambda: b"- " * 5000, "nested more than 200 deep"),
    "YAML aliases": (BY_RECIPE, lambda: f"---\n{ALIASES}".encode(), "aliases repeat too much"),
    "long transcript": ("verify --conversation input", lambda: b"User: Hello\n" * 10**5, "over 2,000 turns"),
    "long query": ("sparql input", lambda: b" " * MIB, "over 200,000 characters"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused_by_name(tmp_path, name):
    command, content, message = FILES[name]
    (tmp_path / ("input.toml" if "input.toml" in command else "input")).write_bytes(content())
    (tmp_path / "mapping.toml").write_text(MAPPING)
    ended = run_confined(tmp_path, command)
    assert ended.status == 2 and "input" in ended.stderr and message in ended.stderr
    assert len(ended.stderr) < 400 and not list(tmp_path.glob("*out*"))


def test_aliases_in_a_yaml_key_are_refused_like_any_others(tmp_path):
    key = "".join(f"    {line}\n" for line in ALIASES.splitlines())
    (tmp_path / "input").write_text(f"- town: Eastby\n  name: Ann Oak\n  ?\n{key}  : 1\n")
    (tmp_path / "mapping.toml").write_text(MAPPING)
    ended = run_confined(tmp_path, BY_RECIPE)
    assert ended.status == 2 and "input, line 21: YAML aliases repeat too much" in ended.stderr


def test_running_out_of_memory_is_one_message(tmp_path):
    (tmp_path / "input").write_bytes(b'{\n"data": "' + b"a" * 60 * MIB + b'"}')
    ended = run_confined(tmp_path, GRADE, memory=200 * MIB)
    assert (ended.status, ended.stderr.count("\n")) == (2, 1) and "not enough memory" in ended.stderr


def test_a_case_past_a_limit_spoils_only_its_own_row(tmp_path):
    turn, longest = {"role": "user", "content": "Hello"}, "a" * limits.MESSAGE_CHARACTERS
    cases = {
        "at most 200000 characters": {"answer": f"{longest}a"},
        "over 2,000 turns": {"messages": [turn] * (limits.TURNS + 1)},
        "at most 1000 items": {"rubric": ["Is short"] * (limits.CRITERIA + 1)},
        "over 10,000 answers": {"reference": ["Ann"] * (limits.REFERENCES + 1)},
        "over 5,000,000 characters": {"messages": [turn | {"content": longest}] * 26},
        "not a real day or time": {"asked_at": "1e999999999"},
    }
    lines = {message: json.dumps({"question": QUESTION, **case}) for message, case in cases.items()}
    lines["nested more than 200 deep"] = '{"question": ' + "[" * 300 + "]" * 300 + "}"
    lines["too many digits"] = '{"question": ' + "9" * MIB + "}"
    (tmp_path / "input").write_bytes(ROW + "\n".join(lines.values()).encode() + b"\n" + ROW)
    first, *spoilt, last = map(json.loads, run_confined(tmp_path, "grade input").stdout.splitlines())
    assert first["verdict"] == last["verdict"] == "pass"
    for message, row in zip(lines, spoilt, strict=True):
        assert row["reason"] == "bad_input" and message in row["explanation"]


def test_a_quote_that_stays_open_spoils_only_its_own_row(tmp_path):
    good = f"{QUESTION},Pascal Lamy\n"
    (tmp_path / "input").write_text('question,answer\n"' + "Who?\n" + "\n" * 200_000 + good + f'"{QUESTION}",Lamy\n')
    rows = map(json.loads, run_confined(tmp_path, "grade input").stdout.splitlines())
    assert [row["verdict"] for row in rows] == ["error", "pass", "pass"]


def test_a_batch_is_bounded_by_bytes_as_well_as_by_rows():
    def batches(cases):
        sizes = []
        run_grade(cases, Batch(progress=sizes.append), None, None)
        return sizes

    case = json.loads(ROW)
    assert batches([case] * 260) == [250, 10]
    assert batches([case | {"notes": [{"text": "a" * MIB}]}] * 10) == [4, 4, 2]


def test_an_archive_is_never_unpacked_to_disk(tmp_path):
    (inner := tmp_path / "inner").mkdir()
    members = {"conversations.json": ROW, "../escaped.json": ROW, str(tmp_path / "absolute.json"): ROW}
    (inner / "input").write_bytes(zipped(members))
    assert json.loads(run_confined(inner, "grade input").stdout)["verdict"] == "pass"
    assert sorted(tmp_path.rglob("*")) == [inner, inner / "input"]


def test_a_sparql_result_is_bounded():
    tenfold = "".join(f"BIND(CONCAT({', '.join([f'?t{n}'] * 10)}) AS ?t{n + 1}) " for n in range(6))
    with pytest.raises(tkg.TkgError, match="the result is over 256 MiB"):
        tkg.query(f'SELECT ?t6 {{ BIND("aaaa" AS ?t0) {tenfold} ?s ?p ?o }}')
