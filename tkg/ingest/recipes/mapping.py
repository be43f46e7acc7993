"""A recipe's `[[tables]]`: other files' records, joined and walked, as rows of the four tables."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from tkg.capture.moments import day_of, read_moment
from tkg.ingest.facts.appointments import with_concurrent_joined
from tkg.ingest.facts.columns import SYNONYMS, describe_unknown, field_positions, table_kind
from tkg.ingest.facts.tables import Table, read_table
from tkg.ingest.recipes.documents import Found, line_of, read_records, texts_at, values_at
from tkg.ingest.recipes.plan import PlannedSource
from tkg.ingest.recipes.recipe import Join, MappedTable, Selection
from tkg.ingest.records import Row
from tkg.model.errors import InputError
from tkg.tables import delimited
from tkg.tables.sheets import column_key

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
# These fields take every template that can be filled. The others take the first.
_SEPARATORS = {"aliases": "|", "source": ";", "role": ";"}
_NEEDED_DATES = ("start", "end")


def read_mapped(source: PlannedSource) -> Iterator[Row]:
    for table in source.settings.tables:
        header = [*table.columns, *(["qualifiers"] if table.qualifiers else [])]
        kind = table_kind([column_key(name) for name in header], {})
        if kind is None:
            raise InputError(f"In the recipe's [[tables]], {describe_unknown(header)}")
        positions = field_positions(kind, header, dict.fromkeys({*_NEEDED_DATES} - {*header}, ""))
        if unknown := [name for at, name in enumerate(header) if at not in positions.values()]:
            fields = ", ".join(SYNONYMS[kind])
            raise InputError(f"In the recipe's [[tables]], {unknown[0]!r} is not a column of {kind}: {fields}.")
        if unknown := sorted(table.rename.keys() - table.columns.keys()):
            raise InputError(f"In the recipe's [[tables]], rename has {unknown[0]!r}, which is not among its columns.")
        for path in [_file(source, table.file)] if table.file else source.paths:
            rows = partial(_mapped_rows, table, source, path)
            read = read_table(Table(str(path), kind, positions, rows(), rows, header), source.input(path))
            if table.concurrent and source.published:
                read = with_concurrent_joined(read, day_of(read_moment(source.published)))
            yield from read


def _file(source: PlannedSource, name: str) -> Path:
    return next(
        path for path in source.paths if path.as_posix().endswith(f"/{Path(name).as_posix()}") or path == Path(name)
    )


@cache
def _path(written: str) -> tuple[str, ...]:
    return tuple(column_key(key) for key in written.split("."))


def _first_keys(*templates: str) -> frozenset[str]:
    return frozenset(_path(name)[0] for template in templates for name in _PLACEHOLDER.findall(template))


def _mapped_rows(table: MappedTable, source: PlannedSource, path: Path) -> Iterator[delimited.Row]:
    joins = [(join, _index(join, _file(source, join.file) if join.file else path)) for join in table.join]
    templates = [template for choices in table.columns.values() for template in choices]
    if not _first_keys(*templates):
        yield 1, _cells(table, {}), None
        return
    wanted = _first_keys(*templates, *(join.on for join in table.join)) - {column_key(j.name) for j in table.join}
    for line, found, problem in _selected(table, path, wanted):
        if _is_table_row(found, table):
            _require_columns(table, found, path)
        record = dict(found)
        for join, index in joins:
            if match := index.get(_filled(join.on, record)[0]):
                record[column_key(join.name)] = match
        if problem or _passes(table, record):
            qualifiers = {name: text for name, choices in table.qualifiers.items() if (text := _cell(choices, record))}
            yield line, [*_cells(table, record), json.dumps(qualifiers) if qualifiers else ""], problem


def _is_table_row(record: Mapping[str, Any], table: MappedTable) -> bool:
    return not table.each and all(isinstance(value, str) for value in record.values())


def _require_columns(table: MappedTable, record: Mapping[str, Any], path: Path) -> None:
    """A misspelt date column would otherwise make every term open, or undated."""
    known = record.keys() | {column_key(join.name) for join in table.join}
    for field in _NEEDED_DATES:
        keys = _first_keys(*table.columns.get(field, ()))
        if keys and not keys & known and not {".json", ".jsonl"}.intersection(path.suffixes):
            raise InputError.at(path, None, f"the recipe takes the {field} from {min(keys)!r}, which is not a column.")


def _selected(selection: Selection, path: Path, wanted: frozenset[str]) -> Iterator[Found]:
    """With `each`, every nested record, which also sees those fields of the outermost that it lacks."""
    for line, record, problem in read_records(path, wanted):
        if problem or not selection.each:
            yield line, record, problem
        else:
            items = (item for item in values_at(record, _path(selection.each)) if isinstance(item, dict))
            yield from ((line_of(item, line), {**record, **item}, None) for item in items)


def _passes(selection: Selection, record: Mapping[str, Any]) -> bool:
    return all(
        {text.lower() for text in texts_at(record, _path(field)) or [""]} & {value.lower() for value in accepted}
        for field, accepted in selection.where.items()
    )


def _index(join: Join, path: Path) -> dict[str, Mapping[str, Any]]:
    """The first record for each key."""
    index: dict[str, Mapping[str, Any]] = {}
    for line, record, problem in _selected(join, path, frozenset(_path(join.key)[:1])):
        if problem:
            raise InputError.at(path, line, problem)
        if _passes(join, record):
            for key in texts_at(record, _path(join.key)):
                index.setdefault(key, record)
    return index


def _cells(table: MappedTable, record: Mapping[str, Any]) -> list[str]:
    texts = {field: _cell(choices, record, _SEPARATORS.get(field)) for field, choices in table.columns.items()}
    return [table.rename.get(field, {}).get(text, text) for field, text in texts.items()]


def _cell(templates: Sequence[str], record: Mapping[str, Any], separator: str | None = None) -> str:
    texts = (text for template in templates for text in _filled(template, record) if text)
    return separator.join(texts) if separator else next(texts, "")


def _filled(template: str, record: Mapping[str, Any]) -> list[str]:
    """Empty text if a placeholder has no value. A template that is one placeholder gives all its values."""
    values = {name: texts_at(record, _path(name)) for name in _PLACEHOLDER.findall(template)}
    if not all(values.values()):
        return [""]
    if whole := _PLACEHOLDER.fullmatch(template):
        return values[whole[1]]
    return [_PLACEHOLDER.sub(lambda placeholder: values[placeholder[1]][0], template)]
