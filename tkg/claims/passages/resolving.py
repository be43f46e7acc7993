"""Restated words as a claim: which office they mean, and how far the text can be held to that."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from tkg.claims.claim import Claim, Context, Refutable, Said
from tkg.claims.derived.statements import derived_said, may_be_one_claim
from tkg.claims.passages.memory import Memory, Person
from tkg.claims.passages.parts import Part
from tkg.claims.passages.restating import Wordings
from tkg.claims.statements import read_said
from tkg.conversation.referents import Referents, completed
from tkg.language.lexicon import HEAD
from tkg.language.span import Span, first_with
from tkg.linking.entities import is_country
from tkg.linking.offices import offices_held
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic
from tkg.linking.statements import read_statement
from tkg.model.dates import PartialDate
from tkg.model.finding import Finding, Undecided
from tkg.model.proposition import Tenure


def claim_over(spans: Sequence[Span], reading: Said | Finding, *, counts: bool = True) -> Claim:
    text, start, end = spans[0].source, min(span.start for span in spans), max(span.end for span in spans)
    closes_a_bracket = text[end : end + 1] == ")" and text.count("(", start, end) > text.count(")", start, end)
    return Claim(start, end + closes_a_bracket, reading, counts=counts)


@dataclass(frozen=True, slots=True)
class Resolver:
    context: Context
    referents: Referents
    memory: Memory

    def claim(self, part: Part, wordings: Wordings, subject: Person | None = None) -> Claim:
        memory = self.memory
        referents = replace(
            self.referents,
            subjects=list(memory.bodies) or self.referents.subjects,
            topic=(subject and subject.office) or memory.office,
            person=None,
        )
        try:
            said = self._said(wordings.likeliest, referents)
        except Undecided as undecided:
            return claim_over(part.own, undecided.finding)
        people = self._people_in(said)
        if not _names_the_office(said) and (shared := self._shared_office(said, people)):
            said = said._replace(topic=shared)
        certainty = self._certainty(said, part, subject)
        self._remember(said, people, is_certain=certainty > Refutable.NEVER)
        rivals = partial(self._rivals, said, wordings.rivals, referents, people[:1])
        return claim_over(part.own, said)._replace(rivals=rivals, refutable=min(wordings.refutable, certainty))

    def as_one_claim(self, spans: Sequence[Span]) -> Claim | None:
        """A sentence whose parts say nothing apart: "Ada runs the firm that owns X"."""
        if self.memory.is_imagined or first_with(spans, "he", "his") is spans[0] or not may_be_one_claim(spans):
            return None
        referents = replace(self.referents, subjects=(), topic=None, person=None)
        with suppress(Undecided):
            said = derived_said(self.context, spans, completed(self.context.reader, spans, referents), referents)
            return claim_over(spans, said) if said and not said.topic.is_guessed else None
        return None

    def _said(self, text: str, referents: Referents) -> Said:
        reader = self.context.reader
        spans = [span for sentence in reader.sentences(text) for span in sentence.spans]
        statement = completed(reader, spans, referents)
        is_unread = statement.leftover or not (statement.topic and statement.topic.found)
        if is_unread and _relates_a_subject(reader, spans):
            learned = read_statement(reader, spans, referents.subjects, by_meaning=True)
            statement = learned if learned.topic and learned.topic.linked_by == "embedding" else statement
        return derived_said(self.context, spans, statement, referents) or read_said(self.context, statement, referents)

    def _people_in(self, said: Said) -> list[Person]:
        names = [span for span in said.statement.participants if span.is_name]
        return list(filter(None, (self.memory.person(names, at) for at in range(len(names)))))

    def _offices_of(self, person: Person) -> list[Topic]:
        return [Topic.of([each]) for each in offices_held(self.context.reader.graph, person.entities, highest=False)]

    def _holds(self, person: Person, topic: Topic) -> bool:
        return any(entity.id in timeline.by_holder for entity in person.entities for timeline in topic.timelines)

    def _shared_office(self, said: Said, people: Sequence[Person]) -> Topic | None:
        """Of someone's several offices, "she succeeded Bob" means the one that Bob held too."""
        if len(people) != 2:
            return None
        ours, theirs = ([office.timelines[0].key for office in self._offices_of(each)] for each in people)
        shared = [office for office in self._offices_of(people[0]) if office.timelines[0].key in theirs]
        is_elsewhere = said.topic.timelines[0].key not in set(ours) & set(theirs)
        return replace(shared[0], caveats=said.topic.caveats) if shared and is_elsewhere else None

    def _rivals(self, said: Said, texts: Sequence[str], referents: Referents, people: Sequence[Person]) -> list[Said]:
        found = []
        for text in texts:
            with suppress(Undecided):
                found.append(self._said(text, referents))
        found += _ending_a_day_later(said)
        if not _names_the_office(said):
            found += [said._replace(topic=office) for person in people for office in self._offices_of(person)]
        return found

    def _certainty(self, said: Said, part: Part, subject: Person | None) -> Refutable:
        """What a text leaves unsaid may be something that tkg did not read."""
        memory, topic, statement = self.memory, said.topic, said.statement
        if memory.is_imagined or (statement.event and _is_a_countrys_leader(topic)):
            return Refutable.NEVER
        if topic.subject and topic.subject in statement.spans:
            return Refutable.ALWAYS
        is_known_of = subject is not None and subject.office is not None and not subject.has_other_office
        goes_on = bool(part.subject) and not any(" " in span.word for span in part.subject)  # "She", not a new name
        may_be_elsewhere = goes_on and statement.event and memory.has_a_stranger_before(part.own[0])
        if part.is_placed or (may_be_elsewhere and not is_known_of and _may_be_any_bodys(topic)):
            return Refutable.NEVER
        if _names_the_office(said):
            return Refutable.ALWAYS if memory.sentence == 1 else Refutable.BY_TIME
        if is_known_of or (memory.sentence == 1 and part.is_whole and said.occasion != "election"):
            return Refutable.ALWAYS
        is_in_view = topic.timelines[0].key in memory.offices and not (subject and subject.has_other_office)
        return Refutable.BY_TIME if statement.sequel or is_in_view else Refutable.NEVER

    def _remember(self, said: Said, people: Sequence[Person], *, is_certain: bool) -> None:
        memory, topic = self.memory, replace(said.topic, subject=None, roles=[], caveats=())
        is_certain &= _names_the_office(said) or all(self._holds(person, topic) for person in people)
        memory.turn_to(topic, is_certain=is_certain)
        for person in people:
            person.office, person.has_other_office = topic, not is_certain
        sequel = said.statement.sequel
        latest = sequel and (sequel.first if sequel.side == "after" else sequel.second)
        memory.holder = memory.person([latest], 0) if latest else next(iter(people), None)
        if not memory.bodies:
            memory.bodies.append(topic.timelines[0].subject)


def _ending_a_day_later(said: Said) -> list[Said]:
    """A term that was handed over on 1 January is often said to have ended in the year before."""
    tests = tuple(
        replace(test, end=PartialDate(test.end.first, test.end.last + 1))
        if isinstance(test, Tenure) and test.end
        else test
        for test in said.tests
    )
    return [said._replace(tests=tests)] if tests != said.tests else []


def _relates_a_subject(reader: Reader, spans: Sequence[Span]) -> bool:
    """Only then is the learned linker worth its time."""
    names = [span for span in spans if span.is_name]
    return len(names) == 2 and any(reader.names.relations_of(each.id) for name in names for each in name.entities)


def _names_the_office(said: Said) -> bool:
    return any(span in said.statement.spans for span in (*said.topic.roles, said.topic.subject))


def _is_a_countrys_leader(topic: Topic) -> bool:
    """Which one may become before taking any office."""
    is_vague = any(wording.relation == HEAD and wording.form == "noun" for wording in topic.wordings)
    return is_vague and is_country(topic.timelines[0].subject.name)


def _may_be_any_bodys(topic: Topic) -> bool:
    """A club has a president, but no prime minister."""
    timeline = topic.timelines[0]
    return not topic.roles or timeline.relation == "president" or not is_country(timeline.subject.name)
