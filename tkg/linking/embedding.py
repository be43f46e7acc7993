"""How close two wordings are in meaning, by the static token table in the `wordllama` wheel.

Vectors hold whole numbers, so sums and products are exact and a score is the same on every machine. Import this
module on first use: NumPy and the table take a fifth of a second to load.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer, Tokenizer

Vector = NDArray[np.float64]
"""Whole numbers, kept as floats so that products run in BLAS. They stay far below 2**53, so no order rounds them."""

FULL_SCORE = 1000
DIMENSIONS = 256
_STEPS_A_UNIT = 64
_WORDS_KEPT = 8192


def vector_of(words: str) -> Vector:
    """The sum of the tokens' vectors. Add two vectors to get that of both wordings."""
    return sum(map(_word_vector, words.split()), np.zeros(DIMENSIONS))


def vector_of_each(words: Iterable[str]) -> Vector:
    """The sum of the words' vectors, with each made as long as the others."""
    rows = vectors_of(list(words))
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    vector: Vector = np.rint(FULL_SCORE * rows / np.maximum(lengths, 1)[:, None]).sum(axis=0)
    return vector


def vectors_of(wordings: Sequence[str]) -> Vector:
    """One row for each wording."""
    return np.array([vector_of(words) for words in wordings]).reshape(-1, DIMENSIONS)


def closeness(vector: Vector, rows: Vector) -> list[int]:
    """The cosine of the vector with each row, in thousandths."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows)) * np.sqrt(vector @ vector)
    scores: list[int] = np.rint(FULL_SCORE * (rows @ vector) / np.maximum(lengths, 1)).astype(int).tolist()
    return scores


@lru_cache(_WORDS_KEPT)
def _word_vector(word: str) -> Vector:
    tokenizer, table = _model()
    rows = table[tokenizer.encode(word, add_special_tokens=False).ids].astype(np.float64)
    vector: Vector = np.rint(rows * _STEPS_A_UNIT).sum(axis=0)
    vector.flags.writeable = False
    return vector


@cache
def _model() -> tuple[CompiledTokenizer, NDArray[np.float16]]:
    # The package's own loader may ask a model hub, so its two files are read directly.
    folder = distribution("wordllama").locate_file("wordllama")
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizers/l2_supercat_tokenizer_config.json").compile()
    return tokenizer, load_file(f"{folder}/weights/l2_supercat_256.safetensors")["embedding.weight"]
