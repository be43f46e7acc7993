"""The date stamps that chat apps copy with a message."""

import re
from collections.abc import Iterator, Sequence

from tkg.model.instant import Instant
from tkg.tables.dates import AmbiguousOrder, DateOrder, order_shown_by, read_date

_WEEKDAY = r"(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_DAY = (
    rf"(?:{_WEEKDAY},? )?(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|{_NTH}[ -]{_MONTH},?[ -]\d{{4}}|{_MONTH} {_NTH},? \d{{4}})(?!\d)(?: \({_WEEKDAY}\))?"
)
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?(?i:[ap]\.?m\b\.?))?(?:Z|(?: UTC| GMT)?[+-]\d\d:?\d\d| UTC| GMT)?"
STAMP = rf"(?:{_DAY}(?:(?:T|,? (?:at |- )?){_TIME})?|{_TIME}(?:,? (?:on )?{_DAY})?)"
"""A day, a time of day, or both in either order."""

_ANY_DAY, _ANY_TIME = re.compile(_DAY), re.compile(_TIME)
_SHORT_YEAR = re.compile(r"(?<![\d/.-])(\d\d?[-/.]\d\d?[-/.])(\d\d)\b")


def has_day(stamp: str) -> bool:
    return bool(_ANY_DAY.search(stamp))


def read_stamps(stamps: Sequence[tuple[int, str]], order: DateOrder | None) -> Iterator[str | None]:
    """Each stamp, given with its line, in ISO 8601. A bare time lies on the last day that was given, if any was."""
    days = [_SHORT_YEAR.sub(r"\g<1>20\2", found[0]) if (found := _ANY_DAY.search(text)) else "" for _, text in stamps]
    shown = set(map(order_shown_by, filter(None, set(days)))) - {None}
    order = order or (shown.pop() if len(shown) == 1 else None)
    day = ""
    for (line, text), written in zip(stamps, days, strict=True):
        try:
            day = read_date(written, order).iso if written else day
            time = _ANY_TIME.search(_ANY_DAY.sub("", text))
            yield Instant.read(f"{day} {time[0]}" if time else day).iso if day else None
        except AmbiguousOrder:
            raise ValueError(
                f"line {line}: {written!r} could be day-first or month-first; write it as YYYY-MM-DD."
            ) from None
        except ValueError as error:
            raise ValueError(f"line {line}: {error}.") from None
