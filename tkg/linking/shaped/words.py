"""A clause word by word. Names of titles and figures cut across the scanner's spans, so they are read at this level."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tkg.graph.catalogue import listed
from tkg.language.lemmas import lemma
from tkg.language.span import Span
from tkg.language.tokens import tokenize


@dataclass(slots=True, eq=False)
class Word:
    word: str
    start: int
    end: int
    """Offsets into the text that `words_of` gives."""
    span: Span

    def is_in(self, kind: str) -> bool:
        return self.word in listed_as(kind) or self.base in listed_as(kind)

    @property
    def base(self) -> str:
        return base_of(self.word)


def base_of(word: str) -> str:
    """Its dictionary form. "Highest" and "higher" are words of their own."""
    return word if word.endswith(("est", "er")) else lemma(word)


def words_of(spans: Sequence[Span]) -> tuple[str, list[Word]]:
    """The spans' text, with each pronoun as its name, and its words without the marks."""
    text, words = "", []
    for at, span in enumerate(spans):
        text += "" if not at or spans[at - 1].end == span.start else " "
        tokens = [token for token in tokenize(span.text) if token.word.isalnum()]
        words += [Word(token.word, len(text) + token.start, len(text) + token.end, span) for token in tokens]
        text += span.text
    return text, words


def between(words: Iterable[Word], start: int, end: int) -> list[Word]:
    return [word for word in words if word.start < end and word.end > start]


def singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


@cache
def listed_as(kind: str) -> frozenset[str]:
    return frozenset(listed(_lists()[kind]))


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))
