"""The words of `words/times.toml`, and what a token can be by itself."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tkg.language.chart import Edge
from tkg.language.tokens import Token, tokenize

_LONGEST_NUMBER = 8  # 20190304
_LARGEST_COUNT = 99_999
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th"})
_CLOCK_TOKENS = 10
_CLOCK_MARKS = frozenset(":.+-")
_BY_LENGTH = {3: "THREE_DIGITS", 8: "EIGHT_DIGITS"}
_JOINERS = {"-": "hyphen", ".": "point"}


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent.parent / "words" / name).read_text(encoding="utf-8"))


def _entries() -> Iterator[tuple[str, str, object]]:
    """Each wording, with its symbol and value."""
    data = _load("times.toml")
    for symbol, wordings in data["classes"].items():
        yield from ((wording, symbol, True) for wording in wordings)
    for symbol, table in data["values"].items():
        for key, wordings in table.items():
            value = int(key) if key.lstrip("-").isdigit() else key
            yield from ((wording, symbol, value) for wording in wordings)
    for holiday in _load("holidays.toml")["holidays"]:
        yield from ((wording, "HOLIDAY", holiday) for wording in holiday["names"])


_CORE_SYMBOLS = frozenset({
    "MONTH", "WEEKDAY", "WEEKDAYS", "SEASON", "SEASONS", "HOLIDAY", "UNIT", "NEAR_DAY", "DECADE_NAME", "TENS",
    "NTH_WORD", "SO_FAR", "END_OF_UNIT", "hundreds", "present", "thousand", "turn_of",
})  # fmt: skip
_PHRASES: dict[str, list[tuple[list[str], str, object]]] = {}
VOCABULARY: set[str] = {"t", *_ORDINAL_ENDINGS}
"""Every word that an expression can contain, digits aside."""
TRIGGERS: set[str] = {"nineteen", "eighteen"}
"""Every expression has digits or one of these."""

for _wording, _symbol, _value in _entries():
    _words = [token.word for token in tokenize(_wording)]
    _PHRASES.setdefault(_words[0], []).append((_words[1:], _symbol, _value))
    VOCABULARY.update(_words)
    if _symbol in _CORE_SYMBOLS:
        TRIGGERS.add(max(reversed(_words), key=len))

NEIGHBOURS = {name: frozenset(words) for name, words in _load("time_neighbours.toml").items()}


def edges_at(tokens: Sequence[Token], index: int) -> list[Edge]:
    word = tokens[index].word
    if word.isdecimal():
        return _number_edges(tokens, index)
    edges: list[Edge] = []
    for rest, symbol, value in _PHRASES.get(word, ()):
        stop = index + 1 + len(rest)
        if not rest or (stop <= len(tokens) and tokens[stop - 1].word == rest[-1] and _spell(tokens, index, rest)):
            edges.append((symbol, stop, value))
    if word in _JOINERS and touches(tokens, index) and touches(tokens, index + 1):
        edges.append((_JOINERS[word], index + 1, True))
    elif word == "t" and touches(tokens, index) and word_at(tokens, index + 1).isdecimal():
        edges.append(("clock", _end_of_clock(tokens, index + 2), True))
    return edges


def _end_of_clock(tokens: Sequence[Token], stop: int) -> int:
    """Where the T10:00:00.5+01:00 of a timestamp ends, given the index after its hour."""
    limit = stop + _CLOCK_TOKENS
    while stop < limit and touches(tokens, stop) and tokens[stop].word in _CLOCK_MARKS:
        if not (touches(tokens, stop + 1) and tokens[stop + 1].word.isdecimal()):
            break
        stop += 2
    return stop + (word_at(tokens, stop) == "z")


def _spell(tokens: Sequence[Token], index: int, rest: list[str]) -> bool:
    return all(tokens[at].word == word for at, word in enumerate(rest, index + 1))


def _number_edges(tokens: Sequence[Token], index: int) -> list[Edge]:
    digits, stop = tokens[index].word, index + 1
    if len(digits) > _LONGEST_NUMBER:
        return []
    number = int(digits)
    if word_at(tokens, stop) in _ORDINAL_ENDINGS and (touches(tokens, stop) or tokens[stop].word == "th"):
        return [("NTH", stop + 1, number)] if number else []
    edges: list[Edge] = [("DIGITS", stop, digits)]
    if number <= _LARGEST_COUNT:
        edges.append(("COUNT", stop, number))
    if len(digits) <= 2:
        edges.append(("TWO_DIGITS", stop, digits))
    elif len(digits) == 4 and 1000 <= number < 3000:
        edges.append(("YEAR", stop, number))
    elif len(digits) in _BY_LENGTH:
        edges.append((_BY_LENGTH[len(digits)], stop, digits))
    return edges


def word_at(tokens: Sequence[Token], index: int) -> str:
    """Empty beyond either end."""
    return tokens[index].word if 0 <= index < len(tokens) else ""


def touches(tokens: Sequence[Token], index: int) -> bool:
    """Whether a token was written with no space before it."""
    return 0 < index < len(tokens) and tokens[index - 1].end == tokens[index].start
