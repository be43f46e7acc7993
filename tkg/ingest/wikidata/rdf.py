"""Triples from RDF files, through rdflib, with nothing fetched."""

import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rdflib

from tkg.ingest.wikidata.triples import BLANK, Literal, Term, Triple
from tkg.model.errors import InputError

_XML = re.compile(r"\s*<(\?xml|rdf:RDF|!DOCTYPE)")
_LONGEST_FAULT = 120


def triples_in_text(text: str, path: Path) -> Iterator[Triple]:
    """Turtle, N-Triples or RDF/XML."""
    if _XML.match(text):
        if "<!ENTITY" in text:
            raise InputError.at(path, None, "XML entities are not expanded; save the file as Turtle.")
        return _parsed(text, "xml", path)
    return _parsed(text if "\n" in text else text.replace("\r", "\n"), "turtle", path)


def triples_in_json_ld(document: Any, path: Path) -> Iterator[Triple]:
    pending = [document]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            if "@import" in node or _names_a_context(node.get("@context")):
                problem = "its JSON-LD context is in another document, and a build fetches nothing; write it inline."
                raise InputError.at(path, None, problem)
            pending.extend(node.values())
        elif isinstance(node, list):
            pending.extend(node)
    return _parsed(json.dumps(document), "json-ld", path)


def _names_a_context(context: Any) -> bool:
    return any(map(_names_a_context, context)) if isinstance(context, list) else isinstance(context, str)


def _parsed(text: str, syntax: str, path: Path) -> Iterator[Triple]:
    graph = rdflib.Graph()
    # rdflib logs a traceback for each date before year 1, which is read here from its text anyway.
    logger = logging.getLogger("rdflib.term")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        graph.parse(data=text, format=syntax, publicID="urn:tkg:file/")
    except Exception as error:  # its parsers raise whatever they meet, down to AssertionError
        line = getattr(error, "lines", None)
        fault = " ".join(str(getattr(error, "_why", error)).split())[:_LONGEST_FAULT]
        problem = f"this is not valid RDF ({fault!r}); download it again."
        raise InputError.at(path, None if line is None else line + 1, problem) from None
    finally:
        logger.disabled = was_disabled
    # The store's triples include those of named graphs, which JSON-LD may have.
    for (subject, predicate, value), _ in graph.store.triples((None, None, None), None):
        yield str(_term(subject)), str(predicate), _term(value)


def _term(node: rdflib.term.Node) -> Term:
    if isinstance(node, rdflib.Literal):
        return Literal(str(node), node.language, str(node.datatype or ""))
    return f"{BLANK}{node}" if isinstance(node, rdflib.BNode) else str(node)
