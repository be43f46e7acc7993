"""The prefixes that every query has, and the terms that the view may use. `docs/sparql.md` defines each."""

from tkg.capture import vocabulary

PREFIXES = vocabulary.PREFIXES | {
    "bd": "http://www.bigdata.com/rdf#",
    "p": "http://www.wikidata.org/prop/",
    "pq": "http://www.wikidata.org/prop/qualifier/",
    "pqv": "http://www.wikidata.org/prop/qualifier/value/",
    "ps": "http://www.wikidata.org/prop/statement/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wikibase": "http://wikiba.se/ontology#",
}

_DAYS = "earliestStart latestStart earliestEnd latestEnd from to completeFrom lastConfirmed cut"
_BY_PREFIX = {
    "tkg": f"""Fact Timeline Office Period Source Capture id subject relation object start end startPrecision
        endPrecision statedEndKind statedConfirmed acting ordinal statedTimeless startScheduled openEndDistrusted
        qualifier published edition statedEdition timeline position endKind confirmed certain disputed timeless follows
        overlaps office wikidataProperty role seats seatsInferred statedSeats statedCompleteFrom fromFirst gap shape
        statedPublished statedShape tolerance wording kind amount unit value valueUnit wikidata url credit series
        digest licence mayEvaluate mayRedistribute knownAt {_DAYS}
        {" ".join(f"{name}Day" for name in _DAYS.split())}""",
    "dcterms": "title hasPart",
    "owl": "sameAs",
    "prov": "Entity wasDerivedFrom generatedAtTime",
    "rdf": "type value",
    "rdfs": "label",
    "skos": "prefLabel altLabel",
    "time": "Interval hasTime hasBeginning hasEnd inXSDDate inXSDgYearMonth inXSDgYear",
    "wikibase": "rank NormalRank PreferredRank timeValue timePrecision",
}
TERMS = tuple(f"{prefix}:{name}" for prefix, names in _BY_PREFIX.items() for name in names.split())
"""Besides Wikidata's properties and items, which depend on the capture."""


def expanded(prefixed: str) -> str:
    prefix, _, local = prefixed.partition(":")
    return PREFIXES[prefix] + local


def shortened(iri: str) -> str:
    """As a query would write it."""
    for prefix, namespace in PREFIXES.items():
        if iri.startswith(namespace) and iri[len(namespace) :].isalnum():
            return f"{prefix}:{iri[len(namespace) :]}"
    return f"<{iri}>"
