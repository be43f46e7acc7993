"""Refuses updates, SERVICE and FROM, and places syntax errors, before anything runs.

The parser that decides is the one that will run the query, since two parsers can disagree on where a comment or a
keyword ends. pyoxigraph keeps its parse tree to itself, so it is shown a copy with `service` and `from` respelt
wherever they occur. That changes nothing inside a name, string, IRI or comment: the copy fails to parse exactly when
one of them was a keyword. Its query grammar has no updates.
"""

import re
from itertools import accumulate, islice

from pyoxigraph import Literal, Store, Variable

from tkg.model import limits
from tkg.sparql.errors import QueryError
from tkg.sparql.terms import PREFIXES
from tkg.sparql.tokens import Token, position, tokenise

_R_OF_A_KEYWORD = re.compile(r"(?<=se)r(?=vice)|(?<=f)r(?=om)", re.IGNORECASE)
_SPARE_LETTERS = range(0x3400, 0xA000)
_ESCAPED_LETTER = re.compile(r"\\(?:u00|U000000)([4-7][0-9A-Fa-f])")
_UPDATES = ("INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH")
_REFUSALS = {
    "SERVICE": "SERVICE is refused, because a query may read only the capture; use `tkg capture fetch` for other facts",
    "FROM": "FROM is refused, because a query may read only the capture; leave it out, and choose one with --capture",
} | dict.fromkeys(
    _UPDATES, "updates are refused, because a capture never changes; use SELECT, ASK, CONSTRUCT or DESCRIBE"
)
_HINTS = {
    "Prefix not found": "declare its prefix with PREFIX",
    "variable that is unbound": "a selected variable is neither grouped nor aggregated",
    "IRI parsing failed": "an IRI must be absolute and well formed",
}
_INSIDE_OPERATOR_OR_NUMBER = re.compile(r"[&|^<>!.\d][&|^<>=\d]")
_OVERSHOOT = 32  # the parser reports a fault up to one keyword's length past where it is
_DEPTH = {"{": 1, "(": 1, "[": 1, "}": -1, ")": -1, "]": -1}


def check_query(text: str) -> None:
    """Raise QueryError unless `text` is a query that reads only the default graph of the store."""
    tokens = tokenise(text)
    if max(accumulate(_DEPTH.get(token.text, 0) for token in tokens), default=0) > limits.NESTING:
        raise QueryError(f"brackets are nested more than {limits.NESTING} deep; flatten the query.")
    if fault := _parse(text):
        raise QueryError(_refusal(text) or _syntax_error(text, tokens, fault))


def _parse(text: str) -> str | None:
    """The parser's complaint about the respelt text, if it has one."""
    used = set(text)
    spare = list(islice((chr(code) for code in _SPARE_LETTERS if chr(code) not in used), 3))
    if len(spare) < 3:
        raise QueryError("the query uses too many different characters; pass long text as a parameter.")
    respelt = _R_OF_A_KEYWORD.sub(lambda letter: spare[letter[0].isupper()], text)
    try:
        # Substituting a variable that the query lacks stops pyoxigraph between parsing and running.
        Store().query(respelt, prefixes=PREFIXES, substitutions={Variable(spare[2]): Literal("")})
    except SyntaxError as error:
        return str(error)
    except RuntimeError:
        pass
    return None


def _refusal(text: str) -> str | None:
    """Only words the message for a query that the parser has already turned down."""
    text = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), text)
    for token in tokenise(text):
        if token.keyword in _REFUSALS:
            return f"{position(text, token.start)}: {_REFUSALS[token.keyword]}."
    return None


def _syntax_error(text: str, tokens: list[Token], fault: str) -> str:
    hint = next((f"; {hint}" for sign, hint in _HINTS.items() if sign in fault), "")
    if token := _first_wrong_token(text, tokens, _offset(text, fault)):
        return f"{position(text, token.start)}: syntax error at {token.text[:40]!r}{hint}."
    for token in tokens:
        if token.kind == "string" and (len(token.text) == 1 or token.text[-1] != token.text[0]):
            return f"{position(text, token.start)}: syntax error; this quotation mark is never closed."
    end = position(text, tokens[-1].end if tokens else 0)
    return f"{end}: syntax error{hint or '; the query ends too soon'}."


def _first_wrong_token(text: str, tokens: list[Token], reported: int) -> Token | None:
    """The first token after which the parser will not read on through blank space."""
    for token in tokens:
        if token.end < reported - _OVERSHOOT or _INSIDE_OPERATOR_OR_NUMBER.match(text, token.end - 1):
            continue
        if token.start > reported:
            break
        head = text[: token.end] + " " * (2 * _OVERSHOOT)
        if (fault := _parse(head)) and _offset(head, fault) < len(head):
            return token
    return next((token for token in tokens if token.end > reported), None)


def _offset(text: str, fault: str) -> int:
    place = re.search(r"error at (\d+):(\d+)", fault)
    if not place:
        return len(text)
    return sum(len(line) + 1 for line in text.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1
