"""Writing a criterion that is pinned to the time a conversation means."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tkg.claims.answers.lists import asks_for_all
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.evaluation.cases.turns import question_only
from tkg.evaluation.phrasing import either, period_phrase, role_of
from tkg.linking.values import match_value
from tkg.model.case import Case, Criterion
from tkg.model.dates import PartialDate, civil
from tkg.model.proposition import Held, Order, Ordinal, Tenure, Test
from tkg.model.reference import Reference
from tkg.model.result import CriterionResult
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity
from tkg.pipeline import Pipeline
from tkg.pipeline.reading import Reading
from tkg.verifier import accepted
from tkg.verifier.explanations import ordinal_words

_WHICH_YEAR = re.compile(r"\b(what|which) year\b", re.IGNORECASE)
_UNITS = (("years", 365.25), ("months", 30.44), ("days", 1.0))
_WRITTEN_YEAR = re.compile(r"\d{4}")
_PREPOSITIONS = ("in ", "on ", "at ", "during ", "throughout ", "around ", "between ", "from ", "before ", "after ")


class Draft(NamedTuple):
    reward: str
    """Met by a right answer."""
    fault: str
    """Met by any other, and so sound with negative points."""


def timelines_meant(reading: Reading) -> list[Timeline]:
    """Vague words, such as "the leader of India", are satisfied by any office that they fit."""
    if reading.question and isinstance(reading.test, Held):
        return [match.timeline for match in reading.question.topic.found if not match.is_lesser]
    return [reading.timeline] if reading.timeline else []


def right_terms(pipeline: Pipeline, reading: Reading) -> list[Term]:
    """The terms of everyone who would pass as the answer."""
    test, reference = reading.test, reading.reference
    if reading.problem or not (test and reference):
        return []
    day = reading.asked_at.day if reading.asked_at else None
    return [
        term
        for timeline in timelines_meant(reading)
        for term in accepted(pipeline.graph, test, timeline, reference, asked_on=day, grace=pipeline.grace)
    ]


def holder_names(terms: Sequence[Term]) -> list[str]:
    return list(dict.fromkeys(term.holder.name for term in terms))


def sound_criterion(pipeline: Pipeline, case: Case, reading: Reading, points: float = 1) -> CriterionResult | None:
    """The first draft that passes lint, with that finding."""
    asks_who = reading.test and not (reading.question and reading.question.asks == "amount")
    for draft in _holder_drafts(pipeline, reading) if asks_who else _other_drafts(pipeline, case, reading):
        criterion = Criterion(criterion=draft.fault if points < 0 else draft.reward, points=points)
        result = pipeline.check(question_only(case).model_copy(update={"rubric": [criterion]}))
        if result.criteria and result.criteria[0].verdict == "pass":
            return result.criteria[0]
    return None


def _holder_drafts(pipeline: Pipeline, reading: Reading) -> Iterator[Draft]:
    timeline, reference, test = reading.timeline, reading.reference, reading.test
    if not (timeline and reference and test):
        return
    terms = right_terms(pipeline, reading)
    if isinstance(reading.question, ShapedQuestion):
        yield from _shaped_drafts(timeline, terms)
        return
    names = either(holder_names(terms))
    if reading.question and asks_for_all(reading.question.statement):
        names = " and ".join(holder_names(terms))
    if not isinstance(test, Held | Order | Ordinal | Tenure):  # a ranking or a condition is no office at a date
        yield from [_draft("name", names)] if names else []
        return
    for role in _roles(timeline, test, reference) if len(timelines_meant(reading)) == 1 else ():
        yield _draft("name", f"{names} as {role}") if names else _draft("state", f"that nobody was {role}")
    if names and isinstance(test, Held) and reference.kind != "timeless":
        yield from (_draft("name", f"{names}, {when}") for when in _times(timeline, test, reference))
    if names:
        yield _draft("name", names)


def _shaped_drafts(timeline: Timeline, terms: Sequence[Term]) -> Iterator[Draft]:
    """Pinned to the edition or the period, where that reads back as it was meant."""
    if not terms:
        return
    verb, values, fact = "give" if timeline.has_figures else "name", either(holder_names(terms)), terms[-1].fact
    if timeline.shape == "event" and (label := next(iter(fact.edition), fact.start and fact.start.words)):
        yield _draft(verb, f"{values} as {role_of(timeline)} for {label}")
    elif timeline.shape == "measure":
        yield _draft(verb, f"{values} as {role_of(timeline)} {period_phrase(terms[-1].validity)}")
    yield _draft(verb, f"{values} as {role_of(timeline)}")
    yield _draft(verb, values)


def _other_drafts(pipeline: Pipeline, case: Case, reading: Reading) -> Iterator[Draft]:
    """For questions that ask when, how long or whether: the replies that the facts suggest are tried in turn."""

    def passes(answer: str) -> bool:
        return pipeline.check(question_only(case).model_copy(update={"answer": answer})).verdict == "pass"

    if reading.problem:
        return
    for reply in filter(passes, ("yes", "no")):
        yield _draft("answer", reply)
    if reading.question and reading.question.asks == "amount":
        if amount := next(filter(passes, _amounts(pipeline, reading)), None):
            yield _draft("answer", amount)
    elif dates := either(list(filter(passes, dict.fromkeys(_dates(pipeline, reading))))):
        is_a_count = isinstance(reading.question, ShapedQuestion) and reading.question.clause.asks == "count"
        yield _draft("give", f"the {'count' if is_a_count else 'date'} as {dates}")


def _draft(verb: str, rest: str) -> Draft:
    return Draft(f"{verb.capitalize()}s {rest}.", f"Does not {verb} {rest}.")


def _amounts(pipeline: Pipeline, reading: Reading) -> Iterator[str]:
    """For "how long?" and "how many?": the whole time in office, each term's, and the counts that are possible."""
    question, timeline = reading.question, reading.timeline
    if not (question and timeline):
        return
    terms = list(timeline.terms)
    if question.holder:
        ids = match_value(pipeline.graph, timeline, question.holder.text).ids
        terms = [term for term in terms if term.holder.id in ids]
        today = reading.asked_at.day if reading.asked_at else timeline.last_confirmed
        lengths = [min(term.validity.latest_end, today) - term.validity.earliest_start for term in terms]
        for days in (sum(lengths), *reversed(lengths)):
            unit, size = next(((unit, size) for unit, size in _UNITS if days >= 2 * size), _UNITS[-1])
            yield f"{int(days / size)} {unit}"
    yield from map(str, range(len(terms) + 1))


def _dates(pipeline: Pipeline, reading: Reading) -> list[str]:
    """No more precise than the question asks."""
    wants_year = _WHICH_YEAR.search(reading.question_text or "")

    def words(date: PartialDate) -> str:
        year = PartialDate.of(civil(date.first)[0])
        return year.words if wants_year and date.within(year) else date.words

    question, timeline = reading.question, reading.timeline
    if reading.asks_date_back and reading.reference:
        return [words(period.widest) for period in reading.reference.periods]
    if isinstance(question, ShapedQuestion) and timeline:
        named = {each for value in question.clause.values for each in match_value(pipeline.graph, timeline, value).ids}
        terms = [term for term in timeline.terms if term.holder.id in named]
        if question.clause.asks == "count":
            return [str(count) for count in range(len(terms) + 1)]
        return [words(term.fact.start) for term in terms if term.fact.start]
    if not (question and question.holder and timeline):
        return []
    ids = match_value(pipeline.graph, timeline, question.holder.text).ids
    facts = [term.fact for term in timeline.terms if term.holder.id in ids]
    if question.statement.event or question.statement.sequel:
        return [words(date) for fact in facts for date in (fact.start, fact.end) if date]
    return [f"{words(fact.start)} to {words(fact.end)}" for fact in facts if fact.start and fact.end]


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


def _times(timeline: Timeline, test: Test, reference: Reference) -> Iterator[str]:
    periods = reference.periods or (Validity.exactly(timeline.last_confirmed, timeline.last_confirmed),)
    edges = {edge.precision for period in periods for edge in (period.start, period.end)}
    if edges <= {"day", "month", "year"}:
        when = " or ".join(map(period_phrase, periods))
        is_throughout = test == Held("throughout") and when.startswith("in ")
        yield when.replace("in", "throughout", 1) if is_throughout else when
    elif not reference.from_tenure and _WRITTEN_YEAR.search(words := reference.text or ""):
        # Exact days would claim more than "the early 1990s" does.
        yield words if words.lower().startswith(_PREPOSITIONS) else f"in {words}"
    yield "at the time the conversation means"
