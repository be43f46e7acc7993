"""Rules for times counted from the day of speaking: "yesterday", "next Friday", "the past three weeks"."""

from tkg.language.tense import Tense
from tkg.language.times.calendar_units import Span, add, days, index_of, nth_unit, unit_around, unit_at
from tkg.language.times.grammar import alias, rule
from tkg.language.times.guards.names import is_lone_weekend, is_present
from tkg.language.times.guards.phrases import (
    ends_clause,
    is_counted,
    is_current_unit,
    is_delay,
    is_for_the_unit,
    is_near_name,
    is_near_unit,
    is_unowned,
)
from tkg.language.times.numbers import Length
from tkg.language.times.resolution import Recurrence, Time, TimeContext, from_today, recurring
from tkg.model.dates import LATEST, Day
from tkg.model.validity import Validity

_STEPS = {"this": 0, "next": 1, "coming": 1, "last": -1, "past": -1, "the past": -1}
_NAMED_WHOLE = ("weekend", "month", "quarter", "year")
_ROUNDED = ("decade", "century")

alias("TIME", "NEAR_UNIT|A_NEAR_DAY", "NEAR_NAME part_of_day?")
alias("TIME", "CURRENT_UNIT", when=is_for_the_unit)


@rule("TIME", "present", when=is_present)
@rule("OPEN_END", "open_end")
def _present() -> Time:
    return _near_day(0)._replace(is_present=True)


@rule("A_NEAR_DAY", "NEAR_DAY part_of_day?", when=is_present)
def _near_day(steps: int) -> Time:
    return from_today(lambda today, _: days(today + steps, today + steps), "day")


@rule("TIME", "the_other_day")
def _the_other_day() -> Time:
    return from_today(lambda today, _: Span(Validity(today - 7, today - 1, today - 7, today - 1)))


@rule("NEAR_UNIT", "the WHICH UNIT", when=is_near_unit)
def _the_near_unit(which: str, unit: str) -> Time | None:
    """ "The past year" runs up to today, while "this past year" is more often the calendar's."""
    return _near_unit("the past" if which == "past" else which, unit)


@rule("NEAR_UNIT", "WHICH UNIT", when=is_near_unit)
def _near_unit(which: str, unit: str) -> Time | None:
    steps = _STEPS[which]
    if unit == "half":
        return None

    def place(today: Day, tense: Tense) -> Span | None:
        if unit == "working day":
            return unit_at("day", add(today, steps, unit))
        if unit == "fortnight":  # the calendar has none
            return days(today - 14, today) if steps < 0 else days(today + steps, today + 14)
        found = unit_around(unit, today, steps)
        if unit == "weekend":
            return _near_occurrence(which, Recurrence("week", lambda week: unit_at(unit, week)), today, tense)
        trailing = days(add(today, -1, unit), today)
        if which == "the past" and unit != "quarter":
            return trailing.or_else(found)
        return found.or_else(trailing) if which.endswith("past") and unit != "day" else found

    return from_today(place, unit)


@rule("CURRENT_UNIT", "the UNIT", when=is_current_unit)
def _current_unit(unit: str) -> Time | None:
    return None if unit == "working day" else _near_unit("this", unit)


@rule("TIME", "the? weekend", when=is_lone_weekend)
def _weekend() -> Time:
    return recurring("week", lambda week: unit_at("weekend", week), "weekend")


@rule("NEAR_NAME", "the? WHICH NAME", when=is_near_name)
def _near_name(which: str, name: Time) -> Time | None:
    recurs = name.recurs
    return recurs and from_today(lambda today, tense: _near_occurrence(which, recurs, today, tense), name.unit)


@rule("NEAR_NAME", "A_WEEKDAY WHICH", when=ends_clause)
def _near_name_reversed(name: Time, which: str) -> Time | None:
    return _near_name(which, name) if which in ("next", "last") else None


def _near_occurrence(which: str, recurs: Recurrence, today: Day, tense: Tense) -> Span | None:
    index = index_of(recurs.cycle, today)
    before, after = recurs.last_until(today - 1, whole=True), recurs.first_from(today + 1, whole=True)
    if which == "coming":
        return after
    if which.endswith("past"):
        return before
    if which == "last":
        return before and (before if recurs.cycle == "week" else before.or_else(recurs.occurrence(index - 1)))
    if which == "next":
        following = recurs.occurrence(index + 1)
        if recurs.cycle == "week":
            return following and following.or_else(after)
        return after and after.or_else(following)
    return _this_occurrence(recurs, today, tense)


def _this_occurrence(recurs: Recurrence, today: Day, tense: Tense) -> Span | None:
    """That of this week or year. If the tense points the other way, the nearest on that side is a reading too."""
    past, coming = recurs.last_until(today), recurs.first_from(today)
    found, pointed = recurs.occurrence(index_of(recurs.cycle, today)), past if tense == "past" else coming
    if found is None or pointed is None or past == coming:
        return pointed
    return pointed.or_else(found) if recurs.cycle == "week" and tense != "present" else found.or_else(pointed)


@rule("TIME", "the? UNIT BEYOND")
def _unit_beyond(unit: str, steps: int) -> Time | None:
    """ "The week after next"."""
    return None if unit == "working day" else from_today(lambda today, _: unit_around(unit, today, steps), unit)


@rule("TIME", "the? NAME BEYOND")
def _name_beyond(name: Time, steps: int) -> Time | None:
    nearer, recurs = _near_name("coming" if steps > 0 else "past", name), name.recurs
    if nearer is None or recurs is None:
        return None
    return nearer.then(lambda span: recurs.occurrence(index_of(recurs.cycle, span.first) + steps // 2), name.unit)


def _counted(length: Length, sign: int, today: Day) -> Span:
    """People round: "ten years ago" is that year, and "ten days ago" that day."""
    unit = length.unit
    day = length.added_to(today, sign)
    if unit in _ROUNDED:
        slack = (2 if unit == "decade" else 10) * (1 + 4 * length.slack)
        year = unit_around("year", day)
        return Span(Validity(add(year.first, -slack, "year"), year.first, year.last, add(year.last, slack, "year")))
    found = unit_around(unit if unit in _NAMED_WHOLE else "day", day)
    if not length.slack:
        return found
    first, last = add(found.first, -length.slack, unit), add(found.last, length.slack, unit)
    return Span(Validity(first, last, first, last))


@rule("TIME", "LENGTH FROM_NOW", when=is_counted)
def _ago_or_hence(length: Length, sign: int) -> Time:
    return from_today(lambda today, _: _counted(length, sign, today), _unit_counted(length))


@rule("TIME", "LENGTH FROM_NOW this_very_day", "exactly LENGTH FROM_NOW")
@rule("COUNTED_DAY", "LENGTH FROM_NOW")
def _to_the_day(length: Length, sign: int) -> Time:
    return from_today(lambda today, _: unit_at("day", length.added_to(today, sign)), "day")


@rule("TIME", "in? LENGTH from_today", "in exactly LENGTH")
@rule("COUNTED_DAY", "in LENGTH in_time?", "LENGTH from_today")
def _to_the_day_ahead(length: Length) -> Time:
    return _to_the_day(length, 1)


@rule("TIME", "this_very_day WHICH UNIT")
def _this_time(which: str, unit: str) -> Time:
    return _to_the_day(Length(((1, unit),)), _STEPS[which])


@rule("TIME", "in LENGTH in_time?", when=is_delay)
def _in_length(length: Length) -> Time:
    """With a past verb it says how long something took."""
    return from_today(
        lambda today, tense: None if tense == "past" else _counted(length, 1, today), _unit_counted(length)
    )


def _unit_counted(length: Length) -> str:
    return length.unit if length.unit in (*_NAMED_WHOLE, "day") else "span"


@rule("TIME", "COUNT WEEKDAYS FROM_NOW")
def _weekdays_away(count: int, day_of_week: int, sign: int) -> Time:
    def place(today: Day, _: Tense) -> Span:
        nearest = today + sign * ((sign * (day_of_week + 1 - today) - 1) % 7 + 1)
        return unit_at("day", nearest + sign * 7 * (count - 1))

    return from_today(place, "day")


@rule("TIME", "COUNT SOME_SEASONS FROM_NOW")
def _seasons_away(count: int, season: Time, sign: int) -> Time | None:
    nearest, recurs = _near_name("coming" if sign > 0 else "past", season), season.recurs
    if nearest is None or recurs is None:
        return None
    return nearest.then(lambda span: recurs.occurrence(index_of("year", span.first) + sign * (count - 1)))


@rule("TIME", "the? WHICH LENGTH", when=is_unowned)
def _stretch(which: str, length: Length) -> Time | None:
    """ "The past three weeks" end today, and "the next three" begin tomorrow."""
    sign = _STEPS[which]

    def place(today: Day, _: Tense) -> Span:
        count, unit = length.parts[0]
        if unit in ("quarter", "weekend"):  # these come only whole
            near, last = unit_around(unit, today, sign), unit_around(unit, today, sign * count)
            return days(min(near.first, last.first), max(near.last, last.last))
        far = length.added_to(today, sign)
        early, late = add(far, -length.slack, length.unit), add(far, length.slack, length.unit)
        return Span(Validity(early, late, today, today) if sign < 0 else Validity(today + 1, today + 1, early, late))

    return from_today(place) if sign else None


@rule("TIME", "COUNT WHICH UNIT")
def _stretch_counted_first(count: int, which: str, unit: str) -> Time | None:
    return _stretch(which, Length(((count, unit),))) if count < 100 else None


@rule("TIME", "within LENGTH from_today|in_time?", "within the? next LENGTH", when=is_delay)
def _within(length: Length) -> Time:
    return from_today(lambda today, tense: None if tense == "past" else days(today, length.added_to(today, 1)))


def _cut_at_today(whole: Time, side: int) -> Time:
    """The part of a time that is gone (-1) or still to come (1). One that does not hold today is halved."""

    def cut(span: Span, today: Day) -> Span:
        middle = today if span.first <= today <= span.last else (span.first + span.last) // 2
        return days(span.first, middle) if side < 0 else days(middle, span.last)

    def place(context: TimeContext) -> Span | None:
        span = whole.place(context)
        return span and cut(span, LATEST if context.today is None else context.today)

    return Time(place, leans=whole.leans)


@rule("TIME", "later in? NEAR_UNIT|NEAR_NAME|CURRENT_UNIT", "later in TIME")
def _later_in(whole: Time) -> Time:
    """Most likely in its second half, but any day still to come will do."""
    rest = _side_of(1, whole)

    def place(context: TimeContext) -> Span | None:
        span, left = whole.place(context), rest.place(context)
        second_half = span and nth_unit(span, 2, "half")
        return days(max(second_half.first, left.first), left.last).or_else(left) if second_half and left else left

    return Time(place, leans=whole.leans)


@rule("TIME", "the? SIDE of|in? NEAR_UNIT|NEAR_NAME|CURRENT_UNIT", "the? SIDE of|in TIME")
def _side_of(side: int, whole: Time) -> Time:
    return whole if whole.unit == "day" else _cut_at_today(whole, side)


@rule("TIME", "SO_FAR")
def _so_far(unit: str) -> Time | None:
    whole = _near_unit("this", unit)
    return whole and _cut_at_today(whole, -1)


@rule("TIME", "the? rest_of UNIT")
def _rest_of(unit: str) -> Time | None:
    whole = _near_unit("this", unit)
    return whole and _cut_at_today(whole, 1)
