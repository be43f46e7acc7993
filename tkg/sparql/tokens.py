"""Just enough of SPARQL's tokens to find variables, braces and keywords outside strings, IRIs and comments."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tkg.sparql.terms import PREFIXES

Edit = tuple[int, int, str]
"""The start and end of some text, and what replaces it."""

_NAME = r"\w\u00b7\u0300-\u036f\u203f\u2040"
# A string may be unclosed, so that no quote makes the scan start over.
_TOKEN = re.compile(
    rf"""(?P<comment>\#[^\r\n]*)
      | (?P<string>"{{3}}(?:[^"\\]|\\.|"(?!""))*+(?:"{{3}})? | '{{3}}(?:[^'\\]|\\.|'(?!''))*+(?:'{{3}})?
                 | "(?:[^"\\\r\n]|\\.)*+"? | '(?:[^'\\\r\n]|\\.)*+'?)
      | (?P<iri><[^<>"{{}}|^`\x00-\x20]*+>)
      | (?P<variable>[?$][{_NAME}]+)
      | (?P<name>[@{_NAME}-]*+:(?:[{_NAME}:%-]|\\.|\.(?=[{_NAME}:%-]))*+)
      | (?P<word>[@{_NAME}-]+)
      | (?P<mark>\S)""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def keyword(self) -> str | None:
        return self.text.upper() if self.kind == "word" else None


def tokenise(text: str) -> list[Token]:
    found = (Token(str(match.lastgroup), match[0], match.start()) for match in _TOKEN.finditer(text))
    return [token for token in found if token.kind != "comment"]


def iris_of(tokens: list[Token]) -> list[str | None]:
    """The IRI that each token stands for, if any, under the query's own prefixes and ours."""
    declared = {
        name.text[:-1]: iri.text[1:-1]
        for word, name, iri in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if word.keyword == "PREFIX"
    }
    prefixes = PREFIXES | declared

    def iri_of(token: Token) -> str | None:
        prefix, _, local = token.text.partition(":")
        if token.kind == "name" and prefix in prefixes:
            return prefixes[prefix] + local.replace("\\", "")
        return token.text[1:-1] if token.kind == "iri" else None

    return list(map(iri_of, tokens))


def edited(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]


def position(text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"
