"""Stretches of the calendar, and the arithmetic on them."""

from typing import NamedTuple

from tkg.model.dates import Day, PartialDate, add_months, civil, day_number, is_bounded, weekday
from tkg.model.validity import Validity

DAYS_IN = {"day": 1, "week": 7, "weekend": 7, "working week": 7, "fortnight": 14}
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120, "century": 1200}
_DAYS_OF_WEEK = {"week": (0, 6), "weekend": (5, 6), "working week": (0, 4), "fortnight": (0, 13)}
_THURSDAY, _SATURDAY = 3, 5


class Span(NamedTuple):
    period: Validity
    alternatives: tuple[Validity, ...] = ()
    start: PartialDate | None = None
    end: PartialDate | None = None
    turning: Day | None = None
    """For "the end of March" and its like, the day after the moment meant when it bounds a range."""

    @property
    def first(self) -> Day:
        return self.period.earliest_start

    @property
    def last(self) -> Day:
        return self.period.latest_end

    def or_else(self, other: "Span | None") -> "Span":
        """The same span, with another reading beside it."""
        if other is None or other.period == self.period or other.period in self.alternatives:
            return self
        return self._replace(alternatives=(*self.alternatives, other.period))


def days(first: Day, last: Day) -> Span:
    return Span(Validity(first, first, last, last))


def calendar_span(year: int, month: int | None = None, day: int | None = None) -> Span | None:
    """None for a date that the calendar lacks."""
    try:
        return days(*PartialDate.of(year, month, day))
    except ValueError:
        return None


def years(first: int, last: int) -> Span:
    return days(day_number(first), day_number(last, 12, 31))


def index_of(unit: str, day: Day) -> int:
    """Units of one kind are numbered in order; a year's number is the year."""
    if unit in DAYS_IN:
        return day if unit == "day" else (day - 1) // 7
    year, month, _ = civil(day)
    return (year * 12 + month - 1) // MONTHS_IN[unit]


def unit_at(unit: str, index: int) -> Span:
    if unit == "day":
        return days(index, index)
    if unit in DAYS_IN:
        first, last = _DAYS_OF_WEEK[unit]
        return days(index * 7 + 1 + first, index * 7 + 1 + last)
    year, month = divmod(index * MONTHS_IN[unit], 12)
    next_year, next_month = divmod((index + 1) * MONTHS_IN[unit], 12)
    return days(day_number(year, month + 1), day_number(next_year, next_month + 1) - 1)


def unit_around(unit: str, day: Day, steps: int = 0) -> Span:
    """The calendar unit that holds the day, or one some steps from it."""
    return unit_at(unit, index_of(unit, day) + steps)


def add(day: Day, count: int, unit: str) -> Day:
    if not is_bounded(day):
        return day
    if unit == "working day":
        return _add_working_days(day, count)
    return day + count * DAYS_IN[unit] if unit in DAYS_IN else add_months(day, count * MONTHS_IN[unit])


def _add_working_days(day: Day, count: int) -> Day:
    # From a weekend, count forwards as from Friday and backwards as from Monday.
    position = min(weekday(day), 4 if count > 0 else 5)
    weeks, position = divmod(position + count, 5)
    return day - weekday(day) + weeks * 7 + position


def third(span: Span, which: str) -> Span:
    """Early, mid or late. Nobody agrees where the thirds meet, so an inner edge may lie a twelfth of the whole away."""
    first, last = span.first, span.last
    length = last - first + 1
    if length < 3:
        return span
    one, two, slack = first + length // 3, last - length // 3, max(length // 12, 1)
    edges = {
        "start": (first, first, first, first + length // 4),
        "early": (first, first, max(one - 1 - slack, first), one - 1 + slack),
        "mid": (one - slack, one + slack, two - slack, two + slack),
        "late": (two + 1 - slack, min(two + 1 + slack, last), last, last),
        "end": (last - length // 4, last, last, last),
    }
    middle = first + length // 2 if length < 300 else unit_around("month", first + length // 2 + 5).first
    return Span(Validity(*edges[which]), turning={"start": first, "mid": middle, "end": last + 1}.get(which))


def nth_weekday(span: Span, nth: int, day_of_week: int) -> Span | None:
    """`nth` counts from 1, or back from -1."""
    if nth > 0:
        day = span.first + (day_of_week - weekday(span.first)) % 7 + 7 * (nth - 1)
    else:
        day = span.last - (weekday(span.last) - day_of_week) % 7 + 7 * (nth + 1)
    return days(day, day) if span.first <= day <= span.last else None


def nth_unit(span: Span, nth: int, unit: str) -> Span | None:
    """As in ISO 8601, a week belongs to the month or year that has its Thursday."""
    if unit in _DAYS_OF_WEEK:
        day = nth_weekday(span, nth, _SATURDAY if unit == "weekend" else _THURSDAY)
        return day and unit_around(unit, day.first)
    if unit in ("half", "quarter") and span.period != unit_around("year", span.first).period:
        return _nth_share(span, nth, 2 if unit == "half" else 4)
    found = unit_around(unit, span.first, nth - 1) if nth > 0 else unit_around(unit, span.last, nth + 1)
    return found if span.first <= found.first and found.last <= span.last else None


def _nth_share(span: Span, nth: int, shares: int) -> Span | None:
    index = nth - 1 if nth > 0 else shares + nth
    length = span.last - span.first + 1
    if not 0 <= index < shares <= length:
        return None
    first, stop = (span.first + length * edge // shares for edge in (index, index + 1))
    if length > 1000:  # shares of a decade or a century are whole years
        first, stop = (unit_around("year", day + 30).first for day in (first, stop))
    return days(max(first, span.first), min(stop - 1, span.last))
