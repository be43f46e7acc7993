"""Which entities of several captures are one. Worked out when asked, so that opening reads nothing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tkg.capture.identity import key_and_id
from tkg.capture.store import SqliteStore
from tkg.graph.keys import name_key
from tkg.model.fact import Entity

_KEPT = 50_000
_VALUE_IDS = ("number:", "text:")


class Member(NamedTuple):
    store: SqliteStore
    entity: Entity


class Joined(NamedTuple):
    """One entity, and what it is in each capture that has it."""

    entity: Entity
    members: tuple[Member, ...]


class JoinedEntities:
    """Entities join by Wikidata id, else by a name that can mean only one of them. No other id joins anything."""

    def __init__(self, stores: Sequence[SqliteStore]) -> None:
        self._stores = stores
        self.of = lru_cache(_KEPT)(self._of)
        self.with_id = lru_cache(_KEPT)(self._with_id)

    def entity(self, store: SqliteStore, entity: Entity) -> Entity:
        """A number or a text is its own id, so it needs no look-up."""
        return entity if entity.id.startswith(_VALUE_IDS) else self.of(store, entity).entity

    def _with_id(self, entity_id: str) -> Joined | None:
        for store in self._stores:
            if entity := store.entity(entity_id):
                return self.of(store, entity)
        for store in self._stores:
            if entity_id.endswith(store.mark) and (entity := store.entity(entity_id.removesuffix(store.mark))):
                return self.of(store, entity)
        return None

    def _of(self, store: SqliteStore, entity: Entity) -> Joined:
        members = [Member(store, entity)]
        for member in members:
            members += [match for match in dict.fromkeys(self._matches(member)) if match not in members]
        if len({member.entity.wikidata for member in members} - {None}) > 1:  # a bare name between two namesakes
            members = [
                m for m in members if m == members[0] or (entity.wikidata and m.entity.wikidata == entity.wikidata)
            ]
        members.sort(key=self._rank)
        store, entity = members[0]
        # Two tables may both number their entities from 1.
        first = next(Member(other, found) for other in self._stores if (found := other.entity(entity.id)))
        return Joined(entity if first in members else entity._replace(id=entity.id + store.mark), tuple(members))

    def _rank(self, member: Member) -> tuple[bool, bool, int, int, str]:
        """The first gives the entity its id and name: "Jimmy Carter" before "JIMMY CARTER" or "Jimmy Earl Carter"."""
        store, (entity_id, name, _, wikidata) = member
        return not wikidata, name.isupper() or name.islower(), len(name), self._stores.index(store), entity_id

    def _matches(self, member: Member) -> Iterator[Member]:
        store, entity = member
        for other in self._stores:
            if other is store:
                continue
            if entity.id.startswith(_VALUE_IDS):
                yield from (Member(other, same) for same in filter(None, [other.entity(entity.id)]))
                continue
            if entity.wikidata:
                yield from (Member(other, same) for same in other.with_wikidata(entity.wikidata))
            if meant := _meant_in(other, member):
                yield Member(other, meant)
            for key in dict.fromkeys(map(name_key, store.names(entity.id))):
                namesakes = (Member(other, found) for found in _called(other, key, entity))
                yield from (namesake for namesake in namesakes if _meant_in(store, namesake) == entity)


def _meant_in(other: SqliteStore, member: Member) -> Entity | None:
    """The one entity of `other` that has the member's name as its name or, failing that, as an alias."""
    store, entity = member
    key, spelling = name_key(entity.name), _spelling(entity.name)
    found = [one for one in _called(other, key, entity) if spelling in map(_spelling, other.names(one.id))]
    found = [one for one in found if _spelling(one.name) == spelling] or found
    if len(found) != 1 or (entity.wikidata and found[0].wikidata):
        return None
    namesakes = [one for one in _called(store, key, entity) if _spelling(one.name) == spelling]
    return found[0] if len(namesakes) == 1 else None


def _called(store: SqliteStore, key: str, like: Entity) -> Sequence[Entity]:
    if like.kind == "period":
        return store.periods_named(key)
    return [entity for entity in store.named(key) if not entity.id.startswith(_VALUE_IDS)]


def _spelling(name: str) -> str:
    """Unlike a name's key, this keeps "C" and "C++" apart."""
    return key_and_id(name, "entity")[1]
