"""A turn's sentences as tellings: clause by clause, who did what, and the words that date it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from tkg.conversation.clock import Written
from tkg.conversation.events.words import is_content, lemma_of, lemmas_of, words
from tkg.graph.keys import fold
from tkg.language.span import Span
from tkg.language.tense import Tense, direction_of
from tkg.language.tokens import Token, tokenize
from tkg.model.reference import Reference

Subject = Literal["speaker", "hearer", "person", "thing", "pronoun"]

_BE_OR_HAVE = frozenset({"is", "was", "are", "were", "am", "m", "s", "re", "had", "have", "has"})
_ARTICLES = frozenset({"the", "a", "an", "my", "our", "his", "her", "their", "s", "this"})
_MARKS = frozenset(",;:()—")
_POINTS_BACK = re.compile(r"(?:it|its|that|thats|this|they|he|she|which|something)$")


class Said(NamedTuple):
    """One sentence."""

    speaker: str
    text: str
    offset: int
    times: tuple[Span, ...]
    asks: bool
    setting: Reference | None = None
    """The time of a fact that dates it: "We left when Reagan was president"."""


class Telling(NamedTuple):
    """One clause."""

    turn: "ToldTurn"
    said: Said
    text: str
    written_words: frozenset[str]
    lemmas: tuple[str, ...]
    subject: Subject
    person: str | None
    """Who the subject is, when it is neither speaker nor hearer: a name, or a word such as "sister"."""
    predicate: str | None
    others_own: frozenset[str]
    """What is said to be someone else's: the birthday in "my sister's birthday"."""
    spoken_of: frozenset[str]
    """What follows "about" or "photos of"."""
    modifiers: dict[str, str]
    tense: Tense | None
    times: tuple[Span, ...]
    is_real: bool
    """Neither denied, supposed nor asked."""
    is_about_the_last: bool
    """Its subject is a pronoun, or it has no more than a verb, so it goes on about what was told before."""

    @property
    def speaker(self) -> str:
        return self.said.speaker


@dataclass(frozen=True, eq=False)
class ToldTurn:
    index: int
    role: str
    content: str
    written: Written
    sentences: tuple[Said, ...]

    @cached_property
    def tellings(self) -> list[Telling]:
        """Read only once a question is about an event, as most are not."""
        return [telling for said in self.sentences for telling in _tellings_of(self, said)]


class _Piece(NamedTuple):
    tokens: list[Token]
    """Without those of its times."""
    times: list[Span]
    start: int
    end: int


def _tellings_of(turn: ToldTurn, said: Said) -> Iterator[Telling]:
    last: Telling | None = None
    for piece in _with_times_attached(list(_pieces(said))):
        tokens, lemmas = piece.tokens, lemmas_of(piece.tokens)
        written = frozenset(token.word for token in tokens)
        subject, person, verb_at = subject_of(tokens)
        tense = direction_of(tokens)
        if subject is None:
            subject, person = (last.subject, last.person) if last and last.tense else ("speaker", None)
        predicate = _predicate_of(tokens[verb_at:])
        lemmas += ["go"] if any((one.word, other.word) == ("off", "to") for one, other in pairwise(tokens)) else []
        is_denied = not written.isdisjoint(words("denying")) and _denies(tokens)
        is_supposed = any(token.word in words("supposing") for token in tokens[: verb_at + 2])
        is_supposed |= any(a.word in ("was", "were") and b.word in ("going", "gonna") for a, b in pairwise(tokens))
        if tense is None and subject == "speaker" and predicate in words("unchanging"):
            tense = "past"
        opener = next((t.word for t in tokens if is_content(t) or t.word in words("subjects")), "")
        last = Telling(
            turn,
            said,
            said.text[piece.start : piece.end],
            written,
            tuple(lemmas),
            subject,
            person,
            predicate,
            frozenset(owned_by_others(tokens)),
            frozenset(lemmas_of(_spoken_of(tokens))),
            modifiers_in(tokens),
            tense or (last.tense if last else None),
            tuple(piece.times),
            not (is_denied or is_supposed or (said.asks and subject != "speaker")),
            bool(_POINTS_BACK.match(opener))
            or (
                words("light").issuperset(set(lemmas) - {predicate})
                and (len(lemmas) < 2 or predicate in words("light"))
            ),
        )
        yield last


def _pieces(said: Said) -> Iterator[_Piece]:
    tokens, times = tokenize(said.text), list(said.times)
    piece, time_end = _Piece([], [], 0, 0), 0
    for at, token in enumerate(tokens):
        if times and token.start >= times[0].start - said.offset:
            time = times.pop(0)
            time_end = time.end - said.offset
            if not any(each.word == "not" for each in tokens[max(at - 2, 0) : at]):
                piece.times.append(time)
        if token.start < time_end:
            continue
        if (piece.tokens or piece.times) and _parts_clauses(tokens, at, between_times=bool(piece.times and times)):
            yield piece._replace(end=tokens[at - 1].end)
            piece = _Piece([], [], token.start if token.word.isalpha() else token.end, 0)
        if token.word not in _MARKS:
            piece.tokens.append(token)
    yield piece._replace(end=len(said.text))


def _parts_clauses(tokens: Sequence[Token], at: int, *, between_times: bool) -> bool:
    word = tokens[at].word
    if word == "-":
        return tokens[at - 1].end < tokens[at].start
    if word in ("it", "its") and tokens[at - 1].word in ("says", "said", "thinks", "think", "out"):
        return True
    following = tokens[at + 1].word if at + 1 < len(tokens) else ""
    if word in ("and", "then", "so", "when", "since", "after", "before"):
        return following in words("subjects") - {"my", "our"} or (between_times and word in ("and", "then"))
    return word in _MARKS or word in words("joining")


def _with_times_attached(pieces: list[_Piece]) -> list[_Piece]:
    """In "Last week, I …" and "…, last week" the time belongs to its neighbour."""
    kept: list[_Piece] = []
    for piece in pieces:
        before = kept[-1] if kept else None
        if (before and _is_only_a_time(before) and not piece.times) or (
            before and _is_only_a_time(piece) and piece is pieces[-1] and not before.times
        ):
            kept[-1] = _joined(before, piece)
        else:
            kept.append(piece)
    return kept


def _is_only_a_time(piece: _Piece) -> bool:
    return bool(piece.times) and not any(is_content(each) or each.word in words("subjects") for each in piece.tokens)


def _joined(first: _Piece, second: _Piece) -> _Piece:
    return _Piece(first.tokens + second.tokens, first.times + second.times, first.start, second.end)


def subject_of(tokens: Sequence[Token]) -> tuple[Subject | None, str | None, int]:
    """Also where the words after the subject begin. None for a clause that starts with its verb."""
    for at, token in enumerate(tokens):
        word = token.word
        if word in words("speaker"):
            return "speaker", None, at + 1
        if word in ("you", "your", "youre", "u"):
            return "hearer", None, at + 1
        if word in words("third"):
            return "pronoun", None, at + 1
        if word in ("it", "its", "the", "a", "an", "my", "our", "his", "her", "their"):
            return _noun_subject(tokens, at + 1)
        if is_content(token):
            return _bare_subject(tokens, at)
    return None, None, 0


def _noun_subject(tokens: Sequence[Token], start: int) -> tuple[Subject, str | None, int]:
    for at, token in enumerate(tokens[start : start + 3], start):
        if lemma_of(token.word) in words("kin"):
            return "person", lemma_of(token.word), at + 1
        if not is_content(token) or token.word.endswith("ed"):
            break
    return "thing", None, start + 1


def _bare_subject(tokens: Sequence[Token], at: int) -> tuple[Subject | None, str | None, int]:
    """A name is followed by its verb, and "Went to Rome" or "Dentist tomorrow" are not."""
    token = tokens[at]
    if lemma_of(token.word) in words("kin"):
        return "person", lemma_of(token.word), at + 1
    later = next((i for i in range(at + 1, min(at + 5, len(tokens))) if tokens[i].word in words("speaker")), None)
    if later is not None:
        return "speaker", None, later + 1
    is_inflected = lemma_of(token.word) != token.word and not token.word.endswith("s")
    if token.text[0].isupper() and not is_inflected and direction_of(tokens[at + 1 : at + 3]) is not None:
        is_noun = tokens[at + 1].word in ("is", "was", "are", "were") and at == 0
        return ("thing", None, at + 1) if is_noun else ("person", fold(token.text), at + 1)
    return None, None, at


def _predicate_of(tokens: Sequence[Token]) -> str | None:
    """None when "be" or "have" is the only verb."""
    at = next((at for at, token in enumerate(tokens) if is_content(token)), None)
    if at is None:
        return None
    word, lead = tokens[at].word, [token.word for token in tokens[:at]]
    is_inflected = lemma_of(word) != word and not word.endswith("s")
    is_a_noun = lead[-1:] in (["a"], ["an"], ["the"], ["my"], ["our"], ["this"]) or (tokens[at].text.istitle() and lead)
    return None if is_a_noun or (not is_inflected and _BE_OR_HAVE.intersection(lead[-1:])) else lemma_of(word)


def _denies(tokens: Sequence[Token]) -> bool:
    at = next(at for at, token in enumerate(tokens) if token.word in words("denying"))
    verb = next((lemma_of(t.word) for t in tokens[at + 1 :] if is_content(t) or t.word == "wait"), None)
    return verb not in words("undeniable") and len(lemmas_of(tokens[:at])) < 3


def owned_by_others(tokens: Sequence[Token]) -> Iterator[str]:
    for at, (mark, ending) in enumerate(pairwise(tokens)):
        if mark.word == "'" and ending.word == "s" and at and is_content(tokens[at - 1]):
            yield from lemmas_of(tokens[at + 2 : at + 4])


def _spoken_of(tokens: Sequence[Token]) -> Sequence[Token]:
    for at, (one, other) in enumerate(pairwise(tokens)):
        if one.word == "about" or (other.word in ("of", "from") and lemma_of(one.word) in words("depicting")):
            return tokens[at + 1 :]
    return ()


def modifiers_in(tokens: Sequence[Token]) -> dict[str, str]:
    """The word before a noun in "my piano exam", by that noun."""
    return {
        lemma_of(noun.word): lemma_of(modifier.word)
        for article, modifier, noun in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if article.word in _ARTICLES and is_content(modifier) and is_content(noun) and not noun.word.endswith("ed")
    }
