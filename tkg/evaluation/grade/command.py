"""Grading a file of cases."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol

from tkg.evaluation.batch.api import BatchResult, Cases, File, batch_for, result_of, source_of
from tkg.evaluation.batch.runner import Batch, Task
from tkg.evaluation.cases.files import Source
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.display.entries import case_of, entry_of
from tkg.evaluation.display.page import Entry
from tkg.evaluation.grade.split import Fallback, run_with_fallback
from tkg.evaluation.grade.summary import GradeSummary, Note, Scores, note_of
from tkg.model.case import Case
from tkg.model.result import Result
from tkg.pipeline import Pipeline, Verifier

_ONLY_A_REFERENCE = (
    "The row has a reference and no answer. Name the answer with --column answer=NAME, or use tkg audit."
)


class Reader(Protocol):
    """A model that restates, as a proposition, what the grammar did not understand. The facts still decide."""

    @property
    def model(self) -> str: ...

    @property
    def recipe(self) -> Mapping[str, Any]: ...

    def restate(self, case: Case) -> Case | None: ...

    def map(self, function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]: ...


def grade(
    cases: Cases,
    *,
    verifier: Verifier | None = None,
    output: File | None = None,
    html: File | None = None,
    columns: Mapping[str, str] | None = None,
    model: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    encoding: str | None = None,
    fallback: Fallback | str | None = None,
) -> BatchResult[GradeSummary, Result]:
    """Grade a case file, or cases given as dictionaries. A malformed case gives an `error` result.

    With `output`, results stream to that JSON Lines file, and the record that `compare` reads is written beside it.
    `fallback`, a model's name or a `tkg.Fallback`, judges the rows that the facts cannot decide.
    """
    batch = batch_for(output, html, columns, jobs, scheduler, encoding)
    summary = run_grade(source_of(cases), batch, verifier, model, fallback=fallback)
    return result_of(summary, batch, Result)


def run_grade(
    cases: Source,
    batch: Batch,
    verifier: Verifier | None,
    model: str | None,
    reader: Reader | None = None,
    fallback: Fallback | str | None = None,
) -> GradeSummary:
    task = Task(
        "grade",
        partial(_grade_row, reader),
        _entry,
        _note,
        recipe=reader.recipe if reader else {},
        map=reader.map if reader else None,
        model=model,
    )
    return run_with_fallback(cases, task, Scores(), batch, verifier, fallback)


def _check_with_reader(pipeline: Pipeline, case: Case, reader: Reader | None) -> Result:
    result = pipeline.check(case)
    if reader is None or result.reason != "not_understood" or not (case.answer or case.claim):
        return result
    restated = reader.restate(case)
    return result if restated is None else pipeline.check(restated).model_copy(update={"reader": reader.model})


def _grade_row(reader: Reader | None, pipeline: Pipeline, row: CaseRow) -> Result:
    case = row.case
    if case is None:
        return pipeline.error(row.id, row.problem or "")
    if case.reference and case.answer is None and not (case.claim or case.proposition or case.rubric):
        unanswered = {"verdict": "insufficient", "reason": "no_answer"}
        return pipeline.error(row.id, _ONLY_A_REFERENCE).model_copy(update=unanswered)
    return _check_with_reader(pipeline, case, reader)


def _entry(row: CaseRow, result: Result) -> Entry:
    return entry_of(case_of(row), result, _note(row, result).as_expected)


def _note(row: CaseRow, result: Result) -> Note:
    claims = tuple(claim.verdict for claim in result.claims)
    return note_of(row, result.verdict, result.reason)._replace(judged_by=result.judged_by, claims=claims)
