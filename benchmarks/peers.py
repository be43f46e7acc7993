"""The same terms in three other stores, each asked "who held this office on this day?" and nothing more."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

import pyoxigraph
import rdflib
from rdflib.plugins.sparql import prepareQuery

from benchmarks.terms import Query
from benchmarks.workspace import read_terms

Holders = Callable[[Query], list[str]]

_OPEN_END = "9999"
_HOLDERS = """
    SELECT ?subject ?relation ?day ?holder WHERE {
        ?entity <urn:label> ?subject .
        ?term <urn:subject> ?entity ; <urn:relation> ?relation ; <urn:start> ?start ; <urn:end> ?end .
        FILTER(?start <= ?day && ?day <= ?end)
        ?term <urn:object>/<urn:label> ?holder .
    }
"""


def fill_sqlite(path: Path, table: Path) -> None:
    """One table with the two indexes that a capture has: by timeline, and by holder."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -150000;
            CREATE TABLE terms (subject, relation, object, start, end);
        """)
        connection.executemany("INSERT INTO terms VALUES (?, ?, ?, ?, ?)", read_terms(table))
        connection.executescript("""
            CREATE INDEX by_timeline ON terms (subject, relation); CREATE INDEX by_object ON terms (object);
        """)


def in_sqlite(path: Path) -> Holders:
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)
    sql = "SELECT object FROM terms WHERE subject = ?1 AND relation = ?2 AND start <= ?3 AND (end >= ?3 OR end = '')"
    return lambda query: [name for (name,) in connection.execute(sql, (query.subject, query.relation, query.day))]


def _quads(table: Path) -> Iterator[pyoxigraph.Quad]:
    """Six triples a term, far fewer than tkg's own RDF view has. Dates are ISO text, which sorts correctly."""
    node, text, quad = pyoxigraph.NamedNode, pyoxigraph.Literal, pyoxigraph.Quad
    label, *predicates = (node(f"urn:{name}") for name in ("label", "subject", "relation", "object", "start", "end"))
    subjects: dict[str, pyoxigraph.NamedNode] = {}
    for number, (subject, relation, holder, start, end) in enumerate(read_terms(table)):
        if subject not in subjects:
            subjects[subject] = node(f"urn:entity:{number}")
            yield quad(subjects[subject], label, text(subject))
        term, person = node(f"urn:term:{number}"), node(f"urn:person:{number}")
        values = subjects[subject], text(relation), person, text(start), text(end or _OPEN_END)
        yield from (quad(term, predicate, value) for predicate, value in zip(predicates, values, strict=True))
        yield quad(person, label, text(holder))


def fill_oxigraph(path: Path, table: Path) -> None:
    store = pyoxigraph.Store(path)
    store.bulk_extend(_quads(table))
    store.optimize()


def in_oxigraph(path: Path) -> Holders:
    """The values are written into the text: with `substitutions`, the planner does not start from the subject."""
    store = pyoxigraph.Store.read_only(str(path))

    def holders(query: Query) -> list[str]:
        text = _HOLDERS.replace("?subject ?relation ?day ", "")
        for name in ("subject", "relation", "day"):
            text = text.replace(f"?{name}", str(pyoxigraph.Literal(getattr(query, name))))
        return [row[0].value for row in store.query(text)]  # type: ignore[index, union-attr]

    return holders


def in_rdflib(table: Path) -> Holders:
    """In memory, with the query parsed once. The relation is a filter, or rdflib would scan all its terms."""
    graph, iri = rdflib.Graph(), cache(rdflib.URIRef)
    for subject, predicate, value, _ in _quads(table):
        own = rdflib.Literal(value.value) if isinstance(value, pyoxigraph.Literal) else iri(value.value)
        graph.add((iri(subject.value), iri(predicate.value), own))
    prepared = prepareQuery(_HOLDERS.replace("> ?relation", "> ?any").replace("FILTER(", "FILTER(?any = ?relation && "))

    def holders(query: Query) -> list[str]:
        bindings = {name: rdflib.Literal(getattr(query, name)) for name in ("subject", "relation", "day")}
        return [str(row.holder) for row in graph.query(prepared, initBindings=bindings)]  # type: ignore[union-attr]

    return holders
