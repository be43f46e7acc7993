"""The queries of a fetch, in standard SPARQL 1.1 so that any copy of Wikidata can answer them.

None uses EXISTS: QLever plans it as a query of its own over the whole graph, which cannot see the outer variables.
"""

import re
from collections.abc import Iterable, Sequence

from pyoxigraph import Literal, NamedNode

from tkg.ingest.wikidata import properties as wd

PAGE_ROWS = 5000

_PREFIXES = """\
PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX ps: <http://www.wikidata.org/prop/statement/>
PREFIX pq: <http://www.wikidata.org/prop/qualifier/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX owl: <http://www.w3.org/2002/07/owl#>
PREFIX prov: <http://www.w3.org/ns/prov#>
"""
_HEADED_BY = "|".join(f"(p:{link}/ps:{link})" for link in wd.ROLES)
_NOT_FICTIONAL = (
    f"MINUS {{ VALUES ?class {{ {' '.join(f'wd:{item}' for item in sorted(wd.FICTIONAL))} }} "
    f"?holder wdt:{wd.INSTANCE_OF} ?class }}"
)
_SMALL_WORDS = frozenset({"of", "the", "and", "for", "to", "in", "de"})
_CANDIDATES = 500


def page(pattern: str, after: str) -> str:
    """Paging by the last value seen skips nothing when the data changes between pages, as OFFSET would."""
    return f"""{_PREFIXES}SELECT DISTINCT ?item WHERE {{
{{ {pattern} }}
FILTER (isIRI(?item) && STR(?item) > {Literal(after)})
}} ORDER BY STR(?item) LIMIT {PAGE_ROWS}"""


def statements_of(properties: Iterable[str], entities: Sequence[str]) -> str:
    return f"{_entities('?subject', entities)} {_values('?claim', 'p:', properties)} ?subject ?claim ?item"


def head_offices_of(bodies: Sequence[str]) -> str:
    return f"{_entities('?body', bodies)} ?body {_HEADED_BY} ?item"


def offices_directing(bodies: Sequence[str]) -> str:
    return f"{_entities('?body', bodies)} ?item p:{wd.DIRECTS}/ps:{wd.DIRECTS} ?body"


def not_generic(offices: Sequence[str]) -> str:
    """Thousands of towns name "mayor" as their head's office. Its holders are not any one town's."""
    return f"""{{ {_entities("?item", offices)} ?item p:{wd.JURISDICTION}|p:{wd.DIRECTS} ?own }}
UNION {{ SELECT ?item WHERE {{ {_entities("?item", offices)} ?body {_HEADED_BY} ?item }}
  GROUP BY ?item HAVING (COUNT(DISTINCT ?body) = 1) }}"""


def bodies_headed_by(offices: Sequence[str]) -> str:
    return f"{_entities('?office', offices)} ?item {_HEADED_BY} ?office"


def terms_in(offices: Sequence[str]) -> str:
    return f"{_entities('?office', offices)} ?item ps:P39 ?office . ?holder p:P39 ?item {_NOT_FICTIONAL}"


def terms_scoped_to(bodies: Sequence[str]) -> str:
    """A country is the jurisdiction of a great many terms, so that scope counts only for the office of its head."""
    scopes = _values("?scope", "pq:", set(wd.SCOPES) - {wd.JURISDICTION})
    return f"""{{ {_entities("?body", bodies)} {scopes} ?item ?scope ?body }}
UNION {{ {_entities("?body", bodies)} ?body {_HEADED_BY} ?office . ?item pq:{wd.JURISDICTION} ?body ; ps:P39 ?office }}
?holder p:P39 ?item {_NOT_FICTIONAL}"""


def holders_of(offices: Sequence[str]) -> str:
    return f"{_entities('?office', offices)} ?item p:P39/ps:P39 ?office"


def statement_triples(statements: Sequence[str]) -> str:
    """Each statement's link from its entity, its own triples and its value nodes."""
    listed = " ".join(str(NamedNode(iri)) for iri in statements)
    return f"""{_PREFIXES}SELECT DISTINCT ?s ?p ?o WHERE {{
{{ VALUES ?o {{ {listed} }} ?s ?p ?o }}
UNION {{ VALUES ?s {{ {listed} }} ?s ?p ?o FILTER (?p != prov:wasDerivedFrom) }}
UNION {{ VALUES ?statement {{ {listed} }} ?statement ?link ?s . ?s ?p ?o
  FILTER (CONTAINS(STR(?link), "/value/")
    && ?p IN (wikibase:timeValue, wikibase:timePrecision, wikibase:quantityAmount, wikibase:quantityUnit)) }}
}}"""


def name_triples(languages: Sequence[str], entities: Sequence[str]) -> str:
    tags = ", ".join(str(Literal(language)) for language in languages)
    return f"""{_PREFIXES}SELECT DISTINCT ?s ?p ?o WHERE {{
{_entities("?s", entities)} VALUES ?p {{ rdfs:label skos:altLabel owl:sameAs }} ?s ?p ?o
FILTER (isIRI(?o) || LANG(?o) IN ({tags}))
}}"""


def entities_named(name: str, languages: Sequence[str]) -> str:
    """Best known first."""
    names = " ".join(str(Literal(text, language=language)) for text in _spellings(name) for language in languages)
    return f"""{_PREFIXES}SELECT DISTINCT ?item ?sitelinks WHERE {{
{{ VALUES ?name {{ {names} }} ?item rdfs:label ?name }} UNION {{ VALUES ?name {{ {names} }} ?item skos:altLabel ?name }}
OPTIONAL {{ ?item wikibase:sitelinks ?sitelinks }}
}} ORDER BY DESC(?sitelinks) STR(?item) LIMIT {_CANDIDATES}"""


def with_something_to_fetch(properties: Iterable[str], entities: Sequence[str]) -> str:
    listed = _entities("?item", entities)
    claims = _values("?claim", "p:", properties)
    return f"{{ {listed} {claims} ?item ?claim ?any }} UNION {{ {listed} ?term ps:P39 ?item }}"


def _spellings(name: str) -> list[str]:
    """An index finds only exact text, so the usual ways of capitalising are all tried."""
    spellings = []
    for text in (name, re.sub(r"(?i)^the ", "", name)):
        titled = " ".join(word if word in _SMALL_WORDS else word[:1].upper() + word[1:] for word in text.split(" "))
        spellings += [text, text[:1].upper() + text[1:], text[:1].lower() + text[1:], titled]
        spellings += [titled[:1].lower() + titled[1:], text.lower(), text.upper()]
    return list(dict.fromkeys(spellings))


def _entities(variable: str, entities: Iterable[str]) -> str:
    return _values(variable, "wd:", entities)


def _values(variable: str, prefix: str, ids: Iterable[str]) -> str:
    return f"VALUES {variable} {{ {' '.join(prefix + one for one in sorted(ids))} }}"
