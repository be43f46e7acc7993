"""A query's reply as Python values, and in the standard formats."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from typing import Any, Literal

import pyoxigraph
from pydantic import Field
from pyoxigraph import BlankNode, NamedNode, QueryBoolean, QueryResultsFormat, RdfFormat

from tkg.model.cells import Cell, table_html, visible
from tkg.model.result import Record
from tkg.sparql.engine import Reply
from tkg.sparql.terms import PREFIXES, expanded
from tkg.tables.writing import delimited_line

# The first of each is the default.
SOLUTION_FORMATS = {
    "application/sparql-results+json": "json",
    "application/json": "json",
    "application/sparql-results+xml": "xml",
    "application/xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
}
GRAPH_FORMATS = {
    "text/turtle": "turtle",
    "application/n-triples": "ntriples",
    "application/ld+json": "jsonld",
    "application/rdf+xml": "xml",
}

_RDF_FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "jsonld": RdfFormat.JSON_LD,
    "json": RdfFormat.JSON_LD,
    "xml": RdfFormat.RDF_XML,
}
_QUOTED_FORMULA = re.compile(r'"(\s*[=+@-])(?!\d+(\.\d+|(-\d\d){1,2})?")')
_XML_CONTROLS = re.compile(r"[\r\x7f-\x9f\u202a-\u202e\u2066-\u2069]")  # XML 1.0 has no way to write the others
_NUMBERS = {
    NamedNode(expanded("xsd:integer")): int,
    NamedNode(expanded("xsd:decimal")): float,
    NamedNode(expanded("xsd:double")): float,
}


class QueryResult(Record):
    """The rows of a SELECT, the triples of a CONSTRUCT or DESCRIBE, or the `boolean` of an ASK.

    Numbers and booleans are Python's own, an unbound variable is None, and all else is text.
    """

    form: Literal["select", "ask", "graph"]
    columns: list[str]
    rows: list[dict[str, Cell]]
    boolean: bool | None = None
    notes: list[str] = Field(default_factory=list)
    """Why there are no rows, where that can be told."""

    def __bool__(self) -> bool:
        return bool(self.boolean if self.form == "ask" else self.rows)

    def _repr_html_(self) -> str:
        table = table_html(self.columns, [[row[column] for column in self.columns] for row in self.rows])
        return table + "".join(f"<p>{escape(note)}</p>" for note in self.notes)


def result_of(reply: Reply) -> QueryResult:
    columns, terms = _table(reply)
    rows = [dict(zip(columns, map(_cell, row), strict=True)) for row in terms]
    boolean = bool(rows[0]["boolean"]) if reply.form == "ask" else None
    return QueryResult(form=reply.form, columns=columns, rows=rows, boolean=boolean, notes=list(reply.notes))


def serialised(reply: Reply, format: str) -> bytes:
    """Control characters are written as escapes, and no cell of a table can be taken for a formula."""
    if format in ("csv", "tsv"):
        columns, rows = _table(reply)
        text = "".join(_csv(columns, rows) if format == "csv" else _tsv(columns, rows))
    elif reply.form == "graph":
        triples = dict.fromkeys(pyoxigraph.parse(reply.body, RdfFormat.N_TRIPLES))
        text = _decoded(pyoxigraph.serialize(triples, format=_RDF_FORMATS[format], prefixes=PREFIXES))
    elif format == "xml":
        text = _decoded(_solutions(reply).serialize(format=QueryResultsFormat.XML))
    else:
        text = _decoded(reply.body)
    if format == "xml":
        text = _XML_CONTROLS.sub(lambda control: f"&#x{ord(control[0]):X};", text)
    # A line of CSV ends in a carriage return, so its cells were escaped one by one.
    return (text if format == "csv" else visible(text)).encode()


def _decoded(body: bytes | None) -> str:
    return (body or b"").decode().rstrip("\n") + "\n"


def _solutions(reply: Reply) -> pyoxigraph.QuerySolutions | QueryBoolean:
    return pyoxigraph.parse_query_results(reply.body, QueryResultsFormat.JSON)


def _table(reply: Reply) -> tuple[list[str], list[Sequence[Any]]]:
    if reply.form == "graph":
        quads = dict.fromkeys(pyoxigraph.parse(reply.body, RdfFormat.N_TRIPLES))
        return ["subject", "predicate", "object"], [(quad.subject, quad.predicate, quad.object) for quad in quads]
    solutions = _solutions(reply)
    if isinstance(solutions, QueryBoolean):
        return ["boolean"], [[pyoxigraph.Literal(bool(solutions))]]
    columns = [variable.value for variable in solutions.variables]
    return columns, [[solution[column] for column in columns] for solution in solutions]


def _text(term: Any) -> str:
    if isinstance(term, NamedNode | pyoxigraph.Literal):
        return term.value
    return "" if term is None else str(term) if isinstance(term, BlankNode) else f"<<( {term} )>>"


def _cell(term: Any) -> Cell:
    if isinstance(term, pyoxigraph.Literal):
        if term.datatype == NamedNode(expanded("xsd:boolean")) and term.value in ("true", "false"):
            return term.value == "true"
        with suppress(KeyError, ValueError):
            number: float = _NUMBERS[term.datatype](term.value)
            return number
    return None if term is None else _text(term)


def _csv(columns: list[str], rows: list[Sequence[Any]]) -> Iterator[str]:
    yield delimited_line(columns, ",") + "\r\n"
    for row in rows:
        yield delimited_line([visible(_text(term)) for term in row], ",") + "\r\n"


def _tsv(columns: list[str], rows: list[Sequence[Any]]) -> Iterator[str]:
    yield "\t".join(f"?{column}" for column in columns) + "\n"
    for row in rows:
        yield "\t".join(map(_tsv_cell, row)) + "\n"


def _tsv_cell(term: Any) -> str:
    """A spreadsheet drops the quotes round a literal, and would then run what is inside."""
    if not isinstance(term, NamedNode | pyoxigraph.Literal):
        return _text(term)
    if isinstance(term, pyoxigraph.Literal) and isinstance(_cell(term), int):
        return term.value
    written = str(term)
    # An escape is the same character to a SPARQL reader. Single quotes would do too, but Oxigraph cannot read them.
    return f'"\\u{ord(written[1]):04X}{written[2:]}' if _QUOTED_FORMULA.match(written) else written
