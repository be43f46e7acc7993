"""A clause of an answer reduced to the part that each word plays towards the office asked about."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tkg.claims.answers.parts import TITLES, Part, Parts, next_of
from tkg.claims.answers.titles import fold_office
from tkg.graph.keys import name_key
from tkg.language.grammar import parse_clause
from tkg.language.order import ORDER_CUES
from tkg.language.span import KINDS, NAME, Span, first_with, is_weak
from tkg.linking.offices import offices_named
from tkg.linking.reader import Reader
from tkg.linking.relations import names_timeline
from tkg.linking.values import match_value, value_type
from tkg.model.timeline import Timeline

_SAMPLE = 5
_SILENT = (
    "filler", "ordinal", "time", "back", "cutoff", "mark", "current", "acting", "immediately", "come", "reality",
    "inside", "correction",
)  # fmt: skip
_PARTS_BY_CUES: tuple[tuple[Part | None, tuple[str, ...]], ...] = (
    (Part.NOT, ("not",)),
    (Part.NOBODY, ("nobody", "no")),
    (Part.KNOWN_AS, ("aka",)),
    (Part.ORDER, ORDER_CUES),
    (Part.STARTED, ("start",)),
    (Part.LEFT, ("end",)),
    (Part.FORMER, ("former",)),
    (Part.OTHER_TIME, ("otherwise",)),
    (Part.OTHER_OFFICE, ("modifier",)),
    (Part.IT, ("answer",)),
    (Part.BE, ("be", "hold", "aux")),
    (Part.POSSESSIVE, ("possessive", "his")),
    (Part.HE, ("he",)),
    (Part.IT, ("it",)),
    (Part.OR, ("or",)),
    (Part.AND, ("and",)),
    (Part.LINK, ("link",)),
    (Part.BESIDE, ("beside",)),
    (None, _SILENT),
    (Part.BESIDE, ("during",)),
)


class Outline(NamedTuple):
    parts: tuple[Part, ...]
    spans: list[Span]
    """One for each part."""

    def has(self, *parts: Part) -> bool:
        return any(part in self.parts for part in parts)

    def cut(self, start: int | None = None, stop: int | None = None) -> "Outline":
        return Outline(self.parts[start:stop], self.spans[start:stop])

    def spans_of(self, *parts: Part) -> list[Span]:
        return [span for part, span in zip(self.parts, self.spans, strict=True) if part in parts]

    def has_in_order(self, first: Part, second: Part) -> bool:
        return first in self.parts and second in self.parts[self.parts.index(first) :]


def outline_of(reader: Reader, spans: Sequence[Span], timelines: Sequence[Timeline]) -> Outline:
    is_of_people = value_type(timelines[0]) == "person"
    spans = [_as_value(span, timelines) for span in spans]
    if value_type(timelines[0]) == "thing":
        spans = [_as_common_noun(reader, spans, at, timelines[0]) for at in range(len(spans))]
    for at, span in enumerate(spans):
        if at and spans[at - 1].word == "the" and span.is_name and not span.entities and is_of_people:
            span.meaning = f"the {span.source[span.start : span.end]}"  # an epithet, which may be anyone's
    parts = [_part(reader, spans, at, timelines) for at in range(len(spans))]
    parsed = None
    for at, span in enumerate(spans):
        if parts[at] in (Part.OFFICE, Part.OTHER_OFFICE) and span.has("role"):
            parsed = parsed or parse_clause(spans)
            fold_office(parsed, spans, parts, at)
        elif parts[at] in (Part.LINK, Part.BESIDE) and _leads_to_a_time(spans[at + 1 : at + 3]):
            parts[at] = None
        elif span.word == "no" and next_of(parts[at + 1 :]) is not Part.OFFICE:
            parts[at] = None  # "No, it is Alice", unlike "There was no CEO"
        elif parts[at] is Part.NAME and at == 0 and _is_only_a_first_word(reader, span, parts, timelines):
            parts[at] = Part.WORD
    for at, span in enumerate(spans):
        if is_of_people and parts[at] is Part.LINK and not _completes_verb(spans, parts, at):
            named = next_of([part for part in parts[at + 1 : at + 6] if part not in TITLES])
            parts[at] = Part.BESIDE if named is Part.NAME else Part.LINK
        elif not is_of_people and parts[at] is Part.OTHER_OFFICE and not span.has("modifier"):
            parts[at] = Part.WORD  # "a striker for the football club Acme": other relation words only describe
    _fold_yours(spans, parts)
    return _without_repeats(spans, parts)


def _fold_yours(spans: Sequence[Span], parts: Parts) -> None:
    if Part.OFFICE not in parts or Part.NAME not in parts:
        return
    start, verb = parts.index(Part.OFFICE) + 1, parts.index(Part.NAME) - 1
    between = spans[start:verb]
    is_plain = not first_with(between, "not", "against", "role", "modifier", "former", *ORDER_CUES)
    is_about_them = first_with(between[:3], "you") and not spans[start].has("possessive")
    if is_plain and is_about_them and parts[verb] is Part.BE and Part.WORD in parts[start:verb]:
        parts[start:verb] = [Part.YOURS, *(None for _ in between[1:])]


def _without_repeats(spans: Sequence[Span], parts: Parts) -> Outline:
    """ "Has been" is one part, and "isn't" and "it's" are two."""
    kept: list[tuple[Part, Span]] = []
    for part, span in zip(parts, spans, strict=True):
        if span.has("not") and span.has("be", "aux"):
            kept.append((Part.BE, span))
        if part and not (part in (Part.BE, Part.OFFICE) and kept and kept[-1][0] is part):
            kept.append((part, span))
        if span.word in ("thats", "its") and part is Part.BE:
            kept.insert(-1, (Part.IT, span))
    return Outline(tuple(part for part, _ in kept), [span for _, span in kept])


def _leads_to_a_time(following: Sequence[Span]) -> bool:
    return first_with([span for span in following if not span.has("filler")][:1], "time", "back") is not None


def _completes_verb(spans: Sequence[Span], parts: Parts, at: int) -> bool:
    """ "Held by Alice", "married to Alice", and "To Alice" as a whole reply."""
    follows_participle = at > 0 and parts[at - 1] is Part.OFFICE and spans[at - 1].has("participle")
    return spans[at].word == "by" or (spans[at].word == "to" and (at == 0 or follows_participle))


def _as_value(span: Span, timelines: Sequence[Timeline]) -> Span:
    """On a timeline of titles, "Prime Minister" is a value."""
    if span.entities and not span.is_name:
        ids = {entity.id for entity in span.entities}
        if any(value_type(t) != "person" and not ids.isdisjoint(t.by_holder) for t in timelines):
            return replace(span, cues=NAME, wordings=())
    return span


def _as_common_noun(reader: Reader, spans: Sequence[Span], at: int, timeline: Timeline) -> Span:
    """A value in lower case: "the crown" for the Lornish crown, or one that another subject has."""
    span = spans[at]
    ends_its_phrase = all(each.has("mark", "be", "link", "time", "back") for each in spans[at + 1 : at + 2])
    if not (at and spans[at - 1].word == "the" and ends_its_phrase and span.has("unread", "filler")) or span.is_name:
        return span
    own = {term.holder.name for term in timeline.terms if term.holder.name.split()[1:] == [span.word]}
    if len(own) == 1:
        return replace(span, cues=NAME, wordings=(), meaning=own.pop())
    facts = (f for each in reader.names.exact(span.word) for f in reader.graph.store.facts_about(each.id, _SAMPLE))
    return replace(span, cues=NAME, wordings=()) if any(f.relation == timeline.relation for f in facts) else span


def _part(reader: Reader, spans: Sequence[Span], at: int, timelines: Sequence[Timeline]) -> Part | None:
    span = spans[at]
    if _stands_for_the_subject(spans, at) and value_type(timelines[0]) == "person":
        return Part.SUBJECT
    if (
        span.has("person_kind")
        and spans[at + 1 :]
        and spans[at + 1].has("role")
        and spans[at + 1].word.startswith(("in ", "at "))
    ):
        return None  # "the man in charge"
    if span.word == "throughout":
        return Part.LINK
    if span.is_name:
        return _part_of_name(reader, span, timelines)
    if span.has("role") and any(names_timeline(reader, span.wordings, timeline) for timeline in timelines):
        return Part.OFFICE
    if span.word in ("their", "our", "your", "its") and not span.has("be"):
        return None
    if span.word == "next" and first_with(spans[at + 1 : at + 2], "be", "come"):
        return None
    if span.has("post") and not span.has("current"):
        return Part.OFFICE
    if span.has("role") and not is_weak(span) and not span.has("current", "hold"):
        return Part.OTHER_OFFICE
    return _part_of_cues(frozenset(span.cues))


def _stands_for_the_subject(spans: Sequence[Span], at: int) -> bool:
    """ "The company", "the Republic"."""
    span = spans[at]
    is_a_country = span.word in ("republic", "country", "nation", "kingdom") and not first_with(
        spans[at + 1 : at + 2], "name"
    )
    return at > 0 and spans[at - 1].word == "the" and (is_a_country or (span.has("itself")))


def _part_of_name(reader: Reader, name: Span, timelines: Sequence[Timeline]) -> Part:
    if _is_subject(reader, name, timelines):
        return Part.SUBJECT
    offices = {office.key for entity in name.entities for office in offices_named(reader.graph, entity)}
    if offices and value_type(timelines[0]) == "person":
        return Part.OFFICE if any(timeline.key in offices for timeline in timelines) else Part.OTHER_OFFICE
    return Part.NAME


@cache
def _part_of_cues(cues: frozenset[str]) -> Part | None:
    part = next((part for part, own in _PARTS_BY_CUES if not cues.isdisjoint(own)), Part.WORD)
    return None if part is Part.WORD and "itself" in cues and not cues.isdisjoint(KINDS) else part


def _is_only_a_first_word(reader: Reader, first: Span, parts: Parts, timelines: Sequence[Timeline]) -> bool:
    """In "Arguably Alice", the capital letter only starts the sentence."""
    if first.entities or " " in first.word or next_of(parts[1:]) not in (Part.NAME, Part.WORD, Part.IT, Part.SUBJECT):
        return False
    return not any(match_value(reader.graph, timeline, first.text).ids for timeline in timelines)


def _is_subject(reader: Reader, span: Span, timelines: Sequence[Timeline]) -> bool:
    """By any of its names, or by a part of one, as in "Commission president"."""
    for timeline in timelines:
        if timeline.subject in span.entities:
            return True
        if not span.entities or " " not in span.word:
            words = {word for name in reader.names.names(timeline.subject.id) for word in name_key(name).split()}
            if words.issuperset(span.word.split()):
                return not any(span.word in name_key(term.holder.name) for term in timeline.terms)
    return False
