"""What a text has spoken of so far: who, whose offices, and when."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.countries import other_names
from tkg.language.span import Span, first_with
from tkg.linking.entities import is_country
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic, people_named
from tkg.linking.shaped.relations import is_a_win
from tkg.model.fact import Entity
from tkg.model.timeline import Timeline
from tkg.model.validity import Validity

_KEPT = 8
_OPENING = 4
_RECENT = 2
"""In sentences. Whoever was named before that is no rival for a pronoun, unless the text is about them."""
_FEMININE = ("she", "her")
_OF_CONTESTS = frozenset({
    "cup", "copa", "open", "league", "liga", "serie", "prize", "award", "awards", "championship", "championships",
    "trophy", "games", "series", "medal", "bowl", "prix", "olympic", "olympics", "euro", "euros", "masters", "tour",
    "slam", "globe", "globes", "festival",
})  # fmt: skip


@dataclass(slots=True, eq=False)
class Person:
    name: str
    entities: Sequence[Entity]
    """Empty for someone whom the capture lacks."""
    sentence: int
    is_feminine: bool | None = None
    """As the text's own pronouns have shown."""
    office: Topic | None = None
    """The one that "the job" and "her successor" mean."""
    has_other_office: bool = False
    """Since then, the text gave them one that was not read."""


class Date(NamedTuple):
    period: Validity
    sentence: int
    offset: int = 0


@dataclass(slots=True)
class Memory:
    """Each list has the latest first, and is bounded, so that reading takes time in step with the text."""

    reader: Reader
    sentence: int = 0
    subjects_of_verbs: deque[Person] = field(default_factory=lambda: deque(maxlen=_KEPT))
    people: deque[Person] = field(default_factory=lambda: deque(maxlen=4 * _KEPT))
    bodies: deque[Entity] = field(default_factory=lambda: deque(maxlen=_KEPT))
    """Countries and organisations that have offices or figures."""
    dates: deque[Date] = field(default_factory=lambda: deque(maxlen=_KEPT))
    office: Topic | None = None
    office_at: int = 0
    offices: set[tuple[str, str, str]] = field(default_factory=set)
    """The keys of all that it has surely spoken of."""
    is_in_historic_present: bool = False
    last_subject: Span | None = None
    """The name that the last verb had for its subject."""
    named_by_office: Person | None = None
    """As Ada is in "The mayor was Ada", which turns the text to her less surely than making her the subject."""
    holder: Person | None = None
    """The last who was said to hold it."""
    strangers: list[tuple[int, int]] = field(default_factory=list)
    """The sentence and offset of bodies just named that the capture lacks, and that may have a president too."""
    is_imagined: bool = False
    contests: list[Timeline] = field(default_factory=list)
    """What "the title" means. Several share a name, as a tournament's men's and women's titles do."""
    is_contest_in_doubt: bool = False
    """Something else that can be won was named since."""
    has_told_of_an_office: bool = False
    last_date_words: str = ""

    def person(self, spans: Sequence[Span], at: int) -> Person | None:
        """Whom a name stands for, if it may be a person's. A surname is the last person so named."""
        name = spans[at]
        if name.word in other_names().same or not name.word[:1].isalpha() or any(map(self._is_a_thing, name.entities)):
            return None
        entities = people_named(self.reader, name)
        for person in self.people:
            if any(each in entities for each in person.entities) or person.name.endswith(f" {name.text}"):
                return person
            if person.name == name.text:
                return person
        is_a_thing = at > 0 and spans[at - 1].word in ("the", "in", "at", "from", "into")
        if not entities and (is_a_thing or " " not in name.word):
            return None
        person = Person(name.text, entities, self.sentence)
        self.people.appendleft(person)
        return person

    def meant_by(self, pronoun: Span, but_for: Person | None = None) -> list[Person]:
        """The likeliest first: the last subject of a verb, then whoever was named lately."""
        is_feminine = pronoun.word in _FEMININE
        recent = [each for each in self.people if self.sentence - each.sentence <= _RECENT]
        known = [each for each in self.people if each.entities]
        people = dict.fromkeys(
            [
                *[each for each in self.subjects_of_verbs if each is not but_for][:1],
                *recent,
                *self.subjects_of_verbs,
                *known[:2],
            ]
        )
        fitting = [each for each in people if each is not but_for and each.is_feminine in (None, is_feminine)]
        if is_feminine and fitting[1:] and fitting[0] is self.named_by_office and fitting[1].is_feminine:
            return [fitting[1], fitting[0]]
        # Most holders of office were men, so one who was only named is no rival to a woman whom the text calls "she".
        return [each for each in fitting if each.is_feminine] if fitting and fitting[0].is_feminine else fitting

    def mention(self, person: Person, word: Span, *, is_subject: bool) -> None:
        person.sentence = self.sentence
        if word.has("he", "his") and not word.is_name:
            person.is_feminine = word.word in _FEMININE
        _to_front(self.people, person)
        if is_subject:
            _to_front(self.subjects_of_verbs, person)

    def turn_to(self, office: Topic, *, is_certain: bool = True) -> None:
        self.office, self.office_at = office, self.sentence
        won = [each for each in office.timelines if each.editions and is_a_win(each)]
        if won and [each.key for each in won] != [each.key for each in self.contests]:
            self.is_contest_in_doubt &= any(each.key == won[0].key for each in self.contests)
            self.contests = won
        elif all(each.shape == "state" and not each.timeless for each in office.timelines):
            self.has_told_of_an_office = True
        self.offices.update(timeline.key for timeline in office.timelines if is_certain)

    def note_date(self, period: Validity, word: Span) -> None:
        """In the text's order, though a clause within another is read after it."""
        self.last_date_words = word.text
        at = sum(each.sentence == self.sentence and each.offset > word.start for each in self.dates)
        if len(self.dates) == _KEPT:
            self.dates.pop()
        self.dates.insert(at, Date(period, self.sentence, word.start))

    def note_bodies(self, spans: Sequence[Span]) -> None:
        """One that opens the sentence or has its office named becomes the topic. One named in passing does not."""
        self._note_contests(spans)
        for at, span in reversed(list(enumerate(spans))):
            bodies = list(self._bodies_named(span)) if span.entities else ()
            for body in bodies:
                is_prominent = at < _OPENING or first_with(spans[max(at - 2, 0) : at + 3], "role")
                if is_prominent and not first_with(spans[max(at - 3, 0) : at], "former"):
                    _to_front(self.bodies, body)
                elif body not in self.bodies and len(self.bodies) < _KEPT:
                    self.bodies.append(body)
            if not bodies and at < _OPENING and span.word in other_names().countries:
                self.bodies.clear()  # the text has turned to a country that the capture lacks
        strangers = [span for at, span in enumerate(spans) if at and _is_a_strange_body(spans[at - 1], span)]
        self.strangers = [
            *(each for each in self.strangers if each[0] == self.sentence - 1),
            *((self.sentence, span.start) for span in strangers[:1]),
        ]

    def has_a_stranger_before(self, word: Span) -> bool:
        return any(sentence < self.sentence or offset < word.start for sentence, offset in self.strangers)

    def body(self, *, is_a_country: bool | None = None) -> Entity | None:
        return next((each for each in self.bodies if is_a_country in (None, is_country(each.name))), None)

    def _bodies_named(self, span: Span) -> Iterator[Entity]:
        return filter(self._is_body, span.entities if span.is_name else ())

    def _is_a_thing(self, entity: Entity) -> bool:
        return any(not each.timeless for each in self._timelines_of_a_thing(entity))

    def _is_body(self, entity: Entity) -> bool:
        return any(each.shape != "event" and not each.timeless for each in self._timelines_of_a_thing(entity))

    def _timelines_of_a_thing(self, entity: Entity) -> Iterator[Timeline]:
        for relation in self.reader.names.relations_of(entity.id):
            known = relation_named(relation)
            if not (known and known.about == "person") and (
                timeline := self.reader.graph.timeline(entity.id, relation)
            ):
                yield timeline

    @property
    def contest(self) -> str | None:
        """The title or prize that the text is about."""
        return self.contests[0].subject.name if self.contests else None

    def _note_contests(self, spans: Sequence[Span]) -> None:
        """One that is named stays the topic until another is, whether or not the capture has that."""
        names = [span for span in spans if span.is_name]
        named = {span: won for span in names if (won := [t for each in span.entities for t in self._wins_of(each)])}
        others = [span for span in names if span not in named and _may_name_a_contest(span)]
        if named:
            self.contests = [*named.values()][-1]
            self.is_contest_in_doubt = len({each[0].key for each in named.values()}) > 1 or bool(others)
        elif self.contests:
            self.is_contest_in_doubt |= bool(others) or any(
                name.is_name and not name.entities and name.text[0].isupper() and lead.word in ("at", "the", "won")
                for lead, name in pairwise(spans)
            )

    def _wins_of(self, entity: Entity) -> list[Timeline]:
        return [each for each in self._timelines_of_a_thing(entity) if each.editions and is_a_win(each)]


def _may_name_a_contest(name: Span) -> bool:
    return name.text[0].isupper() and not _OF_CONTESTS.isdisjoint(name.word.split())


def _is_a_strange_body(before: Span, span: Span) -> bool:
    if span.is_name:
        return not span.entities and (
            before.word in ("at", "joined", "founded")
            or (before.word == "the" and (" " in span.word or span.text.isupper()))
        )
    return span.has("organisation_kind") and (before.has("indefinite", "his") or before.word == "another")


def _to_front(kept: deque[Person] | deque[Entity], one: Person | Entity) -> None:
    if one in kept:
        kept.remove(one)  # type: ignore[arg-type]
    kept.appendleft(one)  # type: ignore[arg-type]
