"""The dates that a text states: as an answer to "when?", or about a holder's term."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with
from tkg.language.times import ResolvedTime, TimeContext
from tkg.model.dates import Day
from tkg.model.proposition import Tenure
from tkg.model.validity import Validity


class StatedDate(NamedTuple):
    span: Span
    time: ResolvedTime
    clause: Clause
    event: Span | None
    """The nearest word for taking or leaving office."""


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
