"""Known words in a place where they show that a clause says something other than who holds an office."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tkg.language.span import WH, Span, first_with
from tkg.linking.relations import Topic
from tkg.linking.values import value_type

_BEFORE_A_TITLE = ("filler", "possessive", "current", "former", "acting", "ordinal")
_NOT_OF_PLACE = ("with", "for", "to", "by", "from")
_WISHES = ("should be", "can", "could")
_NEEDS_AS = ("serv", "sit", "sat", "act", "came")


def misfits(spans: Sequence[Span], topic: Topic, participants: Sequence[Span]) -> set[Span]:
    titles = [role for role in topic.roles if not role.has("verb_s", "verb_ed") and role.wordings[0].form == "noun"]
    found = {*_out_of_place(spans, participants), *_narrowing(spans, [*titles, topic.subject] if titles else [])}
    if titles and titles[0] in spans and topic.found and value_type(topic.timelines[0]) == "person":
        found.update(_parting_holder_from_title(spans, titles[0], topic.subject, participants))
    return found


def _out_of_place(spans: Sequence[Span], participants: Sequence[Span]) -> Iterator[Span]:
    has_begun = False
    for at, span in enumerate(spans):
        following = spans[at + 1 : at + 2]
        if (
            span.word in _WISHES
            or (has_begun and span.has("embeds") and not span.has("ask", "filler", "role"))  # "The CEO told Alice"
            or (has_begun and span.word == "no" and span not in participants)
            or (has_begun and span.word == "like" and not first_with(following, "time"))
            or (span.word == "called" and not first_with(spans[:at], "be"))
            or (span.word == "both" and first_with(spans, "not"))
            or (span.word == "to" and at and spans[at - 1].has("be") and first_with(following, "be", "start", "end"))
        ):
            yield span
        has_begun |= span.has("name", "role", *WH) and not span.has("filler", "ask", "embeds")


def _narrowing(spans: Sequence[Span], office: Sequence[Span | None]) -> Iterator[Span]:
    """In "the first executive president", a word that is harmless elsewhere narrows the office."""
    for span, after in pairwise(spans):
        if (
            span.has("person_kind")
            and not span.has("filler")
            and span.word != "human"
            and after in office
            and not after.word.startswith(("in ", "at "))
        ):
            yield span


def _parting_holder_from_title(
    spans: Sequence[Span], title: Span, subject: Span | None, participants: Sequence[Span]
) -> Iterator[Span]:
    """ "Alice was with the CEO", "Alice served the CEO", "Whom does the CEO serve?", "The CEO is in Oslo"."""
    at = spans.index(title)
    while at and (spans[at - 1] is subject or spans[at - 1].has(*_BEFORE_A_TITLE)):
        at -= 1
    before = spans[at - 1] if at and first_with(spans[: at - 1], "name", "he", "who") else None
    has_article = spans[at].word in ("the", "a") and not title.has("era", "post")
    if before and has_article and not first_with(spans, "ellipsis", "ask", "start"):
        is_object = before.word in _NOT_OF_PLACE or before.word.startswith(_NEEDS_AS)
        has_verb_after = any(span.has("hold") and not span.has("post") for span in spans[at:])
        is_subject = before.has("aux") and has_verb_after and not any(span.word == "as" for span in spans)
        if is_object or is_subject:
            yield before
    for verb, link, name in zip(spans, spans[1:], spans[2:], strict=False):
        if verb.has("be") and link.word in ("in", "at", "from", "with") and name in participants and name.is_name:
            yield link
