"""What "he", "there" and "and Germany?" stand for, as a conversation goes on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tkg.graph.countries import other_names
from tkg.language.lexicon import Fit, Wording
from tkg.language.order import find_sequel
from tkg.language.questions import (
    points_at_an_office,
)
from tkg.language.sentences import Sentence
from tkg.language.span import WH, Span, first_with
from tkg.linking.entities import is_country
from tkg.linking.offices import is_office, matches, offices_held, roles_of
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic, people_named
from tkg.linking.statements import Statement, read_statement
from tkg.linking.values import match_value
from tkg.model.fact import Entity
from tkg.model.timeline import Timeline


@dataclass(frozen=True, slots=True)
class Referents:
    """What pronouns and missing words stand for at one point of a conversation."""

    subjects: Sequence[Entity] = ()
    person: Span | None = None
    topic: Topic | None = None
    question: Statement | None = None
    has_rival_subject: bool = False
    """Something that the capture lacks came up too, and "the president" may be its president."""
    is_off_topic: bool = False
    """The last question was about no office, so its answer may bring a new subject."""
    described: Sequence[Span] = ()
    """An office that the last sentence spoke of without naming its holder: "Peru's second president"."""


@dataclass(slots=True)
class Utterance:
    turn: int
    role: str
    """That of its message, or `brought` for a document or a memory within one."""
    sentence: Sentence
    referents: Referents
    question: Statement | None = None
    """Set when the sentence asks something."""

    @property
    def unplaced_words(self) -> list[str]:
        return [span.text for span in self.question.leftover] if self.question else []


def completed(reader: Reader, spans: Sequence[Span], referents: Referents, *, is_asked: bool = False) -> Statement:
    """Read a clause, and fill in from the conversation what it leaves out."""
    if is_asked and referents.described and points_at_an_office(spans):
        spans = _with_description(spans, referents.described)
    if referents.person:
        spans = [part for span in spans for part in _with_person(span, spans, referents.person)]
    if is_asked and referents.question and referents.person:
        spans = [replace(s, cues={s.word.split()[0]}) if s.word in ("before that", "after that") else s for s in spans]
    statement = read_statement(reader, spans, referents.subjects, by_meaning=is_asked)
    if referents.has_rival_subject and statement.topic and not statement.topic.subject:
        statement.topic.is_loose = True
    if statement.topic is None and is_asked and referents.question and not statement.leftover:
        statement = _from_last_question(reader, statement, referents.question)
    if statement.topic is None:
        statement.topic = _from_participants(reader, statement, referents)
    if (
        is_asked
        and statement.tense is None
        and (statement.has("ellipsis") or _is_parallel(statement, referents.question))
    ):
        statement.is_elliptical = True
    return statement


def _with_description(spans: Sequence[Span], described: Sequence[Span]) -> list[Span]:
    kept = [span for span in spans if not span.has("he", "his", "aka", "answer")]
    wh = first_with(kept, "who", "what")
    return [*(replace(span, cues={*span.cues - {"what"}, "who"}) if span is wh else span for span in kept), *described]


def _description(reader: Reader, told: Statement) -> list[Span]:
    """The words for the office, and a "then" when the sentence dates it. Empty if someone else may be meant."""
    topic, spans = told.topic, told.spans
    names_someone = any(
        not span.is_name or " " in span.word or people_named(reader, span) for span in told.participants
    )
    tells_of_someone = told.has("person_kind", "someone") or spans[0].has("indefinite")
    if not topic or not topic.roles or told.sequel or names_someone or tells_of_someone:
        return []
    places = [spans.index(span) for span in (*topic.roles, topic.subject) if span in spans]
    start, stop = min(places), max(places) + 1
    start = max((at for at in range(max(start - 4, 0), start) if spans[at].word in ("the", "a")), default=start)
    words = [*spans[start : stop + 2 * bool(first_with(spans[stop : stop + 1], "possessive"))]]
    then = replace(words[-1], cues={"back"}, word="then", wordings=())
    return [*words, then] if told.times or told.settings else words


def _is_parallel(statement: Statement, last: Statement | None) -> bool:
    """Whether it asks for a like office, or another of the same subject, as "Japan's PM?" after Mexico's president."""
    ours, theirs = (each.topic.timelines if each and each.topic else [] for each in (statement, last))
    return any(
        one.subject == other.subject or one.relation == other.relation or (_is_national(one) and _is_national(other))
        for one in ours
        for other in theirs
    )


def _is_national(timeline: Timeline) -> bool:
    return any(role.startswith("head of") for role in roles_of(timeline))


def _with_person(span: Span, spans: Sequence[Span], person: Span) -> list[Span]:
    """A pronoun as the name that it stands for. It keeps its place, and the cue `pronoun` marks that it was one."""
    if not span.has("he", "his"):
        return [span]
    named = replace(span, word=person.word, cues={"name", "pronoun"}, entities=person.entities, meaning=person.text)
    following = spans[spans.index(span) + 1 :][:1]
    owns = span.word == "his" or (
        span.word == "her" and first_with(following, "role", "era", "predecessor", "successor", "immediately")
    )
    return [named, replace(span, word="' s", cues={"possessive"})] if owns else [named]


def _from_last_question(reader: Reader, statement: Statement, last: Statement) -> Statement:
    """ "And in 1995?", "and Germany?", "and the second?", "who was it before that?"."""
    names = [span for span in statement.participants if span.is_name]
    has_own_verb = statement.has("start", "end") or statement.sequel is not None
    if last.topic is None or (has_own_verb and names) or (statement.has(*WH) and statement.has("when")):
        return statement
    topic = last.topic
    if names and (moved := _moved_to(reader, last.topic, names[0])):
        topic, names = moved, names[1:]
        statement.participants = [span for span in statement.participants if span is not topic.subject]
    elif names and not (len(names) == 1 and _named_in(last)):
        return replace(statement, topic=Topic([], last.topic.roles, names[0]))
    filled = replace(statement, topic=topic, is_elliptical=statement.tense is None)
    if statement.sequel or statement.ordinal or statement.has(*WH):
        return filled
    if statement.times or statement.settings or statement.has("reality"):
        return filled if last.has("who", "what") or not _named_in(last) else _like(filled, last, names)
    return _like(filled, last, names)


def _named_in(statement: Statement) -> list[Span]:
    return [span for span in statement.participants if span.is_name]


def _like(statement: Statement, last: Statement, names: Sequence[Span]) -> Statement:
    """The last question again, with a new name in the place of its own."""
    swap = dict(zip(_named_in(last), names, strict=False))
    sequel = last.sequel
    if sequel:
        sequel = sequel._replace(
            first=sequel.first and swap.get(sequel.first, sequel.first),
            second=sequel.second and swap.get(sequel.second, sequel.second),
        )
    return replace(
        statement,
        spans=statement.spans + [span for span in last.spans if span.has("start", "end", "not", *WH)],
        participants=[swap.get(span, span) for span in last.participants],
        sequel=sequel,
        ordinal=last.ordinal,
        leftover=last.leftover,
    )


def _moved_to(reader: Reader, topic: Topic, subject: Span) -> Topic | None:
    """The same office of another subject; failing that, the one with the same role."""
    by_role = [Wording(role, Fit.SYNONYM) for timeline in topic.timelines for role in roles_of(timeline)]
    own = [Wording(timeline.relation, Fit.SYNONYM) for timeline in topic.timelines]
    for wordings in (topic.wordings or own, by_role if len(by_role) == 1 else []):
        if found := [match for entity in subject.entities for match in matches(reader.graph, entity, wordings)]:
            return Topic(found, topic.roles, subject, is_loose=topic.is_loose)
    return None


def _from_participants(reader: Reader, statement: Statement, referents: Referents) -> Topic | None:
    """With no relation words, "who succeeded her?" is about the office that she held."""
    names, last = _named_in(statement), referents.topic
    was_held = referents.person is not None or (referents.question is not None and referents.question.topic is last)
    points_at_office = was_held and statement.has("who") and statement.has("it") and not names  # "Who is it now?"
    if not (statement.sequel or statement.event or statement.has("post", "era", "hold") or points_at_office):
        return None
    people = [person for name in names for person in people_named(reader, name)]
    held = offices_held(reader.graph, people, highest=False)
    for name in names:
        if at_subject := [timeline for timeline in held if timeline.subject in name.entities]:
            lead = [span for span in statement.spans if span.start < name.start and span.word != "the"]
            is_its_government = is_country(name.text) and first_with(lead[-1:], "link")
            if not (statement.sequel or statement.has("post") or is_its_government):
                return None  # one may join or leave a company in any position, and a country in none
            statement.participants.remove(name)
            statement.sequel = statement.sequel and find_sequel(statement.spans, statement.participants)
            return replace(Topic.of(at_subject), subject=name)
    if last and last.found and (not names or any(t.key == other.key for t in held for other in last.timelines)):
        return last
    highest = offices_held(reader.graph, people)
    return Topic.of(highest, is_guessed=True) if highest else None


def referents_after(reader: Reader, utterance: Utterance, is_first_mention: bool) -> Referents:
    referents, question = utterance.referents, utterance.question
    referents = replace(referents, described=()) if referents.described else referents
    names = [span for span in utterance.sentence.spans if span.is_name]
    if question and question.has("who", "what", "where"):
        referents = replace(referents, is_off_topic=not (question.topic and question.topic.found))
    if question and question.topic:
        referents = replace(referents, topic=question.topic, question=question)
    elif question and question.has("who", "what") and question.leftover:
        referents = replace(referents, question=None)  # "And in 2013?" now goes on from this one
    elif utterance.role == "user" and utterance.sentence.has("role"):
        told = read_statement(reader, utterance.sentence.spans, referents.subjects)
        is_plain = told.topic and told.topic.found and not first_with(told.leftover, "role", "modifier")
        referents = (
            replace(referents, topic=told.topic, described=_description(reader, told)) if is_plain else referents
        )
    is_new_topic = referents.topic is not utterance.referents.topic
    subjects = [entity for name in names for entity in name.entities if _has_offices(reader, entity)]
    if is_new_topic and referents.topic:
        subjects = [timeline.subject for timeline in referents.topic.timelines] or subjects
    names_a_country = any(name.word in other_names().countries for name in names)
    if utterance.role == "assistant" and referents.is_off_topic and len(names) == len(utterance.sentence.spans) == 1:
        referents = replace(referents, subjects=subjects, has_rival_subject=False)  # "Who is its president?" follows
    elif (subjects or names_a_country) and (utterance.role != "assistant" or not referents.subjects):
        referents = replace(referents, subjects=list(dict.fromkeys(subjects)), has_rival_subject=False)
    if referents.subjects and utterance.role == "user" and _brings_up_a_stranger(reader, utterance.sentence):
        kept = [each for each in referents.subjects if subjects or is_country(each.name)]
        referents = replace(referents, subjects=kept, has_rival_subject=True)
    if is_first_mention and (person := _person_in(reader, names, referents.topic)):
        served = [timeline.subject for timeline in offices_held(reader.graph, people_named(reader, person))]
        return replace(referents, person=person, subjects=referents.subjects or list(dict.fromkeys(served)))
    return replace(referents, person=None) if is_new_topic and is_first_mention and question else referents


def _brings_up_a_stranger(reader: Reader, sentence: Sentence) -> bool:
    """A name with no office in the capture, or "a club"."""
    spans = sentence.spans
    names = (span for span in spans[1:] if span.is_name and span.text[0].isupper())
    is_any_body = sentence.has("indefinite") and sentence.has("organisation_kind")
    return is_any_body or any(not is_in_office(reader, span) for span in names)


def is_in_office(reader: Reader, name: Span) -> bool:
    """Whether it names a country, a body with offices, or someone who held one."""
    is_a_country = name.word in other_names().same or name.word in other_names().demonyms
    return is_a_country or has_offices(reader, name) or bool(offices_held(reader.graph, people_named(reader, name)))


def has_offices(reader: Reader, name: Span) -> bool:
    return any(_has_offices(reader, entity) for entity in name.entities)


def _has_offices(reader: Reader, entity: Entity) -> bool:
    timelines = (reader.graph.timeline(entity.id, relation) for relation in reader.names.relations_of(entity.id))
    return any(timeline and is_office(timeline) for timeline in timelines)


def _person_in(reader: Reader, names: Sequence[Span], topic: Topic | None) -> Span | None:
    for name in names:
        on_topic = topic and any(match_value(reader.graph, timeline, name.text).ids for timeline in topic.timelines)
        if on_topic or (not has_offices(reader, name) and people_named(reader, name)):
            return name
    return None
