"""Cuts and publication times, as whole seconds since 1970 in UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from tkg.model.dates import Day, PartialDate
from tkg.model.errors import InputError
from tkg.model.instant import Instant

Moment = int

SECONDS_A_DAY = 86_400
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_DAY = _EPOCH.toordinal()
_YEAR_OR_MONTH = re.compile(r"\d{4}(-\d\d)?", re.ASCII)


def read_moment(value: object) -> Moment:
    """A day, a month or a year means its last second. Raises ValueError for what is not a time."""
    if _YEAR_OR_MONTH.fullmatch(text := str(value).strip()):
        value = datetime.fromordinal(PartialDate.from_iso(text).last).date()
    try:
        return (Instant.read(value).last_moment.astimezone(UTC) - _EPOCH) // timedelta(seconds=1)
    except OverflowError:
        raise ValueError(f"{text!r} lies outside the years 1 to 9999") from None


def moment_option(flag: str, value: object) -> Moment:
    """The time that an option gives. `now` reads the clock."""
    try:
        return read_moment(datetime.now(UTC) if value == "now" else value)
    except ValueError as error:
        raise InputError(f"{flag}: {error}.") from None


def cut_option(value: object) -> Moment:
    """A cut far in the future would confirm every open term until then."""
    moment = moment_option("--cut", value)
    first_day = day_of(moment) - days_spanned(str(value))
    if first_day > day_of(moment_option("--cut", "now")) + 1:
        raise InputError(f"--cut: {value} is in the future, and nothing can be known then yet. Correct the date.")
    return moment


def days_spanned(time: str) -> int:
    """How many days before its last a time may lie: none, unless only a month or a year is written."""
    with suppress(ValueError):
        if _YEAR_OR_MONTH.fullmatch(time.strip()):
            first, last = PartialDate.from_iso(time.strip())
            return last - first
    return 0


def publication_option(value: object) -> str:
    return str(value).strip() if days_spanned(str(value)) else iso_moment(moment_option("--published", value))


def iso_publication(value: object) -> str:
    """A month or a year stays as it is: it may hide things until its last day, but confirms only its first."""
    moment = read_moment(value)
    return str(value).strip() if days_spanned(str(value)) else iso_moment(moment)


def iso_moment(moment: Moment) -> str:
    return (_EPOCH + timedelta(seconds=moment)).isoformat().replace("+00:00", "Z")


def day_of(moment: Moment) -> Day:
    return moment // SECONDS_A_DAY + _EPOCH_DAY


def first_moment(day: Day) -> Moment:
    return (day - _EPOCH_DAY) * SECONDS_A_DAY
