"""When something was said, asked or published."""

import re
import warnings
from datetime import UTC, date, datetime, time
from typing import NamedTuple

from tkg.model.dates import Day, iso_day

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d{8}", re.ASCII)
_UNIX_TIME = re.compile(r"\d{9,19}(\.\d+)?|\d\.\d+e\+(09|1\d)", re.ASCII)
_BRACKETED_WEEKDAY = re.compile(r"\([A-Za-z]{3,9}\)")
_NEXT_UNIT_FROM = 10**11  # as seconds this is the year 5138; as milliseconds, 1973
# JavaScript, Java and Go name the zone after its offset, and Go may add its monotonic clock.
_AFTER_OFFSET = re.compile(
    r"(?<=[\dZ])(?: \([^()]{4,60}\)|\[[\w/+:-]{1,60}\])$|(?<= [+-]\d{4}) (?:[A-Z]{1,6}|[+-]\d+)(?: m=\S+)?$"
)
_LEAP_SECOND = re.compile(r"(?<=\d\d:[0-5][49]:)60(?!\d)")
_JAVA_DATE = re.compile(r"(\w{3} \w{3} \d\d) [\d:]{8} ([A-Z]{3,5}) (\d{4})")
_LONGEST_WRITTEN = 100


class Instant(NamedTuple):
    """A day in the writer's own time zone, with the exact moment when one was given."""

    day: Day
    moment: datetime | None = None

    @classmethod
    def read(cls, value: object) -> "Instant":
        """Read ISO 8601, Unix time in seconds down to nanoseconds, or a date written out. A time with no zone is UTC.

        Raises ValueError for a partial or impossible date, and for one that could be day-first or month-first.
        """
        if isinstance(value, datetime):
            return cls(value.toordinal(), value.replace(tzinfo=UTC) if value.utcoffset() is None else value)
        if isinstance(value, date):
            return cls(value.toordinal())
        text = str(value).strip()
        try:
            if _ISO_DAY.fullmatch(text):
                return cls.read(date.fromisoformat(text))
            if _UNIX_TIME.fullmatch(text):
                return cls.read(datetime.fromtimestamp(float(text) / units_a_second(float(text)), UTC))
            try:
                return cls.read(datetime.fromisoformat(text))
            except ValueError:
                return cls.read(_read_written(text))
        except _Ambiguous:
            raise ValueError(f"{text!r} could be day-first or month-first; write it as YYYY-MM-DD") from None
        except (ValueError, ArithmeticError, OSError, Warning):
            shown = text[:_LONGEST_WRITTEN]
            raise ValueError(f"{shown!r} is not a real day or time; write 2024-03-12 or 2024-03-12T10:00:00Z") from None

    @property
    def iso(self) -> str:
        return self.moment.isoformat() if self.moment else iso_day(self.day)

    @property
    def last_moment(self) -> datetime:
        """The moment itself, or the last of a bare day in UTC."""
        return self.moment or datetime.combine(date.fromordinal(self.day), time.max, UTC)

    def is_after(self, other: "Instant") -> bool:
        if self.moment and other.moment:
            return self.moment > other.moment
        return self.day > other.day


def units_a_second(unix_time: float) -> int:
    """Its size shows whether it counts seconds, milliseconds, microseconds or nanoseconds."""
    return next((units for units in (1, 10**3, 10**6) if unix_time < _NEXT_UNIT_FROM * units), 10**9)


class _Ambiguous(Exception):
    pass


def _read_written(text: str) -> date | datetime:
    from dateutil import parser

    if len(text) > _LONGEST_WRITTEN or not re.search(r"\d{4}", text):
        raise ValueError(text)
    text = _LEAP_SECOND.sub("59", _BRACKETED_WEEKDAY.sub(" ", _AFTER_OFFSET.sub("", text)))
    if (java := _JAVA_DATE.fullmatch(text)) and java[2] not in _ZONES:
        text = f"{java[1]} {java[3]}"  # whichever zone it was, the day is the writer's own
    # dateutil takes GMT+3 for three hours west, as POSIX does and people do not.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # an unknown zone would be dropped silently
        # dateutil fills whatever is missing from `default`, so two defaults show what was really written.
        found = parser.parse(text, default=datetime(2000, 1, 1), tzinfos=_ZONES)
        other = parser.parse(text, default=datetime(2004, 3, 3, 1), tzinfos=_ZONES)
        day_first = parser.parse(text, default=datetime(2000, 1, 1), tzinfos=_ZONES, dayfirst=True)
    if found.date() != other.date():
        raise ValueError(text)
    if found != day_first and not re.match(r"\d{4}", text):
        raise _Ambiguous
    return found if found.hour == other.hour else found.date()


# Only abbreviations with one meaning; CST, IST and BST have several.
_ZONES = {
    name: hours * 3600
    for name, hours in {
        "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11,
        "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    }.items()
}  # fmt: skip


def read_days(text: str) -> int:
    """A length of time such as `30d`, `6w`, `3m` or `1y`, in days. A month is 30 days and a year 365."""
    match = re.fullmatch(r"(\d{1,7})\s*(?:(d)(?:ays?)?|(w)(?:eeks?)?|(m)(?:onths?)?|(y)(?:ears?)?)?", text.strip())
    if not match:
        raise ValueError(f"{text!r} is not a length of time; write it as 30d, 6w, 3m or 1y")
    unit = next(filter(None, match.groups()[1:]), "d")
    return int(match[1]) * {"d": 1, "w": 7, "m": 30, "y": 365}[unit]
