"""A chain of relations. The innermost description is read as a question, and its answer then takes its place."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from tkg.claims.derived.descriptions import Description, descriptions_around
from tkg.claims.questions import Question, covered_topic, read_question
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Referents, completed
from tkg.conversation.time_meant import own_time
from tkg.conversation.times import present
from tkg.graph.keys import name_key
from tkg.language.sentences import Clause
from tkg.language.span import NAME, Span, first_with, is_weak
from tkg.linking.offices import offices_held
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic, as_subject, people_named
from tkg.linking.shaped import is_shaped
from tkg.linking.statements import Statement
from tkg.model.dates import PartialDate
from tkg.model.fact import Entity
from tkg.model.finding import Undecided
from tkg.model.reference import Reference

_MOST_STEPS = 3
_LONGEST_PATH = 48
_VALUES_TRIED = 12
_NOUNS = ("role", "unread", "predecessor", "successor")


ReadShaped = Callable[[Sequence[Span], Statement], Topic | None]
"""Reads a last step that asks for a figure or an event."""


class Step(NamedTuple):
    question: Question
    words: str
    time: Reference | None = None
    """Its own: "the firm that owned X in 2014", in a question about today."""
    is_current: bool = False
    """Called current, so that a date elsewhere in the sentence is not about it."""


@dataclass(slots=True, kw_only=True)
class PathTopic(Topic):
    """Its own timelines are only a sample of where it may lead: which are meant depends on the time."""

    step: Step
    onward: Callable[[Entity], Topic]
    """The rest, from one value of the step. Raises Undecided where the capture lacks it."""
    later: Sequence[Step] = ()

    @property
    def steps(self) -> list[Step]:
        return [self.step, *self.later]


def read_path(
    state: State,
    spans: Sequence[Span],
    referents: Referents,
    shaped: ReadShaped | None = None,
    steps: int = _MOST_STEPS,
) -> Statement | None:
    """The last step, with a `PathTopic` for its topic. Raises Undecided if that is read, and the capture lacks it."""
    if steps < 2 or len(spans) > _LONGEST_PATH or sum(span.has(*_NOUNS) for span in spans) < 2:
        return None
    lacking = None
    for root in _roots(state.reader, spans, referents):
        for description in descriptions_around(spans, root):
            rest = [*spans[: description.start], *spans[description.stop :]]
            if not first_with(rest, *_NOUNS) or not (step := _step(state, description, rest, referents)):
                continue
            try:
                if statement := _Walk(state, spans, description, step, referents, shaped, steps).statement():
                    return statement
            except Undecided as undecided:
                lacking = lacking or undecided
    if lacking:
        raise lacking
    return None


def _roots(reader: Reader, spans: Sequence[Span], referents: Referents) -> Iterator[int]:
    for at, span in enumerate(spans):
        if (span.entities or as_subject(reader, span)) if span.is_name else (span.has("his") and referents.person):
            yield at
    if referents.subjects and not first_with(spans, "name"):
        yield from (at for at, span in enumerate(spans) if span.has("role") and not is_weak(span))


def _step(state: State, description: Description, rest: Sequence[Span], referents: Referents) -> Step | None:
    statement = completed(state.reader, description.asking, referents, is_asked=True)
    try:
        question = _turned_round(state.reader, read_question(state.reader, statement, referents))
    except Undecided:
        return None
    is_of_states = all(each.shape == "state" and not each.has_figures for each in question.topic.timelines)
    if question.asks != "holder" or not is_of_states or statement.event or statement.is_elliptical:
        return None
    if first_with(description.asking, "against", "doubt", "unsure"):  # "the firm that wants to own X"
        return None
    tense, outer = statement.tense if description.is_a_clause else None, Clause(list(rest))
    is_dated = statement.settings or any(not span.time.is_present for span in statement.times if span.time)
    is_apart = any(span.time for span in rest) or (tense == "past" and outer.tense == "present")
    time = None
    if is_dated and is_apart:
        time = own_time(state, statement, referents, None)
    elif tense == "past" and outer.tense == "present" and not question.neighbour:
        time = Reference("timeless")
    elif statement.has("current") and any(span.time and not span.time.is_present for span in rest):
        time = present(state.clock.asked_on)
    words = description.words
    return Step(question, words, time, is_current=statement.has("current") or (tense == "present" and not is_dated))


def _turned_round(reader: Reader, question: Question) -> Question:
    """ "The firm that X runs" is a value of X's side of the relation."""
    if question.asks != "office" or not question.holder or not question.topic.roles:
        return question
    people = people_named(reader, question.holder)
    relations = {each.relation for each in offices_held(reader.graph, people, question.topic.wordings)}
    found = [reader.graph.timeline_backwards(person.id, each) for person in people for each in sorted(relations)]
    timelines = list(filter(None, found))
    return Question("holder", question.statement, Topic.of(timelines)) if len(timelines) == 1 else question


class _Walk(NamedTuple):
    state: State
    spans: Sequence[Span]
    description: Description
    step: Step
    referents: Referents
    shaped: ReadShaped | None
    steps: int

    def statement(self) -> Statement | None:
        """As it reads for the first value from which the capture leads on."""
        read, lacking = cache(lambda value: self._from(value)), None

        def onward(value: Entity) -> Topic:
            if statement := read(value):
                return covered_topic(self.state.reader, statement)
            raise Undecided("not_covered", f"The capture has no such timeline for {value.name}.")

        for value in islice(self._values(), _VALUES_TRIED):
            try:
                statement = read(value)
                if statement is None:
                    continue
                sample = onward(value)
            except Undecided as undecided:
                lacking = lacking or undecided
                continue
            is_learned = "embedding" in (sample.linked_by, self.step.question.topic.linked_by)
            path = PathTopic(
                sample.found,
                sample.roles,
                sample.subject,
                linked_by="embedding" if is_learned else "wording",
                step=self.step,
                onward=onward,
                later=sample.steps if isinstance(sample, PathTopic) else (),
            )
            return replace(statement, topic=path)
        if lacking:
            raise Undecided("not_covered", f'The capture leads no further than "{self.step.words}".')
        return None

    def _values(self) -> list[Entity]:
        """Latest first. Of those with no timelines, one is enough to show what the rest would ask."""
        terms = [term for each in self.step.question.topic.timelines for term in reversed(each.terms)]
        values = list(dict.fromkeys(term.holder for term in terms))
        leading_on = (value for value in values if self.state.reader.names.relations_of(value.id))
        return list(islice(leading_on, _VALUES_TRIED)) or values[:1]

    def _from(self, value: Entity) -> Statement | None:
        spans, (start, stop, *_), inner = self.spans, self.description, self.step.question.statement
        name = name_for(value, spans[start], spans[stop - 1])
        times = [] if self.step.time else _time_words(inner)
        outer = [*spans[:start], name, *spans[stop:], *times]
        statement = completed(self.state.reader, outer, self.referents, is_asked=True)
        topic = statement.topic
        is_read = topic is not None and topic.subject is name and not statement.leftover
        if topic and is_read and topic.found and not any(map(is_shaped, topic.timelines)):
            return statement
        shaped = self.shaped(outer, statement) if self.shaped else None
        if shaped and all(each.subject.id == value.id for each in shaped.timelines):
            return replace(statement, topic=shaped, leftover=[])
        further = read_path(self.state, outer, self.referents, self.shaped, self.steps - 1)
        return further or (statement if topic and is_read and not topic.found else None)


def name_for(value: Entity, first: Span, last: Span) -> Span:
    """A name that stands in the place of the words that describe it."""
    return Span(first.source, first.start, last.end, name_key(value.name), NAME, entities=(value,), meaning=value.name)


def _time_words(statement: Statement) -> list[Span]:
    settings = [span for each in statement.settings for span in (each.opener, *each.spans)]
    return [*(span for span in statement.spans if span.has("time", "back")), *settings]


def as_timed(statement: Statement) -> Statement:
    """In "Where was the coach born?", the tense is that of the birth, and says nothing of which coach is meant."""
    path = statement.topic
    if not isinstance(path, PathTopic) or statement.tense != "past":
        return statement
    is_dated_otherwise = all(each.timeless for each in path.timelines) or statement.asks_when
    is_of_today = any(step.is_current for step in path.steps) and is_dated_otherwise
    if is_of_today:
        return replace(statement, tense="present")
    return replace(statement, tense=None) if is_dated_otherwise else statement


def changes_along(topic: Topic) -> Iterator[PartialDate]:
    """The days on which a path may have come to lead elsewhere."""
    for step in topic.steps if isinstance(topic, PathTopic) else ():
        facts = (term.fact for timeline in step.question.topic.timelines for term in timeline.terms)
        yield from (edge for fact in facts for edge in (fact.start, fact.end) if edge)
