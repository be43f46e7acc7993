"""Items from a file that is read whole: RDF, SPARQL results, entities or API replies."""

from collections.abc import Iterator
from pathlib import Path

from tkg.ingest.wikidata.entity_json import items_in
from tkg.ingest.wikidata.extracts import Extract
from tkg.ingest.wikidata.items import Item
from tkg.ingest.wikidata.properties import Selection
from tkg.ingest.wikidata.results import items_in_results
from tkg.ingest.wikidata.triples import StatementGraph
from tkg.model.errors import InputError
from tkg.tables.json_rows import read_json_rows
from tkg.tables.streams import check_document_size, kind_of, open_text

_CHUNK = 2**20


def read_document(path: Path, selection: Selection) -> Iterator[Extract]:
    for line, items in _json_items(path, selection) if kind_of(path) == "json" else _rdf_items(path, selection):
        extract = Extract()
        try:
            extract.add(items, selection, line)
        except ValueError as error:
            raise InputError.at(path, line, str(error)) from None
        yield extract


def _rdf_items(path: Path, selection: Selection) -> Iterator[tuple[int | None, Iterator[Item]]]:
    from tkg.ingest.wikidata.rdf import triples_in_text

    chunks: list[str] = []
    with open_text(path) as text:
        while chunk := text.read(_CHUNK):
            chunks.append(chunk)
            check_document_size(path, len(chunks) * _CHUNK)
    yield None, StatementGraph(triples_in_text("".join(chunks), path)).items(selection)


def _json_items(path: Path, selection: Selection) -> Iterator[tuple[int | None, Iterator[Item]]]:
    linked_data = []
    for line, document, problem in read_json_rows(path, lambda _: True):
        if problem:
            raise InputError.at(path, line, problem)
        if isinstance(document, dict) and not {"@context", "@graph", "@id"}.isdisjoint(document):
            linked_data.append(document)
        else:
            yield line, _items(document, path, selection)
    if linked_data:
        from tkg.ingest.wikidata.rdf import triples_in_json_ld

        yield None, StatementGraph(triples_in_json_ld(linked_data, path)).items(selection)


def _items(document: object, path: Path, selection: Selection) -> Iterator[Item]:
    is_results = isinstance(document, dict) and ("results" in document or "head" in document)
    yield from items_in_results(document, path, selection) if is_results else items_in(document, selection)
