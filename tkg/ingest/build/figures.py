"""Timelines of numbers, checked as wholes: what cannot be read, mixed units, and shapes that nothing states."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.shapes import value_type_of
from tkg.graph.titles import title_of
from tkg.ingest.build.staging import LINE_BITS, Stage
from tkg.ingest.facts.cells import lacks_date
from tkg.model.fact import Entity
from tkg.model.quantity import number_faults, read_quantity

_ONLY_FIGURES = re.compile(r"[\W\d]+")

_ROWS = """
    SELECT n.number, r.number, s.rowid, s.place, value.name, s.start_first IS NOT NULL, s.edition IS NOT NULL
    FROM stated s CROSS JOIN relation_numbers r ON r.draft = s.relation CROSS JOIN numbers n ON n.entity = s.subject
    CROSS JOIN numbers o ON o.entity = s.object CROSS JOIN store.entities value ON value.number = o.number
    WHERE r.number IN (SELECT number FROM figured) ORDER BY 1, 2, 4
"""
_DECLARED = """
    SELECT n.number, r.number, max(d.shape), count(d.tolerance)
    FROM declared d JOIN numbers n ON n.entity = d.subject JOIN relation_numbers r ON r.draft = d.relation
    WHERE r.number IN (SELECT number FROM figured) GROUP BY 1, 2
"""


class _Row(NamedTuple):
    subject: int
    relation: int
    draft: int
    place: int
    value: str
    is_dated: bool
    has_edition: bool


def check_figures(scratch: sqlite3.Connection, stage: Stage) -> list[str]:
    """Move the rows at fault to the stage's bad rows, and give the titles of the timelines with no shape."""
    if not stage.figured:
        return []
    scratch.execute("CREATE TABLE figured (number INTEGER PRIMARY KEY)")
    drafts = [(draft,) for draft in stage.figured]
    scratch.executemany("INSERT OR IGNORE INTO figured SELECT number FROM relation_numbers WHERE draft = ?", drafts)
    relations = dict(scratch.execute("SELECT number, name FROM store.relations"))
    declared = {(subject, relation): said for subject, relation, *said in scratch.execute(_DECLARED)}
    guessed: list[str] = []
    faults: list[tuple[int, int, str]] = []
    for place, group in groupby(map(_Row._make, scratch.execute(_ROWS)), attrgetter("subject", "relation")):
        rows, relation = list(group), relations[place[1]]
        shape, has_tolerance = declared.get(place, (None, False))
        known = relation_named(relation)
        shape = shape or (known.shape if known else None)
        values = [row.value for row in rows]
        if not (bool(has_tolerance) or shape == "measure" or _are_numbers(relation, values)):
            continue
        file = stage.files[rows[0].place >> LINE_BITS]
        faults += [(rows[at].place, rows[at].draft, fault) for at, fault in _faults(values, stage.commas.get(file))]
        if not shape and any(row.is_dated for row in rows) and not all(row.has_edition for row in rows):
            (name,) = scratch.execute("SELECT name FROM store.entities WHERE number = ?", place[:1]).fetchone()
            guessed.append(title_of(Entity("", name), relation))
    for place_of_row, draft, fault in sorted(faults):
        index, line = divmod(place_of_row, 1 << LINE_BITS)
        if stage.files[index] in stage.tables:
            stage.bad_rows.add(stage.files[index], line or None, f"{fault}.")
            scratch.execute("INSERT INTO spoilt SELECT subject, relation FROM stated WHERE rowid = ?", [draft])
            scratch.execute("DELETE FROM stated WHERE rowid = ?", [draft])
    return guessed


def _are_numbers(relation: str, values: Sequence[str]) -> bool:
    """Among bare numbers, a word may be a title or a code, as "Dune" is beside "1917". Among amounts it is a slip."""
    known = relation_named(relation)
    if known and known.value == "number":
        return True
    read = [value for value in values if read_quantity(value)]
    if 2 * len(read) < len(values) or value_type_of(relation, read) != "number":
        return False
    if len(read) == len(values):
        return True
    unread = set(values).difference(read)
    has_units = all((quantity := read_quantity(value)) and quantity.unit for value in read)
    is_slip = has_units or all(lacks_date(value) or _ONLY_FIGURES.fullmatch(value) for value in unread)
    return is_slip and value_type_of(relation, values) != "version"


def _faults(values: list[str], comma: str | None) -> Iterator[tuple[int, str]]:
    """A decimal comma anywhere in the file puts "1,250" in doubt."""
    return ((at, fault) for at, fault in number_faults([*values, *filter(None, [comma])]) if at < len(values))
