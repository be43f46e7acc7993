"""Finding timelines by a few words: a subject, a holder, a relation, or something close in meaning."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.graph import Graph
from tkg.graph.keys import name_key
from tkg.linking.entities import names_of
from tkg.model.fact import DATE_OF_DEATH, NAMED_PERIOD, OFFICEHOLDER, Entity

Place = tuple[str, str]
"""A timeline's subject id and relation."""

_FUNCTION_WORDS = frozenset(
    {"a", "an", "the", "and", "or", "s", "it", "as", "at", "by", "for", "from", "in", "of", "on", "to", "with"}
    | {"be", "is", "are", "was", "were", "do", "does", "did", "has", "have", "had"}
    | {"how", "what", "when", "where", "which", "who", "whom", "whose"}
)
_MOST_WORDS = 40
_LONGEST_NAME = 12
_NAMES_A_WORD = 300
_PLACES_A_HOLDER = 50
_TITLES_COMPARED = 20_000
_CLOSE = 400
"""In thousandths. Unrelated words seldom score over 300."""

# How a timeline was reached, the surest first.
_NAMED, _HOLDS, _PARTLY_NAMED, _PARTLY_HOLDS, _BY_RELATION = range(5)


class _Candidate(NamedTuple):
    words: frozenset[str]
    """The query's words that it accounts for."""
    route: int


class Search:
    def __init__(self, graph: Graph, *, literal: bool) -> None:
        self._store, self._names, self._literal = graph.store, names_of(graph), literal

    def find(self, text: str, limit: int) -> list[Place]:
        """Those that account for every word or, failing that, the most. Meaning settles the rest."""
        words, wanted = _words_of(text)
        found: dict[Place, _Candidate] = {}
        for entity, said in self._named(words):
            self._add(found, entity, said, wanted, _NAMED)
        for entity, said in self._partly_named(wanted):
            self._add(found, entity, said, wanted, _PARTLY_NAMED)
        for relation in self._wordings:
            if said := self._said_of(relation, wanted):
                for subject in self._store.subjects_of(relation, limit):
                    found.setdefault((subject.id, relation), _Candidate(said, _BY_RELATION))
        if whole := {place: candidate for place, candidate in found.items() if candidate.words == wanted}:
            return self._ranked(whole, wanted, by_meaning=False)[:limit]
        if found or self._literal:
            return self._ranked(found, wanted, by_meaning=not self._literal)[:limit]
        return self._close_in_meaning(" ".join(word for word in words if word in wanted))[:limit]

    def nearest(self, text: str, limit: int) -> list[Place]:
        """The timelines of what a sentence names. It costs a few index seeks, as every row of a run may need it."""
        words, wanted = _words_of(text)
        found: dict[Place, _Candidate] = {}
        for entity, said in self._named(words):
            self._add(found, entity, said, wanted, _NAMED)
        return self._ranked(found, wanted, by_meaning=False)[:limit]

    def _named(self, words: Sequence[str]) -> Iterator[tuple[Entity, frozenset[str]]]:
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                key, said = " ".join(words[start:end]), frozenset(words[start:end]) - _FUNCTION_WORDS
                if said or len(words) == 1:
                    yield from ((entity, said or frozenset(words)) for entity in self._called(key))
                if not self._names.continues(key):
                    break

    def _partly_named(self, wanted: frozenset[str]) -> Iterator[tuple[Entity, frozenset[str]]]:
        for word in sorted(wanted):
            for key in self._store.keys_with(_singular(word), _NAMES_A_WORD):
                if said := _among(wanted, key.split()):
                    yield from ((entity, said) for entity in self._called(key))

    def _called(self, key: str) -> list[Entity]:
        return [
            entity for entity in (*self._names.exact(key), *self._store.periods_named(key)) if entity.kind != "number"
        ]

    def _add(
        self, found: dict[Place, _Candidate], entity: Entity, said: frozenset[str], wanted: frozenset[str], route: int
    ) -> None:
        relations = [NAMED_PERIOD] if entity.kind == "period" else self._names.relations_of(entity.id)
        own = [*((entity.id, relation) for relation in relations), *self._store.office(entity.id)]
        held = [(fact.subject.id, fact.relation) for fact in self._store.facts_about(entity.id, _PLACES_A_HOLDER)]
        for places, way in ((own, route), (held, route + 1)):
            for place in places:
                if place[1] != DATE_OF_DEATH or self._said_of(DATE_OF_DEATH, wanted):
                    known = found.get(place) or _Candidate(self._said_of(place[1], wanted), way)
                    # Among many holders, any word turns up in some name. So such words add to nothing else.
                    if _PARTLY_HOLDS not in (way, known.route) or place not in found:
                        found[place] = _Candidate(known.words | said, min(known.route, way))
                    else:
                        alone = _Candidate(said | self._said_of(place[1], wanted), way)
                        found[place] = min(known, alone, key=lambda one: (-len(one.words), one.route))

    def _ranked(self, found: dict[Place, _Candidate], wanted: frozenset[str], *, by_meaning: bool) -> list[Place]:
        closeness = lru_cache(None)(self._closeness)

        def rank(place: Place) -> tuple[int, ...]:
            said, route = found[place]
            rest = " ".join(sorted(wanted - said))
            meant = closeness(rest, place[1]) if by_meaning and rest else 0
            own_name = len(_among(wanted, name_key(place[1]).split()))
            ways_to_ask = len(self._wordings.get(place[1], ()))
            return -len(said), -meant if meant >= _CLOSE else 0, route, -own_name, -ways_to_ask

        return sorted(found, key=rank)

    def _said_of(self, relation: str, wanted: frozenset[str]) -> frozenset[str]:
        """The words of its own name that the query has, and of any other wording that it has whole."""
        own, *others = self._wordings.get(relation) or [[]]
        said = _among(wanted, own)
        for wording in others:
            if len(matched := _among(wanted, wording)) >= len(wording):
                said |= matched
        return said

    @cached_property
    def _wordings(self) -> dict[str, list[list[str]]]:
        declared = self._store.wordings()
        return {
            relation: [_content(wording) for wording in (relation, *declared.get(relation, ()), *_catalogued(relation))]
            for relation in self._store.relations()
            if relation != OFFICEHOLDER
        }

    def _closeness(self, words: str, relation: str) -> int:
        from tkg.linking.embedding import closeness, vector_of, vectors_of

        wordings = [" ".join(wording) for wording in self._wordings.get(relation, ())]
        return max(closeness(vector_of(words), vectors_of(wordings)), default=0)

    def _close_in_meaning(self, words: str) -> list[Place]:
        from tkg.linking.embedding import closeness, vector_of, vectors_of

        meant = {relation: self._closeness(words, relation) for relation in self._wordings}
        places = list(islice(self._store.timelines(), _TITLES_COMPARED))
        places += [
            (subject, relation)
            for relation, score in meant.items()
            if score >= _CLOSE and len(places) == _TITLES_COMPARED
            for subject in self._store.subjects_of(relation, _PLACES_A_HOLDER)
        ]
        titles = vectors_of([f"{subject.name} {relation}" for subject, relation in places])
        scores = {
            (subject.id, relation): max(score, meant.get(relation, 0))
            for (subject, relation), score in zip(places, closeness(vector_of(words), titles), strict=True)
        }
        return sorted((place for place in scores if scores[place] >= _CLOSE), key=lambda place: -scores[place])


def _words_of(text: str) -> tuple[list[str], frozenset[str]]:
    """All of them in order, and those that say what is wanted."""
    words = name_key(text[: _MOST_WORDS * 30]).split()[:_MOST_WORDS]
    return words, frozenset(words) - _FUNCTION_WORDS or frozenset(words)


def _content(wording: str) -> list[str]:
    return [word for word in name_key(wording).split() if word not in _FUNCTION_WORDS]


def _catalogued(relation: str) -> tuple[str, ...]:
    known = relation_named(relation)
    return (known.name, *known.nouns, *known.also, *known.verbs, *filter(None, [known.role])) if known else ()


def _among(wanted: frozenset[str], words: Iterable[str]) -> frozenset[str]:
    present = set(map(_singular, words))
    return frozenset(word for word in wanted if _singular(word) in present)


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") else word
