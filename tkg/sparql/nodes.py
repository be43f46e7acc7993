"""The IRIs and literals that stand for tkg's own things, written as N-Triples.

Text is several times quicker to make than pyoxigraph's terms, and is what its bulk loader reads.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import cast
from urllib.parse import quote

from tkg.graph.store import Store
from tkg.model.dates import Day, iso_day
from tkg.model.fact import Entity
from tkg.model.timeline import Timeline
from tkg.sparql.terms import expanded

Node = str
"""An IRI in angle brackets, or a literal with its quotes."""
Properties = Mapping[str, Node | list[Node] | None]

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


@cache
def named(prefixed: str) -> Node:
    return f"<{expanded(prefixed)}>"


def node(kind: str, *ids: str) -> Node:
    return f"<urn:tkg:{kind}:{'/'.join([quote(part, safe=':') for part in ids])}>"


def part_of(whole: Node, part: str) -> Node:
    """Parts have IRIs, because a blank node's label would differ from one export to the next."""
    return f"{whole[:-1]}#{part}>"


def wikidata_node(wikidata_id: str) -> Node:
    return f"<{expanded('wd:')}{quote(wikidata_id, safe='')}>"


def entity_node(entity: Entity, store: Store) -> Node:
    """Its Wikidata IRI, unless that would merge it with another entity that claims the same item."""
    item = entity.wikidata
    if item and (item == entity.id or item not in _contested_items(cast(Hashable, store))):
        return wikidata_node(item)
    return node("entity", entity.id)


@lru_cache(maxsize=8)
def _contested_items(store: Store) -> frozenset[str]:
    claims = Counter(one.wikidata for one in store.all_entities() if one.wikidata != one.id)
    return frozenset(item for item, count in claims.items() if item and (count > 1 or store.entity(item)))


def timeline_node(timeline: Timeline) -> Node:
    return node("timeline", timeline.subject.id, timeline.relation)


def text(words: str) -> Node:
    return f'"{words.translate(_ESCAPES)}"'


def texts(each: Iterable[str | None]) -> list[Node]:
    return [text(words) for words in each if words]


def typed(lexical: object, datatype: str) -> Node:
    # ISO 8601 puts a plus before a year of five digits, and XML Schema does not.
    return f'"{str(lexical).removeprefix("+")}"^^{named(datatype)}'


def integer(number: int) -> Node:
    return f'"{number}"^^<http://www.w3.org/2001/XMLSchema#integer>'


def boolean(flag: bool) -> Node:
    return _TRUE if flag else _FALSE


def if_set(flag: bool) -> Node | None:
    return _TRUE if flag else None


@lru_cache(maxsize=65_536)
def date_literal(day: Day) -> Node:
    return typed(iso_day(day), "xsd:date")


def triple(subject: Node, name: str, value: Node) -> str:
    return f"{subject} {named(name)} {value} .\n"


def described(subject: Node, properties: Properties) -> str:
    return "".join(
        [
            f"{subject} {named(name)} {values} .\n"
            if isinstance(values, str)
            else "".join([triple(subject, name, value) for value in values])
            for name, values in properties.items()
            if values
        ]
    )


_TRUE, _FALSE = typed("true", "xsd:boolean"), typed("false", "xsd:boolean")
