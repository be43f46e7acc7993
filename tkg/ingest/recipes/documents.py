"""Records from a table, or from a JSON or YAML document, and the values nested in them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tkg.ingest.facts.cells import EXPORTED_NULLS
from tkg.ingest.recipes.yaml_documents import YAML_SUFFIXES, Mapped, yaml_documents
from tkg.tables.arrow import is_arrow
from tkg.tables.json_rows import read_json_rows
from tkg.tables.sheets import column_key, read_sheets
from tkg.tables.streams import kind_of, read_lines
from tkg.tables.xlsx import plain_text

Found = tuple[int, Mapping[str, Any], str | None]
"""The line on which a record starts, the record, and why it could not be read."""

_LINE = " line"  # no column key holds a space


def read_records(path: Path, wanted: frozenset[str]) -> Iterator[Found]:
    """Keys become column keys. `wanted` are some that a table's header should have, to find it under title rows."""
    for line, record, problem in read_as_written(path, wanted):
        yield line, _with_column_keys(record), problem


def read_as_written(path: Path, wanted: frozenset[str]) -> Iterator[Found]:
    """The same, with the keys of a document as it has them."""
    kind = "table" if is_arrow(path) else kind_of(path)
    if YAML_SUFFIXES.intersection(path.suffixes) or (kind == "text" and _looks_like_yaml(path)):
        for document in yaml_documents(path):
            records = document if isinstance(document, list) else [document]
            yield from ((record.line, record, None) for record in records if isinstance(record, Mapped))
    elif kind == "json":
        for line, value, problem in read_json_rows(path, lambda _: True):
            if problem or isinstance(value, dict):
                yield line, value or {}, problem
    else:
        for sheet in read_sheets(path, lambda keys: len(wanted.intersection(keys)) >= min(2, len(wanted))):
            keys = sheet.columns
            yield from ((line, dict(zip(keys, row, strict=True)), problem) for line, row, problem in sheet.rows)


def values_at(record: Any, path: tuple[str, ...]) -> list[Any]:
    """Everything at a path of keys. Each list on the way gives all its items."""
    found = [record]
    for key in path:
        members = [item.get(key) for item in found if isinstance(item, Mapping)]
        found = [item for member in members for item in (member if isinstance(member, list) else [member])]
    return found


def texts_at(record: Any, path: tuple[str, ...]) -> list[str]:
    texts = (plain_text(value) for value in values_at(record, path) if not isinstance(value, dict | list))
    return [text for text in texts if text not in EXPORTED_NULLS]


def line_of(record: Mapping[str, Any], otherwise: int) -> int:
    return int(record.get(_LINE, otherwise))


def _with_column_keys(value: Any) -> Any:
    if isinstance(value, dict):
        keyed = {column_key(key): _with_column_keys(member) for key, member in value.items()}
        return keyed | {_LINE: value.line} if isinstance(value, Mapped) else keyed
    return [_with_column_keys(item) for item in value] if isinstance(value, list) else value


def _looks_like_yaml(path: Path) -> bool:
    first = next((line for line in read_lines(path) if line.strip() and not line.startswith("#")), "")
    return first.startswith(("---", "- "))
