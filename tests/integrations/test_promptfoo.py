"""promptfoo itself is never run, because it reports to its makers even with telemetry off."""

import json
import runpy
from pathlib import Path

import pytest
import yaml

import tkg
from tests.judge.scripted_models import ScriptedModels

EXAMPLE = Path(__file__).parents[2] / "examples" / "promptfoo"
get_assert = runpy.run_path(str(EXAMPLE / "tkg_assert.py"))["get_assert"]


def outcome(graded):
    [name] = (name for name, score in graded["named_scores"].items() if score)
    return name, graded["pass"], graded["score"]


def test_the_example_gives_the_outcomes_it_describes():
    example = yaml.safe_load((EXAMPLE / "promptfooconfig.yaml").read_text())
    [assertion] = example["defaultTest"]["assert"]
    contexts = [
        {"prompt": test["vars"]["canned_answer"], "vars": test["vars"], "config": assertion["config"]}
        for test in example["tests"]
    ]
    assert [outcome(get_assert(context["prompt"], context)) for context in contexts] == [
        ("tkg_pass", True, 1),
        ("tkg_fail", False, 0),
        ("tkg_insufficient", False, 0),
    ]


def test_a_chat_prompt_is_the_conversation():
    turns = [{"role": "user", "content": text} for text in ("Tony Blair is prime minister.", "Who heads the WTO?")]
    context = {"prompt": json.dumps(turns), "vars": {"asked_at": "2024-06-01"}}
    assert get_assert("Pascal Lamy", context)["pass"] is True
    assert get_assert("Ngozi Okonjo-Iweala", context)["reason"].startswith("fail (wrong_time): ")


@pytest.mark.parametrize(
    ("output", "variables", "name"),
    [
        ("Lamy", {"asked_at": "soon"}, "tkg_error"),
        ("Lamy", {"date": "2010-05-01"}, "tkg_error"),
        ({"a": 1}, {}, "tkg_error"),
        (None, {}, "tkg_insufficient"),
    ],
)
def test_a_faulty_case_or_an_empty_reply_never_passes(output, variables, name):
    graded = get_assert(output, {"prompt": "Who led the WTO in 2010?", "vars": variables})
    assert outcome(graded) == (name, False, 0)


def test_a_misspelt_setting_is_refused():
    with pytest.raises(tkg.TkgError, match="'captures'; it takes capture"):
        get_assert("Lamy", {"prompt": "Who?", "config": {"captures": "june"}})


def test_the_question_time_is_read_under_its_other_names():
    context = {"prompt": "Who heads the WTO?", "vars": {"currentDate": "2010-06-01"}}
    assert get_assert("Pascal Lamy", context)["pass"]


@pytest.mark.parametrize(("place", "name"), [("config", "today"), ("vars", "asked_at"), ("vars", "currentDate")])
def test_an_unquoted_date_which_arrives_empty_is_refused_with_the_mend(place, name):
    with pytest.raises(tkg.TkgError, match=f'put the date in quotes, as {name}: "'):
        get_assert("Lamy", {"prompt": "Who heads the WTO?", place: {name: {}}})


def test_several_captures_are_read_together(tmp_path):
    (tmp_path / "facts.csv").write_text("subject,relation,object,start,end\nLilliput,mayor,Flimnap,2005,2015\n")
    tkg.build_capture(tmp_path / "facts.csv", tmp_path / "own", cut="2020", published="2020", licence="CC0-1.0")
    config = {"capture": ["starter", str(tmp_path / "own")], "literal": True}
    for question, answer in (("Who led the WTO in 2010?", "Lamy"), ("Who was mayor of Lilliput in 2010?", "Flimnap")):
        assert get_assert(answer, {"prompt": question, "config": config})["pass"]


def test_a_fallback_models_outcomes_have_names_of_their_own(tmp_path):
    server = ScriptedModels()
    config = {"fallback": {"model": "big", "endpoint": server.url, "calls": str(tmp_path / "calls.jsonl")}}
    questions = ("Who led the WTO in 2010?", "Who was mayor of Lilliput in 2010?")
    graded = [get_assert("Pascal Lamy", {"prompt": question, "config": config}) for question in questions]
    server.stop()
    assert list(map(outcome, graded)) == [("tkg_pass", True, 1), ("fallback_pass", True, 1)]
    assert graded[1]["reason"].startswith("pass (judged by big)")
