"""What "he", "there" and "and Germany?" stand for, as a conversation goes on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from tkg.conversation.named_periods import with_periods_joined
from tkg.conversation.word_lists import talk_words
from tkg.graph.countries import other_names
from tkg.graph.keys import name_key
from tkg.language.lexicon import Fit, Wording
from tkg.language.order import find_sequel
from tkg.language.pronouns import with_pronouns_as
from tkg.language.questions import (
    points_at_an_office,
)
from tkg.language.sentences import Sentence
from tkg.language.span import NAME, WH, Span, first_with
from tkg.linking.entities import is_country
from tkg.linking.offices import is_office, matches, offices_held, roles_of
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic, people_named
from tkg.linking.statements import Statement, read_statement
from tkg.model.fact import Entity
from tkg.model.timeline import Timeline

_HE_OR_SHE = frozenset({"he", "she", "him", "her", "his"})
_THEY = frozenset({"they", "them", "their"})
_BESIDE_THAT = frozenset({"before that", "after that"})
_OF_A_HOLDER = ("start", "end", "succeed", "precede", "predecessor", "successor", "before", "after")


class Description(NamedTuple):
    """An office that the last sentence spoke of without naming its holder: "Peru's second president"."""

    spans: Sequence[Span]
    is_dated: bool


@dataclass(frozen=True, slots=True)
class Referents:
    """What pronouns and missing words stand for at one point of a conversation."""

    subjects: Sequence[Entity] = ()
    person: Span | None = None
    topic: Topic | None = None
    question: Statement | None = None
    has_rival_subject: bool = False
    """Something that the capture lacks came up too, and "the president" may be its president."""
    bodies: tuple[Span, ...] = ()
    """Those lately named that the capture lacks: "the Ford Foundation", which "Ford" may then mean."""
    is_off_topic: bool = False
    """The last question was about no office, so its answer may bring a new subject."""
    described: Description | None = None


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
        return _as_described(reader, spans, referents, referents.described)
    spans = _with_pronouns_resolved(with_periods_joined(reader, spans), referents, is_asked=is_asked)
    # With two things in the talk, "Who led it?" may be about either.
    is_unclear = is_asked and referents.has_rival_subject and _has_it_as_object(spans)
    statement = read_statement(reader, spans, () if is_unclear else referents.subjects, by_meaning=is_asked)
    if is_asked and statement.leftover and (named := _with_the_place_named(spans, referents)):
        again = read_statement(reader, named, (), by_meaning=True)
        statement = again if again.topic and again.topic.found and not again.leftover else statement
    statement.topic = statement.topic and _with_rival_subjects(statement.topic, spans, referents)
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


def _with_pronouns_resolved(spans: Sequence[Span], referents: Referents, *, is_asked: bool) -> Sequence[Span]:
    if is_asked and (fronted := _fronted_name(spans)):
        name, rest = fronted
        return with_pronouns_as(rest, _HE_OR_SHE | _THEY | {"its"}, name)
    if referents.person:
        pronouns = _HE_OR_SHE | _BESIDE_THAT if is_asked and referents.question else _HE_OR_SHE
        spans = with_pronouns_as(spans, pronouns, referents.person)
    if is_asked and (they := _one_called_they(spans, referents)):
        spans = with_pronouns_as(spans, _THEY, they)
    return spans


def _with_the_place_named(spans: Sequence[Span], referents: Referents) -> list[Span] | None:
    """The clause with the one subject of the talk in the place of "the state" or a closing "there"."""
    if len(referents.subjects) != 1 or referents.has_rival_subject or any(span.is_name for span in spans):
        return None
    place = referents.subjects[0]
    for at, (lead, span) in enumerate(pairwise(spans), 1):
        is_the_region = (lead.word, span.word) in (("the", "state"), ("the", "province")) and not is_country(place.name)
        is_a_noun = not first_with(spans[at + 1 : at + 2], "role", "unread")  # unlike "the state senators"
        if (is_the_region and is_a_noun) or (span.word == "there" and lead.has("role") and is_country(place.name)):
            name = replace(
                span, word=name_key(place.name), cues=NAME, wordings=(), entities=(place,), meaning=place.name
            )
            if is_the_region:
                return [*spans[: at - 1], name, *spans[at + 1 :]]
            return [name if each.word == "they" else each for each in spans if each is not span]
    return None


def _has_it_as_object(spans: Sequence[Span]) -> bool:
    return any(word.word == "it" and (lead.has("role") or lead.word == "of") for lead, word in pairwise(spans))


def _fronted_name(spans: Sequence[Span]) -> tuple[Span, list[Span]] | None:
    """ "And for Ada Ray, who employed them?": the name, and the question without it."""
    comma = next((at for at, span in enumerate(spans) if span.word == ","), 0)
    lead, rest = spans[: max(comma - 1, 0)], spans[comma + 1 :]
    only_leads = all(span.has("ellipsis", "filler") or span.word in ("for", "as") for span in lead)
    if not (lead and only_leads and spans[comma - 1].is_name) or any(span.is_name for span in rest):
        return None
    if not any(span.word in _HE_OR_SHE | _THEY | {"its"} for span in rest):
        return None
    return spans[comma - 1], [*(span for span in lead if span.has("ellipsis")), *rest]


def _one_called_they(spans: Sequence[Span], referents: Referents) -> Span | None:
    """The subject of the last question, unless it is a body: then "they" may be it, or the holder who was named."""
    topic = referents.topic
    if not (topic and topic.found) or not any(span.word in _THEY for span in spans):
        return None
    if topic.subject and not any(map(is_office, topic.timelines)):
        return topic.subject
    return referents.person if first_with(spans, *_OF_A_HOLDER) else None  # a country does not take office


def _with_rival_subjects(topic: Topic, spans: Sequence[Span], referents: Referents) -> Topic:
    if topic.subject is None or any(span.word == "there" for span in spans):
        return replace(topic, is_loose=True) if referents.has_rival_subject else topic
    name = topic.subject.word
    if name in other_names().same:
        may_be_a_region = name in talk_words("also_regions") and referents.has_rival_subject
        return Topic([], topic.roles, topic.subject, is_loose=True) if may_be_a_region else topic
    body = next((each for each in referents.bodies if each.word.startswith(f"{name} ")), None)
    return Topic([], topic.roles, body) if body else topic


def _as_described(reader: Reader, asked: Sequence[Span], referents: Referents, described: Description) -> Statement:
    """ "Who is that?" is read as the description, with the question's verb and times."""
    kept = [span for span in asked if not span.has("he", "his", "aka", "answer", "what")]
    statement = completed(reader, [*kept, *described.spans], replace(referents, described=None))
    return replace(statement, tense="past") if described.is_dated else statement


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
