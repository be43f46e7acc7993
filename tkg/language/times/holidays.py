"""The day on which a holiday of `words/holidays.toml` falls."""

from typing import Any

from tkg.language.times.calendar_units import Span, calendar_span, days, nth_weekday

_EASTER_YEARS = range(1583, 4100)  # for which the Gregorian rule is defined


def holiday_in(holiday: dict[str, Any], year: int) -> Span | None:
    if holiday.get("easter"):
        found = _easter(year)
    elif "weekday" in holiday:
        month = calendar_span(year, holiday["month"])
        found = month and nth_weekday(month, holiday["nth"], holiday["weekday"])
    else:
        found = calendar_span(year, holiday["month"], holiday["day"])
    if found is None:
        return None
    day = found.first + holiday.get("offset", 0)
    return days(day, day)


def _easter(year: int) -> Span | None:
    from dateutil.easter import easter

    if year not in _EASTER_YEARS:
        return None
    day = easter(year).toordinal()
    return days(day, day)
