"""Rules for dates written in digits alone."""

from tkg.language.times.calendar_units import Span, calendar_span, nth_unit, years
from tkg.language.times.grammar import alias, rule
from tkg.language.times.guards.digits import (
    is_compact_day,
    is_cued_day,
    is_decimal_month,
    is_one_word,
    is_slashed_day,
    is_unlabelled,
)
from tkg.language.times.guards.phrases import ends_phrase
from tkg.language.times.numbers import full_year
from tkg.language.times.resolution import Time, fixed, recurring
from tkg.language.times.written import in_year

alias("TIME", "NUMERIC_DAY")
alias("TIME", "NUMERIC_DAY clock")
alias("TIME", "SLASHED_DAY", when=is_slashed_day)
alias("TIME", "JOINED_DAY", when=is_cued_day)


def _either_order(year: int, one: int, other: int) -> Span | None:
    """Month first where that is a date, with day first as the alternative."""
    month_first, day_first = calendar_span(year, one, other), calendar_span(year, other, one)
    return month_first.or_else(day_first) if month_first else day_first


def _could_be_day(one: str, other: str) -> bool:
    smaller, larger = sorted((int(one), int(other)))
    return len(one) <= 2 and len(other) <= 2 and 1 <= smaller <= 12 and larger <= 31


@rule("NUMERIC_DAY", "DIGITS dash DIGITS dash DIGITS", "DIGITS slash DIGITS slash DIGITS")
def _three_numbers(one: str, two: str, three: str) -> Time | None:
    if len(one) == 4 and _could_be_day(two, three) and int(one) < 3000:
        return fixed(calendar_span(int(one), int(two), int(three)), "day")
    year = int(three) if len(three) == 4 and "1000" <= three < "3000" else full_year(three)
    if year is None or not _could_be_day(one, two):
        return None
    return fixed(_either_order(year, int(one), int(two)), "day")


@rule("NUMERIC_DAY", "DIGITS point DIGITS point DIGITS", when=is_unlabelled)
def _three_dotted_numbers(one: str, two: str, three: str) -> Time | None:
    """With points the day usually comes first. 3.9.12 is a version."""
    if len(one) == 4:
        return _three_numbers(one, two, three)
    return _three_numbers(two, one, three) if len(three) == 4 or len(one) == len(two) == 2 else None


@rule("NUMERIC_DAY", "EIGHT_DIGITS", when=is_compact_day)
def _compact_day(digits: str) -> Time | None:
    if not "1900" <= digits[:4] <= "2100":
        return None
    found = calendar_span(int(digits[:4]), int(digits[4:6]), int(digits[6:]))
    return found and fixed(found, "day")


@rule("SLASHED_DAY", "DIGITS slash DIGITS")
@rule("JOINED_DAY", "DIGITS hyphen|point DIGITS")
def _two_numbers(one: str, other: str) -> Time | None:
    if not _could_be_day(one, other):
        return None
    return recurring("year", lambda year: _either_order(year, int(one), int(other)), "day")


rule("TIME", "SLASHED_DAY comma? YEAR")(in_year)


@rule("TIME", "YEAR hyphen|slash DIGITS", when=is_unlabelled)
@rule("TIME", "YEAR point DIGITS", when=is_decimal_month)
def _year_and_month(year: int, month: str) -> Time | None:
    """2007-08 is read as a season where the second number is the next year, with August as the alternative."""
    found = calendar_span(year, int(month)) if len(month) <= 2 and year <= 2100 else None
    return None if found is None or month == f"{(year + 1) % 100:02}" else fixed(found, "month")


@rule("TIME", "DIGITS hyphen|slash YEAR", when=is_unlabelled)
def _month_and_year(month: str, year: int) -> Time | None:
    found = calendar_span(year, int(month)) if len(month) <= 2 and 1800 <= year <= 2100 else None
    return found and fixed(found, "month")


@rule("TIME", "YEAR hyphen? week_letter DIGITS", when=is_one_word)
def _iso_week(year: int, week: str) -> Time | None:
    return fixed(nth_unit(years(year, year), int(week), "week"), "week") if int(week) else None


@rule("NUMERIC_DAY", "YEAR DIGITS DIGITS", when=ends_phrase)
def _spaced_day(year: int, month: str, day: str) -> Time | None:
    found = calendar_span(year, int(month), int(day)) if len(month) == len(day) == 2 and 1900 <= year <= 2100 else None
    return found and fixed(found, "day")


@rule("TIME", "SLASHED_DAY comma SHORT_YEAR", when=is_one_word)
def _short_year_after_comma(day: Time, year: int) -> Time:
    return in_year(day, year)
