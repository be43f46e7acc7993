"""Which rows of a measure are the period that is meant. Each way to take the words is one reading."""

from collections.abc import Sequence
from typing import NamedTuple

from tkg.model.dates import Day, PartialDate, add_months, civil, day_number, is_bounded
from tkg.model.days import Span
from tkg.model.editions import edition_key
from tkg.model.finding import Reason
from tkg.model.proposition import Measured
from tkg.model.timeline import Term
from tkg.verifier.explanations import day_words, span_words
from tkg.verifier.holding import nearest_terms
from tkg.verifier.inquiry import Inquiry

_YEAR = 366
_SLACK = 7  # a year of 52 or 53 weeks ends up to a week from the month's end
_SHORTEST_PERIOD = 27
_PERIODS_TRUSTED = 2


class Period(NamedTuple):
    words: str
    rows: list[Term]
    """A number that agrees with one of these passes."""
    doubt: tuple[Reason, str] | None = None
    """Why no other number fails, as the end of a sentence."""
    rivals: Sequence[Term] = ()
    """Rows that may be meant instead."""
    nearest: Sequence[Term] = ()
    may_be_outdated: bool = False
    """A later period had ended, and is not recorded."""


def periods_meant(inquiry: Inquiry, test: Measured) -> list[Period]:
    rows = [term for term in inquiry.timeline.terms if is_bounded(term.validity.latest_end)]
    rows = [row for row in rows if not row.fact.start_scheduled]
    if test.ending:
        return [_ending(inquiry, rows, test.ending, test.months)]
    if test.year:
        return _of_year(inquiry, rows, test.year, test)
    if not inquiry.periods:
        return [Period("at any time", _of_length(rows, test.months), ("gap", ", and the words give no period"))]
    first, last = inquiry.periods[0].earliest_start, inquiry.periods[-1].latest_end
    if test.latest:
        return [_latest(inquiry, _of_length(rows, test.months), day) for day in dict.fromkeys((last, first))]
    if is_bounded(first) and PartialDate(first, last).precision == "year":
        return _of_year(inquiry, rows, civil(first)[0], test)
    return [_exactly(inquiry, rows, (first, last))]


def _months(row: Term) -> int:
    return round((row.validity.latest_end - row.validity.earliest_start + 1) * 12 / 365)


def _of_length(rows: list[Term], months: int | None) -> list[Term]:
    return rows if months is None else [row for row in rows if _months(row) == months]


def _is_on_a_day(row: Term) -> bool:
    return row.validity.earliest_start == row.validity.latest_end


def _exactly(inquiry: Inquiry, rows: list[Term], days: Span) -> Period:
    """The rows for these days. Counts that were taken on one day stand for any period around it."""
    first, last = days
    slack = _SLACK if last - first >= _SHORTEST_PERIOD else 0
    found = [row for row in rows if abs(row.validity[0] - first) <= slack and abs(row.validity[3] - last) <= slack]
    words = span_words(days, inquiry.now)
    if not found and all(map(_is_on_a_day, rows)):
        found = [row for row in rows if first <= row.validity[0] <= min(last, inquiry.horizon)]
        if found and last - first > _YEAR:
            return Period(words, found, ("gap", ", and nothing is recorded between"))
    return _period(inquiry, words, found, rows, last)


def _period(inquiry: Inquiry, words: str, found: list[Term], rows: list[Term], last: Day) -> Period:
    if ended := [row for row in found if row.validity.latest_end <= inquiry.horizon]:
        return Period(words, ended)
    nearest = nearest_terms([row for row in rows if row.validity.latest_end <= inquiry.horizon], last)
    if found or last >= inquiry.horizon:
        return Period(words, [], ("beyond_evidence", ", which had not ended by the question time"), nearest=nearest)
    if last > inquiry.timeline.last_confirmed:
        return Period(words, [], ("beyond_evidence", f", and {inquiry.evidence_ends}"), nearest=nearest)
    return Period(words, [], ("gap", ", and no other period's figure stands for it"), nearest=nearest)


def _ending(inquiry: Inquiry, rows: list[Term], ending: PartialDate, months: int | None) -> Period:
    slack = _SLACK if ending.precision in ("day", "month") else 0
    found = [row for row in _of_length(rows, months) if ending.first - slack <= row.validity[3] <= ending.last + slack]
    length = f"{months} months" if months else "period"
    return _period(inquiry, f"for the {length} ending {span_words(ending, inquiry.now)}", found, rows, ending.last)


def _of_year(inquiry: Inquiry, rows: list[Term], year: int, test: Measured) -> list[Period]:
    """A year or a part of it, by the calendar or as the subject counts its own years."""
    months = test.months or 12
    label = " ".join([*([f"{'q' if months == 3 else 'h'} {test.part}"] if test.part else []), f"fy {year}"])
    if test.fiscal and (
        found := [row for row in _of_length(rows, months) if label in map(edition_key, row.fact.edition)]
    ):
        return [_period(inquiry, f"for {found[0].fact.edition[0]}", found, rows, found[0].validity.latest_end)]
    if months < 12 and not test.part:
        return [_ending(inquiry, rows, PartialDate.of(year), months)]

    def part_of(year_begins: Day) -> Period:
        first = add_months(year_begins, months * ((test.part or 1) - 1))
        return _exactly(inquiry, rows, (first, add_months(first, months) - 1))

    calendar = part_of(day_number(year))
    annual = nearest_terms(_of_length(rows, 12), day_number(year, 7), most=1)
    month = civil(annual[0].validity.earliest_start + _SLACK)[1] if annual else 1
    if month == 1:
        return [calendar]
    # A year that ends in the spring is named after its start by some, and its end by others.
    own = [part_of(day_number(each, month)) for each in ((year - 1, year) if month <= 4 else (year - 1,))]
    if test.fiscal:
        return own
    if calendar.rows:
        return [calendar, *(own if test.part else ())]
    return [each._replace(doubt=each.doubt or ("gap", ", and the calendar's period is not recorded")) for each in own]


def _latest(inquiry: Inquiry, rows: list[Term], day: Day) -> Period:
    words = f"for a period that had ended by {day_words(day, inquiry.now)}"
    ended = [row for row in rows if row.validity.latest_end <= day]
    if not ended:
        return Period(words, [], ("gap", ""))
    end = max(row.validity.latest_end for row in ended)
    found = [row for row in ended if row.validity.latest_end == end]
    length = min(_YEAR if _is_on_a_day(row) else row.validity[3] - row.validity[0] + 1 for row in found)
    if day - end > _PERIODS_TRUSTED * length:
        why = f" after {day_words(end, inquiry.now)}, which is over two periods before the time meant"
        return Period("for any period", [], ("beyond_evidence", why), nearest=found)
    # The latest whole year, the period that is running, and the last one that had been published may be meant.
    rivals = _of_length(ended, 12)[-1:] if any(_months(row) < 12 for row in found) else []
    rivals += [row for row in rows if row.validity.earliest_start <= day < row.validity.latest_end]
    if all(row.fact.published > day for row in found):
        rivals += sorted((row for row in ended if row.fact.published <= day), key=lambda row: row.validity[3])[-2:]
    rivals = [row for row in rivals if row not in found and (row in ended or row.validity[3] <= inquiry.horizon)]
    return Period(words, found, rivals=rivals, may_be_outdated=day - end > length)
