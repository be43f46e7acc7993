"""Batches with a fallback model, whose outcomes a summary keeps apart from tkg's."""

from importlib import import_module
from typing import Protocol, TypeVar

from tkg.evaluation.batch.record import Summary
from tkg.evaluation.batch.runner import Batch, Tally, Task, run_batch
from tkg.evaluation.cases.files import Source
from tkg.evaluation.display.page import Table
from tkg.model.result import Record
from tkg.pipeline import Verifier


class Split(Record):
    """Who gave each row its outcome. `tkg` and `judged` together count every row once."""

    model: str
    tkg: dict[str, int]
    judged: dict[str, int]
    failed_calls: dict[str, int]
    """By cause. Their rows stay undecided, and count under `tkg`."""

    def tables(self) -> list[Table]:
        total = sum(self.tkg.values()) + sum(self.judged.values()) or 1
        shares = [
            [name, *(f"{count:,} ({count / total:.1%})" for count in counts.values())]
            for name, counts in (("tkg", self.tkg), (self.model, self.judged))
        ]
        causes = [[cause, f"{count:,}"] for cause, count in self.failed_calls.items()]
        tables = (
            Table("By judge, of all rows", ["judge", *self.tkg], shares),
            Table("Failed calls", ["cause", "calls"], causes),
        )
        return [table for table in tables if table.rows]


class SplitSummary(Summary):
    """The summary of a command that takes a fallback model."""

    fallback: Split | None = None

    def tables(self) -> list[Table]:
        return self.fallback.tables() if self.fallback else []


Totals = TypeVar("Totals", bound=SplitSummary)


class Fallback(Protocol):
    """Runs a batch, and has a model judge the rows that the facts leave undecided. `tkg.Fallback` is one."""

    def run(
        self, source: Source, task: Task, tally: Tally[Totals], batch: Batch, verifier: Verifier | None
    ) -> Totals: ...


def run_with_fallback(
    source: Source,
    task: Task,
    tally: Tally[Totals],
    batch: Batch,
    verifier: Verifier | None,
    fallback: Fallback | str | None,
) -> Totals:
    """`run_batch`, with a fallback if one is given. A string is a model's name."""
    if fallback is None:
        return run_batch(source, task, tally, batch, verifier)
    # Found by name, so that grading without a model loads nothing that can reach one.
    runner: Fallback = import_module("tkg").Fallback(fallback) if isinstance(fallback, str) else fallback
    return runner.run(source, task, tally, batch, verifier)
