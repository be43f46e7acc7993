"""Finds the time expressions in a list of tokens."""

from collections.abc import Sequence

from tkg.language.chart import Chart

# Each of these adds its rules. `numeric` comes first, and brings the rules and unions that the others build on.
from tkg.language.times import numeric, parts, ranges, relative, shifts  # noqa: F401
from tkg.language.times.expression import TimeExpression
from tkg.language.times.grammar import GRAMMAR
from tkg.language.times.guards.digits import stands_apart
from tkg.language.times.lexicon import TRIGGERS, VOCABULARY, edges_at
from tkg.language.tokens import Token

_WHOLE_EXPRESSIONS = ("TIME", "RANGE", "BOUND")  # of two equally long, the first is taken


def find_times(tokens: Sequence[Token]) -> list[TimeExpression]:
    """The longest expressions, in order and without overlap."""
    found: list[TimeExpression] = []
    done = 0
    for index in [at for at, token in enumerate(tokens) if token.word in TRIGGERS or token.word.isdecimal()]:
        if index >= done:
            first, stop = _run_around(tokens, index, done)
            found += _expressions_in(tokens, first, stop)
            done = max(stop, found[-1].stop) if found else stop
    return found


def _run_around(tokens: Sequence[Token], index: int, floor: int) -> tuple[int, int]:
    """The stretch of tokens around one that could all belong to a time."""
    first, stop = index, index + 1
    while first > floor and tokens[first - 1].word in VOCABULARY:
        first -= 1
    while stop < len(tokens) and (tokens[stop].word in VOCABULARY or tokens[stop].word.isdecimal()):
        stop += 1
    return first, stop


def _expressions_in(tokens: Sequence[Token], first: int, stop: int) -> list[TimeExpression]:
    chart: Chart = {}
    for index in range(stop - 1, first - 1, -1):
        GRAMMAR.extend(chart, tokens, index, edges_at(tokens, index))
    found = []
    while first < stop:
        longest = _longest_at(chart, tokens, first)
        if longest:
            found.append(longest)
        first = longest.stop if longest else first + 1
    return found


def _longest_at(chart: Chart, tokens: Sequence[Token], first: int) -> TimeExpression | None:
    longest = None
    starting = chart[first]
    for symbol in _WHOLE_EXPRESSIONS:
        if symbol in starting:
            for stop, time in starting[symbol].items():
                if (longest is None or stop > longest.stop) and stands_apart(tokens, first, stop):
                    longest = TimeExpression(first, stop, time)
    return longest
