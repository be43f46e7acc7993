"""The lines of a text as Markdown lays them out: headings, list items, table rows and prose."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["prose", "item", "heading", "row", "code"]

_ITEM = re.compile(r"\s*(?:[-+*•]|\d{1,3}[.)])\s")
_HEADING = re.compile(r"\s*(?:#{1,6}\s.*|(\*\*|__)[^*_.]+\1:?\s*)$")
_FENCE = re.compile(r"\s*(?:```|~~~)")
_SHORTEST_WRAPPED = 50
_FULL_STOPS = (".", "!", "?", ":", "|")


class Line(NamedTuple):
    start: int
    end: int
    kind: Kind
    follows_a_gap: bool


def lines_of(text: str) -> Iterator[Line]:
    """Lines that were wrapped within a sentence are one line. Blank ones are left out."""
    start, kept, last, is_code = 0, None, "", False
    for written in text.split("\n"):
        end = start + len(written)
        is_code ^= bool(_FENCE.match(written))
        kind = "code" if is_code or _FENCE.match(written) else _kind_of(written)
        if kept and kept.kind in ("prose", "item") and kind == "prose" and _runs_on(last, written.strip()):
            kept = kept._replace(end=end)
        elif written.strip():
            yield from filter(None, [kept])
            kept = Line(start, end, kind, not last)
        start, last = end + 1, written.strip()
    yield from filter(None, [kept])


def _kind_of(line: str) -> Kind:
    if line.count("|") > 1 or " | " in line:
        return "row"
    return "heading" if _HEADING.match(line) else "item" if _ITEM.match(line) else "prose"


def _runs_on(line: str, following: str) -> bool:
    if not line or not following or line.rstrip("*_\"”')").endswith(_FULL_STOPS):
        return False
    return following[0].islower() or (len(line) >= _SHORTEST_WRAPPED and ":" not in following[:30])


def cells_of(row: str) -> list[str]:
    return [cell.strip(" \t\r*_`") for cell in row.strip().removeprefix("|").removesuffix("|").split("|")]
