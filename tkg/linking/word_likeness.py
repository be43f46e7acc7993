"""How alike two single words are, in thousandths: by their stems, else by the embedding."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tkg.language.lemmas import lemma

if TYPE_CHECKING:
    from tkg.linking.embedding import Vector

SAME = 1000
_NEARLY_SAME = 950
_RELATED = 150
"""Below it, a shared stem is chance: "state" and "station"."""
_WORDS_KEPT = 8192
_SUFFIXES = ("ership", "orship", "ship", "ation", "ment", "ance", "ence", "ancy", "ency", "ant", "ent", "ion", "ist",
    "ing", "er", "or", "ee", "ed", "al", "ly", "y")  # fmt: skip
_SHORTEST_STEM = 3
_DOUBLED = re.compile(r"(?<=(\w))\1$")


@lru_cache(_WORDS_KEPT)
def stems(word: str) -> tuple[str, ...]:
    """Shortest first. "Insure", "insurer" and "insurance" share one."""
    base = lemma(word)
    cut = [base.removesuffix(each) for each in _SUFFIXES if base.endswith(each)]
    roots = (_DOUBLED.sub("", each).removesuffix("e") for each in (*cut, base) if len(each) >= _SHORTEST_STEM)
    return tuple(root[:-1] + "y" if root.endswith("i") else root for root in roots) or (base,)


@lru_cache(8 * _WORDS_KEPT)
def likeness(word: str, other: str) -> int:
    if lemma(word) == lemma(other):
        return SAME
    from tkg.linking.embedding import closeness

    score = closeness(_family(word), _family(other)[None])[0]
    shares_a_stem = not set(stems(word)).isdisjoint(stems(other))
    return SAME if shares_a_stem and score >= _RELATED else min(score, _NEARLY_SAME)


def likeness_of_all(words: Sequence[str], others: Sequence[str]) -> int:
    """Of two runs of words, each taken as a whole."""
    from tkg.linking.embedding import closeness, vector_of, vectors_of

    both = [" ".join((*each, *map(lemma, each))) for each in (words, others)]
    return closeness(vector_of(both[0]), vectors_of(both[1:]))[0]


class Vocabulary:
    """Many words, to be compared with one at a time."""

    def __init__(self, words: Sequence[str]) -> None:
        import numpy as np

        self._words = words
        self._rows = np.array([_family(word) for word in words])

    def like(self, word: str, floor: int) -> dict[str, int]:
        from tkg.linking.embedding import closeness

        scores = zip(self._words, closeness(_family(word), self._rows), strict=True)
        return {other: score for other, score in scores if score >= floor}


@lru_cache(_WORDS_KEPT)
def _family(word: str) -> "Vector":
    """A rare word is spelt with scraps of others, so the sum of its forms says more than one of them does."""
    from tkg.linking.embedding import vector_of_each

    base = lemma(word)
    root = next((each for each in stems(word) if len(each) > _SHORTEST_STEM), base)
    return vector_of_each(dict.fromkeys((word, base, base.capitalize(), f"{base}s", root)))
