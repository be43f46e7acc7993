"""An answer in the question's own words: "Who trained Ada?" and "Bob trained her"."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.claims.questions import Question
from tkg.language.span import Span, first_with, words_in
from tkg.linking.shaped.words import base_of

_ADDING_NOTHING = ("be", "aux", "he", "his", "it", "there", "filler", "time", "back", "current", "mark", "post", "hold")
_POINTING = frozenset({"they", "them", "their", "its", "that", "this"})
_DISTINCTIONS = frozenset({"distinction", "honour", "honor", "record"})
"""To hold one of these is to be whoever was asked for."""
_OF_A_PLACE = frozenset({"at", "in"})


def echoed_name(spans: Sequence[Span], question: Question) -> Span | None:
    """The one new name, if it stands where the question word stood and every other word is the question's."""
    asked = question.statement.spans
    known = {base_of(word) for word in words_in(asked)} | (_OF_A_PLACE if first_with(asked, "where") else set())
    known |= _DISTINCTIONS if first_with(spans, "hold", "have") else set()
    new = [span for span in spans if not known.issuperset(map(base_of, span.word.split()))]
    names = [span for span in new if span.is_name]
    if len(names) != 1 or question.neighbour or first_with(spans, "not", "doubt", "unsure", "former", "or"):
        return None
    at = spans.index(names[0])
    for span, following in pairwise([*spans, spans[-1]]):
        leads_to_no_name = span.has("link") and not following.is_name
        if span in new and not (span.is_name or leads_to_no_name or _adds_nothing(span)):
            return None
    repeats = any(span.has("role", "unread", "post", "hold") for span in spans) or _is_governed(spans, at)
    if not repeats or first_with(spans[at + 1 : at + 2], "possessive"):
        return None
    is_first = all(span.has("filler", "time", "link", "mark") for span in spans[:at]) and not _is_governed(spans, at)
    return names[0] if is_first != _asks_for_an_object(question) else None


def _adds_nothing(span: Span) -> bool:
    return span.has(*_ADDING_NOTHING) or span.word in _POINTING


def _is_governed(spans: Sequence[Span], at: int) -> bool:
    return at > 0 and spans[at - 1].has("link", "beside", "during")


def _asks_for_an_object(question: Question) -> bool:
    """Then the auxiliary comes before the subject: "Whom did Ada train?"."""
    spans = [span for span in question.statement.spans if span.word != "the"]
    return any(verb.has("be", "aux") and verb.word != "as" and name.is_name for verb, name in pairwise(spans))
