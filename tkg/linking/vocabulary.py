"""The words of a text that are close in meaning to another word."""

from collections.abc import Iterable


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        from tkg.linking.embedding import vectors_of

        self._words = [word for word in dict.fromkeys(words) if word.isalpha()]
        self._vectors = vectors_of(self._words)

    def close_to(self, word: str, least: int) -> dict[str, int]:
        """Those whose closeness, in thousandths, is at least `least`."""
        from tkg.linking.embedding import closeness, vector_of

        scores = closeness(vector_of(word), self._vectors)
        return {other: score for other, score in zip(self._words, scores, strict=True) if score >= least}
