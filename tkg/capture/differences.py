"""What changed between two captures: the world, the record of the past, or the coverage."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import groupby
from operator import itemgetter

from pydantic import Field

from tkg.capture.moments import day_of, read_moment
from tkg.capture.opening import Capture
from tkg.graph.graph import Graph
from tkg.graph.keys import fold
from tkg.graph.shapes import dated_term
from tkg.graph.terms import term_of
from tkg.model.dates import PartialDate
from tkg.model.errors import InputError
from tkg.model.fact import DATE_OF_DEATH, Fact
from tkg.model.result import Evidence, Record, evidence_of
from tkg.model.timeline import Term

Pair = tuple[Fact, Fact]
Key = Callable[[Fact], Hashable]
Fits = Callable[[Fact, Fact], bool]


class Change(Record):
    before: Evidence | None
    after: Evidence | None
    fields: list[str] = Field(default_factory=list)
    """In a correction, what was restated."""


class Differences(Record):
    """`began` and `ended` happened in the world. A term can be both `ended` and `corrected`."""

    earlier: str
    later: str
    began: list[Change]
    ended: list[Change]
    corrected: list[Change]
    added: list[Change]
    lost: list[Change]
    unchanged: int


def differences(earlier: Capture, later: Capture) -> Differences:
    """Memory grows with the changes, not with the captures."""
    if earlier.known_at > later.known_at:
        raise InputError(f"{earlier.folder} has the later cut. Give the earlier capture first.")
    sorter = _Sorter(earlier, later)
    gone: list[Fact] = []
    new: list[Fact] = []
    for before, after in _timelines(earlier, later):
        for pair in _paired(before, after, _holder_and_dates):
            sorter.compare(*pair)
        gone += before
        new += after
    for pair in _matches(gone, new, sorter.overlap):
        sorter.compare(*pair)
    for fact in new:
        sorter.place_new(fact)
    changes = sorter.changes | {"lost": [sorter.change(fact, None) for fact in gone]}
    return Differences(earlier=earlier.store.label, later=later.store.label, unchanged=sorter.unchanged, **changes)


def _timelines(earlier: Capture, later: Capture) -> Iterator[tuple[list[Fact], list[Fact]]]:
    def keyed(capture: Capture, side: int) -> Iterator[tuple[tuple[str, str], int, Fact]]:
        return (((fact.subject.id, fact.relation.lower()), side, fact) for fact in capture.store.all_facts())

    for _, group in groupby(heapq.merge(keyed(earlier, 0), keyed(later, 1), key=itemgetter(0)), itemgetter(0)):
        sides: tuple[list[Fact], list[Fact]] = ([], [])
        for _, side, fact in group:
            sides[side].append(fact)
        yield sides


def _holder_and_dates(fact: Fact) -> Hashable:
    return fact.object.id, fact.start, fact.end, fact.acting


def _timeline(fact: Fact) -> Hashable:
    return fold(fact.subject.name), fact.relation.lower()


def _matches(gone: list[Fact], new: list[Fact], overlap: Fits) -> Iterator[Pair]:
    """Pair the rows that speak of one term, surest first, and take them out of the lists."""
    yield from _paired(gone, new, lambda fact: fact.id, _share_an_entity)
    yield from _paired(gone, new, lambda fact: (_timeline(fact), fold(fact.object.name), fact.start))
    yield from _paired(gone, new, lambda fact: (fact.subject.id, fact.relation.lower(), fact.object.id), overlap)
    yield from _paired(gone, new, lambda fact: (_timeline(fact), fold(fact.object.name)), overlap)
    yield from _paired(gone, new, lambda fact: (_timeline(fact), fact.start, fact.end), _is_restated_value)


def _paired(gone: list[Fact], new: list[Fact], key: Key, fits: Fits = lambda _, __: True) -> list[Pair]:
    waiting: dict[Hashable, list[Fact]] = defaultdict(list)
    for fact in new:
        waiting[key(fact)].append(fact)
    pairs: list[Pair] = []
    for fact in gone:
        candidates = waiting.get(key(fact), [])
        index = next((index for index, other in enumerate(candidates) if fits(fact, other)), None)
        if index is not None:
            pairs.append((fact, candidates.pop(index)))
    taken = {id(fact) for pair in pairs for fact in pair}
    for facts in (gone, new):
        facts[:] = [fact for fact in facts if id(fact) not in taken]
    return pairs


def _share_an_entity(before: Fact, after: Fact) -> bool:
    return before.subject.id == after.subject.id or before.object.id == after.object.id


def _term(graph: Graph, fact: Fact) -> Term:
    """The fact read alone, in its timeline's shape."""
    timeline = graph.timeline(fact.subject.id, fact.relation)
    return dated_term(fact, timeline.shape) if timeline and timeline.shape != "state" else term_of(fact, False)


def _is_restated_value(before: Fact, _after: Fact) -> bool:
    return bool(before.start or before.timeless)


class _Sorter:
    def __init__(self, earlier: Capture, later: Capture) -> None:
        self._earlier, self._later = Graph(earlier.store), Graph(later.store)
        moment = read_moment(earlier.known_at)
        self._cut_day, self._first_day_after = day_of(moment), day_of(moment + 1)
        self.changes: dict[str, list[Change]] = {"began": [], "ended": [], "corrected": [], "added": []}
        self.unchanged = 0

    def overlap(self, before: Fact, after: Fact) -> bool:
        """An open term reaches only to its publication here, or every later term of its holder would restate it."""
        term, other = _term(self._earlier, before), _term(self._later, after).validity
        if term.shape == "measure":  # a quarter is not its year
            return term.validity == other
        last = term.validity.earliest_end if term.end_kind == "open" else term.validity.latest_end
        return other.earliest_start < last and term.validity.earliest_start < other.latest_end

    def compare(self, before: Fact, after: Fact) -> None:
        began = before.start_scheduled and not after.start_scheduled
        was_running = before.end_kind == "open" and after.end_kind == "dated"
        ended = was_running and after.end is not None and (after.end.last >= self._cut_day or after.end == before.end)
        restated = {
            "subject": before.subject.id != after.subject.id and _timeline(before) != _timeline(after),
            "relation": before.relation.lower() != after.relation.lower(),
            "object": before.object.id != after.object.id and before.object.name != after.object.name,
            "start": before.start != after.start and not began,
            "end": (before.end, before.end_kind) != (after.end, after.end_kind) and not ended,
            "acting": before.acting != after.acting,
            "ordinal": before.ordinal != after.ordinal,
            "timeless": before.timeless != after.timeless,
            "edition": before.edition != after.edition,
        }
        fields = [field for field, differs in restated.items() if differs]
        for kind, applies in (("began", began), ("ended", ended), ("corrected", fields)):
            if applies:
                self.changes[kind].append(self.change(before, after, fields if kind == "corrected" else []))
        self.unchanged += not (began or ended or fields)

    def place_new(self, fact: Fact) -> None:
        start = PartialDate.from_iso(fact.object.name) if fact.relation == DATE_OF_DEATH else fact.start
        began = start is not None and start.last >= self._first_day_after and not fact.start_scheduled
        self.changes["began" if began or self._is_next_figure(fact) else "added"].append(self.change(None, fact))

    def _is_next_figure(self, fact: Fact) -> bool:
        """A figure is news when it comes out, which is after its period has ended."""
        known = self._earlier.timeline(fact.subject.id, fact.relation)
        if not known or known.shape != "measure" or fact.published < self._first_day_after:
            return False
        return _term(self._later, fact).validity.latest_end > max(term.validity.latest_end for term in known.terms)

    def change(self, before: Fact | None, after: Fact | None, fields: list[str] | None = None) -> Change:
        was = evidence_of(_term(self._earlier, before)) if before else None
        now = evidence_of(_term(self._later, after)) if after else None
        return Change(before=was, after=now, fields=fields or [])
