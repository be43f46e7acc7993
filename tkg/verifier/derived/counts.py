"""How many times someone held an office, and how many have held it."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from tkg.graph.spells import Spell, spells_of
from tkg.model.dates import EARLIEST
from tkg.model.days import Span
from tkg.model.derived import HolderCount, Stated, TimesHeld
from tkg.model.finding import Finding, Reason
from tkg.model.timeline import Term
from tkg.model.validity import Validity
from tkg.verifier.derived.served import YEAR, counted, length_of, possible_days, spells_by, today, why_incomplete
from tkg.verifier.explanations import periods_words
from tkg.verifier.inquiry import Inquiry, Value, finding

_LONGEST_TERM = 5.1 * YEAR
_USUAL_TERM = {"times": 4 * YEAR, "terms": 2 * YEAR}


def check_times_held(inquiry: Inquiry, value: Value, test: TimesHeld) -> Finding:
    day = today(inquiry)
    spells = spells_by(inquiry, value.terms, day)
    count = spell_count(inquiry, spells, day)
    sentence = f"{inquiry.record_of(value)}, which is {_count_words(count, 'unbroken spell')}"
    first, last = possible_days(inquiry, value.terms)
    death = inquiry.death(value.id) if value.id else None
    if doubt := why_incomplete(inquiry, (first, min(last, day, death.last if death else day))):
        return finding(doubt[0], f"{sentence}, but {doubt[1]}", value.terms)
    rows = len({term.validity for spell in spells for term in spell.terms})
    most = max(count[1], rows)
    if test.unit != "spells":
        lengths = [length_of(spell, day)[1] for spell in spells]
        most = max(most, sum(ceil(each / _USUAL_TERM[test.unit]) if each > _LONGEST_TERM else 1 for each in lengths))
    is_sure = test.unit != "terms" or most == count[1] or count[0] > 1
    by_rows = test.unit == "terms" and rows > count[1] and test.count.fit(rows, rows) == "yes"
    if by_rows or (test.count.fit(*count) == "yes" and is_sure and (test.unit != "terms" or rows == count[1])):
        return finding("held", sentence + (f" of {rows} terms" if by_rows else ""), value.terms)
    if test.count.fit(count[0], count[1] if test.unit == "spells" else most) == "no":
        return finding("wrong_value", f'{sentence}, and not "{test.count.words}"', value.terms)
    return finding("ambiguous_time", f'{sentence}; "{test.count.words}" depends on what counts as one', value.terms)


def spell_count(inquiry: Inquiry, spells: Sequence[Spell], day: int) -> Span:
    """A stand-in's spell may not count, and two with coarse dates may be one."""
    sure = [s for s in spells if s.validity.latest_start <= day and any(term.is_full for term in s.terms)]
    joined = sum(other.validity.earliest_start <= one.validity.latest_end + 1 for one, other in pairwise(sure))
    return len(sure) - joined, len(spells)


def check_holder_count(inquiry: Inquiry, test: HolderCount) -> Finding:
    timeline, day = inquiry.timeline, today(inquiry)
    periods = [Validity.exactly(EARLIEST, day)] if test.ever else inquiry.periods or [Validity.exactly(day, day)]
    recorded = [term for term in timeline.terms if not term.fact.start_scheduled]
    possible = [term for term in recorded if any(map(term.validity.possibly_meets, periods))]
    sure = [t for t in possible if t.is_full and not t.disputed and any(_surely_in(t, each) for each in periods)]
    people = (_people(sure), _people([term for term in possible if term.is_full]))
    when = "in all" if test.ever else periods_words(periods, inquiry.now)
    sentence = f"The record of the {timeline.title} has {_count_words(people, 'holder')} {when}"
    if doubt := why_incomplete(inquiry, (periods[0].earliest_start, periods[-1].latest_end)):
        return finding(doubt[0], f"{sentence}, but {doubt[1]}", possible)
    if test.count.fit(*people) == "yes":
        return finding("held", sentence, possible)
    others = [people, (people[0], _people(possible))]
    if not test.are_people:
        numbered = [term.fact.ordinal for term in possible if term.fact.ordinal and test.ever]
        others.append((people[0], max([len(spells_of(timeline, possible)), *numbered])))
    if _fits_none(test.count, others):
        return finding("wrong_value", f'{sentence}, and not "{test.count.words}"', possible)
    reason: Reason = "coarse_dates" if test.count.fit(*people) == "maybe" else "ambiguous_time"
    return finding(reason, f'{sentence}; "{test.count.words}" may count stand-ins or returns otherwise', possible)


def _surely_in(term: Term, period: Validity) -> bool:
    """A handover day at the edge of a longer period is not counted on."""
    is_a_day = period.earliest_start == period.latest_end
    return term.validity.certainly_meets(period) and (is_a_day or term.validity.earliest_end > period.latest_start)


def _people(terms: Sequence[Term]) -> int:
    return len({term.holder.id for term in terms})


def _fits_none(stated: Stated, counts: Sequence[Span]) -> bool:
    return all(stated.fit(*count) == "no" for count in counts)


def _count_words(count: Span, noun: str) -> str:
    return counted(count[1], noun) if count[0] == count[1] else f"from {count[0]} to {counted(count[1], noun)}"
