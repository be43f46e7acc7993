"""The build's way in. Every file is offered to `recognises`, so the rest is imported only when it is needed."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tkg.ingest.records import Input, Row, Work
from tkg.tables.streams import encoding_of

_RDF = re.compile(
    r"(?:\s|#[^\r\n]*+)*+(?:@prefix\s|@base\s|(?i:prefix)\s+[\w.-]*+:\s*<|(?i:base)\s*<|(?:<[^\s<>]*+>|_:\S++)\s++<"
    r"|(?:<\?xml[^>]*+>\s*+)?<rdf:RDF)"
)
_JSON_START = re.compile(r"(?:\s|```[^\r\n]*+|//[^\r\n]*+)*+[\[{]")
_JSON_SIGNS = re.compile(
    r'"mainsnak"\s*:|"lastrevid"\s*:|"entities"\s*:\s*\{\s*"[QPL]\d+"|"language"\s*:\s*"[\w-]+"\s*,\s*"value"\s*:'
    r'|"type"\s*:\s*"(?:item|property)"\s*,\s*"(?:datatype"\s*:\s*"[\w-]+"\s*,\s*")?id"\s*:\s*"[QP]\d+"'
    r'|"id"\s*:\s*"Q\d+"\s*,\s*"(?:labels|claims|type"\s*:\s*"item)"'
    r'|"head"\s*:\s*\{\s*"(?:vars|link)"|"results"\s*:\s*\{[^{]{0,100}"bindings"'
    r'|"query"\s*:\s*\{\s*"(?:pages|normalized)"|\A\s*\{\s*"error"\s*:\s*\{\s*"code"'
    r'|"@id"\s*:\s*"(?:wd:|http://www\.wikidata\.org/)|"@context"\s*:[^@]*wikidata\.org'
)


def recognises(head: bytes, path: Path) -> bool:
    text = head.decode(encoding_of(head), "replace")
    return bool(_JSON_SIGNS.search(text) if _JSON_START.match(text) else _RDF.match(text))


def read(inputs: Sequence[Input], work: Work) -> Iterator[Row]:
    from tkg.ingest.wikidata.passes import read_all

    return read_all(inputs, work)
