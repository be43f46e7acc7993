"""Gives a query's variables their values, wherever they are used.

pyoxigraph can substitute only variables that the query selects. So each group that uses a parameter gets a BIND from
a function that hands the engine the term itself: only the variable's name is ever added to the text that runs.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal as Kind

from pyoxigraph import Literal, NamedNode

from tkg.sparql.terms import PREFIXES
from tkg.sparql.tokens import Edit, Token, edited, tokenise

Value = NamedNode | Literal


def function_of(name: str) -> NamedNode:
    return NamedNode(f"urn:tkg:parameter:{name}")


def variables_of(text: str) -> set[str]:
    return {token.text[1:] for token in tokenise(text) if token.kind == "variable"}


def with_functions(text: str, names: Collection[str]) -> str:
    """The text to run, given a `function_of` each name."""
    calls = {name: f"{function_of(name)}()" for name in names}
    # COALESCE tells the planner that the variable is always bound, so that it seeks instead of scanning.
    return _bound(text, calls, lambda name: f" BIND(COALESCE({calls[name]}, 0) AS ?{name})")


def standalone(text: str, values: Mapping[str, Value]) -> str:
    """The query with its prefixes and values written out, for another SPARQL engine."""
    tokens = tokenise(text)
    used = {token.text.partition(":")[0] for token in tokens if token.kind == "name"}
    declared = {name.text[:-1] for word, name in pairwise(tokens) if word.keyword == "PREFIX"}
    prologue = "".join(f"PREFIX {prefix}: <{iri}>\n" for prefix, iri in PREFIXES.items() if prefix in used - declared)
    terms = {name: str(value) for name, value in values.items()}
    return prologue + _bound(text, terms, lambda name: f" VALUES ?{name} {{ {terms[name]} }}")


@dataclass
class _Block:
    """The inside of a pair of braces, or the whole text."""

    kind: Kind["query", "group", "template"]
    start: int = 0
    parentheses: int = 0
    names: set[str] = field(default_factory=set)
    where: "_Block | None" = None


def _bound(text: str, expressions: Mapping[str, str], binding: Callable[[str], str]) -> str:
    if not expressions:
        return text
    text = _in_long_form(text)
    blocks, edits = _find_uses(tokenise(text), expressions)
    for block in blocks:
        if block.where:
            block.where.names |= block.names
        if block.kind == "group":
            edits.append((block.start, block.start, "".join(map(binding, sorted(block.names)))))
    return edited(text, edits)


def _find_uses(tokens: list[Token], expressions: Mapping[str, str]) -> tuple[list[_Block], list[Edit]]:
    """Every block with the parameters that it names, outermost first, and the uses that no BIND can reach."""
    blocks = [_Block("query")]
    inside = blocks.copy()
    edits: list[Edit] = []
    for index, token in enumerate(tokens):
        block, name = inside[-1], token.text[1:]
        if token.text == "{":
            blocks.append(_open_block(block, tokens, index))
            inside.append(blocks[-1])
        elif token.text == "}" and len(inside) > 1:
            inside.pop()
        elif token.text in ("(", ")"):
            block.parentheses += 1 if token.text == "(" else -1
        elif token.kind == "variable" and name in expressions:
            if block.kind == "query" and block.parentheses and _takes_expression(tokens, index):
                edits.append((token.start, token.end, expressions[name]))  # grouping would hide a bound variable
            else:
                (inside[0] if block.kind == "template" else block).names.add(name)
    return blocks, edits


def _open_block(outer: _Block, tokens: list[Token], index: int) -> _Block:
    if tokens[index - 1].keyword == "CONSTRUCT":
        return _Block("template")
    is_subquery = any(token.keyword == "SELECT" for token in tokens[index + 1 : index + 2])
    block = _Block("query" if is_subquery else "group", tokens[index].end)
    if outer.kind == "query" and not outer.parentheses and not outer.where:
        outer.where = block
    return block


def _takes_expression(tokens: list[Token], index: int) -> bool:
    return tokens[index - 1].keyword != "AS" and tokens[index - 2].keyword not in ("BOUND", "VALUES")


def _in_long_form(text: str) -> str:
    """`CONSTRUCT WHERE` and a bare `DESCRIBE` have no group that could take a BIND."""
    tokens = tokenise(text)
    if not any(token.text == "{" for token in tokens):
        end = next((token.start for token in tokens if token.keyword in ("ORDER", "LIMIT", "OFFSET")), len(text))
        return f"{text[:end]}\nWHERE {{ }} {text[end:]}"
    for first, second in pairwise(tokens):
        if (first.keyword, second.keyword) == ("CONSTRUCT", "WHERE"):
            close = next((token.end for token in tokens if token.text == "}"), second.end)
            return text[: first.end] + text[second.end : close] + text[first.end :]
    return text
