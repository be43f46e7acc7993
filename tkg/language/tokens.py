"""Text to tokens: runs of letters, runs of digits, line breaks, and single marks."""

import re
from typing import NamedTuple

from tkg.graph.keys import WORD, fold

_TOKEN = re.compile(rf"{WORD}|\n|\S")
_ASCII_TOKEN = re.compile(r"[A-Za-z]+|[0-9]+|\n|\S")
_PLAIN_MARKS = {"’": "'", "‘": "'", "´": "'", "“": '"', "”": '"', "–": "-", "‐": "-", "‑": "-", "−": "-", "…": "."}

_new = tuple.__new__  # makes a named tuple several times as quickly as its class does


class Token(NamedTuple):
    text: str
    word: str
    """Without case or accents, and with plain quotes and hyphens."""
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """ "1990s" and "UK's" are several tokens each; touching offsets show that they were written together."""
    if text.isascii():
        return [_new(Token, (m[0], m[0].lower(), m.start(), m.end())) for m in _ASCII_TOKEN.finditer(text)]
    return [Token(m[0], _PLAIN_MARKS.get(m[0]) or fold(m[0]), m.start(), m.end()) for m in _TOKEN.finditer(text)]
