"""The tables of formats 1 and 2, and the id of their content. `docs/formats.md` describes both."""

import json
import sqlite3
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from tkg.model.fact import EndKind, Source, ValueKind

STORE_FILE = "facts.sqlite"
SIGNATURE_FILE = "signature.dsse.json"

KINDS: tuple[ValueKind, ...] = ("entity", "text", "number", "period")
END_KINDS: tuple[EndKind, ...] = ("dated", "open", "unknown")

# The bits of `facts.flags`.
ACTING = 1
TIMELESS = 2
START_SCHEDULED = 4
OPEN_END_DISTRUSTED = 8
PUBLISHED_IN_A_MONTH = 16
PUBLISHED_IN_A_YEAR = 32

_TABLES_OF_1 = """
CREATE TABLE entities (number INTEGER PRIMARY KEY, id TEXT, name TEXT NOT NULL, kind INTEGER NOT NULL, wikidata TEXT);
CREATE TABLE aliases (entity INTEGER, alias TEXT, PRIMARY KEY (entity, alias)) WITHOUT ROWID;
CREATE TABLE name_keys (key TEXT, entity INTEGER, PRIMARY KEY (key, entity)) WITHOUT ROWID;
CREATE TABLE reversed_keys (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE relations (number INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE citations (number INTEGER PRIMARY KEY, sources TEXT NOT NULL);
CREATE TABLE facts (
    number INTEGER PRIMARY KEY, subject INTEGER NOT NULL, relation INTEGER NOT NULL,
    start_day INTEGER, start_span INTEGER, object INTEGER NOT NULL, end_day INTEGER, end_span INTEGER,
    end_kind INTEGER NOT NULL, confirmed_day INTEGER, confirmed_span INTEGER, flags INTEGER NOT NULL,
    ordinal INTEGER, qualifiers TEXT, id TEXT,
    citation INTEGER NOT NULL, published INTEGER NOT NULL, superseded INTEGER
);
CREATE TABLE declarations (
    number INTEGER PRIMARY KEY, subject INTEGER NOT NULL, relation INTEGER NOT NULL,
    published INTEGER NOT NULL, superseded INTEGER,
    seats INTEGER, roles TEXT, complete_day INTEGER, complete_span INTEGER, from_first INTEGER NOT NULL, office INTEGER
);
"""

_ADDED_IN_2 = """
ALTER TABLE facts ADD COLUMN edition TEXT;
ALTER TABLE declarations ADD COLUMN shape TEXT;
ALTER TABLE declarations ADD COLUMN tolerance TEXT;
ALTER TABLE declarations ADD COLUMN wordings TEXT;
CREATE TABLE wordings (relation INTEGER, wording TEXT, PRIMARY KEY (relation, wording)) WITHOUT ROWID;
"""

INDEXES = """
CREATE INDEX entities_by_id ON entities (id) WHERE id IS NOT NULL;
CREATE INDEX facts_by_timeline ON facts (subject, relation);
CREATE INDEX facts_by_object ON facts (object);
CREATE INDEX declarations_by_timeline ON declarations (subject, relation);
CREATE INDEX declarations_by_office ON declarations (office) WHERE office IS NOT NULL;
"""

_ORDER_OF_ROWS = {
    "entities": "number",
    "aliases": "entity, alias",
    "name_keys": "key, entity",
    "reversed_keys": "key",
    "relations": "number",
    "citations": "number",
    "facts": "number",
    "declarations": "number",
}


def tables(version: int) -> str:
    return _TABLES_OF_1 + (_ADDED_IN_2 if version > 1 else "")


def publication_flag(days_spanned: int) -> int:
    return 0 if not days_spanned else PUBLISHED_IN_A_MONTH if days_spanned < 31 else PUBLISHED_IN_A_YEAR


def connect(path: Path) -> sqlite3.Connection:
    """Read-only and without locks, so that it works on a read-only disk and for any number of readers."""
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def content_id(connection: sqlite3.Connection, version: int, cut: str, sources: Iterable[Source]) -> str:
    """The SHA-256 of the cut, the sources and every row. How the source files were saved plays no part."""
    described = [
        (s.id, s.published, s.licence, s.title, s.url, s.credit, s.series, s.may_evaluate, s.may_redistribute)
        for s in sources
    ]
    digest = sha256(
        json.dumps(["tkg capture", version, cut, described], ensure_ascii=False, separators=(",", ":")).encode()
    )
    for table, order in (_ORDER_OF_ROWS | ({"wordings": "relation, wording"} if version > 1 else {})).items():
        digest.update(f"\n{table}\n".encode())
        columns = ", ".join(column for column, *_ in connection.execute(f"SELECT * FROM {table} LIMIT 0").description)
        cursor = connection.execute(f"SELECT CAST(json_array({columns}) AS BLOB) FROM {table} ORDER BY {order}")
        while rows := cursor.fetchmany(500):
            digest.update(b",".join([row for (row,) in rows]) + b",")
    return digest.hexdigest()
