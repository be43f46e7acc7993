"""Items from the triples of Wikidata's statement model, whether a file or a query gave them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from tkg.ingest.wikidata.items import ENTITY_PREFIX, Item, Statement, Text, Unstated, Value, chosen_names, quantity
from tkg.ingest.wikidata.properties import BACKGROUND, FICTIONAL, INSTANCE_OF, Selection
from tkg.ingest.wikidata.times import rdf_time

PROPERTY = "http://www.wikidata.org/prop/"
WIKIBASE = "http://wikiba.se/ontology#"
BLANK = "_:"

_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel"
_SAME_AS = "http://www.w3.org/2002/07/owl#sameAs"
_ABOUT, _MODIFIED = "http://schema.org/about", "http://schema.org/dateModified"
_QUALIFIER, _NO_VALUE = f"{PROPERTY}qualifier/", f"{PROPERTY}novalue/"
_DATES = ("#dateTime", "#date", "#gYearMonth", "#gYear")
_COMMONS_FILE = "http://commons.wikimedia.org/wiki/Special:FilePath/"


class Literal(NamedTuple):
    text: str
    language: str | None = None
    datatype: str = ""


Term = str | Literal
"""A plain string is an IRI, or a blank node's label after `BLANK`."""
Triple = tuple[str, str, Term]


def entity_id(term: Term) -> str | None:
    if isinstance(term, str) and term.startswith(ENTITY_PREFIX) and "/" not in term[len(ENTITY_PREFIX) :]:
        return term[len(ENTITY_PREFIX) :]
    return None


def simple_value(term: Term, precision: int | None = None) -> Value:
    """A value without its node, which holds a date's precision and a quantity's unit."""
    if isinstance(term, str):
        if term.startswith(BLANK) or "/.well-known/genid/" in term:
            return Unstated.UNKNOWN
        return entity_id(term) or Text(_file_name(term) if term.startswith(_COMMONS_FILE) else term)
    if term.datatype.endswith(_DATES):
        return rdf_time(term.text, precision)
    if term.datatype.endswith("#decimal"):
        return quantity(term.text, "1")
    if term.datatype.endswith("#wktLiteral"):
        return Unstated.UNKNOWN
    return Text(term.text, term.language and term.language.lower())


def _file_name(iri: str) -> str:
    return unquote(iri.removeprefix(_COMMONS_FILE))


class StatementGraph:
    """Triples, indexed for following an entity to its statements and their value nodes."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._nodes: dict[str, dict[str, set[Term]]] = defaultdict(lambda: defaultdict(set))
        for subject, predicate, term in triples:
            self._nodes[subject][predicate].add(term)

    def items(self, selection: Selection) -> Iterator[Item]:
        stamps = {
            about: self._text(node, _MODIFIED)
            for node, edges in self._nodes.items()
            if _MODIFIED in edges
            for about in edges.get(_ABOUT, (node,))
        }
        for node in sorted(self._nodes):
            if found := entity_id(node):
                yield self._item(node, found, selection, stamps.get(node))

    def _terms(self, node: Term, predicate: str) -> list[Term]:
        edges = self._nodes.get(node) if isinstance(node, str) else None
        return sorted(edges.get(predicate, ()), key=str) if edges else []

    def _text(self, node: Term, predicate: str) -> str | None:
        return next((term if isinstance(term, str) else term.text for term in self._terms(node, predicate)), None)

    def _item(self, node: str, item_id: str, selection: Selection, modified: str | None) -> Item:
        if target := next(filter(None, map(entity_id, self._terms(node, _SAME_AS))), None):
            return Item(item_id, modified=modified, redirects_to=target)
        labels = {language: names[0] for language, names in self._names(node, _LABEL).items()}
        label, aliases = chosen_names(labels, self._names(node, _ALIAS), selection.languages)
        stated = sorted(predicate.removeprefix(PROPERTY) for predicate in self._nodes[node])
        statements = [
            statement
            for property_id in stated
            if property_id in selection.properties or property_id in BACKGROUND
            for statement in self._statements(node, property_id)
        ]
        fictional = any(statement.value in FICTIONAL for statement in self._statements(node, INSTANCE_OF))
        return Item(item_id, label, aliases, statements, modified, whole=bool(modified), fictional=fictional)

    def _names(self, node: str, predicate: str) -> dict[str, list[str]]:
        names = defaultdict(list)
        for term in self._terms(node, predicate):
            if isinstance(term, Literal):
                names[(term.language or "mul").lower()].append(term.text)
        return names

    def _statements(self, subject: str, property_id: str) -> Iterator[Statement]:
        for node in self._terms(subject, PROPERTY + property_id):
            rank = self._text(node, f"{WIKIBASE}rank") or ""
            values = self._values(node, "statement", property_id)
            if isinstance(node, str) and values and not rank.endswith("DeprecatedRank"):
                statement_id = f"{subject.rpartition('/')[2]}-{property_id}" if node.startswith(BLANK) else node
                qualifiers = self._qualifiers(node, property_id)
                preferred = rank.endswith("PreferredRank")
                yield Statement(statement_id.rpartition("/")[2], property_id, values[0], qualifiers, preferred)

    def _qualifiers(self, node: str, main_property: str) -> dict[str, list[Value]]:
        keys = {predicate.rpartition("/")[2] for predicate in self._nodes[node] if predicate.startswith(_QUALIFIER)}
        qualifiers = {key: self._values(node, "qualifier", key) for key in sorted(keys)}
        for kind in self._terms(node, _TYPE):
            if isinstance(kind, str) and kind.startswith(_NO_VALUE) and kind != _NO_VALUE + main_property:
                qualifiers.setdefault(kind.removeprefix(_NO_VALUE), []).append(Unstated.NONE)
        return qualifiers

    def _values(self, node: Term, part: str, property_id: str) -> list[Value]:
        simple = [simple_value(term) for term in self._terms(node, f"{PROPERTY}{part}/{property_id}")]
        nodes = self._terms(node, f"{PROPERTY}{part}/value/{property_id}")
        full = [value for value in map(self._full_value, nodes) if value]
        # An unknown value has no node.
        return full + [value for value in simple if value is Unstated.UNKNOWN] if full else simple

    def _full_value(self, node: Term) -> Value | None:
        if time := self._text(node, f"{WIKIBASE}timeValue"):
            precision = self._text(node, f"{WIKIBASE}timePrecision") or ""
            return rdf_time(time, int(precision[:2]) if precision.isdecimal() else None)
        if amount := self._text(node, f"{WIKIBASE}quantityAmount"):
            return quantity(amount, self._text(node, f"{WIKIBASE}quantityUnit") or "1")
        return None
