"""Words that only their neighbours explain, such as whether 's is a verb or a lower-case word is a surname."""

from collections.abc import Sequence, Set

from tkg.graph.countries import other_names
from tkg.language.lemmas import is_common_word
from tkg.language.span import NAME, UNREAD, WH, Span, first_with

_AFTER_IS = frozenset({"the", "a", "been", "not", "still", "in", "on", "at", "just", "now"})
_POINTING = frozenset({"that", "this", "those", "these", "same"})
_BACK = frozenset({"back"})
_ORDINAL = frozenset({"ordinal"})
_APPROXIMATE = frozenset({"around", "about", "circa", "roughly", "approximately"})
_LONGEST_GAP = 5
_SHORTEST_LIFE = 40


def settle(spans: list[Span]) -> None:
    has_capitals = any(span.is_name and span.text[0].isupper() for span in spans[1:])
    for at, span in enumerate(spans):
        if "surname" in span.cues and not has_capitals:
            span.cues = NAME
        elif has_capitals and span.is_name and _is_a_plain_word(spans, at):
            span.cues, span.entities = UNREAD, ()
        elif span.word == "' s" and at:
            span.cues = _as_verb_or_possessive(spans, at)
        elif span.word == "at the time" and [each.word for each in spans[at + 1 : at + 2]] in (["i"], ["we"]):
            span.cues = {"during"}  # "at the time we met"
        elif span.text == "us" and at and _is_a_pronoun(spans, at):
            span.cues, span.entities = {"i"}, ()
        elif span.has("yes", "nope") and at and spans[at - 1].word in ("in", "of") and span.text.istitle():
            span.cues = UNREAD  # a title begins here
        elif at and span is spans[-1] and span.has("unread") and len(span.text) == 2 and spans[at - 1].has("back"):
            span.cues = {"filler"}  # another language's polite particle
        elif span.word == "after" and at and spans[at - 1].word.startswith("look"):
            span.cues = {"link"}
        elif span.word == "name" and at == 0 and [each.word for each in spans[1:2]] == ["the"]:
            span.cues, span.wordings = {"ask"}, ()
        elif span.word == "how" and first_with(spans[at + 1 : at + 2], "be") and _asks_a_name(spans[at:]):
            span.cues = {"who"}  # "How is the president called?", as many languages put it
        elif span.has(*WH) and (emphasis := _emphasis(spans[at + 1 : at + 4])):
            for word in emphasis:
                word.cues = {"filler"}
        elif "period" in span.cues and at:
            _point_back(spans, at)
        elif span.time and at > 1 and _is_a_lifespan(spans, at):
            span.cues, span.time = {"filler"}, None
        elif "fickle" in span.cues:
            _settle_word(spans, at)


def _is_a_plain_word(spans: Sequence[Span], at: int) -> bool:
    """Where other names have capitals, "go" is no language and "heat" no team, unless a relation's words say so."""
    span = spans[at]
    if not span.text.isalpha() or not span.text.islower() or span.word in other_names().same:
        return False
    beside_a_relation = first_with([*spans[max(at - 2, 0) : at], *spans[at + 1 : at + 3]], "role")
    return not beside_a_relation and is_common_word(span.word)


def _is_a_pronoun(spans: Sequence[Span], at: int) -> bool:
    """ "Settle this for us:", but not "president of us" or "for us president"."""
    following = spans[at + 1 : at + 2]
    return spans[at - 1].word not in ("of", "in", "the") and bool(first_with(following, "mark", *WH))


def _asks_a_name(spans: Sequence[Span]) -> bool:
    return any(span.word in ("called", "name of") for span in spans)


def _emphasis(following: Sequence[Span]) -> Sequence[Span]:
    """ "Who the heck was", "who on earth ran"."""
    if [span.word for span in following] == ["in", "the", "world"]:
        return following
    if len(following) < 3 or following[0].word not in ("the", "on") or not following[1].has("unread"):
        return ()
    is_a_clause_of_its_own = following[0].word == "the" and following[2].has("be") and len(following[1].word) > 4
    return following[:2] if following[2].has("be", "aux", "verb_ed", "verb_s") and not is_a_clause_of_its_own else ()


def _is_a_lifespan(spans: Sequence[Span], at: int) -> bool:
    """ "Ada Ray (1911-2004)"."""
    if spans[at - 1].word != "(" or not spans[at - 2].is_name:
        return False
    years = spans[at].years
    return len(years) == 2 and years[1] - years[0] >= _SHORTEST_LIFE


def _as_verb_or_possessive(spans: Sequence[Span], at: int) -> Set[str]:
    following = spans[at + 1].word if at + 1 < len(spans) else ""
    is_verb = spans[at - 1].has(*WH, "he", "it") or following.partition(" ")[0] in _AFTER_IS
    return {"be", "present"} if is_verb else {"possessive"}


def _point_back(spans: Sequence[Span], at: int) -> None:
    """ "Over that whole stretch", "in my play"."""
    start = at - 1 - (at > 1 and spans[at - 1].has("whole"))
    if spans[start].word.rpartition(" ")[2] in _POINTING and not first_with(spans[at + 1 : at + 2], "name", "role"):
        for span in spans[start : at + 1]:
            span.cues = _BACK


def _settle_word(spans: Sequence[Span], at: int) -> None:
    span, following = spans[at], spans[at + 1 : at + 2]
    before = spans[at - 1].word if at else ""
    span.cues = span.cues - {"fickle"} or UNREAD
    if span.word == "moved to" and not first_with(spans[at + 1 : at + 3], "time", "ordinal"):
        span.cues, span.word = UNREAD, "moved"  # to a place, not to another day
    elif span.word == "its" and first_with(following, "role", "ordinal", "current"):
        has_other_verb = first_with([each for each in spans[max(at - 8, 0) : at + 8] if each is not span], "be")
        span.cues = {"there"} if has_other_verb and has_other_verb.word != "as" else span.cues
    elif span.word.startswith("got") and before in ("' s", "has", "have", "whos"):
        span.cues = {"hold", "post"} if " " in span.word else {"hold"}
    elif span.word in ("original", "founding") and first_with(spans[at + 1 : at + 3], "role"):
        span.cues, span.ordinal = _ORDINAL, 1
    elif span.word in ("number", "#") and following and following[0].word.isdecimal() and len(following[0].word) < 4:
        span.cues = {"filler"}
        following[0].cues, following[0].ordinal = _ORDINAL, int(following[0].word)
    elif span.word in _APPROXIMATE and following and following[0].time:
        # "An essay about 2003" gives a subject, and "about ten years ago" a time.
        if span.word != "about" or before == "in" or following[0].word.endswith(" ago"):
            span.cues, following[0].cues = {"filler"}, {*following[0].cues, "approximate"}
    elif span.word == "under" and (first_with(following, *WH) or before in ("is", "was", "were", "are", "been")):
        span.cues = {"link"}
    elif span.word == "whose" and following and following[0].has("era") and following[0].has("role"):
        span.cues = {"who"}  # "under whose leadership"
    elif span.word == "from" and all(each.has("name", "who", "he") for each in following):
        _join_taking_from(spans[max(at - _LONGEST_GAP, 0) : at], span)


def _join_taking_from(before: Sequence[Span], link: Span) -> None:
    """In "took over the presidency from", the last word is the one that tells of succession."""
    verb = first_with(before, "taking")
    if verb and first_with(before[before.index(verb) :], "role", "post", "immediately", "time"):
        verb.cues, link.cues = verb.cues & {"verb_ed", "verb_s"} | {"aux"}, {"succeed"}
