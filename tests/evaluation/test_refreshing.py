import gzip
import json
import re
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

import tkg
from tkg.evaluation.cases import read_cases
from tkg.evaluation.refreshing import rewrite_references
from tkg.model.errors import InputError

COPIES = {
    "json lines": (
        '{"question":"a","answer":["x"]}\r\n\r\nbad\r\n{"question":"b","answer":["y"],"n":1}\r\n',
        '{"question":"a","answer":["x"]}\r\n\r\nbad\r\n{"question": "b", "answer": ["Zoé", "Bo"], "n": 1}\r\n',
    ),
    "numbered columns": (
        '\ufeffTitle;;\n;;\nquestion;answer_0;answer_1;answer_2\n"a\nb" ;x\nc;x\n\nd;y;y2;y3\n',
        '\ufeffTitle;;\n;;\nquestion;answer_0;answer_1;answer_2\n"a\nb" ;x\nc;x\n\nd;Zoé;Bo;\n',
    ),
    "best and correct": (
        "Question,Best Answer,Correct Answers\na,x,x\nb,x,x\nc,y,y; y2",
        "Question,Best Answer,Correct Answers\na,x,x\nb,x,x\nc,Zoé,Zoé; Bo",
    ),
    "formulas": ("question,answer\n=1+1,x\nb,x\nc,y\n", "question,answer\n'=1+1,x\nb,x\nc,Zoé|Bo\n"),
    "a list in a cell": (
        "question\tanswer\na\tx\nb\tx\nc\t['y']\n",
        'question\tanswer\na\tx\nb\tx\nc\t"[""Zoé"", ""Bo""]"\n',
    ),
}


@pytest.mark.parametrize("name", COPIES)
def test_only_the_references_change(tmp_path, name):
    before, after = COPIES[name]
    (tmp_path / "old").write_bytes(before.encode())
    rewrite_references(tmp_path / "old", tmp_path / "new", {2: ["Zoé", "Bo"]})
    assert (tmp_path / "new").read_bytes().decode() == after
    assert list(read_cases(tmp_path / "new", gold=True))[2].case.reference == ["Zoé", "Bo"]


def test_wrapped_json_keeps_its_wrapper_and_compression(tmp_path):
    def document(name):
        answer = {"Value": name, "Aliases": [name], "NormalizedAliases": [name.lower()], "Type": "Entity"}
        return json.dumps({"Data": [{"Question": "a", "Answer": answer}], "Version": 1}, indent=2) + "\n"

    (tmp_path / "old.gz").write_bytes(gzip.compress(document("Ann").encode()))
    rewrite_references(tmp_path / "old.gz", tmp_path / "new.gz", {0: ["Bo"]})
    assert gzip.decompress((tmp_path / "new.gz").read_bytes()).decode() == document("Bo")


def test_a_windows_file_becomes_unicode_that_excel_recognises(tmp_path):
    (tmp_path / "old").write_bytes("question,answer\nQuién,x\n".encode("cp1252"))
    rewrite_references(tmp_path / "old", tmp_path / "new", {0: ["Wałęsa"]})
    assert (tmp_path / "new").read_bytes() == "question,answer\nQuién,Wałęsa\n".encode("utf-8-sig")


def test_a_workbook_keeps_its_other_sheets(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Notes"])
    for title in ("one", "two"):
        sheet = workbook.create_sheet(title)
        for row in (["Title"], ["question", "answer"], ["a", "x"]):
            sheet.append(row)
    workbook.save(tmp_path / "old.xlsx")
    rewrite_references(tmp_path / "old.xlsx", tmp_path / "new.xlsx", {1: ["=Bo"]})
    copy = load_workbook(tmp_path / "new.xlsx")
    assert (copy["Sheet"]["A1"].value, copy["one"]["B3"].value) == ("Notes", "x")
    assert (copy["two"]["B3"].value, copy["two"]["B3"].data_type) == ("=Bo", "s")


def test_the_input_is_never_the_copy(tmp_path):
    (tmp_path / "old").write_text("question,answer\na,x\n")
    (tmp_path / "link").symlink_to("old")
    with pytest.raises(InputError, match="this is the input"):
        rewrite_references(tmp_path / "old", tmp_path / "link", {0: ["Bo"]})


@pytest.mark.parametrize(
    ("source", "target", "message"), [("-", "new.csv", "ordinary file"), ("old.csv", "new.xlsx", "format of old.csv")]
)
def test_what_cannot_be_refreshed_is_refused(tmp_path, monkeypatch, source, target, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("question,answer\na,x\n")
    with pytest.raises(InputError, match=message):
        rewrite_references(source, tmp_path / target, {})


def test_a_workbook_keeps_its_formulas_and_their_values(tmp_path):
    workbook = Workbook()
    workbook.active.append(["question", "answer_0", "answer_1", "length", "written"])
    workbook.active.append(["Who is the UK prime minister?", '="Theresa May"', None, "=LEN(A2)"])
    workbook.save(tmp_path / "bare.xlsx")
    with zipfile.ZipFile(tmp_path / "bare.xlsx") as bare, zipfile.ZipFile(tmp_path / "old.xlsx", "w") as old:
        for name in bare.namelist():
            part = re.sub(rb"(LEN\(A2\)</f>)(<v ?/>|<v></v>)", rb"\1<v>29</v>", bare.read(name))
            old.writestr(name, re.sub(rb'(><f>"Theresa May"</f>)(<v ?/>|<v></v>)', rb' t="str"\1<v>May</v>', part))
    tkg.audit(tmp_path / "old.xlsx", verifier=tkg.Verifier(today="2025-11-01"), refresh=tmp_path / "new.xlsx")
    formulas, values = (load_workbook(tmp_path / "new.xlsx", data_only=flag).active for flag in (False, True))
    assert [cell.value for cell in formulas[2]][1:4] == ["Keir Starmer", None, "=LEN(A2)"]
    assert values["D2"].value == 29
