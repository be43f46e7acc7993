"""Rows that speak of the same days: where they agree, and where they conflict."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import chain
from operator import itemgetter

from msgspec.structs import replace

from tkg.model.dates import PartialDate
from tkg.model.days import Span, covered, difference, intersection, union
from tkg.model.timeline import Term
from tkg.model.validity import Validity

_HANDOVER_DAYS = 2  # the day itself, and one more by which sources may differ


def reconciled(terms: list[Term]) -> list[Term]:
    """Give one holder's overlapping rows one validity, disputed where their dates differ."""
    latest: dict[tuple[str, bool], list[int]] = {}
    groups: list[list[int]] = []
    reach: dict[tuple[str, bool], Term] = {}
    for index, term in enumerate(terms):
        if term.fact.start_scheduled:
            continue
        key = term.holder.id, term.fact.acting
        if key in reach and _is_same_term(reach[key], term):
            latest[key].append(index)
            if len(latest[key]) == 2:
                groups.append(latest[key])
            if term.validity.earliest_end <= reach[key].validity.earliest_end:
                continue
        else:
            latest[key] = [index]
        reach[key] = term
    for group in groups:
        for index, term in zip(group, _agreed([terms[index] for index in group]), strict=True):
            terms[index] = term
    return terms


def _is_same_term(earlier: Term, later: Term) -> bool:
    one, other = earlier.validity, later.validity
    shared_days = min(one.earliest_end, other.earliest_end) - max(one.latest_start, other.latest_start) + 1
    return shared_days > _HANDOVER_DAYS or (one.start == other.start and one.earliest_start == one.latest_start)


def _agreed(rows: list[Term]) -> list[Term]:
    start, start_agreed = _settled([row.validity.start for row in rows], outermost=0)
    end, end_agreed = _settled([row.validity.end for row in rows], outermost=1)
    validity = Validity.between(start, end)
    disputed: list[Span] = []
    if not start_agreed:
        disputed.append((start.first, start.last - 1))
    if not end_agreed:
        disputed.append((end.first + 1, end.last))
    dated = end_agreed and any(row.end_kind != "open" for row in rows)
    return [
        replace(
            row,
            validity=validity,
            disputed=tuple(disputed),
            end_kind="unknown" if dated and row.end_kind == "open" else row.end_kind,
        )
        for row in rows
    ]


def _settled(dates: list[PartialDate], outermost: int) -> tuple[PartialDate, bool]:
    """The date that several rows give, and whether they agree. A day apart, the longer term is taken."""
    first, last = max(date.first for date in dates), min(date.last for date in dates)
    if first <= last:
        return PartialDate(first, last), True
    if first == last + 1:
        day = (last, first)[outermost]
        return PartialDate(day, day), True
    return PartialDate(min(date.first for date in dates), max(date.last for date in dates)), False


def with_rivals_disputed(terms: list[Term], seats: int) -> list[Term]:
    """Mark the days on which different sources seat more holders than there are seats, and no one source does."""
    by_holder: dict[str, list[Span]] = defaultdict(list)
    by_source: dict[str, dict[str, list[Span]]] = defaultdict(lambda: defaultdict(list))
    for term in terms:
        if term.is_full:
            by_holder[term.holder.id].append(_claimed(term))
            for source in term.fact.sources:
                by_source[source][term.holder.id].append(_claimed(term))
    crowded = [run for run in _crowded(by_holder, seats) if run[1] - run[0] >= _HANDOVER_DAYS]
    if not crowded:
        return terms
    shared = chain.from_iterable(_crowded(holders, seats) for holders in by_source.values())
    disputed = difference(crowded, shared)
    return [_disputing(term, disputed) if term.is_full else term for term in terms]


def _claimed(term: Term) -> Span:
    """The days that a row vouches for. An open one goes on doing so until something ends it."""
    validity = term.validity
    return validity.latest_start, validity.latest_end if term.end_kind == "open" else validity.earliest_end


def _crowded(by_holder: dict[str, list[Span]], seats: int) -> list[Span]:
    return covered(chain.from_iterable(map(union, by_holder.values())), seats + 1)


def _disputing(term: Term, disputed: list[Span]) -> Term:
    first, last = _claimed(term)
    near = disputed[bisect_left(disputed, first, key=itemgetter(1)) : bisect_right(disputed, last, key=itemgetter(0))]
    days = intersection(near, [(first, last)])
    return replace(term, disputed=tuple(union((*term.disputed, *days)))) if days else term
