"""What deserves a second look in a capture, although it breaks no rule."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Literal

from tkg.graph.graph import Graph
from tkg.graph.store import Store
from tkg.model.dates import Day, is_bounded, iso_bound
from tkg.model.days import Span, covered, difference, union
from tkg.model.result import Record
from tkg.model.timeline import Term, Timeline

_HANDOVER_DAYS = 2
_USUAL_VACANCY_DAYS = 31
_UNCONFIRMED_DAYS = 365
_LONGEST_LIKELY_DAYS = 60 * 365


class Remark(Record):
    kind: Literal["overlap", "conflict", "gap", "stale"]
    timeline: str
    start: str | None
    end: str | None
    holders: list[str]
    note: str


def review(store: Store) -> Iterator[Remark]:
    graph = Graph(store)
    for subject, relation in store.timelines():
        timeline = graph.timeline(subject.id, relation)
        if timeline and timeline.shape != "state":
            yield from _conflicts(timeline)
        elif timeline and not timeline.timeless:
            yield from chain(_overlaps(timeline), _conflicts(timeline), _gaps(timeline), _stale(timeline, store.cut))


def _remark(
    kind: Literal["overlap", "conflict", "gap", "stale"], timeline: Timeline, days: Span, terms: list[Term], note: str
) -> Remark:
    holders = list(dict.fromkeys(term.holder.name for term in terms))
    start, end = map(iso_bound, days)
    return Remark(kind=kind, timeline=timeline.title, start=start, end=end, holders=holders, note=note)


def _overlaps(timeline: Timeline) -> Iterator[Remark]:
    if not timeline.seats:
        return
    full = [term for term in timeline.terms if term.is_full]
    held: dict[str, list[Span]] = defaultdict(list)
    for term in full:
        held[term.holder.id].append((term.validity.latest_start, term.validity.earliest_end))
    for first, last in covered(chain.from_iterable(map(union, held.values())), timeline.seats + 1):
        if last - first >= _HANDOVER_DAYS:
            terms = [t for t in full if t.validity.latest_start < last and first < t.validity.earliest_end]
            yield _remark("overlap", timeline, (first, last), terms, f"more holders than seats ({timeline.seats})")


def _conflicts(timeline: Timeline) -> Iterator[Remark]:
    disputing: dict[Span, list[Term]] = defaultdict(list)
    for term in timeline.terms:
        for days in term.disputed:
            disputing[days].append(term)
    for days, terms in disputing.items():
        yield _remark("conflict", timeline, days, terms, "rows disagree about these days")


def _gaps(timeline: Timeline) -> Iterator[Remark]:
    possible = union(term.validity.widest for term in timeline.terms if not term.fact.start_scheduled)
    if timeline.seats and possible:
        for first, last in difference([(possible[0][0], possible[-1][1])], possible):
            if last - first >= _USUAL_VACANCY_DAYS:
                yield _remark("gap", timeline, (first, last), [], "nobody is recorded")


def _stale(timeline: Timeline, cut: Day) -> Iterator[Remark]:
    for term in timeline.terms:
        if term.fact.end_kind == "open" and not term.fact.start_scheduled and (note := _why_stale(term, cut)):
            yield _remark("stale", timeline, term.validity.widest, [term], note)


def _why_stale(term: Term, cut: Day) -> str | None:
    start = term.validity.latest_start
    if term.end_kind != "open":
        return "left open, but a successor, a death or another row ends it"
    if term.fact.end and term.fact.end.last < cut:
        return f"its planned end, {term.fact.end.iso}, has passed"
    if term.confirmed and cut - term.confirmed.last > _UNCONFIRMED_DAYS:
        return f"last confirmed {term.confirmed.iso}, over a year before the cut"
    if not term.fact.confirmed and is_bounded(start) and cut - start > _LONGEST_LIKELY_DAYS:
        return "open for over 60 years, and never confirmed"
    return None
