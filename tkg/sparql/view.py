"""A capture as RDF: what each source stated, and beside it what the verifier derives."""

import re
from collections.abc import Iterator, Mapping

from pyoxigraph import Literal, NamedNode, Triple

from tkg.capture.opening import Capture
from tkg.capture.store import SqliteStore
from tkg.graph.catalogue import relation_named
from tkg.graph.graph import Graph
from tkg.model.dates import Day, PartialDate, is_bounded
from tkg.model.days import Span
from tkg.model.fact import MANY, Declaration, Entity, Fact, Source
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import ALWAYS
from tkg.sparql.nodes import date_literal, entity_node, named, node, part_of, timeline_node, typed, wikidata_node
from tkg.sparql.tenures import all_timelines, certain_days, gaps, handovers, is_office, overlaps

_Value = NamedNode | Literal | str | int | bool
_Properties = Mapping[str, _Value | list[NamedNode] | list[str] | None]

_BOUNDS = ("tkg:earliestStart", "tkg:latestStart", "tkg:earliestEnd", "tkg:latestEnd")
_POSITIONS = {
    "day": ("time:inXSDDate", "xsd:date"),
    "month": ("time:inXSDgYearMonth", "xsd:gYearMonth"),
    "year": ("time:inXSDgYear", "xsd:gYear"),
}
_QUANTITY = re.compile(r"(-?\d+(?:\.\d+)?)(?: (.+))?", re.ASCII)
_ENTITIES_REMEMBERED = 200_000  # past this an entity may be described again, which RDF ignores


def triples_of(capture: Capture) -> Iterator[Triple]:
    """A stream, in the same order each time."""
    store = capture.store
    yield from _capture(capture)
    described: set[str] = set()
    for timeline in all_timelines(Graph(store)):
        declared = store.declaration(timeline.subject.id, timeline.relation)
        yield from _timeline(timeline, declared, store)
        yield from _terms(timeline, store)
        if len(described) > _ENTITIES_REMEMBERED:
            described.clear()
        for entity in filter(None, (timeline.subject, declared.office, *(term.holder for term in timeline.terms))):
            if entity.id not in described:
                described.add(entity.id)
                yield from _entity(entity, store)


def _describe(subject: NamedNode, properties: _Properties) -> Iterator[Triple]:
    for name, values in properties.items():
        for value in values if isinstance(values, list) else () if values is None else (values,):
            yield Triple(subject, named(name), Literal(value) if isinstance(value, str | int) else value)


def _day(name: str, day: Day | None) -> dict[str, _Value]:
    """A date to compare, and its number to subtract. An unbounded side has neither."""
    return {name: date_literal(day), f"{name}Day": day} if day is not None and is_bounded(day) else {}


def _iso(date: PartialDate | None) -> str | None:
    return date.iso if date else None


def _seats(seats: int | None) -> int | str | None:
    return "many" if seats == MANY else seats


def _capture(capture: Capture) -> Iterator[Triple]:
    sources = capture.sources()
    properties: _Properties = {
        "rdf:type": [named("tkg:Capture"), named("prov:Entity")],
        "rdfs:label": capture.store.label,
        "tkg:id": capture.id,
        "tkg:knownAt": typed(capture.known_at, "xsd:dateTime"),
        "prov:wasDerivedFrom": [node("source", source.id) for source in sources],
        **_day("tkg:cut", capture.store.cut),
    }
    yield from _describe(node("capture", capture.id), properties)
    for source in sources:
        yield from _source(source)


def _source(source: Source) -> Iterator[Triple]:
    properties: _Properties = {
        "rdf:type": [named("tkg:Source"), named("prov:Entity")],
        "tkg:id": source.id,
        "prov:generatedAtTime": typed(source.published, "xsd:dateTime"),
        "dcterms:title": source.title,
        "tkg:url": source.url,
        "tkg:licence": source.licence,
        "tkg:credit": source.credit,
        "tkg:series": source.series,
        "tkg:digest": source.digest,
        "tkg:mayEvaluate": source.may_evaluate,
        "tkg:mayRedistribute": source.may_redistribute,
    }
    return _describe(node("source", source.id), properties)


def _entity(entity: Entity, store: SqliteStore) -> Iterator[Triple]:
    subject, item = entity_node(entity, store), wikidata_node(entity.wikidata) if entity.wikidata else None
    quantity = _QUANTITY.fullmatch(entity.name) if entity.kind == "number" else None
    properties: _Properties = {
        "tkg:id": entity.id,
        "tkg:kind": entity.kind,
        "rdfs:label": entity.name,
        "skos:altLabel": list(store.names(entity.id)[1:]),
        "tkg:wikidata": entity.wikidata,
        "owl:sameAs": item if item != subject else None,
        "tkg:amount": typed(quantity[1], "xsd:decimal") if quantity else None,
        "tkg:unit": quantity[2] if quantity else None,
    }
    return _describe(subject, properties)


def _timeline(timeline: Timeline, declared: Declaration, store: SqliteStore) -> Iterator[Triple]:
    catalogued = relation_named(timeline.relation)
    properties: _Properties = {
        "rdf:type": [named("tkg:Timeline"), *([named("tkg:Office")] if is_office(timeline) else [])],
        "rdfs:label": timeline.title,
        "tkg:subject": entity_node(timeline.subject, store),
        "tkg:relation": timeline.relation,
        "tkg:wikidataProperty": [wikidata_node(one) for one in catalogued.wikidata] if catalogued else None,
        "tkg:office": entity_node(declared.office, store) if declared.office else None,
        "tkg:role": list(declared.roles),
        "tkg:statedSeats": _seats(declared.seats),
        "tkg:statedCompleteFrom": _iso(declared.complete_from),
        "tkg:fromFirst": declared.from_first,
        "tkg:seats": _seats(timeline.seats),
        "tkg:seatsInferred": timeline.seats_inferred,
        **_day("tkg:completeFrom", timeline.complete_from),
        **_day("tkg:lastConfirmed", timeline.last_confirmed),
    }
    yield from _describe(timeline_node(timeline), properties)
    yield from _spans(timeline_node(timeline), "gap", gaps(timeline))


def _terms(timeline: Timeline, store: SqliteStore) -> Iterator[Triple]:
    certain, line = certain_days(timeline), timeline_node(timeline)
    for position, term in enumerate(timeline.terms, 1):
        subject = node("fact", term.fact.id)
        yield from _describe(subject, {"tkg:timeline": line, "tkg:position": position})
        yield from _stated(subject, term.fact, store)
        yield from _derived(subject, term)
        yield from _spans(subject, "certain", certain.get(term.fact.id, []))
        yield from _spans(subject, "disputed", list(term.disputed))
        yield from _interval(subject, term)
    for earlier, later in handovers(timeline):
        yield Triple(node("fact", later.fact.id), named("tkg:follows"), node("fact", earlier.fact.id))
    for earlier, later in overlaps(timeline):
        yield Triple(node("fact", earlier.fact.id), named("tkg:overlaps"), node("fact", later.fact.id))


def _stated(subject: NamedNode, fact: Fact, store: SqliteStore) -> Iterator[Triple]:
    properties: _Properties = {
        "rdf:type": named("tkg:Fact"),
        "tkg:id": fact.id,
        "tkg:subject": entity_node(fact.subject, store),
        "tkg:relation": fact.relation,
        "tkg:object": entity_node(fact.object, store),
        "tkg:start": _iso(fact.start),
        "tkg:end": _iso(fact.end),
        "tkg:startPrecision": fact.start.precision if fact.start else None,
        "tkg:endPrecision": fact.end.precision if fact.end else None,
        "tkg:statedEndKind": fact.end_kind,
        "tkg:statedConfirmed": _iso(fact.confirmed),
        "tkg:statedTimeless": fact.timeless or None,
        "tkg:openEndDistrusted": not fact.open_end_trusted or None,
        "tkg:startScheduled": fact.start_scheduled or None,
        "tkg:acting": fact.acting,
        "tkg:ordinal": fact.ordinal,
        "tkg:published": date_literal(fact.published),
        "prov:wasDerivedFrom": [node("source", source) for source in fact.sources],
    }
    yield from _describe(subject, properties)
    for position, (name, value) in enumerate(fact.qualifiers, 1):
        qualifier = part_of(subject, f"qualifier-{position}")
        yield Triple(subject, named("tkg:qualifier"), qualifier)
        yield from _describe(qualifier, {"rdfs:label": name, "rdf:value": value, "tkg:position": position})


def _derived(subject: NamedNode, term: Term) -> Iterator[Triple]:
    properties: dict[str, _Value | None] = {
        "tkg:endKind": term.end_kind,
        "tkg:confirmed": _iso(term.confirmed),
        "tkg:timeless": term.validity == ALWAYS or None,
    }
    for name, day in zip(_BOUNDS, term.validity, strict=True):
        properties |= _day(name, day)
    return _describe(subject, properties)


def _spans(subject: NamedNode, kind: str, spans: list[Span]) -> Iterator[Triple]:
    for position, (first, last) in enumerate(spans, 1):
        if is_bounded(first) or is_bounded(last):
            span = part_of(subject, f"{kind}-{position}")
            yield Triple(subject, named(f"tkg:{kind}"), span)
            yield from _describe(span, _day("tkg:from", first) | _day("tkg:to", last))


def _interval(subject: NamedNode, term: Term) -> Iterator[Triple]:
    """The dates in OWL-Time, which cannot mark one as only planned, so those are left out."""
    fact, interval = term.fact, part_of(subject, "time")
    start = None if fact.start_scheduled else fact.start
    end = fact.end if term.end_kind == "dated" else None
    if start or end:
        yield Triple(subject, named("time:hasTime"), interval)
        yield Triple(interval, named("rdf:type"), named("time:Interval"))
    for edge, date in (("Beginning", start), ("End", end)):
        if date and date.precision in _POSITIONS:
            position, datatype = _POSITIONS[date.precision]
            instant = part_of(subject, edge.lower())
            yield Triple(interval, named(f"time:has{edge}"), instant)
            yield Triple(instant, named(position), typed(date.iso, datatype))
