"""Which timeline a clause is about: its relation words, and the name that they attach to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.countries import other_names
from tkg.language.grammar import ParsedClause, Phrase
from tkg.language.lexicon import HEAD, Fit, Wording
from tkg.language.span import KINDS, WH, Span, first_with, is_weak
from tkg.linking.offices import Match, is_office, matches, offices_held, offices_named, roles_of
from tkg.linking.reader import Reader
from tkg.model.fact import OFFICEHOLDER, Entity
from tkg.model.timeline import Timeline

_FIRM, _BESIDE, _ELSEWHERE = range(3)


class Caveat(NamedTuple):
    kind: Literal["other_times", "part_way", "edges", "incoming", "mostly", "alone", "acting"]
    words: str


@dataclass(slots=True)
class Topic:
    found: list[Match]
    """Empty when the capture lacks the timeline; several when the words fit more than one."""
    roles: list[Span] = field(default_factory=list)
    subject: Span | None = None
    is_guessed: bool = False
    """No subject was named, so it is taken from where the holder is known to have served."""
    is_loose: bool = False
    """The words may mean something that the capture lacks."""
    has_namesake: bool = False
    """Another subject has the name, and may have the relation too, unrecorded: Georgia's population."""
    caveats: tuple[Caveat, ...] = ()
    linked_by: Literal["wording", "embedding"] = "wording"

    @property
    def timelines(self) -> list[Timeline]:
        return [match.timeline for match in self.found]

    @property
    def wordings(self) -> list[Wording]:
        return [wording for role in self.roles for wording in role.wordings]

    @classmethod
    def of(cls, timelines: Sequence[Timeline], roles: Sequence[Span] = (), *, is_guessed: bool = False) -> "Topic":
        return cls([Match(timeline, Fit.SYNONYM) for timeline in timelines], list(roles), is_guessed=is_guessed)


class Link(NamedTuple):
    topic: Topic
    words: set[Span]
    """Those that it accounts for, beside the topic's own."""


class _Reading(NamedTuple):
    closeness: int
    role: Span
    subject: Span
    found: list[Match]


def find_topic(
    reader: Reader, spans: Sequence[Span], clause: ParsedClause, carried: Sequence[Entity] = ()
) -> Topic | None:
    """None when the clause has no relation words. `carried` are the subjects that the conversation last named."""
    roles = [span for span in spans if "role" in span.cues]
    if readings := list(_readings(reader, spans, clause)):
        best = min(readings, key=lambda r: (r.closeness == _ELSEWHERE and is_weak(r.role), r.closeness, r.found[0].fit))
        return _of_the_government(_with_agreeing_roles(reader, best, roles, spans, clause), spans)
    strong = [role for role in roles if not is_weak(role)]
    if not strong:
        for span in spans:
            if span.is_name and (offices := [t for e in span.entities for t in offices_named(reader.graph, e)]):
                return Topic([Match(t, Fit.OWN_NAME) for t in offices], [r for r in roles if r.has("post")], span)
        return None
    role = strong[0]
    if owner := _owner(clause, role):
        return Topic([], [role], owner)
    topic = _without_subject(reader, role, spans, carried)
    for link, title in pairwise(spans[spans.index(role) :]) if len(topic.found) == 1 else ():
        if link.word == "as" and names_timeline(reader, title.wordings, topic.timelines[0]):
            topic.roles.append(title)  # "in the White House as president" names one office twice
    return topic


def _owner(clause: ParsedClause, role: Span) -> Span | None:
    """The name that a relation noun is firmly tied to: "the CEO of X", "X's CEO". In "X's reign", X is the holder."""
    phrase = clause.phrase_with(role)
    if phrase is None or not (role is phrase.head or phrase.head.has("post")):
        return None
    for owner in reversed(phrase.owners):
        name = _name_in(owner)
        if name and (not role.has("era") or (name.word in other_names().same and name.start > role.start)):
            return name
    return None


def _name_in(phrase: Phrase) -> Span | None:
    """X in "the quiz show X", "the town of X" and "the X cricket team"."""
    if phrase.head.is_name:
        return phrase.head
    is_a_kind = bool(phrase.owners) and phrase.head.has(*KINDS)
    if is_a_kind and phrase.head.has("place_kind") and (name := _name_in(phrase.owners[-1])):
        return name  # "the Asian nation of X"
    return first_with(phrase.modifiers, "name") or (_name_in(phrase.owners[-1]) if is_a_kind else None)


def _readings(reader: Reader, spans: Sequence[Span], clause: ParsedClause) -> Iterator[_Reading]:
    names = [(at, span) for at, span in enumerate(spans) if span.is_name]
    for role_at, role in enumerate(spans) if names else ():
        if "role" not in role.cues:
            continue
        owner = _owner(clause, role)
        for name_at, name in names:
            wordings = [w for w in role.wordings if _allows(w, spans, role_at, name_at, owner)]
            found = [m for e in _entities(reader, name, wordings) for m in matches(reader.graph, e, wordings)]
            if not found and wordings and (clubs := reader.names.clubs(name.word)):
                found = [m._replace(fit=Fit.LOOSE) for e in clubs for m in matches(reader.graph, e, wordings)]
            if found:
                closeness = _FIRM if name is owner else _BESIDE if abs(name_at - role_at) < 3 else _ELSEWHERE
                yield _Reading(closeness, role, name, found)


def _entities(reader: Reader, name: Span, wordings: Sequence[Wording]) -> Sequence[Entity]:
    if name.entities or not wordings:
        return name.entities if wordings else ()
    about_people = any((known := relation_named(w.relation)) and known.about == "person" for w in wordings)
    people = reader.names.find_people(name.text) if about_people else ()
    return [person for person in people if reader.names.relations_of(person.id)]


def _allows(wording: Wording, spans: Sequence[Span], role_at: int, name_at: int, owner: Span | None) -> bool:
    """Whether the name stands where this wording has its subject."""
    following = [span.word for span in spans[role_at + 1 : role_at + 2]]
    if wording.form == "noun":
        dangling_of = following == ["of"] and all(s.has(*WH, "time", "link") for s in spans[role_at + 2 : role_at + 3])
        return owner in (None, spans[name_at]) and not (dangling_of and wording.fit is not Fit.LOOSE)
    is_passive = spans[role_at].has("participle") and (following == ["by"] or _follows_be(spans, role_at))
    is_agent = (name_at < role_at) != is_passive and following != ["it"]
    return is_agent == (wording.form == "verb")


def _follows_be(spans: Sequence[Span], at: int) -> bool:
    for span in reversed(spans[max(at - 8, 0) : at]):
        if span.has("be") and span.word != "as":
            return True
        if span.has("aux", *WH) or span.word == "that":
            break
    return False


def _with_agreeing_roles(
    reader: Reader, best: _Reading, roles: Sequence[Span], spans: Sequence[Span], clause: ParsedClause
) -> Topic:
    """Other relation words may narrow the choice, as "city" does not but "team" does for "play"."""
    found, agreeing = best.found, [best.role]
    for role in roles:
        if role is best.role or _owner(clause, role) not in (None, best.subject):
            continue
        if shared := [match for match in found if names_timeline(reader, role.wordings, match.timeline)]:
            found = shared
            agreeing.append(role)
    # "The king and queen" asks for more than the one timeline that both words fit.
    is_loose = found[0].fit is Fit.LOOSE or any(span.word == "and" for span in _between(spans, agreeing))
    lacking = {each.id for each in as_subject(reader, best.subject)} - {match.timeline.subject.id for match in found}
    is_titled = any(is_office(match.timeline) for match in found)  # a title tells a state from a country
    has_namesake = bool(lacking and best.subject.entities[1:]) and not is_titled
    return Topic(found, agreeing, best.subject, is_loose=is_loose, has_namesake=has_namesake)


def _of_the_government(topic: Topic, spans: Sequence[Span]) -> Topic:
    """Whoever "leads Peru's government" is not its head of state, where those differ."""
    if any(wording.relation == HEAD for wording in topic.wordings) and any(s.word == "government" for s in spans):
        topic.found = [
            match for match in topic.found if "head of government" in roles_of(match.timeline)
        ] or topic.found
    return topic


def _between(spans: Sequence[Span], roles: Sequence[Span]) -> Sequence[Span]:
    places = [spans.index(role) for role in roles]
    return spans[min(places) : max(places)]


def names_timeline(reader: Reader, wordings: Sequence[Wording], timeline: Timeline) -> bool:
    return any(match.timeline.key == timeline.key for match in matches(reader.graph, timeline.subject, wordings))


def _without_subject(reader: Reader, role: Span, spans: Sequence[Span], carried: Sequence[Entity]) -> Topic:
    wordings = [wording for wording in role.wordings if wording.form != "verb"]
    implied = [entity for wording in wordings if wording.of for entity in reader.names.find(wording.of)]
    people = [person for span in spans if span.is_name for person in people_named(reader, span)]
    held = offices_held(reader.graph, people, wordings) if wordings else []
    from_before = [match for subject in carried for match in matches(reader.graph, subject, wordings)]
    if agreed := [match for match in from_before if any(match.timeline.key == timeline.key for timeline in held)]:
        return Topic(agreed, [role])
    found = [match for subject in implied for match in matches(reader.graph, subject, wordings)]
    # "Chancellor" implies the United Kingdom only when neither the holder nor the talk points elsewhere.
    is_only_meaning = all(wording.of for wording in wordings)
    if found and (is_only_meaning or any(match.timeline in held for match in found) or not (held or from_before)):
        return Topic(found, [role])
    if held:
        is_head = all(wording.relation == HEAD for wording in wordings)
        return Topic.of([t for t in held if is_office(t) or not is_head], [role], is_guessed=True)
    if not from_before and (only := _only_one_of_its_name(reader, role, wordings)):
        return only
    is_one_subject = len({match.timeline.subject.id for match in from_before}) == 1
    return Topic(from_before if is_one_subject else [], [role], is_loose=any(m.fit is Fit.LOOSE for m in from_before))


def _only_one_of_its_name(reader: Reader, role: Span, wordings: Sequence[Wording]) -> Topic | None:
    """A table's bare office, such as "Treasurer", or a relation of its own that one subject alone has."""
    exact = [wording for wording in wordings if wording.form == "noun" and wording.fit <= Fit.SYNONYM]
    bare = [*role.entities, *(entity for wording in exact for entity in reader.names.find(wording.relation))]
    timelines = [reader.graph.timeline(entity.id, OFFICEHOLDER) for entity in dict.fromkeys(bare)]
    for wording in (wording for wording in exact if relation_named(wording.relation) is None):
        timelines += [
            reader.graph.timeline(s.id, wording.relation) for s in reader.graph.store.subjects_of(wording.relation, 2)
        ]
    found = {timeline.key: timeline for timeline in timelines if timeline}
    return replace(Topic.of(list(found.values()), [role]), is_loose=True) if len(found) == 1 else None


def as_subject(reader: Reader, name: Span) -> list[Entity]:
    """Those of that name who have timelines of their own."""
    if name.word in other_names().demonyms:
        return []
    entities = name.entities or reader.names.find_people(name.text)
    subjects = [entity for entity in entities if reader.names.relations_of(entity.id)]
    if not name.entities and " " not in name.word:  # a surname, but "York" is not New York
        known = (relation_named(each) for entity in subjects for each in reader.names.relations_of(entity.id))
        subjects = subjects if len(subjects) == 1 and any(each and each.about == "person" for each in known) else []
    return subjects or list(reader.names.clubs(name.word))


def people_named(reader: Reader, name: Span) -> Sequence[Entity]:
    """One word may be someone's whole alias and someone else's surname."""
    if " " in name.word:
        return name.entities or reader.names.find_people(name.text)
    return list(dict.fromkeys((*name.entities, *reader.names.find_people(name.text))))
