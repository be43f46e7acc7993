"""Words for how long, how often, how many and who most. They are cut out, and the rest is read as any other clause."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from tkg.claims.derived.amounts import counts_in, lengths_served
from tkg.language.lemmas import lemma
from tkg.language.patterns import deferred
from tkg.language.span import Span, first_with
from tkg.model.derived import Ranked, Stated

Kind = Literal["length", "spells", "times", "terms", "people", "holders", "age"]

_APART = r"separate|distinct|different|non-?\s?consecutive"
_IN_ALL = deferred(
    r"\b(?:in (?:total|all|history)|all told|altogether|overall|of all time|ever|to date|so far|until now|total|"
    r"combined|(?:the )?record for|on record|recorded|already)\b",
    re.IGNORECASE,
)
_OCCASIONS = rf"(?:(?P<apart>{_APART}) )?(?:(?P<terms>terms?)|(?P<spells>stints?|spells?)|times?|occasions?)\b"
_PEOPLE = r"people|persons|individuals|men and women"
_THE_NUMBER = r"what(?: is| was|'s) the (?:total )?number of"
_ASKING: list[tuple[Kind, re.Pattern[str]]] = [
    (kind, deferred(words, re.IGNORECASE))  # type: ignore[misc]
    for kind, words in (
        ("age", r"\bhow old\b|\b(?:at )?what age\b|\bwhat (?:is|was) the age of\b"),
        ("length", r"\b(?:for )?how long\b(?! ago| before| after)|\bhow much time\b"),
        ("length", r"\b(?:for )?how many (?P<unit>day|week|month|year|decade)s\b(?! ago| before| after| old)"),
        ("length", r"\bwhat (?:is|was) the (?:total )?(?:length|duration) of\b"),
        ("times", rf"\b(?:on )?how many {_OCCASIONS}|\bhow often\b"),
        ("people", rf"\b(?:how many|{_THE_NUMBER}) (?:(?:{_APART}) )?(?:{_PEOPLE})(?: who| that)?\b"),
        ("people", rf"\bhow many (?:{_APART})\b"),
        ("holders", rf"\bhow many\b|\b{_THE_NUMBER}\b"),
    )
]
_TIMES_HELD = deferred(rf"[- ]{_OCCASIONS}", re.IGNORECASE)
_OF_PEOPLE = deferred(rf" (?:(?P<apart>{_APART}) )?(?P<people>{_PEOPLE})?", re.IGNORECASE)
_PERIOD = r"(?:(?:amount|period|length) of time|(?:time|term)(?: in office)?|tenure|period|reign|stint|spell)"
_SERVING = rf"(?:[- ](?:serving|reigning|tenured|ruling|{_PERIOD}))?\b"
_RANKINGS: list[tuple[Ranked, re.Pattern[str]]] = [
    (ranked, deferred(words, re.IGNORECASE))
    for ranked, words in (
        (Ranked("length"), rf"\b(?:for )?(?:the )?longest{_SERVING}"),
        (Ranked("length"), r"\b(?:for )?(?:the )?most (?:time|years|days)\b|\blonger than any(?:one else| other)?\b"),
        (Ranked("length", most=False), rf"\b(?:for )?(?:the )?(?:shortest|briefest){_SERVING}"),
        (Ranked("length", most=False), r"\b(?:for )?(?:the )?(?:least (?:amount of )?time|fewest (?:years|days))\b"),
        (Ranked("times"), rf"\b(?:the )?most (?:(?:{_APART}) )?(?:times|often|stints|spells)\b"),
        (Ranked("age", most=False), r"\b(?:the )?youngest\b"),
        (Ranked("age"), r"\b(?:the )?oldest\b"),
    )
]  # fmt: skip
_MAY_TALLY = deferred(
    r"\b(?:how|age[ds]?|old|length|duration|number|longe(?:st|r)|shortest|briefest|most|least|fewest|youngest|oldest|"
    r"once|twice|thrice|times?|terms?|occasions?|stints?|spells?|days?|weeks?|months?|years?|decades?|century|people|"
    r"had|been)\b",
    re.IGNORECASE,
)
_SPENDING = ("last", "spend", "total", "tenure", "term", "time", "stint", "spell", "reign", "power")


class Tally(NamedTuple):
    kind: Kind
    rest: list[Span]
    stated: Stated | None = None
    """None when it is asked for."""
    unit: str | None = None
    """That of a bare number in the answer."""


def may_tally(spans: Sequence[Span]) -> bool:
    return _MAY_TALLY.search(spans[0].source, spans[0].start, _end_of(spans)) is not None


def _end_of(spans: Sequence[Span]) -> int:
    return max(span.end for span in spans)


def _search(pattern: re.Pattern[str], spans: Sequence[Span]) -> re.Match[str] | None:
    """Outside names: "The Longest Day"."""
    matches = pattern.finditer(spans[0].source, spans[0].start, _end_of(spans))
    return next((m for m in matches if not any(s.entities and s.start <= m.start() < s.end for s in spans)), None)


def _outside(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    return [span for span in spans if span.end <= start or end <= span.start]


def _unit_of(match: re.Match[str]) -> Kind:
    return "spells" if match["apart"] or match["spells"] else "terms" if match["terms"] else "times"


def without_totals(spans: Sequence[Span]) -> list[Span]:
    rest = list(spans)
    for match in _IN_ALL.finditer(spans[0].source, spans[0].start, _end_of(spans)) if spans else ():
        rest = [span for span in rest if span.entities or span in _outside([span], *match.span())]
    return rest


def tally_asked(spans: Sequence[Span]) -> Tally | None:
    for kind, pattern in _ASKING:
        if match := _search(pattern, spans):
            found = _unit_of(match) if kind == "times" else kind
            rest = _outside(spans, *match.span())
            return Tally(found, without_totals(rest), unit=match.groupdict().get("unit"))
    return None


def tally_stated(spans: Sequence[Span]) -> Tally | None:
    """Of one holder: "twice", "two separate terms", "for eight years"."""
    for start, end, stated in counts_in(spans):
        occasions = _TIMES_HELD.match(spans[0].source, end)
        if occasions and stated.right == (1, 1) and occasions[0].endswith("time"):
            continue  # "a one-time mayor"
        if occasions or stated.words.lower().endswith(("twice", "thrice", " once")):
            rest = _outside(spans, start, occasions.end() if occasions else end)
            return Tally(_unit_of(occasions) if occasions else "times", without_totals(rest), stated)
    for amount in lengths_served(spans):
        return Tally("length", without_totals(_outside(spans, amount.start, amount.end)), amount.stated)
    return None


def holders_stated(spans: Sequence[Span]) -> Tally | None:
    """ "X has had five mayors", "Five people have been mayor of X"."""
    for start, end, stated in counts_in(spans):
        people = _OF_PEOPLE.match(spans[0].source, end)
        following = [span for span in spans if span.start >= (people.end() if people else end)][:1]
        if people and (people["people"] or any(span.has("role") and span.word.endswith("s") for span in following)):
            rest = without_totals(_outside(spans, start, people.end()))
            return Tally("people" if people["people"] or people["apart"] else "holders", rest, stated)
    return None


def ranking_in(spans: Sequence[Span]) -> tuple[Ranked, list[Span]] | None:
    for ranked, pattern in _RANKINGS if not any(span.word.startswith("one of") for span in spans) else ():
        if (match := _search(pattern, spans)) and _ranks_terms(match, spans):
            return ranked, without_totals(_outside(spans, *match.span()))
    return None


def _ranks_terms(match: re.Match[str], spans: Sequence[Span]) -> bool:
    """ "The shortest president" is about height, and "the oldest" may be whoever lived longest."""
    following = next((span for span in spans if span.start >= match.end() and not span.has("filler")), None)
    if match[0].endswith("oldest"):
        return any(span.word == "to" and span.start > match.end() for span in spans)
    if not match[0].lower().endswith(("longest", "shortest", "briefest")):
        return True
    is_an_adverb = following is None or following.has("link", "mark", "time") or following.word == "as"
    serves = any(span.has("hold", "post", "era", "verb_ed", "verb_s") for span in spans if span.end <= match.start())
    return is_an_adverb and (serves or match[0].lower().startswith("for "))


def as_holding(spans: Sequence[Span], ranked: Ranked | None = None) -> list[Span]:
    """ "X's tenure as mayor lasted" and "X spent … as mayor" say of X only that X was mayor."""
    found = []
    for at, span in enumerate(spans):
        is_idle = not span.is_name and (lemma(span.word) in _SPENDING or span.word in ("in power", "time in office"))
        owns_a_term = span.has("possessive") and first_with(spans[at + 1 : at + 2], "era")
        is_the_title = span.has("role") and not any(s.has("role") and s is not span for s in spans)
        is_idle |= (
            ranked is not None and ranked.measure == "age" and span.has("start") and spans[at - 1].word == "to"
        )  # "the youngest to become"
        if span.word == "whose" and first_with(spans[at + 1 : at + 2], "era"):
            found.append(replace(span, word="who", cues={"who"}))
        elif is_idle and not is_the_title:
            found.append(replace(span, word="held", cues={"hold", *span.cues & {"era", "post"}}, wordings=()))
        elif not owns_a_term:
            found.append(span)
    return found
