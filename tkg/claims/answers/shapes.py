"""A clause of an answer reduced to one letter for each span, so that its shape can be matched.

    N a name            O the office asked about     X another office, or one with a modifier such as "deputy"
    S the subject       B is, was, serves as         I it, that, "the answer"        H he, she
    V nobody            C and                        R or                            ! not
    P a preposition     s a possessive               F former                        K known as
    E took office       Z left office                D before, after, succeeded      L later, earlier
    Q a preposition that puts a name beside the point: "under Alice", "with Alice"
    U any other word

Times and words that never matter are left out.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tkg.graph.keys import name_key
from tkg.language.lexicon import HEAD
from tkg.language.order import ORDER_CUES
from tkg.language.span import KINDS, NAME, Span, first_with, is_weak
from tkg.linking.offices import offices_named
from tkg.linking.reader import Reader
from tkg.linking.relations import name_before, names_timeline, owner_of
from tkg.linking.values import match_value, value_type
from tkg.model.timeline import Timeline

_SILENT = (
    "time",
    "back",
    "cutoff",
    "mark",
    "current",
    "acting",
    "immediately",
    "come",
    "reality",
    "inside",
    "correction",
)
_LETTERS = (
    ("!", ("not",)), ("V", ("nobody", "no")), ("K", ("aka",)), ("D", ORDER_CUES), ("E", ("start",)), ("Z", ("end",)),
    ("F", ("former",)), ("L", ("otherwise",)), ("X", ("modifier",)), ("I", ("answer",)), ("B", ("be", "hold", "aux")),
    ("s", ("possessive", "his")), ("H", ("he",)), ("I", ("it",)), ("R", ("or",)), ("C", ("and",)),
    ("P", ("link",)), ("Q", ("beside",)), ("", ("filler", "ordinal", *_SILENT)), ("Q", ("during",)),
)  # fmt: skip


class Shape(NamedTuple):
    letters: str
    spans: list[Span]
    """One for each letter."""

    def names_in(self, start: int, stop: int) -> list[Span]:
        return [
            span
            for letter, span in zip(self.letters[start:stop], self.spans[start:stop], strict=True)
            if letter in "NV"
        ]


def shape_of(reader: Reader, spans: Sequence[Span], timelines: Sequence[Timeline]) -> Shape:
    spans = [_as_value(span, timelines) for span in spans]
    for article, span in pairwise(spans):
        if article.word == "the" and span.is_name and not span.entities and value_type(timelines[0]) == "person":
            span.meaning = f"the {span.source[span.start : span.end]}"  # an epithet, which may be anyone's
    letters = [_letter(reader, spans, at, timelines) for at in range(len(spans))]
    for at, span in enumerate(spans):
        if letters[at] in ("O", "X") and "role" in span.cues:
            _fold_office(spans, letters, at)
        elif letters[at] in ("P", "Q") and first_with(
            [s for s in spans[at + 1 : at + 3] if not s.has("filler")][:1], "time", "back"
        ):
            letters[at] = ""
        elif span.word == "no" and not "".join(letters[at + 1 :]).startswith("O"):
            letters[at] = ""  # "No, it is Alice", unlike "There was no CEO"
        elif letters[at] == "N" and at == 0 and _is_only_a_first_word(reader, spans, letters, timelines):
            letters[at] = "U"
    if value_type(timelines[0]) == "person":
        for at in range(len(spans)):
            if (
                letters[at] == "P"
                and not _completes_verb(spans, letters, at)
                and re.match("[OXF]*N", "".join(letters[at + 1 : at + 6]))
            ):
                letters[at] = "Q"
    else:  # "a striker for the football club Acme": other relation words only describe
        letters = [
            "U" if letter == "X" and not span.has("modifier") else letter
            for letter, span in zip(letters, spans, strict=True)
        ]
    kept: list[tuple[str, Span]] = []
    for letter, span in zip(letters, spans, strict=True):
        if span.has("not") and span.has("be", "aux"):
            kept.append(("B", span))
        if letter and not (letter in "BO" and kept and kept[-1][0] == letter):
            kept.append((letter, span))
        if span.word in ("thats", "its") and letter == "B":
            kept.insert(-1, ("I", span))
    return Shape("".join(letter for letter, _ in kept), [span for _, span in kept])


def _completes_verb(spans: Sequence[Span], letters: Sequence[str], at: int) -> bool:
    """ "Held by Alice", "married to Alice", and "To Alice" as a whole reply."""
    follows_participle = at > 0 and letters[at - 1] == "O" and spans[at - 1].has("participle")
    return spans[at].word == "by" or (spans[at].word == "to" and (at == 0 or follows_participle))


def _as_value(span: Span, timelines: Sequence[Timeline]) -> Span:
    """On a timeline of titles, "Prime Minister" is a value."""
    if span.entities and not span.is_name:
        ids = {entity.id for entity in span.entities}
        if any(value_type(t) != "person" and not ids.isdisjoint(t.by_holder) for t in timelines):
            return Span(span.source, span.start, span.end, span.word, NAME, entities=span.entities)
    return span


def _letter(reader: Reader, spans: Sequence[Span], at: int, timelines: Sequence[Timeline]) -> str:
    span = spans[at]
    if span.is_name:
        if _is_subject(reader, span, timelines):
            return "S"
        offices = [office for entity in span.entities for office in offices_named(reader.graph, entity)]
        if offices and value_type(timelines[0]) == "person":
            return "O" if any(office.key == timeline.key for office in offices for timeline in timelines) else "X"
        return "N"
    if "role" in span.cues and any(names_timeline(reader, span.wordings, timeline) for timeline in timelines):
        return "O"
    if span.word in ("their", "our", "your", "its") and not span.has("be"):
        return ""
    if span.has("itself") and at and spans[at - 1].word == "the" and value_type(timelines[0]) == "person":
        return "S"
    if span.word == "next" and first_with(spans[at + 1 : at + 2], "be", "come"):
        return ""
    if span.has("post") and not span.has("current"):
        return "O"
    if "role" in span.cues and not is_weak(span) and not span.has("current", "hold"):
        return "X"
    return _letter_of_cues(frozenset(span.cues))


@cache
def _letter_of_cues(cues: frozenset[str]) -> str:
    letter = next((letter for letter, own in _LETTERS if not cues.isdisjoint(own)), "U")
    return "" if letter == "U" and "itself" in cues and not cues.isdisjoint(KINDS) else letter


def _is_only_a_first_word(
    reader: Reader, spans: Sequence[Span], letters: Sequence[str], timelines: Sequence[Timeline]
) -> bool:
    """In "Arguably Alice", the capital letter only starts the sentence."""
    first = spans[0]
    if first.entities or " " in first.word or not "".join(letters[1:]).startswith(("N", "U", "I", "S")):
        return False
    return not any(match_value(reader.graph, timeline, first.text).ids for timeline in timelines)


def _is_subject(reader: Reader, span: Span, timelines: Sequence[Timeline]) -> bool:
    """By any of its names, or by a part of one, as in "Commission president"."""
    for timeline in timelines:
        if timeline.subject in span.entities:
            return True
        if not span.entities or " " not in span.word:
            words = {word for name in reader.names.names(timeline.subject.id) for word in name_key(name).split()}
            is_holders = any(span.word in name_key(term.holder.name) for term in timeline.terms)
            if words.issuperset(span.word.split()) and not is_holders:
                return True
    return False


def _fold_office(spans: Sequence[Span], letters: list[str], at: int) -> None:
    """Take the subject into the office's letter; with another subject or a modifier, it is another office."""
    owner = owner_of(spans, at)
    before, is_possessive = name_before(spans, at)
    is_verb = all(wording.form != "noun" for wording in spans[at].wordings)
    has_value_after = any(wording.form == "verb" for wording in spans[at].wordings)
    if owner is not None and not has_value_after:
        owner_at = spans.index(owner)
        if letters[owner_at] != "S" and (letters[owner_at] != "N" or not is_verb):
            letters[at] = "X"
        if letters[owner_at] == "S" or not is_verb:
            for between in range(min(at, owner_at), max(at, owner_at) + 1):
                letters[between] = letters[between] if between == at or letters[between] in ("X", "F") else ""
    if before is not None and before is not owner:
        before_at = spans.index(before)
        is_place = any(letter in ("B", "E") for letter in letters[:before_at]) or (
            before.entities and letters[before_at] == "N" and is_possessive
        )
        if letters[before_at] == "S" and not is_verb:
            letters[before_at:at] = [letter if letter in ("X", "F") else "" for letter in letters[before_at:at]]
        elif not is_verb and (is_place or _is_followed_by_be(letters, at)) and letters[before_at] == "N":
            letters[at], letters[before_at] = "X", ""
    neighbours = [
        letters[i]
        for i in range(max(at - 2, 0), min(at + 3, len(spans)))
        if spans[i].has("modifier") and _touches(spans, at, i)
    ]
    if neighbours or _heads_something_else(spans, letters, at):
        letters[at] = "X"


def _heads_something_else(spans: Sequence[Span], letters: Sequence[str], at: int) -> bool:
    """ "Leader of the opposition", "opposition leader", "club president"."""
    after = [i for i in range(at + 1, min(at + 4, len(spans))) if spans[i].word != "the"][:2]
    if len(after) == 2 and spans[after[0]].word == "of" and letters[after[1]] == "U":
        return not spans[after[1]].has("place_kind", "itself", "organisation_kind") or spans[after[1]].has("role")
    is_verb = all(wording.form != "noun" for wording in spans[at].wordings)
    if is_verb and after and after[0] > at + 1 and spans[after[0]].has("unread"):  # "leads the opposition"
        return any(wording.relation == HEAD for wording in spans[at].wordings)
    if at == 0 or letters[at - 1] != "U" or not any(wording.form == "noun" for wording in spans[at].wordings):
        return False
    return spans[at - 1].has("role") or any(wording.relation == HEAD for wording in spans[at].wordings)


def _is_followed_by_be(letters: Sequence[str], at: int) -> bool:
    return "".join(letters[at + 1 :]).startswith("B")


def _touches(spans: Sequence[Span], at: int, other: int) -> bool:
    return all(span.word == "-" for span in spans[min(at, other) + 1 : max(at, other)])
