"""The part of a summary that keeps tkg's outcomes apart from those of a fallback model."""

from tkg.evaluation.batch.record import Summary
from tkg.evaluation.display.page import Table
from tkg.model.result import Record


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
