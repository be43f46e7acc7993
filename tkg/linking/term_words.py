"""A neighbour that is named by the subject's time with it: "before it became part of X", "after her time at X"."""

from collections.abc import Sequence

from tkg.language.lemmas import is_form_of
from tkg.language.lexicon import plain_words
from tkg.language.order import Side
from tkg.language.span import KINDS, Span, first_with
from tkg.linking.relation_words import is_light

_STATES_A_TIE = (
    "be",
    "hold",
    "post",
    "era",
    "role",
    "link",
    "filler",
    "aka",
    "it",
    "there",
    "he",
    "his",
    "come",
    *KINDS,
)


def without_term_words(spans: list[Span]) -> list[Span]:
    """Leaves "before X". Whether X is on the timeline is for the verifier to say."""
    cues = (at for at, span in enumerate(spans) if span.has("before", "after") or span.word == "following")
    cue = max(cues, default=None)
    name = next((at for at, span in enumerate(spans) if cue is not None and at > cue + 1 and span.is_name), None)
    if cue is None or name is None:
        return spans
    first = spans[cue + 1]
    is_the_subjects = first.has("it", "there", "his", "verb_ing") or (first.word.endswith("ing") and not first.is_name)
    side: Side = "before" if spans[cue].has("before") else "after"
    if is_the_subjects and is_wholly_on_one_side(spans[cue + 1 : name], side):
        return [*spans[: cue + 1], *spans[name:]]
    return spans


def is_wholly_on_one_side(words: Sequence[Span], side: Side) -> bool:
    """Before a term began and after it ended lie its neighbours. After it began, the term itself may be meant."""
    if any(map(begins_a_term, words)) if side == "after" else first_with(words, "end"):
        return False
    return all(
        begins_a_term(span) or span.has("end", *_STATES_A_TIE) or span.word == "under" or is_light(span.word)
        for span in words
    )


def begins_a_term(span: Span) -> bool:
    return span.has("start", "come") or is_form_of(span.word.partition(" ")[0], plain_words("joining"))
