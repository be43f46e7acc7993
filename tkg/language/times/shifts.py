"""Rules for times counted from another time: "two years later", "that March", "the Friday before 15 July"."""

from tkg.language.tense import Tense
from tkg.language.times.calendar_units import MONTHS_IN, Span, add, days, index_of, unit_around, unit_at
from tkg.language.times.grammar import rule, union
from tkg.language.times.guards.names import is_same_name
from tkg.language.times.guards.phrases import (
    counts_weeks,
    ends_phrase,
    is_adjacent,
    is_jump,
    is_same_unit,
    is_uncounted,
    is_week_later,
    takes_no_object,
)
from tkg.language.times.numbers import Length
from tkg.language.times.resolution import Recurrence, Time, TimeContext, from_earlier
from tkg.model.dates import is_bounded
from tkg.model.validity import Validity

_YEAR = 366

union("ORIGIN", "TIME|THAT")


@rule("THAT", "that", when=ends_phrase)
def _that() -> Time:
    return from_earlier(lambda earlier: earlier)


def shifted(span: Span, length: Length, sign: int) -> Span:
    """As precise as the span was: 2004 and two years make all of 2006, but 2004 and two days only some day."""
    unit, period = length.unit, span.period
    if unit == "weekend":
        return unit_around(unit, length.added_to(span.first, sign))
    first, last = length.added_to(span.first, sign), length.added_to(span.last + 1, sign) - 1
    if span.first == span.last:
        last = first
    step = abs(first - span.first)
    is_finer = step + 3 < span.last - span.first and not (unit in MONTHS_IN and MONTHS_IN[unit] >= 12)
    if length.slack or is_finer:
        first, last = add(first, -length.slack, unit), add(last, length.slack, unit)
        return Span(Validity(first, last, first, last))
    inner_start, inner_end = period.latest_start - span.first, span.last - period.earliest_end
    moved = Span(Validity(first, first + inner_start, last - inner_end, last))
    if span.last - span.first > _YEAR:  # "two years later" than a long term may count from its end
        return moved.or_else(unit_around("year", last if sign > 0 else first))
    return moved


@rule("TIME", "LENGTH SHIFT", when=takes_no_object)
def _later_or_earlier(length: Length, sign: int) -> Time:
    return from_earlier(lambda earlier: shifted(earlier, length, sign))


@rule("TIME", "JUMP by? LENGTH", when=is_jump)
def _jump(sign: int, length: Length) -> Time:
    return _later_or_earlier(length, sign)


@rule("COUNTED_DAY", "LENGTH SIDE_OF ORIGIN")
@rule("TIME", "LENGTH SIDE_OF ORIGIN")
def _counted_from(length: Length, sign: int, origin: Time) -> Time | None:
    if origin.is_present and length.unit != "day":
        return None  # "two years from now" is rounded as "two years ago" is
    return origin.then(lambda span: shifted(span, length, sign), origin.unit)


@rule("TIME", "LENGTH BESIDE_WEEKDAY A_WEEKDAY|A_NEAR_DAY", when=counts_weeks)
def _weeks_from_weekday(length: Length, sign: int, day: Time) -> Time | None:
    """ "A week on Tuesday" counts on from the coming Tuesday, and "a week last Tuesday" back from the latest."""
    if length.unit not in ("week", "fortnight"):
        return None
    tense: Tense = "future" if sign > 0 else "past"
    nearest = Time(lambda context: day.place(context._replace(tense=tense, within=None)))
    return nearest.then(lambda span: shifted(span, length, sign), "day")


@rule("TIME", "LENGTH A_NEAR_DAY", when=counts_weeks)
def _weeks_from_day(length: Length, day: Time) -> Time | None:
    """ "A week tomorrow"."""
    return _weeks_from_weekday(length, 1, day)


@rule("TIME", "A_WEEKDAY|A_NEAR_DAY UNIT", when=is_week_later)
def _day_week(day: Time, unit: str) -> Time | None:
    """ "Tuesday week"."""
    return _weeks_from_weekday(Length(((1, unit),)), 1, day)


def _next_to(span: Span, unit: str, sign: int) -> Span:
    if unit == "working day":
        return unit_at("day", add(span.last if sign > 0 else span.first, sign, unit))
    if unit == "weekend":
        weekends = Recurrence("week", lambda week: unit_at(unit, week))
        return _occurrence_next_to(span, weekends, sign) or span
    found = unit_around(unit, span.last if sign > 0 else span.first, sign)
    if unit == "week" and span.first == span.last:  # or the seven days beside that one
        return found.or_else(days(*sorted((span.first + sign, span.first + 7 * sign))))
    return found


def _occurrence_next_to(span: Span, recurs: Recurrence, sign: int) -> Span | None:
    return recurs.first_from(span.last + 1, whole=True) if sign > 0 else recurs.last_until(span.first - 1, whole=True)


@rule("TIME", "the? UNIT NEXT_TO ORIGIN", when=is_uncounted)
def _unit_next_to(unit: str, sign: int, origin: Time) -> Time:
    return origin.then(lambda span: _next_to(span, unit, sign), unit)


@rule("TIME", "the? WHICH UNIT NEXT_TO TIME")
def _nearest_unit_next_to(which: str, unit: str, sign: int, origin: Time) -> Time | None:
    """ "Last week before 13 October"."""
    is_dated = not (origin.is_present or origin.recurs or origin.leans) and origin.unit == "day"
    return _unit_next_to(unit, sign, origin) if is_dated and which == ("last" if sign < 0 else "next") else None


@rule("TIME", "the NAME NEXT_TO ORIGIN", "A_WEEKDAY NEXT_TO ORIGIN")
def _name_next_to(name: Time, sign: int, origin: Time) -> Time | None:
    recurs = name.recurs
    return recurs and origin.then(lambda span: _occurrence_next_to(span, recurs, sign), name.unit)


@rule("NEAR_UNIT", "the UNIT SHIFT", when=takes_no_object)
def _unit_before_or_after(unit: str, sign: int) -> Time:
    return _unit_next_to(unit, sign, _that())


@rule("NEAR_UNIT", "ADJACENT UNIT", when=is_adjacent)
def _adjacent_unit(sign: int, unit: str) -> Time | None:
    return None if unit == "half" else _unit_next_to(unit, sign, _that())


@rule("NEAR_NAME", "the NAME SHIFT", when=takes_no_object)
def _name_before_or_after(name: Time, sign: int) -> Time | None:
    return _name_next_to(name, sign, _that())


@rule("NEAR_NAME", "ADJACENT NAME", when=is_adjacent)
def _adjacent_name(sign: int, name: Time) -> Time | None:
    return _name_next_to(name, sign, _that())


@rule("NEAR_UNIT", "same UNIT", when=is_same_unit)
def _same_unit(unit: str) -> Time | None:
    def place(earlier: Span) -> Span | None:
        is_one = index_of(unit, earlier.first) == index_of(unit, earlier.last)
        if is_one:
            return unit_around(unit, earlier.first)
        return Span(Validity(earlier.first, earlier.last, earlier.first, earlier.last))  # one of them, unknown which

    return None if unit in ("working day", "half") else from_earlier(place, unit)


@rule("TIME", "same UNIT of|in? NEAR_UNIT")
def _same_unit_of_year(unit: str, year: Time) -> Time | None:
    """ "The same month last year" is that of an earlier time, or else of today."""

    def place(context: TimeContext) -> Span | None:
        whole = year.place(context)
        first, last = context.earlier.widest if context.earlier else (context.today, context.today)
        if whole is None or first is None or last is None or not (is_bounded(first) and is_bounded(last)):
            return None
        moved = add(first, index_of("year", whole.first) - index_of("year", first), "year")
        return unit_around(unit, moved) if index_of(unit, first) == index_of(unit, last) else None

    return Time(place, unit) if year.unit == "year" and unit in ("day", "week", "month", "quarter") else None


@rule("NEAR_NAME", "same NAME", when=is_same_name)
def _same_name(name: Time) -> Time | None:
    recurs = name.recurs
    if recurs is None:
        return None

    def place(earlier: Span) -> Span | None:
        index = index_of(recurs.cycle, earlier.first)
        is_one = index == index_of(recurs.cycle, earlier.last)
        return recurs.only_in(earlier.period) or (recurs.occurrence(index) if is_one else None)

    return from_earlier(place, name.unit)
