"""The words that change nothing. Each is judged by its place as well as by a list."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tkg.language.grammar import parse_clause
from tkg.language.span import WH, first_with
from tkg.linking.shaped.draft import Draft
from tkg.linking.shaped.relations import is_a_win, vocabulary_of
from tkg.linking.shaped.words import Word, between, listed_as

FUNCTION_WORDS = (
    "filler", "link", "be", "aux", "possessive", "ask", "ellipsis", "it", "there", "back", "inside", "reality",
    "answer", "aside", "during", "date", "time", "relative", *WH,
)  # fmt: skip
_DETERMINERS = ("the", "a", "an", "this", "that")
_CUSTOMER = r"\b(?:(?:do|did|would|will|should|can) (?:i|we|you|one)|(?:i|we|you|one) (?:can|could|should)|to)"
_INSTALLING = re.compile(rf"{_CUSTOMER} (?:install|download|get|use|run|upgrade to|be (?:on|running|using))\b", re.I)
_PAYING = re.compile(rf"{_CUSTOMER} (?:have to )?(?:pay|have paid|be paying)\b", re.I)
_RULED_OUT = re.compile(r"[,(] ?not [^,;()]+")


def set_aside_the_lead_in(draft: Draft) -> None:
    """ "Do you know" is outside the clause that asks."""
    at = next((at for at, span in enumerate(draft.spans) if span.has(*WH)), 0)
    lead = draft.spans[:at]
    if first_with(lead[-2:], "embeds", "ask") and not first_with(lead, "name", "role", "unsure", "pretend"):
        draft.take(word for word in draft.free if word.span in lead and not word.span.time)


def set_aside_what_is_ruled_out(draft: Draft) -> None:
    """ ", not the beta" only says what is not wanted."""
    if draft.clause.asks == "value" or (draft.clause.asks is None and not first_with(draft.spans, "be", "aux")):
        for match in _RULED_OUT.finditer(draft.text):
            draft.take(between(draft.free, *match.span()))


def read_asked_kind(draft: Draft) -> None:
    """The noun in "which physicist". With "first" or "last" it could narrow the winners, so it must be plain."""
    is_picked_out = any(word.is_in("latest") or word.span.ordinal == 1 for word in draft.free)
    for wh, word in pairwise(draft.words if not draft.timeline.has_figures else ()):
        is_a_kind = word.is_in("entrants") or (word.span.has("person_kind") and not is_picked_out)
        is_a_kind |= wh.word == "which" and not is_picked_out and _is_said_to_win(draft, word)
        if wh.word in ("which", "what") and word in draft.free and is_a_kind:
            draft.clause.is_loose = draft.timeline.value_type != "place"
            draft.take([word])


def _is_said_to_win(draft: Draft, noun: Word) -> bool:
    """Whatever wins a title is of its winners' kind: "which crew took it"."""
    verbs = [word for word in draft.words if word.start > noun.start and not word.span.has("be", "aux")][:1]
    pointing = {*vocabulary_of(draft.timeline).hints, *(phrase.split()[0] for phrase in listed_as("winning"))}
    wins = any(verb.base in pointing and not verb.is_in("prizes") for verb in verbs)
    return wins and is_a_win(draft.timeline) and not (noun.span.is_name or noun.is_in("losing") or noun.span.time)


def set_aside_the_customer(draft: Draft) -> None:
    """What one "should install" is the version, and what one "would pay" is the price."""
    if draft.timeline.shape != "state" or draft.clause.asks != "value":
        return
    if draft.timeline.value_type == "version":
        pattern = _INSTALLING if any(w.is_in("latest") for w in draft.words) else None
    else:
        pattern = _PAYING if "cost" in vocabulary_of(draft.timeline).hints else None
    for match in pattern.finditer(draft.text) if pattern else ():
        draft.take(between(draft.free, *match.span()))


def modifiers_of(draft: Draft, nouns: Sequence[Word]) -> list[Word]:
    """Unlisted words just before the relation's: "real GDP" and "deferred revenue" are other figures.

    So too before a title's name: "back-to-back World Cups".
    """
    starts = {noun.start for noun in nouns if not noun.span.has("link") and noun.word != "of"}
    return [
        word
        for word in draft.free
        if word.end + 1 in starts
        and word.word not in (*_DETERMINERS, "in", "at", "to")
        and not word.is_in("of_figures")
        if not word.span.has("link", "be", "aux", "possessive", "time", "ask", "there", "ellipsis", *WH)
        if not any(map(word.is_in, ("sizes", "of_events", "of_versions", "editions", "prizes", "passives")))
    ]


def adds_nothing(draft: Draft, word: Word) -> bool:
    span, timeline = word.span, draft.timeline
    if word.is_in("supposing") and not span.has("ask", "time") and not _is_plain(draft, word):
        return False
    if span.has("role") and word.word in ("in", "at", "for", "to"):  # the scanner joins "play in"
        return True
    if span.has(*FUNCTION_WORDS) and not span.has("not", "unsure", "doubt", "or"):
        return True
    if span.is_name and not timeline.has_figures and " " in span.word:
        return False
    if timeline.has_figures and word.is_in("kinds"):
        name = " ".join(each.word for each in draft.clause.subject.words)
        return not name or draft.says(f"{word.word} of {name}", f"{word.word} {name}")
    if word.word == "home" and timeline.has_figures:
        return draft.says("home to")
    if word.is_in("sizes"):
        return timeline.has_figures and draft.says(f"how {word.word}")
    if timeline.value_type == "version" and word.is_in("of_versions"):
        return True
    if word.base == "become" and timeline.shape == "state":
        return draft.clause.asks == "when"
    if word.word in listed_as("passives"):
        return any(each.span.has("be") for each in draft.words if each.start < word.start)
    if timeline.shape == "event":
        return _adds_nothing_to_an_event(draft, word)
    return word.is_in("of_figures")


def _adds_nothing_to_an_event(draft: Draft, word: Word) -> bool:
    if word.is_in("of_events") or word.is_in("editions") or word.is_in("prizes") or word.span.has("and"):
        return True
    at = draft.words.index(word)
    before, after = draft.words[max(at - 1, 0)], draft.words[at + 1 : at + 2]
    if word.word == "top":
        return any(each.is_in("prizes") for each in after)
    if word.base in ("put", "bring"):
        return not draft.timeline.editions and any(each.word == "out" for each in after)
    if word.is_in("parts") and before.word == "s":  # "the women's race"
        return True
    if any(each.word in ("of", "at") for each in after):
        return word.word == "name"
    is_picked_out = before.is_in("latest") or before.span.ordinal == 1 or before.word == "winning"
    if word.is_in("parts"):
        return before in draft.clause.subject.words or before.word in ("the", "that") or is_picked_out
    return word.is_in("entrants") and (
        is_picked_out or at == 0 or (not draft.timeline.editions and not draft.clause.asks)
    )


def _is_plain(draft: Draft, word: Word) -> bool:
    """ "Won by" and "is still" suppose nothing; "by how much" asks for a change."""
    if word.word == "by":
        return not draft.timeline.has_figures or not draft.says("by how")
    return word.word == "still" or (word.word == "all" and draft.timeline.has_figures)


def read_verb(draft: Draft, narrowing: Sequence[Word]) -> None:
    """Beside a figure that is called by its name, an unknown verb is harmless unless it tells of a change."""
    # The scanner takes the word after a number for its unit: "did 3.7 reach".
    verbs = [
        *parse_clause(draft.spans).predicate,
        *(s for s in draft.spans if draft.timeline.value_type == "version" and s.word[:1].isdigit()),
    ]
    draft.take(w for w in draft.free if w.span in verbs and not w.is_in("changing") and w not in narrowing)
