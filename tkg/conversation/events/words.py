"""The words of an event, reduced so that "adopted" and "adoption" are one."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tkg.graph.catalogue import listed
from tkg.language.lemmas import lemma
from tkg.language.tokens import Token

_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|ion|ment|al|y|e)$")
_WORDS_KEPT = 16384
_PAST_FORMS = {"broke": "break", "rebooked": "rebook"}
_MISSPELT = re.compile(r"(?<=\w\w[xyw])e$|(?<=\w{4}el)l$")
"""The dictionary gives "fixe", "playe" and "cancell"."""


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))


@cache
def words(kind: str) -> frozenset[str]:
    return frozenset(listed(_lists()["words"][kind]))


def is_content(token: Token) -> bool:
    word = token.word
    is_long_enough = len(word) > 2 or word.isdecimal() or word == "go" or (len(word) == 2 and token.text.isupper())
    return is_long_enough and word not in words("grammar")


def lemmas_of(tokens: Iterable[Token]) -> list[str]:
    return [lemma_of(token.word) for token in tokens if is_content(token)]


@lru_cache(_WORDS_KEPT)
def lemma_of(word: str) -> str:
    found = _PAST_FORMS.get(word) or lemma(word)
    return _MISSPELT.sub("", found) if word.endswith(("ed", "ing")) else found


@lru_cache(_WORDS_KEPT)
def root(word: str) -> str:
    return _ENDING.sub("", word)


@cache
def _alike() -> dict[str, frozenset[str]]:
    groups = [frozenset(listed(group)) for group in _lists()["alike"]["groups"]]
    return {word: frozenset().union(*(each for each in groups if word in each)) for group in groups for word in group}


def alike(word: str) -> frozenset[str]:
    return _alike().get(word, frozenset())


@lru_cache(_WORDS_KEPT)
def opposites(word: str) -> frozenset[str]:
    pairs = [(listed(one), listed(other)) for one, other in _lists()["alike"]["opposites"]]
    return frozenset(each for pair in pairs for ours, theirs in (pair, pair[::-1]) if word in ours for each in theirs)
