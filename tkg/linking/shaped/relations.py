"""How strongly some words point to one timeline's relation."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tkg.graph.catalogue import Relation, relation_named
from tkg.graph.keys import name_key
from tkg.linking.shaped.words import Word, base_of, listed_as, singular
from tkg.linking.word_likeness import likeness, stems
from tkg.model.timeline import Timeline

NAMED = 2
"""The least strength of a relation that is called by one of its names."""
_JOINING = frozenset({"of", "the", "per", "in", "for", "number", "s"})
_NOUN_ENDINGS = (("isition", "ire"), ("ission", "it"), ("uction", "uce"), ("umption", "ume"))
_SHORTEST_ACRONYM = 3
_NEAR_SYNONYM = 550
"""Opposites such as "imports" and "exports" are alike too, but less so."""


class Vocabulary(NamedTuple):
    names: tuple[frozenset[str], ...]
    hints: frozenset[str]
    """Any one of these points to the relation."""
    words: frozenset[str]
    by_stem: dict[str, str]
    """The words of a table's own name for it, so that "deliver" finds "deliveries"."""
    modifiers: frozenset[str]
    """Those that narrow that name: "gross" in "gross margin"."""


class Evidence(NamedTuple):
    strength: int
    words: list[Word]
    is_broader: bool = False
    """Only the last word of a longer name was said, so another such figure may be meant."""
    is_by_likeness: bool = False


def evidence_for(timeline: Timeline, words: Sequence[Word]) -> Evidence:
    vocabulary = vocabulary_of(timeline)
    meanings = {word: meaning for word in words if (meaning := _meaning(word, vocabulary))}
    alike = _near_synonym(vocabulary, words, set(meanings.values()))
    meanings.update(alike)
    own, said = list(meanings), set(meanings.values())
    if is_a_win(timeline) and (phrase := _phrase_of_winning(words)):
        return Evidence(1, own + phrase)
    if named := [len(name) for name in vocabulary.names if name <= said]:
        return Evidence(NAMED - 1 + max(named), own, is_by_likeness=bool(alike))
    is_broader = bool(vocabulary.modifiers) and said.isdisjoint(vocabulary.modifiers)
    return Evidence(int(not said.isdisjoint(vocabulary.hints)), own, is_broader, bool(alike))


def _meaning(word: Word, vocabulary: Vocabulary) -> str | None:
    for form in (word.base, singular(word.word)):
        if form in vocabulary.words:
            return form
    return next((vocabulary.by_stem[each] for each in stems(word.word) if each in vocabulary.by_stem), None)


def _near_synonym(vocabulary: Vocabulary, words: Sequence[Word], said: set[str]) -> dict[Word, str]:
    """A plural that stands for the one modifier that a table's own name is missing: "cars" in "vehicle deliveries"."""
    missing = set(vocabulary.by_stem.values()) - said
    if len(missing) != 1 or missing.isdisjoint(vocabulary.modifiers) or said.isdisjoint(vocabulary.by_stem.values()):
        return {}
    wanted = missing.pop()
    plurals = (word for word in words if word.span.has("unread") and word.word != word.base == singular(word.word))
    # The embedding takes "outflows" for "inflows", and "employers" for "employees".
    plurals = (word for word in plurals if word.base[:4] != wanted[:4] and word.base[-4:] != wanted[-4:])
    return next(({word: wanted} for word in plurals if likeness(word.word, wanted) >= _NEAR_SYNONYM), {})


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
    known, own = relation_named(relation), _bases(relation)
    kind = known or _kind(name_key(relation).split()) or relation_named("latest version" if is_version else "")
    names = [own, *map(_bases, (*wordings, *((known.name, *known.nouns) if known else ())))]
    telling = [] if known else [word for word in own if word not in _JOINING]
    if len(telling) >= _SHORTEST_ACRONYM:
        names.append(["".join(word[0] for word in telling)])
    if len(telling) > 1 and telling[-1] in listed_as("figures"):
        names.append(telling[:-1])  # "the VAT" is its rate
    hints = {*own[-1:], *map(base_of, kind.says if kind else ())}
    if own and own[-1] in ("record", "holder"):
        hints |= listed_as(own[-1])
    words = hints.union(*names)
    if has_editions and not kind and (winner := relation_named("winner")):
        words.update(winner.says, ["winner"])  # one wins "best film", but winning does not point to it
    keys = tuple(filter(None, (frozenset(name) - _JOINING for name in names)))
    by_stem = {stem: word for word in telling for stem in _stems(word)}
    return Vocabulary(keys, frozenset(hints - _JOINING), frozenset(words), by_stem, frozenset(telling[:-1]))


def _bases(name: str) -> list[str]:
    return [base_of(word) for word in name_key(name).split()]


def _stems(noun: str) -> list[str]:
    verbs = [noun.removesuffix(ending) + verb for ending, verb in _NOUN_ENDINGS if noun.endswith(ending)]
    return [stem for word in (noun, *verbs) for stem in stems(word) if len(stem) > 3]


def _kind(words: Sequence[str]) -> Relation | None:
    endings = (relation_named(" ".join(words[start:])) for start in range(1, len(words)))
    return next((each for each in endings if each and each.shape), None)
