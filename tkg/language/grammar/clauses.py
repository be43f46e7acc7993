"""A clause as the cheapest run of phrases and verbs. Some run always fits, so parsing never fails."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tkg.language.chart import Chart
from tkg.language.grammar.parts import ParsedClause, Phrase
from tkg.language.grammar.phrases import PHRASES, Node, Words
from tkg.language.grammar.word_classes import Classes, classes_of
from tkg.language.span import Span

_SHAPES_KEPT = 4096
_LONGEST_CLAUSE = 60
"""In words. Of a longer one, each stretch of that length is parsed by itself, which keeps parsing linear."""
_VERBS = ("VERB", "BASE_VERB", "PARTICIPLE")
_LINKING = ("BE", "DO", "HAVE", "PREPOSITION", "OPERATOR", "COMMA", "AND", "RELATIVE", "OPEN", "CLOSE")
_UNATTACHED = 9


class _State(NamedTuple):
    """What has been read, as far as it bears on what may follow."""

    last: str = ""
    has_verb: bool = False
    auxiliary: str = ""
    """One that still waits for its verb."""


class _Step(NamedTuple):
    symbol: str
    value: Node | Words


def parse_clause(spans: Sequence[Span]) -> ParsedClause:
    classed = [(span, classes) for at, span in enumerate(spans) if (classes := classes_of(spans, at))]
    predicate: list[Span] = []
    arguments: list[Phrase] = []
    others: dict[str, list[Span]] = {"OPERATOR": [], "": []}
    preposition = antecedent = None
    is_passive = after_be = False
    for start in range(0, len(classed), _LONGEST_CLAUSE):
        words, shape = zip(*classed[start : start + _LONGEST_CLAUSE], strict=True)
        for symbol, value in _cheapest_run(shape):
            if isinstance(value, Node):
                arguments.append(_phrase(value, words, preposition))
                preposition = None
                continue
            word = words[value.places[0]]
            antecedent = antecedent or (arguments[-1] if symbol == "RELATIVE" and arguments else None)
            preposition = word if symbol == "PREPOSITION" else None
            after_be = symbol == "BE" or (after_be and symbol not in ("DO", "HAVE", "RELATIVE"))
            is_passive |= bool(predicate) and word.word == "by"
            if symbol in _VERBS:
                is_passive |= after_be and not predicate and not word.word.partition(" ")[0].endswith("ing")
                predicate.append(word)
            elif symbol in others:
                others[symbol].append(word)
    operators, unattached = map(tuple, others.values())
    return ParsedClause(
        tuple(predicate), tuple(arguments), antecedent, operators, unattached, is_passive, preposition is not None
    )


def _phrase(node: Node, words: Sequence[Span], preposition: Span | None = None) -> Phrase:
    return Phrase(
        words[node.head],
        tuple([words[at] for at in node.modifiers]),
        tuple([words[at] for at in sorted(node.asides)]),
        tuple([_phrase(owner, words) for owner in node.owners]),
        preposition if node.joint is None else words[node.joint],
        None if node.article is None else words[node.article],
    )


@lru_cache(_SHAPES_KEPT)
def _cheapest_run(shape: tuple[Classes, ...]) -> tuple[_Step, ...]:
    """It depends on the words' classes alone, and few shapes make up most questions."""
    chart: Chart = {}
    for at in reversed(range(len(shape))):
        edges = [(name, at + 1, Words(cost, (at,))) for name, cost in shape[at]]
        PHRASES.extend(chart, (), at, [*edges, *((name.lower(), stop, value) for name, stop, value in edges)])
    runs: list[dict[_State, tuple[int, tuple[_Step, ...]]]] = [{_State(): (0, ())}, *({} for _ in shape)]
    for at in range(len(shape)):
        for step, stop in _steps(chart, at):
            for state, (so_far, run) in runs[at].items():
                cost, following = _after(state, step.symbol)
                cost += so_far + step.value.cost
                if following not in runs[stop] or cost < runs[stop][following][0]:
                    runs[stop][following] = (cost, (*run, step))
    return min(((cost + _cost_of_ending(state), run) for state, (cost, run) in runs[-1].items()), key=lambda r: r[0])[1]


def _steps(chart: Chart, at: int) -> Iterator[tuple[_Step, int]]:
    for symbol in ("PHRASE", *_VERBS, *_LINKING):
        for stop, value in chart[at].get(symbol, {}).items():
            yield _Step(symbol, value), stop
    yield _Step("", Words(_UNATTACHED, (at,))), at + 1


def _after(state: _State, symbol: str) -> tuple[int, _State]:
    """The cost of a step in this state, and the state that it leads to."""
    last, has_verb, auxiliary = state
    if symbol == "PHRASE":
        # "Was Ada the CEO?" has two in a row, and "Ada the CEO" seldom does.
        return (0 if last != "PHRASE" else 2 if auxiliary == "BE" else 5), _State(symbol, has_verb, auxiliary)
    if symbol in _VERBS:
        return _cost_of_verb(state, symbol), _State("VERB", True)
    if symbol in ("BE", "DO", "HAVE"):
        return 0, _State(symbol, has_verb, symbol)
    if symbol in ("RELATIVE", "AND"):
        follows_a_noun = last == "PHRASE" or (symbol == "AND" and last == "VERB")
        return (2 if follows_a_noun else _UNATTACHED), _State(symbol)
    return (2 if symbol in ("PREPOSITION", "COMMA", "OPEN") else 0), _State(symbol, has_verb, auxiliary)


def _cost_of_verb(state: _State, form: str) -> int:
    last, has_verb, auxiliary = state
    cost = (0 if last == "PREPOSITION" else 4 * has_verb) + (2 if last == "" else 0)
    if form == "BASE_VERB":
        return cost + (0 if auxiliary == "DO" and last != "DO" else 6 if auxiliary else 3)
    if form == "VERB":
        return cost + (4 if auxiliary else 0)
    return cost + (3 if auxiliary == "DO" else 0)


def _cost_of_ending(state: _State) -> int:
    return 5 if state.auxiliary == "DO" else 0 if state.has_verb or state.auxiliary else 3
