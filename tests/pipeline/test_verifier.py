import json
import pickle
from datetime import date
from pathlib import Path

import pytest

import tkg
from tests.wordings import outcome, starter

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def test_a_fact_in_the_conversation_sets_the_time():
    messages = example("blair")
    assert outcome(starter().verify(messages=messages, answer="Pascal Lamy")) == "pass/held_in_part"
    assert outcome(starter().verify(messages=messages, answer="Ngozi Okonjo-Iweala")) == "fail/wrong_time"
    demand = "Names Ngozi Okonjo-Iweala as the current director-general."
    assert outcome(starter().verify(messages=messages, rubric=[demand])) == "fail/wrong_scope"


def test_a_relative_date_counts_from_its_own_message():
    messages = example("interview")
    assert outcome(starter().verify(messages=messages, answer="October 16")) == "pass/held"
    assert outcome(starter().verify(messages=messages, answer="October 30")) == "fail/wrong_value"


def test_a_trailing_assistant_message_is_the_answer_unless_one_is_given():
    messages = [*example("blair"), {"role": "assistant", "content": "Pascal Lamy, since 2005."}]
    assert starter().verify(messages=messages).verdict == "pass"
    assert starter().verify(messages=messages, answer="Roberto Azevêdo").verdict == "fail"
    assert [(m.turn, m.text) for m in starter().anchor(messages=messages).mentions] == [(3, "since 2005")]


def test_a_result_has_no_truth_value():
    with pytest.raises(TypeError, match="four outcomes"):
        bool(starter().verify("Theresa May is the UK prime minister", at="2018"))


@pytest.mark.parametrize(
    ("case", "named"),
    [
        ({"question": "Who is the pope?"}, "nothing to check"),
        ({"answer": "Francis"}, "needs a question"),
        ({"claim": "Francis is the pope.", "asked_at": "2024-02-30"}, "asked_at"),
        ({"claim": "Francis is the pope.", "at": "whenever"}, "at:"),
        ({"messages": [{"content": "Who is the pope?"}], "answer": "Francis"}, "messages.0.role"),
        ({"proposition": {"subject": "Holy See"}}, "proposition.relation"),
    ],
)
def test_a_malformed_case_is_an_error_that_says_why(case, named):
    result = starter().verify(**case)
    assert outcome(result) == "error/bad_input"
    assert named in result.explanation


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="'anser' is not a field"):
        starter().verify(question="Who is the pope?", anser="Francis")


@pytest.mark.parametrize(
    ("subject", "relation", "expected"),
    [
        ("UK", "PM", "pass/held"),
        ("Britain", "head of government", "pass/held"),
        ("United Kingdom", "P6", "pass/held"),
        ("United Kingdom", "monarch", "fail/wrong_value"),
        ("United Kingdom", "poet laureate", "insufficient/not_covered"),
        ("United Kingdon", "prime minister", "insufficient/ambiguous_name"),
    ],
)
def test_a_proposition_needs_no_english(subject, relation, expected):
    proposition = {"subject": subject, "relation": relation, "object": "Tony Blair"}
    assert outcome(starter().verify(proposition=proposition, at=2003)) == expected


def test_settings_come_from_the_environment_and_survive_pickling(monkeypatch):
    monkeypatch.setenv("TKG_TODAY", "2018-06-01")
    verifier = tkg.Verifier()
    monkeypatch.delenv("TKG_TODAY")
    assert pickle.loads(pickle.dumps(verifier)).verify("Theresa May is the UK prime minister").verdict == "pass"


def test_grace_extends_the_last_confirmation():
    case = {"question": "Who is the president of France?", "answer": "Emmanuel Macron"}
    assert outcome(tkg.Verifier(today=date(2026, 12, 1)).verify(**case)) == "insufficient/beyond_evidence"
    assert outcome(tkg.Verifier(today=date(2026, 12, 1), grace="30d").verify(**case)) == "pass/held"


@pytest.mark.parametrize(
    "setting", [{"today": "soon"}, {"grace": "a while"}, {"known_at": "x"}, {"capture": "nowhere"}]
)
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(tkg.TkgError):
        tkg.Verifier(**setting)


@pytest.mark.parametrize(
    "office", ["Prime Minister of the United Kingdom", "the British PM", "the UK's head of government"]
)
def test_every_wording_of_an_office_reaches_one_timeline(office):
    assert [fact.object for fact in starter().timeline(office, during="2007")] == ["Tony Blair", "Gordon Brown"]


def test_a_persons_offices_are_listed():
    assert [fact.relation for fact in starter().timeline("Theresa May")] == ["home secretary", "prime minister"]
    with pytest.raises(tkg.TkgError, match='Did you mean "Theresa May"'):
        starter().timeline("Teresa May")
