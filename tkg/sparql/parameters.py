"""Turns what a user gives for a parameter into an RDF term."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date

from pyoxigraph import Literal, NamedNode

from tkg.language.times import read_period
from tkg.model.dates import PartialDate, is_bounded, iso_day
from tkg.model.errors import TkgError
from tkg.model.instant import Instant
from tkg.pipeline import Pipeline
from tkg.sparql.binding import Value, variables_of
from tkg.sparql.cache import lacks
from tkg.sparql.errors import QueryError
from tkg.sparql.library import Query
from tkg.sparql.naming import entity_named, timeline_named
from tkg.sparql.nodes import Node, entity_node, node, timeline_node
from tkg.sparql.terms import PREFIXES, expanded

_KIND_BY_NAME = {"office": "office"} | dict.fromkeys(("person", "holder", "subject", "object", "entity"), "entity")
_ISO_DAY = re.compile(r"[+-]?\d{4,}-\d\d-\d\d", re.ASCII)
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?", re.ASCII)


def values_of(query: Query, given: Mapping[str, object], pipeline: Pipeline) -> dict[str, Value]:
    declared = {parameter.name: parameter for parameter in query.parameters}
    for name in sorted(given.keys() - (declared or variables_of(query.text))):
        takes = f"it takes {', '.join(declared)}" if declared else "leave that parameter out"
        raise QueryError(f"the query has no variable ${name}; {takes}.")
    for name, parameter in declared.items():
        if parameter.kind not in _READERS:
            raise QueryError(f"@param {name} has the kind {parameter.kind!r}; use one of {', '.join(_READERS)}.")
        if not parameter.optional and given.get(name) is None:
            raise QueryError(f"the query needs --param {name}=… ({parameter.help or parameter.kind}).")
    kinds = _KIND_BY_NAME | {name: parameter.kind for name, parameter in declared.items()}
    values = {
        name: _value(name, kinds.get(name, "term"), value, pipeline)
        for name, value in given.items()
        if value is not None
    }
    _refuse_backward_period({name: kinds.get(name) for name in values}, values, given)
    return values


def _refuse_backward_period(
    kinds: Mapping[str, str | None], values: Mapping[str, Value], given: Mapping[str, object]
) -> None:
    """One `first-day` and one `last-day` are the ends of a period."""
    firsts, lasts = ([name for name in kinds if kinds[name] == kind] for kind in ("first-day", "last-day"))
    if len(firsts) == len(lasts) == 1:
        (first,), (last,) = firsts, lasts
        if PartialDate.from_iso(values[first].value).first > PartialDate.from_iso(values[last].value).last:
            raise QueryError(f"{first}={given[first]} is after {last}={given[last]}; swap them.")


def _value(name: str, kind: str, value: object, pipeline: Pipeline) -> Value:
    text = Instant.read(value).iso[:10] if isinstance(value, date) else str(value)
    try:
        text.encode()
        if kind == "term" and isinstance(value, bool | float):
            return Literal(value)
        if kind in ("office", "event", "entity", "fact", "term") and (iri := _iri(text)):
            return iri
        return _READERS[kind](text, pipeline)
    except (ValueError, TkgError) as error:
        raise QueryError(f"parameter {name}: {str(error).rstrip('.')}.") from None


def _iri(text: str) -> NamedNode | None:
    if text.startswith("<") and text.endswith(">"):
        return NamedNode(text[1:-1])
    prefixed = re.fullmatch(r"(\w+):[\w-]+", text)
    return NamedNode(expanded(text)) if prefixed and prefixed[1] in PREFIXES else None


def _period(text: str, pipeline: Pipeline) -> PartialDate:
    with suppress(ValueError):
        return PartialDate.from_iso(text.strip())
    return read_period(text, pipeline.today.day if pipeline.today else None).widest


def _bounded(text: str, day: int) -> Literal:
    if not is_bounded(day):
        raise ValueError(f"{text!r} has no end on that side; give a year, a month or a day")
    return _typed(iso_day(day), "xsd:date")


def _iri_of(written: Node) -> NamedNode:
    return NamedNode(written[1:-1])


def _typed(lexical: str, datatype: str) -> Literal:
    return Literal(lexical.removeprefix("+"), datatype=NamedNode(expanded(datatype)))


def _day(text: str, pipeline: Pipeline) -> Literal:
    first, last = _period(text, pipeline)
    if first != last:
        raise ValueError(f"{text!r} is more than one day; write a day as 2010-01-01, or use holders-during")
    return _bounded(text, first)


def _fact(text: str, pipeline: Pipeline) -> NamedNode:
    if lacks(pipeline.capture, fact := _iri_of(node("fact", text))):
        raise ValueError(f"the capture has no fact with the id {text!r}; `tkg timeline --json` gives ids")
    return fact


def _number(text: str, _: Pipeline) -> Literal:
    if not (number := _NUMBER.fullmatch(text)):
        raise ValueError(f"{text!r} is not a number; write it in digits")
    return _typed(text, "xsd:decimal" if number[1] else "xsd:integer")


def _term(text: str, pipeline: Pipeline) -> Literal:
    """With no declaration the spelling decides, and quotes keep anything as text."""
    if _ISO_DAY.fullmatch(text):
        return _day(text, pipeline)
    if _NUMBER.fullmatch(text):
        return _number(text, pipeline)
    if text in ("true", "false"):
        return Literal(text == "true")
    return Literal(text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text)


_READERS: dict[str, Callable[[str, Pipeline], Value]] = {
    "office": lambda text, pipeline: _iri_of(timeline_node(timeline_named(text, pipeline))),
    "event": lambda text, pipeline: _iri_of(timeline_node(timeline_named(text, pipeline, "winner"))),
    "entity": lambda text, pipeline: _iri_of(entity_node(entity_named(text, pipeline), pipeline.capture.store)),
    "fact": _fact,
    "day": _day,
    "first-day": lambda text, pipeline: _bounded(text, _period(text, pipeline).first),
    "last-day": lambda text, pipeline: _bounded(text, _period(text, pipeline).last),
    "number": _number,
    "text": lambda text, _: Literal(text),
    "term": _term,
}
