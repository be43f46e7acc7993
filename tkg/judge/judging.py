"""A panel over a file of cases."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tkg.evaluation.batch.runner import Batch, Task, run_batch
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.display.entries import with_conversation
from tkg.evaluation.display.page import Entry, Figure, Table
from tkg.evaluation.grade.summary import GradeSummary, Scores, note_of
from tkg.judge.models import Models
from tkg.judge.panel import Judgement, Juror, Vote, judge_case, unjudged
from tkg.judge.prompts import Stance, split_candidate
from tkg.model.case import Case
from tkg.model.errors import InputError
from tkg.model.finding import VERDICTS
from tkg.pipeline import Pipeline, Verifier

_FLAGGED = "rejects_past_as_future"


class PanelSummary(GradeSummary):
    today: str
    disagreement: float | None
    """The mean over the rows that have two votes or more."""
    by_juror: dict[str, dict[str, int]]
    juror_errors: dict[str, int]

    def figures(self) -> list[Figure]:
        split = [] if self.disagreement is None else [Figure("disagreement", f"{self.disagreement:.1%}")]
        return super().figures() + split

    def tables(self) -> list[Table]:
        rows = [[model, *(f"{count:,}" for count in counts.values())] for model, counts in self.by_juror.items()]
        return [*super().tables(), Table("By juror", ["juror", *VERDICTS, "called the past future"], rows)]

    def notes(self) -> list[str]:
        return [*super().notes(), f"Today was taken as {self.today}.", *errors_in_words(self.juror_errors)]


def errors_in_words(errors: dict[str, int]) -> list[str]:
    kinds = ", ".join(f"{count:,} {kind.replace('_', ' ')}" for kind, count in errors.items())
    return [f"Errors in place of a vote: {kinds}."] if errors else []


class _Tally:
    def __init__(self, panel: Sequence[str], today: str) -> None:
        self._today = today
        self._scores = Scores()
        self._by_juror = {model: dict.fromkeys((*VERDICTS, _FLAGGED), 0) for model in panel}
        self._errors: Counter[str] = Counter()
        self._disagreement, self._compared = 0.0, 0

    def add(self, note: tuple[CaseRow, Judgement]) -> None:
        row, judgement = note
        self._scores.add(note_of(row, judgement.verdict, judgement.reason))
        self._errors.update(vote.error for vote in judgement.votes if vote.error)
        for vote in judgement.votes:
            self._by_juror[vote.model][vote.verdict] += 1
            self._by_juror[vote.model][_FLAGGED] += vote.rejects_past_as_future
        if judgement.disagreement is not None:
            self._disagreement += judgement.disagreement
            self._compared += 1

    def summary(self) -> PanelSummary:
        return PanelSummary(
            **dict(self._scores.summary()),
            today=self._today,
            disagreement=round(self._disagreement / self._compared, 4) if self._compared else None,
            by_juror=self._by_juror,
            juror_errors=dict(sorted(self._errors.items())),
        )


def run_panel(
    cases: Path,
    batch: Batch,
    verifier: Verifier,
    models: Models,
    panel: Sequence[str],
    *,
    stance: Stance,
    grounded: bool,
    evidence: bool,
) -> PanelSummary:
    if len(set(panel)) < len(panel):
        raise InputError("A model is on the panel twice, and would only repeat its vote. Name each once.")
    verifier, today = models.dated(verifier)
    jurors = [Juror(models, model, stance, today, grounded) for model in panel]

    def work(_pipeline: Pipeline, row: CaseRow) -> Judgement:
        if row.case is None:
            return unjudged(row.id, row.problem or "")
        return judge_case(row.case, jurors, verifier if evidence else None)

    recipe = {"panel": list(panel), "stance": stance, "grounding": grounded, "evidence": evidence, **models.recipe}
    task = Task("judge", work, _entry, recipe=recipe, map=models.map)
    return run_batch(cases, task, _Tally(panel, today), batch, verifier)


def _entry(row: CaseRow, judgement: Judgement) -> Entry:
    votes = [(vote.model, vote_in_words(vote)) for vote in judgement.votes]
    return entry_for(row, judgement.verdict, judgement.reason, judgement.explanation, votes)


def entry_for(row: CaseRow, verdict: str, reason: str, explanation: str, details: list[tuple[str, str]]) -> Entry:
    case = row.case or Case()
    answer = split_candidate(case)[1] or ""
    return with_conversation(Entry(row.id, verdict, "", answer, explanation, reason, details=details), case)


def vote_in_words(vote: Vote) -> str:
    if vote.error:
        return f"error: {vote.explanation}"
    flag = " [calls a past date future]" if vote.rejects_past_as_future else ""
    return f"{vote.verdict}, confidence {vote.confidence:g}: {vote.reasoning}{flag}"
