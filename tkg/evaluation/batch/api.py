"""What the Python calls for batch commands share."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from tkg.evaluation.batch.flat import flat_rows
from tkg.evaluation.batch.outputs import check_targets, is_device
from tkg.evaluation.batch.record import Summary, record_path
from tkg.evaluation.batch.runner import Batch
from tkg.evaluation.cases.files import Source
from tkg.model.case import Case
from tkg.model.errors import InputError
from tkg.model.result import Record
from tkg.tables.frames import Frame, frame_rows

File = str | PathLike[str]
Cases = File | Frame | Iterable[Mapping[str, Any] | Case | Record]
"""A case file, a data frame or data set, or the cases themselves. The rows of `generate` and `rubric` are cases too."""

Totals = TypeVar("Totals", bound=Summary)
Row = TypeVar("Row", bound=Record)


class BatchResult(Generic[Totals, Row]):
    """A `summary`, and `results` with one row for each case, in order."""

    def __init__(self, summary: Totals, read_rows: Callable[[], list[Row]]) -> None:
        self.summary = summary
        self._read_rows = read_rows

    @cached_property
    def results(self) -> list[Row]:
        """Rows that streamed to `output` take no memory until they are asked for."""
        return self._read_rows()

    def to_records(self) -> list[dict[str, Any]]:
        """The results as flat rows, for `pandas.DataFrame` and the like."""
        return flat_rows(self.results)

    def __repr__(self) -> str:
        return f"<BatchResult {', '.join(f'{label}: {value}' for label, value, _ in self.summary.figures())}>"


def optional_path(file: File | None) -> Path | None:
    return Path(file) if file else None


def source_of(cases: Cases) -> Source:
    if rows := frame_rows(cases):
        return rows
    if isinstance(cases, Mapping | Case | Record) or not isinstance(cases, str | PathLike | Iterable):
        raise InputError("Give a file or a list of cases; for one case, use Verifier.verify.")
    if isinstance(cases, str | PathLike):
        return cases
    plain = (case.to_dict() if isinstance(case, Record) else case for case in cases)
    return list(plain) if isinstance(cases, list | tuple) else plain  # a list can be read again, for its order of dates


def batch_for(
    output: File | None,
    html: File | None,
    columns: Mapping[str, str] | None,
    jobs: int,
    scheduler: str | None,
    encoding: str | None = None,
) -> Batch:
    """Rows are kept in memory only when they have no file to go to."""
    files = optional_path(output), optional_path(html)
    return Batch(*files, columns, jobs, scheduler, keep=None if output else [], encoding=encoding)


def result_of(summary: Totals, batch: Batch, row_type: type[Row]) -> BatchResult[Totals, Row]:
    if batch.output is None:
        return BatchResult(summary, (batch.keep or []).copy)
    return BatchResult(summary, _WrittenRows(batch.output, row_type))


class _WrittenRows(Generic[Row]):
    def __init__(self, path: Path, row_type: type[Row]) -> None:
        self._path, self._row_type = path.absolute(), row_type
        self._as_written = self._state()

    def _state(self) -> tuple[int, int, int] | None:
        if is_device(self._path) or not self._path.is_file():
            return None
        found = self._path.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns

    def __call__(self) -> list[Row]:
        if self._as_written is None or self._state() != self._as_written:
            problem = "this no longer holds the rows of this call; read `results` sooner, or leave out `output`."
            raise InputError.at(self._path, None, problem)
        with self._path.open("rb") as lines:
            return [self._row_type.model_validate_json(line) for line in lines]


def rows_file(batch: Batch) -> Path | None:
    """Where the rows are stored, unless they go to a stream or a device."""
    return None if batch.output and is_device(batch.output) else batch.output


def check_extra_outputs(source: Source, batch: Batch, *extras: Path | None) -> None:
    """Refuse further outputs that would replace the input, the batch's own files, or one another."""
    rows = rows_file(batch)
    check_targets(source, rows, rows and record_path(rows), batch.html, *extras)
