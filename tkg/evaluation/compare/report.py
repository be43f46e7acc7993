"""What `compare` finds, and how it is shown."""

from typing import Literal

from pydantic import Field

from tkg.evaluation.batch.record import Run, Summary
from tkg.evaluation.compare.flips import Flip
from tkg.evaluation.display.captions import dates_of, one_line, shortened
from tkg.evaluation.display.page import Entry, Figure, Table
from tkg.evaluation.grade.rates import Rate
from tkg.evaluation.grade.summary import Score
from tkg.model.result import Evidence, Record, Result

_LONGEST_ANSWER = 40  # so that both show in a closed row


class Side(Record):
    """One run. Its `score` is the fraction of all rows that passed."""

    run: str
    benchmark: str
    """The recipe and the capture together: the same cases on other facts are another benchmark."""
    capture: str
    known_at: str | None
    model: str | None
    total: int
    passed: int = Field(alias="pass")
    fail: int
    insufficient: int
    error: int
    score: float
    interval: Rate

    @classmethod
    def of(cls, name: str, run: Run, score: Score) -> "Side":
        rate = score.intervals.get("pass") or Rate.of(0, 0, 0)
        day = (run.capture.known_at or "")[:10]
        known = "" if day in run.capture.label else f" as known on {day}"
        known = " as known when asked" if day == "asked" else known
        return cls.model_validate(
            {
                **score.model_dump(),
                "run": name,
                "benchmark": f"recipe {run.recipe.fingerprint[:8]} on {run.capture.label}{known}",
                "capture": run.capture.label,
                "known_at": run.capture.known_at,
                "model": run.model,
                "score": rate.share,
                "interval": rate,
            }
        )


class Comparison(Summary):
    """`change`, `world` and `model` are differences of scores. The last two add up to the first, unless refused."""

    before: Side
    after: Side
    crossed: list[Side]
    moved: list[Literal["world", "model", "recipe"]]
    same_benchmark: bool
    attribution: Literal["world", "model", "split", "none", "refused"]
    explanation: str
    change: float
    world: float | None
    model: float | None
    interaction: float | None
    """How much the model's effect depends on the world. Half of it is in each part."""
    gained: int
    lost: int
    flips: list[Flip]

    def figures(self) -> list[Figure]:
        figures = [
            Figure(label, f"{side.score:.1%}", f"{side.passed:,} of {side.total:,} pass; {side.interval.bounds}")
            for label, side in (("before", self.before), ("after", self.after))
        ]
        rows = f"{self.gained:,} gained, {self.lost:,} lost" if self.flips else ""
        figures.append(Figure("change", _points(self.change), rows))
        if self.world is None or self.model is None:
            return [*figures, Figure("attribution", "refused")]
        return [*figures, Figure("world", _points(self.world)), Figure("model", _points(self.model))]

    def tables(self) -> list[Table]:
        runs = [
            [side.run, side.benchmark, side.model or "", f"{side.score:.1%}", f"{side.insufficient + side.error:,}"]
            for side in (self.before, self.after, *self.crossed)
        ]
        return [Table("Runs", ["run", "benchmark", "model", "score", "undecided"], runs)]

    def notes(self) -> list[str]:
        notes = [self.explanation]
        if not self.same_benchmark:
            notes.append("These are two benchmarks, not one: do not put their scores in one ranking.")
        if self.interaction:
            notes.append(f"The model's effect differs between the captures by {_points(self.interaction)}.")
        undecided = sum(flip.change == "lost" and flip.after.verdict != "fail" for flip in self.flips)
        if undecided:
            notes.append(f"Of the passes lost, {undecided:,} became undecided and not wrong.")
        return notes


def _points(change: float) -> str:
    return f"{100 * change:+.1f} points" if change else "0.0 points"


def entry_of_flip(flip: Flip) -> Entry:
    before, after = flip.before, flip.after
    first, second = map(_answer_of, (before, after))
    asked = after.proposition or before.proposition
    details = [("Before", _verdict_in_words(before))]
    if first != second:
        details += [("Answer before", first), ("Answer after", second)]
    for label, facts in (("Facts before", flip.facts_before), ("Facts after", flip.facts_after)):
        if facts:
            details.append((label, "\n".join(map(_fact_in_words, facts))))
    return Entry(
        id=flip.id,
        outcome=flip.change,
        question=after.question or before.question or (f"{asked.subject}: {asked.relation}" if asked else ""),
        answer=first if first == second else f"Before: {_in_brief(first)}\nAfter: {_in_brief(second)}",
        explanation=f"Now {_verdict_in_words(after)}",
        reason=flip.cause or "",
        details=details,
        evidence=after.evidence or before.evidence,
        anchor=after.anchor or before.anchor,
    )


def _answer_of(result: Result) -> str:
    """Older runs kept only the value that was read from the answer."""
    return result.answer or (result.proposition.object if result.proposition else "")


def _in_brief(answer: str) -> str:
    return shortened(one_line(answer), _LONGEST_ANSWER)


def _verdict_in_words(result: Result) -> str:
    return f"{result.verdict} ({result.reason}). {result.explanation}"


def _fact_in_words(fact: Evidence) -> str:
    return f"{fact.object}: {dates_of(fact)} [{', '.join(fact.sources)}]"
