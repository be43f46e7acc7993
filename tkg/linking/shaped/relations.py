"""How strongly some words point to one timeline's relation."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tkg.graph.catalogue import Relation, relation_named
from tkg.graph.keys import name_key
from tkg.language.lemmas import lemma
from tkg.linking.shaped.words import Word, listed_as
from tkg.model.timeline import Timeline

NAMED = 2
"""The least strength of a relation that is called by one of its names."""
_JOINING = frozenset({"of", "the", "per", "in", "for", "number"})


class Vocabulary(NamedTuple):
    names: tuple[frozenset[str], ...]
    hints: frozenset[str]
    """Any one of these points to the relation."""
    words: frozenset[str]


class Evidence(NamedTuple):
    strength: int
    words: list[Word]


def evidence_for(timeline: Timeline, words: Sequence[Word]) -> Evidence:
    vocabulary = vocabulary_of(timeline)
    own = [word for word in words if word.base in vocabulary.words]
    said = {word.base for word in own}
    if is_a_win(timeline) and (phrase := _phrase_of_winning(words)):
        return Evidence(1, own + phrase)
    if named := [len(name) for name in vocabulary.names if name <= said]:
        return Evidence(NAMED - 1 + max(named), own)
    return Evidence(int(not said.isdisjoint(vocabulary.hints)), own)


def _phrase_of_winning(words: Sequence[Word]) -> list[Word]:
    bases = [word.base for word in words]
    for phrase in map(str.split, sorted(listed_as("winning"))):
        for at in (at for at, base in enumerate(bases) if base == phrase[0] and bases[at : at + len(phrase)] == phrase):
            return list(words[at : at + len(phrase)])
    return []


def vocabulary_of(timeline: Timeline) -> Vocabulary:
    return _vocabulary(timeline.relation, timeline.wordings, bool(timeline.editions), timeline.value_type == "version")


def is_a_win(timeline: Timeline) -> bool:
    return relation_named(timeline.relation) is relation_named("winner")


@lru_cache(1024)
def _vocabulary(relation: str, wordings: tuple[str, ...], has_editions: bool, is_version: bool) -> Vocabulary:
    """A table's "stamp price" is a price, so it is also what a stamp costs."""
    known, own = relation_named(relation), name_key(relation).split()
    kind = known or _kind(own) or relation_named("latest version" if is_version else "")
    names = [relation, *wordings, *((known.name, *known.nouns) if known else ())]
    keys = tuple(filter(None, (frozenset(map(lemma, name_key(name).split())) - _JOINING for name in names)))
    hints = {lemma(word) for word in (*own[-1:], *(kind.says if kind else ()))}
    if own and own[-1] in ("record", "holder"):
        hints |= listed_as(own[-1])
    words = hints.union(*keys, *(map(lemma, name_key(name).split()) for name in names))
    if has_editions and not kind and (winner := relation_named("winner")):
        words.update(winner.says, ["winner"])  # one wins "best film", but winning does not point to it
    return Vocabulary(keys, frozenset(hints - _JOINING), frozenset(words))


def _kind(words: Sequence[str]) -> Relation | None:
    endings = (relation_named(" ".join(words[start:])) for start in range(1, len(words)))
    return next((each for each in endings if each and each.shape), None)
