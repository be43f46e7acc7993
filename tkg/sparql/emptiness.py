"""Why a query found nothing, where its words and the view can show it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import islice

from pyoxigraph import Literal, NamedNode, Store

from tkg.sparql.binding import Value
from tkg.sparql.terms import TERMS, expanded, shortened
from tkg.sparql.tokens import Token, iris_of, tokenise

_MOST_REASONS = 5
_MOST_CHECKED = 200
_LABELS_SEARCHED = 200_000
_LABELS = ("rdfs:label", "skos:prefLabel")
_NUMBERS = ("xsd:integer", "xsd:decimal", "xsd:double", "xsd:float", "xsd:int", "xsd:long")
_DATE_FUNCTIONS = ("YEAR", "MONTH", "DAY")
_COMPARABLE_DATES = {"tkg:start": "tkg:earliestStart", "tkg:end": "tkg:latestEnd", "tkg:confirmed": "tkg:earliestEnd"}


def why_empty(store: Store, text: str, values: Mapping[str, Value]) -> tuple[str, ...]:
    query = _Query(store, text, values)
    reasons = dict.fromkeys([*query.absent_terms(), *query.absent_values(), *query.mismatched_types()])
    return tuple(islice(reasons, _MOST_REASONS))


class _Query:
    def __init__(self, store: Store, text: str, values: Mapping[str, Value]) -> None:
        self._store, self._values = store, values
        self._example = cache(self._find_example)
        self._tokens = tokens = tokenise(text)
        self._iris = iris_of(tokens)
        self._required = list(islice(_required(tokens), _MOST_CHECKED * 10))
        self._bound_by = {
            tokens[index + 1].text[1:]: iri
            for index, iri in enumerate(self._iris[:-1])
            if iri and tokens[index + 1].kind == "variable" and self._example(iri) is not None
        }

    def absent_terms(self) -> Iterator[str]:
        # A name before a bracket is a function, and one after ^^ a datatype.
        plain = (index for index in self._required if self._at(index + 1) != "(" and self._at(index - 2) != "^")
        for iri in islice(dict.fromkeys(filter(None, (self._iris[index] for index in plain))), _MOST_CHECKED):
            if not self._occurs(iri):
                yield self._absence(shortened(iri))

    def _absence(self, name: str) -> str:
        prefix, _, local = name.partition(":")
        if prefix == "wd":
            return f"The capture has nothing with the id {local}; `tkg search` shows what it covers."
        if prefix in ("p", "ps", "pq", "pqv", "wdt"):
            if not self._occurs(expanded("wikibase:rank")):
                return "No fact here has Wikidata ids, so p:, ps:, pq: and wdt: match nothing; use the tkg: terms."
            if prefix == "wdt" and self._occurs(expanded(f"p:{local}")):
                return f"No {local} statement holds at the cut; p:{local}/ps:{local} gives past ones too."
            return f"The capture has no statement with {name}; leave it out, or make it OPTIONAL."
        if name in TERMS:
            return f"Nothing in this capture has {name}."
        by_local = {term.partition(":")[2].lower(): term for term in reversed(TERMS)}
        near = get_close_matches(name.rstrip(">").replace("/", ":").rpartition(":")[2][:100].lower(), by_local, n=1)
        return f"The view has no {name[:200]}" + (f"; the nearest is {by_local[near[0]]}." if near else ".")

    def absent_values(self) -> Iterator[str]:
        wanted = [(self._iris[index], self._literal(index + 1)) for index in self._required]
        wanted += [(self._bound_by.get(name), value) for name, value, sign in self._comparisons() if sign == "="]
        for iri, value in islice(dict.fromkeys(pair for pair in wanted if all(pair)), _MOST_CHECKED):
            if iri and value and isinstance(example := self._example(iri), Literal):
                if _kind(example) != _kind(value):
                    yield self._mismatch(iri, example, value)
                elif _kind(value) == "text" and not self._has(None, NamedNode(iri), value):
                    yield f"Nothing has the {_as_written(iri)} {_quoted(value)}{self._nearest(iri, value.value)}."

    def _nearest(self, iri: str, words: str) -> str:
        from rapidfuzz import fuzz, process, utils

        if shortened(iri) in _LABELS:
            for alias in self._store.quads_for_pattern(None, NamedNode(expanded("skos:altLabel")), Literal(words)):
                for label in self._store.quads_for_pattern(alias.subject, NamedNode(iri), None):
                    return f"; that is an alias (skos:altLabel) of {_quoted(label.object)}"
        quads = islice(self._store.quads_for_pattern(None, NamedNode(iri), None), _LABELS_SEARCHED)
        known = sorted({quad.object.value for quad in quads if isinstance(quad.object, Literal)})
        found = process.extractOne(words, known, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=87)
        return f"; the nearest is {_quoted(Literal(found[0]))}" if found else ""

    def mismatched_types(self) -> Iterator[str]:
        for name, value, _ in self._comparisons():
            iri = self._bound_by.get(name)
            if iri and isinstance(example := self._example(iri), Literal) and _kind(example) != _kind(value):
                yield self._mismatch(iri, example, value)
        for index in self._required:
            iri = self._bound_by.get(self._at(index + 2)[1:])
            if self._tokens[index].keyword in _DATE_FUNCTIONS and iri and shortened(iri) in _COMPARABLE_DATES:
                better = _COMPARABLE_DATES[shortened(iri)]
                yield f"{shortened(iri)} is text, which {self._at(index)}() cannot read; use {better}."

    def _mismatch(self, iri: str, example: Literal, value: Literal) -> str:
        name = _as_written(iri)
        other = _COMPARABLE_DATES.get(name)
        mend = f"use {other}, which is an xsd:date" if other else f"write the value like {_quoted(example)}"
        return f"{name} gives {_kind(example)}, which never compares with {_kind(value)}; {mend}."

    def _comparisons(self) -> Iterator[tuple[str, Literal, str]]:
        """A variable, what it is compared with on either side, and the operator."""
        for index in self._required:
            if self._at(index) in ("<", ">", "=") and self._at(index - 1) not in ("<", ">", "!"):
                after = index + 1 + (self._at(index + 1) == "=")
                before = index - 4 if self._at(index - 2) == "^" else index - 1
                for variable, other in ((index - 1, after), (after, before)):
                    if self._at(variable)[:1] in ("?", "$") and (value := self._operand(other)):
                        yield self._at(variable)[1:], value, self._at(index)

    def _operand(self, index: int) -> Literal | None:
        if self._at(index).upper() == "NOW":
            return Literal("", datatype=NamedNode(expanded("xsd:dateTime")))
        iri = self._bound_by.get(self._at(index)[1:]) if self._at(index)[:1] in ("?", "$") else None
        if iri and isinstance(example := self._example(iri), Literal) and _kind(example) != "text":
            return example
        return self._literal(index)

    def _literal(self, index: int) -> Literal | None:
        written = self._at(index)
        if written[:1] in ("?", "$"):
            return value if isinstance(value := self._values.get(written[1:]), Literal) else None
        if written.isdecimal():
            return Literal(written, datatype=NamedNode(expanded("xsd:integer")))
        if written[:1] not in ("'", '"') or "\\" in written:
            return None
        words = written[3:-3] if len(written) > 5 and written[:3] == written[0] * 3 else written[1:-1]
        with suppress(ValueError, IndexError):
            if self._at(index + 1) == "^":
                return Literal(words, datatype=NamedNode(self._iris[index + 3] or ""))
            return Literal(words, language=self._at(index + 1)[1:] if self._at(index + 1)[:1] == "@" else None)
        return None

    def _at(self, index: int) -> str:
        return self._tokens[index].text if 0 <= index < len(self._tokens) else ""

    def _find_example(self, iri: str) -> object:
        """A value of the property: a literal, if it is among the first few."""
        with suppress(ValueError):
            values = [quad.object for quad in islice(self._store.quads_for_pattern(None, NamedNode(iri), None), 20)]
            return max(values, key=lambda value: isinstance(value, Literal), default=None)
        return None

    def _occurs(self, iri: str) -> bool:
        with suppress(ValueError):
            term = NamedNode(iri)
            return self._has(None, term, None) or self._has(term, None, None) or self._has(None, None, term)
        return True  # a relative IRI, of which nothing can be said

    def _has(self, subject: NamedNode | None, predicate: NamedNode | None, value: Value | None) -> bool:
        return next(self._store.quads_for_pattern(subject, predicate, value), None) is not None


def _required(tokens: list[Token]) -> Iterator[int]:
    """The places in the query's patterns, but for those parts which may match nothing and still leave rows."""
    excused: list[bool] = []
    for index, token in enumerate(tokens):
        if token.text == "{":
            before = [each.keyword for each in tokens[max(index - 2, 0) : index]]
            is_spare = before[-1:] in (["OPTIONAL"], ["MINUS"], ["CONSTRUCT"]) or before == ["NOT", "EXISTS"]
            excused.append(is_spare or (bool(excused) and excused[-1]))
        elif token.text == "}":
            del excused[-1:]
        elif excused and not excused[-1]:
            yield index


def _kind(value: Literal) -> str:
    datatype = shortened(value.datatype.value)
    if value.language or datatype == "xsd:string":
        return "text"
    return "a number" if datatype in _NUMBERS else f"an {datatype}"


def _as_written(iri: str) -> str:
    return "label" if shortened(iri) in _LABELS else shortened(iri)


def _quoted(value: object) -> str:
    if not isinstance(value, Literal):
        return str(value)
    if _kind(value) == "a number":
        return value.value
    if _kind(value) == "text":
        return f'"{value.value[:100]}"' + (f"@{value.language}" if value.language not in (None, "en") else "")
    return f'"{value.value}"^^{shortened(value.datatype.value)}'
