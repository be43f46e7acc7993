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
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from tkg.capture.atomic import replacing
from tkg.evaluation.display.axis import in_drawing_order
from tkg.evaluation.display.captions import TONES, anchor_in_words
from tkg.evaluation.display.svg import timeline_svg
from tkg.model.result import Anchor, Evidence

if TYPE_CHECKING:
    from jinja2 import Environment

ROWS_PER_CHUNK = 100
_LONGEST_TEXT = 2_000
_TEMPLATES = Path(__file__).with_name("templates")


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
    """One row of the page. It can be filtered by `outcome`, `reason` and `category`."""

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


class Report:
    """A page being written."""

    def __init__(self, spool: IO[str]) -> None:
        self._spool = spool
        self._pending: list[Entry] = []
        self._first_rows: list[str] = []
        self._total = 0
        self._summary: dict[str, Sequence[object]] = {"figures": (), "tables": (), "notes": ()}

    def add(self, entry: Entry) -> None:
        self._pending.append(entry)
        if len(self._pending) == ROWS_PER_CHUNK:
            self._store_chunk()

    def summarise(self, figures: Sequence[Figure], tables: Sequence[Table] = (), notes: Sequence[str] = ()) -> None:
        self._summary = {"figures": figures, "tables": tables, "notes": notes}

    def _store_chunk(self) -> None:
        template = _environment().get_template("row.html")
        rows = [template.render(entry=entry) for entry in self._pending]
        keys = [[entry.outcome, entry.reason, entry.category, _searched(entry)] for entry in self._pending]
        self._spool.write(f"{_packed(keys)} {_packed(rows)}\n")
        self._first_rows = self._first_rows or rows
        self._total += len(rows)
        self._pending.clear()

    def render(self, title: str, about: Mapping[str, str]) -> Iterator[str]:
        if self._pending:
            self._store_chunk()
        self._spool.seek(0)
        script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")
        page = _environment().get_template("page.html")
        return page.generate(
            title=title,
            about=about,
            style=(_TEMPLATES / "page.css").read_text(encoding="utf-8"),
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            total=self._total,
            rows_per_chunk=ROWS_PER_CHUNK,
            first_rows=self._first_rows,
            chunks=(line.split() for line in self._spool),
            **self._summary,
        )


@contextmanager
def writing_report(path: Path, title: str, about: Mapping[str, str]) -> Iterator[Report]:
    """The page appears only when the block ends without an error."""
    with replacing(path) as page, tempfile.TemporaryFile("w+", encoding="ascii") as spool:
        report = Report(spool)
        yield report
        page.writelines(piece.encode("utf-8", "backslashreplace") for piece in report.render(title, about))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}… ({len(text):,} characters in all)"


def _searched(entry: Entry) -> str:
    return "\n".join(map(_shortened, (entry.id or "", entry.question, entry.answer, entry.explanation)))


def _packed(value: object) -> str:
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), mtime=0)).decode()


def _picture(entry: Entry) -> str:
    return timeline_svg(in_drawing_order(entry.evidence), entry.anchor.intervals if entry.anchor else ())


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(shortened=_shortened, picture=_picture, in_words=anchor_in_words)
    environment.globals["tones"] = TONES
    return environment
