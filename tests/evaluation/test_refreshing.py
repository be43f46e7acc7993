import gzip
import json
import re
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

import tkg
from tkg.evaluation.audit.copies import Edits, write_copy
from tkg.evaluation.audit.refresh import Change
from tkg.evaluation.cases.rows import read_cases
from tkg.model.errors import InputError

COPIES = {
    "json lines": (
        '{"question":"a","answer":["x"]}\r\n\r\nbad\r\n{"question":"b","answer":["y"],"n":1}\r\n',
        '{"question":"a","answer":["x"]}\r\n\r\nbad\r\n{"question":"b","answer":["Zoé", "Bo"],"n":1}\r\n',
    ),
    "numbered columns": (
        '\ufeffTitle;;\n;;\nquestion;answer_0;answer_1;answer_2\n"a\nb" ;x\nc;x\n\nd;y;y2;y3\n',
        '\ufeffTitle;;\n;;\nquestion;answer_0;answer_1;answer_2\n"a\nb" ;x\nc;x\n\nd;Zoé;Bo;\n',
    ),
    "best and correct": (
        "Question,Best Answer,Correct Answers\na,x,x\nb,x,x\nc,y,y; y2",
        "Question,Best Answer,Correct Answers\na,x,x\nb,x,x\nc,Zoé,Zoé; Bo",
    ),
    "formulas": ("question,answer\n=1+1,x\nb,x\nc,y\n", "question,answer\n=1+1,x\nb,x\nc,Zoé|Bo\n"),
    "a list in a cell": (
        "question\tanswer\na\tx\nb\tx\nc\t['y']\n",
        'question\tanswer\na\tx\nb\tx\nc\t"[""Zoé"", ""Bo""]"\n',
    ),
}


def rewrite_references(source, target, changes):
    write_copy(source, target, Edits(changes))


@pytest.mark.parametrize("name", COPIES)
def test_only_the_references_change(tmp_path, name):
    before, after = COPIES[name]
    (tmp_path / "old").write_bytes(before.encode())
    rewrite_references(tmp_path / "old", tmp_path / "new", {2: Change(["Zoé", "Bo"])})
    assert (tmp_path / "new").read_bytes().decode() == after
    assert list(read_cases(tmp_path / "new", gold=True))[2].case.reference == ["Zoé", "Bo"]


def test_wrapped_json_keeps_its_wrapper_and_compression(tmp_path):
    def document(name):
        answer = {"Value": name, "Aliases": [name], "NormalizedAliases": [name.lower()], "Type": "Entity"}
        return json.dumps({"Data": [{"Question": "a", "Answer": answer}], "Version": 1}, indent=2) + "\n"

    (tmp_path / "old.gz").write_bytes(gzip.compress(document("Ann").encode()))
    rewrite_references(tmp_path / "old.gz", tmp_path / "new.gz", {0: Change(["Bo"])})
    assert gzip.decompress((tmp_path / "new.gz").read_bytes()).decode() == document("Bo")


def test_a_windows_file_becomes_unicode_that_excel_recognises(tmp_path):
    (tmp_path / "old").write_bytes("question,answer\nQuién,x\n".encode("cp1252"))
    rewrite_references(tmp_path / "old", tmp_path / "new", {0: Change(["Wałęsa"])})
    assert (tmp_path / "new").read_bytes() == "question,answer\nQuién,Wałęsa\n".encode("utf-8-sig")


def test_a_workbook_keeps_its_other_sheets(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Notes"])
    for title in ("one", "two"):
        sheet = workbook.create_sheet(title)
        for row in (["Title"], ["question", "answer"], ["a", "x"]):
            sheet.append(row)
    workbook.save(tmp_path / "old.xlsx")
    rewrite_references(tmp_path / "old.xlsx", tmp_path / "new.xlsx", {1: Change(["=Bo"])})
    copy = load_workbook(tmp_path / "new.xlsx")
    assert (copy["Sheet"]["A1"].value, copy["one"]["B3"].value) == ("Notes", "x")
    assert (copy["two"]["B3"].value, copy["two"]["B3"].data_type) == ("=Bo", "s")


def test_the_input_is_never_the_copy(tmp_path):
    (tmp_path / "old").write_text("question,answer\na,x\n")
    (tmp_path / "link").symlink_to("old")
    with pytest.raises(InputError, match="this is the input"):
        rewrite_references(tmp_path / "old", tmp_path / "link", {0: Change(["Bo"])})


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


STALE = {"question": "Who is the UK prime minister?", "answer": "Theresa May"}
TURN = {"role": "user", "content": STALE["question"]}


def refreshed(tmp_path, row, today="2021-06-01"):
    (tmp_path / "old.jsonl").write_text(json.dumps(row) + "\n")
    summary = tkg.audit(
        tmp_path / "old.jsonl", verifier=tkg.Verifier(today=today), refresh=tmp_path / "new.jsonl"
    ).summary
    return json.loads((tmp_path / "new.jsonl").read_text()), summary.replaceable


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"written": "2018-06-01"}, {"written": "2021-06-01"}),
        ({"askedAt": "2018-06-01", "written": None}, {"askedAt": "2021-06-01", "written": "2021-06-01"}),
        ({"metadata": {"timestamp": 1527847200}}, {"metadata": {"timestamp": 1622591999}}),
    ],
)
def test_a_refreshed_row_is_dated_anew_and_so_goes_stale_in_its_turn(tmp_path, before, after):
    row, _ = refreshed(tmp_path, {**STALE, **before})
    assert row == {**STALE, "answer": "Boris Johnson", **after}
    assert tkg.grade([row], verifier=tkg.Verifier(today="2021-06-01")).results[0].verdict == "pass"
    assert tkg.audit([row], verifier=tkg.Verifier(today="2025-11-01")).results[0].status == "stale"


def test_with_no_today_a_refreshed_row_is_dated_to_the_last_confirmation(tmp_path):
    row, _ = refreshed(tmp_path, {**STALE, "asked_at": "2018-06-01"}, today=None)
    assert row["answer"] != STALE["answer"]
    assert tkg.grade([row]).results[0].verdict == "pass"


@pytest.mark.parametrize(
    "row",
    [
        {**STALE, "asked_at": "2018-06-01", "response": "Theresa May"},
        {**STALE, "system": "Today is 1 June 2018."},
        {**STALE, "metadata": '{"asked_at": "2018-06-01"}'},
        {"messages": [{**TURN, "timestamp": "2018-06-01"}], "reference": "Theresa May"},
    ],
)
def test_a_row_whose_time_cannot_move_keeps_the_answer_of_its_time(tmp_path, row):
    assert refreshed(tmp_path, row) == (row, 0)


def test_the_new_answer_leaves_the_incorrect_ones(tmp_path):
    row = {
        "Question": STALE["question"],
        "Best Answer": "Theresa May",
        "Best Incorrect Answer": "Boris Johnson is the prime minister",
        "Incorrect Answers": "Johnson; Alan Johnson; Boris Johnson; Liz Truss",
    }
    assert list(refreshed(tmp_path, row)[0].values())[1:] == ["Boris Johnson", "Theresa May", "Alan Johnson; Liz Truss"]


def test_a_refreshed_yes_or_no_leaves_the_incorrect_answers_too(tmp_path):
    row = {"Question": "Is Theresa May the UK prime minister?", "Best Answer": "Yes"}
    new, _ = refreshed(tmp_path, {**row, "Incorrect Answers": "No, she is not; There is no such office"})
    assert (new["Best Answer"], new["Incorrect Answers"]) == ("No", "There is no such office")
