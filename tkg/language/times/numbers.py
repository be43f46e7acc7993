"""Rules for numbers in digits and in words: counts, ordinals, days of the month, years and lengths of time."""

from typing import NamedTuple

from tkg.language.times.calendar_units import DAYS_IN, MONTHS_IN, add
from tkg.language.times.grammar import alias, rule
from tkg.language.times.guards.digits import is_day_number, is_length
from tkg.model.dates import Day

_MOST_PARTS = 4
_HALVES = {"year": (6, "month"), "decade": (5, "year"), "century": (50, "year"), "month": (15, "day")}


class Length(NamedTuple):
    """A length of time, largest unit first."""

    parts: tuple[tuple[int, str], ...]
    slack: int = 0
    """How many of its smallest unit it may be out by: "a few days"."""

    @property
    def unit(self) -> str:
        return self.parts[-1][1]

    def added_to(self, day: Day, sign: int) -> Day:
        for count, unit in self.parts:
            day = add(day, sign * count, unit)
        return day


alias("SPELT", "ONES|TEENS|TENS")
alias("NTH", "NTH_WORD")
alias("COUNT", "SPELT")


@rule("SPELT", "TENS hyphen? ONES")
@rule("NTH", "TENS hyphen? NTH_WORD")
def _compound(tens: int, ones: int) -> int | None:
    return tens + ones if ones < 10 else None


@rule("COUNT", "ONES|ONE hundred SPELT?", "ONES|ONE hundred and SPELT")
def _hundreds(hundreds: int, rest: int | None) -> int:
    return hundreds * 100 + (rest or 0)


@rule("COUNT", "ONES|ONE thousand")
def _thousands(thousands: int) -> int:
    return thousands * 1000


@rule("DAY", "NTH")
@rule("DAY", "TWO_DIGITS|SPELT", when=is_day_number)
def _day_of_month(number: int | str) -> int | None:
    return int(number) if 1 <= int(number) <= 31 else None


@rule("SPELT_YEAR", "TEENS|TENS hyphen? SPELT")
def _year_in_pairs(century: int, rest: int) -> int | None:
    return century * 100 + rest if 15 <= century <= 20 and rest >= 10 else None


@rule("SPELT_YEAR", "TEENS|TENS hyphen? oh hyphen? ONES", "TEENS hundred SPELT?", "TEENS hundred and SPELT")
def _year_in_hundreds(century: int, rest: int | None) -> int | None:
    return century * 100 + (rest or 0) if 11 <= century <= 20 else None


@rule("SPELT_YEAR", "ONES thousand SPELT?", "ONES thousand and SPELT")
def _year_in_thousands(thousands: int, rest: int | None) -> int | None:
    return 2000 + (rest or 0) if thousands == 2 else None


@rule("ERA_YEAR", "DIGITS ERA")
def _year_before_era(digits: str, era: int) -> int | None:
    if len(digits) > 5 or not int(digits):
        return None
    return int(digits) if era > 0 else 1 - int(digits)


@rule("ERA_YEAR", "anno_domini DIGITS")
def _year_after_era(digits: str) -> int | None:
    return int(digits) if 0 < int(digits) < 3000 else None


@rule("SHORT_YEAR", "TWO_DIGITS")
def full_year(digits: str) -> int | None:
    """Two digits are a year from 1940 to 2039, whenever they were written."""
    if len(digits) != 2:
        return None
    return int(digits) + (2000 if int(digits) < 40 else 1900)


@rule("LENGTH", "COUNT|ONE hyphen? more? UNIT", when=is_length)
def _length(count: int, unit: str) -> Length:
    return Length(((count, unit),))


@rule("LENGTH", "FEW UNIT")
def _vague_length(count: int, unit: str) -> Length:
    return Length(((count, unit),), slack=count - 2)


@rule("LENGTH", "COUNT and_a_half UNIT", "COUNT|ONE UNIT and_a_half")
def _length_and_a_half(count: int, unit: str) -> Length | None:
    return Length(((count, unit), _HALVES[unit])) if unit in _HALVES else None


@rule("LENGTH", "half_a UNIT")
def _half_length(unit: str) -> Length | None:
    return Length((_HALVES[unit],)) if unit in _HALVES else None


@rule("LENGTH", "DIGITS point DIGITS UNIT")
def _decimal_length(whole: str, fraction: str, unit: str) -> Length | None:
    return _length_and_a_half(int(whole), unit) if fraction == "5" and len(whole) < 4 else None


@rule("LENGTH", "LENGTH comma? and? LENGTH")
def _summed_length(larger: Length, smaller: Length) -> Length | None:
    parts = larger.parts + smaller.parts
    in_order = _rough_days(larger.unit) > _rough_days(smaller.parts[0][1])
    return Length(parts) if in_order and len(parts) <= _MOST_PARTS else None


def _rough_days(unit: str) -> int:
    return DAYS_IN.get(unit) or MONTHS_IN.get(unit, 0) * 30
