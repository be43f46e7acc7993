"""What the RDF view and the graph analysis both derive from a timeline."""

from collections.abc import Iterator
from itertools import pairwise

from tkg.graph.catalogue import relation_named
from tkg.graph.graph import Graph
from tkg.graph.spells import spells_of
from tkg.model.dates import is_bounded
from tkg.model.days import Span, difference, intersection, union
from tkg.model.fact import OFFICEHOLDER
from tkg.model.timeline import Term, Timeline

HANDOVER_DAYS = 2  # the day itself, and one more by which sources may differ


def all_timelines(graph: Graph) -> Iterator[Timeline]:
    return filter(None, (graph.timeline(subject.id, relation) for subject, relation in graph.store.timelines()))


def is_office(timeline: Timeline) -> bool:
    """Whether its objects are holders. A relation that the catalogue lacks is taken for an office."""
    relation = None if timeline.relation == OFFICEHOLDER else relation_named(timeline.relation)
    if timeline.timeless or timeline.shape != "state" or timeline.has_figures or (relation and not relation.is_office):
        return False
    return any(term.holder.kind == "entity" for term in timeline.terms)


def has_one_seat(timeline: Timeline) -> bool:
    """Or at least no sign of a second. Events and measures have no seats."""
    return timeline.shape == "state" and timeline.seats in (1, None)


def certain_days(timeline: Timeline) -> dict[str, list[Span]]:
    """By fact id, the days of a term on which its holder held under every reading, and no source objects."""
    days: dict[str, list[Span]] = {}
    for spell in spells_of(timeline, timeline.terms):
        sure = difference([(spell.validity.latest_start, spell.validity.earliest_end)], spell.disputed)
        for term in spell.terms:
            days[term.fact.id] = intersection(sure, [term.validity.widest])
    return days


def gaps(timeline: Timeline) -> list[Span]:
    """The days between two terms that no reading gives to any holder."""
    held = union(term.validity.widest for term in timeline.terms if term.shape != "event")
    return [(before[1] + 1, after[0] - 1) for before, after in pairwise(held)]


def overlaps(timeline: Timeline) -> Iterator[tuple[Term, Term]]:
    """On one seat, each term with those of other holders that certainly began in it, and not as a handover."""
    sitting: list[Term] = []
    for term in sorted(timeline.terms, key=lambda term: term.validity.latest_start) if has_one_seat(timeline) else ():
        past_handover = term.validity.latest_start + HANDOVER_DAYS
        if is_bounded(past_handover) and term.validity.earliest_end >= past_handover:
            sitting = [earlier for earlier in sitting if earlier.validity.earliest_end >= past_handover]
            yield from ((earlier, term) for earlier in sitting if earlier.holder.id != term.holder.id)
            sitting.append(term)


def handovers(timeline: Timeline) -> Iterator[tuple[Term, Term]]:
    """Each term with the one recorded before it. A full holder also follows the full holder before any stand-ins."""
    if not has_one_seat(timeline):
        return
    previous: Term | None = None
    previous_full: Term | None = None
    for term in timeline.terms:
        if term.fact.start_scheduled or not (term.fact.start or term.fact.end or term.fact.confirmed):
            continue
        if previous:
            yield previous, term
        if term.is_full:
            if previous_full and previous_full is not previous:
                yield previous_full, term
            previous_full = term
        previous = term
