"""A recipe's `records`, loaded as the tables that its SQL reads."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tkg.ingest.recipes.archives import unpacked
from tkg.ingest.recipes.documents import read_as_written
from tkg.ingest.recipes.recipe import Records
from tkg.model.errors import InputError
from tkg.tables.sheets import column_key
from tkg.tables.xlsx import plain_text

_WHOLE_RECORD = "*"
_ABSENT = object()

_Path = tuple[str, ...]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def load(database: sqlite3.Connection, name: str, records: Records, path: Path | None, scratch: Path) -> None:
    """Every value is text, JSON where it is nested, and NULL where it is empty. Without a file the table is empty."""
    columns = ["member", "number", *records.columns]
    database.execute(f"CREATE TABLE {quoted(name)} ({', '.join(map(quoted, columns))})")
    if path:
        marks = ",".join("?" * len(columns))
        database.executemany(f"INSERT INTO {quoted(name)} VALUES ({marks})", _rows(records, path, scratch))


def _rows(records: Records, path: Path, scratch: Path) -> Iterator[list[object]]:
    choices = [[_keys(field) for field in fields] for fields in records.columns.values()]
    wanted = frozenset(keys[0] for fields in choices for keys in fields if keys)
    unseen, number = set(range(len(choices))), 0
    for member, file in unpacked(path, records.members, scratch) if records.members else [(path.name, path)]:
        try:
            for scopes in _scopes(records, file, wanted):
                number += 1
                values = [_first(scopes, fields) for fields in choices]
                unseen = unseen and {at for at in unseen if values[at] is _ABSENT}
                yield [member, number, *map(_cell, values)]
        except InputError as error:
            raise InputError(str(error).replace(str(file), f"{path}, {member}") if records.members else error) from None
    if not number:
        what = f"no records in {records.members}" if records.members else "no records"
        raise InputError.at(path, None, f"there are {what}; the source's layout may have changed.")
    if unseen:
        field = list(records.columns.values())[min(unseen)][0]
        raise InputError.at(path, None, f"no record has {field!r}; the source's layout may have changed.")


def _scopes(records: Records, file: Path, wanted: frozenset[str]) -> Iterator[Sequence[Mapping[str, Any]]]:
    """For each row, where its fields are looked for: the nested record, if any, and then the outermost."""
    for line, record, problem in read_as_written(file, wanted):
        if problem:
            raise InputError.at(file, line, problem)
        outermost = _keyed(record)
        if not records.each:
            yield [outermost]
        elif isinstance(nested := _at(outermost, _keys(records.each)), list | dict):
            items = nested.values() if isinstance(nested, dict) else nested
            yield from ([_keyed(item), outermost] for item in items if isinstance(item, dict))


def _keys(field: str) -> _Path:
    return () if field == _WHOLE_RECORD else tuple(map(column_key, field.split(".")))


def _keyed(record: Mapping[str, Any]) -> dict[str, Any]:
    return {column_key(key): value for key, value in record.items()}


def _first(scopes: Sequence[Mapping[str, Any]], fields: Sequence[_Path]) -> Any:
    for scope in scopes:
        for keys in fields:
            if (value := _at(scope, keys)) is not _ABSENT:
                return value
    return _ABSENT


def _at(keyed: Mapping[str, Any], keys: _Path) -> Any:
    value = keyed.get(keys[0], _ABSENT) if keys else keyed
    for key in keys[1:]:
        value = _keyed(value).get(key, _ABSENT) if isinstance(value, dict) else _ABSENT
    return value


def _cell(value: Any) -> str | None:
    if isinstance(value, dict | list):
        return json.dumps(value)
    return None if value is _ABSENT else plain_text(value).encode(errors="replace").decode() or None
