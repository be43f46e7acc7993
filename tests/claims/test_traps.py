"""Wordings that a careless reader gets wrong, one to a line in `traps/`.

`CONVERSATION => RIGHT ## WRONG` must pass and fail, except that an answer after `~` may also abstain.
`claim: TEXT => VERDICT` must give that verdict or, after `!`, another.

A line that may abstain would hold for a checker that always did, so the next line is its twin: `  twin: ` and nearly
the same words without the trap, which must be decided. Once the trap is decided, drop its `~` or `!` and its twin.
"""

import re
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import pytest

from tests.wordings import ASKED, ask, assert_pair, outcome, starter

CLAIM = "claim: "
TWIN = "  twin: "
FILES = {
    path.name: path.read_text(encoding="utf-8").splitlines()
    for path in sorted((Path(__file__).parent / "traps").glob("*.txt"))
}
LINES = list(dict.fromkeys(line.removeprefix(TWIN) for lines in FILES.values() for line in lines))


def checks_of(line):
    """Each answer on a line (None for a claim), with the verdicts that it may get."""
    _, wanted = line.split(" => ")
    if line.startswith(CLAIM):
        return [(None, {"pass", "fail", "insufficient"} - {wanted[1:]} if wanted.startswith("!") else {wanted})]
    return [
        (answer.removeprefix("~"), {verdict, "insufficient"} if answer.startswith("~") else {verdict})
        for answer, verdict in zip(wanted.replace("\\n", "\n").split(" ## "), ("pass", "fail"), strict=False)
    ]


def may_abstain(line):
    return any("insufficient" in allowed for _, allowed in checks_of(line))


def likeness(trap, twin):
    """The share of words in common, up to the wrong answer, which a trap often lacks."""
    words = [re.findall(r"\w+", line.split(" ## ")[0].lower()) for line in (trap, twin)]
    return SequenceMatcher(None, *words).ratio()


def pairing_faults(lines):
    for number, (line, following) in enumerate(pairwise(["", *lines, ""])):
        is_trap = bool(line) and not line.startswith(TWIN) and may_abstain(line)
        twin = following.removeprefix(TWIN)
        if not following.startswith(TWIN):
            if is_trap:
                yield f"line {number} may abstain, so a line starting {TWIN!r} must follow it"
        elif not is_trap:
            yield f"line {number + 1} is the twin of no line that may abstain"
        elif may_abstain(twin):
            yield f"line {number + 1} is a twin, so it must be decided"
        elif not twin.startswith(CLAIM) and len(checks_of(twin)) < 2:
            yield f"line {number + 1} is a twin, so it needs a wrong answer too"
        elif likeness(line, twin) < 0.5:
            yield f"line {number + 1} must share half its words with the line above"


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith(CLAIM)])
def test_a_claim(line):
    [(_, allowed)] = checks_of(line)
    result = starter().verify(line.removeprefix(CLAIM).split(" => ")[0], asked_at=ASKED)
    assert result.verdict in allowed, result.explanation


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith(CLAIM)])
def test_a_right_and_a_wrong_answer(line):
    for answer, allowed in checks_of(line):
        result = ask(line.split(" => ")[0], answer)
        assert result.verdict in allowed, result.explanation


@pytest.mark.parametrize("name", FILES)
def test_a_line_that_may_abstain_has_a_twin_that_must_be_decided(name):
    assert list(pairing_faults(FILES[name])) == []


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["Who led? => ~Ann"], "line 1 may abstain"),
        (["Who led? => Ann ## ~Bob", "Who leads? => Bob ## Ann"], "line 1 may abstain"),
        (["claim: Ann led. => !fail"], "line 1 may abstain"),
        (["claim: Ann led. => insufficient"], "line 1 may abstain"),
        (["  twin: Who led? => Ann ## Bob"], "line 1 is the twin of no line"),
        (["Who led? => Ann", "  twin: Who led? => Ann ## Bob"], "line 2 is the twin of no line"),
        (["Who led? => ~Ann", "  twin: Who led? => Ann ## ~Bob"], "must be decided"),
        (["Who led? => ~Ann", "  twin: Who led? => Ann"], "needs a wrong answer"),
        (["Who led? => ~Ann", "  twin: When was it? => 2003 ## 2004"], "must share half its words"),
    ],
)
def test_a_missing_or_weak_twin_is_noticed(lines, fault):
    [found] = pairing_faults(lines)
    assert fault in found


def test_a_very_long_sentence_still_sets_the_frame():
    rambling = "Pretend it is 2003, " + "and so on, " * 200 + "thanks. // Fine. // Who is the UK prime minister?"
    assert ask(rambling, "Tony Blair").verdict == "pass"


def test_an_unknown_subject_in_lower_case_is_not_covered():
    assert outcome(ask("who is the ceo of quill and ink", "Ada Ray")) == "insufficient/not_covered"
    assert_pair("who is the ceo of microsoft", "Satya Nadella", "Ada Ray")


def test_a_follow_up_to_a_choice_abstains():
    result = ask(
        "Was Tony Blair or John Major the UK prime minister in 1998? // Blair. // And France?", "Lionel Jospin"
    )
    assert outcome(result) == "insufficient/not_understood"
    assert_pair("Who was the UK prime minister in 1998? // Blair. // And France?", "Lionel Jospin", "Tony Blair")
