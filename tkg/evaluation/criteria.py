"""Writing a criterion that is pinned to the time a conversation means."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tkg.evaluation.phrasing import either, period_phrase, role_of
from tkg.graph.keys import name_key
from tkg.model.case import Case, Criterion
from tkg.model.dates import PartialDate
from tkg.model.proposition import Held, Order, Ordinal, Tenure, Test
from tkg.model.reference import Reference
from tkg.model.result import CriterionResult
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity
from tkg.verifier import accepted
from tkg.verifier.wording import ordinal_words

if TYPE_CHECKING:
    from tkg.pipeline import Pipeline
    from tkg.pipeline.reading import Reading


_WRITTEN_YEAR = re.compile(r"\d{4}")
_PREPOSITIONS = ("in ", "on ", "at ", "during ", "throughout ", "around ", "between ", "from ", "before ", "after ")


class Draft(NamedTuple):
    reward: str
    """Met by a right answer."""
    fault: str
    """Met by any other, and so sound with negative points."""


def question_only(case: Case) -> Case:
    """Without anything to check, so that a row's verdict is its rubric's."""
    messages = list(case.messages or ())
    while case.question is None and messages and messages[-1].role == "assistant":
        messages.pop()
    return Case(id=case.id, messages=messages or None, question=case.question, asked_at=case.asked_at, at=case.at)


def right_terms(pipeline: "Pipeline", reading: "Reading") -> list[Term]:
    """The terms of everyone who would pass as the answer."""
    if reading.problem or not (reading.test and reading.timeline and reading.reference):
        return []
    day = reading.asked_at.day if reading.asked_at else None
    return accepted(
        pipeline.graph, reading.test, reading.timeline, reading.reference, asked_on=day, grace=pipeline.grace
    )


def holder_names(terms: Sequence[Term]) -> list[str]:
    return list(dict.fromkeys(term.holder.name for term in terms))


def sound_criterion(pipeline: "Pipeline", case: Case, reading: "Reading", points: float = 1) -> CriterionResult | None:
    """The first draft that passes lint, with that finding."""
    for draft in _holder_drafts(pipeline, reading) if reading.test else _other_drafts(pipeline, case, reading):
        criterion = Criterion(criterion=draft.fault if points < 0 else draft.reward, points=points)
        result = pipeline.check(question_only(case).model_copy(update={"rubric": [criterion]}))
        if result.criteria and result.criteria[0].verdict == "pass":
            return result.criteria[0]
    return None


def _holder_drafts(pipeline: "Pipeline", reading: "Reading") -> Iterator[Draft]:
    timeline, reference, test = reading.timeline, reading.reference, reading.test
    if not (timeline and reference and test):
        return
    names = either(holder_names(right_terms(pipeline, reading)))
    for role in _roles(timeline, test, reference):
        if names:
            yield Draft(f"Names {names} as {role}.", f"Does not name {names} as {role}.")
        else:
            yield Draft(f"States that nobody was {role}.", f"Does not state that nobody was {role}.")
    if names:
        yield Draft(f"Names {names}.", f"Does not name {names}.")


def _other_drafts(pipeline: "Pipeline", case: Case, reading: "Reading") -> Iterator[Draft]:
    """For questions that ask when, or for a yes or no: the replies that the facts suggest are tried in turn."""

    def passes(answer: str) -> bool:
        return pipeline.check(question_only(case).model_copy(update={"answer": answer})).verdict == "pass"

    if reading.problem:
        return
    for reply in filter(passes, ("yes", "no")):
        yield Draft(f"Answers {reply}.", f"Does not answer {reply}.")
    if dates := either(list(filter(passes, dict.fromkeys(date.words for date in _dates(reading))))):
        yield Draft(f"Gives the date as {dates}.", f"Does not give the date as {dates}.")


def _dates(reading: "Reading") -> list[PartialDate]:
    if not reading.timeline:
        return [period.widest for period in reading.reference.periods] if reading.reference else []
    words = set(name_key(reading.question_text or "").split())
    named = [term.fact for term in reading.timeline.terms if not words.isdisjoint(name_key(term.holder.name).split())]
    return [date for fact in named for date in (fact.start, fact.end) if date]


def _roles(timeline: Timeline, test: Test, reference: Reference) -> Iterator[str]:
    """What the right answer is, best wording first."""
    if timeline.direction == "backwards":
        return
    role = role_of(timeline)
    if isinstance(test, Ordinal):
        yield role.replace(" ", f" {'first' if test.position == 1 else ordinal_words(test.position)} ", 1)
    elif isinstance(test, Order):
        other = next((t.holder.name for t in timeline.terms if (t.holder.id,) == test.other.ids), test.other.text)
        yield f"{role} {'immediately ' if test.immediate else ''}{test.side} {other}"
    elif isinstance(test, Tenure):
        edges = (("from", test.start), ("until", test.end))
        yield " ".join([role, *(f"{word} {date.words}" for word, date in edges if date)])
    elif reference.kind == "timeless":
        yield role
    else:
        yield from (f"{role} {when}" for when in _times(timeline, test, reference))


def _times(timeline: Timeline, test: Held, reference: Reference) -> Iterator[str]:
    periods = reference.periods or (Validity.exactly(timeline.last_confirmed, timeline.last_confirmed),)
    edges = {edge.precision for period in periods for edge in (period.start, period.end)}
    if edges <= {"day", "month", "year"}:
        when = " or ".join(map(period_phrase, periods))
        is_throughout = test.quantifier == "throughout" and when.startswith("in ")
        yield when.replace("in", "throughout", 1) if is_throughout else when
    elif not reference.from_tenure and _WRITTEN_YEAR.search(words := reference.text or ""):
        # Exact days would claim more than "the early 1990s" does.
        yield words if words.lower().startswith(_PREPOSITIONS) else f"in {words}"
    yield "at the time the conversation means"
