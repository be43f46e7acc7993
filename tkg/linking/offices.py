"""Which of a subject's timelines some wordings name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tkg.graph.catalogue import relation_named, split_office
from tkg.graph.graph import Graph
from tkg.language.lexicon import HEAD, Fit, Wording
from tkg.linking.entities import names_of
from tkg.model.fact import DATE_OF_DEATH, OFFICEHOLDER, Entity
from tkg.model.timeline import Timeline

_ROLES = ("head of state", "head of government")
POSITION_HELD = "position held"
# Beside a head of government or a chief executive, these are seldom who "leads".
_CEREMONIAL = frozenset({"monarch", "king", "queen", "emperor", "grand duke", "chairperson"})


class Match(NamedTuple):
    timeline: Timeline
    fit: Fit
    is_lesser: bool = False


def matches(graph: Graph, subject: Entity, wordings: Sequence[Wording]) -> list[Match]:
    """The subject's timelines that these wordings name best."""
    relations = names_of(graph).relations_of(subject.id)
    found: list[Match] = []
    for wording in wordings:
        named = [r for r in relations if wording.relation in (r, catalogue_name(r)) and r != DATE_OF_DEATH]
        if named:
            found += [Match(timeline, wording.fit) for timeline in _timelines(graph, subject, named)]
        elif wording.relation == HEAD:
            found += _top_offices(_timelines(graph, subject, relations))
        elif wording.relation in _ROLES and wording.fit is Fit.SYNONYM:
            offices = _with_role(_timelines(graph, subject, relations), wording.relation)
            found += [Match(timeline, Fit.FALLBACK) for timeline in offices]
    best = min((match.fit for match in found), default=None)
    return list({match.timeline.key: match for match in found if match.fit == best}.values())


def offices_named(graph: Graph, entity: Entity) -> list[Timeline]:
    """The timelines of an entity that is itself an office, such as "Regius Professor of Greek"."""
    places = [*graph.store.office(entity.id), (entity.id, OFFICEHOLDER)]
    if found := [timeline for place in dict.fromkeys(places) if (timeline := graph.timeline(*place))]:
        return found
    if parts := split_office(entity.name):
        wording = [Wording(parts[0], Fit.SYNONYM)]
        if found := [
            m.timeline for subject in names_of(graph).find(parts[1]) for m in matches(graph, subject, wording)
        ]:
            return found
    held = graph.store.facts_about(entity.id, 1) if POSITION_HELD in graph.catalogued else ()
    if held and catalogue_name(held[0].relation) == POSITION_HELD:
        return list(filter(None, [graph.timeline_backwards(entity.id, held[0].relation)]))
    return []


def offices_held(
    graph: Graph, people: Iterable[Entity], wordings: Sequence[Wording] = (), *, highest: bool = True
) -> list[Timeline]:
    """The timelines on which these people stand: those that the wordings name or, with none, their highest."""
    held = list({timeline.key: timeline for person in people for timeline, _ in graph.career(person.id)}.values())
    if wordings:
        return [t for t in held if any(match.timeline.key == t.key for match in matches(graph, t.subject, wordings))]
    offices = [timeline for timeline in held if is_office(timeline)]
    return [timeline for timeline in offices if highest and roles_of(timeline)] or offices


def catalogue_name(relation: str) -> str:
    known = relation_named(relation)
    return known.name if known else relation


def is_office(timeline: Timeline) -> bool:
    known = relation_named(timeline.relation)
    return not timeline.timeless and (known is None or (known.value == "person" and known.about != "person"))


def roles_of(timeline: Timeline) -> tuple[str, ...]:
    """As declared, or else as offices of that name usually are."""
    known = relation_named(timeline.relation)
    return timeline.roles or ((known.role,) if known and known.role else ())


def _timelines(graph: Graph, subject: Entity, relations: Iterable[str]) -> list[Timeline]:
    return [timeline for relation in relations if (timeline := graph.timeline(subject.id, relation))]


def _with_role(timelines: Sequence[Timeline], role: str) -> list[Timeline]:
    return [t for t in timelines if role in t.roles] or [t for t in timelines if role in roles_of(t)]


def _top_offices(timelines: Sequence[Timeline]) -> list[Match]:
    top = {timeline.key: timeline for role in (HEAD, *_ROLES) for timeline in _with_role(timelines, role)}.values()
    ceremonial = [catalogue_name(timeline.relation) in _CEREMONIAL for timeline in top]
    return [
        Match(timeline, Fit.FALLBACK, is_lesser=lesser and not all(ceremonial))
        for timeline, lesser in zip(top, ceremonial, strict=True)
    ]
