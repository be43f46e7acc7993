"""How each sentence changes what later pronouns and missing words stand for."""

from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import pairwise, takewhile

from tkg.conversation.referents import Description, Referents, Utterance
from tkg.conversation.word_lists import talk_words
from tkg.graph.countries import other_names
from tkg.language.sentences import Sentence
from tkg.language.span import KINDS, Span, first_with, is_weak
from tkg.linking.entities import is_country
from tkg.linking.offices import is_office, offices_held
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic, people_named
from tkg.linking.statements import Statement, read_statement
from tkg.linking.values import match_value
from tkg.model.fact import Entity

_BODIES_KEPT = 8
_LONGEST_FRAGMENT = 3


def referents_after(reader: Reader, utterance: Utterance, speakers: Set[str], *, is_first_mention: bool) -> Referents:
    """`speakers` are the folded names of those present: "Thanks, John" is not about John Major."""
    names = [span for span in utterance.sentence.spans if span.is_name and span.word not in speakers]
    referents = _with_topic(reader, utterance, names)
    is_new_topic = referents.topic is not utterance.referents.topic
    referents = _with_subjects(reader, utterance, names, referents)
    if is_first_mention and (person := _person_in(reader, utterance, names, referents.topic)):
        served = [timeline.subject for timeline in offices_held(reader.graph, people_named(reader, person))]
        return replace(referents, person=person, subjects=referents.subjects or list(dict.fromkeys(served)))
    return replace(referents, person=None) if is_new_topic and is_first_mention and utterance.question else referents


def _with_topic(reader: Reader, utterance: Utterance, names: Sequence[Span]) -> Referents:
    referents, question, spans = utterance.referents, utterance.question, utterance.sentence.spans
    referents = replace(referents, described=None) if referents.described else referents
    if question and question.has("who", "what", "where"):
        referents = replace(referents, is_off_topic=not (question.topic and question.topic.found))
    if question and question.topic:
        return replace(referents, topic=question.topic, question=question)
    if question and question.has("who", "what") and question.leftover:
        return replace(referents, question=None)  # "And in 2013?" now goes on from this one
    roles = [span for span in spans if span.has("role") and not is_weak(span)] if utterance.role == "user" else []
    wordings = [wording for role in roles for wording in role.wordings]
    has_a_subject = any(name.entities for name in names) or any(wording.of for wording in wordings)
    if (wordings and has_a_subject) or (referents.subjects and any(wording.form == "noun" for wording in wordings)):
        told = read_statement(reader, spans, referents.subjects)
        if told.topic and told.topic.found and not first_with(told.leftover, "role", "modifier"):
            return replace(referents, topic=told.topic, described=_description(reader, told))
    return referents


def _with_subjects(reader: Reader, utterance: Utterance, names: Sequence[Span], referents: Referents) -> Referents:
    sentence, is_reply = utterance.sentence, utterance.role == "assistant"
    owners = [name for name in names if _only_locates(name, sentence)]
    is_new_topic = referents.topic is not None and referents.topic is not utterance.referents.topic
    if not (is_reply or is_new_topic) and any(is_a_subject(reader, name) for name in owners):
        referents = replace(referents, subjects=(), topic=None, question=None)
    names = names if is_new_topic else [name for name in names if name not in owners]
    subjects = [entity for name in names for entity in name.entities if _has_offices(reader, entity)]
    if referents.topic and is_new_topic:
        subjects = [timeline.subject for timeline in referents.topic.timelines] or subjects
    names_a_country = any(name.word in other_names().countries for name in names)
    if is_reply and referents.is_off_topic and len(names) == len(sentence.spans) == 1:
        referents = replace(referents, subjects=subjects, has_rival_subject=False)  # "Who is its president?" follows
    elif (subjects or names_a_country) and not (is_reply and referents.subjects):
        referents = replace(referents, subjects=list(dict.fromkeys(subjects)), has_rival_subject=False)
    if utterance.role != "user":
        return referents
    if _brings_up_a_stranger(reader, sentence, names):
        kept = [each for each in referents.subjects if subjects or is_country(each.name)]
        referents = replace(referents, subjects=kept, has_rival_subject=True)
    if bodies := _bodies_in(reader, sentence):
        referents = replace(referents, bodies=(*referents.bodies, *bodies)[-_BODIES_KEPT:])
        if _turns_to(bodies[-1], sentence):
            return replace(referents, subjects=(), topic=None, question=None)
    return referents


def _only_locates(name: Span, sentence: Sentence) -> bool:
    """ "Germany's central bank" and "a club in Spain" are not about the country."""
    at = sentence.spans.index(name)
    before, after = sentence.spans[max(at - 3, 0) : at], sentence.spans[at + 1 : at + 5]
    is_owner = first_with(after[:1], "possessive") is not None
    if is_owner or name.word in other_names().demonyms:
        owned = list(takewhile(lambda span: span.has("unread", "name", "role", "filler", *KINDS), after[is_owner:]))
        if is_owner and not any(span.has("role") or span.word in talk_words("affairs") for span in owned):
            return bool(owned)
        return any(map(_is_a_body, owned))
    return bool(before) and before[-1].word in ("in", "of", "from") and any(map(_is_a_body, before[:-1]))


def _is_a_body(span: Span) -> bool:
    return span.has("organisation_kind") or not talk_words("body").isdisjoint(span.word.split())


def _bodies_in(reader: Reader, sentence: Sentence) -> list[Span]:
    bodies = (span for span in sentence.spans if not talk_words("body").isdisjoint(span.word.split()))
    return [span for span in bodies if (span.is_name or span.text.istitle()) and not is_a_subject(reader, span)]


def _turns_to(body: Span, sentence: Sentence) -> bool:
    """ "Senate." and "Brazil's Congress" make the body the subject. "I walked past Parliament" only mentions it."""
    words = [span for span in sentence.spans if not span.has("filler", "mark", "link", "ellipsis", "time")]
    at = sentence.spans.index(body)
    is_owned = first_with(sentence.spans[max(at - 1, 0) : at], "possessive") is not None
    return len(words) <= _LONGEST_FRAGMENT or is_owned or sentence.has("study", "about")


def _brings_up_a_stranger(reader: Reader, sentence: Sentence, names: Sequence[Span]) -> bool:
    """A name with no office in the capture, or "a club"."""
    owned = {span for owner, span in pairwise(sentence.spans) if owner.word == "my"}  # "my CV"
    capitalised = (name for name in names if name not in (sentence.spans[0], *owned) and name.text[0].isupper())
    is_any_body = sentence.has("indefinite") and sentence.has("organisation_kind")
    return is_any_body or any(not is_in_office(reader, name) for name in capitalised)


def is_in_office(reader: Reader, name: Span) -> bool:
    """Whether it names a country, a body with offices, or someone who held one."""
    is_a_country = name.word in other_names().same or name.word in other_names().demonyms
    return is_a_country or is_a_subject(reader, name) or bool(offices_held(reader.graph, _people(reader, name)))


def is_a_subject(reader: Reader, name: Span) -> bool:
    return any(_has_offices(reader, entity) for entity in name.entities)


def _has_offices(reader: Reader, entity: Entity) -> bool:
    timelines = (reader.graph.timeline(entity.id, relation) for relation in reader.names.relations_of(entity.id))
    return any(timeline and is_office(timeline) for timeline in timelines)


def _person_in(reader: Reader, utterance: Utterance, names: Sequence[Span], topic: Topic | None) -> Span | None:
    """A reply may name the holder loosely, by a first name or with a slip."""
    for name in names:
        people = _people(reader, name)
        if people and not is_a_subject(reader, name):
            return name
        timelines = topic.timelines if topic and (people or utterance.role != "user") else []
        if any(match_value(reader.graph, timeline, name.text).ids for timeline in timelines):
            return name
    return None


def _people(reader: Reader, name: Span) -> Sequence[Entity]:
    # Most capitalised words of a chat only open a sentence, and the surname index rules them out cheaply.
    may_be_known = name.entities or " " in name.word or reader.names.with_surname(name.word)
    return people_named(reader, name) if may_be_known else ()


def _description(reader: Reader, told: Statement) -> Description | None:
    """None if someone else may be meant."""
    topic, spans = told.topic, told.spans
    names_someone = any(
        not span.is_name or " " in span.word or people_named(reader, span) for span in told.participants
    )
    tells_of_someone = told.has("person_kind", "someone") or spans[0].has("indefinite")
    if not topic or not topic.roles or told.sequel or names_someone or tells_of_someone:
        return None
    places = [spans.index(span) for span in (*topic.roles, topic.subject) if span in spans]
    start, stop = min(places), max(places) + 1
    start = max((at for at in range(max(start - 4, 0), start) if spans[at].word in ("the", "a")), default=start)
    words = [*spans[start : stop + 2 * bool(first_with(spans[stop : stop + 1], "possessive"))]]
    return Description(words, bool(told.times or told.settings))
