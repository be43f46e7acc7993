"""A capture as RDF: what each source stated, and beside it what the verifier derives."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain

from tkg.capture.opening import Capture
from tkg.graph.catalogue import relation_named
from tkg.graph.graph import Graph
from tkg.graph.store import Store
from tkg.model.dates import Day, PartialDate, is_bounded
from tkg.model.days import Span
from tkg.model.fact import MANY, NAMED_PERIOD, Declaration, Entity, Fact, Source
from tkg.model.quantity import read_quantity
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import ALWAYS
from tkg.sparql.nodes import (
    Node,
    Properties,
    boolean,
    date_literal,
    described,
    entity_node,
    if_set,
    integer,
    named,
    node,
    part_of,
    text,
    texts,
    timeline_node,
    triple,
    typed,
    wikidata_node,
)
from tkg.sparql.tenures import all_timelines, certain_days, gaps, handovers, is_office, overlaps
from tkg.sparql.wikidata_view import statements_of

_BOUNDS = ("tkg:earliestStart", "tkg:latestStart", "tkg:earliestEnd", "tkg:latestEnd")
_POSITIONS = {
    "day": ("time:inXSDDate", "xsd:date"),
    "month": ("time:inXSDgYearMonth", "xsd:gYearMonth"),
    "year": ("time:inXSDgYear", "xsd:gYear"),
}
_QUANTITY = re.compile(r"(-?\d+(?:\.\d+)?)(?: (.+))?", re.ASCII)
_ENTITIES_REMEMBERED = 200_000  # past this an entity may be described again, which RDF ignores


def ntriples_of(capture: Capture, size: int, progress: Callable[[int], None] | None = None) -> Iterator[bytes]:
    """In the same order each time, in chunks of about `size` characters. `progress` counts facts."""
    pieces: list[str] = []
    held = 0
    for piece in _pieces(capture, progress):
        pieces.append(piece)
        if (held := held + len(piece)) >= size:
            yield "".join(pieces).encode()
            pieces, held = [], 0
    if pieces:
        yield "".join(pieces).encode()


def _pieces(capture: Capture, progress: Callable[[int], None] | None) -> Iterator[str]:
    store, graph = capture.store, Graph(capture.store)
    yield from _capture(capture)
    seen: set[str] = set()
    periods = filter(None, (graph.timeline(period.id, NAMED_PERIOD) for period in store.periods()))
    for timeline in chain(all_timelines(graph), periods):
        declared = store.declaration(timeline.subject.id, timeline.relation)
        entities = filter(None, (timeline.subject, declared.office, *(term.holder for term in timeline.terms)))
        nodes = {entity: entity_node(entity, store) for entity in dict.fromkeys(entities)}
        facts = {term.fact.id: node("fact", term.fact.id) for term in timeline.terms}
        yield _timeline(timeline, declared, nodes)
        yield from _terms(timeline, nodes, facts, store)
        yield from statements_of(timeline, declared.office, nodes, facts, store.cut)
        if len(seen) > _ENTITIES_REMEMBERED:
            seen.clear()
        for entity, subject in nodes.items():
            if entity.id not in seen:
                seen.add(entity.id)
                yield _entity(entity, subject, store)
        if progress:
            progress(len(timeline.terms))


def _day(subject: Node, name: str, day: Day | None) -> str:
    """A date to compare, and its number to subtract. An unbounded side has neither."""
    if day is None or not is_bounded(day):
        return ""
    return f"{subject} {named(name)} {date_literal(day)} .\n{subject} {named(name + 'Day')} {integer(day)} .\n"


def _iso(date: PartialDate | None) -> Node | None:
    return f'"{date.iso}"' if date else None


def _seats(seats: int | None) -> Node | None:
    return None if seats is None else text("many") if seats == MANY else integer(seats)


def _labels(name: str) -> Properties:
    """Only one is an `rdfs:label`, since a second would double the rows of every query that asks for it."""
    label = text(name)
    return {"rdfs:label": label, "skos:prefLabel": f"{label}@en"}


def _capture(capture: Capture) -> Iterator[str]:
    sources, subject = capture.sources(), node("capture", capture.id)
    properties: Properties = {
        "rdf:type": [named("tkg:Capture"), named("prov:Entity")],
        "rdfs:label": text(capture.store.label),
        "tkg:id": text(capture.id),
        "tkg:knownAt": typed(capture.known_at, "xsd:dateTime"),
        "prov:wasDerivedFrom": [node("source", source.id) for source in sources],
        "dcterms:hasPart": [node("capture", part.id) for part in capture.parts],
    }
    yield described(subject, properties) + _day(subject, "tkg:cut", capture.store.cut)
    for part in capture.parts:
        yield described(node("capture", part.id), {"rdfs:label": text(part.store.label), "tkg:id": text(part.id)})
    yield from map(_source, sources)


def _source(source: Source) -> str:
    properties: Properties = {
        "rdf:type": [named("tkg:Source"), named("prov:Entity")],
        "tkg:id": text(source.id),
        "prov:generatedAtTime": typed(source.published, "xsd:dateTime"),
        "dcterms:title": texts([source.title]),
        "tkg:url": texts([source.url]),
        "tkg:licence": text(source.licence),
        "tkg:credit": texts([source.credit]),
        "tkg:series": texts([source.series]),
        "tkg:digest": texts([source.digest]),
        "tkg:mayEvaluate": boolean(source.may_evaluate),
        "tkg:mayRedistribute": boolean(source.may_redistribute),
    }
    return described(node("source", source.id), properties)


def _entity(entity: Entity, subject: Node, store: Store) -> str:
    item = wikidata_node(entity.wikidata) if entity.wikidata else None
    properties: Properties = {
        "rdf:type": named("tkg:Period") if entity.kind == "period" else None,
        "tkg:id": text(entity.id),
        "tkg:kind": text(entity.kind),
        **_labels(entity.name),
        "skos:altLabel": texts(store.names(entity.id)[1:]),
        "tkg:wikidata": texts([entity.wikidata]),
        "owl:sameAs": item if item != subject else None,
    }
    if entity.kind == "number" and (written := _QUANTITY.fullmatch(entity.name)):
        properties = {**properties, "tkg:amount": typed(written[1], "xsd:decimal"), "tkg:unit": texts([written[2]])}
    return described(subject, properties)


def _timeline(timeline: Timeline, declared: Declaration, nodes: dict[Entity, Node]) -> str:
    catalogued, line = relation_named(timeline.relation), timeline_node(timeline)
    properties: Properties = {
        "rdf:type": [named("tkg:Timeline"), *([named("tkg:Office")] if is_office(timeline) else [])],
        **_labels(timeline.title),
        "tkg:subject": nodes[timeline.subject],
        "tkg:relation": text(timeline.relation),
        "tkg:wikidataProperty": [wikidata_node(one) for one in catalogued.wikidata] if catalogued else None,
        "tkg:office": nodes[declared.office] if declared.office else None,
        "tkg:role": texts(declared.roles),
        "tkg:statedSeats": _seats(declared.seats),
        "tkg:statedCompleteFrom": _iso(declared.complete_from),
        "tkg:fromFirst": boolean(declared.from_first),
        "tkg:seats": _seats(timeline.seats),
        "tkg:seatsInferred": boolean(timeline.seats_inferred),
        "tkg:shape": text(timeline.shape),
        "tkg:statedShape": texts([declared.shape]),
        "tkg:tolerance": None if declared.tolerance is None else typed(f"{declared.tolerance:f}", "xsd:decimal"),
        "tkg:wording": texts(declared.wordings),
    }
    days = _day(line, "tkg:completeFrom", timeline.complete_from)
    days += _day(line, "tkg:lastConfirmed", timeline.last_confirmed)
    return described(line, properties) + days + _spans(line, "gap", gaps(timeline))


def _terms(timeline: Timeline, nodes: dict[Entity, Node], facts: dict[str, Node], store: Store) -> Iterator[str]:
    certain, line = certain_days(timeline), timeline_node(timeline)
    # On a timeline of figures, a term's fact has been given the end that the next start implies.
    rows = store.facts(timeline.subject.id, timeline.relation) if timeline.has_figures else ()
    as_stated = {fact.id: fact for fact in rows if not fact.end}
    for position, term in enumerate(timeline.terms, 1):
        subject = facts[term.fact.id]
        yield _stated(subject, as_stated.get(term.fact.id, term.fact), nodes[timeline.subject], nodes[term.holder])
        yield _derived(subject, term, line, position)
        yield _spans(subject, "certain", certain.get(term.fact.id, [])) + _interval(subject, term)
        if timeline.value_type == "number":
            yield _figure(subject, term.holder.name)
    for earlier, later in handovers(timeline):
        yield triple(facts[later.fact.id], "tkg:follows", facts[earlier.fact.id])
    for earlier, later in overlaps(timeline):
        yield triple(facts[earlier.fact.id], "tkg:overlaps", facts[later.fact.id])


def _stated(subject: Node, fact: Fact, owner: Node, value: Node) -> str:
    properties: Properties = {
        "rdf:type": named("tkg:Fact"),
        "tkg:id": text(fact.id),
        "tkg:subject": owner,
        "tkg:relation": text(fact.relation),
        "tkg:object": value,
        "tkg:start": _iso(fact.start),
        "tkg:end": _iso(fact.end),
        "tkg:startPrecision": f'"{fact.start.precision}"' if fact.start else None,
        "tkg:endPrecision": f'"{fact.end.precision}"' if fact.end else None,
        "tkg:statedEndKind": f'"{fact.end_kind}"',
        "tkg:statedConfirmed": _iso(fact.confirmed),
        "tkg:statedTimeless": if_set(fact.timeless),
        "tkg:openEndDistrusted": if_set(not fact.open_end_trusted),
        "tkg:startScheduled": if_set(fact.start_scheduled),
        "tkg:acting": boolean(fact.acting),
        "tkg:ordinal": None if fact.ordinal is None else integer(fact.ordinal),
        "tkg:edition": texts(fact.edition),
        "tkg:statedEdition": texts(["|".join(fact.edition)]),
        "tkg:published": date_literal(fact.published),
        "tkg:statedPublished": _iso(fact.publication) if fact.published_span else None,
        "prov:wasDerivedFrom": _cited(fact.sources),
    }
    lines = described(subject, properties)
    for position, (name, words) in enumerate(fact.qualifiers, 1):
        qualifier = part_of(subject, f"qualifier-{position}")
        parts = {"rdfs:label": text(name), "rdf:value": text(words), "tkg:position": integer(position)}
        lines += triple(subject, "tkg:qualifier", qualifier) + described(qualifier, parts)
    return lines


@lru_cache(maxsize=1024)
def _cited(sources: tuple[str, ...]) -> list[Node]:
    return [node("source", source) for source in sources]


def _derived(subject: Node, term: Term, line: Node, position: int) -> str:
    properties: Properties = {
        "tkg:timeline": line,
        "tkg:position": integer(position),
        "tkg:endKind": f'"{term.end_kind}"',
        "tkg:confirmed": _iso(term.confirmed),
        "tkg:timeless": if_set(term.validity == ALWAYS),
    }
    bounds = [_day(subject, name, day) for name, day in zip(_BOUNDS, term.validity, strict=True)]
    return described(subject, properties) + "".join(bounds) + _spans(subject, "disputed", list(term.disputed))


def _figure(subject: Node, written: str) -> str:
    """With its scale applied, so that "$1.2B" and "1,200 million USD" compare. A range has no one value."""
    quantity = read_quantity(written)
    if quantity is None or quantity.upper is not None:
        return ""
    value = typed(f"{quantity.amount:f}", "xsd:decimal")
    return described(subject, {"tkg:value": value, "tkg:valueUnit": texts([quantity.unit])})


def _spans(subject: Node, kind: str, spans: list[Span]) -> str:
    lines = []
    for position, (first, last) in enumerate(spans, 1):
        if is_bounded(first) or is_bounded(last):
            span = part_of(subject, f"{kind}-{position}")
            lines += [triple(subject, f"tkg:{kind}", span), _day(span, "tkg:from", first), _day(span, "tkg:to", last)]
    return "".join(lines)


def _interval(subject: Node, term: Term) -> str:
    """The dates in OWL-Time, which cannot mark one as only planned, so those are left out."""
    fact, interval = term.fact, part_of(subject, "time")
    start = None if fact.start_scheduled else fact.start
    end = fact.end if term.end_kind == "dated" else None
    if not (start or end):
        return ""
    lines = triple(subject, "time:hasTime", interval) + triple(interval, "rdf:type", named("time:Interval"))
    for edge, date in (("Beginning", start), ("End", end)):
        if date and (placed := _POSITIONS.get(date.precision)):
            instant = part_of(subject, edge.lower())
            lines += triple(interval, f"time:has{edge}", instant)
            lines += triple(instant, placed[0], typed(date.iso, placed[1]))
    return lines
