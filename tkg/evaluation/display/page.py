"""The page that `--html` writes: one file, with a summary and rows that can be filtered.

Rows are stored in compressed chunks that the browser opens on demand, so a page of 100,000 rows stays usable and
writing it takes flat memory. The first chunk is also plain HTML, for viewers that run no scripts.
"""

import base64
import gzip
import hashlib
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from tkg.capture.atomic import replacing
from tkg.evaluation.display.templating import TEMPLATES, SourceOf, abridged, environment, no_source
from tkg.model.result import Anchor, ClaimResult, Evidence

ROWS_PER_CHUNK = 100


class Figure(NamedTuple):
    """A headline number."""

    label: str
    value: str
    note: str = ""


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Entry(NamedTuple):
    """One row of the page."""

    id: str | None
    outcome: str
    question: str
    answer: str
    explanation: str
    reason: str = ""
    category: str = ""
    details: Sequence[tuple[str, str]] = ()
    evidence: Sequence[Evidence] = ()
    anchor: Anchor | None = None
    claims: Sequence[ClaimResult] = ()
    """Those of `answer`."""
    expected: str = ""
    mismatch: bool = False
    time_sensitive: bool = False
    rank: float | None = None
    """The page opens with the lowest first."""
    group: str = ""
    """The name of the row's part of the ranking."""
    answer_heading: str = "Answer"


class Report:
    """A page being written."""

    def __init__(self, spool: IO[str], source_of: SourceOf) -> None:
        self._spool = spool
        self._source_of = source_of
        self._answer_heading = ""
        self._pending: list[Entry] = []
        self._first_rows: list[str] = []
        self._total = 0
        self._summary: dict[str, Sequence[object]] = {"figures": (), "tables": (), "notes": ()}

    def add(self, entry: Entry) -> None:
        self._answer_heading = entry.answer_heading
        self._pending.append(entry)
        if len(self._pending) == ROWS_PER_CHUNK:
            self._store_chunk()

    def summarise(self, figures: Sequence[Figure], tables: Sequence[Table] = (), notes: Sequence[str] = ()) -> None:
        self._summary = {"figures": figures, "tables": tables, "notes": notes}

    def _store_chunk(self) -> None:
        template = environment().get_template("row.html")
        rows = [template.render(entry=entry, source_of=self._source_of) for entry in self._pending]
        self._spool.write(f"{_packed(list(map(_keys, self._pending)))} {_packed(rows)}\n")
        self._first_rows = self._first_rows or rows
        self._total += len(rows)
        self._pending.clear()

    def render(self, title: str, about: Mapping[str, str]) -> Iterator[str]:
        if self._pending:
            self._store_chunk()
        self._spool.seek(0)
        script = (TEMPLATES / "report.js").read_text(encoding="utf-8")
        page = environment().get_template("report.html")
        return page.generate(
            title=title,
            about=about,
            answer_heading=self._answer_heading,
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            total=self._total,
            rows_per_chunk=ROWS_PER_CHUNK,
            first_rows=self._first_rows,
            chunks=(line.split() for line in self._spool),
            **self._summary,
        )


@contextmanager
def writing_report(
    path: Path, title: str, about: Mapping[str, str], source_of: SourceOf = no_source
) -> Iterator[Report]:
    """The page appears only when the block ends without an error."""
    with replacing(path) as page, tempfile.TemporaryFile("w+", encoding="ascii") as spool:
        report = Report(spool, source_of)
        yield report
        page.writelines(piece.encode("utf-8", "backslashreplace") for piece in report.render(title, about))


def _keys(entry: Entry) -> list[object]:
    """What `report.js` filters, searches and sorts by."""
    texts = (entry.id or "", entry.question, entry.answer, entry.explanation, *(text for _, text in entry.details))
    chosen = [entry.outcome, entry.reason, entry.category, entry.group, entry.mismatch, entry.time_sensitive]
    return [chosen, "\n".join(map(abridged, texts)), entry.rank]


def _packed(value: object) -> str:
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), mtime=0)).decode()
