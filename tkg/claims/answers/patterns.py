"""The ways in which a clause gives a name as the holder, as rules for the chart parser over an `Outline`'s parts."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tkg.claims.answers.parts import Part
from tkg.language.chart import Chart, Grammar

_OUTLINES_KEPT = 4096
_LONGEST = 60
"""In parts. What a clause asserts is at its start."""


class Force(IntEnum):
    STATED = 0
    """ "The CEO is Alice"."""
    BARE = 1
    """ "Alice", "It was Alice"."""
    IMPLIED = 2
    """ "Alice took over in 2019"."""
    UNCLEAR = 3
    """Named in a way that was not read."""
    DENIED = 4


class Match(NamedTuple):
    force: Force
    names: range
    stop: int
    """Where the words that were read end."""


_RULES = Grammar(cost=lambda value: value.start * _LONGEST - value.stop if isinstance(value, range) else 0)


def _phrase(symbol: str, *patterns: str) -> None:
    _RULES.rule(symbol, *patterns)(lambda: True)


@_RULES.rule("MORE_NAMES", "and|or NAME MORE_NAMES?")
@_RULES.rule("LIST", "NAME|NOBODY MORE_NAMES?")
def _listed(first: range, rest: range | None) -> range:
    return range(first.start, (rest or first).stop)


@_RULES.rule("NAMES", "OR? LIST")
def _either(either: range | None, names: range) -> range:
    return range((either or names).start, names.stop)


_phrase("owner", "subject|name possessive")
_phrase("words", "word word?")
_phrase("titles", "former|other_office|office titles?")
_phrase("title", "owner words? titles?", "words titles?", "titles")
_phrase("setting", "subject|link|and setting?")

# "The CEO is Alice", "CEO Alice", "It is led by Alice", "He plays for Acme"
_phrase("lead_in", "it|he|subject|link|be lead_in?", "word lead_in")
_phrase("of_what", "subject|link|office|he|it of_what?", "subject|he be of_what?")
_phrase("the_office", "lead_in? possessive|former? office of_what?")
_phrase("attribution", "beside name")
_phrase("copula", "be not? link?", "not")
_phrase("restart", "it|office be")
_phrase("office_is", "attribution? the_office copula? restart?")
_RULES.alias("OFFICE_FIRST", "office_is owner? titles? NAMES")

# "Alice is the CEO", "Alice runs Acme", "Alice is the founder and CEO"
_phrase("it_is", "it be")
_phrase("origin", "link|beside name")
_phrase("nouns", "word|other_office nouns?")
_phrase("also", "nouns and", "nouns link|beside name|word and")
_phrase("before_the_office", "it? link be?", "also", "words and?", "and", "it be?")
_phrase("is", "not? be not? before_the_office?")
_phrase("whose", "subject|possessive whose?")
_phrase("is_the_office", "is? whose? former? office")
_RULES.alias("NAME_FIRST", "setting? it_is? title? NAMES origin? is_the_office")

# "Alice", "It was Alice", "Alice of Norway", "Alice did"
_phrase("circumstance", "word|it|link|name circumstance?")
_phrase("it_was", "he|possessive? it|he possessive? be not?", "it", "be not?", "not")
_phrase("opening", "link? subject it_was?", "link|beside circumstance it be not?", "it_was")
_phrase("did", "not? be not? it?")
_RULES.alias("ALONE", "and? opening? known_as|link? title? NAMES")
_RULES.alias("ALONE_AND_DID", "ALONE did")

# "Alice took over", "Alice succeeded Bob"
_RULES.alias("TOOK_OVER", "setting? title? NAMES be? started|order")

# "The CEO in your story would be Alice"
_RULES.alias("FOR_YOU", "the_office yours be NAMES")


def _ends_an_office(rest: Sequence[Part]) -> bool:
    """Not "the CEO's rival", "CEO deputy", or the subject of another verb."""
    following = next((part for part in rest if part is not Part.WORD), None)
    return following is not Part.BE and not (rest and rest[0] in (Part.POSSESSIVE, Part.OTHER_OFFICE))


def _ends_a_bare_name(rest: Sequence[Part]) -> bool:
    is_followed_by_a_name = rest[:2] == (Part.NOT, Part.NAME) or rest == (Part.NAME,)
    return not rest or rest[0] in (Part.LINK, Part.BESIDE, Part.KNOWN_AS) or is_followed_by_a_name


_CLAUSES: tuple[tuple[str, Force, Callable[[Sequence[Part]], bool]], ...] = (
    ("OFFICE_FIRST", Force.STATED, lambda rest: not rest or rest[0] not in (Part.POSSESSIVE, Part.OFFICE)),
    ("NAME_FIRST", Force.STATED, _ends_an_office),
    ("ALONE_AND_DID", Force.BARE, lambda rest: not rest),
    ("ALONE", Force.BARE, _ends_a_bare_name),
    ("TOOK_OVER", Force.IMPLIED, lambda _: True),
    ("FOR_YOU", Force.IMPLIED, lambda rest: not rest),
)
"""In order of preference, each with what may follow it."""


@lru_cache(_OUTLINES_KEPT)
def match(parts: tuple[Part, ...]) -> Match | None:
    """The pattern with which the clause begins."""
    chart: Chart = {}
    for at in reversed(range(min(len(parts), _LONGEST))):
        edges = [(symbol, at + 1, range(at, at + 1)) for symbol in (parts[at].value, parts[at].name)]
        _RULES.extend(chart, (), at, edges)
    for symbol, force, may_precede in _CLAUSES if parts else ():
        found = [
            Match(force, names, stop) for stop, names in chart[0].get(symbol, {}).items() if may_precede(parts[stop:])
        ]
        if found:
            return min(found, key=lambda each: (each.names.start, -each.names.stop, -each.stop))
    return None
