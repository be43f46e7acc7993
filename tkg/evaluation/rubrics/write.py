"""`tkg rubric`: criteria pinned to the time that each conversation means."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from tkg.evaluation.batch.api import BatchResult, Cases, File, batch_for, result_of, source_of
from tkg.evaluation.batch.record import Summary
from tkg.evaluation.batch.runner import Batch, Task, run_batch
from tkg.evaluation.cases.files import Source
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.turns import question_only
from tkg.evaluation.display.entries import with_conversation
from tkg.evaluation.display.page import Entry, Figure, Table
from tkg.evaluation.rubrics.criteria import holder_names, right_terms, sound_criterion, timelines_meant
from tkg.model.case import Case
from tkg.model.finding import Finding, Reason
from tkg.model.proposition import Held
from tkg.model.result import Anchor, Evidence, Record, anchor_of
from tkg.model.timeline import Term
from tkg.pipeline import Pipeline, Verifier
from tkg.pipeline.reading import Reading


class RubricRow(Record):
    """A case with a written rubric, ready for `lint` and `grade`. When `rubric` is empty, `reason` says why."""

    schema_version: int = Field(default=1, alias="schema")
    id: str
    messages: list[dict[str, Any]] | None = None
    question: str | None = None
    asked_at: str | None = None
    at: str | None = None
    anchor: Anchor | None = None
    rubric: list[str] = Field(default_factory=list)
    undecided: list[str] = Field(default_factory=list)
    """Holders whom the dates can neither accept nor rule out."""
    reason: Reason
    explanation: str
    evidence: list[Evidence] = Field(default_factory=list)
    capture: str


class RubricSummary(Summary):
    coverage: float
    total: int
    written: int
    error: int
    unwritten_by_reason: dict[str, int]

    def figures(self) -> list[Figure]:
        return [Figure("coverage", f"{self.coverage:.1%}", f"{self.written:,} of {self.total:,} rows have a rubric")]

    def tables(self) -> list[Table]:
        rows = [[reason, f"{count:,}"] for reason, count in self.unwritten_by_reason.items()]
        return [Table("No rubric, by reason", ["reason", "rows"], rows)] if rows else []


def rubric(
    cases: Cases,
    *,
    verifier: Verifier | None = None,
    output: File | None = None,
    html: File | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    encoding: str | None = None,
) -> BatchResult[RubricSummary, RubricRow]:
    """Write for each question a criterion that accepts every valid holder at the time meant, and passes `lint`."""
    batch = batch_for(output, html, columns, jobs, scheduler, encoding)
    summary = run_rubric(source_of(cases), batch, verifier)
    return result_of(summary, batch, RubricRow)


def run_rubric(cases: Source, batch: Batch, verifier: Verifier | None) -> RubricSummary:
    return run_batch(cases, Task("rubric", _rubric_row, _entry, _note), _Tally(), batch, verifier)


def _rubric_row(pipeline: Pipeline, row: CaseRow) -> RubricRow:
    label = pipeline.label
    if row.case is None:
        return RubricRow(id=row.id, reason="bad_input", explanation=row.problem or "", capture=label)
    case = question_only(row.case)
    reading = pipeline.read(case)
    written = sound_criterion(pipeline, case, reading)
    outcome = written or reading.problem or _why_unwritten(pipeline, case, reading)
    return RubricRow(
        id=row.id,
        messages=[message.model_dump(exclude_none=True) for message in case.messages or ()] or None,
        question=case.question,
        asked_at=reading.asked_at.iso if reading.asked_at else None,
        at=case.at,
        anchor=anchor_of(reading.reference) if reading.reference else None,
        rubric=[written.criterion] if written else [],
        undecided=_undecided(pipeline, case, reading),
        reason=outcome.reason,
        explanation=outcome.explanation,
        evidence=written.evidence if written else [],
        capture=label,
    )


def _near_terms(reading: Reading) -> list[Term]:
    """The terms that may meet the reference under some reading of either."""
    if not (reading.reference and isinstance(reading.test, Held)):
        return []
    periods = [period for meant in (reading.reference, *reading.reference.alternatives) for period in meant.periods]
    terms = (term for timeline in timelines_meant(reading) for term in timeline.terms)
    return [term for term in terms if any(map(term.validity.possibly_meets, periods))]


def _undecided(pipeline: Pipeline, case: Case, reading: Reading) -> list[str]:
    right = holder_names(right_terms(pipeline, reading))
    others = (name for name in holder_names(_near_terms(reading)) if name not in right)
    return [name for name in others if _answering(pipeline, case, name).verdict == "insufficient"]


def _why_unwritten(pipeline: Pipeline, case: Case, reading: Reading) -> Finding:
    """What keeps the likeliest answer from being decided."""
    if reading.timeline and reading.test:
        likeliest = (_near_terms(reading) or reading.timeline.terms)[-1]
        found = _answering(pipeline, case, likeliest.holder.name)
        if found.verdict == "insufficient":
            return found
        if not right_terms(pipeline, reading):
            return Finding("gap", f"Nobody is certainly the answer as {reading.timeline.title} at the time meant.")
    return Finding("not_understood", "No criterion that passes lint could be worded for this question.")


def _answering(pipeline: Pipeline, case: Case, name: str) -> Finding:
    result = pipeline.check(case.model_copy(update={"answer": name}))
    return Finding(result.reason, result.explanation)


def _note(_row: CaseRow, found: RubricRow) -> Finding | None:
    return None if found.rubric else Finding(found.reason, "")


class _Tally:
    def __init__(self) -> None:
        self._written = self._errors = 0
        self._reasons: Counter[str] = Counter()

    def add(self, unwritten: Finding | None) -> None:
        if unwritten:
            self._reasons[unwritten.reason] += 1
            self._errors += unwritten.verdict == "error"
        else:
            self._written += 1

    def summary(self) -> RubricSummary:
        total = self._written + self._reasons.total()
        return RubricSummary(
            coverage=self._written / (total or 1),
            total=total,
            written=self._written,
            error=self._errors,
            unwritten_by_reason=dict(self._reasons.most_common()),
        )


def _entry(row: CaseRow, found: RubricRow) -> Entry:
    entry = Entry(
        id=found.id,
        outcome="written" if found.rubric else Finding(found.reason, "").verdict,
        question="",
        answer="\n".join(found.rubric),
        explanation=found.explanation,
        reason=found.reason,
        details=[("Undecided", ", ".join(found.undecided))] if found.undecided else [],
        evidence=found.evidence,
        anchor=found.anchor,
    )
    return with_conversation(entry, row.case or Case())
