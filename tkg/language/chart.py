"""A bottom-up parser for rules such as `MONTH the? DAY`.

An upper-case symbol hands its value to the rule's function; a lower-case one is a class of words that only has to be
there. `?` makes a symbol optional (its value is then None), and `|` offers a choice.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple, TypeVar

from tkg.language.tokens import Token

Guard = Callable[[Sequence[Token], int, int], bool]
"""Whether the words around tokens[first:stop] allow a reading."""
Edge = tuple[str, int, Any]
"""A symbol, the index at which it stops, and its value."""
Chart = dict[int, dict[str, dict[int, Any]]]
"""Values by first token, symbol and stop."""

_Slots = tuple[int | None, ...] | None
"""Which of the matched values a function takes; None for all of them."""
_Build = TypeVar("_Build", bound=Callable[..., object])
_LONGEST = 32  # tokens in one expression; the bound keeps parsing linear


class _Action(NamedTuple):
    symbol: str
    build: Callable[..., object]
    slots: _Slots
    guard: Guard | None


class _Node(NamedTuple):
    children: dict[str, "_Node"]
    """By the symbol that a rule wrote."""
    following: dict[str, list["_Node"]]
    """By the symbol that is found in text: a union's node is listed under each of its members."""
    actions: list[_Action]


class Grammar:
    """Rules, held as a trie over their symbols."""

    def __init__(self, cost: Callable[[Any], int] | None = None) -> None:
        self._cost = cost
        self._root = _Node({}, {}, [])
        self._unions: dict[str, list[str]] = {}

    def rule(self, symbol: str, *patterns: str, when: Guard | None = None) -> Callable[[_Build], _Build]:
        """Make `symbol` from any of the patterns. The function may return None to refuse the match."""

        def register(build: _Build) -> _Build:
            for pattern in patterns:
                for path, slots in _expand(pattern):
                    self._node_at(path).actions.append(_Action(symbol, build, slots, when))
            return build

        return register

    def alias(self, symbol: str, *patterns: str, when: Guard | None = None) -> None:
        """A rule that passes on the one value in its pattern."""
        self.rule(symbol, *patterns, when=when)(lambda value: value)

    def union(self, symbol: str, members: str) -> None:
        """Let later rules write `symbol` for any of the members. Unlike an alias it costs nothing until it is used."""
        self._unions[symbol] = members.split("|")

    def _node_at(self, path: Iterable[str]) -> _Node:
        node = self._root
        for symbol in path:
            if symbol not in node.children:
                node.children[symbol] = _Node({}, {}, [])
                for member in self._unions.get(symbol, [symbol]):
                    node.following.setdefault(member, []).append(node.children[symbol])
            node = node.children[symbol]
        return node

    def extend(self, chart: Chart, tokens: Sequence[Token], first: int, agenda: list[Edge]) -> None:
        """Add all that starts at `first`, given its words' edges and a chart filled in to its right.

        Of two readings of the same tokens as the same symbol, the cheaper is kept, or else the one found first.
        """
        found: dict[str, dict[int, Any]] = {}
        chart[first] = found
        starts, cost = self._root.following, self._cost
        for symbol, stop, value in agenda:
            if symbol not in found:
                found[symbol] = {stop: value}
            elif stop not in found[symbol] or (cost and cost(value) < cost(found[symbol][stop])):
                found[symbol][stop] = value
            else:
                continue
            for node in starts.get(symbol, ()):
                if node.actions or stop in chart:
                    _advance(node, (value,), chart, tokens, first, stop, agenda)


def _advance(
    node: _Node,
    values: tuple[Any, ...],
    chart: Chart,
    tokens: Sequence[Token],
    first: int,
    stop: int,
    agenda: list[Edge],
) -> None:
    """Apply the rules that end at this node, and follow those that go on."""
    _, following, actions = node
    for symbol, build, slots, guard in actions:
        if guard is None or guard(tokens, first, stop):
            value = build(*values) if slots is None else build(*[None if at is None else values[at] for at in slots])
            if value is not None:
                agenda.append((symbol, stop, value))
    if following and stop in chart:
        for symbol, stops in chart[stop].items():
            if symbol in following:
                for child, (end, value) in product(following[symbol], stops.items()):
                    if end - first <= _LONGEST:
                        _advance(child, (*values, value), chart, tokens, first, end, agenda)


def _expand(pattern: str) -> Iterable[tuple[list[str], _Slots]]:
    """Each sequence of symbols that the pattern allows, with the positions of its values."""
    parts = pattern.split()
    choices = [[*part.rstrip("?").split("|"), *([""] if part.endswith("?") else [])] for part in parts]
    valued = [part[0].isupper() for part in parts]
    for chosen in product(*choices):
        path: list[str] = []
        slots = []
        for symbol, has_value in zip(chosen, valued, strict=True):
            if has_value:
                slots.append(len(path) if symbol else None)
            if symbol:
                path.append(symbol)
        yield path, None if slots == list(range(len(path))) else tuple(slots)
