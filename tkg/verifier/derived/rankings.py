"""Who served the longest or the most often, or began the youngest. Each way to measure must give the same verdict."""

from typing import NamedTuple

from tkg.graph.spells import Spell
from tkg.model.dates import EARLIEST, LATEST
from tkg.model.days import Span
from tkg.model.derived import Fit, Ranked
from tkg.model.finding import Finding
from tkg.model.timeline import Term
from tkg.model.validity import Validity
from tkg.verifier.derived.counts import spell_count
from tkg.verifier.derived.lengths import age_in_days, born_on
from tkg.verifier.derived.served import (
    YEAR,
    counted,
    length_of,
    length_words,
    spells_by,
    today,
    total_length,
    why_incomplete,
)
from tkg.verifier.inquiry import Inquiry, Value, finding, values_of

_SUPERLATIVES = {"length": ("shortest", "longest"), "times": ("fewest", "most"), "age": ("youngest", "oldest")}
_LEAP_DAYS = 7
"""By which two terms of the same number of years may differ."""
_UNKNOWN = (0, LATEST)


class _Score(NamedTuple):
    value: Value
    measures: tuple[Span, ...]
    """The usual one, such as the time in all, and its rivals, such as the longest spell."""
    is_sure: bool = True
    """False for someone whom a reader may leave out, and who so puts nobody out of first place."""


def check_ranked(inquiry: Inquiry, value: Value, test: Ranked) -> Finding:
    scores, superlative = _scores(inquiry, test), _SUPERLATIVES[test.measure][test.most]
    leaders = [score for score in scores if "no" not in _fits(score, scores, test)] or scores[:1]
    own = next((score for score in scores if score.value.id == value.id), None)
    terms = [term for score in leaders for term in score.value.terms]
    record = inquiry.record_of(value) + (f", which is {_words(own, test)}" if own else "")
    doubt = why_incomplete(inquiry, _period(inquiry, test))
    # Nobody who began since the last confirmation can have served longer than the time since.
    unseen = today(inquiry) - inquiry.timeline.last_confirmed
    if doubt and doubt[0] == "beyond_evidence" and test.measure == "length" and test.most and leaders:
        doubt = doubt if min(measure[0] for measure in leaders[0].measures) <= unseen else None
    if doubt or not leaders:
        reason, why = doubt or ("gap", "no full holder is recorded")
        return finding(reason, f"{record}, but {why}", value.terms)
    fits = set(_fits(own, scores, test)) if own else {"maybe" if _only_stood_in(value) and not test.most else "no"}
    if fits == {"yes"}:
        tied = tuple(score.value.name for score in leaders if score is not own)
        return finding(
            "held", f"{record}, the {superlative} {inquiry.when if test.within else 'of all'}", value.terms, others=tied
        )
    best = f"{leaders[0].value.name} has {_words(leaders[0], test)}"
    if fits == {"no"}:
        others = tuple(score.value.name for score in leaders)
        return finding("wrong_value", f"{record}; {best}", value.terms, terms, others=others)
    sentence = f"{record}; whether that is the {superlative} depends on dates that are not known, or on how to count"
    return finding("coarse_dates" if "maybe" in fits else "ambiguous_time", sentence, value.terms, terms)


def accepted_as_ranked(inquiry: Inquiry, test: Ranked) -> list[Term]:
    scores = _scores(inquiry, test)
    leaders = [score.value for score in scores if set(_fits(score, scores, test)) == {"yes"}]
    return [term for each in leaders if check_ranked(inquiry, each, test).verdict == "pass" for term in each.terms]


def _only_stood_in(value: Value) -> bool:
    return any(not term.is_full for term in value.terms)


def _period(inquiry: Inquiry, test: Ranked) -> Span:
    if test.within and inquiry.periods:
        return inquiry.periods[0].earliest_start, min(inquiry.periods[-1].latest_end, today(inquiry))
    return EARLIEST, today(inquiry)


def _scores(inquiry: Inquiry, test: Ranked) -> list[_Score]:
    """Best first."""
    day = today(inquiry)
    values = values_of([term for term in inquiry.timeline.terms if term.is_full])
    period = Validity.exactly(*_period(inquiry, test))
    served = [(value, spells_by(inquiry, value.terms, day)) for value in values]
    served = [(value, spells) for value, spells in served if any(period.possibly_meets(s.validity) for s in spells)]
    scores = [_score(inquiry, value, spells, test) for value, spells in served]
    return sorted(scores, key=lambda score: -score.measures[0][0] if test.most else score.measures[0][1])


def _score(inquiry: Inquiry, value: Value, spells: list[Spell], test: Ranked) -> _Score:
    day = today(inquiry)
    if test.measure == "times":
        count = spell_count(inquiry, spells, day)
        return _Score(value, (count, (count[0], max(count[1], len(value.terms)))))
    if test.measure == "age":
        row = test.birth(value.id) if test.birth and value.id else None
        born = born_on(row) if row else None
        if born is None or not all(term.fact.start for term in value.terms):
            return _Score(value, (_UNKNOWN, _UNKNOWN))
        start = spells[0].validity.start
        at_first = (age_in_days(born.last, start.first), age_in_days(born.first, start.last))
        end = spells[-1].validity.end
        at_last = (age_in_days(born.last, min(end.first, day)), age_in_days(born.first, min(end.last, day)))
        return _Score(value, (at_first, at_last if test.most else at_first))
    lengths = [length_of(spell, day) for spell in spells]
    pick = max if test.most else min
    alone = (pick(least for least, _ in lengths), pick(most for _, most in lengths))
    is_sitting = spells[-1].validity.latest_end > day
    measures = [total_length(spells, day), alone]
    if test.within:
        first, last = _period(inquiry, test)
        cut = [Spell(Validity(*(max(each, first) for each in spell.validity)), spell.terms) for spell in spells]
        measures.insert(0, total_length([spell for spell in cut if spell.validity.earliest_start <= last], last))
    return _Score(value, tuple(measures), is_sure=test.most or not is_sitting)


def _fits(own: _Score, scores: list[_Score], test: Ranked) -> list[Fit]:
    """For each way to measure. A tie for first place is first place."""
    fits: list[Fit] = []
    for way in range(len(own.measures)):
        least, most = _signed(own.measures[way], test)
        rivals = [(_signed(each.measures[way], test), each.is_sure) for each in scores if each is not own]
        slack = _LEAP_DAYS if test.measure == "length" and min(abs(least), abs(most)) > YEAR else 0
        if any(theirs[0] > most + slack and is_sure for theirs, is_sure in rivals):
            fits.append("no")
        else:
            fits.append("yes" if own.is_sure and all(theirs[1] <= least for theirs, _ in rivals) else "maybe")
    return fits


def _signed(measure: Span, test: Ranked) -> Span:
    return measure if test.most else (-measure[1], -measure[0])


def _words(score: _Score, test: Ranked) -> str:
    measure = score.measures[0]
    if test.measure == "times":
        return counted(measure[1], "unbroken spell")
    if test.measure == "age":
        return "a start at an unknown age" if measure == _UNKNOWN else f"a start at {length_words(measure)} of age"
    return length_words(measure)
