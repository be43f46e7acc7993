"""The IRIs and literals that stand for tkg's own things."""

from collections import Counter
from functools import cache, lru_cache
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

from tkg.capture.store import SqliteStore
from tkg.capture.vocabulary import expanded
from tkg.model.dates import Day, iso_day
from tkg.model.fact import Entity
from tkg.model.timeline import Timeline


@cache
def named(prefixed: str) -> NamedNode:
    return NamedNode(expanded(prefixed))


def node(kind: str, *ids: str) -> NamedNode:
    return NamedNode(f"urn:tkg:{kind}:" + "/".join(quote(part, safe=":") for part in ids))


def part_of(whole: NamedNode, part: str) -> NamedNode:
    """Parts have IRIs, because a blank node's label would differ from one export to the next."""
    return NamedNode(f"{whole.value}#{part}")


def wikidata_node(wikidata_id: str) -> NamedNode:
    return NamedNode(expanded(f"wd:{quote(wikidata_id, safe='')}"))


def entity_node(entity: Entity, store: SqliteStore) -> NamedNode:
    """Its Wikidata IRI, unless that would merge it with another entity that claims the same item."""
    item = entity.wikidata
    if item and (item == entity.id or item not in _contested_items(store)):
        return wikidata_node(item)
    return node("entity", entity.id)


@lru_cache(maxsize=8)
def _contested_items(store: SqliteStore) -> frozenset[str]:
    claims = Counter(one.wikidata for one in store.all_entities() if one.wikidata != one.id)
    return frozenset(item for item, count in claims.items() if item and (count > 1 or store.entity(item)))


def timeline_node(timeline: Timeline) -> NamedNode:
    return node("timeline", timeline.subject.id, timeline.relation)


def typed(lexical: str, datatype: str) -> Literal:
    # ISO 8601 puts a plus before a year of five digits, and XML Schema does not.
    return Literal(lexical.removeprefix("+"), datatype=named(datatype))


def date_literal(day: Day) -> Literal:
    return typed(iso_day(day), "xsd:date")
