"""The list that `--review` writes: every row, the most doubtful first."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from tkg.capture.atomic import replacing
from tkg.evaluation.audit.row import AuditRow
from tkg.model.errors import InputError
from tkg.tables.writing import delimited_line

_COLUMNS = (
    "priority", "id", "question", "reference", "current", "stale_since", "status", "last_known", "change_score",
    "change_basis", "explanation", "pinned_question",
)  # fmt: skip
_SEPARATORS = {".csv": ",", ".tsv": "\t", ".jsonl": None}


def review_separator(path: Path) -> str | None:
    """None for JSON Lines."""
    if path.suffix.lower() not in _SEPARATORS:
        raise InputError.at(path, None, "the list to review is a table; end its name in .csv, .tsv or .jsonl.")
    return _SEPARATORS[path.suffix.lower()]


def review_line(row: AuditRow, separator: str | None) -> bytes:
    values = {name: getattr(row, name) for name in _COLUMNS}
    if separator is None:
        return msgspec.json.encode(values) + b"\n"
    cells = [" | ".join(value) if isinstance(value, list) else value for value in values.values()]
    return f"{delimited_line(cells, separator)}\n".encode()


@contextmanager
def writing_review(path: Path) -> Iterator[Callable[[float, bytes], None]]:
    """Takes lines with their ranks. They wait on disk, and the file appears when the block ends without an error."""
    places: list[tuple[float, int, int]] = []

    def add(rank: float, line: bytes) -> None:
        places.append((rank, spool.tell(), spool.write(line)))

    with replacing(path) as stream, tempfile.TemporaryFile() as spool:
        yield add
        if separator := review_separator(path):
            stream.write(f"{separator.join(_COLUMNS)}\n".encode("utf-8-sig"))  # the mark tells Excel that it is UTF-8
        stream.writelines(_read(spool, start, size) for _, start, size in sorted(places))


def _read(spool: IO[bytes], start: int, size: int) -> bytes:
    spool.seek(start)
    return spool.read(size)
