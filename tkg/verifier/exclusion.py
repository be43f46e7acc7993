"""The days on which a value cannot have a term that the record lacks. Every refutation rests on these."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import itemgetter
from typing import NamedTuple

from tkg.graph.spells import is_coarse_handover
from tkg.model.dates import LATEST, PartialDate
from tkg.model.days import Span, covered, difference, intersection, union
from tkg.model.finding import Reason
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity
from tkg.verifier.explanations import names_words, span_words
from tkg.verifier.inquiry import Inquiry, Value

SHORT_GAP_DAYS = 31


class Exclusion(NamedTuple):
    days: list[Span]
    """The days of the periods that are ruled out."""
    remaining: list[Span]
    grounds: str
    """Why, as a clause."""
    holders: list[Term]
    """The other holders who may have served in the periods."""


def exclusion(inquiry: Inquiry, value: Value, periods: Sequence[Validity], *, short_gaps: bool = True) -> Exclusion:
    wanted = union([(period.earliest_start, period.latest_end) for period in periods])
    own_id = value.id
    near = inquiry.timeline.terms_within(wanted[0][0] - SHORT_GAP_DAYS - 1, wanted[-1][1] + SHORT_GAP_DAYS + 1)
    near = [term for term in near if term.holder.id != own_id]
    holders = [term for term in near if _meets(term.validity, wanted)]
    remaining = wanted
    grounds: list[str] = []
    for days, ground in _grounds(inquiry, value, near, holders, periods if short_gaps else ()):
        left = difference(remaining, days)
        if left != remaining:
            # A ground that is enough alone is the only one worth telling.
            grounds = [ground] if not difference(wanted, days) else [*grounds, ground]
            remaining = left
        if not remaining:
            return Exclusion(wanted, [], " and ".join(grounds), holders)
    return Exclusion(difference(wanted, remaining), remaining, " and ".join(grounds), holders)


def _meets(validity: Validity, runs: list[Span]) -> bool:
    index = bisect_left(runs, validity.earliest_start, key=itemgetter(1))
    return index < len(runs) and runs[index][0] <= validity.latest_end


def _grounds(
    inquiry: Inquiry, value: Value, near: list[Term], holders: list[Term], gaps_within: Sequence[Validity]
) -> Iterator[tuple[list[Span], str]]:
    timeline = inquiry.timeline
    filled: list[Span] = []
    if timeline.seats and (full := [term for term in holders if term.is_full]):
        filled = filled_days([term for term in near if term.is_full], timeline.seats)
        names = names_words(full)
        yield filled, f"it was {names}" if timeline.has_figures else f"{names} {_filling_words(timeline)}"
    if complete := complete_days(timeline):
        yield complete, "the timeline lists every full holder"
    if not value.terms:
        return
    if (death := _death(inquiry, value)) is not None:
        yield [(death.last + 1, LATEST)], f"their death {span_words(death, inquiry.now)} rules out a term"
    if not timeline.seats:
        yield timeline.extent, "the timeline's records extend over the time"
    elif filled:
        yield _short_gaps(filled, gaps_within), "the gaps between them are brief"


def _filling_words(timeline: Timeline) -> str:
    if timeline.seats_inferred:
        return "held the only seat (one seat is inferred from the recorded succession)"
    return "held the only seat" if timeline.seats == 1 else f"held all {timeline.seats} seats"


def _death(inquiry: Inquiry, value: Value) -> PartialDate | None:
    """A death counts only after a term began: something may be named after a person long dead."""
    term = value.terms[-1]
    death = inquiry.death(term.holder.id)
    return death if death and term.validity.earliest_start <= death.last else None


def complete_days(timeline: Timeline) -> list[Span]:
    since = timeline.complete_since
    return [] if since is None else [(since, LATEST if timeline.timeless else timeline.last_confirmed)]


def filled_days(terms: list[Term], seats: int) -> list[Span]:
    """The days on which these full terms take every seat under every reading."""
    own = {id(term): (term.validity.latest_start, term.validity.earliest_end) for term in terms}
    for before, after in _handovers(terms) if len(terms) > 1 else ():
        first, last = own[id(before)]
        if is_coarse_handover(before, after):
            own[id(before)] = first, min(after.validity.latest_start - 1, after.validity.earliest_end)
        elif seats > 1:
            own[id(before)] = first, last - 1  # two people, but one seat
    if seats == 1:
        return union(own.values())
    by_holder: dict[str, list[Span]] = defaultdict(list)
    for term in terms:
        by_holder[term.holder.id].append(own[id(term)])
    return covered(chain.from_iterable(map(union, by_holder.values())), seats)


def _handovers(terms: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Pairs of an end and a start that are written alike. Each start takes over from one end, the longest first."""
    ending: dict[PartialDate, list[Term]] = {}
    for term in terms:
        if term.end_kind == "dated" and term.fact.end and not term.disputed:
            ending.setdefault(term.fact.end, []).append(term)
    for term in reversed(terms):
        if term.fact.start and not term.disputed and (leaving := ending.get(term.fact.start)):
            before = leaving.pop(0)
            if before is not term:
                yield before, term


def _short_gaps(filled: list[Span], periods: Sequence[Validity]) -> list[Span]:
    """The brief gaps between holders, where they fall in a longer period."""
    gaps = [(one[1] + 1, other[0] - 1) for one, other in pairwise(filled) if other[0] - one[1] <= SHORT_GAP_DAYS + 1]
    return [
        (max(first, period.earliest_start), min(last, period.latest_end))
        for period in periods
        for first, last in gaps[
            bisect_left(gaps, period.earliest_start, key=itemgetter(1)) : bisect_right(
                gaps, period.latest_end, key=itemgetter(0)
            )
        ]
        if period.earliest_end - period.latest_start > last - first
    ]


def why_open(inquiry: Inquiry, remaining: list[Span], holders: Sequence[Term]) -> tuple[Reason, str]:
    """Why these days are not ruled out, as a reason and a clause."""
    timeline = inquiry.timeline

    def when(days: list[Span]) -> str:
        words = span_words(days[0], inquiry.now)
        return "then" if words == inquiry.when else words

    if remaining[-1][1] > timeline.last_confirmed and not timeline.timeless:
        return "beyond_evidence", inquiry.evidence_ends
    if not timeline.seats:
        return "gap", f"the record may lack a value {when(remaining)}"
    full = [term for term in holders if term.is_full]
    if empty := difference(remaining, covered((term.validity.widest for term in full), timeline.seats)):
        missing = (
            "no value is"
            if timeline.has_figures
            else "no full holder is"
            if timeline.seats == 1
            else "not every seat is"
        )
        return "gap", f"{missing} recorded {when(empty)}"
    if disputed := intersection(remaining, chain.from_iterable(term.disputed for term in full)):
        return "conflict", f"the records disagree about who served {when(disputed)}"
    return "coarse_dates", f"the dates are too coarse to show who served {when(remaining)}"
