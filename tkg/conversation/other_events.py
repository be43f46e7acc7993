"""Signs that a question shares its words with an event that was told, and yet asks about another."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from tkg.language.lexicon import plain_words, stems
from tkg.language.span import Span, words_in

_TELLING = frozenset({"tell", "talk", "hear", "learn"})


def may_be_another(question: Sequence[Span], event: Sequence[Span], *, is_ahead: bool) -> bool:
    """`is_ahead` says that the event was still to come when it was told."""
    asked, told = _words(question), _words(event)
    return bool(
        stems(asked & plain_words("singling_out")) - stems(told)  # "my next visit"
        or (asked & plain_words("ending") and not told & plain_words("ended"))
        or ("about" in asked and stems(asked & _TELLING) - stems(told))
        or _only_leads_up(asked, event, is_ahead)
        or _is_anothers(question, event)
    )


def _words(spans: Sequence[Span]) -> set[str]:
    return words_in(span for span in spans if not span.has("time", "be"))


def _only_leads_up(asked: set[str], event: Sequence[Span], is_ahead: bool) -> bool:
    """ "The invitation came yesterday" and "I read about the wedding yesterday" do not date the wedding."""
    dated = _words(list(takewhile(lambda span: not span.time, event))) - asked
    if dated & plain_words("leading_up"):
        return True
    return not is_ahead and bool(
        "about" in _words(event) - asked or stems(dated & plain_words("arranging")) - stems(asked)
    )


def _is_anothers(question: Sequence[Span], event: Sequence[Span]) -> bool:
    """ "My birthday" is not "my sister's birthday", nor "I was born" "my mother was born"."""
    owned = {noun.word for mark, noun in pairwise(event) if mark.has("possessive")}
    if any(my.word == "my" and noun.word in owned for my, noun in pairwise(question)):
        return True
    asked, told = _words(question), _words(event)
    asked_kin, told_kin = asked & plain_words("kin"), told & plain_words("kin")
    if asked_kin:
        return bool(told_kin or "i" in told) and asked_kin.isdisjoint(told_kin)
    if asked & {"he", "she"}:
        return "i" in told and not told_kin and not asked & {"i", "my"}
    return "i" in asked and "born" in asked and bool(told_kin) and "i" not in told
