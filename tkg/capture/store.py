"""A capture's facts as they were known at one instant, read from SQLite."""

import copy
import json
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from sqlite3 import Cursor
from typing import Any

from msgspec.structs import replace

from tkg.capture import schema
from tkg.capture.identity import NAME_PREFIX, fact_id, plain_id
from tkg.capture.manifest import Manifest
from tkg.capture.moments import Moment, day_of, read_moment
from tkg.graph.keys import name_key
from tkg.model.dates import Day, PartialDate, iso_day
from tkg.model.fact import NAMED_PERIOD, Declaration, Entity, Fact, Source, Superseded

_CACHED = 4096
_LAST_CHARACTER = "\U0010ffff"
_ENTITY = "e.id, e.name, e.kind, e.wikidata"

# Rows that agree in their first _CONTENT columns are one fact, stated by several sources.
_FACTS = f"""
    SELECT f.subject, f.relation, f.start_day, f.start_span, f.object, f.end_day, f.end_span, f.end_kind,
           f.confirmed_day, f.confirmed_span, f.flags, f.ordinal, f.qualifiers, {{edition}}, f.id, f.citation,
           f.published, f.superseded, {_ENTITY}
    FROM facts f CROSS JOIN entities e ON e.number = f.object
"""
_TABLES_IN_USE = "SELECT EXISTS (SELECT 1 FROM aliases), EXISTS (SELECT 1 FROM declarations), (SELECT 1 FROM facts)"
_OBJECT = 4
_SUPERSEDED = 17
_CONTENT = 14

_new = tuple.__new__  # makes a named tuple several times as quickly as its class does


class SqliteStore:
    """The graph's `Store`. Each thread has a connection of its own."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self._path = path.absolute()
        self._threads = threading.local()
        self._sources = {source.id: source for source in manifest.sources}
        self._looks_back = False
        self._see_until(read_moment(manifest.cut))
        self._has_superseded = manifest.superseded > 0
        self._has_shapes = manifest.format > 1
        self._facts = _FACTS.format(edition="f.edition" if self._has_shapes else "NULL")
        # An entity that was read once is soon asked for again, by id or by number.
        self._numbers: dict[str, int] = {}
        self._entities: dict[int, Entity] = {}
        self._cited = lru_cache(_CACHED)(self._sources_cited)
        self.mark = f"#{manifest.id[:8]}"
        self.label = f"{manifest.name}@{iso_day(self.cut)}{self.mark}"
        self._has_aliases, self._has_declarations, _ = self._select(_TABLES_IN_USE).fetchone()
        # Whole tables are read for these, so each is worked out on first use, once for all views.
        self._wikidata_numbers = cache(self._read_wikidata_numbers)
        self.has_fact_ids = cache(self._has_fact_ids)
        self._subjects = lru_cache(_CACHED)(self._subjects_of)

    def as_known_at(self, moment: Moment) -> "SqliteStore":
        """A view that shares this store's connections and what it remembers of names."""
        view = copy.copy(self)
        view._looks_back = True
        view._see_until(min(moment, self.known_at))
        return view

    def _see_until(self, moment: Moment) -> None:
        self.known_at: Moment = moment
        self.cut: Day = day_of(moment)
        self._known = f"f.published <= {moment:d} AND (f.superseded IS NULL OR f.superseded > {moment:d})"

    def entity(self, entity_id: str) -> Entity | None:
        number = self._find(entity_id)
        return None if number is None else self._numbered(number)

    def names(self, entity_id: str) -> Sequence[str]:
        number = self._find(entity_id)
        if number is None:
            return []
        sql = "SELECT alias FROM aliases WHERE entity = ? ORDER BY alias"
        aliases = self._select(sql, number) if self._has_aliases else ()
        return [self._numbered(number).name, *(alias for (alias,) in aliases)]

    def named(self, key: str) -> Sequence[Entity]:
        return [entity for entity in self._with_key(key) if entity.kind != "period"]

    def periods_named(self, key: str) -> Sequence[Entity]:
        return [entity for entity in self._with_key(key) if entity.kind == "period"] if self._has_shapes else []

    def with_wikidata(self, item: str) -> Sequence[Entity]:
        own = self.entity(item)
        others = map(self._numbered, self._wikidata_numbers().get(item, ()))
        return [*([own] if own and own.wikidata == item else []), *others]

    def _read_wikidata_numbers(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for item, number in self._select("SELECT wikidata, number FROM entities WHERE wikidata != coalesce(id, '')"):
            found.setdefault(item, []).append(number)
        return found

    def _has_fact_ids(self) -> bool:
        return self._select("SELECT 1 FROM facts WHERE id IS NOT NULL LIMIT 1").fetchone() is not None

    def _with_key(self, key: str) -> list[Entity]:
        rows = self._select(
            f"SELECT e.number, {_ENTITY} FROM name_keys k CROSS JOIN entities e ON e.number = k.entity "
            "WHERE k.key = ? ORDER BY k.entity",
            key,
        )
        return [self._read_entity(*row) for row in rows]

    def keys_starting(self, prefix: str, limit: int) -> Sequence[str]:
        return self._keys("name_keys", prefix, limit)

    def keys_ending(self, suffix: str, limit: int) -> Sequence[str]:
        return [key[::-1] for key in self._keys("reversed_keys", suffix[::-1], limit)]

    def keys_with(self, word: str, limit: int) -> Sequence[str]:
        sql = "SELECT DISTINCT key FROM name_keys WHERE instr(' ' || key, ?) ORDER BY length(key), key LIMIT ?"
        return [key for (key,) in self._select(sql, f" {word}", limit)]

    def relations(self) -> Sequence[str]:
        return [name for name in self._relations if name != NAMED_PERIOD]

    def wordings(self) -> Mapping[str, Sequence[str]]:
        found: dict[str, list[str]] = {}
        for relation, wording in self._select("SELECT * FROM wordings ORDER BY 1, 2") if self._has_shapes else ():
            found.setdefault(self._relations[relation], []).append(wording)
        return found

    def relations_of(self, subject_id: str) -> Sequence[str]:
        rows = self._select(
            f"SELECT DISTINCT relation FROM facts f WHERE subject = ? AND {self._known} ORDER BY relation",
            self._find(subject_id),
        )
        return [name for (number,) in rows if (name := self._relations[number]) != NAMED_PERIOD]

    def subjects_of(self, relation: str, limit: int) -> Sequence[Entity]:
        return self._subjects(relation, limit)

    def _subjects_of(self, relation: str, limit: int) -> Sequence[Entity]:
        sql = "SELECT DISTINCT subject FROM facts WHERE relation = ? ORDER BY subject LIMIT ?"
        return [self._numbered(number) for (number,) in self._select(sql, self._relation_number(relation), limit)]

    def facts(self, subject_id: str, relation: str) -> Sequence[Fact]:
        rows = self._select(
            f"{self._facts} WHERE f.subject = ? AND f.relation = ? AND {self._known} ORDER BY f.number",
            self._find(subject_id),
            self._relation_number(relation),
        )
        return list(self._merged(rows))

    def superseded(self, subject_id: str, relation: str) -> Sequence[Superseded]:
        if self._looks_back or not self._has_superseded:
            return []
        rows = self._select(
            f"{self._facts} WHERE f.subject = ? AND f.relation = ? AND f.superseded IS NOT NULL "
            "ORDER BY f.superseded, f.number",
            self._find(subject_id),
            self._relation_number(relation),
        )
        return [Superseded(self._fact(row, 0), day_of(row[_SUPERSEDED])) for row in rows]

    def facts_about(self, object_id: str, limit: int | None = None) -> Sequence[Fact]:
        rows = self._select(
            f"{self._facts} WHERE f.object = ? AND f.relation IS NOT ? AND {self._known} ORDER BY f.number",
            self._find(object_id),
            self._relation_number(NAMED_PERIOD),
        )
        return list(islice(self._merged(rows), limit))

    def all_facts(self) -> Iterator[Fact]:
        """Every fact, as a stream, in order of subject id, relation and start."""
        return self._merged(self._select(f"{self._facts} WHERE {self._known} ORDER BY f.number"))

    def all_entities(self) -> Iterator[Entity]:
        """Every entity, as a stream, in order of id, but for those that only later publications speak of."""
        rows = self._select(f"SELECT e.number, {_ENTITY} FROM entities e ORDER BY e.number")
        return (self._read_entity(*row) for row in rows if not self._is_yet_to_come(row[0]))

    def declaration(self, subject_id: str, relation: str) -> Declaration:
        """Each field comes from the latest row that gives it."""
        found = Declaration()
        if not self._has_declarations:
            return found
        added = "shape, tolerance, wordings" if self._has_shapes else "NULL, NULL, NULL"
        rows = self._select(
            f"SELECT published, seats, roles, complete_day, complete_span, from_first, office, {added} "
            "FROM declarations "
            "WHERE subject = ? AND relation = ? AND (superseded IS NULL OR superseded > ?) ORDER BY number",
            self._find(subject_id),
            self._relation_number(relation),
            self.known_at,
        )
        for published, seats, roles, complete_day, complete_span, from_first, office, shape, tolerance, words in rows:
            # A later list's completeness says nothing of what was known before it. Its wording still holds.
            known = published <= self.known_at
            found = Declaration(
                seats if seats is not None and (known or found.seats is None) else found.seats,
                tuple(json.loads(roles)) if roles else found.roles,
                (known and _date(complete_day, complete_span)) or found.complete_from,
                bool(known and from_first) or found.from_first,
                found.office if office is None else self._numbered(office),
                shape or found.shape,
                Decimal(tolerance) if tolerance else found.tolerance,
                tuple(dict.fromkeys([*found.wordings, *json.loads(words)])) if words else found.wordings,
            )
        return found

    def office(self, office_id: str) -> Sequence[tuple[str, str]]:
        rows = self._select(
            "SELECT DISTINCT subject, relation FROM declarations "
            "WHERE office = ? AND (superseded IS NULL OR superseded > ?) ORDER BY subject, relation",
            self._find(office_id),
            self.known_at,
        )
        return [(self._numbered(subject).id, self._relations[relation]) for subject, relation in rows]

    def timelines(self) -> Iterator[tuple[Entity, str]]:
        rows = self._select(
            f"SELECT DISTINCT subject, relation FROM facts f WHERE relation IS NOT ? AND {self._known} ORDER BY 1, 2",
            self._relation_number(NAMED_PERIOD),
        )
        return ((self._numbered(subject), self._relations[relation]) for subject, relation in rows)

    def periods(self) -> Iterator[Entity]:
        if (relation := self._relation_number(NAMED_PERIOD)) is not None:
            sql = f"SELECT DISTINCT subject FROM facts f WHERE relation = ? AND {self._known} ORDER BY 1"
            yield from (self._numbered(subject) for (subject,) in self._select(sql, relation))

    def source(self, source_id: str) -> Source | None:
        return self._sources.get(source_id)

    def sources(self) -> list[Source]:
        return list(self._sources.values())

    def _select(self, sql: str, *values: object) -> Cursor:
        try:
            connection = self._threads.connection
        except AttributeError:
            connection = self._threads.connection = schema.connect(self._path)
        cursor: Cursor = connection.execute(sql, values)
        return cursor

    @cached_property
    def _relations(self) -> tuple[str, ...]:
        return tuple(name for (name,) in self._select("SELECT name FROM relations ORDER BY number"))

    @cached_property
    def _relation_numbers(self) -> dict[str, int]:
        return {name.lower(): number for number, name in enumerate(self._relations)}

    def _relation_number(self, relation: str) -> int | None:
        return self._relation_numbers.get(relation.lower())

    def _find(self, entity_id: str) -> int | None:
        if (number := self._numbers.get(entity_id)) is not None:
            return number
        row = None
        if entity_id.startswith(NAME_PREFIX):  # an id that follows from the name is not stored
            rows = self._select(
                f"SELECT e.number, {_ENTITY} FROM name_keys k CROSS JOIN entities e ON e.number = k.entity "
                "WHERE k.key = ? AND e.id IS NULL",
                entity_id.removeprefix(NAME_PREFIX).replace("-", " "),
            )
            row = next((row for row in rows if self._read_entity(*row).id == entity_id), None)
        row = row or self._select(f"SELECT e.number, {_ENTITY} FROM entities e WHERE id = ?", entity_id).fetchone()
        if row is None:
            return None
        self._read_entity(*row)
        return int(row[0])

    def _numbered(self, number: int) -> Entity:
        return self._entities.get(number) or self._read_entity(
            *self._select(f"SELECT e.number, {_ENTITY} FROM entities e WHERE number = ?", number).fetchone()
        )

    def _read_entity(self, number: int, entity_id: str | None, name: str, kind: int, wikidata: str | None) -> Entity:
        entity_id = entity_id or plain_id(name_key(name))
        entity: Entity = _new(Entity, (entity_id, name, schema.KINDS[kind], wikidata))
        if len(self._entities) >= _CACHED:
            self._entities.clear()
            self._numbers.clear()
        self._entities[number], self._numbers[entity_id] = entity, number
        return entity

    def _sources_cited(self, citation: int) -> tuple[str, ...]:
        (sources,) = self._select("SELECT sources FROM citations WHERE number = ?", citation).fetchone()
        return tuple(json.loads(sources))

    def _is_yet_to_come(self, entity: int) -> bool:
        if not self._looks_back:
            return False
        (first,) = self._select("SELECT min(published) FROM facts WHERE subject = ?1 OR object = ?1", entity).fetchone()
        return first is not None and first > self.known_at

    def _keys(self, table: str, prefix: str, limit: int) -> list[str]:
        sql = f"SELECT DISTINCT key FROM {table} WHERE key >= ? AND key < ? ORDER BY key LIMIT ?"
        return [key for (key,) in self._select(sql, prefix, prefix + _LAST_CHARACTER, limit)]

    def _merged(self, rows: Iterable[tuple[Any, ...]]) -> Iterator[Fact]:
        fact: Fact | None = None
        previous: tuple[Any, ...] = ()
        repeat = 0
        for row in rows:
            is_repeat = fact is not None and row[_OBJECT] == previous[_OBJECT] and row[:_OBJECT] == previous[:_OBJECT]
            if fact and is_repeat and row[:_CONTENT] == previous[:_CONTENT]:
                other = self._fact(row, repeat)
                sources = tuple(sorted({*fact.sources, *other.sources}))
                fact = replace(fact, sources=sources, published=max(fact.published, other.published))
                continue
            if fact:
                yield fact
            repeat = repeat + 1 if is_repeat else 0
            fact, previous = self._fact(row, repeat), row
        if fact:
            yield fact

    def _fact(self, row: tuple[Any, ...], repeat: int) -> Fact:
        (
            subject_number, relation_number, start_day, start_span, object_number, end_day, end_span, end_kind,
            confirmed_day, confirmed_span, flags, ordinal, qualifiers, edition, own_id, citation, published, _,
            object_id, name, kind, wikidata,
        ) = row  # fmt: skip
        subject, relation = self._numbered(subject_number), self._relations[relation_number]
        value = self._read_entity(object_number, object_id, name, kind, wikidata)
        start = _date(start_day, start_span)
        fact = Fact(
            own_id or fact_id(subject.id, relation, value.id, start, repeat), subject, relation, value, start,
            _date(end_day, end_span), schema.END_KINDS[end_kind], _date(confirmed_day, confirmed_span),
            day_of(published), ordinal=ordinal, sources=self._cited(citation),
        )  # fmt: skip
        if not (flags or qualifiers or edition):
            return fact
        return replace(
            fact,
            open_end_trusted=not flags & schema.OPEN_END_DISTRUSTED,
            start_scheduled=bool(flags & schema.START_SCHEDULED),
            acting=bool(flags & schema.ACTING),
            timeless=bool(flags & schema.TIMELESS),
            qualifiers=tuple(map(tuple, json.loads(qualifiers))) if qualifiers else (),
            edition=tuple(json.loads(edition)) if edition else (),
            published_span=_span(fact.published, flags) if flags >= schema.PUBLISHED_IN_A_MONTH else 0,
        )


def _span(published: Day, flags: int) -> int:
    last = date.fromordinal(published)
    return published - last.replace(month=1 if flags & schema.PUBLISHED_IN_A_YEAR else last.month, day=1).toordinal()


def _date(day: Day | None, span: int) -> PartialDate | None:
    return None if day is None else _new(PartialDate, (day, day + span))
