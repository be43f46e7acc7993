"""`tkg audit`: which of a benchmark's answers have gone stale."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tkg.capture.atomic import replacing
from tkg.evaluation.audit.copies import Edits, check_can_copy, write_copy
from tkg.evaluation.audit.refresh import Change, change_for
from tkg.evaluation.audit.review import review_line, review_separator, writing_review
from tkg.evaluation.audit.row import PRIORITIES, AuditRow, rank_of
from tkg.evaluation.audit.status import audit_row
from tkg.evaluation.audit.summary import AuditSummary, AuditTally, Counted
from tkg.evaluation.batch.api import (
    BatchResult,
    Cases,
    File,
    batch_for,
    check_extra_outputs,
    optional_path,
    result_of,
    source_of,
)
from tkg.evaluation.batch.runner import Batch, Task
from tkg.evaluation.cases.columns import Chosen, chosen_columns
from tkg.evaluation.cases.files import Source
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.display.entries import case_of, with_conversation
from tkg.evaluation.display.page import Entry
from tkg.evaluation.grade.command import Reader
from tkg.evaluation.grade.split import Fallback, run_with_fallback
from tkg.model.errors import InputError
from tkg.model.instant import Instant
from tkg.pipeline import Verifier, pipeline_of


class AuditFiles(NamedTuple):
    """What an audit writes besides its rows and its report."""

    refresh: Path | None = None
    stable: Path | None = None
    review: Path | None = None
    missing: Path | None = None


def audit(
    benchmark: Cases,
    *,
    written: str | None = None,
    verifier: Verifier | None = None,
    output: File | None = None,
    html: File | None = None,
    refresh: File | None = None,
    missing: File | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    fallback: Fallback | str | None = None,
    review: File | None = None,
    stable: File | None = None,
    encoding: str | None = None,
) -> BatchResult[AuditSummary, AuditRow]:
    """Check a benchmark's reference answers at the verifier's `today`, and at `written` to tell stale from wrong.

    `refresh` gets a copy of the benchmark with current answers, and `stable` one without the doubtful rows. `review`
    gets every row, the most doubtful first, and `missing` what the capture does not cover.
    """
    batch = batch_for(output, html, columns, jobs, scheduler, encoding)
    files = AuditFiles(*map(optional_path, (refresh, stable, review, missing)))
    return result_of(run_audit(source_of(benchmark), batch, verifier, written, files, None, fallback), batch, AuditRow)


def run_audit(
    benchmark: Source,
    batch: Batch,
    verifier: Verifier | None,
    written: str | None,
    files: AuditFiles,
    reader: Reader | None = None,
    fallback: Fallback | str | None = None,
) -> AuditSummary:
    today = pipeline_of(verifier).today
    when = _read_written(written, today)
    check_extra_outputs(benchmark, batch, *files)
    for copy in filter(None, (files.refresh, files.stable)):
        check_can_copy(benchmark, copy, batch.columns, batch.encoding)
    if files.review:
        review_separator(files.review)
    task = Task(
        "audit",
        partial(audit_row, when, reader),
        _entry,
        partial(_note, today, chosen_columns(batch.columns), files.review),
        gold=True,
        recipe={"written": when.iso if when else None, **(reader.recipe if reader else {})},
        map=reader.map if reader else None,
    )
    with writing_review(files.review) if files.review else nullcontext() as add_to_review:
        gathered = _Gathered(AuditTally(today, lists_missing=files.missing is not None), files, add_to_review)
        summary = run_with_fallback(benchmark, task, gathered, batch, verifier, fallback)
    if files.refresh:
        write_copy(benchmark, files.refresh, Edits(changes=gathered.changes), batch.columns, batch.encoding)
    if files.stable:
        write_copy(benchmark, files.stable, Edits(removed=gathered.doubtful), batch.columns, batch.encoding)
    if files.missing:
        with replacing(files.missing) as stream:
            stream.writelines(f"{line}\n".encode() for line in gathered.tally.missing.values())
    return summary


def _read_written(written: str | None, today: Instant | None) -> Instant | None:
    try:
        when = None if written is None else Instant.read(written)
    except ValueError as error:
        raise InputError(f"--written: {error}.") from None
    if when and today and when.is_after(today):
        raise InputError(f"--written {when.iso} is after --today {today.iso}; give a later --today.")
    return when


class _Note(NamedTuple):
    counted: Counted
    change: Change | None
    rank: float
    review_line: bytes


def _note(today: Instant | None, chosen: Chosen, review: Path | None, row: CaseRow, found: AuditRow) -> _Note:
    change = change_for(row, found, today, chosen)
    line = review_line(found, review_separator(review)) if review else b""
    return _Note(Counted.of(found, is_replaceable=change is not None), change, rank_of(found), line)


class _Gathered:
    """The summary's counts, and what the files that were asked for need."""

    def __init__(
        self, tally: AuditTally, files: AuditFiles, add_to_review: Callable[[float, bytes], None] | None
    ) -> None:
        self.tally, self._files, self._add_to_review = tally, files, add_to_review
        self.changes: dict[int, Change] = {}
        self.doubtful: set[int] = set()
        self._positions = count()

    def add(self, note: _Note) -> None:
        position = next(self._positions)
        self.tally.add(note.counted)
        if note.change and self._files.refresh:
            self.changes[position] = note.change
        if note.counted.priority != "safe" and self._files.stable:
            self.doubtful.add(position)
        if self._add_to_review:
            self._add_to_review(note.rank, note.review_line)

    def summary(self) -> AuditSummary:
        return self.tally.summary()


def _entry(row: CaseRow, found: AuditRow) -> Entry:
    details = {
        "Stale since": found.stale_since,
        "Current answer": ", ".join(found.current),
        "Failing entries": ", ".join(found.failing) if found.status == "valid" else None,
        "Last known": found.last_known and f"{found.last_known}, on {found.last_confirmed}",
        "Change score": None if found.change_score is None else f"{found.change_score:.2f}. {found.change_basis}",
        "Pinned wording": found.pinned_question,
        "Not covered": found.missing,
    }
    entry = Entry(
        id=found.id,
        outcome=found.status,
        question="",
        answer=" | ".join(found.reference),
        explanation=found.explanation,
        reason=found.reason,
        details=[(label, text) for label, text in details.items() if text],
        evidence=found.evidence,
        anchor=found.anchor,
        time_sensitive=found.time_sensitive,
        rank=rank_of(found),
        group=PRIORITIES[found.priority],
        answer_heading="Reference",
    )
    return with_conversation(entry, case_of(row))
