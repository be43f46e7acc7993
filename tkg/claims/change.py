"""Whether the answer to a question that no timeline covers can change with time."""

from collections.abc import Sequence
from typing import NamedTuple

from tkg.conversation.time_meant import says_now
from tkg.language.span import Span
from tkg.linking.statements import Statement

_SURE = 0.95
_MOVING_WORDS = frozenset({"ago", "this", "last", "next", "today", "tonight", "yesterday", "tomorrow"})
_PINNING_WORDS = frozenset({"in", "on", "during", "for", "as of", "as at"})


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
    if statement and (now := _present(statement.spans)):
        return ChangeScore(max(score, _SURE), f'"{now.text}" moves with the day of asking.')
    if statement and (pin := _pin(statement)):
        return ChangeScore(min(score, round(1 - _SURE, 2)), f'"{pin.text}" fixes the time.')
    telling = ": " + ", ".join(f'"{word}"' for word in words) if words else ""
    return ChangeScore(
        score, f"It is worded like questions whose answers {'change' if score >= 0.5 else 'stay'}{telling}."
    )


def _present(spans: Sequence[Span]) -> Span | None:
    """ "Now", or a time that is counted from it."""
    moving = (span for span in spans if span.time and not span.time.leans and not _has_year(span))
    return says_now([span for span in spans if span.time]) or next(
        (span for span in moving if not _MOVING_WORDS.isdisjoint(span.word.split())), None
    )


def _pin(statement: Statement) -> Span | None:
    """A year that dates what is asked, and not a thing that the question mentions: "the firm founded in 1976"."""
    spans = statement.spans
    dated = [span for span in statement.times if span.time and span.time.shape not in ("since", "after")]
    if statement.has("current") or statement.tense == "future":
        return None
    for span in filter(_has_year, dated):
        before = spans[: spans.index(span)]
        is_embedded = any(each.has("who", "what", "where") or each.word == "that" for each in before[2:])
        if statement.tense == "past" and not is_embedded:
            return span
        follows_participle = bool(before) and before[-1].word.endswith(("ed", "born", "built"))
        if _leads_in(span) and not (is_embedded or follows_participle):
            return span
    return None


def _has_year(span: Span) -> bool:
    return any(len(word) > 3 and word[:4].isdigit() for word in span.word.split())


def _leads_in(span: Span) -> bool:
    return span.word.startswith(tuple(f"{word} " for word in _PINNING_WORDS))
