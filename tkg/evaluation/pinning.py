"""Asking a case's question on another day, and rewording it so that the day no longer matters."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tkg.evaluation.phrasing import period_phrase, question_about
from tkg.model.case import Case, Message
from tkg.model.dates import Day, day_in_words, day_number
from tkg.model.instant import Instant
from tkg.model.proposition import Held

if TYPE_CHECKING:
    from tkg.pipeline import Pipeline
    from tkg.pipeline.reading import Reading

_LAST_ASKABLE = day_number(9999)
_MEANS_NOW = re.compile(
    r"\b(current(ly)?|now|nowadays|today|present(ly)?|incumbent|sitting|moment|latest|this|last|next|ago)\b", re.I
)
_COMMON_FIRST_WORD = re.compile(r"(Who|What|Which|Where|When|How|Is|Are|Does|Do|The|Name|Tell|In|For)\b")


def asked_on(case: Case, when: Instant | None) -> Case:
    """The case with this question time in place of its own."""
    messages = case.messages
    if case.question is None and (turn := _question_turn(case)) is not None and messages:
        messages = [*messages[:turn], Message(role="user", content=messages[turn].content)]
    return case.model_copy(update={"messages": messages, "asked_at": when.iso if when else None})


def own_stamp(case: Case) -> str | None:
    """The question time that the case itself carries."""
    turn = _question_turn(case) if case.question is None else None
    return case.asked_at or (case.messages[turn].timestamp if case.messages and turn is not None else None)


def question_text(case: Case) -> str | None:
    turn = _question_turn(case)
    return (
        case.messages[turn].content if case.question is None and case.messages and turn is not None else case.question
    )


def _question_turn(case: Case) -> int | None:
    turns = case.messages or []
    return next((turn for turn in reversed(range(len(turns))) if turns[turn].role == "user"), None)


def is_relative(pipeline: "Pipeline", case: Case, since: Day) -> bool:
    """Whether the time in a question moves with the day of asking, as "last year" and "on 3 March" do."""
    readings = (pipeline.read(asked_on(case, day)).reference for day in _far_apart(since))
    return (
        len(
            {reference.periods[0].earliest_start if reference and reference.periods else None for reference in readings}
        )
        > 1
    )


def _far_apart(since: Day) -> list[Instant]:
    return [Instant(min(since + years * 365, _LAST_ASKABLE)) for years in (1, 9)]


def pinned_question(pipeline: "Pipeline", case: Case, when: Instant) -> str | None:
    """A wording that means, whenever it is asked, what the question meant at `when`. Each is read back to be sure."""
    meant = pipeline.read(asked_on(case, when))
    earlier = case.messages if case.question is not None else (case.messages or [])[: _question_turn(case)]
    for wording in _wordings(question_text(case) or "", meant, when):
        reworded = Case(messages=earlier or None, question=wording)
        if all(_means_the_same(pipeline.read(asked_on(reworded, day)), meant) for day in _far_apart(when.day)):
            return wording
    return None


def _wordings(message: str, meant: "Reading", when: Instant) -> Iterator[str]:
    """The message with its question reworded. The author's own words come first, unless they speak of the present."""
    asked = (meant.question_text or "").strip()
    before, found, after = message.partition(asked) if asked else ("", "", "")
    if not found:
        return
    inside = asked[0].lower() + asked[1:] if _COMMON_FIRST_WORD.match(asked) else asked
    own = f"{before}As of {day_in_words(when.day)}, {inside}{after}"
    if not _MEANS_NOW.search(asked):
        yield own
    periods = meant.reference.periods if meant.reference else ()
    if meant.timeline and meant.timeline.direction == "forwards" and meant.test == Held() and len(periods) == 1:
        yield before + question_about(meant.timeline, "was", period_phrase(periods[0])) + after.lstrip("?.:")
    yield own


def _means_the_same(reworded: "Reading", meant: "Reading") -> bool:
    if not (reworded.pinned and reworded.reference and meant.reference):
        return False
    return (
        reworded.reference.periods == meant.reference.periods
        and not reworded.reference.alternatives
        and (reworded.subject, reworded.relation, reworded.test) == (meant.subject, meant.relation, meant.test)
    )
