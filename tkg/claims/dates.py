"""The dates that a text states: as an answer to "when?", or about a holder's term."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tkg.claims.questions import Question
from tkg.conversation.clock import Clock
from tkg.conversation.times import extent
from tkg.graph.graph import Graph
from tkg.language.lexicon import plain_words
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with, words_in
from tkg.language.times import ResolvedTime, TimeContext
from tkg.linking.values import match_value
from tkg.model.dates import Day, PartialDate
from tkg.model.finding import Undecided
from tkg.model.proposition import Tenure
from tkg.model.told import Recalled
from tkg.model.validity import Validity

_DOTTED = re.compile(r"\b\d\d\.\d\d\.\d{4}")
_IN_WEEKS = re.compile(r"(?:\bweeks|\b(?:a|one|1) week) (?:ago|before|after)\b")
_HALF_A_WEEK = 3
_LONGEST_LOOSE = 14
_HALF_A_YEAR = 182
_FAR = 2 * 365


class StatedDate(NamedTuple):
    span: Span
    time: ResolvedTime
    clause: Clause
    event: Span | None
    """The nearest word for taking or leaving office."""

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def has_unread(self) -> bool:
        return self.clause.has("unread")

    @property
    def readings(self) -> list[PartialDate]:
        """Nearly everyone who writes 04.01.2024 puts the day first."""
        others = () if _DOTTED.search(self.text) else self.time.alternatives
        first, last = self.time.date
        rounded = [PartialDate(first - _HALF_A_WEEK, last + _HALF_A_WEEK)] if _IN_WEEKS.search(self.span.word) else []
        return [*(period.widest for period in (self.time.period, *others)), *rounded]

    @property
    def is_loose(self) -> bool:
        """ "The week before 9 June" is the calendar's week and the last seven days at once."""
        return bool(_IN_WEEKS.search(self.span.word)) or all(
            first < last <= first + _LONGEST_LOOSE for first, last in self.readings
        )


class TermDate(NamedTuple):
    date: StatedDate
    tenure: Tenure
    may_be_another_event: bool
    """Such as an election or a resignation, which are not a term's first or last day."""


def dates_in(clauses: Sequence[Clause], today: Day | None, within: Validity | None = None) -> Iterator[StatedDate]:
    """Every date that is affirmed. `within` places one that has no year."""
    earlier = None
    for clause in clauses:
        event = None
        for at, span in enumerate(clause.spans):
            event = span if span.has("start", "end") else event
            if not span.time or span.time.is_present or first_with(clause.spans[max(at - 2, 0) : at], "not", "cutoff"):
                continue
            if found := span.time.resolve(TimeContext(today, earlier, span.direction, within)):
                earlier = found.period
                yield StatedDate(span, found, clause, event or first_with(clause.spans[at:], "start", "end"))


def stated_tenure(date: StatedDate, *, is_ongoing: bool = True) -> Tenure | None:
    """What "since 2015", "from 1997 to 2007" or "took office in 1997" says about a term; None for a plain date."""
    time = date.time
    if date.event:
        when = (
            time.date if not (time.start and time.end) and date.span.time and date.span.time.shape == "period" else None
        )
        if when:
            return Tenure(start=when) if date.event.has("start") else Tenure(end=when)
    if time.start and time.end:
        return Tenure(time.start, time.end)
    if time.start:
        return Tenure(start=time.start, ongoing=is_ongoing and not date.span.word.startswith("from"))
    return Tenure(end=time.end) if time.end and date.span.time and date.span.time.shape == "until" else None


def term_dates(graph: Graph, question: Question, clauses: Sequence[Clause], today: Day | None) -> list[TermDate]:
    """What an answer offers for when a holder served, began or left. The firmest come first."""
    event = question.statement.event or ("start" if question.statement.sequel else None)
    dates = [date for date in _committed(list(dates_in(clauses, today))) if _is_about_holder(graph, question, date)]
    # In "In 2010 it was Ada Ray, who took office in 2005", only the second date is about her term.
    dates = [date for date in dates if date.event or date.time.start or date.time.end] or dates
    offered = [(date, tenure) for date in dates if (tenure := _as_asked(date, event))]
    firm = [each for each in offered if not each[0].clause.has("unread", "roughly", "approximate")]
    is_doubtful = question.statement.has("roughly") or not firm
    return [TermDate(*each, is_doubtful) for each in (*firm, *(each for each in offered if each not in firm))]


def dates_of_event(clauses: Sequence[Clause], recalled: Recalled, clock: Clock) -> list[StatedDate]:
    """An answer often works its date out aloud: "You said 'next Friday' on 10 October, so 16 October"."""
    first, last = extent(recalled.reference).widest
    around = Validity.exactly(first - _HALF_A_YEAR, last + _HALF_A_YEAR)
    dates = _committed([date for date in dates_in(clauses, clock.asked_on, around) if not _is_only_a_weekday(date)])
    spoken_on = {day for written in clock.written for day in written} | {clock.asked_on}
    quoted = " ".join((recalled.reference.text or "").lower().split())

    def is_written_out(date: StatedDate) -> bool:
        return any(word.isdigit() for word in date.span.word.split()) and "ago" not in date.span.word

    def is_a_day_of_the_talk(date: StatedDate) -> bool:
        return date.time.date.first == date.time.date.last and date.time.date.first in spoken_on

    dates = [date for date in dates if is_written_out(date)] or dates
    dates = [date for date in dates if not is_a_day_of_the_talk(date)] or dates
    dates = [date for date in dates if not _is_superseded(date)] or dates
    dates = [date for date in dates if date.time.date.first not in spoken_on or not _is_about_the_talk(date)]
    if (
        dates
        and not recalled.is_of_a_speaker
        and not dates[0].time.date.overlaps(PartialDate(first - _FAR, last + _FAR))
    ):
        raise Undecided("not_understood", "The answer is years away, so the question may be about something else.")
    if (
        dates
        and dates[0].text.lower() == quoted
        and not dates[0].time.period.possibly_meets(extent(recalled.reference))
    ):
        doubt = f'"{dates[0].text}" repeats the message, and means another day at the question time.'
        raise Undecided("ambiguous_time", doubt)
    return dates


def _committed(dates: list[StatedDate]) -> list[StatedDate]:
    return [] if any(date.clause.has("or", "unsure") for date in dates) else dates


def _is_superseded(date: StatedDate) -> bool:
    """ "It was originally on 7 March"."""
    return any(span.has("otherwise") and span.start < date.span.start for span in date.clause.spans)


def _is_about_the_talk(date: StatedDate) -> bool:
    """ "Your message was sent on 4 March"."""
    clause = date.clause
    return not words_in(clause.spans).isdisjoint(plain_words("speaking")) or "today is" in clause.text.lower()


def _is_only_a_weekday(date: StatedDate) -> bool:
    return (
        bool(date.span.time and date.span.time.is_bare) and " " not in date.span.word and date.span.word.endswith("day")
    )


def _is_about_holder(graph: Graph, question: Question, date: StatedDate) -> bool:
    assert question.holder
    if date.span.time and date.span.time.is_bare:
        return False
    subject = first_with(date.clause.spans, "name", "he", "his", "start", "end", "succeed", "be")
    if subject is None or not subject.is_name:
        return True
    return all(
        match_value(graph, timeline, subject.text).ids in ((), match_value(graph, timeline, question.holder.text).ids)
        for timeline in question.topic.timelines
    )


def _as_asked(date: StatedDate, event: str | None) -> Tenure | None:
    """The part of what the date says that the question asks for."""
    stated = stated_tenure(date, is_ongoing=False)
    if event is None:
        return stated
    when = (stated.start if event == "start" else stated.end) if stated else date.time.date
    if when is None or (date.span.time and date.span.time.shape in ("before", "after")):
        return None
    return Tenure(start=when) if event == "start" else Tenure(end=when)
