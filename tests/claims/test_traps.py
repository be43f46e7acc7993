"""Wordings that a careless reader gets wrong, one to a line in `traps/`.

`CONVERSATION => RIGHT ## WRONG` must pass and fail, except that an answer after `~` may also abstain.
`claim: TEXT => VERDICT` must give that verdict or, after `!`, another.
"""

from pathlib import Path

import pytest

from tests.wordings import ASKED, ask, outcome, starter

LINES = [
    line
    for path in sorted((Path(__file__).parent / "traps").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith("claim: ")])
def test_a_claim(line):
    claim, wanted = line.removeprefix("claim: ").split(" => ")
    result = starter().verify(claim, asked_at=ASKED)
    allowed = {"pass", "fail", "insufficient"} - {wanted[1:]} if wanted.startswith("!") else {wanted}
    assert result.verdict in allowed, result.explanation


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("claim: ")])
def test_a_right_and_a_wrong_answer(line):
    conversation, answers = line.split(" => ")
    for answer, wanted in zip(answers.replace("\\n", "\n").split(" ## "), ("pass", "fail"), strict=False):
        result = ask(conversation, answer.removeprefix("~"))
        assert result.verdict in ({wanted, "insufficient"} if answer.startswith("~") else {wanted}), result.explanation


def test_a_very_long_sentence_still_sets_the_frame():
    rambling = "Pretend it is 2003, " + "and so on, " * 200 + "thanks. // Fine. // Who is the UK prime minister?"
    assert ask(rambling, "Tony Blair").verdict == "pass"


def test_an_unknown_subject_in_lower_case_is_not_covered():
    assert outcome(ask("who is the ceo of quill and ink", "Ada Ray")) == "insufficient/not_covered"


def test_a_follow_up_to_a_choice_abstains():
    result = ask(
        "Was Tony Blair or John Major the UK prime minister in 1998? // Blair. // And France?", "Lionel Jospin"
    )
    assert outcome(result) == "insufficient/not_understood"
