"""promptfoo itself is never run, because it reports to its makers even with telemetry off."""

import json
import runpy
from pathlib import Path

import pytest
import yaml

import tkg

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
