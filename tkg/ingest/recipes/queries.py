"""A recipe's SQL: scripts that fill a capture's tables from other files' records, in a database of their own."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from tkg.ingest.facts.columns import SYNONYMS, TableKind
from tkg.ingest.facts.tables import Table, read_table
from tkg.ingest.recipes.plan import Plan, PlannedQuery
from tkg.ingest.recipes.query_functions import FUNCTIONS
from tkg.ingest.recipes.query_tables import load, quoted
from tkg.ingest.records import BadRow, FactRow, Row, Work
from tkg.model.errors import InputError, TkgError
from tkg.tables import delimited
from tkg.tables.streams import read_text
from tkg.tables.xlsx import plain_text

_FILLED: tuple[TableKind, ...] = ("facts", "timelines", "names", "periods")
# A script reads nothing but its records, ends, and gives the same rows every time.
_DENIED = {
    sqlite3.SQLITE_ATTACH: "ATTACH or VACUUM",
    sqlite3.SQLITE_PRAGMA: "PRAGMA",
    sqlite3.SQLITE_RECURSIVE: "a recursive query",
}
_UNREPEATABLE = frozenset({"random", "randomblob", "current_date", "current_time", "current_timestamp"})
_CLOCK = re.compile(r"'(?:now|localtime)'|\b(?:date|time|datetime|julianday|unixepoch)\(\s*\)", re.IGNORECASE)
_LEADING_COMMENTS = re.compile(r"(?:\s|--[^\n]*)*")
_STEPS_BETWEEN_SIGNALS = 10**6


def read_queries(plan: Plan, work: Work) -> Iterator[tuple[list[str], list[Row]]]:
    """Each part's sources and rows. A part is read whole before any of it is given, so that it can be left out."""
    for name, editions in groupby(plan.queries, lambda planned: planned.name):
        work.progress(f"Reading {name}", 0)
        queries = list(editions)
        try:
            rows = [row for planned in queries for row in _rows_of(planned, work.scratch)]
            bad = next((row for row in rows if isinstance(row, BadRow)), None)
            if bad and plan.folder and not plan.skip_bad_rows:
                raise InputError.at(bad.file, None, f"{bad.problem} (--skip-bad-rows leaves out only such rows.)")
        except TkgError as error:
            plan.leave_out(name, error)
        else:
            yield [source.id for planned in queries for source in planned.sources], rows


def _rows_of(planned: PlannedQuery, scratch: Path) -> list[Row]:
    source, place = next(iter(planned.tables.values()))
    with closing(_database(planned)) as database:
        for name, records in planned.query.records.items():
            table = planned.tables.get(name)
            try:
                load(database, name, records, table.path if table else None, scratch)
            except sqlite3.OperationalError as error:
                raise InputError(f"The recipe's records {name!r} cannot be made into a table ({error}).") from None
        for script in planned.query.sql:
            _run(database, Path(script), place)
        rows: list[Row] = []
        for kind in _FILLED:
            header, cells = list(SYNONYMS[kind]), partial(_cells, database, kind, planned)
            positions = {field: at for at, field in enumerate(header)}
            filled = Table(str(place), kind, positions, cells(), cells, header)
            rows += (_unnumbered(row) for row in read_table(filled, source.input(place)))
    if not any(isinstance(row, FactRow | BadRow) for row in rows):
        raise InputError.at(place, None, "the recipe finds no facts here; the source's layout may have changed.")
    return rows


def _database(planned: PlannedQuery) -> sqlite3.Connection:
    database = sqlite3.connect("")  # a temporary file, so memory stays bounded
    for kind in _FILLED:
        database.execute(f"CREATE TABLE {kind} ({', '.join(map(quoted, SYNONYMS[kind]))})")
    published = max(source.published or "" for source in planned.sources)[:10] or None
    database.create_function("published", 0, lambda: published, deterministic=True)
    database.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNALS)
    return database


def _run(database: sqlite3.Connection, script: Path, place: Path) -> None:
    denied: list[str] = []
    unread: list[Exception] = []
    for name, function in FUNCTIONS.items():
        database.create_function(name, function.__code__.co_argcount, _noting(function, unread), deterministic=True)

    def authorise(action: int, _first: str | None, name: str | None, *_: object) -> int:
        if action in _DENIED or (action == sqlite3.SQLITE_FUNCTION and name in _UNREPEATABLE):
            denied.append(_DENIED.get(action, f"{name}()"))
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_OK

    database.set_authorizer(authorise)
    for line, statement in _statements(read_text(script, "a script")):
        if _CLOCK.search(statement):
            raise InputError.at(script, line, "a recipe may not read the clock; use published().")
        try:
            database.execute(statement)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from None
            if denied:
                raise InputError.at(script, line, f"a recipe may not use {denied[0]}; take it out.") from None
            if "user-defined function" in str(error) and not unread:
                raise KeyboardInterrupt from None  # SQLite drops what a signal's handler raised
            cause = unread[0] if unread else error
            problem = f"{script.name}, line {line}, fails on it ({cause}); the source's layout may have changed."
            raise InputError.at(place, None, problem) from None


def _statements(script: str) -> Iterator[tuple[int, str]]:
    """Each with the line on which it starts."""
    start, line = 0, 1
    for end in [*(found.end() for found in re.finditer(";", script)), len(script)]:
        statement = script[start:end]
        if end == len(script) or sqlite3.complete_statement(statement):
            comments = _LEADING_COMMENTS.match(statement)
            yield line + (comments[0].count("\n") if comments else 0), statement
            start, line = end, line + statement.count("\n")


def _cells(database: sqlite3.Connection, kind: TableKind, planned: PlannedQuery) -> Iterator[delimited.Row]:
    """A row cites the sources of the records that its `source` names, or else all of them."""
    fields = list(SYNONYMS[kind])
    ids = {name: table.source.id for name, table in planned.tables.items()}
    for number, row in enumerate(database.execute(f"SELECT * FROM {kind}"), 1):
        cells = list(map(plain_text, row))
        if "source" in fields:
            at = fields.index("source")
            cells[at] = ";".join(sorted({ids[name] for name in cells[at].split(";") if name in ids} or {*ids.values()}))
        yield number, cells, None


def _unnumbered(row: Row) -> Row:
    """A script's row is on no line of a file, so a bad one is told by its timeline."""
    if isinstance(row, BadRow):
        where = f"{row.timeline[0].name}, {row.timeline[1]}: " if row.timeline else ""
        return row._replace(line=None, problem=where + row.problem)
    return row._replace(line=None) if isinstance(row, FactRow) else row


def _noting(function: Callable[..., Any], unread: list[Exception]) -> Callable[..., Any]:
    """SQLite keeps nothing of a function's error, so it is noted on the way."""

    def call(*values: object) -> Any:
        try:
            return None if None in values else function(*map(str, values))
        except (ValueError, re.error) as error:
            unread.append(error)
            raise

    return call
