"""The RDF view through rdflib: as a graph in memory, and as files."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import pyoxigraph
import rdflib
from rdflib.namespace import NamespaceManager

from tkg.capture.atomic import replacing
from tkg.capture.opening import Capture
from tkg.capture.vocabulary import NAMESPACE
from tkg.pipeline import Verifier, pipeline_of
from tkg.sparql.terms import PREFIXES, expanded
from tkg.sparql.view import ntriples_of

_BYTES_AT_ONCE = 6 * 2**20


def to_rdflib(*, verifier: Verifier | None = None) -> rdflib.Graph:
    """The capture as an rdflib graph, in the vocabulary of `docs/sparql.md`."""
    return _graph_of(ntriples_of(pipeline_of(verifier).capture, _BYTES_AT_ONCE))


def write_rdf(capture: Capture, path: Path, format: Literal["turtle", "ntriples", "jsonld"]) -> None:
    """The same bytes each time, in bounded memory. The caller checks the right to redistribute."""
    graphs = (_graph_of([chunk]) for chunk in ntriples_of(capture, _BYTES_AT_ONCE))
    with replacing(path) as stream:
        stream.writelines(piece.encode() for piece in _WRITERS[format](graphs))


def _turtle(graphs: Iterable[rdflib.Graph]) -> Iterator[str]:
    yield "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())
    for graph in graphs:
        _, _, statements = graph.serialize(format="turtle").partition("\n\n")
        yield f"\n{statements.rstrip()}\n"


def _ntriples(graphs: Iterable[rdflib.Graph]) -> Iterator[str]:
    for graph in graphs:
        yield from sorted(f"{line}\n" for line in graph.serialize(format="nt").split("\n") if line)


def _jsonld(graphs: Iterable[rdflib.Graph]) -> Iterator[str]:
    yield f'{{"@context": {json.dumps(PREFIXES)}, "@graph": ['
    separator = "\n"
    for graph in graphs:
        document = json.loads(graph.serialize(format="json-ld", context=PREFIXES))
        document.pop("@context")
        for described in sorted(document.get("@graph", [document]), key=lambda described: described["@id"]):
            ordered = {key: _in_order(values) for key, values in described.items()}
            yield separator + json.dumps(ordered, sort_keys=True, ensure_ascii=False)
            separator = ",\n"
    yield "\n]}\n"


def _in_order(values: Any) -> Any:
    return sorted(values, key=json.dumps) if isinstance(values, list) else values


_WRITERS = {"turtle": _turtle, "ntriples": _ntriples, "jsonld": _jsonld}


class _OurPrefixes(NamespaceManager):
    def compute_qname(self, uri: str, generate: bool = True) -> tuple[str, rdflib.URIRef, str]:
        """rdflib would index each fact's IRI as a namespace, in time that grows with the square of their number."""
        if not generate and uri.startswith("urn:tkg:") and not uri.startswith(NAMESPACE):
            raise KeyError(uri)
        return super().compute_qname(uri, generate)


def _graph_of(chunks: Iterable[bytes]) -> rdflib.Graph:
    graph = rdflib.Graph(bind_namespaces="none")
    graph.namespace_manager = _OurPrefixes(graph, bind_namespaces="none")
    for prefix, iri in PREFIXES.items():
        graph.bind(prefix, iri)
    with _without_date_warnings():
        for triple in chain.from_iterable(pyoxigraph.parse(chunk, pyoxigraph.RdfFormat.N_TRIPLES) for chunk in chunks):
            graph.add((_converted(triple.subject), _converted(triple.predicate), _converted(triple.object)))
    return graph


@lru_cache(maxsize=4096)
def _converted(term: Any) -> rdflib.URIRef | rdflib.Literal:
    if isinstance(term, pyoxigraph.NamedNode):
        return rdflib.URIRef(term.value)
    if term.language:
        return rdflib.Literal(term.value, lang=term.language)
    datatype = None if term.datatype.value == expanded("xsd:string") else term.datatype.value
    return rdflib.Literal(term.value, datatype=datatype, normalize=False)


@contextmanager
def _without_date_warnings() -> Iterator[None]:
    """rdflib logs a traceback for each date that Python's own type cannot hold, and keeps it correctly all the same."""

    def is_wanted(record: logging.LogRecord) -> bool:
        return not record.getMessage().startswith("Failed to convert Literal")

    logger = logging.getLogger("rdflib.term")
    logger.addFilter(is_wanted)
    try:
        yield
    finally:
        logger.removeFilter(is_wanted)
