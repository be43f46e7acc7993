"""A model's verdict on what the facts leave undecided."""

import os
import threading
from collections import Counter
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tkg.evaluation.audit.row import STATUSES, AuditRow
from tkg.evaluation.batch.runner import Batch, Tally, Task, run_batch
from tkg.evaluation.cases.files import Source
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.turns import asked_on, question_only
from tkg.evaluation.display.entries import checked_text
from tkg.evaluation.grade.split import Split, Totals
from tkg.evaluation.rubrics.lint import LintRow
from tkg.judge import prompts
from tkg.judge.models import Connection, ModelFault, Models, connected
from tkg.judge.panel import Ballot
from tkg.judge.tool_replies import Calendar
from tkg.model.case import Case, Criterion
from tkg.model.dates import iso_day
from tkg.model.errors import InputError
from tkg.model.finding import VERDICTS
from tkg.model.instant import Instant
from tkg.model.result import Result
from tkg.pipeline import Pipeline, Verifier, pipeline_of

Row = TypeVar("Row", Result, LintRow, AuditRow)

_MOST_FACTS = 20


@dataclass(frozen=True)
class Fallback:
    """A model that judges the rows which the facts cannot decide, for `grade`, `audit`, `lint` and the plug-ins.

    Args:
        model: Its name at the endpoint.
        endpoint: An OpenAI-compatible server. By default `OPENAI_BASE_URL`; there is no other default.
        key_from: The environment variable with its key. By default `OPENAI_API_KEY`.
        calls: Where calls are recorded and resumed from. By default beside `output`.
        replay: Use only the recorded calls, and no network.
    """

    model: str
    _: KW_ONLY
    endpoint: str | None = None
    key_from: str | None = None
    calls: str | os.PathLike[str] | None = None
    replay: bool = False
    concurrency: int = 4
    timeout: float = 120
    retries: int = 3
    max_tokens: int = 2048

    def __post_init__(self) -> None:
        if min(self.concurrency, self.max_tokens, self.retries + 1) < 1 or self.timeout <= 0:
            raise InputError("A fallback's concurrency, timeout and max_tokens must be above 0, and retries 0 or more.")

    @property
    def connection(self) -> Connection:
        endpoint = self.endpoint or os.environ.get("OPENAI_BASE_URL")
        limits = self.concurrency, self.timeout, self.retries, self.max_tokens
        return Connection(endpoint, self.key_from, Path(self.calls) if self.calls else None, self.replay, *limits)

    def run(self, source: Source, task: Task, tally: Tally[Totals], batch: Batch, verifier: Verifier | None) -> Totals:
        with connected(self.connection, source, batch) as models:
            return FallbackJudge(models, self.model).run(source, task, tally, batch, verifier)


class Settled(NamedTuple, Generic[Row]):
    row: Row
    fault: str | None = None


class FallbackJudge:
    """Changes only a row's outcome, `explanation` and `judged_by`. Its `reason` still says why tkg abstained."""

    def __init__(self, models: Models, model: str) -> None:
        if not model.strip():
            raise InputError("The fallback needs a model's name.")
        self._models, self._model = models, model

    def run(self, source: Source, task: Task, tally: Tally[Totals], batch: Batch, verifier: Verifier | None) -> Totals:
        split = _SplitTally(tally, self._model, STATUSES if task.command == "audit" else VERDICTS)

        def work(pipeline: Pipeline, row: CaseRow) -> Any:
            found: Any = task.work(pipeline, row)
            settled = self.settle(pipeline, row.case, found) if row.case else Settled(found)
            split.count(settled)
            return settled.row

        today = self._today(pipeline_of(verifier)).iso
        prompt = {"fallback": self._model, "fallback_prompts": prompts.FALLBACK_FINGERPRINT, "fallback_today": today}
        recipe = {**task.recipe, **self._models.recipe, **prompt}
        return run_batch(source, replace(task, work=work, recipe=recipe, map=self._models.map), split, batch, verifier)

    def settle(self, pipeline: Pipeline, case: Case, found: Row) -> Settled[Row]:
        if _outcome(found) not in ("insufficient", "unknown"):
            return Settled(found)
        try:
            if isinstance(found, AuditRow):
                changes = self._on_reference(pipeline, case, found)
            else:
                changes = self._on_answer(pipeline, case, found)
        except ModelFault as fault:
            explanation = f"{found.explanation} {self._model} gave no verdict ({fault.fault}): {fault.detail}"
            return Settled(found.model_copy(update={"explanation": explanation}), fault.fault)
        return Settled(found.model_copy(update=changes))

    def _on_answer(self, pipeline: Pipeline, case: Case, found: Result | LintRow) -> dict[str, Any]:
        conversation, answer = prompts.split_candidate(case)
        if answer is None and case.proposition:
            answer = checked_text(case)
        if isinstance(found, Result) and answer is not None:
            if not answer.strip():
                return {}
            ballot = self._ask(pipeline, conversation, found, answer, reference=case.reference)
        else:
            undecided = [
                Criterion(criterion=each.criterion, points=each.points)
                for each in found.criteria
                if each.verdict == "insufficient" and each.reason != "not_factual"
            ]
            if not undecided:
                return {}
            ballot = self._ask(pipeline, conversation, found, rubric=undecided)
        return {"verdict": ballot.verdict, **self._signed(ballot, found)}

    def _on_reference(self, pipeline: Pipeline, case: Case, found: AuditRow) -> dict[str, Any]:
        def ballot_on(when: Instant) -> Ballot:
            return self._ask(pipeline, asked_on(question_only(case), when), found, any_of=found.reference)

        ballot = ballot_on(self._today(pipeline))
        status = {"pass": "valid", "insufficient": "unknown", "fail": "stale"}[ballot.verdict]
        is_pinned = not found.time_sensitive and found.anchor is not None and found.anchor.kind != "implicit_current"
        if status == "stale" and (
            is_pinned or (found.written and ballot_on(Instant.read(found.written)).verdict == "fail")
        ):
            status = "wrong"
        return {"status": status, **self._signed(ballot, found)}

    def _ask(
        self,
        pipeline: Pipeline,
        conversation: Case,
        found: Result | LintRow | AuditRow,
        answer: str | None = None,
        *,
        rubric: list[Criterion] | None = None,
        reference: list[str] | None = None,
        any_of: list[str] | None = None,
    ) -> Ballot:
        asked = pipeline.read(conversation).asked_at or self._today(pipeline)
        today = max(asked.day, self._today(pipeline).day)
        calendar = Calendar(today=today, asked_on=asked.day, cut=today)
        anchor = found.anchor
        # The present is the question time, even where tkg, with no date set, fell back on the last confirmed day.
        periods = anchor.intervals if anchor and anchor.kind != "implicit_current" and not anchor.alternatives else []
        criteria = () if isinstance(found, AuditRow) else found.criteria
        facts = [*(() if isinstance(found, LintRow) else found.evidence), *(f for c in criteria for f in c.evidence)]
        notes = {
            "asked_at": asked.iso,
            "time_meant": [calendar.period(period) for period in periods] or conversation.at,
            "answer_is_any_of": any_of,
            "dated_facts": list(dict.fromkeys(map(calendar.fact, facts)))[-_MOST_FACTS:],
            "why_undecided": found.explanation,
        }
        material = prompts.material(conversation, answer, rubric, reference, notes)
        instructions = prompts.for_fallback(iso_day(today), of_rubric=bool(rubric))
        return self._models.fill(Ballot, self._model, instructions, material)[0]

    def _today(self, pipeline: Pipeline) -> Instant:
        return pipeline.today or Instant.read(self._models.begun_on)

    def _signed(self, ballot: Ballot, found: Result | LintRow | AuditRow) -> dict[str, str]:
        said = f"{self._model} says: {ballot.reasoning.strip() or ballot.verdict + '.'}"
        return {"judged_by": self._model, "explanation": f"{said} tkg could not decide: {found.explanation}"}


class _SplitTally(Generic[Totals]):
    def __init__(self, tally: Tally[Totals], model: str, outcomes: tuple[str, ...]) -> None:
        self._tally, self._model = tally, model
        self._tkg, self._judged = dict.fromkeys(outcomes, 0), dict.fromkeys(outcomes, 0)
        self._faults: Counter[str] = Counter()
        self._lock = threading.Lock()

    def count(self, settled: Settled[Any]) -> None:
        with self._lock:
            (self._judged if settled.row.judged_by else self._tkg)[_outcome(settled.row)] += 1
            self._faults.update(filter(None, [settled.fault]))

    def add(self, note: Any, /) -> None:
        self._tally.add(note)

    def summary(self) -> Totals:
        faults = dict(sorted(self._faults.items()))
        split = Split(model=self._model, tkg=self._tkg, judged=self._judged, failed_calls=faults)
        return self._tally.summary().model_copy(update={"fallback": split})


def _outcome(row: Result | LintRow | AuditRow) -> str:
    return row.status if isinstance(row, AuditRow) else row.verdict
