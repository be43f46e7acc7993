"""Dates as people write them in a table's cells, at the precision written."""

import re
from typing import Literal

from tkg.model.dates import MONTH_NAMES, PartialDate, day_number
from tkg.model.instant import Instant

DateOrder = Literal["day-first", "month-first"]

_LONGEST = 80
_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")
_MONTHS = {name[:length].lower(): n for n, name in enumerate(MONTH_NAMES, 1) for length in (3, 4, len(name))}
_SPREADSHEET_DAY_ZERO = day_number(1899, 12, 30)

_ISO_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
_CLOCK = re.compile(r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?[a-z]{0,5} ?(?:[+-][\d:]+)?")
_WEEKDAY = re.compile(r"\(?\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,)]*")
_ERA = re.compile(r"(?<![a-z])(?:(b\.?c\.?(?:e\.?)?)|a\.?d\.?|c\.?e\.?)(?![a-z])")
_UNSPECIFIED = re.compile(r"(?:-(?:00|xx|\?\?)){1,2}$")
_SIGNED_ISO = re.compile(r"[+-]\d{4,12}(?:-\d\d){0,2}", re.ASCII)
_DECADE = re.compile(r"(?:the )?(\d{3})(?:0['’]?s|x)")
_QUARTER = re.compile(r"q([1-4])[ -]?(\d{4})|(\d{4})[ -]?q([1-4])")
_NUMBER = re.compile(r"(\d+)(\.\d+)?", re.ASCII)
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b|[\s,./\-‐‑–年月日]+")
_SHORT_YEAR = re.compile(r"(\d\d?[-/. ]\w{1,9}[-/. ]|[A-Za-z]{3}-)(\d\d)")
_PART = re.compile(r"\d+|[^\d ]+")


class AmbiguousOrder(ValueError):
    """The text is one date when read day first, and another when read month first."""


class _ShortYear(ValueError):
    pass


def read_date(text: str, order: DateOrder | None = None) -> PartialDate:
    """Raises ValueError, with a message that says how to mend the text."""
    try:
        if (iso := _ISO_DAY.fullmatch(text)) and iso[3] != "00":
            day = day_number(int(iso[1]), int(iso[2]), int(iso[3]))
            return PartialDate(day, day)
        if len(text) > _LONGEST:
            raise ValueError(text)
        return _read(" ".join(text.lower().lstrip("'").split()), order)
    except AmbiguousOrder:
        raise AmbiguousOrder(
            f"{text!r} could be day-first or month-first; pass --dates day-first or --dates month-first"
        ) from None
    except _ShortYear:
        raise ValueError(f"{text!r} does not give its century; write the year in full, as 1997 or AD 97") from None
    except (ValueError, OverflowError):
        raise ValueError(f"{text[:_LONGEST]!r} is not a date; write it as 2019, 2019-03 or 2019-03-04") from None


def order_shown_by(text: str) -> DateOrder | None:
    """The one order in which the text is a date, as 25/12/2019 is only day-first."""
    possible = [order for order in _ORDERS if _is_date(text, order)]
    return possible[0] if len(possible) == 1 else None


def readings_of(text: str) -> tuple[PartialDate, ...]:
    """Every date that the text may mean, in either order. A year without its century is tried in the last two."""
    short = _SHORT_YEAR.fullmatch(text)
    texts = [f"{short[1]}{century}{short[2]}" for century in (19, 20)] if short else [text]
    return tuple(read_date(text, order) for text in texts for order in _ORDERS if _is_date(text, order))


def _is_date(text: str, order: DateOrder) -> bool:
    try:
        read_date(text, order)
    except ValueError:
        return False
    return True


def _read(text: str, order: DateOrder | None) -> PartialDate:
    if text.startswith("["):
        return PartialDate.from_iso(text)
    text = _UNSPECIFIED.sub("", _WEEKDAY.sub("", _CLOCK.sub("", text)).strip())
    if _SIGNED_ISO.fullmatch(text):
        return PartialDate.from_iso(text)
    if decade := _DECADE.fullmatch(text):
        return PartialDate(day_number(int(decade[1]) * 10), day_number(int(decade[1]) * 10 + 9, 12, 31))
    if quarter := _QUARTER.fullmatch(text):
        year, month = int(quarter[2] or quarter[3]), 3 * int(quarter[1] or quarter[4])
        return PartialDate(day_number(year, month - 2), PartialDate.of(year, month).last)
    if (number := _NUMBER.fullmatch(text)) and (found := _from_number(number[1], number[2])):
        return found
    if text.startswith("-"):
        raise ValueError(text)
    era = _ERA.search(text)
    parts = _PART.findall(_FILLER.sub(" ", _ERA.sub(" ", text.removesuffix(".0") if number else text)))
    year, *rest = _year_first(parts, order, has_era=bool(era))
    if era and not year:
        raise ValueError(text)
    return PartialDate.of(1 - year if era and era[1] else year, *rest)


def _from_number(digits: str, fraction: str | None) -> PartialDate | None:
    """A spreadsheet's day count, YYYYMMDD or Unix time. None for a year, and for `2019.03`."""
    if len(digits) <= 4:
        return None
    if len(digits) == 5:
        day = _SPREADSHEET_DAY_ZERO + int(digits)
    elif len(digits) == 6 and not fraction:
        return PartialDate.of(int(digits[:4]), int(digits[4:]))
    else:
        day = Instant.read(digits).day
    return PartialDate(day, day)


def _year_first(parts: list[str], order: DateOrder | None, *, has_era: bool) -> list[int]:
    """The year, then the month and the day if they are written."""
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    numbers = [part for part in parts if part not in _MONTHS]
    if not numbers or len(parts) > 3 or len(months) > 1 or not all(n.isdecimal() and len(n) <= 4 for n in numbers):
        raise ValueError(parts)
    leads = len(numbers[0]) > 2
    year = numbers.pop(0 if leads else -1)
    if len(year) < 3 and not has_era:
        raise _ShortYear
    rest = [int(number) for number in numbers]
    if len(rest) == 2 and not leads and _day_comes_first(rest[0], rest[1], order):
        rest.reverse()
    return [int(year), *months, *rest]


def _day_comes_first(first: int, second: int, order: DateOrder | None) -> bool:
    if order:
        return order == "day-first"
    if first != second and first <= 12 and second <= 12:
        raise AmbiguousOrder
    return first > 12
