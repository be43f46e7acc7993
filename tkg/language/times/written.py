"""Rules for times that are named: days, months, seasons, quarters, years, decades and centuries."""

from typing import Any

from tkg.language.times.calendar_units import Span, calendar_span, days, index_of, nth_unit, unit_around, unit_at, years
from tkg.language.times.grammar import alias, rule, union
from tkg.language.times.guards.digits import (
    is_bare_short_year,
    is_before_a_year,
    is_century,
    is_clipped_year,
    is_decade,
    is_early_year,
    is_joined_alike,
    is_labelled_after,
    is_lone_day,
    is_lone_share,
    is_numbered_week,
    is_one_word,
    is_unmeasured_year,
    is_year,
    is_year_in_words,
)
from tkg.language.times.guards.names import (
    has_date,
    is_abbreviated,
    is_day_after_weekday,
    is_day_first,
    is_day_second,
    is_in_year,
    is_lone_name,
    is_lone_season,
    is_month,
    is_year_first,
)
from tkg.language.times.guards.phrases import ends_phrase, ends_sentence
from tkg.language.times.holidays import holiday_in
from tkg.language.times.resolution import Recurrence, Time, TimeContext, fixed, recurring
from tkg.model.dates import add_months, day_number, weekday
from tkg.model.validity import Validity

_WINTER = 12
_SOLSTICE_DAYS = 21  # from the start of a meteorological season to that of the astronomical one

union("NAME", "A_WEEKDAY|A_MONTH|A_SEASON|A_HOLIDAY|DAY_OF_YEAR|SLASHED_DAY")
alias("MONTH_NAME", "MONTH", when=is_month)
alias("MONTH_NAME", "MONTH dot", when=is_abbreviated)
alias("WEEKDAY_NAME", "WEEKDAY")
alias("WEEKDAY_NAME", "WEEKDAY dot", when=is_abbreviated)
alias("ANY_YEAR", "YEAR|SPELT_YEAR", "apostrophe SHORT_YEAR", when=is_unmeasured_year)
alias("ANY_YEAR", "ERA_YEAR", "the? year_label YEAR|SPELT_YEAR|ERA_YEAR")

alias("YEARLY", "A_MONTH|A_SEASON|A_HOLIDAY|DAY_OF_YEAR|SHARE_OF_YEAR", "the A_SEASON")
alias("TIME", "DAY_OF_YEAR", "month_of A_MONTH")
alias("TIME", "A_MONTH|A_WEEKDAY|A_HOLIDAY", when=is_lone_name)
alias("TIME", "the? A_SEASON", when=is_lone_season)
alias("TIME", "SHARE_OF_YEAR", when=is_lone_share)
alias("TIME", "A_WEEKDAY part_of_day")
alias("TIME", "the? A_DAY", when=is_lone_day)


@rule("TIME", "YEAR", when=is_year)
@rule("TIME", "YEAR year_label", when=is_labelled_after)
@rule("TIME", "SHORT_YEAR", when=is_bare_short_year)
@rule("TIME", "SPELT_YEAR", when=is_year_in_words)
@rule("TIME", "apostrophe SHORT_YEAR", when=is_clipped_year)
@rule("TIME", "ERA_YEAR", "the? year_label YEAR|SPELT_YEAR|ERA_YEAR", "calendar_year SHORT_YEAR")
def whole_year(year: int) -> Time:
    return Time(lambda _: years(year, year), "year")


@rule("TIME", "WHICH YEAR", when=ends_phrase)
def _last_year_named(which: str, year: int) -> Time | None:
    """ "Last 2018", as in Philippine English."""
    return whole_year(year) if which == "last" and year % 100 and year > 1900 else None


@rule("TIME", "THREE_DIGITS", when=is_early_year)
@rule("TIME", "the year_label THREE_DIGITS", when=ends_phrase)
def _early_year(digits: str) -> Time | None:
    return whole_year(int(digits)) if digits[0] != "0" else None


@rule("TIME", "the? fiscal_year YEAR|SHORT_YEAR", "the? YEAR fiscal_year")
def _fiscal_year(year: int) -> Time:
    """It is named for the year in which it starts or ends, and each body chooses the month."""
    first, last = day_number(year), day_number(year, 12, 31)
    return fixed(Span(Validity(add_months(first, -9), add_months(first, 3), add_months(last, -9), add_months(last, 3))))


@rule("A_MONTH", "MONTH_NAME")
def _month(month: int) -> Time:
    return recurring("year", lambda year: calendar_span(year, month), "month")


@rule("A_WEEKDAY", "WEEKDAY_NAME")
def _weekday(day_of_week: int) -> Time:
    return recurring("week", lambda week: unit_at("day", week * 7 + 1 + day_of_week), "day")


@rule("A_DAY", "DAY")
def _day_of_month(day: int) -> Time:
    return recurring("month", lambda index: calendar_span(index // 12, index % 12 + 1, day), "day")


@rule("A_HOLIDAY", "HOLIDAY")
def _holiday(holiday: dict[str, Any]) -> Time:
    return recurring("year", lambda year: holiday_in(holiday, year), "day")


@rule("A_SEASON", "SEASON")
@rule("SOME_SEASONS", "SEASONS")
def _season(month: int) -> Time:
    def occurrence(year: int) -> Span:
        first = day_number(year, month)
        last = add_months(first, 3) - 1
        return Span(Validity(first, first + _SOLSTICE_DAYS, last, last + _SOLSTICE_DAYS + 1))

    return recurring("year", occurrence, "winter" if month == _WINTER else "season")


@rule("SHARE_OF_YEAR", "SHARE_LETTER DIGITS", when=is_one_word)
def _lettered_share(unit: str, digits: str) -> Time | None:
    return _share_of_year(int(digits), unit) if len(digits) == 1 else None


@rule("SHARE_OF_YEAR", "DIGITS SHARE_LETTER", when=is_one_word)
def _share_lettered_last(digits: str, unit: str) -> Time | None:
    return _lettered_share(unit, digits)


@rule("SHARE_OF_YEAR", "the? NTH hyphen? UNIT")
def _share_of_year(nth: int, unit: str) -> Time | None:
    if nth > {"quarter": 4, "half": 2}.get(unit, 0) or nth < 1:
        return None
    return recurring("year", lambda year: nth_unit(years(year, year), nth, unit), unit)


@rule("YEARLY", "week_label DIGITS")
@rule("TIME", "week_label DIGITS", when=is_numbered_week)
def _numbered_week(digits: str) -> Time | None:
    if not 1 <= int(digits) <= 53:
        return None
    return recurring("year", lambda year: nth_unit(years(year, year), int(digits), "week"), "week")


@rule("DAY_OF_YEAR", "MONTH_NAME dash|slash|point|the? DAY", when=is_day_second)
@rule("DAY_OF_YEAR", "MONTH_NAME comma DAY", when=is_before_a_year)
@rule("DAY_OF_YEAR", "MONTH_NAME comma the? NTH", when=ends_phrase)
def day_of_year(month: int, day: int) -> Time:
    return recurring("year", lambda year: calendar_span(year, month, day), "day")


@rule("DAY_OF_YEAR", "the? DAY hyphen|slash|dot|of|day_of? MONTH_NAME", when=is_day_first)
def _day_then_month(day: int, month: int) -> Time:
    return day_of_year(month, day)


@rule("TIME", "YEARLY comma|hyphen|slash|point|of|in? ANY_YEAR", when=is_in_year)
@rule("TIME", "DAY_OF_YEAR hyphen|slash|point SHORT_YEAR", when=is_joined_alike)
@rule("TIME", "SHARE_OF_YEAR SHORT_YEAR", when=ends_phrase)
@rule("TIME", "DAY_OF_YEAR comma? SHORT_YEAR", when=ends_sentence)
def in_year(time: Time, year: int) -> Time:
    def place(_: TimeContext) -> Span | None:
        assert time.recurs
        found = time.recurs.occurrence(year)
        # "Winter 2008" may be the one that began that year or the one that ended.
        return found.or_else(time.recurs.occurrence(year - 1)) if found and time.unit == "winter" else found

    return Time(place, time.unit)


@rule("TIME", "YEAR comma|hyphen|slash|point? YEARLY", when=is_year_first)
def _year_first(year: int, time: Time) -> Time:
    return in_year(time, year)


@rule("TIME", "DAY_OF_YEAR comma? DIGITS", "A_MONTH DIGITS", "A_MONTH|DAY_OF_YEAR|A_SEASON of DIGITS", when=ends_phrase)
def _in_short_year(time: Time, digits: str) -> Time | None:
    """ "25 December 800" and "3 May 97". Digits up to 31 could be a day or an hour."""
    if len(digits) == 3 and digits[0] != "0":
        return in_year(time, int(digits))
    return in_year(time, 1900 + int(digits)) if len(digits) == 2 and int(digits) >= 40 else None


@rule("TIME", "the? A_SEASON of? YEAR hyphen|slash DIGITS")
def _winter_across_years(season: Time, year: int, digits: str) -> Time | None:
    is_next_year = len(digits) in (2, 4) and str(year + 1).endswith(digits)
    return fixed(season.recurs.occurrence(year)) if season.recurs and season.unit == "winter" and is_next_year else None


@rule("TIME", "WEEKDAY_NAME comma|dash? TIME", "WEEKDAY_NAME comma? SLASHED_DAY|JOINED_DAY", when=has_date)
@rule("TIME", "WEEKDAY_NAME comma? the? A_DAY", when=is_day_after_weekday)
def _on_weekday(day_of_week: int, date: Time) -> Time | None:
    """The weekday helps to place a date with no year, and is otherwise passed over."""
    if date.unit != "day" or (date.recurs and date.recurs.cycle == "week"):
        return None
    if date.recurs is None:
        return date
    cycle, occurrence = date.recurs

    def matching(index: int) -> Span | None:
        found = occurrence(index)
        return found if found and weekday(found.first) == day_of_week else None

    def place(context: TimeContext) -> Span | None:
        if context.today is None or context.within:
            return date.place(context)
        index = index_of(cycle, context.today)
        nearby = matching(index) or matching(index + 1) or matching(index - 1)
        return nearby or (Recurrence(cycle, matching).place(context) if cycle == "month" else date.place(context))

    return date._replace(place=place)


@rule("TIME", "TIME opening_bracket WEEKDAY_NAME closing_bracket")
def _with_weekday(date: Time, day_of_week: int) -> Time | None:
    return _on_weekday(day_of_week, date)


@rule("YEARLY", "A_HOLIDAY weekend")
@rule("TIME", "A_HOLIDAY weekend")
def _holiday_weekend(holiday: Time) -> Time:
    def around(day: Span) -> Span:
        weekend = unit_around("weekend", day.first - 2)
        return days(min(day.first, weekend.first), max(day.last, weekend.last))

    return holiday.then(around)


@rule("DECADE", "DIGITS apostrophe? plural", when=is_decade)
@rule("DECADE", "apostrophe DIGITS apostrophe? plural")
def _decade_in_digits(digits: str) -> int | None:
    if digits[-1] != "0" or len(digits) not in (2, 3, 4) or int(digits) > 2100:
        return None
    return int(digits) if len(digits) > 2 else int(digits) + (2000 if int(digits) < 20 else 1900)


@rule("DECADE", "DECADE_NAME", when=is_decade)
def _decade_in_words(tens: int) -> int:
    return tens + (2000 if tens < 20 else 1900)


@rule("DECADE", "TEENS|TENS hyphen? DECADE_NAME")
def _decade_of_century(century: int, tens: int) -> int | None:
    return century * 100 + tens if century <= 20 else None


@rule("DECADE", "TEENS hundreds")
def _hundreds(century: int) -> int:
    return century * 100


@rule("DECADE", "ONES thousand and? DECADE_NAME")
def _decade_of_millennium(thousands: int, tens: int) -> int | None:
    return 2000 + tens if thousands == 2 else None


@rule("TIME", "the? DECADE ERA?")
def _decade(year: int, era: int | None) -> Time:
    if era == -1:
        return fixed(years(-8 - year, 1 - year), "decade")
    decade = years(year, year + 9)
    if year % 100 == 0 and year < 2000:  # "the 1800s" are a century more often than a decade, "the 1900s" less often
        century = years(year, year + 99)
        return fixed(decade.or_else(century) if year == 1900 else century.or_else(decade), "decade")
    return fixed(decade, "decade")


@rule("TIME", "the? NTH hyphen? century ERA?", when=is_century)
def _century(nth: int, era: int | None) -> Time | None:
    if not 1 <= nth <= 40:
        return None
    if era == -1:
        return fixed(years(1 - nth * 100, 100 - nth * 100), "century")
    return fixed(years(max(nth * 100 - 100, 1), nth * 100 - 1), "century")


@rule("TIME", "the? turn_of NTH? century")
def _turn_of_century(nth: int | None) -> Time:
    if nth is None:
        return fixed(_around_new_year(2000).or_else(_around_new_year(1900)))
    return fixed(_around_new_year(nth * 100 - 100).or_else(_around_new_year(nth * 100)))


@rule("TIME", "the? turn_of millennium")
def _turn_of_millennium() -> Time:
    return fixed(_around_new_year(2000))


def _around_new_year(year: int) -> Span:
    return Span(Validity(day_number(year - 2), day_number(year), day_number(year), day_number(year + 2, 12, 31)))


@rule("TIME", "MONTH_NAME hyphen|slash YEAR hyphen|slash DAY", when=is_joined_alike)
def _year_in_the_middle(month: int, year: int, day: int) -> Time:
    return in_year(day_of_year(month, day), year)
