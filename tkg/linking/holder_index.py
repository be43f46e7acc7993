"""The few of a long timeline's holders whose names a written one may be like."""

from collections.abc import Callable, Sequence

from tkg.graph.keys import name_key
from tkg.graph.name_words import person_words, spelling_key
from tkg.model.fact import Entity

_EDGE = 3
_SHORTEST_ALONE = 2 * _EDGE + 1


class HolderIndex:
    """By the first and last letters of each word. A slip or another spelling leaves one end of some word whole."""

    def __init__(self, holders: Sequence[Entity], names_of: Callable[[str], Sequence[str]]) -> None:
        self._holders = holders
        self._by_edge: dict[str, list[int]] = {}
        self._forms: list[str] = []
        self._owners: list[int] = []
        for at, holder in enumerate(holders):
            names = names_of(holder.id) or (holder.name,)
            for edge in {edge for name in names for edge in _edges(name)}:
                self._by_edge.setdefault(edge, []).append(at)
            self._forms += [" ".join(person_words(name)) for name in names]
            self._owners += [at] * len(names)

    def like(self, text: str) -> list[Entity]:
        """All of them for initials, and for one short word, in which a slip may touch both ends."""
        words = person_words(text)
        if text.isupper() or sum(map(len, words)) < _SHORTEST_ALONE:
            return list(self._holders)
        return [self._holders[at] for at in sorted({at for edge in _edges(text) for at in self._by_edge.get(edge, ())})]

    def within(self, text: str, percent: int) -> list[Entity]:
        """Those with a name that is at least this alike, letter for letter."""
        from rapidfuzz.fuzz import ratio
        from rapidfuzz.process import extract

        found = extract(" ".join(person_words(text)), self._forms, scorer=ratio, score_cutoff=percent, limit=None)
        return [self._holders[at] for at in sorted({self._owners[place] for _, _, place in found})]


def _edges(name: str) -> set[str]:
    words = name_key(name).split()
    forms = {*words, *map(spelling_key, words)}
    return {edge for word in forms for edge in (f"{word[:_EDGE]}-", f"-{word[-_EDGE:]}")}
