"""How likely a question's answer is to change with time, going by its words alone.

A linear model on the embedding and on words and word pairs. `fitting/change_score.py` fits its weights, which are
whole numbers, so a score is the same on every machine.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tkg.linking.embedding import Vector, vectors_of

WEIGHT_UNIT = 1000
WEIGHTS_FILE = "change_weights.json"

_MOST_WORDS = 60
_MOST_TELLING = 3
_TELLING_PUSH = WEIGHT_UNIT // 3
_SAY_NOTHING = frozenset({"the", "of", "in", "at", "on", "for", "to", "an", "and", "'s"})
_WORD = re.compile(r"[^\W_]{1,40}|'s\b")
_CLASSES = {
    "#year": re.compile(r"(1\d|20)\d\ds?"),
    "#number": re.compile(r"\d.*"),
    "#superlative": re.compile(r"\w{3,}(?<!ter|for|equ|nqu|ont|rot|arr|arv|inv|ugg)est|most|best|worst|least"),
    "#past": re.compile(r"\w{2,}[^e]ed|was|were|did|had"),
    "#present": re.compile(r"is|are|does|do|has|have|will"),
    "#now": re.compile(r"now(adays)?|(current|present|recent)(ly)?|latest|newest|upcoming|reigning|still|yet"),
}


class WordScore(NamedTuple):
    score: float
    words: list[str]
    """Those that did most to put the score on its side of a half, in the question's order."""


class Weights(NamedTuple):
    bias: int
    embedding: Vector
    terms: Mapping[str, int]


def words_in(question: str) -> list[str]:
    """A long prompt asks at its end."""
    return _WORD.findall(question[-_MOST_WORDS * 40 :].lower().replace("’", "'"))[-_MOST_WORDS:]


def terms_in(words: Sequence[str]) -> dict[str, tuple[int, ...]]:
    """Each word and class of word, alone, with the first verb's tense and with its neighbour; and where it stands."""
    return dict(_terms(words))


def _terms(words: Sequence[str]) -> Iterator[tuple[str, tuple[int, ...]]]:
    forms = [(word, *(name for name, form in _CLASSES.items() if form.fullmatch(word))) for word in words]
    tense = next((form for own in forms for form in own if form in ("#past", "#present")), "#present")
    for at, own in enumerate(forms):
        yield from ((term, (at,)) for form in own for term in (form, f"{tense}: {form}"))
    for at, (before, after) in enumerate(pairwise([("^",), *forms, ("$",)])):
        places = tuple(place for place in (at - 1, at) if 0 <= place < len(words))
        yield from ((f"{first} {second}", places) for first in before for second in after)


def embedded(words: Sequence[str]) -> tuple[Vector, Vector]:
    """The words' vectors, and what to divide each by so that all count alike in a question of any length."""
    rows = vectors_of(words)
    return rows, np.sqrt(np.maximum(np.einsum("ij,ij->i", rows, rows), 1) * len(words))


def score_by_words(question: str, weights: Weights | None = None) -> WordScore:
    words, weights = words_in(question), weights or _fitted()
    rows, lengths = embedded(words)
    pushes: list[float] = (rows @ weights.embedding / lengths).tolist()
    for term, places in terms_in(words).items():
        for at in places if term in weights.terms else ():
            pushes[at] += weights.terms[term] / len(places)
    log_odds = round(weights.bias + math.fsum(pushes)) / WEIGHT_UNIT
    score = round((1 + math.tanh(log_odds / 2)) / 2, 2)
    side = 1 if score >= 0.5 else -1
    shown = (at for at, word in enumerate(words) if len(word) > 1 and word not in _SAY_NOTHING)
    telling = sorted(shown, key=lambda at: -side * pushes[at])[:_MOST_TELLING]
    named = (words[at] for at in sorted(telling) if side * pushes[at] >= _TELLING_PUSH)
    return WordScore(score, list(dict.fromkeys(named)))


@cache
def _fitted() -> Weights:
    stored = json.loads(files("tkg.linking").joinpath(WEIGHTS_FILE).read_text("utf-8"))
    return Weights(stored["bias"], np.array(stored["embedding"], dtype=np.float64), stored["terms"])
