"""From a name as someone wrote it to the entities of a capture."""

from collections.abc import Iterable
from functools import lru_cache

from tkg.graph.countries import other_names
from tkg.graph.graph import Graph
from tkg.graph.keys import name_key
from tkg.graph.name_words import (
    GENERIC,
    LEGAL_FORMS,
    LINEAGE,
    PARTICLES,
    initials,
    is_regnal,
    organisation_words,
    person_words,
)
from tkg.graph.store import Store
from tkg.model.fact import Entity

Entities = tuple[Entity, ...]

_KEYS_KEPT = 50_000
_CANDIDATES = 200
_ACRONYM_CANDIDATES = 2_000
_NEAR_MISS_CANDIDATES = 2_000


class Names:
    """Look-ups by name in one store. Each costs a few index seeks, and recent ones are remembered."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.exact = lru_cache(_KEYS_KEPT)(self._exact)
        self.find = lru_cache(_KEYS_KEPT)(self._find)
        self.continues = lru_cache(_KEYS_KEPT)(self._continues)
        self.with_surname = lru_cache(_KEYS_KEPT)(self._with_surname)
        self.clubs = lru_cache(_KEYS_KEPT)(self._clubs)
        self.relations_of = lru_cache(_KEYS_KEPT)(store.relations_of)
        self.names = lru_cache(_KEYS_KEPT)(store.names)

    def _find(self, text: str) -> Entities:
        """By a recorded name or alias, else by a form that can only be short for one."""
        key = name_key(text)
        return (
            self.exact(key)
            or self._exact_any((key.removeprefix("the "), f"the {key}", key.replace("isation", "ization")))
            or self._by_id(text)
            or self.exact(" ".join(person_words(text)))
            or self.without_qualifier(key.removeprefix("the "))
            or (self._by_acronym(key.replace(" ", "")) if text.isupper() else ())
        )

    def find_people(self, text: str) -> Entities:
        """Also by surname, or with other middle names. "York" is not New York, so only ask this of people."""
        if found := self.find(text):
            return found
        words = person_words(text)
        if not words or is_country(text):
            return ()
        if len(words) == 1:
            return self.with_surname(words[0])
        return tuple(
            entity
            for entity in self.with_surname(words[-1])
            if _one_within_other(words, person_words(entity.name.partition(",")[0]))
        )

    def near_miss(self, text: str) -> Entity | None:
        """The entity whose name is one slip away. A slip leaves one half of the name whole, and both are indexed."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        key = name_key(text)
        half = len(key) // 2
        if half < 3:
            return None
        candidates = [
            *self.store.keys_starting(key[:half], _NEAR_MISS_CANDIDATES),
            *self.store.keys_ending(key[half + 1 :], _NEAR_MISS_CANDIDATES),
        ]
        best = extractOne(key, candidates, scorer=OSA.distance, score_cutoff=1)
        return next(iter(self.exact(best[0])), None) if best else None

    def _exact(self, key: str) -> Entities:
        found = self.store.named(key)
        key = key.removeprefix("the ") if found else key
        if found and key not in other_names().countries:
            return tuple(found)
        # Two tables may each know a country by another of its names.
        others = (entity for other in other_names().same.get(key, ()) for entity in self.store.named(other))
        return _distinct((*found, *others))

    def _exact_any(self, keys: Iterable[str]) -> Entities:
        return _distinct(entity for key in keys for entity in self.exact(key))

    def _continues(self, key: str) -> bool:
        """Whether some longer name begins with these words."""
        return key in other_names().beginnings or bool(self.store.keys_starting(f"{key} ", 1))

    def _by_id(self, text: str) -> Entities:
        entity = self.store.entity(text.strip())
        return (entity,) if entity else ()

    def _with_surname(self, word: str) -> Entities:
        if word in PARTICLES or word in GENERIC or is_regnal(word):
            return ()
        return self._exact_any(self.store.keys_ending(f" {word}", _CANDIDATES))

    def without_qualifier(self, key: str) -> Entities:
        """With or without a legal form, a realm, or what follows a comma: "Acme" and "Acme Motor Company"."""
        words = key.split()
        while len(words) > 1 and words[-1] in LEGAL_FORMS:
            words.pop()
        short = " ".join(words)
        if not short or is_country(short):
            return ()
        if found := self.exact(short):
            return found
        longer = self._exact_any(self.store.keys_starting(f"{short} ", _CANDIDATES))
        return tuple(entity for entity in longer if _is_short_for(words, entity.name))

    def _clubs(self, key: str) -> Entities:
        """The one subject whose name only adds a club's letters: "Leeds A.F.C.", "FC Porto"."""
        if is_country(key):
            return ()
        keys = (*self.store.keys_starting(f"{key} ", _CANDIDATES), *self.store.keys_ending(f" {key}", _CANDIDATES))
        fitting = (each for each in keys if organisation_words(each) == tuple(key.split()))
        found = tuple(entity for entity in self._exact_any(fitting) if self.relations_of(entity.id))
        return found if len(found) == 1 else ()

    def _by_acronym(self, letters: str) -> Entities:
        if len(letters) < 3:
            return ()
        keys = self.store.keys_starting(letters[0], _ACRONYM_CANDIDATES)
        if len(keys) == _ACRONYM_CANDIDATES:
            return ()  # among so many names, initials are a guess
        found = self._exact_any(key for key in keys if letters in initials(key))
        return tuple(entity for entity in found if self.relations_of(entity.id))


def names_of(graph: Graph) -> Names:
    return graph.once(_new_names)


def _new_names(graph: Graph) -> Names:
    return Names(graph.store)


def find_entities(graph: Graph, text: str) -> list[Entity]:
    return list(names_of(graph).find_people(text))


def is_country(text: str) -> bool:
    return name_key(text).removeprefix("the ") in other_names().countries


def _distinct(entities: Iterable[Entity]) -> Entities:
    return tuple(dict.fromkeys(entities))


def _is_short_for(words: list[str], name: str) -> bool:
    if name_key(name.partition(",")[0].partition("(")[0]).split() == words:
        return True
    full = name_key(name).split()
    rest = full[len(words) :]
    if full[: len(words)] != words or not rest:
        return False
    return all(word in LEGAL_FORMS for word in rest) or (rest[0] in LINEAGE and is_regnal(words[-1]))


def _one_within_other(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    shorter, longer = sorted((first, second), key=len)
    remaining = iter(longer)
    return len(shorter) > 1 and all(word in remaining for word in shorter)
