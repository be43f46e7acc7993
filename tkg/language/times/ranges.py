"""Rules for times with two ends or one: "from 1997 to 2007", "since March", "before 1990"."""

from tkg.language.times.calendar_units import Span, calendar_span, unit_at, years
from tkg.language.times.grammar import alias, rule, union
from tkg.language.times.guards.digits import (
    is_clipped_range,
    is_closing_day,
    is_range_of_early_years,
    is_range_of_years,
)
from tkg.language.times.guards.phrases import (
    ends_clause,
    is_left_open,
    is_not_hyphenated,
    is_starting_point,
    is_unmoved,
    takes_no_object,
)
from tkg.language.times.numbers import Length
from tkg.language.times.resolution import Recurrence, Shape, Time, TimeContext, fixed
from tkg.language.times.written import whole_year
from tkg.model.dates import EARLIEST, LATEST
from tkg.model.validity import Validity

_CYCLES = ("week", "month", "year")
_LONGEST_CLIPPED_RANGE = 60  # years in 1952-98

union("END", "TIME|A_MONTH|A_WEEKDAY|A_SEASON|SLASHED_DAY")
alias("RANGE", "from? PAIR", when=is_unmoved)
alias("RANGE", "between PAIR|AND_PAIR", "RANGE inclusive")


def _joined(start: Span | None, end: Span | None) -> Span | None:
    if start is None or end is None or start.first > end.last:
        return None
    period = Validity(*start.period[:2], *end.period[2:]).tightened()
    found = Span(period, start=start.period.widest, end=end.period.widest)
    first = start.period[:2] if start.turning is None else (start.turning,) * 2
    last = end.period[2:] if end.turning is None else (max(end.turning - 1, end.first),) * 2
    if first[0] <= last[1]:
        found = found._replace(period=Validity(*first, *last).tightened()).or_else(found)
    # Both ends are written the same way round, so their other readings go together.
    for other_start, other_end in zip(
        start.alternatives or (start.period,), end.alternatives or (end.period,), strict=False
    ):
        if other_start.earliest_start <= other_end.latest_end:
            found = found.or_else(Span(Validity(*other_start[:2], *other_end[2:])))
    return found


def _run_on(start: Span | None, end: Recurrence) -> Span | None:
    return start and _joined(start, end.first_from(start.first))


def _run_back(start: Recurrence, end: Span | None) -> Span | None:
    return end and _joined(start.last_until(end.last), end)


def _recurring_range(start: Recurrence, end: Recurrence) -> Recurrence:
    """The end that says more places the other: in "4 to 22 January" it is the second."""
    if _CYCLES.index(start.cycle) >= _CYCLES.index(end.cycle):
        return Recurrence(start.cycle, lambda index: _run_on(start.occurrence(index), end))
    return Recurrence(end.cycle, lambda index: _run_back(start, end.occurrence(index)))


@rule("PAIR", "END comma? to END|OPEN_END", "END dash END|OPEN_END", "END hyphen to hyphen END")
@rule("AND_PAIR", "END comma? and END|OPEN_END")
def between(start: Time, end: Time) -> Time:
    if end.is_present and not start.is_present:
        return _until_now(start)
    if start.recurs and end.recurs:
        recurs = _recurring_range(start.recurs, end.recurs)
        return Time(recurs.place, recurs=recurs, shape="range")

    def place(context: TimeContext) -> Span | None:
        if start.recurs:
            return _run_back(start.recurs, end.place(context))
        first = start.place(context)
        if end.recurs:
            return _run_on(first, end.recurs)
        return first and _joined(first, end.place(context._replace(earlier=first.period)))

    return Time(place, leans=start.leans or (end.leans and start.recurs is not None), shape="range")


def _until_now(start: Time) -> Time:
    since = _open_ended("since", start)

    def place(context: TimeContext) -> Span | None:
        found = since.place(context)
        if found is None or context.today is None or found.first > context.today:
            return found
        return found._replace(period=Validity(*found.period[:2], context.today, context.today).tightened())

    return since._replace(place=place)


@rule("PAIR", "the? A_DAY to|dash TIME")
@rule("AND_PAIR", "the? A_DAY and TIME")
def _from_day(day: Time, end: Time) -> Time | None:
    return between(day, end) if end.unit == "day" and not end.is_present else None


@rule("PAIR", "TIME to|dash the? A_DAY", when=is_closing_day)
@rule("AND_PAIR", "TIME and the? A_DAY", when=is_closing_day)
def _to_day(start: Time, day: Time) -> Time | None:
    is_dated = start.unit == "day" and (start.recurs is None or start.recurs.cycle != "week")
    if not is_dated:
        return None
    # "1 to 30 February" must not run on to the next month that has a 30th.
    return between(start, day).then(lambda span: span if span.last - span.first < 31 else None)._replace(shape="range")


@rule("PAIR", "A_MONTH from DAY to|dash DAY", "A_MONTH between DAY and DAY")
def _days_of_month(month: Time, first: int, last: int) -> Time | None:
    if first > last:
        return None

    def cut(span: Span) -> Span | None:
        return _joined(*(Span(Validity(*[span.first + day - 1] * 4)) for day in (first, last)))

    return month.then(lambda span: cut(span) if span.first + last - 1 <= span.last else None)._replace(shape="range")


@rule("PAIR", "PAIR comma|of|in? ANY_YEAR")
@rule("AND_PAIR", "AND_PAIR comma|of|in? ANY_YEAR")
def _range_in_year(pair: Time, year: int) -> Time | None:
    if pair.recurs is None or pair.recurs.cycle != "year":
        return None
    return fixed(pair.recurs.occurrence(year))._replace(shape="range")


@rule("PAIR", "YEAR to|dash|slash YEAR", when=is_range_of_years)
@rule("AND_PAIR", "YEAR and YEAR", when=is_range_of_years)
def _years(first: int, last: int) -> Time | None:
    return between(whole_year(first), whole_year(last)) if first <= last <= 2200 else None


@rule("PAIR", "YEAR dash|slash|to DIGITS", when=is_clipped_range)
def _clipped_years(first: int, digits: str) -> Time | None:
    """1997-98 and 1999/00. In 2003-11 the second number is more likely a month."""
    length = (int(digits) - first) % 100
    month = calendar_span(first, int(digits))
    if len(digits) != 2 or not 0 < length <= _LONGEST_CLIPPED_RANGE or first > 2100:
        return None
    found = _joined(years(first, first), years(first + length, first + length))
    return found and fixed(found.or_else(month))._replace(shape="range")


@rule("PAIR", "DIGITS to|dash DIGITS ERA")
@rule("AND_PAIR", "DIGITS and DIGITS ERA")
def _years_of_era(first: str, last: str, era: int) -> Time:
    return between(*(whole_year(int(year) if era > 0 else 1 - int(year)) for year in (first, last)))


@rule("PAIR", "DIGITS to|dash DIGITS", when=is_range_of_early_years)
@rule("AND_PAIR", "DIGITS and DIGITS", when=is_range_of_early_years)
def _early_years(first: str, last: str) -> Time | None:
    return _years(int(first), int(last)) if len(first) == 3 and 0 < int(last) - int(first) < 80 else None


def _opened(shape: Shape, span: Span) -> Span:
    period = span.period
    if shape == "since":
        return Span(Validity(*period[:2], LATEST, LATEST), start=period.widest)
    if shape == "until":
        return Span(Validity(EARLIEST, EARLIEST, *period[2:]), end=period.widest)
    if shape == "before":
        return Span(Validity(EARLIEST, EARLIEST, period.earliest_start - 1, period.latest_start - 1))
    return Span(Validity(period.earliest_end + 1, period.latest_end + 1, LATEST, LATEST))


@rule("BOUND", "OPENING hyphen? TIME", when=is_not_hyphenated)
def _open_ended(shape: Shape, time: Time) -> Time:
    return _open_from(shape, time, looks_back=shape == "since")


def _open_from(shape: Shape, time: Time, *, looks_back: bool = False) -> Time:
    placed = Time(lambda context: time.place(context._replace(tense="past") if looks_back else context))
    opened = placed.then(lambda span: _opened(shape, span))
    return opened._replace(shape=shape, leans=time.leans, recurs=time.recurs)


@rule("BOUND", "from TIME", when=is_starting_point)
@rule("BOUND", "starting TIME", "from|starting? TIME onwards")
@rule("BOUND", "from TIME on", when=ends_clause)
@rule("BOUND", "TIME dash", when=is_left_open)
def _starting(time: Time) -> Time:
    return _open_from("since", time)


@rule("BOUND", "TIME OR_BEYOND", when=takes_no_object)
def _or_beyond(time: Time, shape: Shape) -> Time:
    return _open_from(shape, time)


alias("RANGE", "the_period of? RANGE")


@rule("RANGE", "OPENING PAIR")
def _opening_range(shape: Shape, pair: Time) -> Time | None:
    """ "Since 2010 until 2015"."""
    return pair if shape == "since" else None


alias("BOUND", "as_of TIME")


@rule("BOUND", "throughout TIME|RANGE|CURRENT_UNIT")
def _throughout(time: Time) -> Time:
    return time._replace(throughout=True)


@rule("RANGE", "for? LENGTH comma? starting TIME", "for LENGTH comma? from TIME")
def _lasting(length: Length, start: Time) -> Time | None:
    if start.unit != "day":
        return None

    def stretch(day: Span) -> Span | None:
        return _joined(day, unit_at("day", length.added_to(day.first, 1) - 1))

    return start.then(stretch)._replace(shape="range")


@rule("RANGE", "from TIME comma? for LENGTH")
def _lasting_from(start: Time, length: Length) -> Time | None:
    return _lasting(length, start)
