"""`tkg audit`: which of a benchmark's answers have gone stale."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic import PrivateAttr

from tkg.capture.atomic import replacing
from tkg.evaluation.audit.refresh import Change, change_for, check_refreshable, rewrite_references
from tkg.evaluation.audit.status import STATUSES, AuditRow, Status, audit_row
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
from tkg.evaluation.batch.runner import Batch, Fallback, Task, run_batch
from tkg.evaluation.cases.columns import Chosen, chosen_columns
from tkg.evaluation.cases.files import Source
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.display.entries import with_conversation
from tkg.evaluation.display.page import Entry, Figure, Table
from tkg.evaluation.grade.command import Reader
from tkg.evaluation.grade.split import SplitSummary
from tkg.graph.keys import name_key
from tkg.model.case import Case
from tkg.model.errors import InputError
from tkg.model.instant import Instant
from tkg.pipeline import Verifier, pipeline_of


class AuditSummary(SplitSummary):
    """Counts over all rows. Coverage comes first, because the rest says nothing about the rows that it leaves out."""

    coverage: float
    total: int
    valid: int
    stale: int
    wrong: int
    unknown: int
    error: int
    time_sensitive: int
    """Rows whose right answer depends on the day that they are asked."""
    valid_again: int
    replaceable: int
    """Stale and wrong rows that a refresh puts right."""
    missing: int
    """Distinct offices and subjects that the capture lacks."""
    unknown_by_reason: dict[str, int]
    last_known: dict[str, int]
    today: str | None
    _lists_missing = PrivateAttr(default=False)

    def figures(self) -> list[Figure]:
        decided = f"{self.valid + self.stale + self.wrong:,} of {self.total:,} rows decided"
        return [
            Figure("coverage", f"{self.coverage:.1%}", decided),
            *(Figure(status, f"{getattr(self, status):,}") for status in STATUSES),
            Figure("time-sensitive", f"{self.time_sensitive:,}", "and not pinned"),
        ]

    def tables(self) -> list[Table]:
        counts = {
            ("Unknown, by reason", "reason"): self.unknown_by_reason,
            ("Beyond the evidence", "last known"): self.last_known,
        }
        return super().tables() + [
            Table(title, [heading, "rows"], [[name, f"{count:,}"] for name, count in counted.items()])
            for (title, heading), counted in counts.items()
            if counted
        ]

    def notes(self) -> list[str]:
        notes = []
        if not self.today:
            notes.append("With no --today, each row was judged on the day that its facts were last confirmed.")
        if self.valid_again:
            notes.append(f"{self.valid_again:,} of the valid answers failed for a time, and became right again.")
        if self.missing:
            advice = "" if self._lists_missing else " --missing FILE lists them for fetching."
            notes.append(f"Offices and subjects not covered: {self.missing:,}.{advice}")
        return notes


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
) -> BatchResult[AuditSummary, AuditRow]:
    """Check a benchmark's reference answers at the verifier's `today`, and at `written` to tell stale from wrong.

    `refresh` gets a copy of the benchmark with current answers, and `missing` what the capture does not cover.
    """
    batch = batch_for(output, html, columns, jobs, scheduler, fallback)
    summary = run_audit(source_of(benchmark), batch, verifier, written, optional_path(refresh), optional_path(missing))
    return result_of(summary, batch, AuditRow)


def run_audit(
    benchmark: Source,
    batch: Batch,
    verifier: Verifier | None,
    written: str | None,
    refresh: Path | None,
    missing: Path | None,
    reader: Reader | None = None,
) -> AuditSummary:
    today = pipeline_of(verifier).today
    when = _read_written(written, today)
    check_extra_outputs(benchmark, batch, refresh, missing)
    original = check_refreshable(benchmark, refresh) if refresh else None
    task = Task(
        "audit",
        partial(audit_row, when, reader),
        _entry,
        partial(_note, today, chosen_columns(batch.columns)),
        gold=True,
        recipe={"written": when.iso if when else None, **(reader.recipe if reader else {})},
        map=reader.map if reader else None,
    )
    tally = _Tally(today, keeps_replacements=refresh is not None, lists_missing=missing is not None)
    summary = run_batch(benchmark, task, tally, batch, verifier)
    if original and refresh:
        rewrite_references(original, refresh, tally.replacements, batch.columns)
    if missing:
        with replacing(missing) as stream:
            stream.writelines(f"{line}\n".encode() for line in tally.missing.values())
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
    status: Status
    reason: str
    time_sensitive: bool
    valid_again: bool
    last_known: Status | None
    replacement: Change | None
    missing: str | None


def _note(today: Instant | None, chosen: Chosen, row: CaseRow, found: AuditRow) -> _Note:
    return _Note(
        found.status,
        found.reason,
        found.time_sensitive,
        bool(found.lapses),
        found.last_known,
        change_for(row, found, today, chosen),
        found.missing,
    )


class _Tally:
    def __init__(self, today: Instant | None, keeps_replacements: bool, lists_missing: bool) -> None:
        self.replacements: dict[int, Change] = {}
        self.missing: dict[str, str] = {}
        self._today, self._keeps_replacements, self._lists_missing = today, keeps_replacements, lists_missing
        self._counts = Counter(dict.fromkeys(("total", *STATUSES), 0))
        self._reasons: Counter[str] = Counter()
        self._last_known: Counter[str] = Counter()

    def add(self, note: _Note) -> None:
        if note.replacement and self._keeps_replacements:
            self.replacements[self._counts["total"]] = note.replacement
        self._counts.update(("total", note.status))
        self._counts["time_sensitive"] += note.time_sensitive
        self._counts["valid_again"] += note.valid_again
        self._counts["replaceable"] += bool(note.replacement)
        if note.status == "unknown":
            self._reasons[note.reason] += 1
        if note.last_known:
            self._last_known[note.last_known] += 1
        if note.missing:
            self.missing.setdefault(name_key(note.missing), note.missing)

    def summary(self) -> AuditSummary:
        counts = self._counts
        summary = AuditSummary(
            coverage=(counts["valid"] + counts["stale"] + counts["wrong"]) / (counts["total"] or 1),
            **{name: counts[name] for name in ("total", *STATUSES, "time_sensitive", "valid_again", "replaceable")},
            missing=len(self.missing),
            unknown_by_reason=dict(self._reasons.most_common()),
            last_known=dict(self._last_known.most_common()),
            today=self._today.iso if self._today else None,
        )
        summary._lists_missing = self._lists_missing
        return summary


def _entry(row: CaseRow, found: AuditRow) -> Entry:
    details = {
        "Stale since": found.stale_since,
        "Current answer": ", ".join(found.current),
        "Failing entries": ", ".join(found.failing) if found.status == "valid" else None,
        "Last known": found.last_known and f"{found.last_known}, on {found.last_confirmed}",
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
    )
    return with_conversation(entry, row.case or Case())
