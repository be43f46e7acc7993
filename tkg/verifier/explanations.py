"""Dates and terms in words. Every date is marked as past or future, since judges misplace the present."""

from collections.abc import Sequence
from functools import lru_cache

from tkg.model.dates import Day, PartialDate, is_bounded
from tkg.model.days import Span
from tkg.model.timeline import Term
from tkg.model.validity import ALWAYS, Validity

MOST_LISTED = 3


@lru_cache(4096)
def _words(first: Day, last: Day) -> str:
    return PartialDate(first, last).words


def _tense(first: Day, last: Day, now: Day) -> str:
    if last < now:
        return "past"
    if first > now:
        return "future"
    if first == last:
        return "today"
    return "past, up to today" if last == now else "partly past, partly future"


def date_words(date: Span, now: Day | None) -> str:
    first, last = date
    return _words(first, last) if now is None else f"{_words(first, last)} ({_tense(first, last, now)})"


def day_words(day: Day, now: Day | None) -> str:
    return date_words((day, day), now)


def range_words(start: Span, end: Span, now: Day | None) -> str:
    """`from 1997 to 2007 (past)`."""
    if now is None or end[1] < now or start[0] > now:
        return f"from {_words(*start)} to {date_words(end, now)}"
    return f"from {date_words(start, now)} to {date_words(end, now)}"


def span_words(span: Span, now: Day | None) -> str:
    """`on 4 March 2019 (past)`, `in 2019 (past)`, `from … to …`."""
    first, last = span
    if first == last:
        return f"on {date_words(span, now)}"
    if not is_bounded(first):
        return f"up to {day_words(last, now)}" if is_bounded(last) else "at any time"
    if not is_bounded(last):
        return f"from {day_words(first, now)} on"
    if not _words(first, last).startswith("some"):
        return f"in {date_words(span, now)}"
    return range_words((first, first), (last, last), now)


def periods_words(periods: Sequence[Validity], now: Day | None) -> str:
    if len(periods) == 1:
        return span_words((periods[0].earliest_start, periods[0].latest_end), now)
    return listed([span_words(period.widest, now) for period in periods[:MOST_LISTED]], len(periods))


def term_words(term: Term, now: Day) -> str:
    """When a term ran, as its row gives it."""
    fact = term.fact
    if term.validity == ALWAYS:
        return "at all times"
    if term.shape != "state":
        return _dated_words(term, now)
    # "2026" is past once another record shows that the day in question is.
    for written, latest in ((fact.start, term.validity.latest_start), (fact.end, term.validity.latest_end)):
        if written and latest < now <= written.last:
            now = written.last + 1
    if fact.start and fact.end and term.end_kind == "dated":
        if fact.start == fact.end:
            return span_words(fact.start, now)
        return range_words(fact.start, fact.end, now)
    start = f"from {date_words(fact.start, now)}" if fact.start else "from an unknown date"
    if fact.start_scheduled:
        return f"{start} by schedule only"
    if fact.end and term.end_kind == "dated":
        return f"{start} to {date_words(fact.end, now)}"
    if term.end_kind == "open":
        confirmed = f"last confirmed {span_words(term.confirmed, now)}" if term.confirmed else "with no end recorded"
        return f"{start}, {confirmed}"
    if is_bounded(term.validity.latest_end):
        return f"{start} to an unknown date no later than {day_words(term.validity.latest_end, now)}"
    return "at an unknown time"


def _dated_words(term: Term, now: Day) -> str:
    """`for 2022-23, on 16 April 2023 (past)`."""
    days = term.validity.widest
    when = span_words(days, now) if is_bounded(days.first) else "at an unknown time"
    label = term.fact.edition[0] if term.fact.edition else None
    when = f"{when} by schedule only" if term.fact.start_scheduled else when
    return f"for {label}, {when}" if label and label != _words(*days) else when


def figure_words(title: str, terms: Sequence[Term], now: Day) -> str:
    """`The policy rate of Lorn was 2% from … to …`."""
    figures = [f"{term.fact.object.name} {term_words(term, now)}" for term in terms[:MOST_LISTED]]
    verb = "was" if terms[0].end_kind != "open" and terms[0].validity.latest_end < now else "is recorded as"
    return f"The {title} {verb} {listed(figures, len(terms))}"


def record_words(title: str, terms: Sequence[Term], now: Day) -> str:
    """`Ada was mayor of Lorn from … to …`, for some terms of one holder."""
    if len(terms) == 1:
        when = term_words(terms[0], now)
    else:
        spells = list(dict.fromkeys(term_words(term, now) for term in terms[:MOST_LISTED]))
        when = listed(spells, len(spells) + len(terms[MOST_LISTED:]))
    acting = "acting " if all(term.fact.acting for term in terms) else ""
    verb = "was" if terms[0].end_kind != "open" and terms[0].validity.latest_end < now else "is recorded as"
    return f"{terms[0].holder.name} {verb} {acting}{title} {when}"


def names_words(terms: Sequence[Term]) -> str:
    names = list(dict.fromkeys(term.holder.name for term in terms))
    return listed(names[:MOST_LISTED], len(names))


def listed(shown: Sequence[str], total: int) -> str:
    items = [*shown, f"{total - len(shown)} more"] if total > len(shown) else shown
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def ordinal_words(position: int) -> str:
    suffix = "th" if position % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(position % 10, "th")
    return f"{position}{suffix}"
