"""What a timeline's facts leave in no doubt, worked out apart from the verifier so that labels do not echo it.

The rules here are stricter than the verifier's: they keep clear of handovers, coarse dates, disputes and stand-ins.
"""

from decimal import Decimal

from tkg.model.agreement import read_version
from tkg.model.dates import Day, is_bounded
from tkg.model.days import Span, covered, difference
from tkg.model.fact import MANY, Entity
from tkg.model.quantity import read_quantity
from tkg.model.timeline import Term, Timeline

_MARGIN = 3  # days; sources often differ by one or two about a handover
_FAR_APART = Decimal("0.3")


def sure_days(term: Term, until: Day) -> Span | None:
    """The days, up to `until`, on which a term held under every reading."""
    first, last = term.validity.latest_start + _MARGIN, term.validity.earliest_end
    last = min(last if term.end_kind == "open" else last - _MARGIN, until)
    is_plain = term.is_full and not term.disputed and is_bounded(first)
    return (first, last) if is_plain and first <= last else None


def sure_holders(timeline: Timeline, period: Span) -> list[Entity]:
    """Those who certainly held at some time in the period."""
    first, last = period
    spans = ((term.holder, sure_days(term, last)) for term in timeline.terms_within(first, last))
    return list(dict.fromkeys(holder for holder, span in spans if span and span[1] >= first))


def is_ruled_out(timeline: Timeline, period: Span) -> bool:
    """Whether a holder with no term near the period certainly did not hold in it."""
    return is_filled(timeline, period) or _is_within_extent(timeline, period)


def is_outside(timeline: Timeline, holder: Entity, period: Span) -> bool:
    """Whether the holder's recorded terms all lie well clear of the period."""
    first, last = period[0] - _MARGIN, period[1] + _MARGIN
    return not any(
        term.disputed
        or not term.is_full
        or (term.validity.earliest_start <= last and first <= term.validity.latest_end)
        for term in timeline.by_holder[holder.id]
    )


def is_filled(timeline: Timeline, period: Span) -> bool:
    """Whether every seat is certainly taken on every day, which leaves no room for anyone unrecorded."""
    if not timeline.seats:
        return False
    by_holder: dict[str, list[Span]] = {}
    for term in timeline.terms_within(*period):
        if term.is_full and not term.disputed:
            by_holder.setdefault(term.holder.id, []).append((term.validity.latest_start, term.validity.earliest_end))
    seated = [span for spans in by_holder.values() for span in covered(spans, 1)]
    return not difference([period], covered(seated, timeline.seats))


def _is_within_extent(timeline: Timeline, period: Span) -> bool:
    """With no limit of seats, a source that has one of a value's spells is taken to have them all."""
    if timeline.seats != MANY:
        return False
    return any(first <= period[0] and period[1] <= last for first, last in timeline.once(_sure_extent))


def _sure_extent(timeline: Timeline) -> list[Span]:
    spans = list(filter(None, (sure_days(term, timeline.last_confirmed) for term in timeline.terms)))
    return [(min(spans)[0], max(last for _, last in spans))] if spans else []


def is_only_term(timeline: Timeline, term: Term) -> bool:
    """Whether the holder's name alone picks out this term."""
    is_plain = term.is_full and not term.disputed and term.fact.start is not None
    return is_plain and len(timeline.by_holder[term.holder.id]) == 1


def handover_to(timeline: Timeline, term: Term, until: Day) -> Term | None:
    """The term that took over from this one with nobody in between."""
    end = term.fact.end
    if timeline.seats != 1 or not end or not sure_days(term, until):
        return None
    around = (end.first - _MARGIN, end.last + _MARGIN)
    near = [other for other in timeline.terms_within(*around) if other is not term]
    if len(near) != 1 or not sure_days(near[0], until):
        return None
    start = near[0].fact.start
    exact = start and end.first == end.last and start.first == start.last and start.first - end.first in (0, 1)
    return near[0] if exact or start == end else None


def first_term(timeline: Timeline, until: Day) -> Term | None:
    """The first holder's term, when the timeline is listed from its beginning."""
    first = timeline.once(_first_term) if timeline.from_first and timeline.seats == 1 else None
    return first if first and sure_days(first, until) else None


def _first_term(timeline: Timeline) -> Term | None:
    first, *others = timeline.terms
    days = sure_days(first, timeline.last_confirmed)
    if not days or not all(term.fact.start for term in timeline.terms) or first.fact.ordinal not in (None, 1):
        return None
    return None if any(term.validity.earliest_start <= days[0] or term.fact.ordinal == 1 for term in others) else first


def differ(timeline: Timeline, one: Entity, other: Entity) -> bool:
    """Whether two values are so far apart that no rounding, tolerance or shorter version makes one the other."""
    if timeline.value_type == "version":
        ours, theirs = read_version(one.name) or (), read_version(other.name) or ()
        return ours[: len(theirs)] != theirs[: len(ours)]
    if timeline.value_type != "number":
        return one.id != other.id
    stated, recorded = read_quantity(one.name), read_quantity(other.name)
    if not stated or not recorded or stated.unit != recorded.unit:
        return False
    low, high = sorted((stated, recorded), key=lambda each: each.amount)
    apart = high.amount - (low.amount if low.upper is None else low.upper)
    return apart > max(abs(high.amount), abs(low.amount)) * (_FAR_APART + 3 * timeline.tolerance) + max(
        low.step, high.step
    )
