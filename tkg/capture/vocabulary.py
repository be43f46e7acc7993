"""The names of the RDF view, shared by its writer and its reader. `docs/sparql.md` defines each term.

Terms may be added. Changing what one means takes a new version, and so a new namespace.
"""

VERSION = 1
FAMILY = "urn:tkg:vocabulary:"
NAMESPACE = f"{FAMILY}{VERSION}#"

PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "time": "http://www.w3.org/2006/time#",
    "tkg": NAMESPACE,
    "wd": "http://www.wikidata.org/entity/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}


def expanded(prefixed: str) -> str:
    """The IRI of a name such as `tkg:start`."""
    prefix, _, local = prefixed.partition(":")
    return PREFIXES[prefix] + local
