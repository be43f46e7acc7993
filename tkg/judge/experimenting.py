"""The experiment over a file of cases, and its nine rows."""

from collections import Counter
from pathlib import Path

from tkg.evaluation.batch.record import Summary
from tkg.evaluation.batch.runner import Batch, Task, run_batch
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.display.page import Entry, Figure, Table
from tkg.evaluation.grade.summary import GradeSummary, Score, Scores, note_of
from tkg.judge.judging import entry_for, errors_in_words, vote_in_words
from tkg.judge.models import Models
from tkg.judge.trials import SETTINGS, Experiment, GeneratedRubric, Trial
from tkg.model.finding import VERDICTS
from tkg.model.result import Record
from tkg.pipeline import Verifier

_VERIFIER = "verifier"
_RATES = ("positive_pass", "false_acceptance", "paired_success")
_HEADER = ["setting", *VERDICTS, *(name.replace("_", " ") for name in _RATES), "wrong-time rubrics"]


class RubricCounts(Record):
    """One rubric for each distinct question. `undecided` ones may be aimed at the wrong time too."""

    total: int = 0
    wrong_time: int = 0
    undecided: int = 0
    error: int = 0


class RubricSummary(RubricCounts):
    by_category: dict[str, RubricCounts]


class SettingSummary(GradeSummary):
    rubrics: RubricSummary | None
    """None for the verifier, which needs none."""


class ExperimentSummary(Summary):
    total: int
    today: str
    settings: dict[str, SettingSummary]
    judge_errors: dict[str, int]

    def figures(self) -> list[Figure]:
        return [Figure("rows", f"{self.total:,}")]

    def tables(self) -> list[Table]:
        tables = [Table("All rows", _HEADER, [_row(name, one, one.rubrics) for name, one in self.settings.items()])]
        for category in self.settings[_VERIFIER].by_category:
            rows = [
                _row(name, one.by_category[category], one.rubrics and one.rubrics.by_category.get(category))
                for name, one in self.settings.items()
            ]
            tables.append(Table(f"Category {category}", _HEADER, rows))
        return tables

    def notes(self) -> list[str]:
        return [
            "G: time instructions for the rubric generator. J: for the judge. W: the judge has the evidence tools.",
            *self.settings[_VERIFIER].notes(),
            f"Today was taken as {self.today}.",
            *errors_in_words(self.judge_errors),
        ]


def _row(name: str, score: Score, rubrics: RubricCounts | None) -> list[str]:
    counts = (score.passed, score.fail, score.insufficient, score.error)
    rates = (str(score.intervals.get(rate, "")) for rate in _RATES)
    return [name, *(f"{count:,}" for count in counts), *rates, _rubrics_in_words(rubrics) if rubrics else ""]


def _rubrics_in_words(rubrics: RubricCounts) -> str:
    unchecked = rubrics.undecided + rubrics.error
    return f"{rubrics.wrong_time:,} of {rubrics.total:,}{f' ({unchecked:,} unchecked)' if unchecked else ''}"


class _RubricTally:
    def __init__(self) -> None:
        self._seen: set[tuple[str | None, int]] = set()
        self._counts: dict[str | None, Counter[str]] = {None: Counter()}

    def add(self, question: int, category: str | None, rubric: GeneratedRubric) -> None:
        for group in {None, category}:
            if (group, question) not in self._seen:
                self._seen.add((group, question))
                self._counts.setdefault(group, Counter()).update(
                    total=1,
                    wrong_time=int(rubric.wrong_time),
                    undecided=int(rubric.lint == "insufficient"),
                    error=int(rubric.lint == "error"),
                )

    def summary(self) -> RubricSummary:
        categories = sorted(filter(None, self._counts))
        return RubricSummary(
            **self._counts[None], by_category={name: RubricCounts(**self._counts[name]) for name in categories}
        )


class _Tally:
    def __init__(self, today: str) -> None:
        self._today = today
        self._scores = {name: Scores() for name in (*SETTINGS, _VERIFIER)}
        self._rubrics = {"G0": _RubricTally(), "G1": _RubricTally()}
        self._errors: Counter[str] = Counter()

    def add(self, note: tuple[CaseRow, Trial]) -> None:
        row, trial = note
        verified = note_of(row, trial.verifier.verdict, trial.verifier.reason)
        self._scores[_VERIFIER].add(verified)
        for name, vote in trial.settings.items():
            self._scores[name].add(note_of(row, vote.verdict, vote.error))
        self._errors.update(vote.error for vote in trial.settings.values() if vote.error)
        for name, rubric in trial.rubrics.items():
            self._rubrics[name].add(verified.question, verified.category, rubric)

    def summary(self) -> ExperimentSummary:
        rubrics = {name: self._rubrics[f"G{g}"].summary() for name, (g, _, _) in SETTINGS.items()}
        settings = {
            name: SettingSummary(**dict(scores.summary()), rubrics=rubrics.get(name))
            for name, scores in self._scores.items()
        }
        return ExperimentSummary(
            total=settings[_VERIFIER].total,
            today=self._today,
            settings=settings,
            judge_errors=dict(sorted(self._errors.items())),
        )


def run_experiment(
    cases: Path, batch: Batch, verifier: Verifier, models: Models, *, generator: str, judge: str
) -> ExperimentSummary:
    verifier, today = models.dated(verifier)
    experiment = Experiment(models, generator, judge, verifier, today)
    recipe = {"generator": generator, "judge": judge, **models.recipe}
    task = Task("experiment", experiment.run, _entry, recipe=recipe, map=models.map)
    return run_batch(cases, task, _Tally(today), batch, verifier)


def _entry(row: CaseRow, trial: Trial) -> Entry:
    rubrics = [(f"Rubric {name}", "\n".join(one.criteria) or one.explanation) for name, one in trial.rubrics.items()]
    votes = [(name, vote_in_words(vote)) for name, vote in trial.settings.items()]
    result = trial.verifier
    entry = entry_for(row, result.verdict, result.reason, result.explanation, rubrics + votes)
    return entry._replace(evidence=result.evidence, anchor=result.anchor)
