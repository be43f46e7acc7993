"""A time expression placed on the calendar, from the day its message was written."""

from collections.abc import Sequence
from dataclasses import replace

from tkg.conversation.clock import Written
from tkg.language.span import Span
from tkg.language.times import ResolvedTime, TimeContext
from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate, is_bounded
from tkg.model.reference import AnchorKind, Reference
from tkg.model.validity import Validity

_LEAST_SLACK, _MOST_SLACK = 7, 2 * 366


def resolve(
    span: Span, written: Written, earlier: Validity | None = None, within: Validity | None = None
) -> ResolvedTime | None:
    """ "Around 2003" has all of 2003, and perhaps as much again on either side."""
    found = _resolve_as_written(span, written, earlier, within)
    if found is None or not span.has("approximate") or not all(map(is_bounded, found.period)):
        return found
    first, last = found.period.widest
    slack = min(max(last - first + 1, _LEAST_SLACK), _MOST_SLACK)
    return found._replace(period=found.period._replace(earliest_start=first - slack, latest_end=last + slack))


def _resolve_as_written(
    span: Span, written: Written, earlier: Validity | None, within: Validity | None
) -> ResolvedTime | None:
    """When the day of writing is uncertain, so is a date that is counted from it."""
    if span.time is None:
        return None
    first = span.time.resolve(TimeContext(written.earliest, earlier, span.direction, within))
    if written.earliest in (None, written.latest) or first is None:
        return first
    last = span.time.resolve(TimeContext(written.latest, earlier, span.direction, within))
    if last is None or last == first:
        return last
    period = Validity(
        first.period.earliest_start, last.period.latest_start, first.period.earliest_end, last.period.latest_end
    )
    return ResolvedTime(period, (*first.alternatives, *last.alternatives))


def as_reference(found: ResolvedTime, kind: AnchorKind, turn: int | None, text: str) -> Reference:
    others = tuple(Reference(kind, (period,), turn, text) for period in found.alternatives)
    return Reference(kind, (found.period,), turn, text, alternatives=others)


def present(day: Day | None, turn: int | None = None, text: str | None = None) -> Reference:
    return Reference("implicit_current", () if day is None else (Validity.exactly(day, day),), turn, text)


def extent(reference: Reference) -> Validity:
    """From the start of its first period to the end of its last."""
    return Validity(*reference.periods[0][:2], *reference.periods[-1][2:])


def meets(reference: Reference, period: Validity) -> bool:
    return any(own.possibly_meets(period) for own in reference.periods)


def competing(main: Reference, others: Sequence[Reference]) -> Reference:
    """One reference whose alternatives are all the other readings."""
    readings = {main.periods: main}
    for reference in (main, *others):
        for reading in (reference, *reference.alternatives):
            readings.setdefault(reading.periods, replace(reading, alternatives=()))
    return replace(main, alternatives=tuple(readings.values())[1:])


def intersected(first: Reference, second: Reference) -> Reference:
    """With no periods when the two never meet."""

    def both(one: Reference, other: Reference) -> Reference:
        shared = (ours.intersection(theirs) for ours in one.periods for theirs in other.periods)
        text = f"{one.text}; {other.text}"
        return replace(
            one,
            periods=tuple(filter(None, shared)),
            text=text,
            alternatives=(),
            from_tenure=one.from_tenure or other.from_tenure,
        )

    readings = [both(one, other) for one in (first, *first.alternatives) for other in (second, *second.alternatives)]
    possible = [reading for reading in readings if reading.periods] or readings[:1]
    return competing(possible[0], possible[1:])


def clipped(reference: Reference, day: Day | None) -> Reference:
    """Stopped at the question time, unless it lies wholly after it."""
    if day is None or (not reference.alternatives and all(period.latest_end <= day for period in reference.periods)):
        return reference
    kept = tuple(
        period._replace(earliest_end=min(period.earliest_end, day), latest_end=min(period.latest_end, day)).tightened()
        for period in reference.periods
        if period.earliest_start <= day
    )
    others = tuple(clipped(other, day) for other in reference.alternatives)
    return replace(reference, periods=kept or reference.periods, alternatives=others)


def periods_beside(days: Sequence[PartialDate], side: str) -> list[tuple[Validity, ...]]:
    """ "Before X was Y" may mean just before, or at any time before."""
    if side == "during":
        return [(Validity.between(day, day),) for day in days]
    readings: list[tuple[Validity, ...]] = []
    for first, last in days:
        step = -1 if side == "before" else 1
        next_day = PartialDate(first + step, last + step)
        far = PartialDate(EARLIEST, EARLIEST) if step < 0 else PartialDate(LATEST, LATEST)
        readings += [(Validity.between(next_day, next_day),), (Validity.between(*sorted((next_day, far))),)]
    return readings
