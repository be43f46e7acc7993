"""What every file said, kept on disk so that memory does not grow with a dump."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tkg.ingest.wikidata.extracts import Extract, Kind
from tkg.ingest.wikidata.qualifiers import UNDATED, Spell

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -32768;
CREATE TABLE inputs (input INTEGER PRIMARY KEY, published TEXT, pool TEXT, selection TEXT);
CREATE TABLE statements (
    id, subject, property, value, kind, selected, preferred, outranked, spell, modified, line, input
);
CREATE TABLE names (id, label, aliases, modified, input);
CREATE TABLE revisions (id, modified, input);
CREATE TABLE redirects (old PRIMARY KEY, new) WITHOUT ROWID;
CREATE TABLE mentions (id PRIMARY KEY) WITHOUT ROWID;
"""
_INDEXES = """
CREATE INDEX statements_by_subject ON statements (subject, property);
CREATE INDEX statements_by_value ON statements (property, value);
CREATE INDEX names_by_id ON names (id);
CREATE INDEX names_by_label ON names (label);
"""
_NAMES = """
SELECT id, label, aliases FROM names JOIN inputs USING (input) WHERE id {}
ORDER BY id, coalesce(modified, published) DESC, label, aliases
"""
# Left to itself SQLite scans the property's every statement, which makes a build quadratic.
_VALUES = """
SELECT DISTINCT value, spell FROM statements INDEXED BY statements_by_subject
WHERE subject = ? AND property = ? AND kind = ?
"""
_FILTER_BITS = 2**27  # about one for each item that Wikidata has
_NAMES_KEPT = 4096
_SPELLS = msgspec.msgpack.Decoder(Spell)


class Names(NamedTuple):
    label: str | None
    aliases: tuple[str, ...]


class Ledger:
    def __init__(self, path: Path) -> None:
        self.sql = sqlite3.connect(path)
        self.sql.executescript(_SCHEMA)
        self.names = lru_cache(_NAMES_KEPT)(self._names)

    def close(self) -> None:
        self.sql.close()

    def add_input(self, number: int, published: str, pool: str, selection: str) -> None:
        """Statements are merged only within a `pool`."""
        self.sql.execute("INSERT INTO inputs VALUES (?, ?, ?, ?)", (number, published, pool, selection))

    def add(self, number: int, extract: Extract) -> None:
        insert = self.sql.executemany
        insert(f"INSERT INTO statements VALUES ({'?, ' * 11}{number})", extract.statements)
        insert(f"INSERT INTO names VALUES (?, ?, ?, ?, {number})", extract.names)
        insert(f"INSERT INTO revisions VALUES (?, ?, {number})", extract.revisions)
        insert("INSERT OR REPLACE INTO redirects VALUES (?, ?)", extract.redirects)
        insert("INSERT OR IGNORE INTO mentions VALUES (?)", zip(extract.mentions))

    def unread_mentions(self) -> Callable[[str], bool] | None:
        """A test of fixed size for the entities that were mentioned but not read. It may let a few others through."""
        unread = (
            "SELECT coalesce(new, id) FROM mentions LEFT JOIN redirects ON old = id EXCEPT SELECT id FROM revisions"
        )
        bits = bytearray()
        for (entity,) in self.sql.execute(unread):
            bits = bits or bytearray(_FILTER_BITS // 8)
            byte, bit = _bit_of(entity)
            bits[byte] |= bit

        def is_unread(entity: str) -> bool:
            byte, bit = _bit_of(entity)
            return bool(bits[byte] & bit)

        return is_unread if bits else None

    def finish(self) -> None:
        """Replace redirected ids by their targets, and make the ledger ready for look-ups."""
        self.sql.create_function("target", 1, self.target)
        redirected = "IN (SELECT old FROM redirects)"
        self.sql.execute(f"UPDATE statements SET value = target(value) WHERE kind = 'entity' AND value {redirected}")
        self.sql.execute(f"UPDATE statements SET subject = target(subject) WHERE subject {redirected}")
        self.sql.executescript(_INDEXES)

    def target(self, entity: str) -> str:
        seen = {entity}
        while found := self.sql.execute("SELECT new FROM redirects WHERE old = ?", (entity,)).fetchone():
            if (entity := found[0]) in seen:
                return min(seen)
            seen.add(entity)
        return entity

    def values(self, subject: str, property_id: str, kind: Kind = "entity") -> list[tuple[str, Spell]]:
        found = sorted(self.sql.execute(_VALUES, (subject, property_id, kind)), key=itemgetter(0))
        return [(value, stored_spell(spell)) for value, spell in found]

    def subjects(self, property_id: str, value: str) -> list[str]:
        query = "SELECT DISTINCT subject FROM statements WHERE property = ? AND value = ? ORDER BY 1"
        return [subject for (subject,) in self.sql.execute(query, (property_id, value))]

    def only_entity_labelled(self, label: str) -> str | None:
        found = self.sql.execute("SELECT DISTINCT id FROM names WHERE label = ? LIMIT 2", (label,)).fetchall()
        return self.target(found[0][0]) if len(found) == 1 else None

    def _names(self, entity: str) -> Names:
        return _latest_names(self.sql.execute(_NAMES.format("= ?"), (entity,)).fetchall())

    def names_of_all(self, entities_query: str) -> Iterator[tuple[str, Names]]:
        for entity, rows in groupby(self.sql.execute(_NAMES.format(f"IN ({entities_query})")), itemgetter(0)):
            yield entity, _latest_names(list(rows))


def stored_spell(stored: bytes | None) -> Spell:
    return _SPELLS.decode(stored) if stored else UNDATED


def _latest_names(rows: Sequence[Any]) -> Names:
    """A file that only mentions an entity may give its label, but never its aliases."""
    label = next((label for _, label, _ in rows if label), None)
    return Names(label, next((tuple(aliases) for row in rows if (aliases := msgspec.json.decode(row[2]))), ()))


def _bit_of(entity: str) -> tuple[int, int]:
    number = entity[1:13]
    byte, bit = divmod((int(number) if number.isdecimal() else zlib.crc32(entity.encode())) % _FILTER_BITS, 8)
    return byte, 1 << bit
