"""The order of work: every file's statements, then the names that dumps hold, then the facts."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial

from tkg.ingest.records import BadRow, Input, Row, Stamp, Work
from tkg.ingest.wikidata import dumps
from tkg.ingest.wikidata.documents import read_document
from tkg.ingest.wikidata.extracts import Extract, comparable
from tkg.ingest.wikidata.facts import rows_of
from tkg.ingest.wikidata.ledger import Ledger
from tkg.ingest.wikidata.placing import place_all
from tkg.ingest.wikidata.properties import Selection
from tkg.model.errors import TkgError
from tkg.parallel import ordered_map


def read_all(inputs: Sequence[Input], work: Work) -> Iterator[Row]:
    try:
        with closing(Ledger(work.scratch / "wikidata.sqlite")) as ledger:
            yield from _read_into(ledger, inputs, work)
            ledger.finish()
            place_all(ledger)
            yield from rows_of(ledger, inputs)
    except sqlite3.OperationalError as error:
        raise TkgError(f"Working files could not be written ({error}); free some space and build again.") from None


def _read_into(ledger: Ledger, inputs: Sequence[Input], work: Work) -> Iterator[Row]:
    dumped = []
    for number, given in enumerate(inputs):
        selection = Selection.of(given.relations, given.language)
        # An edition is replaced as a whole by the next, so no fact may rest on it and on another source.
        pool = given.source if given.series else ""
        published = comparable(given.published) if given.published else ""
        ledger.add_input(number, published, pool, " ".join(sorted(selection.properties)))
        if dumps.is_dump(given.path):
            dumped.append((number, selection))
            extracts = _mapped(partial(dumps.read_batch, selection), dumps.batches(given.path), work)
        else:
            extracts = read_document(given.path, selection)
        yield from _record(ledger, number, given, extracts, partial(work.progress, "Reading Wikidata entities"))
    if dumped and (wanted := ledger.unread_mentions()):
        for number, selection in dumped:
            given = inputs[number]
            extracts = _mapped(partial(dumps.read_names, selection), dumps.batches(given.path, wanted), work)
            yield from _record(ledger, number, given, extracts, partial(work.progress, "Reading their labels"))


def _mapped(
    function: Callable[[dumps.Batch], Extract], batches: Iterable[dumps.Batch], work: Work
) -> Iterator[Extract]:
    return ordered_map(function, batches, jobs=work.jobs, scheduler=work.scheduler)


def _record(
    ledger: Ledger, number: int, given: Input, extracts: Iterable[Extract], progress: Callable[[int], None]
) -> Iterator[Row]:
    latest = None
    for extract in extracts:
        ledger.add(number, extract)
        progress(extract.entities)
        yield from (BadRow(str(given.path), line, problem) for line, problem in extract.problems)
        if extract.latest and (latest is None or extract.latest[0] > latest[0]):
            latest = extract.latest
    if latest:
        yield Stamp(str(given.path), latest[1], given.source, latest[0])
