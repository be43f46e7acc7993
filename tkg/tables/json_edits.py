"""Changing some values in JSON text. Writing it all again would respell numbers, escapes and spaces."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, cast

from tkg.tables.json_rows import LENIENT, IsRow, wrapping_key
from tkg.tables.streams import JSON_PREAMBLE

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value. The first counts the text's outermost values, as there may be several."""
REMOVED: Any = object()

_BETWEEN = re.compile(rf"(?:[,:\0]|{JSON_PREAMBLE.pattern})*+")


class _Member(NamedTuple):
    key: str | int
    start: int
    """Of the key, if it has one."""
    value_start: int
    end: int
    value: Any


def rows_with_places(text: str, is_row: IsRow) -> Iterator[tuple[Place, Any]]:
    """The rows of a document, in the order of `read_json_rows`."""
    for outer in _members(text, 0, is_object=False):
        if text[outer.start] == "[":
            yield from (((outer.key, each.key), each.value) for each in _members(text, outer.start + 1, False))
        elif (key := wrapping_key(outer.value, is_row)) is None:
            yield (outer.key,), outer.value
        else:
            yield from (((outer.key, key, index), row) for index, row in enumerate(outer.value[key]))


def with_values(text: str, edits: Mapping[Place, Any]) -> str:
    """The text with these values replaced or `REMOVED`, and every other character as it was."""
    return _edited(text, 0, False, edits) if edits else text


def _edited(text: str, start: int, is_object: bool, edits: Mapping[Place, Any]) -> str:
    inner: defaultdict[str, dict[Place, Any]] = defaultdict(dict)
    for (key, *rest), value in edits.items():
        inner[str(key)][tuple(rest)] = value
    pieces: list[str] = []
    opening, at = None, start
    for member in _members(text, start, is_object):
        gap, at, own = text[at : member.start], member.end, inner.get(str(member.key), {})
        opening = gap if opening is None else opening
        if own.get(()) is not REMOVED:
            pieces += [gap if pieces else "", text[member.start : member.value_start], _new_text(text, member, own)]
    return "".join([text[:start], opening or "", *pieces, text[at:]])


def _new_text(text: str, member: _Member, edits: Mapping[Place, Any]) -> str:
    written, old = text[member.value_start : member.end], member.value
    if () in edits:
        new = edits[()]
        if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
            edits = {(key,): part for key, part in new.items()}
        elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            edits = {(index,): part for index, part in enumerate(new)}
        else:
            return written if new == old else json.dumps(new, ensure_ascii=False)
    return _edited(written, 1, isinstance(old, dict), edits) if edits else written


def _members(text: str, at: int, is_object: bool) -> Iterator[_Member]:
    index = 0
    while (start := _next_value(text, at)) < len(text) and text[start] not in "]}":
        key, at = LENIENT.raw_decode(text, start) if is_object else (index, start)
        value_start = _next_value(text, at)
        value, at = _value_at(text, value_start)
        yield _Member(key, start, value_start, at, value)
        index += 1


def _value_at(text: str, start: int) -> tuple[Any, int]:
    try:
        return LENIENT.raw_decode(text, start)
    except json.JSONDecodeError:
        if text[start] != "[":
            raise
    items = list(_members(text, start + 1, False))  # an array with a stray comma
    return [item.value for item in items], _next_value(text, items[-1].end if items else start + 1) + 1


def _next_value(text: str, at: int) -> int:
    return cast(re.Match[str], _BETWEEN.match(text, at)).end()
