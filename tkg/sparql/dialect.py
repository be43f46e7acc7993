"""Habits that Wikidata's query service allows: its label service, English labels, and days compared with instants."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tkg.sparql.terms import expanded
from tkg.sparql.tokens import Edit, Token, edited, iris_of, tokenise

_ENGLISH = f"<{expanded('skos:prefLabel')}>"
_DAY = re.compile(r"""(["'])-?\d{4,}-\d\d-\d\d\1""", re.ASCII)
_MOST_SERVICES = 16  # any more are refused, as other services are


class _Service(NamedTuple):
    """Places in the list of tokens."""

    first: int
    last: int
    group_end: int


def without_label_service(text: str) -> str:
    """With blanks in its place, so that a fault elsewhere keeps its line and column."""
    tokens = tokenise(text)
    return edited(text, [_blanked(text, tokens, service) for service in islice(_services(tokens), _MOST_SERVICES)])


def in_plain_sparql(text: str) -> str:
    """The same query in plain SPARQL over the view, whose `rdfs:label` has no language."""
    tokens = tokenise(text)
    services = list(islice(_services(tokens), _MOST_SERVICES))
    edits = [_blanked(text, tokens, service) for service in services]
    for service in services:
        end = tokens[service.group_end].start
        edits.append((end, end, "".join(_lookup(*pair) for pair in _wanted(tokens, service))))
    kept = [index for index in range(len(tokens)) if not any(one.first <= index <= one.last for one in services)]
    if _asks_for_english([tokens[index] for index in kept]):
        iris, template_end = iris_of(tokens), _template_end(tokens)
        labels = [tokens[index] for index in kept if index > template_end and iris[index] == expanded("rdfs:label")]
        edits += [(label.start, label.end, _ENGLISH) for label in labels]
    return edited(text, [*edits, *_days_as_instants(tokens, set(kept))])


def _days_as_instants(tokens: list[Token], kept: set[int]) -> Iterator[Edit]:
    """A day is no valid `xsd:dateTime`, and an `xsd:date` compares with none. Only the tkg: terms have dates."""
    iris = iris_of(tokens)
    loose = {expanded("xsd:dateTime")}
    uses = {prefix for prefix in ("p:", "tkg:") for iri in iris if iri and iri.startswith(expanded(prefix))}
    if uses == {"p:"}:
        loose.add(expanded("xsd:date"))
    for index, token in enumerate(tokens[:-3]):
        if index in kept and _DAY.fullmatch(token.text) and tokens[index + 1].text == "^" and iris[index + 3] in loose:
            yield token.start, tokens[index + 3].end, f'"{token.text[1:-1]}T00:00:00Z"^^<{expanded("xsd:dateTime")}>'


def _services(tokens: list[Token]) -> Iterator[_Service]:
    iris = iris_of(tokens)
    for first, token in enumerate(tokens[:-3]):
        name = first + 1 + (tokens[first + 1].keyword == "SILENT")
        if token.keyword == "SERVICE" and iris[name] == expanded("wikibase:label") and tokens[name + 1].text == "{":
            last = _closing(tokens, name + 2)
            if last and (group_end := _closing(tokens, last + 1)):
                yield _Service(first, last + (tokens[last + 1].text == "."), group_end)


def _closing(tokens: list[Token], start: int) -> int | None:
    """The brace that closes the group in which `start` lies."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += {"{": 1, "}": -1}.get(tokens[index].text, 0)
        if depth < 0:
            return index
    return None


def _blanked(text: str, tokens: list[Token], service: _Service) -> Edit:
    """An empty group is left, since the service may have parted two patterns that have no full stop between them."""
    start, end = tokens[service.first].start, tokens[service.last].end
    return start, end, "{}" + "".join(each if each in "\r\n" else " " for each in text[start + 2 : end])


def _wanted(tokens: list[Token], service: _Service) -> list[tuple[str, str]]:
    """Each variable with the one for its label: as the service lists them, or else `?xLabel` for `?x`."""
    inside, iris = range(service.first, service.last - 1), iris_of(tokens)
    listed = [
        (tokens[index].text[1:], tokens[index + 2].text[1:])
        for index in inside
        if tokens[index].kind == tokens[index + 2].kind == "variable" and iris[index + 1] == expanded("rdfs:label")
    ]
    names = dict.fromkeys(token.text[1:] for token in tokens if token.kind == "variable")
    # Those that the group uses, it binds itself.
    bound = {token.text[1:] for token in tokens[_opening(tokens, service.first) : service.group_end]}
    return listed or [(name, f"{name}Label") for name in names if f"{name}Label" in names.keys() - bound]


def _opening(tokens: list[Token], start: int) -> int:
    depth = 0
    for index in reversed(range(start)):
        depth += {"}": 1, "{": -1}.get(tokens[index].text, 0)
        if depth < 0:
            return index
    return 0


def _lookup(name: str, label: str) -> str:
    """An unbound variable would match everything that has a label, so a stand-in is looked up in its place."""
    return (
        f" BIND(COALESCE(?{name}, 0) AS ?_{label}Of) OPTIONAL {{ ?_{label}Of {_ENGLISH} ?_{label} }}"
        f' BIND(COALESCE(?_{label}, REPLACE(STR(?{name}), "^{expanded("wd:")}", "")) AS ?{label}) '
    )


def _asks_for_english(tokens: list[Token]) -> bool:
    """A query that also allows for no language is left as it is."""
    words = {token.text.lower().replace("'", '"') for token in tokens}
    return "@en" in words or ('"en"' in words and "lang" in words and '""' not in words)


def _template_end(tokens: list[Token]) -> int:
    for index, token in enumerate(tokens[:-1]):
        if token.keyword == "CONSTRUCT" and tokens[index + 1].text == "{":
            return _closing(tokens, index + 2) or 0
    return 0
