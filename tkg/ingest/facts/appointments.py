"""Appointments that one person held side by side under one title, as in two departments, are one term."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tkg.ingest.records import FactRow, Row
from tkg.model.dates import LATEST, Day, PartialDate

_OPEN = PartialDate(LATEST, LATEST)


def with_concurrent_joined(rows: Iterable[Row], published: Day) -> Iterator[Row]:
    """A row that the build may refuse or read as planned is passed on as it is."""
    held: dict[FactRow, list[tuple[PartialDate, PartialDate, FactRow]]] = defaultdict(list)
    for row in rows:
        if isinstance(row, FactRow) and row.start and _is_settled(row.start, row, published):
            rest = row._replace(line=None, start=None, end=None, end_kind="open", id=None, qualifiers=())
            held[rest].append((row.start, row.end or _OPEN, row))
        else:
            yield row
    for appointments in held.values():
        appointments.sort(key=lambda one: (one[0], one[1], one[2].id or ""))
        yield from _terms(appointments)


def _is_settled(start: PartialDate, row: FactRow, published: Day) -> bool:
    if row.end:
        return start.first <= row.end.last and max(start.first, row.end.first) <= published
    return row.end_kind == "open" and start.first <= published


def _terms(appointments: Sequence[tuple[PartialDate, PartialDate, FactRow]]) -> Iterator[FactRow]:
    """Each run of overlapping appointments, under the id of its first and with the qualifiers of all."""
    first, last, term = appointments[0]
    for start, end, row in appointments[1:]:
        if start.last < last.first:
            first = PartialDate(first.first, min(first.last, start.last))
            last = PartialDate(max(last.first, end.first), max(last.last, end.last))
            term = term._replace(
                start=first,
                end=None if last == _OPEN else last,
                end_kind="open" if last == _OPEN else "dated",
                qualifiers=tuple(dict.fromkeys(term.qualifiers + row.qualifiers)),
            )
        else:
            yield term
            first, last, term = start, end, row
    yield term
