"""A message that asks several things: "Who is the CEO, and since when?"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tkg.conversation.voices import own_words
from tkg.language.questions import is_question
from tkg.language.span import WH, Span, first_with, is_weak, text_of
from tkg.language.time_clauses import asks_when
from tkg.linking.reader import Reader

_MAY_ASK_MORE = re.compile(r"\band\b[\w\s,]{0,12}\b(?:wh|how\b)|\?[^?]*\?", re.IGNORECASE)
"""Far quicker than reading the message, and seldom found."""
_MOST_PARTS = 6
_IN_FULL = {"start": "Since when has he held the job", "end": "Until when did he hold the job"}


class QuestionParts(NamedTuple):
    first: str
    """The message without the further questions."""
    further: list[str]


def parts_asked(reader: Reader, message: str) -> QuestionParts | None:
    if not _MAY_ASK_MORE.search(message):
        return None
    questions = [
        part for each in reader.sentences(own_words(message)) if is_question(each) for part in _parted(each.spans)
    ]
    first = next((at for at, spans in enumerate(questions) if _names_a_relation(spans)), len(questions))
    further = [spans for spans in questions[first + 1 :] if _asks_for_a_fact(spans)]
    if not further or len(further) >= _MOST_PARTS:
        return None
    for spans in reversed(further):
        before, after = message[: spans[0].start].rstrip(" ,"), message[spans[-1].end :]
        message = before + (after.lstrip("?") if before.endswith("?") else after)
    return QuestionParts(message, [_worded(spans) for spans in further])


def _parted(spans: Sequence[Span]) -> list[Sequence[Span]]:
    starts = [at for at, span in enumerate(spans) if at > 1 and span.word == "and" and _asks_at(spans, at + 1)]
    return [spans[start:stop] for start, stop in zip([0, *starts], [*starts, len(spans)], strict=True)]


def _asks_at(spans: Sequence[Span], at: int) -> bool:
    for ahead, span in enumerate(spans[at : at + 3], at):
        if span.has(*WH):
            return not span.has("during") or asks_when(spans, ahead)
        if not span.has("link", "filler", "ellipsis"):
            break
    return False


def _names_a_relation(spans: Sequence[Span]) -> bool:
    return any(span.has("role") and not is_weak(span) for span in spans) and first_with(spans, "name") is not None


def _asks_for_a_fact(spans: Sequence[Span]) -> bool:
    """ "How do I address her?" and "Is it still Ada?" do not."""
    if first_with(spans, "i", "you") or not any(_asks_at(spans, at) for at in range(2)):
        return False
    return spans[0].word == "and" or first_with(spans, "role", "when", "he", "his") is not None


def _worded(spans: Sequence[Span]) -> str:
    spans = spans[1:] if spans[0].word == "and" else spans
    edge = next((edge for edge in _IN_FULL if len(spans) == 1 and spans[0].has(edge)), None)
    return f"{_IN_FULL[edge] if edge else text_of(spans)}?"
