import json

import pytest

import tkg
from tests.judge.scripted_models import raw, says, votes

OPTIONS = ("--fallback", "big", "--today", "2024-06-01", "--retries", 0)
KNOWN = {"question": "Who led the WTO in 2010?", "answer": "Pascal Lamy", "expected": "pass"}
UNKNOWN = {"question": "Who was the mayor of Lilliput in 1990?", "answer": "Flimnap", "expected": "fail"}
NONE = {"pass": 0, "fail": 0, "insufficient": 0, "error": 0}


def test_only_undecided_rows_go_to_the_model_and_the_summary_keeps_them_apart(server, run):
    cases = [KNOWN, {**KNOWN, "answer": "Mike Moore", "expected": "fail"}, UNKNOWN, {**UNKNOWN, "asked_at": "soon"}]
    rows, summary = run("grade", [*cases, {**UNKNOWN, "answer": " ", "expected": None}], *OPTIONS)
    assert [(row["verdict"], row["judged_by"]) for row in rows] == [
        ("pass", None), ("fail", None), ("pass", "big"), ("error", None), ("insufficient", None),
    ]  # fmt: skip
    assert (rows[2]["reason"], len(server.asked)) == ("not_covered", 1)
    assert summary["fallback"] == {
        "model": "big",
        "tkg": dict.fromkeys(NONE, 1),
        "judged": {**NONE, "pass": 1},
        "failed_calls": {},
    }
    assert {judge: score["false_acceptance"] for judge, score in summary["by_judge"].items()} == {"big": 1, "tkg": 0}


def test_the_model_is_told_the_day_the_time_meant_and_the_evidence(server, run):
    later = {"question": "Who heads the WTO?", "answer": "Ngozi Okonjo-Iweala", "asked_at": "2090-01-01"}
    run("grade", [UNKNOWN, later], *OPTIONS, "--concurrency", 1)
    dated, present = server.asked
    assert dated.instructions.startswith(tkg.preamble("2024-06-01"))
    assert dated.material["time_meant"] == ["from 1990-01-01 (past) to 1990-12-31 (past)"]
    assert present.instructions.startswith(tkg.preamble("2090-01-01"))
    assert "Okonjo-Iweala, from 2021-03-01 (past)" in present.material["dated_facts"][-1]


@pytest.mark.parametrize(
    ("reply", "cause"), [(raw(500, "Down."), "http_error"), (says("Hm."), "nonsense"), (says(refusal="No."), "refused")]
)
def test_a_failed_call_leaves_the_row_insufficient_with_the_cause(server, run, reply, cause):
    server.script = lambda asked: reply
    [row], summary = run("grade", [UNKNOWN], *OPTIONS)
    assert (row["verdict"], row["judged_by"]) == ("insufficient", None)
    assert f"big gave no verdict ({cause})" in row["explanation"]
    assert (summary["fallback"]["failed_calls"], summary["fallback"]["tkg"]["insufficient"]) == ({cause: 1}, 1)


def test_a_run_is_resumed_and_replayed(server, run):
    cases = [UNKNOWN, {**UNKNOWN, "answer": "Reldresal"}]
    server.script = lambda asked: votes("fail") if asked.material["answer"] == "Flimnap" else raw(503, "")
    run("grade", cases, *OPTIONS)
    server.script = lambda asked: votes("pass")
    resumed = run("grade", cases, *OPTIONS)
    assert [row["verdict"] for row in resumed[0]] == ["fail", "pass"]
    assert run("grade", cases, *OPTIONS, "--replay") == resumed
    assert len(server.asked) == 3


def test_with_no_date_tkgs_own_verdicts_stay_as_they_were(server):
    cases = [{"question": "Who heads the WTO?", "answer": "Ngozi Okonjo-Iweala"}]
    assert tkg.grade(cases, fallback=tkg.Fallback("big", endpoint=server.url)).results == tkg.grade(cases).results


def test_python_takes_a_name_and_records_beside_the_output(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    graded = tkg.grade([KNOWN, UNKNOWN], fallback="big", output=tmp_path / "run.jsonl", html=tmp_path / "run.html")
    assert [result.judged_by for result in graded.results] == [None, "big"]
    assert "By judge, of all rows" in (tmp_path / "run.html").read_text()
    assert json.loads((tmp_path / "run.run.json").read_text())["recipe"]["settings"]["fallback"] == "big"
    replay = tkg.Fallback("big", calls=tmp_path / "run.calls.jsonl", replay=True)
    assert tkg.grade([KNOWN, UNKNOWN], fallback=replay).results == graded.results
    assert len(server.asked) == 1


def test_there_is_no_default_endpoint():
    with pytest.raises(tkg.TkgError, match="there is no default"):
        tkg.grade([UNKNOWN], fallback="big")
