"""Rules for a part of a longer time: "early 2019", "the last Friday of June", "Tuesday next week"."""

from tkg.language.times.calendar_units import (
    Span,
    days,
    index_of,
    nth_unit,
    nth_weekday,
    third,
    unit_around,
    years,
)
from tkg.language.times.grammar import alias, rule, union
from tkg.language.times.guards.digits import has_digits
from tkg.language.times.guards.names import is_in_year
from tkg.language.times.guards.phrases import ends_phrase, is_part, is_period
from tkg.language.times.numbers import Length
from tkg.language.times.resolution import Time, fixed, from_today
from tkg.model.dates import weekday
from tkg.model.validity import Validity

_WEEKS = ("week", "weekend", "working week")

union("WHOLE", "TIME|A_MONTH|A_SEASON|CURRENT_UNIT")
union("DATE", "TIME|SLASHED_DAY|JOINED_DAY")
union("PLACE", "NTH|FROM_END")
alias("TIME", "the? part_of_day of TIME")


@rule("TIME", "the? THIRD hyphen|of|in? WHOLE", when=is_part)
def _third(which: str, whole: Time) -> Time:
    return whole if whole.unit == "day" else whole.then(lambda span: third(span, which))


@rule("TIME", "the? THIRD hyphen? to|or|slash|hyphen hyphen? THIRD hyphen? WHOLE")
def _two_thirds(one: str, other: str, whole: Time) -> Time:
    return whole.then(lambda span: Span(Validity(*third(span, one).period[:2], *third(span, other).period[2:])))


@rule("TIME", "the? PLACE UNIT of|in? WHOLE")
def _nth_unit(nth: int, unit: str, whole: Time) -> Time | None:
    if whole.unit in ("day", unit) or unit == "working day":
        return None
    if (unit, whole.unit) == ("week", "month"):
        return whole.then(lambda span: _week_of_month(span, nth), unit)
    return whole.then(lambda span: nth_unit(span, nth, unit), unit)


def _week_of_month(month: Span, nth: int) -> Span | None:
    """The calendar's, or else seven days counted from that end of the month."""
    week, first = nth_unit(month, nth, "week"), month.first + 7 * (nth - 1) if nth > 0 else month.last + 1 + 7 * nth
    return week and week.or_else(days(max(first, month.first), min(first + 6, month.last)))


@rule("TIME", "the? PLACE WEEKDAY_NAME of|in WHOLE")
def _nth_weekday(nth: int, day_of_week: int, whole: Time) -> Time | None:
    return None if whole.unit == "day" else whole.then(lambda span: nth_weekday(span, nth, day_of_week), "day")


@rule("TIME", "the? PLACE LENGTH of|in WHOLE")
def _opening_or_closing(nth: int, length: Length, whole: Time) -> Time | None:
    def cut(span: Span) -> Span:
        if nth == 1:
            counted = days(span.first, min(length.added_to(span.first, 1) - 1, span.last))
        else:
            counted = days(max(length.added_to(span.last + 1, -1), span.first), span.last)
        count, unit = length.parts[0]
        outer, inner = nth_unit(span, nth, "week"), nth_unit(span, nth * count, "week")
        if unit in _WEEKS and outer and inner:  # whole weeks, as "the first week" is
            return days(min(outer.first, inner.first), max(outer.last, inner.last)).or_else(counted)
        return counted

    return whole.then(cut) if abs(nth) == 1 else None


@rule("TIME", "YEARLY|A_WEEKDAY comma|of|in? NEAR_UNIT", "the? A_DAY of|in|day_of? NEAR_UNIT")
@rule("TIME", "A_WEEKDAY|YEARLY of|in TIME|CURRENT_UNIT", when=is_in_year)
@rule("TIME", "A_WEEKDAY comma? TIME", "the? A_DAY of|day_of CURRENT_UNIT|NEAR_NAME")
def _inside(part: Time, whole: Time) -> Time | None:
    if part.recurs is None or whole.unit != part.recurs.cycle:
        return None
    cycle, occurrence = part.recurs
    return whole.then(lambda span: occurrence(index_of(cycle, span.first)), part.unit)._replace(shape=part.shape)


@rule("TIME", "NEAR_UNIT comma|dash? hedge? on? A_WEEKDAY", "TIME comma? on A_WEEKDAY|DAY_OF_YEAR")
@rule("TIME", "NEAR_UNIT comma? hedge? in|on? A_MONTH|DAY_OF_YEAR|SHARE_OF_YEAR")
@rule("TIME", "NEAR_UNIT apostrophe plural YEARLY", "TIME comma? the SHARE_OF_YEAR")
@rule("RANGE", "NEAR_UNIT comma? RANGE")
@rule("TIME", "NEAR_UNIT on the? A_DAY", when=ends_phrase)
def _whole_first(whole: Time, part: Time) -> Time | None:
    return _inside(part, whole)


@rule("TIME", "the? UNIT of TIME", "the? UNIT of the? A_DAY")
def _unit_holding(unit: str, date: Time) -> Time | None:
    if date.unit != "day" or unit not in (*_WEEKS, "month"):
        return None
    lag = 2 if unit == "weekend" else 0  # Monday and Tuesday go with the weekend just past
    return date.then(lambda day: unit_around(unit, day.first - lag), unit)


@rule("TIME", "the? week_starting on? TIME")
def _week_starting(date: Time) -> Time | None:
    def week(day: Span) -> Span:
        counted = days(day.first, day.first + 6)
        return counted if weekday(day.first) > 3 else unit_around("week", day.first).or_else(counted)

    return date.then(week, "week") if date.unit == "day" else None


@rule("TIME", "the? LENGTH ending on|in? TIME")
@rule("TIME", "the LENGTH to_end TIME", when=is_period)
def _length_ending(length: Length, date: Time) -> Time | None:
    """ "The six months to 30 June"."""
    if length.unit == "weekend" or date.is_present:
        return None
    return date.then(lambda end: days(length.added_to(end.last + 1, -1), end.last))


@rule("TIME", "the? UNIT ending on|in? TIME")
@rule("TIME", "the UNIT to_end TIME", when=is_period)
def _unit_ending(unit: str, date: Time) -> Time | None:
    return None if unit == "day" else _length_ending(Length(((1, unit),)), date)


@rule("TIME", "END_OF_UNIT ANY_YEAR?", when=ends_phrase)
def _unit_end(unit: str, year: int | None) -> Time | None:
    """ "Month-end", "year-end 2019"."""
    if year is None:
        return from_today(lambda today, _: third(unit_around(unit, today), "end"))
    return fixed(third(years(year, year), "end")) if unit == "year" else None


@rule("TIME", "A_WEEKDAY comma? COUNTED_DAY")
def _weekday_near(day: Time, counted: Time) -> Time | None:
    """ "Monday two weeks from now" is the Monday of that week."""
    return _inside(day, counted._replace(unit="week")) if counted.unit == "day" else None


@rule("TIME", "COUNTED_DAY comma? on A_WEEKDAY")
def _near_weekday(counted: Time, day: Time) -> Time | None:
    return _weekday_near(day, counted)


@rule(
    "TIME",
    "NEAR_NAME|A_NEAR_DAY comma? DATE",
    "NEAR_NAME|A_NEAR_DAY opening_bracket DATE closing_bracket",
    when=has_digits,
)
@rule("TIME", "NEAR_NAME|A_NEAR_DAY comma? the A_DAY", when=ends_phrase)
def _spelt_out(day: Time, date: Time) -> Time | None:
    """In "this Friday (June 15)" the date is the surer of the two, and the other only gives its year."""
    recurs = date.recurs
    if day.unit != "day" or date.unit != "day":
        return None
    if recurs is None:
        return date
    reach = 182 if recurs.cycle == "year" else 15
    return day.then(lambda near: recurs.first_from(near.first - reach), "day")
