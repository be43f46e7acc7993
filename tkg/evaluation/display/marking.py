"""A text cut into pieces, so that a page can mark some of its words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tkg.model.result import ClaimResult

_MILDEST_FIRST = ("pass", "insufficient", "fail", "error")


class Mark(NamedTuple):
    start: int
    end: int
    kind: str
    note: str = ""
    number: int | None = None


class Piece(NamedTuple):
    text: str
    mark: Mark | None
    numbers: Sequence[int]
    """Of the marks that end here."""


def pieces(text: str, marks: Sequence[Mark]) -> Iterator[Piece]:
    """The pieces join up to the text. Where marks overlap, the later one shows."""
    shown: list[Mark | None] = [None] * len(text)
    ending: defaultdict[int, list[int]] = defaultdict(list)
    for mark in marks:
        start, end = max(mark.start, 0), min(mark.end, len(text))
        if start < end:
            shown[start:end] = [mark] * (end - start)
            if mark.number is not None:
                ending[end].append(mark.number)
    start = 0
    for over, run in groupby(shown):
        stop = start + len(list(run))
        for end in (at for at in range(start + 1, stop + 1) if at == stop or at in ending):
            yield Piece(text[start:end], over, sorted(ending.get(end, ())))
            start = end


def marks_of_claims(claims: Sequence[ClaimResult]) -> list[Mark]:
    """Numbered from 1. A false claim shows over a true one in the same words."""
    marks = [
        Mark(claim.offset, claim.offset + len(claim.text), claim.verdict, claim.explanation, number)
        for number, claim in enumerate(claims, 1)
    ]
    return sorted(marks, key=lambda mark: _MILDEST_FIRST.index(mark.kind))
