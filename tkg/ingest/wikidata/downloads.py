"""The query service's CSV and TSV downloads, which pad a year or a month out to a day."""

import re
from collections.abc import Iterator

from tkg.ingest.facts.columns import SYNONYMS, field_positions, table_kind
from tkg.ingest.facts.tables import read_table_file
from tkg.ingest.records import FactRow, Input, Row, UnheldRow
from tkg.ingest.wikidata.times import rdf_time
from tkg.model.dates import PartialDate
from tkg.tables.sheets import read_sheets

_PADDED_DAY = re.compile(rb"-\d\d-\d\d[T ]00:00:00")
_SIGN_OF_THE_SERVICE = re.compile(rb"wikidata\.org/entity/|\A[^\n]*[a-z]Label\b")
_DATES = ("start", "end", "confirmed")


def is_download(head: bytes) -> bool:
    head = head.replace(b"\0", b"")  # a spreadsheet may have saved it as UTF-16
    return bool(_PADDED_DAY.search(head) and _SIGN_OF_THE_SERVICE.search(head))


def read_download(given: Input) -> Iterator[Row]:
    """As any table, but a first day is its year or month unless a column gives its precision."""
    precisions = dict(_precisions(given))
    for row in read_table_file(given):
        if isinstance(row, FactRow | UnheldRow):
            dates = {field: date for field in _DATES if (date := getattr(row, field, None))}
            widened = {field: _widened(date, precisions.get((row.line, field))) for field, date in dates.items()}
            row = row._replace(**widened)  # type: ignore[arg-type]
        yield row


def _widened(date: PartialDate, precision: int | None) -> PartialDate:
    widened = rdf_time(date.iso, precision) if date.first == date.last else date
    return widened if isinstance(widened, PartialDate) else date


def _precisions(given: Input) -> Iterator[tuple[tuple[int | None, str], int]]:
    for sheet in read_sheets(given.path, lambda keys: table_kind(keys, given.columns) == "facts"):
        try:
            positions = field_positions("facts", sheet.header, given.columns)
        except ValueError:
            return  # reading the table says why
        columns: dict[str, int] = {}
        for field in positions.keys() & _DATES:
            stems = (sheet.columns[positions[field]], field, *SYNONYMS["facts"][field].split())
            names = {f"{stem}_{suffix}" for stem in stems for suffix in ("precision", "prec")}
            columns.update((field, at) for at, name in enumerate(sheet.columns) if name in names)
        for line, cells, _ in sheet.rows if columns else ():
            yield from (((line, field), int(cells[at][:2])) for field, at in columns.items() if cells[at].isdecimal())
