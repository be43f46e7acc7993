"""What is known about relations apart from any capture. The entries are in `data/relations.toml` and `shapes.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tkg.graph.keys import name_key
from tkg.model.fact import MANY, Shape
from tkg.model.timeline import ValueType

DATA = Path(__file__).parent / "data"

_WORDINGS = ("nouns", "also", "loose", "verbs", "value_verbs", "eras", "says")
_OF = re.compile(r" of (?:the )?", re.IGNORECASE)
# In "Secretary of State of the Department of Health" or "... for Health", what follows "of" is no subject.
_PORTFOLIO = re.compile(r" (?:for|to|in|at|on) ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    wikidata: tuple[str, ...] = ()
    seats: int | None = None
    value: ValueType = "person"
    about: str | None = None
    timeless: bool = False
    nested: bool = False
    is_office: bool = False
    role: str | None = None
    of: str | None = None
    nouns: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    value_verbs: tuple[str, ...] = ()
    eras: tuple[str, ...] = ()
    shape: Shape | None = None
    editions: bool = False
    says: tuple[str, ...] = ()


def listed(text: str) -> tuple[str, ...]:
    """The items of a comma-separated list in a data file."""
    return tuple(filter(None, map(str.strip, text.split(","))))


def _relation(name: str, entry: dict[str, Any]) -> Relation:
    entry |= {key: listed(entry.get(key, "")) for key in _WORDINGS}
    seats = entry.pop("seats", None)
    return Relation(
        name=name,
        wikidata=tuple(entry.pop("wikidata", ())),
        seats=MANY if seats == "many" else seats,
        is_office=entry.pop("office", False),
        **entry,
    )


@cache
def all_relations() -> tuple[Relation, ...]:
    entries: dict[str, dict[str, Any]] = {}
    for file in ("relations.toml", "shapes.toml"):
        for name, entry in tomllib.loads((DATA / file).read_text(encoding="utf-8")).items():
            entries.setdefault(name, {}).update(entry)
    return tuple(_relation(name, entry) for name, entry in entries.items())


@cache
def _by_wording() -> dict[str, Relation]:
    by_noun = {name_key(noun): relation for relation in all_relations() for noun in relation.nouns}
    return by_noun | {name_key(relation.name): relation for relation in all_relations()}


@cache
def _by_property() -> dict[str, Relation]:
    return {property_id: relation for relation in all_relations() for property_id in relation.wikidata}


@lru_cache(maxsize=4096)
def relation_named(name: str) -> Relation | None:
    """By its own name, an exact synonym, or a Wikidata property id."""
    return _by_wording().get(name_key(name)) or _by_property().get(name)


def relation_for_property(property_id: str) -> Relation | None:
    return _by_property().get(property_id)


def split_office(name: str) -> tuple[str, str] | None:
    """The catalogue's title and the subject in "Prime Minister of the United Kingdom", if it has that form."""
    for joint in reversed(list(_OF.finditer(name))):
        relation, subject = relation_named(name[: joint.start()]), name[joint.end() :].strip()
        if relation and relation.is_office and subject and not _PORTFOLIO.search(subject):
            return None if relation_named(name) else (relation.name, subject)
    return None
