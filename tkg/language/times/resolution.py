"""What a time expression means before it is known when it was said."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tkg.language.tense import Tense
from tkg.language.times.calendar_units import Span, index_of
from tkg.model.dates import Day, is_bounded
from tkg.model.validity import Validity

Shape = Literal["period", "range", "since", "until", "before", "after"]

_SEARCHED_CYCLES = 15  # 29 February can be eight years away, and a Friday the 13th fourteen months
_LONGEST_LOOK_BACK = 150  # days; of two about as far off, the coming one is more often meant
_PLAINLY_NEARER = 31  # days; nobody takes a date that close for the one a year off


class TimeContext(NamedTuple):
    today: Day | None
    earlier: Validity | None = None
    """What "two years later" and "that March" lean on."""
    tense: Tense = "present"
    within: Validity | None = None
    """A frame: a bare expression that occurs in it exactly once is placed there."""


class Recurrence(NamedTuple):
    """Something that comes round each week, month or year."""

    cycle: str
    occurrence: Callable[[int], Span | None]
    """From the cycle's number, as `index_of` gives it."""

    def first_from(self, day: Day, *, whole: bool = False) -> Span | None:
        """The first that is not over before the day; with `whole`, that has not begun before it."""
        index = index_of(self.cycle, day)
        for found in map(self.occurrence, range(index - 1, index + _SEARCHED_CYCLES)):
            if found and (found.period.latest_start if whole else found.last) >= day:
                return found
        return None

    def last_until(self, day: Day, *, whole: bool = False) -> Span | None:
        """The last that has begun by the day; with `whole`, that is over by its end."""
        index = index_of(self.cycle, day)
        for found in map(self.occurrence, range(index + 1, index - _SEARCHED_CYCLES, -1)):
            if found and (found.period.earliest_end if whole else found.first) <= day:
                return found
        return None

    def only_in(self, frame: Validity) -> Span | None:
        first, last = frame.widest
        if not (is_bounded(first) and is_bounded(last)):
            return None
        if index_of(self.cycle, first) == index_of(self.cycle, last):
            found = self.occurrence(index_of(self.cycle, first))
            if found and found.period.possibly_meets(frame):
                return found
        found, other = self.first_from(first), self.last_until(last)
        return found if found == other else None

    def place(self, context: TimeContext) -> Span | None:
        if context.within and (framed := self.only_in(context.within)):
            return framed
        if context.today is None:
            return None
        past, coming = self.last_until(context.today), self.first_from(context.today)
        if context.tense == "present":
            return self._nearest(past, coming, context.today) if past and coming else past or coming
        found = past if context.tense == "past" else coming
        if found and found == past == coming and self.cycle == "week":
            # "On Friday", said on a Friday, is that day in the news and often a week away in talk.
            steps = -1 if context.tense == "past" else 1
            return found.or_else(self.occurrence(index_of("week", context.today) + steps))
        return found

    def _nearest(self, past: Span, coming: Span, today: Day) -> Span:
        """With no tense to go by. Within a week or a month, what is named is more often still to come."""
        if self.cycle != "year":
            return coming.or_else(past)
        since, until = today - past.last, coming.first - today
        nearest, other = (past, coming) if since < min(until, _LONGEST_LOOK_BACK) else (coming, past)
        return nearest if min(since, until) <= _PLAINLY_NEARER else nearest.or_else(other)


class Time(NamedTuple):
    place: Callable[[TimeContext], Span | None]
    unit: str = "span"
    """The calendar unit that it fills, which decides what it combines with."""
    recurs: Recurrence | None = None
    leans: bool = False
    is_present: bool = False
    shape: Shape = "period"
    throughout: bool = False

    def then(self, change: Callable[[Span], Span | None], unit: str = "span") -> "Time":
        """A time worked out from this one: "early" from "March". It recurs or leans if this one does."""

        def changed(span: Span | None) -> Span | None:
            found = change(span) if span else None
            if span and found:
                for other in span.alternatives:
                    found = found.or_else(change(Span(other)))
            return found

        if self.recurs:
            cycle, occurrence = self.recurs
            return recurring(cycle, lambda index: changed(occurrence(index)), unit)
        return Time(lambda context: changed(self.place(context)), unit, leans=self.leans)


def fixed(span: Span | None, unit: str = "span") -> Time:
    """A time that needs no context. With None it is one that the calendar lacks, such as 30 February 2019."""
    return Time(lambda _: span, unit)


def recurring(cycle: str, occurrence: Callable[[int], Span | None], unit: str = "span") -> Time:
    recurrence = Recurrence(cycle, occurrence)
    return Time(recurrence.place, unit, recurrence)


def from_today(place: Callable[[Day, Tense], Span | None], unit: str = "span") -> Time:
    return Time(lambda context: None if context.today is None else place(context.today, context.tense), unit)


def from_earlier(place: Callable[[Span], Span | None], unit: str = "span") -> Time:
    def placed(context: TimeContext) -> Span | None:
        if context.earlier is None:
            return None
        first, last = context.earlier.widest
        if not is_bounded(last) and context.today is not None and first <= context.today:
            last = context.today  # what is still going on has lasted until now
        if not (is_bounded(first) and is_bounded(last)):
            return None
        return place(Span(Validity(*(min(day, last) for day in context.earlier))))

    return Time(placed, unit, leans=True)
