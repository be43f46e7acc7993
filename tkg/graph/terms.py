"""From facts to terms: what each row says alone, and how a death or a successor closes an open end."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from msgspec.structs import replace

from tkg.graph.spells import is_coarse_handover
from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate
from tkg.model.fact import Fact
from tkg.model.timeline import Term
from tkg.model.validity import ALWAYS, Validity

_ANY_DAY = PartialDate(EARLIEST, LATEST)


def term_of(fact: Fact, timeless_relation: bool) -> Term:
    """The fact read alone."""
    start, end, confirmed, kind = fact.start, fact.end, fact.confirmed, fact.end_kind
    if fact.timeless or (timeless_relation and not (start or end)):
        return Term(fact, fact.object, ALWAYS, kind)
    earliest_start, latest_start = start or _ANY_DAY
    if fact.start_scheduled:
        return Term(fact, fact.object, Validity(earliest_start, LATEST, earliest_start, LATEST), "open")
    if end and kind == "dated":
        earliest_end, latest_end = end
    elif kind == "open":
        earliest_end, latest_end = _ANY_DAY
        if not confirmed and fact.open_end_trusted and fact.published >= earliest_start:
            confirmed = fact.publication
    else:
        earliest_end = EARLIEST
        latest_end = max(fact.published, earliest_start) if start or confirmed else LATEST
    if confirmed and confirmed.last >= earliest_start and confirmed.first <= latest_end:
        latest_start, earliest_end = min(latest_start, confirmed.last), max(earliest_end, confirmed.first)
    validity = Validity(earliest_start, min(latest_start, latest_end), max(earliest_end, earliest_start), latest_end)
    return Term(fact, fact.object, validity, kind, confirmed)


def start_order(term: Term) -> tuple[Day, Day, str]:
    """A term that began in some year and outlasted it comes after those that began and ended in it."""
    earliest_start, latest_start, earliest_end, latest_end = term.validity
    start = earliest_start if term.fact.start and earliest_end <= latest_start else latest_start
    return start, latest_end, term.fact.id


def is_closable(term: Term) -> bool:
    return term.end_kind != "dated" and term.validity is not ALWAYS


def closed_by(term: Term, event: PartialDate) -> Term:
    """The term once an event is known to have ended it, unless the row's own `confirmed` is later still."""
    earliest_start, latest_start, _, latest_end = term.validity
    own = term.fact.confirmed
    if not earliest_start <= event.last < latest_end or (own and own.first > event.last):
        return term
    # A publication after the event only repeats a row that nobody brought up to date.
    confirmed = own or (term.confirmed if term.confirmed and term.confirmed.last < event.first else None)
    earliest_end = max(earliest_start, confirmed.first) if confirmed else earliest_start
    validity = Validity(earliest_start, min(latest_start, event.last), earliest_end, event.last)
    return Term(term.fact, term.holder, validity, "unknown", confirmed)


def closed_by_successors(terms: list[Term]) -> list[Term]:
    """On one seat, a later full holder's start is the latest that an undated end can be."""
    starts = sorted(term.validity.start for term in terms if term.fact.start and term.is_full)
    firsts = [start.first for start in starts]
    lasts = list(accumulate((start.last for start in starts), max))

    def close(term: Term) -> Term:
        index = bisect_right(firsts, term.validity.latest_start)
        if term.fact.confirmed:
            index = max(index, bisect_left(lasts, term.fact.confirmed.first))
        return closed_by(term, starts[index]) if index < len(starts) else term

    return [close(term) if is_closable(term) else term for term in terms]


def joined_at_handovers(terms: list[Term]) -> list[Term]:
    """On one seat, what is known of one side of a coarse handover holds of the other.

    A successor from "2026" who was confirmed in March means that a term ending in "2026" was over by then.
    """
    for index in range(1, len(terms)):
        before, after = terms[index - 1], terms[index]
        one, other = before.validity, after.validity
        if one[2:] != other[:2] and is_coarse_handover(before, after) and before.is_full and after.is_full:
            handover = PartialDate(max(one.earliest_end, other.earliest_start), min(one.latest_end, other.latest_start))
            if handover.first <= handover.last:
                terms[index - 1] = replace(before, validity=Validity.between(one.start, handover))
                terms[index] = replace(after, validity=Validity.between(handover, other.end))
    return terms


def opened_by_predecessors(terms: list[Term]) -> list[Term]:
    """On one seat, an earlier full holder's end is the earliest that a missing start can be."""
    ends = sorted(
        (t.validity.latest_end, t.validity.earliest_end) for t in terms if t.end_kind == "dated" and t.is_full
    )

    def bound(term: Term) -> Term:
        # Two days, because sources may differ by one about the same end.
        index = bisect_left(ends, (term.validity.earliest_end - 1,))
        if index == 0 or term.validity is ALWAYS:
            return term
        validity = term.validity._replace(earliest_start=ends[index - 1][1])
        return replace(term, validity=validity)

    return [term if term.fact.start else bound(term) for term in terms]
