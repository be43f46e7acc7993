"""The subjects that some words name, among those that have events or figures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.countries import other_names
from tkg.graph.graph import Graph
from tkg.graph.keys import name_key
from tkg.linking.entities import names_of
from tkg.linking.shaped.words import Word, singular
from tkg.model.fact import DATE_OF_DEATH, Entity
from tkg.model.timeline import Timeline

_KEPT = 4096
_CANDIDATES = 200
_LONGEST_NAME = 12
# People leave these out of a prize's name: "the chemistry Nobel".
_OPTIONAL = frozenset({"the", "of", "for", "in", "at", "and", "or", "s", "best", "prize", "award"})


def is_shaped(timeline: Timeline) -> bool:
    """A record's holder counts, since the words for the holder and for the figure are the same."""
    return timeline.shape != "state" or timeline.has_figures or timeline.relation.endswith("record holder")


class Subject(NamedTuple):
    entity: Entity
    words: Sequence[Word]
    """Those that name it here."""
    vocabulary: frozenset[str] = frozenset()
    """The words of all the names of a title, any of which may stand beside the one that is used."""
    is_carried: bool = False


class Subjects:
    """Look-ups in one graph. Each costs a few index seeks, and recent ones are remembered."""

    def __init__(self, graph: Graph) -> None:
        self._names = names_of(graph)
        self._timeline = graph.timeline
        self.relations = lru_cache(_KEPT)(self._relations)
        self._name_words = lru_cache(_KEPT)(self._words_of_names)
        self._is_title = lru_cache(_KEPT)(self._has_editions)
        self._subjects_with = lru_cache(_KEPT)(self._subjects_with_word)

    def timelines(self, entity: Entity) -> list[Timeline]:
        return [found for relation in self.relations(entity.id) if (found := self._timeline(entity.id, relation))]

    def named(self, words: Sequence[Word]) -> list[Subject]:
        """By a whole name, as it is recorded."""
        found = [(entity, run) for run in self._runs(words) for entity in self._names.exact(_key(run))]
        for span in dict.fromkeys(word.span for word in words if word.span.entities):
            found += [(entity, tuple(word for word in words if word.span is span)) for entity in span.entities]
        mentions: dict[Entity, set[Word]] = {}
        for entity, run in sorted(found, key=lambda each: _key(each[1]) in other_names().demonyms):
            if entity not in mentions or _key(run) not in other_names().demonyms:  # "the French in France"
                mentions.setdefault(entity, set()).update(run)
        return [
            self._subject(entity, [word for word in words if word in own])
            for entity, own in mentions.items()
            if self.relations(entity.id)
        ]

    def scattered(self, words: Sequence[Word], context: Sequence[Word] = ()) -> list[Subject]:
        """Titles whose name is there in another order, or partly in what was said before: "literature Nobel"."""
        own = {singular(word.word) for word in words if not word.span.time} - _OPTIONAL
        known = own | {singular(word.word) for word in context}
        keys = dict.fromkeys(word.word for word in (*words, *context) if word.word.isalpha())
        found = []
        for entity in dict.fromkeys(
            entity for key in keys if key not in _OPTIONAL for entity in self._subjects_with(key)
        ):
            needed = [name - _OPTIONAL for name in self._name_words(entity.id) if _is_telling(name)]
            if (fits := [name for name in needed if name <= known and name & own]) and self._is_title(entity.id):
                found.append(self._subject(entity, [w for w in words if singular(w.word) in max(fits, key=len)]))
        return found

    def namesakes(self, subject: Subject) -> list[Entity]:
        """Titles whose longer name has all the words that were used: the Rugby World Cup, for "the World Cup"."""
        used = {singular(word.word) for word in subject.words}
        others = (entity for word in subject.words for entity in self._subjects_with(word.word))
        alike = (e for e in others if e != subject.entity and any(used <= name for name in self._name_words(e.id)))
        return [entity for entity in alike if self._is_title(entity.id)]

    def is_shared(self, subject: Subject, relation: str) -> bool:
        """Whether the words also name something that lacks the relation, as "Georgia" names a state."""
        others = (self._names.relations_of(each.id) for each in self._names.exact(_key(subject.words)))
        return any(relations and relation not in relations for relations in others)

    def carried(self, entity: Entity) -> Subject:
        return self._subject(entity, ())._replace(is_carried=True)

    def _subject(self, entity: Entity, words: Sequence[Word]) -> Subject:
        names = self._name_words(entity.id) if self._is_title(entity.id) else ()
        return Subject(entity, words, frozenset().union(*names))

    def _runs(self, words: Sequence[Word]) -> Iterator[tuple[Word, ...]]:
        for start in range(len(words)):
            for stop in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                run = tuple(words[start:stop])
                if len(run) > 1 or run[0].span.has("name", "unread", "role"):
                    yield run
                if not self._names.continues(_key(run)):
                    break

    def _relations(self, entity_id: str) -> tuple[str, ...]:
        timelines = (
            self._timeline(entity_id, each) for each in self._names.relations_of(entity_id) if _may_be_shaped(each)
        )
        return tuple(timeline.relation for timeline in timelines if timeline and is_shaped(timeline))

    def _has_editions(self, entity_id: str) -> bool:
        """This reads whole timelines, so ask it only once the name fits."""
        timelines = (self._timeline(entity_id, relation) for relation in self.relations(entity_id))
        return any(timeline and timeline.editions for timeline in timelines)

    def _words_of_names(self, entity_id: str) -> tuple[frozenset[str], ...]:
        return tuple(frozenset(map(singular, name_key(name).split())) for name in self._names.names(entity_id))

    def _subjects_with_word(self, word: str) -> tuple[Entity, ...]:
        store = self._names.store
        keys = [
            key
            for form in dict.fromkeys((word, singular(word)))
            for key in (*store.keys_starting(f"{form} ", _CANDIDATES), *store.keys_ending(f" {form}", _CANDIDATES))
        ]
        entities = dict.fromkeys(entity for key in keys for entity in self._names.exact(key))
        return tuple(entity for entity in entities if any(map(_may_be_shaped, self._names.relations_of(entity.id))))


def _may_be_shaped(relation: str) -> bool:
    known = relation_named(relation)
    return relation != DATE_OF_DEATH and not (known and known.is_office)


def _is_telling(name: frozenset[str]) -> bool:
    """ "Booker" is enough for the Booker Prize, but "actor" is not for Best Actor."""
    return len(name - _OPTIONAL) > 1 or ("best" not in name and not name.isdisjoint(("prize", "award")))


def _key(words: Sequence[Word]) -> str:
    return " ".join(word.word for word in words)


def subjects_of(graph: Graph) -> Subjects:
    return graph.once(Subjects)
