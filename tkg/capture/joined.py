"""The facts of several captures, read as one store."""

import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace as with_fields
from functools import cached_property
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from tkg.capture.joined_entities import JoinedEntities, Member
from tkg.capture.moments import Moment, day_of
from tkg.capture.store import SqliteStore
from tkg.graph.catalogue import relation_named
from tkg.model.fact import MANY, NAMED_PERIOD, Declaration, Entity, Fact, Source, Superseded

_DERIVED_ID = re.compile("[0-9a-f]{16}")

_T = TypeVar("_T")
_Place = tuple[SqliteStore, str, str]


class JoinedStore:
    """The graph's `Store`. An id that two captures use for different things gets its capture's mark."""

    def __init__(self, stores: Sequence[SqliteStore]) -> None:
        self._stores = stores
        self._known = {store: store for store in stores}
        """Each store as it was known at `known_at`. Names are never hidden, so they are read from the store itself."""
        self._entities = JoinedEntities(stores)
        self.label = " + ".join(store.label for store in stores)
        self.cut = max(store.cut for store in stores)
        self.known_at = max(store.known_at for store in stores)
        uses = Counter(source.id for source in {source for store in stores for source in store.sources()})
        self._shared_source_ids = {source_id for source_id, count in uses.items() if count > 1}
        renamed = (with_fields(s, id=self._source_id(store, s.id)) for store in stores for s in store.sources())
        self._sources = {source.id: source for source in renamed}

    def as_known_at(self, moment: Moment) -> "JoinedStore":
        view = copy.copy(self)
        view._known = {store: known.as_known_at(moment) for store, known in self._known.items()}
        view.known_at = min(moment, self.known_at)
        view.cut = day_of(view.known_at)
        return view

    def entity(self, entity_id: str) -> Entity | None:
        joined = self._entities.with_id(entity_id)
        return joined.entity if joined else None

    def names(self, entity_id: str) -> Sequence[str]:
        return _distinct(name for store, entity in self._members(entity_id) for name in store.names(entity.id))

    def named(self, key: str) -> Sequence[Entity]:
        return _distinct(self._entities.entity(store, one) for store in self._stores for one in store.named(key))

    def periods_named(self, key: str) -> Sequence[Entity]:
        return _distinct(self._entities.entity(s, one) for s in self._stores for one in s.periods_named(key))

    def keys_starting(self, prefix: str, limit: int) -> Sequence[str]:
        return sorted({key for store in self._stores for key in store.keys_starting(prefix, limit)})[:limit]

    def keys_ending(self, suffix: str, limit: int) -> Sequence[str]:
        keys = {key for store in self._stores for key in store.keys_ending(suffix, limit)}
        return sorted(keys, key=lambda key: key[::-1])[:limit]

    def keys_with(self, word: str, limit: int) -> Sequence[str]:
        keys = {key for store in self._stores for key in store.keys_with(word, limit)}
        return sorted(keys, key=lambda key: (len(key), key))[:limit]

    def relations(self) -> Sequence[str]:
        return sorted(set(self._joined_names.values()), key=str.lower)

    def wordings(self) -> Mapping[str, Sequence[str]]:
        """A relation that joined one with another name keeps its own as a wording."""
        found: dict[str, list[str]] = {}
        for (store, relation), joined in self._joined_names.items():
            if words := [*store.wordings().get(relation, ()), *([relation] if relation != joined else [])]:
                found[joined] = _distinct([*found.get(joined, ()), *words])
        return found

    def relations_of(self, subject_id: str) -> Sequence[str]:
        members = self._members(subject_id)
        found = {
            self._relation(store, own)
            for store, entity in members
            for own in self._known[store].relations_of(entity.id)
        }
        return sorted(found, key=str.lower)

    def subjects_of(self, relation: str, limit: int) -> Sequence[Entity]:
        return _distinct(
            self._entities.entity(store, subject)
            for store in self._stores
            for subject in store.subjects_of(self._own_name(store, relation), limit)
        )[:limit]

    def facts(self, subject_id: str, relation: str) -> Sequence[Fact]:
        places = self._places(subject_id, relation)
        return self._together((store, self._known[store].facts(subject, own)) for store, subject, own in places)

    def superseded(self, subject_id: str, relation: str) -> Sequence[Superseded]:
        return [
            Superseded(self._fact(store, fact), replaced)
            for store, subject, own in self._places(subject_id, relation)
            for fact, replaced in self._known[store].superseded(subject, own)
        ]

    def facts_about(self, object_id: str, limit: int | None = None) -> Sequence[Fact]:
        members = self._members(object_id)
        return self._together((store, self._known[store].facts_about(entity.id, limit)) for store, entity in members)[
            :limit
        ]

    def declaration(self, subject_id: str, relation: str) -> Declaration:
        """Where the captures differ, whichever refutes less."""
        places = self._places(subject_id, relation)
        declared = [self._known[store].declaration(subject, own) for store, subject, own in places]
        counts = [one.seats for one in declared if one.seats is not None]
        seats = MANY if MANY in counts else max(counts, default=None)
        whole = [
            one
            for place, one in zip(places, declared, strict=True)
            if (one.complete_from or one.from_first) and not self._is_outrun(place, places, seats)
        ]
        offices = (
            self._entities.entity(p[0], one.office) for p, one in zip(places, declared, strict=True) if one.office
        )
        return Declaration(
            seats=seats,
            roles=tuple(_distinct(role for one in declared for role in one.roles)),
            complete_from=min((one.complete_from for one in whole if one.complete_from), default=None),
            from_first=any(one.from_first for one in whole),
            office=next(offices, None),
            shape=next((one.shape for one in declared if one.shape), None),
            tolerance=max((one.tolerance for one in declared if one.tolerance is not None), default=None),
            wordings=tuple(_distinct(wording for one in declared for wording in one.wordings)),
        )

    def office(self, office_id: str) -> Sequence[tuple[str, str]]:
        return _distinct(
            (self._entities.entity(store, subject).id, self._relation(store, relation))
            for store, office in self._members(office_id)
            for subject_id, relation in self._known[store].office(office.id)
            if (subject := store.entity(subject_id))
        )

    def timelines(self) -> Iterator[tuple[Entity, str]]:
        for store in self._stores:
            for subject, own in self._known[store].timelines():
                joined, relation = self._entities.of(store, subject), self._relation(store, own)
                earlier = joined.members[: joined.members.index(Member(store, subject))]
                if not any(
                    self._own_name(other, relation) in self._known[other].relations_of(one.id) for other, one in earlier
                ):
                    yield joined.entity, relation

    def periods(self) -> Iterator[Entity]:
        return iter(
            _distinct(
                self._entities.entity(store, one) for store in self._stores for one in self._known[store].periods()
            )
        )

    def all_facts(self) -> Iterator[Fact]:
        places = chain(self.timelines(), ((period, NAMED_PERIOD) for period in self.periods()))
        return chain.from_iterable(self.facts(subject.id, relation) for subject, relation in places)

    def all_entities(self) -> Iterator[Entity]:
        for store in self._stores:
            for entity in self._known[store].all_entities():
                if (joined := self._entities.of(store, entity)).members[0] == (store, entity):
                    yield joined.entity

    def source(self, source_id: str) -> Source | None:
        return self._sources.get(source_id)

    def sources(self) -> list[Source]:
        return sorted(self._sources.values(), key=lambda source: source.id)

    def _members(self, entity_id: str) -> Sequence[Member]:
        joined = self._entities.with_id(entity_id)
        return joined.members if joined else ()

    def _places(self, subject_id: str, relation: str) -> list[_Place]:
        return [(store, entity.id, self._own_name(store, relation)) for store, entity in self._members(subject_id)]

    @cached_property
    def _joined_names(self) -> dict[tuple[SqliteStore, str], str]:
        """Relations join by name, or as the catalogue's synonyms unless some capture keeps those apart."""
        meanings = {(store, name): _meaning(name) for store in self._stores for name in store.relations()}
        uses = Counter((store, meaning) for (store, _), meaning in meanings.items())
        apart = {meaning for (_, meaning), count in uses.items() if count > 1}
        first: dict[str, str] = {}
        return {
            (store, name): first.setdefault(name.lower() if meaning in apart else meaning, name)
            for (store, name), meaning in meanings.items()
        }

    @cached_property
    def _own_names(self) -> dict[tuple[SqliteStore, str], str]:
        return {(store, joined.lower()): own for (store, own), joined in self._joined_names.items()}

    def _relation(self, store: SqliteStore, own: str) -> str:
        return self._joined_names.get((store, own), own)

    def _own_name(self, store: SqliteStore, relation: str) -> str:
        return self._own_names.get((store, relation.lower()), relation)

    def _source_id(self, store: SqliteStore, own: str) -> str:
        return own + store.mark if own in self._shared_source_ids else own

    def _fact(self, store: SqliteStore, fact: Fact) -> Fact:
        may_clash = not _DERIVED_ID.fullmatch(fact.id) and any(s.has_fact_ids() for s in self._stores if s is not store)
        return replace(
            fact,
            id=fact.id + store.mark if may_clash else fact.id,
            subject=self._entities.entity(store, fact.subject),
            relation=self._relation(store, fact.relation),
            object=self._entities.entity(store, fact.object),
            sources=tuple(self._source_id(store, source) for source in fact.sources),
        )

    def _is_outrun(self, place: _Place, places: Sequence[_Place], seats: int | None) -> bool:
        """Whether another capture goes on past this one's publication, where holders may be missing."""
        store, subject, relation = place
        own = self._known[store].facts(subject, relation)
        if not own or len(places) == 1:
            return False
        reach = max(fact.published for fact in own)
        others = chain.from_iterable(self._known[other].facts(*where) for other, *where in places if other is not store)
        if seats == 1:
            return any(fact.start and fact.start.first > reach for fact in others)
        return any(fact.published > reach for fact in others)

    def _together(self, found: Iterable[tuple[SqliteStore, Sequence[Fact]]]) -> list[Fact]:
        """Rows that agree are one fact with several sources, as they are within a capture."""
        by_content: dict[Fact, Fact] = {}
        ids: set[str] = set()
        for store, facts in found:
            for fact in (self._fact(store, own) for own in facts):
                content = replace(fact, id="", sources=(), published=0)
                if same := by_content.get(content):
                    sources = tuple(sorted({*same.sources, *fact.sources}))
                    by_content[content] = replace(same, sources=sources, published=max(same.published, fact.published))
                else:
                    by_content[content] = replace(fact, id=fact.id + store.mark) if fact.id in ids else fact
                    ids.add(fact.id)
        return list(by_content.values())


def _meaning(relation: str) -> str:
    known = relation_named(relation)
    return (known.name if known else relation).lower()


def _distinct(items: Iterable[_T]) -> list[_T]:
    return list(dict.fromkeys(items))
