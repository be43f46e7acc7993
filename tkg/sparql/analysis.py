"""Succession chains, contemporaries, and the shortest link between two people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

import networkx as nx

from tkg.model.cells import Cell, table_html
from tkg.model.dates import Day, is_bounded, iso_day
from tkg.model.days import Span, difference, union
from tkg.model.errors import InputError
from tkg.model.fact import Entity
from tkg.model.result import Evidence, Record, evidence_of
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import Verifier, pipeline_of
from tkg.sparql.naming import entity_named, timeline_named
from tkg.sparql.tenures import HANDOVER_DAYS, all_timelines, certain_days, handovers, has_one_seat, is_office

_LONGEST_GAP_IN_A_CHAIN = 31


class Succession(Record):
    """An office's terms in unbroken chains. Between two chains it was vacant, or the capture lacks a holder."""

    office: str
    chains: list[list[Evidence]]

    def _repr_html_(self) -> str:
        return table_html(*table_of(self))


class Overlap(Record):
    """Days on which two people certainly both held office, and the ids of the two facts that say so."""

    person: str
    office: str
    other: str
    other_office: str
    start: str
    end: str
    days: int
    facts: list[str]


class Overlaps(Record):
    overlaps: list[Overlap]

    def _repr_html_(self) -> str:
        return table_html(*table_of(self))


def table_of(found: Succession | Overlaps) -> tuple[list[str], list[list[Cell]]]:
    if isinstance(found, Overlaps):
        header = [name for name in Overlap.model_fields if name != "facts"]
        return header, [[getattr(overlap, name) for name in header] for overlap in found.overlaps]
    terms = ((number, term) for number, chain in enumerate(found.chains, 1) for term in chain)
    header = ["chain", "holder", "start", "end", "end_kind", "acting"]
    return header, [[number, term.object, term.start, term.end, term.end_kind, term.acting] for number, term in terms]


class _Stint(NamedTuple):
    """A run of days on which someone certainly held an office."""

    first: Day
    last: Day
    holder: Entity
    place: tuple[str, str]
    title: str
    fact: str


def succession(office: str, *, verifier: Verifier | None = None) -> Succession:
    """Who handed an office to whom. A chain breaks where more than 31 days must lie between two terms."""
    timeline = timeline_named(office, pipeline_of(verifier))
    if not has_one_seat(timeline):
        raise InputError(f"Several can be {timeline.title} at once, so it has no succession; use `tkg timeline`.")
    positions = {term.fact.id: position for position, term in enumerate(timeline.terms)}
    network: nx.DiGraph[int] = nx.DiGraph()
    network.add_nodes_from(positions.values())
    network.add_edges_from(
        (positions[earlier.fact.id], positions[later.fact.id])
        for earlier, later in handovers(timeline)
        if _is_unbroken(earlier, later)
    )
    chains = sorted(map(sorted, nx.weakly_connected_components(network)))
    return Succession(office=timeline.title, chains=[[evidence_of(timeline.terms[n]) for n in c] for c in chains])


def contemporaries(person: str, office: str | None = None, *, verifier: Verifier | None = None) -> Overlaps:
    """Who held any office, or the one named, while a person held one. Those who shared most days come first."""
    pipeline = pipeline_of(verifier)
    centre = entity_named(person, pipeline)
    own_timelines = {timeline.key: timeline for timeline, _ in pipeline.graph.career(centre.id)}.values()
    own = [stint for stint in _stints(own_timelines) if stint.holder.id == centre.id]
    network: nx.MultiGraph[str] = nx.MultiGraph()
    network.add_node(centre.id)
    for theirs in _stints([timeline_named(office, pipeline)] if office else all_timelines(pipeline.graph)):
        for overlap in _overlaps(own, [theirs]) if theirs.holder.id != centre.id else ():
            network.add_edge(centre.id, theirs.holder.id, days=overlap.days, overlap=overlap)
    shared_days = dict(network.degree(weight="days"))
    edges: Iterable[tuple[str, str, Overlap]] = network.edges(centre.id, data="overlap")
    ranked = sorted(edges, key=lambda edge: (-shared_days[edge[1]], edge[2].other, edge[1], edge[2].start))
    return Overlaps(overlaps=[overlap for _, _, overlap in ranked])


def shortest_link(person: str, other: str, *, verifier: Verifier | None = None) -> Overlaps:
    """The fewest steps from one person to another, each between two who held office at once. Empty if none."""
    pipeline = pipeline_of(verifier)
    source, target = entity_named(person, pipeline).id, entity_named(other, pipeline).id
    if source == target:
        raise InputError(f"{person!r} and {other!r} are one person; name two.")
    search = _Search(_stints(all_timelines(pipeline.graph)))
    network: nx.Graph[str] = nx.empty_graph([source, target, *search.stints])
    for edge in nx.generic_bfs_edges(network, source, search.new_contemporaries):
        network.add_edge(*edge)
        if edge[1] == target:
            steps = pairwise(search.stints[one] for one in nx.shortest_path(network, source, target))
            return Overlaps(overlaps=[max(_overlaps(*step), key=lambda overlap: overlap.days) for step in steps])
    return Overlaps(overlaps=[])


class _Search:
    """Finds edges as a breadth-first search needs them, since all who share a day would make a vast clique."""

    def __init__(self, stints: Iterable[_Stint]) -> None:
        self._unreached = list(stints)
        self._swept: list[Span] = []  # no unreached stint has any of these days
        self.stints: dict[str, list[_Stint]] = defaultdict(list)
        for stint in self._unreached:
            self.stints[stint.holder.id].append(stint)

    def new_contemporaries(self, holder: str) -> Iterator[str]:
        for own in self.stints[holder]:
            if difference([(own.first, own.last)], self._swept):
                yield from (stint.holder.id for stint in self._reach_from(own))

    def _reach_from(self, own: _Stint) -> list[_Stint]:
        near = [stint for stint in self._unreached if stint.first <= own.last and own.first <= stint.last]
        reached = {stint for stint in near if stint.holder == own.holder or _shared(own, stint)}
        self._unreached = [stint for stint in self._unreached if stint not in reached]
        handed_over = [(stint.first, stint.last) for stint in near if stint not in reached]
        self._swept = union([*self._swept, *difference([(own.first, own.last)], handed_over)])
        # Long careers first: they make the better-known links, and sweep most days at once.
        return sorted(reached, key=lambda stint: (stint.first - stint.last, stint.fact, stint.first))


def _is_unbroken(earlier: Term, later: Term) -> bool:
    gap = later.validity.earliest_start - earlier.validity.latest_end - 1
    return earlier.end_kind == "dated" and later.fact.start is not None and gap <= _LONGEST_GAP_IN_A_CHAIN


def _stints(timelines: Iterable[Timeline]) -> Iterator[_Stint]:
    for timeline in filter(is_office, timelines):
        certain, place = certain_days(timeline), (timeline.subject.id, timeline.relation)
        for term in timeline.terms:
            for first, last in certain.get(term.fact.id, ()):
                if is_bounded(first) and is_bounded(last):
                    yield _Stint(first, last, term.holder, place, timeline.title, term.fact.id)


def _shared(one: _Stint, other: _Stint) -> Span | None:
    first, last = max(one.first, other.first), min(one.last, other.last)
    return (first, last) if last - first >= (HANDOVER_DAYS if one.place == other.place else 0) else None


def _overlaps(own: list[_Stint], theirs: list[_Stint]) -> Iterator[Overlap]:
    for one, other in product(own, theirs):
        if days := _shared(one, other):
            yield Overlap(
                person=one.holder.name,
                office=one.title,
                other=other.holder.name,
                other_office=other.title,
                start=iso_day(days[0]),
                end=iso_day(days[1]),
                days=days[1] - days[0] + 1,
                facts=[one.fact, other.fact],
            )
