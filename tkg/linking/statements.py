"""One clause taken apart: which timeline, who, in what order, when, and what is left over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from tkg.language.grammar import ParsedClause, is_operator, parse_clause
from tkg.language.lexicon import Fit
from tkg.language.order import Sequel, find_sequel
from tkg.language.sentences import Clause
from tkg.language.span import KINDS, WH, Span, first_with, is_weak
from tkg.language.tense import Tense
from tkg.language.time_clauses import Setting, take_settings
from tkg.linking.chambers import with_chamber_as_office
from tkg.linking.descriptors import descriptors, of_the_holder
from tkg.linking.meaning import link_by_meaning, with_fitting_words
from tkg.linking.misfits import misfits
from tkg.linking.offices import offices_held
from tkg.linking.reader import Reader
from tkg.linking.relation_words import is_light
from tkg.linking.relations import Link, Topic, as_subject, find_topic, people_named
from tkg.linking.short_names import by_short_name, office_by_its_words, subjects_by_short_name
from tkg.linking.term_words import without_term_words
from tkg.model.fact import Entity

_ACCOUNTED = frozenset({
    "filler", "link", "be", "hold", "post", "aux", "possessive", "mark", "ask", "ellipsis", "and", "current", "back",
    "inside", "reality", "come", "immediately", "time", "it", "there", "his", "answer", "not", "former", "start", "end",
    "during", "era", "no", "correction", "embeds", "contrast", "date",
})  # fmt: skip
_NEVER_ACCOUNTED = frozenset({"doubt", "unsure", "or"})
_PARTICIPANTS = ("name", "who", "what", "where", "he", "nobody")


@dataclass(slots=True)
class Statement:
    spans: list[Span]
    """The main clause, without its settings."""
    settings: list[Setting]
    topic: Topic | None
    participants: list[Span]
    """Names, pronouns and question words, other than the topic's subject."""
    sequel: Sequel | None
    ordinal: int
    asked_kinds: list[Span]
    """The nouns after "which" or "what"."""
    leftover: list[Span]
    """Words with no place in this reading, any of which could change the meaning."""
    tense: Tense | None
    clause: ParsedClause
    is_elliptical: bool = False

    def has(self, *cues: str) -> bool:
        return first_with(self.spans, *cues) is not None

    @property
    def times(self) -> list[Span]:
        return [span for span in self.spans if span.time]

    @property
    def is_throughout(self) -> bool:
        in_a_setting = any(
            setting.opener.word.startswith(("the whole", "all th", "throughout")) for setting in self.settings
        )
        return in_a_setting or any(span.time and span.time.throughout for span in self.times)

    @property
    def asks_when(self) -> bool:
        return self.has("when") or (self.has("date") and not self.has("who") and not self.times)

    @property
    def event(self) -> Literal["start", "end"] | None:
        span = first_with(self.spans, "start", "end")
        return None if span is None else "start" if span.has("start") else "end"

    @property
    def holders(self) -> list[Span]:
        """The participants, but for the one that an order is counted from."""
        return [span for span in self.participants if not self.sequel or span is not self.sequel.second]


def read_statement(
    reader: Reader, spans: Sequence[Span], carried: Sequence[Entity] = (), *, by_meaning: bool = False
) -> Statement:
    """`by_meaning` lets the learned linker try what exact wordings miss. It is for questions and claims, not talk."""
    main, settings = take_settings(spans)
    main = _without_coming_to_office(without_term_words(with_chamber_as_office(main)))
    clause = parse_clause(main)
    topic = find_topic(
        reader, main, clause, _owners_in(reader, main, settings) or _subjects_served(reader, settings) or carried
    )
    link = Link(topic, set()) if topic else None
    if topic and topic.roles and not (topic.found and topic.subject and not _has_other_words(clause, topic.subject)):
        link = by_short_name(reader, clause, topic.roles[0]) or link
    if by_meaning and not (link and link.topic.found):
        link = office_by_its_words(reader, clause) or link
    statement = _statement(main, settings, clause, link)
    if by_meaning and not reader.literal and (learned := _learned_link(reader, main, statement, link)):
        relinked = _statement(main, settings, clause, learned)
        return statement if relinked.leftover else relinked
    return statement


def _without_coming_to_office(spans: list[Span]) -> list[Span]:
    """ "Who has become the new chair?" asks who the chair is."""
    have, start = first_with(spans, "have"), first_with(spans, "start")
    is_as_of = all(
        span.word.startswith("as of") or spans[at - 1].word == "of" for at, span in enumerate(spans) if span.time
    )
    if (
        have
        and have.has("present")
        and start
        and first_with(spans, "who")
        and first_with(spans, "current")
        and is_as_of
    ):
        return [replace(span, cues={"be", "present"}) if span is have else span for span in spans if span is not start]
    return spans


def _has_other_words(clause: ParsedClause, subject: Span) -> bool:
    """Whether the name may be only the start of a longer one: "the Indian women's team"."""
    phrase = clause.phrase_with(subject)
    return phrase is not None and (bool(phrase.owners) or (subject is not phrase.head and bool(phrase.joint)))


def _learned_link(reader: Reader, spans: Sequence[Span], exact: Statement, link: Link | None) -> Link | None:
    clause = exact.clause
    if link and link.topic.found and not link.topic.subject:
        return None
    if link and link.topic.found:
        unknown = [span for span in exact.leftover if is_light(span.word) or not _is_accounted(span)]
        fitting = with_fitting_words(reader, clause, link.topic, unknown) if unknown else None
        if fitting or not exact.leftover or link.topic.found[0].fit <= Fit.SYNONYM:
            return Link(fitting.topic, fitting.words | link.words) if fitting else None
    for name in (span for span in spans if span.is_name):
        subject = as_subject(reader, name)
        described = descriptors(spans, clause, Topic([], [], name)) if subject else []
        if subject and (learned := link_by_meaning(reader, clause, name, subject, described)):
            return learned
    for entity, words in subjects_by_short_name(reader, clause):
        if learned := link_by_meaning(reader, clause, words[0], [entity], words):
            return Link(learned.topic, {*learned.words, *words})
    return None


def _statement(main: list[Span], settings: list[Setting], clause: ParsedClause, link: Link | None) -> Statement:
    topic, placed = (link.topic, set(link.words)) if link else (None, set())
    if topic:
        described = descriptors(main, clause, topic) if topic.subject not in placed else []
        described += of_the_holder(main, topic)
        if any(span.has("name", "unread") for span in described):
            topic = replace(topic, is_loose=True)
        main = [span for span in main if span not in described]
        placed.update(topic.roles, [topic.subject] if topic.subject else ())
    asked_kinds = _asked_kinds(clause, topic)
    if topic and asked_kinds and not asked_kinds[-1].has("post", *KINDS):
        topic = replace(topic, is_loose=True)  # "Which instrument did she play?" has an answer that is no team
    placed.update(asked_kinds)
    placed.update(rank for rank, title in pairwise(main) if rank.has("acting") and topic and title in topic.roles)
    learned = link.words if link else set()
    placed.update(particle for verb, particle in pairwise(main) if verb in learned and particle.word in ("out", "up"))
    participants = [span for at, span in enumerate(main) if span not in placed and _takes_part(main, at)]
    if main and main[-1].word == "next":
        main = [*main[:-1], replace(main[-1], cues={"after"})]  # "Who was president next?"
    sequel = find_sequel([span for span in main if span not in placed], participants)
    placed.update(
        span for span, verb in pairwise(main) if span.ordinal == 1 and verb.has("start")
    )  # "first took office"
    placed.update(span for span, wh in pairwise(main) if span.has("place_kind") and wh.has("where"))
    placed.update(span for span in main if sequel and sequel.side == "after" and span.word == "next")
    placed.update(_asking_for_all(main))
    ordinal = next((span for span in main if span.ordinal and span not in placed), None)
    placed.update(participants, [sequel.cue] if sequel else (), [ordinal] if ordinal else ())
    misplaced = misfits(main, topic, participants) if topic else set()
    leftover = [span for span in main if span not in placed and (span in misplaced or not _is_accounted(span))]
    tense = Clause(main).tense
    number = ordinal.ordinal if ordinal else 0
    return Statement(main, settings, topic, participants, sequel, number, asked_kinds, leftover, tense, clause)


def _owners_in(reader: Reader, main: Sequence[Span], settings: Sequence[Setting]) -> list[Entity]:
    """ "When X last won, who was their coach?"."""
    if not any(span.word in ("their", "its") for span in main):
        return []
    return [each for setting in settings for span in setting.spans if span.is_name for each in as_subject(reader, span)]


def _subjects_served(reader: Reader, settings: Sequence[Setting]) -> list[Entity]:
    """ "Who was vice president under Obama?" is about the country that he served."""
    people = [person for s in settings for span in s.spans if span.is_name for person in people_named(reader, span)]
    return list(dict.fromkeys(timeline.subject for timeline in offices_held(reader.graph, people))) if people else []


def _takes_part(spans: Sequence[Span], at: int) -> bool:
    span = spans[at]
    following = spans[at + 1] if at + 1 < len(spans) else None
    if span.has("his"):
        # "her" is a person, unless it owns something other than a predecessor or a term.
        return following is None or not following.has("role", "unread", *KINDS) or following.has("era")
    if span.word == "no":
        return following is not None and following.has("role")
    if (
        span.has("who", "what")
        and at
        and spans[at - 1].has("person_kind", "filler")
        and first_with(spans[:at], *WH, "ask")
    ):
        return not spans[at - 1].has("person_kind") and spans[at - 1].word != "the person"  # "the man who runs …"
    if span.has("where") and first_with(spans[:at], *WH):
        return False  # "What was the city where …?"
    return span.has(*_PARTICIPANTS) and not span.has("when")


def _asked_kinds(clause: ParsedClause, topic: Topic | None) -> list[Span]:
    """ "Which German football club": the words that say what sort of thing is wanted."""
    asked = clause.asked
    if asked is None or asked.head.has(*WH) or (asked.is_asked and not (asked.article or asked.head).has("what")):
        return []
    naming = [*topic.roles, topic.subject] if topic else []
    return [span for span in asked.words if span not in naming and not is_operator(span)]


def _asking_for_all(spans: Sequence[Span]) -> list[Span]:
    """ "List every mayor", "a complete list of all the mayors". The judging of the answer sees to these."""
    title = next((at for at, span in enumerate(spans) if span.has("role") and not is_weak(span)), 0)
    asks = first_with(spans[:title], "ask", *WH) or (spans and spans[0].word in ("list", "name"))
    both = [span for span in spans[max(title - 1, 0) : title] if span.word == "two" and spans[title].has("plural")]
    both = both if asks and any(each.relation == "senator" for each in spans[title].wordings) else []
    return both + [span for span in spans[:title] if asks and span.word in ("all", "every", "each", "list", "complete")]


def _is_accounted(span: Span) -> bool:
    if not span.cues.isdisjoint(_NEVER_ACCOUNTED):
        return False
    if "role" in span.cues and not is_weak(span):
        return span.has("current", "post", "hold")
    return (
        not span.cues.isdisjoint(_ACCOUNTED)
        or span.has("when", "who", "where", "person_kind")
        or span.word in ("country", "nation", "called", "like")
    )
