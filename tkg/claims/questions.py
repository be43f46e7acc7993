"""What a question asks."""

from dataclasses import dataclass, replace
from typing import Literal

from tkg.conversation.referents import Referents, completed
from tkg.graph.catalogue import relation_named
from tkg.language.lexicon import Fit, plain_words
from tkg.language.order import Sequel, Side
from tkg.language.span import Span, first_with, text_of
from tkg.language.time_clauses import Setting
from tkg.linking.caveats import caveats_of
from tkg.linking.reader import Reader
from tkg.linking.relation_words import phrasings
from tkg.linking.relations import Topic, people_named
from tkg.linking.statements import Statement
from tkg.linking.term_words import begins_a_term, is_wholly_on_one_side
from tkg.linking.values import match_value, value_type
from tkg.model.derived import DerivedTest
from tkg.model.finding import Undecided
from tkg.model.timeline import Timeline

Asks = Literal["holder", "when", "whether", "office", "amount"]

_OWN_ANSWER = ("who", "what", "where")


@dataclass(frozen=True, slots=True)
class Neighbour:
    """The holder who is asked for stands on this side of `other`."""

    side: Side
    other: str | None
    """None is whoever holds the office at the reference: "the previous CEO"."""
    is_immediate: bool = True


@dataclass(frozen=True, slots=True)
class Question:
    asks: Asks
    statement: Statement
    topic: Topic
    """Has no timelines when the office is what is asked."""
    holder: Span | None = None
    neighbour: Neighbour | None = None
    demanded: DerivedTest | None = None
    """What the holder who is asked for must satisfy, where that is worked out from terms."""
    is_of_a_time: bool = False
    """Its answer changes, though its timeline may not: the birthplace of whoever is the coach."""

    @property
    def is_about_the_past(self) -> bool:
        return self.statement.tense == "past"

    @property
    def wants_a_person(self) -> bool:
        return value_type(self.topic.timelines[0]) == "person"

    @property
    def is_timeless(self) -> bool:
        statement = self.statement
        if self.is_of_a_time or self.demanded:
            return not self.is_of_a_time
        if self.neighbour:
            return self.neighbour.other is not None
        every_fact_is = bool(self.topic.found) and all(timeline.timeless for timeline in self.topic.timelines)
        return self.asks == "when" or bool(statement.ordinal) or every_fact_is


def read_question(reader: Reader, statement: Statement, referents: Referents) -> Question:
    """Raises Undecided when some words are unread, or the capture lacks the timeline."""
    statement = _without_options(with_setting_as_order(reader, statement, referents))
    if question := _office_question(reader, statement):
        return question
    previous = first_with(statement.leftover + statement.spans, "previous")
    topic = covered_topic(reader, statement)
    wh = [span for span in statement.participants if span.has(*_OWN_ANSWER)]
    names = [span for span in statement.holders if span not in wh]
    if statement.asks_when:
        return Question("when", statement, topic, _only_holder(statement, names + wh))
    if names and not wh and _is_yes_or_no(statement):
        return Question("whether", statement, topic)
    _refuse([*wh[1:], *(span for span in statement.spans if span.has("not", "no"))])
    neighbour = _neighbour(statement, statement.sequel, wh, referents) if statement.sequel else None
    _refuse([span for span in names if not neighbour or span.text != neighbour.other])
    if previous and not neighbour:
        neighbour = Neighbour("before", None)
    elif (former := first_with(statement.spans, "former")) and not neighbour:
        # "Which former CEO ran it in 2003?" describes the holder; "Who was the former CEO in 2003?" may not.
        qualifies_title = any(span in topic.roles for span in statement.spans[statement.spans.index(former) :][:3])
        _refuse([former] if not statement.times or (qualifies_title and statement.has("who")) else [])
    if statement.ordinal:  # "the first president in the 1990s" is not counted from the first of all
        _refuse([*statement.times, *(setting.opener for setting in statement.settings), *topic.roles[1:]])
    for timeline in topic.timelines:
        _check_asked_kind(statement, wh[0] if wh else None, timeline)
    # "Who took over after 2016?" may or may not count 2016.
    is_dated = statement.ordinal or any(s.time and s.time.shape not in ("before", "after") for s in statement.times)
    if statement.event and not neighbour and (statement.has("roughly") or not is_dated):
        _refuse([span for span in statement.spans if span.has("start", "end")])
    if (
        any(not span.has("person_kind") for span in statement.asked_kinds[-1:])
        and value_type(topic.timelines[0]) == "person"
    ):
        topic = replace(topic, is_loose=True)  # "Which dynasty ruled?" may have an answer that is no holder
    return Question("holder", statement, topic, neighbour=neighbour)


def covered_topic(reader: Reader, statement: Statement) -> Topic:
    topic = statement.topic
    if topic is None:
        if statement.leftover or not statement.spans:
            raise Undecided(
                "not_understood", f'"{text_of(statement.spans)[:200]}" names no relation that tkg can read.'
            )
        raise Undecided(
            "not_understood", f'"{text_of(statement.spans)}" does not say which office or relation is meant.'
        )
    _refuse([span for span in statement.leftover if topic.found or not span.has("modifier")])
    if not topic.found:
        subject, relation = topic_words(statement)
        if subject is None:
            raise Undecided("not_understood", f"It is not said whose {relation} is meant.")
        if subject and not reader.names.find(subject) and (near := reader.names.near_miss(subject)):
            raise Undecided("ambiguous_name", f'The capture has no "{subject}", though it has "{near.name}".')
        raise Undecided("not_covered", f"The capture has no timeline for the {relation} of {subject}.")
    caveats = caveats_of(statement, topic)
    return replace(topic, caveats=caveats) if caveats or topic.caveats else topic


def topic_words(statement: Statement) -> tuple[str | None, str | None]:
    """The subject and the relation as they were read, whether or not the capture has them."""
    topic = statement.topic
    if topic is None:
        return None, None
    if topic.found:
        return topic.timelines[0].subject.name, topic.timelines[0].relation
    names = [span for span in statement.participants if span.is_name]
    subject = topic.subject or (names[-1] if names and (len(names) > 1 or not _is_yes_or_no(statement)) else None)
    role = topic.roles[0] if topic.roles else None
    relation = None if role is None else _relation_words(role)
    if subject is None:
        return None, relation
    return subject.entities[0].name if subject.entities else subject.text, relation


def _relation_words(role: Span) -> str:
    wording = min(role.wordings, key=lambda each: (each.relation.endswith(" of"), each.fit))
    return role.text.removesuffix(" of") if wording.fit is Fit.LOOSE else wording.relation


def with_setting_as_order(reader: Reader, statement: Statement, referents: Referents) -> Statement:
    """ "Who was PM after Blair left?" asks for his successor, not for a time."""
    if len(statement.settings) != 1 or statement.settings[0].offset or (statement.sequel and statement.sequel.second):
        return statement
    setting = statement.settings[0]
    found = _by_holders_term(reader, statement, setting, referents) or _by_subjects_term(statement, setting)
    if found is None:
        return statement
    topic, side, other = found
    if not any(match_value(reader.graph, timeline, other.text).ids for timeline in topic.timelines):
        return statement
    sequel = Sequel(next(iter(statement.participants), None), side, other, setting.opener)
    return replace(statement, topic=topic, settings=[], sequel=sequel, participants=[*statement.participants, other])


def _by_holders_term(
    reader: Reader, statement: Statement, setting: Setting, referents: Referents
) -> tuple[Topic, Side, Span] | None:
    told = [replace(span, cues={"end"}) if span.word in plain_words("ousting") else span for span in setting.spans]
    inner = completed(reader, told, referents)
    names = [span for span in inner.holders if span.is_name]
    side = setting.side if setting.side != "during" else "after" if inner.event == "end" and statement.event else None
    is_wholly_on_that_side = (inner.event == "end") == (side == "after" and bool(inner.event))
    topic = statement.topic if statement.topic and statement.topic.roles else inner.topic or statement.topic
    if side is None or topic is None or len(names) != 1 or inner.leftover or not is_wholly_on_that_side:
        return None
    own = inner.topic.timelines if inner.topic and inner.topic.roles else topic.timelines
    return (topic, side, names[0]) if any(timeline in own for timeline in topic.timelines) else None


def _by_subjects_term(statement: Statement, setting: Setting) -> tuple[Topic, Side, Span] | None:
    """ "Which club did she play for before she joined X?"."""
    topic, (doer, *rest) = statement.topic, setting.spans or [setting.opener]
    rest = rest[1:] if rest and rest[0].has("possessive") else rest
    other = first_with(rest, "name")
    if topic is None or topic.subject is None or other is None or setting.side == "during":
        return None
    is_the_subject = doer.has("he", "his", "pronoun") or doer.word == topic.subject.word
    words = [span for span in rest if span is not other]
    return (topic, setting.side, other) if is_the_subject and is_wholly_on_one_side(words, setting.side) else None


def _without_options(statement: Statement) -> Statement:
    """ "Was A or B the CEO?" asks who was."""
    joint, spans = first_with(statement.leftover, "or"), statement.spans
    at = spans.index(joint) if joint and joint in spans else 0  # a follow-up inherits the last one's leftovers
    options = [span for span in spans[max(at - 1, 0) : at + 2 : 2] if span.is_name and span in statement.holders]
    if not at or len(options) != 2 or not statement.topic or not spans[0].has("be", "aux"):
        return statement
    who = first_with(spans, "who") or replace(spans[at], cues={"who"})
    return replace(
        statement,
        spans=[who, *(span for span in spans if span is not who)],
        participants=[who, *(span for span in statement.participants if span is not who and span not in options)],
        leftover=[span for span in statement.leftover if span is not joint],
        sequel=statement.sequel and statement.sequel._replace(first=who),
    )


def _refuse(unread: list[Span]) -> None:
    if unread:
        words = ", ".join(f'"{span.text}"' for span in unread[:5])
        raise Undecided("not_understood", f"These words were not read, and could change the meaning: {words}.")


def _is_yes_or_no(statement: Statement) -> bool:
    return not statement.has(*_OWN_ANSWER) and statement.tense is not None and not _is_cloze(statement)


def _is_cloze(statement: Statement) -> bool:
    words = [span for span in statement.spans if not span.has("mark", "filler")]
    return bool(words) and words[-1].has("be", "link") and not words[0].has("be", "aux")


def _only_holder(statement: Statement, holders: list[Span]) -> Span:
    _refuse(
        [
            *holders[1:],
            *statement.times,
            *(s for s in statement.spans if s.has("not") or (s.ordinal and statement.ordinal)),
        ]
    )
    _refuse([setting.opener for setting in statement.settings])
    if not holders or not holders[0].is_name:
        raise Undecided("not_understood", "The question does not say whose term is meant.")
    return holders[0]


def _neighbour(statement: Statement, sequel: Sequel, wh: list[Span], referents: Referents) -> Neighbour:
    if sequel.second is not None and sequel.second in wh:
        sequel = sequel.reversed()
    elif sequel.second is None and sequel.first is not None and sequel.first.is_name:
        sequel = sequel.reversed()  # a cloze: "Blair was succeeded by"
    if sequel.second is None and sequel.side == "before" and statement.has("current"):
        return Neighbour("before", None)
    if sequel.second and sequel.cue.has("after"):
        between = [span for span in statement.spans if sequel.cue.start < span.start < sequel.second.start]
        _refuse([span for span in between if begins_a_term(span)])
    if sequel.second is None:
        _refuse([span for span in statement.spans if span.start > sequel.cue.start and span.has("start", "end", "era")])
        _refuse([setting.opener for setting in statement.settings if setting.side != "during"])
    other = sequel.second or (
        referents.person if sequel.cue.has("before", "after", "predecessor", "successor") else None
    )
    if other is None or not other.is_name:
        raise Undecided("not_understood", f'It is not said whom "{sequel.cue.text}" counts from.')
    return Neighbour(sequel.side, other.text)


def _check_asked_kind(statement: Statement, wh: Span | None, timeline: Timeline) -> None:
    """ "Where is the CEO?" and "Which party is the PM in?" do not ask who holds the office."""
    if wh is None or wh.has("who"):
        return
    kind, known = value_type(timeline), relation_named(timeline.relation)
    if timeline.value_type == "unknown":
        fits = not _asks_about_the_holder(statement, wh, timeline)
    elif wh.has("where"):
        fits = kind in ("place", "organisation")
    elif kind != "person":
        fits = kind == "title" or not any(span.has("post") for span in statement.asked_kinds[-1:])
    else:
        nouns = statement.asked_kinds[-1:]
        is_bare = not nouns and not statement.has("post", "aux")
        named = [*statement.topic.roles, statement.topic.subject] if statement.topic else []
        asks_by_role = any(span in named for span in statement.spans[statement.spans.index(wh) + 1 :][:1])
        narrows = statement.ordinal or statement.sequel  # "Which lawyer was the first CEO?"
        fits = all(
            span.has("person_kind") or (span.has("unread", "name") and not span.entities and not narrows)
            for span in nouns
        ) and (is_bare or bool(nouns) or asks_by_role or known is None)
    _refuse([] if fits else [wh, *statement.asked_kinds])


def _asks_about_the_holder(statement: Statement, wh: Span, timeline: Timeline) -> bool:
    """Of a table's own relation, nothing says what its values are, so "which firm" may well ask for one."""
    clause = statement.clause
    is_indirect = wh.has("where") or clause.ends_in_preposition or bool(clause.asked and clause.asked.joint)
    titles = [role for role in (statement.topic.roles if statement.topic else ()) if clause.phrase_with(role)]
    is_asked = clause.asked is not None and any(role in clause.asked.words for role in titles)
    return is_indirect and bool(titles) and not is_asked and phrasings(timeline.relation)[0].doer == "value"


def _office_question(reader: Reader, statement: Statement) -> Question | None:
    """ "Which office did X hold?", "Which company does X run?": the answer names the timeline."""
    topic, names = statement.topic, [span for span in statement.participants if span.is_name]
    if (
        (topic and topic.subject)
        or len(names) != 1
        or not statement.has("what")
        or statement.sequel
        or statement.ordinal
    ):
        return None
    nouns = statement.asked_kinds[-1:]
    roles = topic.roles if topic else []
    asks_subject = bool(roles) and any(span.has("organisation_kind", "place_kind") for span in nouns)
    asks_title = not roles and statement.has("post") and all(span.has("post") for span in nouns)
    if not (asks_subject or asks_title) or statement.event:
        return None
    _refuse([*statement.leftover, *(span for span in statement.spans if span.has("not"))])
    if not people_named(reader, names[0]):
        raise Undecided("not_covered", f"The capture has no facts about {names[0].text}.")
    return Question("office", statement, Topic([], roles), names[0])
