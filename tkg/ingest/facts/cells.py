"""The values in a table's cells. Each reader raises ValueError with the mend."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import get_args

from tkg.capture.moments import iso_moment, iso_publication, read_moment
from tkg.model.dates import PartialDate, day_number, iso_day
from tkg.model.fact import MANY, EndKind, Shape, ValueKind
from tkg.tables.dates import AmbiguousOrder, DateOrder, order_shown_by, read_date
from tkg.tables.json_rows import parse_json
from tkg.tables.xlsx import UNCALCULATED

EXPORTED_NULLS = frozenset({"", "NULL", "null", "\\N", "#N/A", "NaN", "nan"})
"""What databases and spreadsheets write for a missing value, and which is nobody's name."""
SPREADSHEET_ERRORS = frozenset(
    {"#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!", UNCALCULATED}
)
_BLANK = frozenset({"", "null", "\\n", "#n/a", "n/a", "na", "nan", "nat", "none", "-", "–", "—", "0000-00-00"})
_UNKNOWN = frozenset({"unknown", "?", "??", "????", "not known", "#n/a"})
_OPEN = frozenset({"present", "current", "now", "ongoing", "incumbent", "open", "to date", "today", "..", "infinity"})
_TRUE = frozenset({"true", "yes", "y", "t", "1", "1.0", "x", "✓", "acting", "interim", "wahr", "vrai"})
_FALSE = frozenset({"false", "no", "n", "f", "0", "0.0", "falsch", "faux"})
_NEVER = day_number(9999)
_DATES_KEPT = 2**17

_COUNT = re.compile(r"#?(\d{1,9})(?:\.0*|st|nd|rd|th)?")
_PERCENTAGE = re.compile(r"(?:±|\+/?-)? ?(\d{1,2}(?:[.,]\d{1,6})?)\s?(?:%|per ?cent)")
_FORMATTED_YEAR = re.compile(r"([12])[, ]?(\d{3})(?:\.0+)?")
_SCIENTIFIC = re.compile(r"\d(\.\d+)?[eE]\+?0?\d")
_WIKIDATA_ID = re.compile(r"(?:https?://www\.wikidata\.org/(?:entity|wiki)/|wd:)(Q\d+)")
_AMOUNT = r"[-+−]?(?:[A-Z]{0,2}[$€£¥₹] ?|[A-Z]{3} )?[-+−]?\d+(?:[.,]\d+)*"
# A capitalised word is no unit: "50 Cent" and "1860 Munich" are names.
_UNIT = r" ?[%‰°$€£¥][CF]?| [a-zµ][\w/²³]*| [A-Z]{3}| [KMGT]?[BWV]h?| [KMG]?Hz|[a-z]{1,2}(?:/\w+)?"
_NUMBER = re.compile(rf"{_AMOUNT}(?:{_UNIT})?(?: [a-z][\w/]*| [A-Z]{{3}}){{0,3}}|[$€£¥]\d+(?:[.,]\d+)*[KMBT]")
_NAME_WITH_NUMBER = re.compile(r"[A-Z]{3} \d+|\d+(?:st|nd|rd|th)\b.*")


def optional(text: str) -> str | None:
    return None if text in EXPORTED_NULLS else text


def lacks_date(text: str) -> bool:
    """Whether the text is one of those that a column of dates has in place of a date."""
    word = text.lower()
    return word in _BLANK or word in _UNKNOWN or word in _OPEN


def truth(field: str, text: str) -> bool:
    word = text.lower()
    if word not in _TRUE and word not in _FALSE and word not in _BLANK:
        raise ValueError(f"{field} is {text[:40]!r}; write true or false, or leave it empty")
    return word in _TRUE


def count(field: str, text: str) -> int | None:
    if text.lower() in _BLANK:
        return None
    if not (number := _COUNT.fullmatch(str(float(text)) if _SCIENTIFIC.fullmatch(text) else text)):
        raise ValueError(f"{field} is {text[:40]!r}; write a whole number")
    return int(number[1])


def seats(text: str) -> int | None:
    if text.lower() == "many":
        return MANY
    with suppress(ValueError):
        if (number := count("seats", text)) != 0:
            return number
    raise ValueError(f"seats is {text[:40]!r}; write a number from 1, or many")


def shape(text: str) -> Shape | None:
    if text.lower() in _BLANK:
        return None
    shapes: tuple[Shape, ...] = get_args(Shape)
    if text.lower() not in shapes:
        raise ValueError(f"shape is {text[:40]!r}; write state, event or measure, or leave it empty")
    return next(known for known in shapes if known == text.lower())


def tolerance(text: str) -> Decimal | None:
    """Only with its sign: a bare 0.5 could be a half, half a per cent, or half a unit."""
    if text.lower() in _BLANK:
        return None
    if not (percentage := _PERCENTAGE.fullmatch(text.lower())):
        raise ValueError(f"tolerance is {text[:40]!r}; write a percentage under 100 with its sign, such as 2%")
    return Decimal(percentage[1].replace(",", ".")) / 100


def identifier(text: str) -> str | None:
    if text in EXPORTED_NULLS:
        return None
    return address[1] if ":" in text and (address := _WIKIDATA_ID.fullmatch(text)) else text


def several(text: str, separator: str) -> tuple[str, ...]:
    return tuple(item for item in map(str.strip, text.split(separator)) if item not in EXPORTED_NULLS)


def editions(text: str) -> tuple[str, ...]:
    """A data frame writes the year 2019 as 2019.0, and a spreadsheet may write it as 2,019."""
    labels = several(unicodedata.normalize("NFKC", text), "|")
    return tuple(year[1] + year[2] if (year := _FORMATTED_YEAR.fullmatch(label)) else label for label in labels)


def value_kind(text: str) -> ValueKind:
    if text[1:2].islower() and text[:1].isalpha():  # most names, and much quicker
        return "entity"
    return "number" if _NUMBER.fullmatch(text) and not _NAME_WITH_NUMBER.fullmatch(text) else "entity"


def qualifiers(text: str) -> tuple[tuple[str, str], ...]:
    """From a JSON object, or a JSON list of pairs where a name repeats."""
    value = parse_json(text)[0]
    pairs = list(map(list, value.items())) if isinstance(value, dict) else value
    if not isinstance(pairs, list) or not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise ValueError('qualifiers must be a JSON object, such as {"party": "Labour"}')
    return tuple((str(name), str(value)) for name, value in pairs)


class DateCells:
    """The dates of one table. `order` settles whether 01/02/2020 is day-first; failing that, the other dates do."""

    def __init__(self, order: DateOrder | None, all_dates: Callable[[], Iterable[str]]) -> None:
        self._order = order
        self._all_dates = all_dates
        self.date = lru_cache(_DATES_KEPT)(self._date)
        self.end = lru_cache(_DATES_KEPT)(self._end)
        self.instant = lru_cache(_DATES_KEPT)(self._instant)

    @cached_property
    def _order_shown(self) -> DateOrder | None:
        shown = set(filter(None, map(lru_cache(_DATES_KEPT)(order_shown_by), self._all_dates())))
        return shown.pop() if len(shown) == 1 else None

    def _date(self, text: str) -> PartialDate | None:
        if (word := text.lower()) in _BLANK or word in _UNKNOWN:
            return None
        try:
            return read_date(text, self._order)
        except AmbiguousOrder:
            return read_date(text, self._order_shown)

    def _end(self, text: str) -> tuple[PartialDate | None, EndKind | None]:
        """The kind is None for an empty cell, whose meaning depends on the rest of the row."""
        word = text.lower()
        if word in _OPEN:
            return None, "open"
        date = self.date(text)
        if date is None:
            return None, "unknown" if word in _UNKNOWN else None
        return (None, "open") if date.first >= _NEVER else (date, "dated")

    def _instant(self, text: str) -> str | None:
        date = self._date(text)
        if date is None:
            return None
        if date.precision in ("month", "year"):
            return iso_publication(date.iso)
        day = iso_day(date.last)
        if ":" not in text and not (text.isdigit() and len(text) > len("YYYYMMDD")):
            return iso_moment(read_moment(day))
        try:
            return iso_moment(read_moment(text))
        except ValueError:  # the day's order was settled by the table, so only the clock is left to read
            return iso_moment(read_moment(f"{day} {text.partition(' ')[2]}"))
