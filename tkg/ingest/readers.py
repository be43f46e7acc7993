"""Which reader reads each file. Formats are told by their content."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from tkg.ingest import exported_rdf
from tkg.ingest.facts.tables import read_table_file
from tkg.ingest.recipes.plan import Plan
from tkg.ingest.records import Input, Row, Work
from tkg.ingest.wikidata import reader as wikidata
from tkg.ingest.wikidata.downloads import is_download, read_download
from tkg.tables.streams import read_head


class Reader(Protocol):
    """A module that reads one format. It is given all its files at once, since they may refer to each other."""

    def recognises(self, head: bytes, path: Path) -> bool: ...

    def read(self, inputs: Sequence[Input], work: Work) -> Iterator[Row]: ...


# Asked in this order. What none of them knows is read as a table.
READERS: tuple[Reader, ...] = (exported_rdf, wikidata)


class Reading(NamedTuple):
    sources: list[str]
    rows: Iterator[Row]
    is_table: bool


def readings(plan: Plan, work: Work) -> Iterator[Reading]:
    claimed: dict[Reader, list[Input]] = defaultdict(list)
    if plan.queries:
        from tkg.ingest.recipes.queries import read_queries

        yield from (Reading(sources, iter(rows), is_table=True) for sources, rows in read_queries(plan, work))
    for source in plan.sources:
        if source.is_queried:
            continue
        if source.settings.tables:
            from tkg.ingest.recipes.mapping import read_mapped  # and with it YAML, which few builds need

            yield Reading([source.id], read_mapped(source), is_table=True)
            continue
        for path in source.paths:
            head = read_head(path)
            if reader := next((reader for reader in READERS if reader.recognises(head, path)), None):
                claimed[reader].append(source.input(path))
            else:
                read = read_download if is_download(head) else read_table_file
                yield Reading([source.id], read(source.input(path)), is_table=True)
    for reader, inputs in claimed.items():
        yield Reading([given.source for given in inputs], reader.read(inputs, work), is_table=False)
