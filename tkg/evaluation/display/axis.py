"""Where each fact lies on a time axis, for the terminal and for pictures alike."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from tkg.evaluation.display.captions import dates_of, days_of, labels_of
from tkg.evaluation.display.line import line_of
from tkg.model.dates import EARLIEST, Day, PartialDate, civil, day_number, is_bounded, iso_day
from tkg.model.days import Span
from tkg.model.result import Evidence, Interval

Stroke = Literal["certain", "uncertain", "unknown", "open", "event", "period"]

LEGEND: dict[Stroke, str] = {
    "certain": "held",
    "uncertain": "date not exact",
    "unknown": "date not known",
    "open": "not known to have ended",
    "event": "happened",
    "period": "period measured",
}

_MARGIN = 0.06  # of the axis, so that an open end has room to show
_SHORTEST_MARGIN_DAYS = 3
_UNKNOWN_REACH = 0.1  # of the axis, for an end or a start with no date
_MOST_BARS_WITH_A_LINE = 12
_MONTH_STEPS = (1, 2, 3, 6)
_DAY_STEPS = (1, 2, 7, 14)


class Bar(NamedTuple):
    label: str
    dates: str
    strokes: list[tuple[Stroke, float, float]]
    """Each runs between two shares of the axis. Later ones are drawn over earlier ones."""


class Chart:
    def __init__(
        self, facts: Sequence[Evidence], reference: Sequence[Interval] = (), *, every_bar: bool = False
    ) -> None:
        """A long series of numbers is drawn as its line alone, unless `every_bar` is set."""
        meant = [PartialDate.from_iso(f"[{one.start or ''}..{one.end or ''}]") for one in reference]
        written = [span for fact in facts for span in (days_of(fact), _date(fact.end)) if span]
        days = [day for span in (*written, *meant) for day in span if is_bounded(day)]
        self.is_dated = bool(days)
        first, last = min(days, default=0), max(days, default=0) + 1
        margin = max(round((last - first) * _MARGIN), _SHORTEST_MARGIN_DAYS)
        self._first, self._days = first - margin // 2, last - first + margin // 2 + margin
        self.marks = [self._shares(span) for span in meant]
        self.line = line_of(facts, self._share)
        if self.line and len(facts) > _MOST_BARS_WITH_A_LINE and not every_bar:
            facts = ()
        self.bars = [
            Bar(label, dates_of(fact), list(self._strokes(fact)))
            for label, fact in zip(labels_of(facts), facts, strict=True)
        ]

    @property
    def legend(self) -> dict[Stroke, str]:
        used = {stroke for bar in self.bars for stroke, _, _ in bar.strokes}
        return {stroke: words for stroke, words in LEGEND.items() if stroke in used}

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Up to about `most` round dates, with their shares of the axis."""
        if not self.is_dated:
            return []
        ticks = _ticks(self._first, self._first + self._days, max(most, 2))
        return [(self._share(day), label) for day, label in ticks if 0 <= day - self._first < self._days]

    def _share(self, day: Day) -> float:
        return min(max((day - self._first) / self._days, 0), 1)

    def _shares(self, span: Span) -> tuple[float, float]:
        return self._share(span[0]), self._share(span[1] + 1)

    def _strokes(self, fact: Evidence) -> Iterator[tuple[Stroke, float, float]]:
        if fact.shape != "state" and (days := days_of(fact)):
            first, last = self._shares(days)
            middle = (first + last) / 2
            yield ("period", first, last) if fact.shape == "measure" else ("event", middle, middle)
            return
        start, confirmed = _date(fact.start), _date(fact.confirmed)
        end = _date(fact.end) if fact.end_kind == "dated" else None
        known = [date for date in (start, confirmed, end) if date]
        if not known:
            yield "unknown", 0, 1
            return
        first, last = self._shares((known[0].first, known[-1].last))
        if fact.end_kind == "open":
            yield "open", last, 1
        elif not end:
            yield "unknown", last, min(last + _UNKNOWN_REACH, 1)
        if not start:
            yield "unknown", max(first - _UNKNOWN_REACH, 0), first
        if any(date.first < date.last for date in known):
            yield "uncertain", first, last
        if known[0].last <= known[-1].first:
            yield "certain", *self._shares((known[0].last, known[-1].first))


def in_drawing_order(facts: Sequence[Evidence]) -> list[Evidence]:
    """Each timeline's facts together, earliest first. A result lists them by how much they matter."""
    by_place: dict[tuple[str, str], list[Evidence]] = {}
    for fact in sorted(facts, key=lambda fact: PartialDate.from_iso(fact.start).first if fact.start else EARLIEST):
        by_place.setdefault((fact.subject, fact.relation), []).append(fact)
    return [fact for together in by_place.values() for fact in together]


def _date(iso: str | None) -> PartialDate | None:
    return PartialDate.from_iso(iso) if iso else None


def _ticks(first: Day, last: Day, most: int) -> list[tuple[Day, str]]:
    days_apart = (last - first) / most
    (first_year, first_month, _), (last_year, last_month, _) = civil(first), civil(last)
    # A day's label is twice as wide as a year's.
    if day_step := next((step for step in _DAY_STEPS if step >= days_apart * 2), None):
        return [(day, iso_day(day)) for day in range(first + 1, last, day_step)]
    if month_step := next((step for step in _MONTH_STEPS if step * 30 >= days_apart * 1.3), None):
        months = range(first_year * 12 + first_month - 1, last_year * 12 + last_month)
        dates = [PartialDate.of(month // 12, month % 12 + 1) for month in months if month % month_step == 0]
        return [(date.first, date.iso) for date in dates]
    step = next(n * 10**power for power in count() for n in (1, 2, 5) if n * 10**power * 365 >= days_apart)
    # There is no year 0, so a round year BC is one after a round astronomical year.
    years = [year + (year <= 0) for year in range(first_year // step * step, last_year + 1, step)]
    return [(day_number(year), PartialDate.of(year).words) for year in dict.fromkeys(years)]
