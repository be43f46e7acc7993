"""Files as benchmarks, harnesses and data frames hold them."""

import json
import zipfile
from datetime import date, datetime

import pandas
import polars
import pyarrow
import pyarrow.feather
import pyarrow.parquet
import pytest

import tkg
from tkg.evaluation.cases.rows import read_cases
from tkg.model import limits

PM = "Who is the UK prime minister?"
NAMES = ["Tony Blair", "Theresa May", "Boris Johnson", "Liz Truss"]


@pytest.fixture(scope="module")
def in_2018():
    return tkg.Verifier(today="2018-06-01")


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "cases"
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    return write


def verdicts(cases, verifier, **options):
    return [result.verdict for result in tkg.grade(cases, verifier=verifier, **options).results]


def only_case(source, **options):
    (row,) = read_cases(source, **options)
    assert row.case, row.problem
    return row.case


TALK = {
    "speaker_a": "Mira",
    "speaker_b": "Theo",
    "session_10_date_time": "7:45 pm on 2 August, 2022",
    "session_10": [{"speaker": "Theo", "dia_id": "D10:1", "text": "I sold my bicycle yesterday."}],
    "session_2_date_time": "11:05 am on 14 March, 2022",
    "session_2": [{"speaker": "Mira", "dia_id": "D2:1", "text": "I ran a marathon two days ago."}],
    "session_11_date_time": "9:00 am on 9 August, 2022",
}
QA = [
    {"question": "When did Mira run a marathon?", "answer": "12 March 2022", "category": 2, "evidence": ["D2:1"]},
    {"question": "When did Theo sell his bicycle?", "answer": "2 August 2022", "category": 2},
]


@pytest.mark.parametrize("content", [{**TALK, "qa": QA}, [{"sample_id": "s", "conversation": TALK, "qa": QA}]])
def test_locomo_gives_a_case_for_each_question_with_its_sessions_in_order(save, content):
    first, second = read_cases(save(content), gold=True)
    turns = [(turn.speaker, turn.timestamp[:16]) for turn in first.case.messages]
    assert turns == [("Mira", "2022-03-14T11:05"), ("Theo", "2022-08-02T19:45")]
    assert (first.case.reference, second.case.reference) == (["12 March 2022"], ["2 August 2022"])
    assert first.metadata == {"evidence": ["D2:1"]}


MEMORY = {
    "question_id": "m1",
    "question": "When did I sell my bicycle?",
    "answer": "1 August 2022",
    "question_date": "2022/09/01 (Thu) 10:00",
    "haystack_dates": ["2022/08/20 (Sat) 08:00", "2022/08/02 (Tue) 19:45"],
    "haystack_sessions": [
        [{"role": "user", "content": "Suggest a soup."}],
        [{"role": "user", "content": "I sold my bicycle yesterday."}],
    ],
}


def test_longmemeval_is_audited_and_graded_against_its_own_sessions(save):
    path = save([MEMORY, {**MEMORY, "answer": "5 August 2022"}, {**MEMORY, "haystack_dates": []}])
    right, wrong, undated = tkg.audit(path).results
    assert (right.status, wrong.status, right.time_sensitive) == ("valid", "wrong", False)
    assert "haystack_dates" in undated.explanation
    assert verdicts(save([{**MEMORY, "hypothesis": "On 5 August 2022."}]), None) == ["fail"]


def test_a_numbered_chatgpt_export_is_read_in_order(tmp_path):
    def export(name):
        message = {"author": {"role": "user"}, "content": {"content_type": "text", "parts": [name]}}
        return json.dumps([{"id": name, "mapping": {"a": {"message": message}}, "current_node": "a"}])

    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        for number in ("010", "002"):
            archive.writestr(f"conversations-{number}.json", export(number))
    assert [row.id for row in read_cases(tmp_path / "export.zip")] == ["002", "010"]


SAID = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Theresa May."}]}
RESPONSE = {"object": "response", "output": [{"type": "reasoning", "summary": [{"text": "Tony Blair?"}]}, SAID]}
BLOCKS = [{"type": "text", "text": "It is Theresa "}, {"type": "text", "text": "May", "citations": []}]
RIGHT_REPLIES = {
    "Responses": {"question": PM, "response": RESPONSE},
    "Batch": {"custom_id": "1", "body": {"input": PM}, "response": {"status_code": 200, "body": RESPONSE}},
    "Anthropic's batch": {
        "custom_id": "1",
        "params": {"messages": [{"role": "user", "content": PM}]},
        "result": {"type": "succeeded", "message": {"role": "assistant", "content": BLOCKS}},
    },
    "lm-eval": {"doc_id": 0, "doc": {"question": PM, "answer": "Tony Blair"}, "filtered_resps": ["Theresa May"]},
    "lm-eval by likelihood": {
        "doc_id": 0,
        "doc": {"question": PM, "choices": NAMES, "answer": 0},
        "filtered_resps": [["-3.1", "False"], ["-0.2", "True"], ["-4", "False"], ["-9", "False"]],
    },
    "promptfoo": {"results": {"results": [{"prompt": {"raw": PM}, "response": {"output": "Theresa May"}}]}},
    "few-shot": {
        "prompt": f"Q: Who was the US president in 1999?\nA: Bill Clinton\n\nQ: {PM}\nA:",
        "completion": " Theresa May",
    },
    "a letter": {"question": PM, "choices": NAMES, "response": "(B)"},
}


@pytest.mark.parametrize("name", RIGHT_REPLIES)
def test_a_harness_row_is_graded_for_its_reply(save, in_2018, name):
    path = save(RIGHT_REPLIES[name])
    assert verdicts(path, in_2018) + verdicts(path, tkg.Verifier(today="2020-06-01")) == ["pass", "fail"]


def test_a_follow_up_in_a_prompt_keeps_the_exchange_before_it():
    prompt = "Q: Who was the US president in 1999?\nA: Bill Clinton\n\nQ: And who was the UK prime minister then?\nA:"
    assert "1999" in only_case([{"prompt": prompt}]).question


def test_promptfoo_results_are_dated_by_their_run(save):
    results = {"timestamp": "2020-06-01T10:00:00.000Z", **RIGHT_REPLIES["promptfoo"]["results"]}
    assert verdicts(save({"results": results}), None) == ["fail"]


@pytest.mark.parametrize(
    "row",
    [
        {"question": PM, "choices": NAMES, "answer": 1},
        {"question": PM, "options": dict(zip("ABCD", NAMES, strict=True)), "answer": "b"},
        {"question": PM, "choices": {"text": NAMES, "label": list("ABCD")}, "answerKey": "B"},
        {"question": PM, **dict(zip("ABCD", NAMES, strict=True)), "answer": "B"},
        {"question": PM, "mc1_targets": {"choices": NAMES, "labels": [0, 1, 0, 0]}},
        {"question": f"{PM}\nA. Tony Blair\nB. Theresa May", "answer": "B"},
    ],
)
def test_a_key_stands_for_its_option(row):
    case = only_case([row], gold=True)
    assert (case.question, case.reference) == (PM, ["Theresa May"])


def test_keys_count_from_one_when_a_row_shows_it():
    rows = [{"question": PM, "choices": NAMES, "answer": key} for key in (2, 4)]
    assert [row.case.reference for row in read_cases(rows, gold=True)] == [["Theresa May"], ["Liz Truss"]]


def test_a_key_that_is_no_option_is_an_error():
    (row,) = read_cases([{"question": PM, "choices": NAMES, "answer": "F"}], gold=True)
    assert "'F' is none of the options A, B, C, D" in row.problem


@pytest.mark.parametrize("name", ["history", "earlier"])
def test_a_history_that_was_not_read_is_an_error_that_names_it(in_2018, name):
    row = {"question": PM, "answer": "Tony Blair", name: [{"role": "user", "content": "It's 2003."}]}
    (result,) = tkg.grade([row], verifier=in_2018).results
    assert result.verdict == "error"
    assert f'--column "messages={name}"' in result.explanation
    assert verdicts([row], in_2018, columns={"messages": name}) == ["pass"]


@pytest.mark.parametrize("path", ["replies.1", "replies[1]", "replies.-1"])
def test_a_column_may_index_a_list(in_2018, path):
    assert verdicts([{"question": PM, "replies": NAMES[:2]}], in_2018, columns={"answer": path}) == ["pass"]


def test_a_column_that_matches_no_row_is_refused(save):
    with pytest.raises(tkg.TkgError, match=r"no row has anything at 'replies\.2'"):
        tkg.grade(save({"question": PM, "replies": NAMES[:2]}), columns={"answer": "replies.2"})


COLUMNS = {
    "question": [PM, PM, PM],
    "answer": ["Theresa May", "Theresa May", None],
    "asked_at": [datetime(2018, 6, 1), datetime(2020, 6, 1, 12), None],
    "batch": [7, 8, 9],
}


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame, pyarrow.table])
def test_a_frame_is_graded_and_comes_back_as_a_frame(frame):
    table = polars.DataFrame(tkg.grade(frame(COLUMNS)).to_records())
    assert table["verdict"].to_list() == ["pass", "fail", "insufficient"]
    assert table["metadata.batch"].to_list() == [7, 8, 9]
    assert table["anchor.start"][0] == "2018-06-01"
    assert not any(kind.is_nested() for kind in table.dtypes)


@pytest.mark.parametrize("write", [pyarrow.parquet.write_table, pyarrow.feather.write_feather])
def test_parquet_and_arrow_are_known_by_their_content(tmp_path, write):
    write(pyarrow.table({**COLUMNS, "asked_at": [date(2018, 6, 1), date(2020, 6, 1), None]}), tmp_path / "cases")
    assert verdicts(tmp_path / "cases", None) == ["pass", "fail", "insufficient"]
    (tmp_path / "cases").write_bytes((tmp_path / "cases").read_bytes()[:-20])
    with pytest.raises(tkg.TkgError, match="cannot be read"):
        tkg.grade(tmp_path / "cases")


@pytest.mark.parametrize("rows", [1, 2])
def test_a_line_over_the_limit_is_refused_even_if_it_is_the_only_one(save, monkeypatch, rows):
    monkeypatch.setattr(limits, "LINE_BYTES", 2**20)
    with pytest.raises(tkg.TkgError, match="line 1: the line is over 1 MiB"):
        tkg.grade(save(rows * (json.dumps({"question": PM, "answer": "x" * 2**20}) + "\n")))


def test_a_stated_encoding_is_used_for_reading_and_for_the_copy(tmp_path, in_2018):
    old, new = tmp_path / "old.csv", tmp_path / "new.csv"
    old.write_bytes(f"question,answer,author\n{PM},Tony Blair,Dvořák\n".encode("cp1250"))
    (row,) = tkg.audit(old, verifier=in_2018, encoding="windows-1250", refresh=new).results
    assert row.metadata == {"author": "Dvořák"}
    assert new.read_bytes() == old.read_bytes().replace(b"Tony Blair", b"Theresa May")


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame, pyarrow.table])
def test_a_capture_is_built_from_a_frame(tmp_path, frame):
    facts = {"office": ["mayor of Lorn"] * 2, "holder": ["Ann Lee", "Bo Park"]}
    facts |= {"start": [date(2016, 3, 1), date(2020, 3, 1)], "end": [date(2020, 3, 1), None]}
    built = tkg.build_capture(
        frame(facts), tmp_path / "out", cut="2024-01-01", published="2024-01-01", licence="CC0-1.0"
    )
    claims = [{"claim": f"{name} was mayor of Lorn in 2022"} for name in facts["holder"]]
    assert verdicts(claims, tkg.Verifier(built.folder)) == ["fail", "pass"]
