"""An audit's totals."""

from collections import Counter
from typing import NamedTuple

from pydantic import Field, PrivateAttr

from tkg.evaluation.audit.row import PRIORITIES, STATUSES, AuditRow, Priority, Status
from tkg.evaluation.display.page import Figure, Table
from tkg.evaluation.grade.split import SplitSummary
from tkg.graph.keys import name_key
from tkg.model.instant import Instant

_FLAGS = ("time_sensitive", "valid_again", "replaceable", "missing_rows", "no_right_option")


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
    missing_rows: int = 0
    """The rows that ask about those."""
    no_right_option: int = 0
    by_priority: dict[str, int] = Field(default_factory=dict)
    unknown_by_reason: dict[str, int]
    last_known: dict[str, int]
    today: str | None
    _lists_missing = PrivateAttr(default=False)

    def figures(self) -> list[Figure]:
        decided = f"{self.valid + self.stale + self.wrong:,} of {self.total:,} rows decided"
        return [
            Figure("coverage", f"{self.coverage:.1%}", decided),
            *(Figure(status, f"{getattr(self, status):,}") for status in STATUSES),
            Figure(
                "time-sensitive",
                f"{self.time_sensitive:,}",
                f"{self.time_sensitive / (self.total or 1):.1%} of the rows",
            ),
        ]

    def tables(self) -> list[Table]:
        ranked = {heading: count for name, heading in PRIORITIES.items() if (count := self.by_priority.get(name))}
        counts = {
            ("To review, in this order", "priority"): ranked,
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
        if self.no_right_option:
            notes.append(f"Rows in which no option is right any more: {self.no_right_option:,}.")
        if self.missing:
            rows = f"{self.missing_rows:,} more {'row' if self.missing_rows == 1 else 'rows'}"
            advice = "" if self._lists_missing else " --missing FILE lists them for fetching."
            notes.append(f"Offices and subjects that Wikidata may supply: {self.missing:,}, for {rows}.{advice}")
        return notes


class Counted(NamedTuple):
    """What the totals need of a row."""

    status: Status
    priority: Priority
    reason: str
    last_known: Status | None
    missing: str | None
    flags: tuple[str, ...]
    """The other counts that it adds to."""

    @classmethod
    def of(cls, row: AuditRow, is_replaceable: bool) -> "Counted":
        values = (row.time_sensitive, row.lapses, is_replaceable, row.missing, row.right_options == [])
        flags = tuple(name for name, value in zip(_FLAGS, values, strict=True) if value)
        return cls(row.status, row.priority, row.reason, row.last_known, row.missing, flags)


class AuditTally:
    def __init__(self, today: Instant | None, lists_missing: bool) -> None:
        self.missing: dict[str, str] = {}
        self._today, self._lists_missing = today, lists_missing
        self._counts: Counter[str] = Counter()
        self._priorities: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self._last_known: Counter[str] = Counter()

    def add(self, row: Counted) -> None:
        self._counts.update(("total", row.status, *row.flags))
        self._priorities[row.priority] += 1
        if row.status == "unknown":
            self._reasons[row.reason] += 1
        if row.last_known:
            self._last_known[row.last_known] += 1
        if row.missing:
            self.missing.setdefault(name_key(row.missing), row.missing)

    def summary(self) -> AuditSummary:
        counts = self._counts
        summary = AuditSummary(
            coverage=(counts["valid"] + counts["stale"] + counts["wrong"]) / (counts["total"] or 1),
            **{name: counts[name] for name in ("total", *STATUSES, *_FLAGS)},
            missing=len(self.missing),
            fallback=None,
            by_priority={name: self._priorities[name] for name in PRIORITIES},
            unknown_by_reason=dict(self._reasons.most_common()),
            last_known=dict(self._last_known.most_common()),
            today=self._today.iso if self._today else None,
        )
        summary._lists_missing = self._lists_missing
        return summary
