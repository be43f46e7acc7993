"""Facts in Wikidata's statement model, where Wikidata ids are known. A fact's own node is the statement."""

import re
from collections.abc import Iterator
from contextlib import suppress

from tkg.graph.catalogue import relation_named
from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.items import ITEM_ID
from tkg.model.dates import Day, PartialDate, is_bounded, iso_day
from tkg.model.fact import DATE_OF_DEATH, OFFICEHOLDER, Entity
from tkg.model.quantity import read_quantity
from tkg.model.timeline import Term, Timeline
from tkg.sparql.nodes import (
    Node,
    described,
    integer,
    named,
    node,
    part_of,
    text,
    timeline_node,
    triple,
    typed,
    wikidata_node,
)
from tkg.sparql.tenures import is_office

_PROPERTY = re.compile(r"P[1-9]\d{0,8}", re.ASCII)
_PRECISIONS = {"day": 11, "month": 10, "year": 9, "decade": 8, "century": 7}


def statements_of(
    timeline: Timeline, office: Entity | None, nodes: dict[Entity, Node], facts: dict[str, Node], cut: Day
) -> Iterator[str]:
    """One id is enough for the whole timeline, so that a holder who lacks one is not silently missing."""
    if not any(entity.wikidata for entity in nodes):
        return
    post = _position(timeline, office, nodes) if is_office(timeline) else None
    properties = _properties(timeline)
    latest = max(term.validity.latest_end for term in timeline.terms)
    for term in timeline.terms:
        statement, value = facts[term.fact.id], _value(timeline, term, nodes[term.holder])
        claims = [(nodes[timeline.subject], name, value) for name in properties]
        if post:
            claims += [(value, wd.POSITION_HELD, post), (post, wd.OFFICEHOLDER, value)]
        if not claims:
            continue
        holds = _holds_at(term, cut, latest)
        for subject, name, claimed in dict.fromkeys(claims):
            yield triple(subject, f"p:{name}", statement) + triple(statement, f"ps:{name}", claimed)
            if holds:
                yield triple(subject, f"wdt:{name}", claimed)
        yield triple(statement, "wikibase:rank", named("wikibase:PreferredRank" if holds else "wikibase:NormalRank"))
        yield from _qualifiers(statement, term)


def _position(timeline: Timeline, office: Entity | None, nodes: dict[Entity, Node]) -> Node:
    """The office as an item. Where none is known, the timeline stands for it."""
    if office or timeline.relation == OFFICEHOLDER:
        return nodes[office or timeline.subject]
    return wikidata_node(timeline.relation) if ITEM_ID.fullmatch(timeline.relation) else timeline_node(timeline)


def _properties(timeline: Timeline) -> list[str]:
    """Those of its relation, and of the roles by which an office is also asked for."""
    if _PROPERTY.fullmatch(timeline.relation):
        return [timeline.relation]
    if timeline.relation == DATE_OF_DEATH:
        return [wd.DEATH]
    known = filter(None, map(relation_named, (timeline.relation, *timeline.roles)))
    return [relation.wikidata[0] for relation in known if relation.wikidata]


def _value(timeline: Timeline, term: Term, entity: Node) -> Node:
    written = term.holder.name
    if timeline.relation == DATE_OF_DEATH:
        with suppress(ValueError):
            return _instant(PartialDate.from_iso(written))
    if timeline.value_type == "number" and (quantity := read_quantity(written)) and quantity.upper is None:
        return typed(f"{quantity.amount:f}", "xsd:decimal")
    return entity if term.holder.kind == "entity" else text(written)


def _holds_at(term: Term, cut: Day, latest: Day) -> bool:
    """An event that has happened still has, and of a measure the latest period stands."""
    validity = term.validity
    if term.fact.start_scheduled or validity.earliest_start > cut:
        return False
    if term.shape != "state":
        return term.shape == "event" or validity.latest_end == latest
    is_undated = not (term.fact.start or term.fact.end or term.fact.confirmed)
    return validity.latest_end >= cut and (is_undated or term.end_kind != "unknown")


def _qualifiers(statement: Node, term: Term) -> Iterator[str]:
    fact = term.fact
    if term.shape != "state" and fact.end in (None, fact.start):
        yield _dated(statement, wd.POINT_IN_TIME, fact.start)
    else:
        yield _dated(statement, wd.START, fact.start) + _dated(statement, wd.END, fact.end)
        yield _dated(statement, wd.POINT_IN_TIME, None if fact.start else fact.confirmed)
        if term.end_kind == "unknown" and (fact.start or fact.confirmed) and not fact.end:
            yield _unknown(statement, wd.END)
    if fact.ordinal is not None:
        yield triple(statement, f"pq:{wd.ORDINAL}", text(str(fact.ordinal)))
    others = [(name, value) for name, value in fact.qualifiers if _PROPERTY.fullmatch(name)]
    if fact.acting and all(value != wd.ACTING for _, value in others):
        others.append((wd.NATURE, wd.ACTING))
    for name, value in others:
        if name not in (wd.START, wd.END, wd.POINT_IN_TIME):
            yield triple(statement, f"pq:{name}", wikidata_node(value) if ITEM_ID.fullmatch(value) else text(value))


def _dated(statement: Node, name: str, date: PartialDate | None) -> str:
    """As in Wikidata, a year is written as its 1 January, and the value node has the precision."""
    if date is None:
        return ""
    if date.precision not in _PRECISIONS or not is_bounded(date.first):
        return _unknown(statement, name)
    value = node("time", date.iso)
    parts = {"wikibase:timeValue": _instant(date), "wikibase:timePrecision": integer(_PRECISIONS[date.precision])}
    return described(statement, {f"pq:{name}": _instant(date), f"pqv:{name}": value}) + described(value, parts)


def _unknown(statement: Node, name: str) -> str:
    """Wikidata's "unknown value" is an IRI too. Without it, a term that is over would look like one that goes on."""
    return triple(statement, f"pq:{name}", part_of(statement, f"unknown-{name}"))


def _instant(date: PartialDate) -> Node:
    return typed(f"{iso_day(date.first)}T00:00:00Z", "xsd:dateTime")
