"""Wikibase time values. Their precision, not their digits, says how much is known."""

import re
from functools import lru_cache

from tkg.ingest.wikidata.items import Unstated
from tkg.model.dates import Day, PartialDate, day_number

DAY, MONTH, YEAR, DECADE, CENTURY, MILLENNIUM = 11, 10, 9, 8, 7, 6

_TIME = re.compile(r"([+-]?)0*(\d{1,11})(?:-(0\d|1[0-2])(?:-([0-2]\d|3[01]))?)?(?:T.*|Z)?", re.ASCII)
_JULIAN_EPOCH = 1_753_508


@lru_cache(maxsize=2**14)
def json_time(text: str, precision: int, julian: bool) -> PartialDate | Unstated:
    """JSON has no year 0, and leaves Julian dates in their own calendar."""
    digits = _digits(text)
    if digits is None or digits[0] == 0:
        return Unstated.UNKNOWN
    year, month, day = digits
    if precision < YEAR:
        return _years_around(year, precision)
    year += year < 0
    if julian and precision >= DAY and month and day:
        number = _julian_day(year, month, day)
        return PartialDate(number, number)
    return _gregorian(year, month, day, precision)


def rdf_time(text: str, precision: int | None) -> PartialDate | Unstated:
    """RDF has already converted Julian days, and has a year 0 at a precision of a year or finer."""
    digits = _digits(text)
    if digits is None:
        return Unstated.UNKNOWN
    year, month, day = digits
    if precision is None:
        # Years and months are padded with ones, so without a precision a first day may be either.
        precision = DAY if day > 1 else MONTH if month > 1 else YEAR
    if precision < YEAR:
        return _years_around(year, precision) if year else Unstated.UNKNOWN
    return _gregorian(year, month, day, precision)


def _digits(text: str) -> tuple[int, int, int] | None:
    match = _TIME.fullmatch(text)
    return (int(match[1] + match[2]), int(match[3] or 0), int(match[4] or 0)) if match else None


def _gregorian(year: int, month: int, day: int, precision: int) -> PartialDate:
    if precision == YEAR or not month:
        return PartialDate.of(year)
    whole_month = PartialDate.of(year, month)
    if precision == MONTH or not day:
        return whole_month
    number = min(whole_month.first + day - 1, whole_month.last)  # Wikibase accepts 30 February
    return PartialDate(number, number)


def _julian_day(year: int, month: int, day: int) -> Day:
    early = month < 3
    years, months = year + 4800 - early, month + 12 * early - 3
    return day + (153 * months + 2) // 5 + 365 * years + years // 4 - _JULIAN_EPOCH


def _years_around(year: int, precision: int) -> PartialDate:
    """Decades round down and centuries up; longer spans lie around the year written. There is no year 0."""
    size, distance = 10 ** (YEAR - max(precision, 0)), abs(year)
    if precision == DECADE:
        near = distance // size * size
    elif precision >= MILLENNIUM:
        near = (distance - 1) // size * size + 1
    else:
        near = distance - size // 2
    near, far = max(near, 1), near + size - 1
    first, last = (near, far) if year > 0 else (1 - far, 1 - near)
    return PartialDate(day_number(first), day_number(last, 12, 31))
