"""Slips of the hand in the long words of relations: "presidnet", "chancelor"."""

from collections import defaultdict
from collections.abc import Iterable

from tkg.language.tokens import Token

_SHORTEST = 7
"""Among shorter words, one letter too often makes another word."""


class Speller:
    """Only the inside of a word may differ, since its ends tell "employer" from "employee"."""

    def __init__(self, relation_words: Iterable[str], known_words: Iterable[str]) -> None:
        self._known = frozenset(known_words)
        self._by_ends: dict[str, list[str]] = defaultdict(list)
        for word in sorted(set(relation_words)):
            if len(word) >= _SHORTEST:
                self._by_ends[word[0] + word[-1]].append(word)

    def corrected(self, token: Token) -> Token:
        word = token.word
        if len(word) < _SHORTEST or word in self._known or not token.text.islower():
            return token
        near = [other for other in self._by_ends.get(word[0] + word[-1], ()) if _is_one_slip_from(word, other)]
        return token._replace(word=near[0]) if len(near) == 1 else token


def _is_one_slip_from(word: str, other: str) -> bool:
    if abs(len(word) - len(other)) > 1:
        return False
    from rapidfuzz.distance import OSA

    return OSA.distance(word, other, score_cutoff=1) == 1
