"""Runs of words that may describe someone or something by a relation: "X's owner", "the team that X plays for"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tkg.language.span import KINDS, Span, first_with, is_weak, text_of

_LONGEST_TITLE = 3
_FURTHEST_TITLE = 9
_MOST_WORDS_AFTER = 5
_PICKING = ("current", "former", "ordinal", "acting", "modifier", "immediately")
_NOUNS = ("role", "unread", "predecessor", "successor", *KINDS)
_RELATIVES = frozenset({"that", "which", "who", "whom", "where"})


class Description(NamedTuple):
    start: int
    stop: int
    asking: list[Span]
    """The same words, as a question for what they describe."""
    words: str
    is_a_clause: bool = False


def descriptions_around(spans: Sequence[Span], at: int) -> Iterator[Description]:
    """Those that the word at this place may be the root of, tightest first. Reading them shows which one is real."""
    if spans[at].has("role"):
        ranges = _bare_title(spans, at)
    else:
        ranges = [*_after_its_owner(spans, at), *_before_its_owner(spans, at)]
    for start, stop in ranges:
        yield Description(start, stop, list(spans[start:stop]), text_of(spans[start:stop]))
    yield from _relative_clauses(spans, at)


def _with_article(spans: Sequence[Span], at: int) -> int:
    return at - (at > 0 and spans[at - 1].word == "the")


def _bare_title(spans: Sequence[Span], at: int) -> list[tuple[int, int]]:
    """ "The president's wife", where the talk has said of what."""
    start = at - (at > 0 and spans[at - 1].has(*_PICKING))
    return [(start - 1, at + 1)] if start and spans[start - 1].word == "the" else []


def _after_its_owner(spans: Sequence[Span], at: int) -> Iterator[tuple[int, int]]:
    """ "X's previous coach", "the X coach", "her successor"."""
    noun = at + 1 + bool(first_with(spans[at + 1 : at + 2], "possessive"))
    while noun < len(spans) and spans[noun].has(*_PICKING):
        noun += 1
    starts = [_with_article(spans, at)]
    if at > 1 and spans[at - 2].word == "the" and spans[at - 1].has(*_PICKING):
        starts = [at - 2]  # "the previous X coach"
    for last in range(noun, min(noun + _LONGEST_TITLE, len(spans))):
        if not _may_be_a_noun(spans[last]):
            return
        yield from ((start, last + 1) for start in starts)


def _may_be_a_noun(span: Span) -> bool:
    if span.has("role") and not span.has(*KINDS):
        return not span.has("verb_ed") and any(wording.form == "noun" for wording in span.wordings)
    return span.has(*_NOUNS) and not span.word.endswith("ed")


def _before_its_owner(spans: Sequence[Span], at: int) -> Iterator[tuple[int, int]]:
    """ "The previous coach of X"."""
    for start in reversed(range(max(at - _FURTHEST_TITLE, 0), at)):
        span, words = spans[start], spans[start:at]
        if span.word in _RELATIVES or span.has("be", "aux", "mark") or span.time:
            return
        is_joined = any(each.has("link") or each.word.endswith(" of") for each in words)
        if span.word == "the" and is_joined and any(each.has(*_NOUNS) and not _is_a_kind(each) for each in words):
            yield start, at + 1


def _is_a_kind(span: Span) -> bool:
    return span.has(*KINDS) and (not span.has("role") or is_weak(span))


def _relative_clauses(spans: Sequence[Span], at: int) -> Iterator[Description]:
    """ "The firm that owns X", "the town where X was born", "the club X plays for"."""
    start = next((start for start in reversed(range(at - 1)) if _opens_a_clause(spans, start, at)), None)
    if start is None:
        return
    noun = next(place for place in range(start + 1, at + 1) if place == at or not _may_be_a_noun(spans[place]))
    link = [span for span in spans[noun : noun + 1] if span.has("link")]  # "for which"
    relative = next((span for span in spans[noun + len(link) :][:1] if span.word in _RELATIVES), None)
    if relative and relative.word == "where":
        opening = [relative]
    elif spans[noun - 1].has("person_kind") or noun == start + 1:
        opening = [replace(spans[start], word="who", cues={"who"})]
    else:
        opening = [replace(spans[start], word="which", cues={"what"}), *spans[start + 1 : noun]]
    first = noun + len(link) + bool(relative)
    if not relative and spans[first + 1 : first + 2] and spans[first + 1].word == "by":
        opening.append(replace(spans[first - 1], word="is", cues={"be"}, wordings=()))
    if first == at and not first_with(spans[at : at + 2], "be", "aux"):
        is_past = first_with(spans[at + 1 : at + 2], "verb_ed", "past")
        word, tense = ("did", "past") if is_past else ("does", "present")
        opening += [replace(spans[at - 1], word=word, cues={"aux", tense}, wordings=())] if spans[at + 1 :] else []
    for stop in range(len(spans), max(at, len(spans) - _MOST_WORDS_AFTER - 1), -1):
        asking = [*opening, *spans[first:stop], *link]
        yield Description(start, stop, _as_previous(asking), text_of(spans[start:stop]), is_a_clause=True)


def _as_previous(asking: list[Span]) -> list[Span]:
    """ "The firm that previously owned X" is X's previous owner."""
    return [replace(s, word="previous", cues={"former", "previous"}) if s.word == "previously" else s for s in asking]


def _opens_a_clause(spans: Sequence[Span], start: int, at: int) -> bool:
    if spans[start].word == "the person" and spans[start + 1].word in _RELATIVES:
        return True
    if spans[start].word != "the" or not spans[start + 1].has(*_NOUNS):
        return False
    rest = [span for span in spans[start + 2 : at] if not span.has(*_NOUNS) or span.has("verb_ed", "verb_s")]
    between = spans[start + 2 : at]
    if first_with(rest[:1], "link") and len(rest) > 1 and rest[1].word in ("which", "whom"):
        return True
    if rest and rest[0].word in _RELATIVES:
        return True
    if spans[start + 1].has(*KINDS) and [span.word for span in between[1:2]] == ["by"]:
        return True  # "the team coached by X"
    return spans[start + 1].has(*KINDS) and all(span.word == "the" for span in between) and at + 1 < len(spans)
