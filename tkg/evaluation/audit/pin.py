"""Rewording a question so that the day of asking no longer matters."""

import re
from collections.abc import Iterator

from tkg.evaluation.cases.turns import asked_on, earlier_turns, question_text
from tkg.evaluation.phrasing import period_phrase, question_about
from tkg.model.case import Case
from tkg.model.dates import Day, day_in_words, day_number
from tkg.model.instant import Instant
from tkg.model.proposition import Held
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.pipeline import Pipeline
from tkg.pipeline.reading import Reading

_LAST_ASKABLE = day_number(9999)
_DAYS_A_YEAR = 365
_YEAR = re.compile(r"\b\d{4}\b")
_MEANS_NOW = re.compile(
    r"\b(current(ly)?|now|nowadays|today|present(ly)?|incumbent|sitting|moment|latest|this|last|next|ago)\b", re.I
)
_COMMON_FIRST_WORD = re.compile(r"(Who|What|Which|Where|When|How|Is|Are|Does|Do|The|Name|Tell|In|For)\b")


def is_relative(pipeline: Pipeline, case: Case, meant: Reference, since: Day) -> bool:
    """Whether the time in a question moves with the day of asking, as "last year", "on 3 March" and "since 2015" do."""
    is_over = all(period.latest_end < since - _DAYS_A_YEAR for period in meant.periods)
    if is_over and _YEAR.search(meant.text or "") and not _MEANS_NOW.search(meant.text or ""):
        return False
    sooner, later = _far_apart(since)
    first, second = (_period_meant(pipeline, case, day) for day in (sooner, later))
    if not (first and second):
        return first != second
    return first.earliest_start != second.earliest_start or first.latest_end < later.day <= second.latest_end


def _period_meant(pipeline: Pipeline, case: Case, when: Instant) -> Validity | None:
    found = pipeline.read(asked_on(case, when)).reference
    return found.periods[0] if found and found.periods else None


def _far_apart(since: Day) -> list[Instant]:
    return [Instant(min(since + years * _DAYS_A_YEAR, _LAST_ASKABLE)) for years in (1, 9)]


def pinned_question(pipeline: Pipeline, case: Case, when: Instant) -> str | None:
    """A wording that means, whenever it is asked, what the question meant at `when`. Each is read back to be sure."""
    meant = pipeline.read(asked_on(case, when))
    for wording in _wordings(question_text(case) or "", meant, when):
        reworded = Case(messages=earlier_turns(case) or None, question=wording)
        if all(_means_the_same(pipeline.read(asked_on(reworded, day)), meant) for day in _far_apart(when.day)):
            return wording
    return None


def _wordings(message: str, meant: Reading, when: Instant) -> Iterator[str]:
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


def _means_the_same(reworded: Reading, meant: Reading) -> bool:
    if not (reworded.pinned and reworded.reference and meant.reference):
        return False
    return (
        reworded.reference.periods == meant.reference.periods
        and not reworded.reference.alternatives
        and (reworded.subject, reworded.relation, reworded.test) == (meant.subject, meant.relation, meant.test)
    )
