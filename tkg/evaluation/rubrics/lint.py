"""`tkg lint`: criteria that silently move a question's time, and how to repair them."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import Field

from tkg.evaluation.batch.api import BatchResult, Cases, File, batch_for, result_of, source_of
from tkg.evaluation.batch.runner import Batch, Task
from tkg.evaluation.cases.files import Source
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.turns import question_only
from tkg.evaluation.display.captions import periods_in_words
from tkg.evaluation.display.entries import with_conversation
from tkg.evaluation.display.page import Entry, Figure, Table
from tkg.evaluation.grade.split import Fallback, SplitSummary, run_with_fallback
from tkg.evaluation.rubrics.criteria import sound_criterion, timelines_meant
from tkg.model.case import Case
from tkg.model.finding import VERDICTS, Reason, Verdict
from tkg.model.result import Anchor, CriterionResult, Record, Result
from tkg.pipeline import Pipeline, Verifier
from tkg.pipeline.reading import Reading

_NO_RUBRIC = "The row has no rubric; name its column with --column rubric=NAME."


class LintedCriterion(CriterionResult):
    message: str | None = None
    """For a criterion that fails: what it demands, and what set the time."""
    suggestion: str | None = None
    """A replacement that passes with the same points."""


class LintRow(Record):
    """The verdict is that of the criteria together, leaving out those about style."""

    schema_version: int = Field(default=1, alias="schema")
    id: str
    verdict: Verdict
    reason: Reason
    explanation: str
    anchor: Anchor | None
    criteria: list[LintedCriterion]
    judged_by: str | None = None
    capture: str


class LintSummary(SplitSummary):
    """`total` and the four outcomes count rows; `criteria` counts their criteria."""

    total: int
    passed: int = Field(alias="pass")
    fail: int
    insufficient: int
    error: int
    criteria: dict[str, int]
    by_reason: dict[str, int]
    """Of criteria."""

    def figures(self) -> list[Figure]:
        counts, criteria = self.to_dict(), self.criteria
        return [
            Figure("rubrics", f"{self.total:,}", f"criteria: {criteria['total']:,}"),
            *(Figure(name, f"{counts[name]:,}", f"criteria: {criteria[name]:,}") for name in VERDICTS),
            Figure("about style", f"{criteria['style']:,}", "criteria left alone"),
        ]

    def tables(self) -> list[Table]:
        rows = [[reason, f"{count:,}"] for reason, count in self.by_reason.items()]
        return super().tables() + ([Table("By reason", ["reason", "criteria"], rows)] if rows else [])


def lint(
    cases: Cases,
    *,
    verifier: Verifier | None = None,
    output: File | None = None,
    html: File | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    fallback: Fallback | str | None = None,
    encoding: str | None = None,
) -> BatchResult[LintSummary, LintRow]:
    """Check each case's `rubric` against the facts at the time that its conversation means."""
    batch = batch_for(output, html, columns, jobs, scheduler, encoding)
    summary = run_lint(source_of(cases), batch, verifier, fallback)
    return result_of(summary, batch, LintRow)


def run_lint(
    cases: Source, batch: Batch, verifier: Verifier | None, fallback: Fallback | str | None = None
) -> LintSummary:
    return run_with_fallback(cases, Task("lint", _lint_row, _entry, _note), _Tally(), batch, verifier, fallback)


def _lint_row(pipeline: Pipeline, row: CaseRow) -> LintRow:
    if row.case and row.case.rubric:
        case = question_only(row.case).model_copy(update={"rubric": row.case.rubric})
        result = pipeline.check(case)
        criteria = _with_repairs(pipeline, case, result)
    else:
        result, criteria = pipeline.error(row.id, row.problem or _NO_RUBRIC), []
    return LintRow(
        id=row.id,
        verdict=result.verdict,
        reason=result.reason,
        explanation=" ".join(found.message for found in criteria if found.message) or result.explanation,
        anchor=result.anchor,
        criteria=criteria,
        capture=result.capture,
    )


def _with_repairs(pipeline: Pipeline, case: Case, result: Result) -> list[LintedCriterion]:
    linted = [LintedCriterion(**dict(found)) for found in result.criteria]
    if all(found.verdict != "fail" for found in linted):
        return linted
    reading = pipeline.read(question_only(case))
    repairs = {sign: sound_criterion(pipeline, case, reading, sign) for sign in {_sign(found) for found in linted}}
    for index, found in enumerate(linted):
        if found.verdict == "fail":
            repair = repairs[_sign(found)] if _is_about_the_question(found, reading) else None
            message = f"Criterion {index + 1} {_fault(found, result.anchor)}"
            linted[index] = found.model_copy(update={"message": message, "suggestion": repair and repair.criterion})
    return linted


def _sign(found: CriterionResult) -> int:
    return -1 if found.points < 0 else 1


def _is_about_the_question(found: CriterionResult, reading: Reading) -> bool:
    said = found.proposition
    return said is None or any(
        timeline.relation == said.relation and timeline.subject.name in (said.subject, said.object)
        for timeline in timelines_meant(reading)
    )


def _fault(found: CriterionResult, anchor: Anchor | None) -> str:
    if found.reason == "wrong_scope":
        return found.explanation.removeprefix("The criterion ")
    if found.proposition and found.proposition.negated:
        demand = "penalises a right answer" if found.points < 0 else "forbids a right answer"
    else:
        demand = "names the answer for another time" if found.reason == "wrong_time" else "asks for a wrong answer"
    return f"{demand}{_time_set(anchor)}."


def _time_set(anchor: Anchor | None) -> str:
    if not anchor or not anchor.intervals:
        return ""
    periods = periods_in_words(anchor.intervals)
    if anchor.kind == "given":
        return f"; `at` set {periods}"
    if anchor.kind == "implicit_current" or anchor.turn is None:
        return f"; the question means {periods}"
    return f"; turn {anchor.turn} set {periods}"


class _Note(NamedTuple):
    verdict: Verdict
    criteria: list[tuple[Verdict, Reason]]


def _note(_row: CaseRow, found: LintRow) -> _Note:
    return _Note(found.verdict, [(criterion.verdict, criterion.reason) for criterion in found.criteria])


class _Tally:
    def __init__(self) -> None:
        self._rows = Counter(dict.fromkeys(("total", *VERDICTS), 0))
        self._criteria = Counter(dict.fromkeys(("total", *VERDICTS, "style"), 0))
        self._reasons: Counter[str] = Counter()

    def add(self, note: _Note) -> None:
        self._rows.update(("total", note.verdict))
        for verdict, reason in note.criteria:
            self._criteria.update(("total", "style" if reason == "not_factual" else verdict))
            self._reasons[reason] += 1

    def summary(self) -> LintSummary:
        reasons = dict(self._reasons.most_common())
        return LintSummary.model_validate({**self._rows, "criteria": self._criteria, "by_reason": reasons})


def _entry(row: CaseRow, found: LintRow) -> Entry:
    details = []
    for number, criterion in enumerate(found.criteria, 1):
        outcome = "style" if criterion.reason == "not_factual" else criterion.verdict
        details.append((f"Criterion {number}: {outcome}", f"{criterion.criterion}\n{criterion.explanation}"))
        if criterion.suggestion:
            details.append(("Suggestion", criterion.suggestion))
    deciding = [criterion for criterion in found.criteria if criterion.verdict == found.verdict]
    entry = Entry(
        id=found.id,
        outcome=found.verdict,
        question="",
        answer="\n".join(criterion.criterion for criterion in deciding),
        explanation=found.explanation,
        reason=found.reason,
        details=details,
        evidence=list({fact.id: fact for criterion in found.criteria for fact in criterion.evidence}.values()),
        anchor=found.anchor,
    )
    return with_conversation(entry, row.case or Case())
