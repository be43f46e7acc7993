"""Telling the question in a message from the talk around it."""

from collections.abc import Sequence

from tkg.language.clauses import WH, Clause, Sentence
from tkg.language.order import ORDER_CUES
from tkg.language.settings import asks_when
from tkg.language.span import Span, first_with

_BREAKS = frozenset(",;:—-()")
# After these, unread words limit the question: "In the film, who is …".
_LIMITING = frozenset({"in", "if", "according to", "under", "during", "when", "while", "before", "after", "as", "at"})


def is_question(sentence: Sentence) -> bool:
    if sentence.has_question_mark:
        return True
    spans = sentence.spans
    for at, span in enumerate(spans):
        if span.has("when") and span.has("during"):
            return asks_when(spans, at) or first_with(spans[at + 1 :], "who") is not None
        if span.has(*WH, "ask") or (span.word == "name" and not first_with(spans[at + 1 : at + 2], "be", "possessive")):
            return True
        if not span.has("filler", "mark", "ellipsis", "time", "link", "correction", "back", "reality", "inside"):
            return span.has("be", "aux") and span.word in ("is", "was", "were", "did", "does", "has")
    return False


def with_questions_apart(sentence: Sentence) -> list[Sentence]:
    """ "I moved in 2003, who was PM then, I forget" is a statement, a question and a remark."""
    spans = sentence.spans
    start = _question_start(spans, sentence.has_question_mark)
    if start is None:
        return [sentence]
    stop = _question_stop(spans, start)
    if (start, stop) == (0, len(spans)):
        return [sentence]
    parts = [Sentence(spans[:start]), Sentence(spans[start:stop], has_question_mark=True)]
    return [part for part in parts if part.spans]


def choose_question(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that ask for a fact; for a cloze or a search-box question, the last that names a relation."""
    questions = [sentence for sentence in sentences if is_question(sentence)]
    factual = [s for s in questions if s.has("role", "when", *ORDER_CUES) and s.has("name", "role", "when", *WH)]
    about_something = [
        sentence for sentence in questions if sentence.has("name", "time", "reality", "ordinal", *ORDER_CUES)
    ]
    about_something += [sentence for sentence in questions if sentence.has("who") and sentence.has("it")]
    if len(factual) > 1 and factual[-1].has(*WH) and not any(sentence.has(*WH) for sentence in factual[:-1]):
        return factual[-1:]  # "Is it still Alice? Who is the CEO?"
    with_role = [sentence for sentence in sentences if sentence.has("role")]
    return factual or about_something[-1:] or with_role[-1:] or questions[-1:] or list(sentences[-1:])


def _question_start(spans: Sequence[Span], has_question_mark: bool) -> int | None:
    for at, span in enumerate(spans):
        opens = span.has("who", "what", "where", "ask") or (
            span.has("when") and (not span.has("during") or asks_when(spans, at))
        )
        if opens:
            return _after_chatter(spans, at)
    colon = next((at for at, span in enumerate(spans) if span.word == ":"), None)
    return colon + 1 if has_question_mark and colon and _is_chatter(spans[:colon]) else None


def _after_chatter(spans: Sequence[Span], wh_at: int) -> int | None:
    """Where the question begins, given where its question word is. None for a relative clause."""
    lead_in = wh_at
    while lead_in and spans[lead_in - 1].has("filler", "link", "ellipsis", "contrast"):
        lead_in -= 1
    if first_with(spans[lead_in:wh_at], "contrast") and not first_with(spans[:lead_in], "time", "back", "role"):
        return wh_at  # "off topic but who …"
    is_parted = lead_in == 0 or spans[lead_in - 1].word in _BREAKS
    if not is_parted:
        runs_on = first_with(spans[:lead_in], "i", "pretend") and first_with(
            spans[wh_at + 1 : wh_at + 2], "be", "role", "aux"
        )
        if runs_on and first_with(spans[wh_at:], "role") and not spans[lead_in - 1].has("person_kind"):
            return lead_in
        return 0 if not first_with(spans[:lead_in], "i") else None
    start = stop = lead_in
    for at in range(lead_in - 2, -2, -1):
        if at < 0 or spans[at].word in _BREAKS:
            if _is_chatter(spans[at + 1 : stop]):
                return start
            start = stop = at + 1
    return start


def _is_chatter(spans: Sequence[Span]) -> bool:
    """Whether a stretch beside a question is a remark of its own, rather than a part of the question."""
    words = [span for span in spans if not span.has("filler", "mark", "ellipsis")]
    if not words:
        return False
    if words[0].has("during", "before", "after"):
        return False
    if first_with(words, "pretend", "study", "correction", "today"):
        return True
    if first_with(words, "i"):
        return words[0].word not in _LIMITING or words[0].word == "as"
    if first_with(words, "be") and first_with(words, "time", "name") and words[0].word not in _LIMITING:
        return True
    names_something = any(span.is_name and (span.entities or at) for at, span in enumerate(words))
    return not (
        words[0].word in _LIMITING or names_something or first_with(words, "role", "time", "back", "reality", "inside")
    )


def _question_stop(spans: Sequence[Span], start: int) -> int:
    for at in range(start + 2, len(spans) - 1):
        following = spans[at + 1]
        if not first_with(spans[start:at], *WH, "ask"):
            continue
        if (
            spans[at].word == "and"
            and following.has(*WH)
            and not following.has("during")
            and first_with(spans[start:at], "role")
        ):
            return at
        if spans[at].word == "and" and following.word == "when" and asks_when(spans, at + 1):
            return at
        is_remark = following.has("i", "contrast") or following.word in ("for", "need")
        if (
            spans[at].word in _BREAKS
            and is_remark
            and not Clause(list(spans[at:])).has("time", "correction", "back", "during")
        ):
            return at
    return len(spans)
