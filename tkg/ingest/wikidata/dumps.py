"""JSON with one entity a line, read as a pure function of batches of lines so that any process can do the work."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, TypedDict, cast

import msgspec

from tkg.ingest.wikidata.entity_json import items_in
from tkg.ingest.wikidata.extracts import Extract
from tkg.ingest.wikidata.properties import BACKGROUND, INSTANCE_OF, LINKS, Selection
from tkg.model import limits
from tkg.model.errors import InputError
from tkg.tables.json_rows import parse_json
from tkg.tables.streams import encoding_of, open_bytes, open_text, read_head

_BATCH_BYTES = 2**21
_EDGE_BYTES = 400  # `id` and `modified` come before or after an entity's long members
_ENTITY_ID = re.compile(rb'\{[^{]{0,400}?"id": ?"(\w+)"')
_MODIFIED = re.compile(rb'"modified": ?"([^"]+)"')
_AROUND_AN_ENTITY = b" \t\r\n,[]\xef\xbb\xbf"

Batch = list[tuple[int, bytes]]
"""Lines, each with its number, without the brackets and commas between entities."""


def is_dump(path: Path) -> bool:
    """Whether the first thing in the file is a whole entity on a line of its own."""
    with open_text(path) as text:
        lines = (text.readline(limits.LINE_BYTES).strip("\ufeff \t\r\n,[]") for _ in range(5))
        first = next(filter(None, lines), "")
    entity = parse_json(first)[0] if first.endswith("}") else None
    return isinstance(entity, dict) and "id" in entity


def batches(path: Path, wanted: Callable[[str], bool] | None = None) -> Iterator[Batch]:
    """With `wanted`, lines that are seen to hold another entity are left out."""
    lines: Batch = []
    size = 0
    for number, line in enumerate(_lines(path), 1):
        if len(line) > limits.LINE_BYTES:
            problem = f"the line is over {limits.LINE_BYTES // 2**20} MB; write one entity a line."
            raise InputError.at(path, number, problem)
        if wanted and (match := _ENTITY_ID.match(line)) and not wanted(match[1].decode()):
            continue
        if line := line.strip(_AROUND_AN_ENTITY):
            lines.append((number, line))
            size += len(line)
        if size >= _BATCH_BYTES:
            yield lines
            lines, size = [], 0
    if lines:
        yield lines


def _lines(path: Path) -> Iterator[bytes]:
    head, longest = read_head(path), limits.LINE_BYTES + 1
    if encoding_of(head).startswith("utf-8") and (b"\n" in head or b"\r" not in head):
        with open_bytes(path) as stream:
            yield from iter(lambda: stream.readline(longest), b"")
    else:
        with open_text(path) as text:
            yield from map(str.encode, iter(lambda: text.readline(longest), ""))


def read_batch(selection: Selection, batch: Batch) -> Extract:
    """The entities that have a selected property or that tie an office to a body."""
    extract, is_needed = Extract(), _first_pass_test(selection)
    for number, line in batch:
        try:
            if is_needed(line):
                extract.add(items_in(_parsed(line, selection), selection), selection, number)
            else:
                _pass_over(line, number, extract)
        except ValueError as error:
            extract.problems.append((number, str(error)))
    return extract


def read_names(selection: Selection, batch: Batch) -> Extract:
    """The names and deaths of entities that the first pass went by."""
    extract, was_read = Extract(), _first_pass_test(selection)
    for number, line in batch:
        try:
            if not was_read(line):
                extract.add(items_in(_parsed(line, selection), selection), selection, number)
        except ValueError as error:
            extract.problems.append((number, str(error)))
    return extract


@lru_cache(maxsize=8)
def _first_pass_test(selection: Selection) -> Callable[[bytes], bool]:
    """A line is parsed if it mentions a property that matters, or does not look like a dump's."""
    # Quotes are everywhere, so the search is for the P.
    endings = sorted(f'{property_id[1:]}"' for property_id in selection.properties | LINKS)
    mention = re.compile(f'P(?<="P){_any_of(endings)}'.encode())
    return lambda line: not (_ENTITY_ID.match(line) and line.endswith(b"}")) or bool(mention.search(line))


def _any_of(texts: list[str]) -> str:
    """A pattern for these sorted texts as a tree, since `re` would try a flat list one by one."""
    if len(texts) == 1:
        return texts[0]
    branches = (first + _any_of([text[1:] for text in same]) for first, same in groupby(texts, lambda text: text[0]))
    return f"(?:{'|'.join(branches)})"


def _pass_over(line: bytes, number: int, extract: Extract) -> None:
    extract.entities += 1
    if modified := _MODIFIED.search(line, 0, _EDGE_BYTES) or _MODIFIED.search(line[-_EDGE_BYTES:]):
        extract.stamp(modified[1].decode(), number)


def _parsed(line: bytes, selection: Selection) -> object:
    try:
        entity = _decoder(selection).decode(line)
        if "id" in entity:
            return entity
    except (ValueError, msgspec.DecodeError, RecursionError):
        pass  # an older form, a wrapped entity or a fault, all of which a full parse sorts out
    value, problem = parse_json(line.decode("utf-8", "tkg-western"))
    if problem:
        raise ValueError(problem)
    return value


@lru_cache(maxsize=8)
def _decoder(selection: Selection) -> "msgspec.json.Decoder[Any]":
    """Builds only the members that are read. Other languages, references and sitelinks are most of a dump."""
    snak = _only(snaktype=str, datavalue=_only(value=Any))
    claim = _only(id=str, rank=str, mainsnak=snak, qualifiers=dict[str, list[snak]])  # type: ignore[valid-type]
    claims = _only(**dict.fromkeys(selection.properties | BACKGROUND | {INSTANCE_OF}, list[claim]))  # type: ignore[valid-type]
    names = _only(**dict.fromkeys(selection.languages, Any))
    entity = _only(id=str, modified=Any, missing=Any, redirects=Any, labels=names, aliases=names, claims=claims)
    return msgspec.json.Decoder(entity)


def _only(**members: object) -> Any:
    return cast(Any, TypedDict)("Members", members, total=False)
