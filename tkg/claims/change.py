"""Whether the answer to a question that no timeline covers can change with time."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tkg.conversation.time_meant import says_now
from tkg.graph.catalogue import relation_named
from tkg.language.lexicon import Fit
from tkg.language.span import Span
from tkg.linking.statements import Statement

_SURE = 0.95
_MOVING_WORDS = frozenset({"ago", "this", "last", "next", "today", "tonight", "yesterday", "tomorrow"})
# Before a noun, these pick out whichever it is on the day. "The current in a wire" has none after it.
_OF_THE_DAY = re.compile(
    r"(?:\b(?:[Tt]he|its|his|her|their)|['’]s) (current|latest|newest|most recent|reigning|incumbent|upcoming) "
    r"(?!(?:in|of|at|on|through|across|that|is|if|when|flow\w*)\b)\w"
)
_PREPOSITIONS = ("in ", "on ", "during ", "for ", "by ", "at ", "through ")


class ChangeScore(NamedTuple):
    score: float
    """From 0, an answer that stays as it is, to 1."""
    basis: str
    """The words or facts behind the score, as a sentence."""

    @property
    def is_likely(self) -> bool:
        return self.score >= 0.5


def change_by_words(question: str, statement: Statement | None) -> ChangeScore:
    """A time that the grammar has read settles it. Otherwise the fitted model does."""
    from tkg.linking.change import score_by_words

    score, words = score_by_words(question)
    now, pin = (_present(statement.spans), _pin(statement)) if statement else (None, None)
    moving = now.text if now else (found := _OF_THE_DAY.search(question)) and found[1]
    if pin and (not now or _says_as_of(pin)):
        return ChangeScore(min(score, round(1 - _SURE, 2)), f'"{pin.text}" fixes the time.')
    if moving:
        return ChangeScore(max(score, _SURE), f'"{moving}" moves with the day of asking.')
    if statement and (office := _office_asked_for(statement)):
        return ChangeScore(max(score, _SURE), f'"{office.text}" is an office, and the question is about the present.')
    telling = ": " + ", ".join(f'"{word}"' for word in words) if words else ""
    return ChangeScore(
        score, f"It is worded like questions whose answers {'change' if score >= 0.5 else 'stay'}{telling}."
    )


def _office_asked_for(statement: Statement) -> Span | None:
    """In a question that was read whole, and lacks only its timeline."""
    if statement.leftover or statement.tense != "present" or statement.ordinal or statement.sequel or statement.times:
        return None
    for role in statement.topic.roles if statement.topic and not statement.settings else ():
        exact = (
            relation_named(each.relation) for each in role.wordings if each.form == "noun" and each.fit is Fit.OWN_NAME
        )
        if any(relation and relation.is_office for relation in exact):
            return role
    return None


def _present(spans: Sequence[Span]) -> Span | None:
    """ "Now", or a time that is counted from it. With a capital, it is part of a title."""
    times = [span for span in spans if span.time and (span is spans[0] or not span.text[0].isupper())]
    moving = (span for span in times if span.time and not span.time.leans and not _has_year(span))
    return says_now(times) or next((span for span in moving if not _MOVING_WORDS.isdisjoint(span.word.split())), None)


def _pin(statement: Statement) -> Span | None:
    """A year that dates what is asked, and not a thing that the question mentions: "the firm founded in 1976"."""
    spans = statement.spans
    for span in filter(_has_year, statement.times):
        if _says_as_of(span):
            return span
        shape = span.time.shape if span.time else None
        if shape in ("since", "after") or (statement.has("current") and statement.tense != "past"):
            continue
        before = spans[: spans.index(span)]
        is_adverbial = (shape != "period" or span.word.startswith(_PREPOSITIONS)) and not _describes_a_noun(before)
        if statement.tense == "past" or (is_adverbial and statement.tense != "future"):
            return span
    return None


def _describes_a_noun(before: Sequence[Span]) -> bool:
    """Whether what follows these words is in a relative clause, whole or cut down to its participle."""
    if any(each.has("who", "what", "where") or each.word == "that" for each in before[2:]):
        return True
    is_participle = len(before) > 1 and before[-1].word.endswith(("ed", "born", "built"))
    return is_participle and not before[-2].has("aux", "be")


def _says_as_of(span: Span) -> bool:
    return span.word.startswith(("as of ", "as at "))


def _has_year(span: Span) -> bool:
    return any(len(word) > 3 and word[:4].isdigit() for word in span.word.split())
