"""YAML documents, and the front matter of a page, as plain values."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from tkg.model import limits
from tkg.model.errors import InputError
from tkg.tables.streams import read_text

_PAGE_SUFFIXES = {".md", ".markdown"}
YAML_SUFFIXES = {".yaml", ".yml", *_PAGE_SUFFIXES}

_FRONT_MATTER = re.compile(r"\s*---[ \t]*[\r\n].*?[\r\n](?=---[ \t]*(?:[\r\n]|\Z))", re.DOTALL)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_REPEATS_ALLOWED = 10**6
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Mapped(dict[str, Any]):
    """A mapping, and the line on which it starts."""

    __slots__ = ("line",)
    line: int


def yaml_documents(path: Path) -> Iterator[Any]:
    """Every scalar stays the text that was written: YAML's own types would make `no` false and `3.10` 3.1."""
    text = read_text(path, "a YAML file")
    if _PAGE_SUFFIXES.intersection(path.suffixes):
        if not (front := _FRONT_MATTER.match(text)):
            raise InputError.at(path, 1, "the page has no front matter; it must start with YAML between two --- lines.")
        text = front[0]
    try:
        yield from _Unfolding(path, text).documents()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = f"this is not valid YAML ({getattr(error, 'problem', 'it has a control character')}); mend it."
        raise InputError.at(path, mark.line + 1 if mark else None, problem) from None


class _Unfolding:
    """Builds values from the parser's events, since libyaml's own composer has no limit on depth."""

    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._anchors: dict[str, tuple[Any, int]] = {}
        # Aliases can repeat a node without end.
        self._size, self._largest = 0, len(text) + _REPEATS_ALLOWED

    def documents(self) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                yield self._value(event, 0)

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._repeated(event)
        if depth > limits.NESTING:
            raise self._refusal(event, f"the YAML is nested more than {limits.NESTING} deep; flatten it.")
        value: Any
        before = self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            value = None if event.implicit[0] and event.value in _NULLS else event.value
        else:
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self._value(inner, depth + 1))
            value = items if isinstance(event, yaml.SequenceStartEvent) else _mapping(items, event.start_mark.line + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before
        return value

    def _repeated(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._refusal(event, f"this is not valid YAML (nothing above is called {event.anchor!r}); mend it.")
        value, size = self._anchors[event.anchor]
        self._size += size
        if self._size > self._largest:
            raise self._refusal(event, "YAML aliases repeat too much; write them out.")
        return value

    def _refusal(self, event: Any, problem: str) -> InputError:
        return InputError.at(self._path, event.start_mark.line + 1, problem)


def _mapping(items: list[Any], line: int) -> Mapped:
    own = Mapped((key, value) for key, value in zip(items[::2], items[1::2], strict=True) if isinstance(key, str))
    own.line = line
    merged = own.pop("<<", ())
    for base in merged if isinstance(merged, list) else [merged]:
        if isinstance(base, dict):
            own.update((key, value) for key, value in base.items() if key not in own)
    return own
