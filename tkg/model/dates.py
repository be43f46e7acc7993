"""Days as integers, and dates that keep their precision.

A day is its proleptic Gregorian ordinal (1 is 0001-01-01), continued below zero. Years are astronomical, as in
ISO 8601: year 0 is 1 BC.
"""

import re
from datetime import MAXYEAR, MINYEAR, date
from typing import Literal, NamedTuple

Day = int
Precision = Literal["day", "month", "year", "decade", "century", "span"]

EARLIEST: Day = -(2**50)
LATEST: Day = 2**50

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip

_DAYS_IN_400_YEARS = 146_097  # after which the calendar repeats
_LAST_DAY_OF_9999 = date.max.toordinal()
_ISO = re.compile(r"([+-]\d{4,12}|\d{4})(?:-(\d\d)(?:-(\d\d))?)?", re.ASCII)


def day_number(year: int, month: int = 1, day: int = 1) -> Day:
    """Raises ValueError for a day that the calendar lacks."""
    if MINYEAR <= year <= MAXYEAR:
        return date(year, month, day).toordinal()
    cycles, year_in_cycle = divmod(year - 1, 400)
    return date(year_in_cycle + 1, month, day).toordinal() + cycles * _DAYS_IN_400_YEARS


def civil(day: Day) -> tuple[int, int, int]:
    """The year, month and day of the month."""
    cycles, day_in_cycle = divmod(day - 1, _DAYS_IN_400_YEARS)
    found = date.fromordinal(day_in_cycle + 1)
    return found.year + cycles * 400, found.month, found.day


def weekday(day: Day) -> int:
    """0 for Monday."""
    return (day - 1) % 7


def add_months(day: Day, months: int) -> Day:
    """The same day of another month, or that month's last day when it is shorter."""
    year, month, day_of_month = civil(day)
    year, month_index = divmod(year * 12 + month - 1 + months, 12)
    target = PartialDate.of(year, month_index + 1)
    return min(target.first + day_of_month - 1, target.last)


def is_bounded(day: Day) -> bool:
    """False for EARLIEST and LATEST, even after a few days were added to them."""
    return EARLIEST // 2 < day < LATEST // 2


def iso_day(day: Day) -> str:
    if 1 <= day <= _LAST_DAY_OF_9999:
        return date.fromordinal(day).isoformat()
    year, month, day_of_month = civil(day)
    return f"{_iso_year(year)}-{month:02}-{day_of_month:02}"


def iso_bound(day: Day) -> str | None:
    """An ISO day, or None for an open side."""
    return iso_day(day) if is_bounded(day) else None


def day_in_words(day: Day) -> str:
    year, month, day_of_month = civil(day)
    return f"{day_of_month} {MONTH_NAMES[month - 1]} {_year_in_words(year)}"


def _iso_year(year: int) -> str:
    return f"{year:04}" if 0 <= year <= 9999 else f"{year:+05}"


def _year_in_words(year: int) -> str:
    if year < 1:
        return f"{1 - year} BC"
    return f"AD {year}" if year < 1000 else str(year)


class PartialDate(NamedTuple):
    """Some one day from `first` to `last`, both inclusive: `2019` is some day of 2019."""

    first: Day
    last: Day

    @classmethod
    def of(cls, year: int, month: int | None = None, day: int | None = None) -> "PartialDate":
        if month is None:
            return cls(day_number(year), day_number(year, 12, 31))
        if day is None:
            return cls(day_number(year, month), day_number(year + month // 12, month % 12 + 1) - 1)
        number = day_number(year, month, day)
        return cls(number, number)

    @classmethod
    def from_iso(cls, text: str) -> "PartialDate":
        """Read what `iso` writes. Raises ValueError for anything else."""
        if text.startswith("[") and text.endswith("]") and text.count("..") == 1:
            first, last = text[1:-1].split("..")
            found = cls(cls.from_iso(first).first if first else EARLIEST, cls.from_iso(last).last if last else LATEST)
            if found.first <= found.last:
                return found
        elif match := _ISO.fullmatch(text):
            year, month, day = match.groups()
            return cls.of(int(year), int(month) if month else None, int(day) if day else None)
        raise ValueError(f"{text!r} is not a date such as 2019, 2019-03 or 2019-03-04")

    @property
    def precision(self) -> Precision:
        if self.first == self.last:
            return "day"
        year, month, day = civil(self.first)
        last_year, last_month, _ = civil(self.last)
        if day != 1 or civil(self.last + 1)[2] != 1:
            return "span"
        if (year, month) == (last_year, last_month):
            return "month"
        if (month, last_month) != (1, 12):
            return "span"
        return _PRECISION_BY_YEARS.get(last_year - year + 1, "span")

    @property
    def iso(self) -> str:
        """`2019-03-04`, `2019-03` or `2019`; anything else as an EDTF one-of set, `[1980..1989]`."""
        precision = self.precision
        if precision == "day":
            return iso_day(self.first)
        if precision in _ISO_SUFFIX:
            written = iso_day(self.first)
            return written[: len(written) - _ISO_SUFFIX[precision]]
        first, last = iso_bound(self.first) or "", iso_bound(self.last) or ""
        if first.endswith("-01-01") and last.endswith("-12-31"):
            first, last = first[:-6], last[:-6]
        return f"[{first}..{last}]"

    @property
    def words(self) -> str:
        """`4 March 2019`, `March 2019`, `44 BC`."""
        precision = self.precision
        if precision == "day":
            return day_in_words(self.first)
        year, month, _ = civil(self.first)
        if precision == "month":
            return f"{MONTH_NAMES[month - 1]} {_year_in_words(year)}"
        if precision == "year":
            return _year_in_words(year)
        if not is_bounded(self.first):
            return f"some day up to {day_in_words(self.last)}" if is_bounded(self.last) else "some day"
        if not is_bounded(self.last):
            return f"some day from {day_in_words(self.first)}"
        return f"some day from {day_in_words(self.first)} to {day_in_words(self.last)}"

    def overlaps(self, other: "PartialDate") -> bool:
        return self.first <= other.last and other.first <= self.last

    def within(self, other: "PartialDate") -> bool:
        return other.first <= self.first and self.last <= other.last


_PRECISION_BY_YEARS: dict[int, Precision] = {1: "year", 10: "decade", 100: "century"}
_ISO_SUFFIX = {"month": 3, "year": 6}
