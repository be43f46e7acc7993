"""Which editions of an event some words or a time mean. Each way to take them is one choice."""

from collections.abc import Sequence
from typing import NamedTuple

from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate, add_months, civil, day_number, is_bounded
from tkg.model.days import Span, intersection
from tkg.model.editions import edition_key, years_of
from tkg.model.finding import Reason
from tkg.model.proposition import Occurred
from tkg.model.timeline import Edition, Timeline
from tkg.model.validity import Validity
from tkg.verifier.exclusion import complete_days
from tkg.verifier.explanations import day_words, span_words
from tkg.verifier.inquiry import Inquiry

Doubt = tuple[Reason, str]

_YEAR = 366


class Choice(NamedTuple):
    words: str
    certain: Sequence[Edition] = ()
    """A winner of any of these passes."""
    possible: Sequence[Edition] = ()
    """The dates cannot show whether these are meant."""
    doubt: Doubt | None = None
    """Why an edition that the record lacks may be meant."""
    is_one_of: bool = False
    """Exactly one of the possible editions is meant."""


def choices(inquiry: Inquiry, test: Occurred) -> list[Choice]:
    if test.edition:
        years = years_of(test.edition)
        if len(years) == 1:
            return _of_years(inquiry, years[0], years[0], test)
        return [_labelled(inquiry, test.edition)]
    if test.latest:
        return [_latest(inquiry)]
    if not inquiry.periods:
        return [dated(inquiry, [Validity.exactly(EARLIEST, last_day(inquiry))])]
    if span := _whole_years(inquiry):
        return _of_years(inquiry, *span, test)
    return [dated(inquiry, inquiry.periods)]


def last_day(inquiry: Inquiry) -> Day:
    """The day by which "ever" and "last" are reckoned."""
    if inquiry.periods:
        return min(inquiry.periods[-1].latest_end, inquiry.horizon)
    return inquiry.timeline.last_confirmed if inquiry.asked_on is None else inquiry.asked_on


def occasions(timeline: Timeline) -> Sequence[Edition]:
    """The editions, or for events that do not recur, each dated row alone."""
    return timeline.editions or timeline.once(_each_row_alone)


def _each_row_alone(timeline: Timeline) -> list[Edition]:
    return [
        Edition((), term.validity, (term,))
        for term in timeline.terms
        if is_bounded(term.validity.earliest_start) and not term.fact.start_scheduled
    ]


def years_labelled(edition: Edition) -> set[int]:
    """A plain year outranks the halves of a season: `1999|1998-99` is not the edition of 1998."""
    years = sorted(filter(None, map(years_of, edition.labels)), key=len)
    return set(years[0] if years else ())


def _labelled_by_year(timeline: Timeline) -> list[tuple[Edition, set[int]]]:
    return [(each, years) for each in timeline.editions if (years := years_labelled(each))]


def lacking(inquiry: Inquiry, days: Sequence[Span]) -> Doubt | None:
    """Why the record may lack an occasion on one of these days."""
    timeline = inquiry.timeline
    days = [(first, last) for first, last in days if first <= last]
    if days and days[-1][1] > inquiry.horizon:
        return "beyond_evidence", f"the question time is {day_words(inquiry.horizon, None)}"
    if days and days[-1][1] > timeline.last_confirmed:
        return "beyond_evidence", inquiry.evidence_ends
    if timeline.editions:
        missing = intersection(days, timeline.unrecorded)
    else:
        missing = intersection(
            days, [(EARLIEST, complete[0][0] - 1 if (complete := complete_days(timeline)) else LATEST)]
        )
    return ("gap", f"the record may lack one {span_words(missing[-1], inquiry.now)}") if missing else None


def dated(inquiry: Inquiry, periods: Sequence[Validity]) -> Choice:
    """The editions that were decided in these periods."""
    certain: list[Edition] = []
    possible: list[Edition] = []
    for edition in occasions(inquiry.timeline):
        if edition.days.earliest_end <= inquiry.horizon and any(map(edition.days.possibly_meets, periods)):
            is_certain = any(_is_within(inquiry, edition, period) for period in periods)
            (certain if is_certain else possible).append(edition)
    days: list[Span] = [period.widest for period in periods]
    if certain and inquiry.timeline.editions and days[-1][1] - days[0][0] <= _YEAR and _is_yearly(inquiry.timeline):
        days = []  # the year's edition is the one that is recorded
    words = span_words((periods[0].earliest_start, periods[-1].latest_end), inquiry.now)
    return Choice(words, certain, possible, lacking(inquiry, days))


def _is_yearly(timeline: Timeline) -> bool:
    """At most about once a year."""
    first, last = timeline.editions[0].days, timeline.editions[-1].days
    return last.latest_end - first.earliest_start >= (len(timeline.editions) - 1) * _YEAR * 3 // 4


def _is_within(inquiry: Inquiry, edition: Edition, period: Validity) -> bool:
    """A row dated "2025" and published in March was decided by then."""
    known = max(term.fact.published for term in edition.terms)
    last = min(edition.days.latest_start, max(known, edition.days.earliest_start))
    return last <= period.earliest_end and period.latest_start <= edition.days.earliest_end


def _whole_years(inquiry: Inquiry) -> tuple[int, int] | None:
    """The years that the reference is. This year stops at the question time."""
    first, last = inquiry.periods[0].widest
    if len(inquiry.periods) > 1 or not (inquiry.written and is_bounded(first) and is_bounded(last)) or first == last:
        return None
    if civil(first)[1:] != (1, 1) or (civil(last)[1:] != (12, 31) and last != inquiry.asked_on):
        return None
    return civil(first)[0], civil(last)[0]


def _of_years(inquiry: Inquiry, first: int, last: int, test: Occurred) -> list[Choice]:
    """A year may be an edition's label, either half of its season, or when it was decided."""
    days = PartialDate(day_number(first), day_number(last, 12, 31))
    until = min(days.last, inquiry.horizon) if days.first <= inquiry.horizon else days.last
    by_date = dated(inquiry, [Validity.exactly(days.first, until)])
    labelled = inquiry.timeline.once(_labelled_by_year)
    if (test.year_is == "date" and (by_date.certain or by_date.possible)) or not labelled:
        return [_unless_undecided(inquiry, by_date, days)]
    near, years = min(labelled, key=lambda pair: min(abs(year - first) for year in pair[1]))
    found = []
    for end in [min, max] if len(years) > 1 else [min]:
        fits = [each for each, own in labelled if first <= end(own) <= last]
        decided = [each for each in fits if each.days.earliest_end <= inquiry.horizon]
        # When such an edition would have been decided, to judge by the nearest one.
        due = [add_months(near.days.earliest_end, 12 * (year - end(years))) for year in (first, last)]
        if fits and first == last:
            doubt = None
        elif due[0] > inquiry.horizon:
            continue
        else:
            doubt = lacking(inquiry, [(due[0], min(due[1], inquiry.horizon))])
        if decided or doubt:
            label = decided[0].labels[0] if len(decided) == 1 else first if first == last else f"{first} to {last}"
            found.append(Choice(f"for {label}", decided, doubt=doubt))
    # A year in which nothing was decided is no reading, unless labels usually lag their dates.
    lags = civil(near.days.earliest_end)[0] not in years
    if (test.year_is is None or not found) and (by_date.certain or by_date.possible or (lags and by_date.doubt)):
        found += [by_date] if all(list(each.certain) != by_date.certain for each in found) or by_date.doubt else []
    return found or [_unless_undecided(inquiry, by_date, days)]


def _unless_undecided(inquiry: Inquiry, choice: Choice, days: PartialDate) -> Choice:
    if choice.certain or choice.possible or days.last <= inquiry.horizon:
        return choice
    return choice._replace(words=span_words(days, inquiry.now), doubt=_undecided(inquiry))


def _undecided(inquiry: Inquiry) -> Doubt:
    return "beyond_evidence", f"it had not been decided by the question time, {day_words(inquiry.horizon, None)}"


def _labelled(inquiry: Inquiry, label: str) -> Choice:
    timeline, key, words = inquiry.timeline, edition_key(label), f"for edition {label}"
    editions, years = occasions(timeline), years_of(label)
    keys = [set(map(edition_key, each.labels)) for each in editions]
    fits = [each for each, own in zip(editions, keys, strict=True) if key in own]
    if not fits and years and not any(len(years_labelled(each)) > 1 for each in editions):
        # A season, where the record labels by one year: the edition decided from its summer to the next.
        return dated(inquiry, [Validity.exactly(day_number(years[0], 8), day_number(years[1], 7, 31))])
    is_numbered = any(each.isdecimal() and not years_of(each) for own in keys for each in own)
    if not fits and key.isdecimal() and timeline.from_first and not is_numbered:
        fits = list(editions[int(key) - 1 : int(key)])
    if decided := [each for each in fits if each.days.earliest_end <= inquiry.horizon]:
        return Choice(words, decided)
    if fits:
        return Choice(words, doubt=_undecided(inquiry))
    is_later = bool(years and editions) and day_number(years[-1]) > editions[-1].days.latest_end
    if is_later or (key.isdecimal() and timeline.from_first):
        return Choice(words, doubt=("beyond_evidence", inquiry.evidence_ends))
    return Choice(words, doubt=("gap", "the record may lack it"))


def _latest(inquiry: Inquiry) -> Choice:
    """On a day, the last edition decided by then. In a period, any that was the last on one of its days."""
    first, last = inquiry.periods[0].earliest_start, inquiry.periods[-1].latest_end
    everyone = [each for each in occasions(inquiry.timeline) if each.days.earliest_end <= last]
    before = [each for each in everyone if _is_within(inquiry, each, Validity.exactly(EARLIEST, first))]
    since = max((each.days.earliest_end for each in before), default=EARLIEST)
    standing = [each for each in before if each.days.latest_end >= since]
    later = everyone[len(before) :] if everyone[: len(before)] == before else [e for e in everyone if e not in before]
    doubt = lacking(inquiry, [(since + 1 if before else EARLIEST, last)])
    if last > inquiry.timeline.last_confirmed:
        doubt = "beyond_evidence", inquiry.evidence_ends
    elif not inquiry.timeline.editions and before:
        doubt = None  # like an open term, the last row stands until the next
    words = f"as the latest {inquiry.when}"
    if first == last:
        return Choice(words, (), standing + later, doubt, is_one_of=bool(before))
    within = [each for each in later if any(_is_within(inquiry, each, period) for period in inquiry.periods)]
    began_known = len(standing) == 1 and not lacking(inquiry, [(since + 1, first)]) and len(inquiry.periods) == 1
    if began_known and all(each.days.earliest_end >= first for each in later):
        within += standing
    return Choice(words, within, [each for each in standing + later if each not in within], doubt)
