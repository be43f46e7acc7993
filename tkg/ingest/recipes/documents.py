"""Records from a table, or from a JSON or YAML document, and the values nested in them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from tkg.ingest.facts.cells import EXPORTED_NULLS
from tkg.model import limits
from tkg.model.errors import InputError
from tkg.tables.json_rows import read_json_rows
from tkg.tables.sheets import column_key, read_sheets
from tkg.tables.streams import kind_of, read_lines, read_text
from tkg.tables.xlsx import plain_text

Found = tuple[int, Mapping[str, Any], str | None]
"""The line on which a record starts, the record, and why it could not be read."""

_YAML_SUFFIXES = {".yaml", ".yml"}
_LINE = " line"  # no column key holds a space
_REPEATS_ALLOWED = 10**6


def read_records(path: Path, wanted: frozenset[str]) -> Iterator[Found]:
    """Keys become column keys. `wanted` are some that a table's header should have, to find it under title rows."""
    kind = kind_of(path)
    if _YAML_SUFFIXES.intersection(path.suffixes) or (kind == "text" and _looks_like_yaml(path)):
        for document in _yaml_documents(path):
            records = document if isinstance(document, list) else [document]
            yield from ((record[_LINE], record, None) for record in records if isinstance(record, dict))
    elif kind == "json":
        for line, value, problem in read_json_rows(path, lambda _: True):
            if problem or isinstance(value, dict):
                yield line, _with_column_keys(value or {}), problem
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
        return {column_key(key): _with_column_keys(member) for key, member in value.items()}
    return [_with_column_keys(item) for item in value] if isinstance(value, list) else value


def _looks_like_yaml(path: Path) -> bool:
    first = next((line for line in read_lines(path) if line.strip() and not line.startswith("#")), "")
    return first.startswith(("---", "- "))


def _yaml_documents(path: Path) -> Iterator[Any]:
    """Every scalar stays the text that was written: YAML's own types would make `no` false and `2019-03` a string."""
    text = read_text(path, "a YAML file")
    unfolding = _Unfolding(path, len(text) + _REPEATS_ALLOWED)
    try:
        for node in yaml.compose_all(text, yaml.SafeLoader):
            yield unfolding.value(node, 0)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = f"this is not valid YAML ({getattr(error, 'problem', 'it has a control character')}); mend it."
        raise InputError.at(path, mark.line + 1 if mark else None, problem) from None
    except RecursionError:
        raise InputError.at(path, None, f"the YAML is nested more than {limits.NESTING} deep; flatten it.") from None


class _Unfolding:
    """Turns YAML nodes into plain values, within a budget, since aliases can repeat a node without end."""

    def __init__(self, path: Path, budget: int) -> None:
        self._path, self._budget = path, budget

    def value(self, node: yaml.Node, depth: int) -> Any:
        self._budget -= 1
        if depth > limits.NESTING:
            raise RecursionError
        if self._budget < 0:
            raise InputError.at(self._path, node.start_mark.line + 1, "YAML aliases repeat too much; write them out.")
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, depth + 1) for item in node.value]
        if not isinstance(node, yaml.MappingNode):
            return None if node.tag.endswith(":null") else node.value
        named = ((key.value, member) for key, member in node.value if isinstance(key, yaml.ScalarNode))
        members = {name: self.value(member, depth + 1) for name, member in named}
        merged = values_at(members, ("<<",))
        inherited = {key: value for base in reversed(merged) if isinstance(base, dict) for key, value in base.items()}
        own = {column_key(key): value for key, value in members.items() if key != "<<"}
        return inherited | own | {_LINE: node.start_mark.line + 1}
