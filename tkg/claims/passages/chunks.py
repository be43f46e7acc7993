"""A sentence cut where its phrases and clauses begin, each piece with what it is for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tkg.language.lexicon import plain_words
from tkg.language.order import ORDER_CUES
from tkg.language.span import KINDS, Span, first_with
from tkg.language.tense import tense_of
from tkg.language.tokens import tokenize

Kind = Literal["clause", "predicate", "participle", "time", "adverbial", "title", "noun"]
_Form = Literal["auxiliary", "verb", "participle", "plural or verb"]

OF_A_TERM = ("start", "end", "succeed", "precede", "hold")
_VERB_FORMS = ("verb_ed", "verb_s", "participle", "past", "present", "future", "aux")
_MARKS = frozenset(",;:()—–-")
_OWNING = ("of", "in", "at", "for", "on", "by", "to", "from", "over", "within")
_JOINTS = ("and", "contrast", "link", "before", "after", "during", "be")
_LOOK_AHEAD = 9
_WORDS_KEPT = 8192


class Chunk(NamedTuple):
    opener: str
    """The mark or word that parts it from the one before."""
    spans: list[Span]
    kind: Kind
    verb_at: int | None
    """Of its first verb."""


def chunks_of(spans: Sequence[Span]) -> list[Chunk]:
    found = []
    for opener, piece in _pieces(spans):
        is_subordinate = piece[0].has("before", "after") or piece[0].word in plain_words("subordinating")
        if (
            is_subordinate
            and piece[1:]
            and not first_with(piece[:3], "come")
            and _chunk("", piece[1:]).kind in ("clause", "participle")
        ):
            opener, piece = piece[0].word, piece[1:]
        found.append(_chunk(opener, piece))
    return found


def is_adverb(span: Span) -> bool:
    """One that leaves what is said true or false as it was."""
    if span.word in plain_words("weakening") or span.has("not", "doubt", "unsure"):
        return False
    is_by_ending = span.has("unread") and span.word.endswith("ly")
    return is_by_ending or span.word in plain_words("adverbs") or span.has("otherwise", "immediately")


def is_dated(spans: Sequence[Span]) -> bool:
    return any(span.time and not span.time.is_present for span in spans)


def _chunk(opener: str, spans: list[Span]) -> Chunk:
    verb_at = first_verb(spans)
    first = spans[0]
    before = spans[:verb_at] if verb_at is not None else spans
    only_times = all(is_adverb(span) or span.has("time", "back", "link", "filler", "reality") for span in before)
    kind: Kind
    if verb_at is not None and only_times and not any(span.word in ("the", "a") for span in before):
        verb = spans[verb_at]
        is_participle = _ends_in_ing(verb) or (not opener and verb_at == 0 and not verb.has("be", "aux"))
        kind = "participle" if is_participle else "predicate"
    elif first.has("during") and (verb_at is None or not first.word.startswith(("under", "during"))):
        kind = "adverbial"
    elif verb_at is not None:
        kind = "clause"
    elif only_times and first_with(spans, "time", "back", "reality"):
        kind = "time"
    elif first.word == "as":
        kind = "title"
    else:
        kind = "adverbial" if _is_preposition(first) or (is_adverb(first) and len(spans) == 1) else "noun"
    return Chunk(opener, spans, kind, verb_at)


def _is_preposition(span: Span) -> bool:
    return span.has("link", "beside", "during", "before", "after") or span.word in plain_words("circumstance")


def _ends_in_ing(span: Span) -> bool:
    return span.word.partition(" ")[0].endswith("ing") and not span.has("name", "during", *KINDS)


def first_verb(spans: Sequence[Span]) -> int | None:
    return next((at for at in range(len(spans)) if _is_verb(spans, at)), None)


def _is_verb(spans: Sequence[Span], at: int, start: int = 0) -> bool:
    """Within the piece that begins at `start`."""
    span = spans[at]
    form = _form_of(span.word, frozenset(span.cues), any(wording.form == "noun" for wording in span.wordings))
    if form is None or form == "auxiliary":
        return form is not None and not (span.word == "its" and at == start)
    before = spans[max(at - 3, start) : at]
    lead = next((each for each in reversed(before) if not is_adverb(each)), None)
    is_counted = lead is not None and lead.has("ordinal") and not first_with(before[-2:-1], "name", "he")
    if is_counted or (lead and (lead.word in ("the", "a", "an", "his", "to", "-", "its") or lead.has("possessive"))):
        return False
    following = spans[at + 1 : at + 2]
    if form == "participle":
        has_object = span.has(*OF_A_TERM, "role") or first_with(following, "filler", "link", "name", "he")
        is_after = span.word == "following" and not first_with(following, "name", "he")
        return lead is None and bool(has_object) and not is_after
    return form == "verb" or bool(first_with(before[-1:], "name", "he") and following)


@lru_cache(_WORDS_KEPT)
def _form_of(word: str, cues: frozenset[str], is_a_noun: bool) -> _Form | None:
    def has(*wanted: str) -> bool:
        return not cues.isdisjoint(wanted)

    if has("name", "time", "mark") or word == "as":
        return None
    if has("be", "aux"):
        return "auxiliary"
    if word.partition(" ")[0].endswith("ing") and not has("during", *KINDS):
        return None if has("current", "acting", "former") else "participle"
    if is_a_noun:
        return "plural or verb" if has("verb_s") else None
    if has(*_VERB_FORMS) or (has(*OF_A_TERM) and not has("verb", "post", "date", "era")):
        return None if has("former", "filler") else "verb"
    if has("unread", "role") and tense_of(tokenize(word)):
        return "verb"
    return "plural or verb" if has("unread") and word.endswith("s") and not word.endswith("ss") else None


def _pieces(spans: Sequence[Span]) -> Iterator[tuple[str, list[Span]]]:
    opener = ""
    piece: list[Span] = []
    has_verb = is_circumstance = False
    for at, span in enumerate(spans):
        may_part = (
            span.has(*_JOINTS) or span.word in plain_words("circumstance") or span.word in plain_words("subordinating")
        )
        ahead = _until_a_mark(spans[at + 1 : at + _LOOK_AHEAD]) if may_part else ()
        repeats = span.word == "and" and has_verb and is_dated(piece) and gives_another_case(ahead)
        if _is_mark(spans, at) or repeats or (at and _joins_clauses(span, ahead, has_verb, is_first=not piece)):
            if piece:
                yield opener, piece
            opener = span.word if piece or span.word.isalpha() or opener in (",", ")") else opener
            piece, has_verb, is_circumstance = [], False, False
            continue
        if has_verb and not is_circumstance and _opens_a_circumstance(piece, span, ahead):
            yield opener, piece
            opener, piece, has_verb, is_circumstance = " ", [], False, True
        piece.append(span)
        has_verb = has_verb or _is_verb(spans, at, at - len(piece) + 1)
    if piece:
        yield opener, piece


def _is_mark(spans: Sequence[Span], at: int) -> bool:
    span = spans[at]
    return span.word in _MARKS and (span.word != "-" or not at or spans[at - 1].end < span.start)


def _until_a_mark(spans: Sequence[Span]) -> Sequence[Span]:
    return spans[: next((at for at, span in enumerate(spans) if span.word in _MARKS - {"-"}), len(spans))]


def _joins_clauses(span: Span, ahead: Sequence[Span], follows_a_verb: bool, *, is_first: bool) -> bool:
    if span.has("relative") and not span.is_name:
        return True
    if not ahead or not (span.word == "and" or span.has("contrast")) or not (follows_a_verb or is_first):
        return False
    return is_first or first_verb(ahead) is not None


def _opens_a_circumstance(piece: Sequence[Span], span: Span, ahead: Sequence[Span]) -> bool:
    """ "After a long campaign", "at the age of 43", "to focus on golf": it could go, and leave the rest as true."""
    if not ahead or piece[-1].has("be", "aux") or span.is_name:
        return False
    if span.has("before", "after", "during") or span.word in plain_words("subordinating"):
        has_own_time = is_dated(piece) or first_with(piece, *ORDER_CUES) is not None
        counts_from_a_name = ahead[0].has("name", "he") and first_verb(ahead) is None
        return (
            has_own_time
            or (span.has("before", "after") and not counts_from_a_name and _ends_in_ing(ahead[0]))
            or (
                span.has("after")
                and not ahead[0].has("name", "he", "his")
                and first_with(piece, "start", "end") is not None
            )
        )
    if gives_a_length([span, *ahead]) or span.word in plain_words("circumstance") - {"following"}:
        return not piece[-1].has("role") or span.word != "with" or not piece[-1].has("verb_ed", "verb_s")
    if span.word == "as" and ahead[0].has("indefinite"):
        return is_dated(piece)  # "in 1977 as an outsider"
    if span.word == "by" and piece[-1].has("role") and first_with(piece, "roughly"):
        return True  # "was elected mayor by the council"
    if span.word == "following":
        return first_with(piece, "be", "start", "end", "succeed") is not None
    if span.word not in _OWNING or span.word == "of" or not first_with(piece, *OF_A_TERM, "be"):
        return False
    if span.word == "to":
        return ahead[0].has("unread", "verb") and not ahead[0].has("role") and is_dated(piece)
    is_manner = ahead[0].word in ("a", "an") or [each.word for each in ahead[:3:2]] == ["the", "of"]
    return is_manner and not first_with(ahead[:3], "name", "role", "time", "study", "fiction", *KINDS)


def gives_another_case(spans: Sequence[Span]) -> bool:
    """After "and": "Bob in 2008", "again from 1951 to 1955"."""
    is_plain = all(span.has("name", "time", "link", "filler", "back", "mark") for span in spans)
    return is_plain and bool(spans) and spans[-1].time is not None


def gives_a_length(spans: Sequence[Span]) -> bool:
    """ "For ten years", "at the age of 43", "aged 43". A date after it is still the statement's own."""
    words = [word for span in spans[:6] if not span.time for word in span.word.split()]
    if words[:1] == ["for"]:
        return not plain_words("duration").isdisjoint(words) or "terms" in words
    is_an_age = "age" in words[:3] or any(len(span.text) == 2 and span.text.isdigit() for span in spans[1:2])
    return words[:1] == ["aged"] or (words[:1] == ["at"] and is_an_age)
