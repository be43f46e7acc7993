"""The lists of `words.toml`."""

import tomllib
from functools import cache
from pathlib import Path

from tkg.graph.catalogue import listed


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "words.toml").read_text(encoding="utf-8"))


@cache
def talk_words(kind: str) -> frozenset[str]:
    return frozenset(listed(_lists()[kind]))
