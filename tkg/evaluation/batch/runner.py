"""Runs one task over every row of a case file: streaming, in order, with the same bytes on any number of workers."""

import hashlib
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol, TypeVar

from tkg.capture.atomic import replacing
from tkg.evaluation.batch.outputs import check_targets, is_device, writing_rows
from tkg.evaluation.batch.record import Digests, Recipe, Run, Summary, World, digests_of, record_path
from tkg.evaluation.cases.columns import Chosen, chosen_columns
from tkg.evaluation.cases.files import Source, WrittenRow, path_of, read_written_rows, size_of
from tkg.evaluation.cases.rows import CaseRow, case_row
from tkg.evaluation.display.page import Entry, Report, writing_report
from tkg.model.errors import CaptureError, TkgError
from tkg.model.result import Record
from tkg.model.version import VERSION
from tkg.parallel import ordered_map
from tkg.pipeline import Pipeline, Verifier, pipeline_of
from tkg.tables.dates import DateOrder
from tkg.tables.sheets import take

Totals = TypeVar("Totals", bound=Summary, covariant=True)

_ROWS_PER_CHUNK = 250


def _pair(row: CaseRow, record: Record) -> tuple[CaseRow, Record]:
    return row, record


@dataclass(frozen=True)
class Task:
    """What a command does with a row. The functions run in the workers, so they must pickle."""

    command: str
    work: Callable[[Pipeline, CaseRow], Record]
    """It is given malformed rows too."""
    entry: Callable[[CaseRow, Any], Entry]
    note: Callable[[CaseRow, Any], Any] = _pair
    """What the tally needs. The less it is, the less travels back from the workers."""
    gold: bool = False
    recipe: Mapping[str, Any] = field(default_factory=dict)
    map: Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]] | None = None
    """An ordered map to use in place of processes, for work that waits on a model."""
    model: str | None = None


class Tally(Protocol[Totals]):
    def add(self, note: Any, /) -> None: ...

    def summary(self) -> Totals: ...


@dataclass(frozen=True)
class Batch:
    """Where the rows go, and what works on them."""

    output: Path | None = None
    html: Path | None = None
    columns: Mapping[str, str] | None = None
    jobs: int = 1
    scheduler: str | None = None
    stream: BinaryIO | None = None
    """Takes the rows when there is no `output`."""
    show: Callable[[Entry], None] | None = None
    keep: list[Any] | None = None
    """Collects every row's record."""
    progress: Callable[[int], None] | None = None
    dates: DateOrder | None = None
    encoding: str | None = None


class _Done(NamedTuple):
    """A chunk's outcome."""

    lines: bytes
    notes: list[Any]
    entries: list[Entry]
    records: list[Record]
    digests: Digests
    models: set[str | None]


@lru_cache(maxsize=2)
def _reopen(pickled: bytes, capture_id: str) -> Pipeline:
    """Unpickling opens the capture and checks its digests, so a worker does it once and not for each chunk."""
    pipeline: Pipeline = pickle.loads(pickled)
    if pipeline.capture.id != capture_id:
        raise CaptureError(f"A worker found other facts in {pipeline.capture.folder}; give all the same capture.")
    return pipeline


@dataclass(frozen=True)
class _Worker:
    task: Task
    chosen: Chosen
    wants_entries: bool
    wants_records: bool

    def elsewhere(self, pickled: bytes, capture_id: str, version: str, chunk: list[tuple[int, WrittenRow]]) -> _Done:
        if version != VERSION:
            raise TkgError(f"A worker has tkg {VERSION} and this is {version}; install the same on all.")
        return self.here(_reopen(pickled, capture_id), chunk)

    def here(self, pipeline: Pipeline, chunk: list[tuple[int, WrittenRow]]) -> _Done:
        task, digests = self.task, Digests()
        rows = [case_row(number, row, self.chosen, task.gold) for number, row in chunk]
        records = [_with_metadata(task.work(pipeline, row), row) for row in rows]
        for row in rows:
            digests = digests.plus(digests_of(row))
        return _Done(
            b"".join(record.model_dump_json().encode() + b"\n" for record in records),
            list(map(task.note, rows, records)),
            list(map(task.entry, rows, records)) if self.wants_entries else [],
            records if self.wants_records else [],
            digests,
            {row.model for row in rows if row.case},
        )


def _with_metadata(record: Record, row: CaseRow) -> Record:
    if row.metadata and "metadata" in type(record).model_fields:
        return record.model_copy(update={"metadata": row.metadata})
    return record


def _work_through(
    rows: Iterator[WrittenRow], task: Task, batch: Batch, pipeline: Pipeline
) -> Generator[_Done, None, None]:
    worker = _Worker(task, chosen_columns(batch.columns), bool(batch.html or batch.show), batch.keep is not None)
    numbered = enumerate(rows, 1)
    chunks = iter(lambda: take(numbered, 1 if task.map else _ROWS_PER_CHUNK, lambda row: size_of(row[1])), [])
    if task.map or (batch.jobs == 1 and not batch.scheduler):
        yield from (task.map or map)(partial(worker.here, pipeline), chunks)
        return
    work = partial(worker.elsewhere, pickle.dumps(pipeline), pipeline.capture.id, VERSION)
    yield from ordered_map(work, chunks, jobs=batch.jobs, scheduler=batch.scheduler)


class _Ledger:
    """What the run's record needs, gathered as the rows go by."""

    def __init__(self) -> None:
        self.rows = 0
        self._results = hashlib.sha256()
        self._digests = Digests()
        self._models: set[str | None] = set()

    def add(self, done: _Done) -> None:
        self.rows += len(done.notes)
        self._results.update(done.lines)
        self._digests = self._digests.plus(done.digests)
        if len(self._models) < 2:
            self._models |= done.models

    def run(self, task: Task, pipeline: Pipeline, summary: Summary) -> Run:
        # What was known is part of the world, so two runs that differ in it still share a recipe.
        settings = {name: value for name, value in pipeline.settings.items() if name != "known_at"}
        return Run(
            command=task.command,
            capture=World.of(pipeline),
            recipe=Recipe.of(f"{self._digests.cases:064x}", VERSION, {**settings, **task.recipe}),
            model=task.model or (next(iter(self._models)) if len(self._models) == 1 else None),
            answers=f"{self._digests.answers:064x}",
            rows=self.rows,
            results=self._results.hexdigest(),
            summary=summary.to_dict(),
        )


def run_batch(
    source: Source, task: Task, tally: Tally[Totals], batch: Batch | None = None, verifier: Verifier | None = None
) -> Totals:
    """Files appear only once every row is done, and then the rows, the record and the report appear together."""
    batch, pipeline, ledger = batch or Batch(), pipeline_of(verifier), _Ledger()
    output = None if batch.output and is_device(batch.output) else batch.output
    check_targets(source, output, output and record_path(output), batch.html)
    rows = read_written_rows(source, chosen_columns(batch.columns), task.gold, batch.dates, batch.encoding)
    first = list(islice(rows, 1))  # an unreadable file is refused before anything is created
    with ExitStack() as files:
        record = files.enter_context(replacing(record_path(output))) if output else None
        stream = files.enter_context(writing_rows(batch.output)) if batch.output else batch.stream
        report = files.enter_context(_report(batch.html, source, task, pipeline)) if batch.html else None
        for done in files.enter_context(closing(_work_through(chain(first, rows), task, batch, pipeline))):
            ledger.add(done)
            for note in done.notes:
                tally.add(note)
            _hand_over(done, batch, stream, report)
        summary = tally.summary()
        if report:
            report.summarise(summary.figures(), summary.tables(), summary.notes())
        if record:
            record.write(ledger.run(task, pipeline, summary).to_bytes())
        for written in filter(None, (stream, record)):
            written.flush()  # so that a full disk is met before the first file is renamed
    return summary


def _report(path: Path, source: Source, task: Task, pipeline: Pipeline) -> AbstractContextManager[Report]:
    read = path_of(source)
    about = {"Capture": pipeline.label, "Model": task.model, "Today": pipeline.settings["today"]}
    title = f"tkg {task.command}: {read.name}" if read else f"tkg {task.command}"
    given = {name: value for name, value in about.items() if value}
    return writing_report(path, title, given, pipeline.graph.store.source)


def _hand_over(done: _Done, batch: Batch, stream: BinaryIO | None, report: Report | None) -> None:
    if stream:
        stream.write(done.lines)
    for entry in done.entries:
        if report:
            report.add(entry)
        if batch.show:
            batch.show(entry)
    if batch.keep is not None:
        batch.keep.extend(done.records)
    if batch.progress:
        batch.progress(len(done.notes))
