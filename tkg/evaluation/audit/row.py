"""What an audit says about one row of a benchmark."""

from typing import Any, Literal, get_args

from pydantic import Field, computed_field

from tkg.model.finding import Reason
from tkg.model.result import Anchor, Evidence, Interval, Record

Status = Literal["valid", "stale", "wrong", "unknown", "error"]
STATUSES: tuple[Status, ...] = get_args(Status)
Priority = Literal["stale", "wrong", "probably_stale", "likely_to_change", "error", "safe"]
PRIORITIES: dict[Priority, str] = {
    "stale": "stale",
    "wrong": "wrong",
    "probably_stale": "probably out of date",
    "likely_to_change": "likely to change, and unchecked",
    "error": "could not be read",
    "safe": "safe",
}
"""In the order in which to review them, with their headings."""


class AuditRow(Record):
    """The status of a benchmark's reference answer. `docs/audit.md` describes each field."""

    schema_version: int = Field(default=1, alias="schema")
    id: str
    status: Status
    reason: Reason
    explanation: str
    question: str | None = None
    reference: list[str] = Field(default_factory=list)
    time_sensitive: bool = False
    change_score: float | None = None
    change_basis: str | None = None
    stale_since: str | None = None
    current: list[str] = Field(default_factory=list)
    right_options: list[str] | None = None
    refreshable: bool = False
    last_known: Status | None = None
    last_confirmed: str | None = None
    lapses: list[Interval] = Field(default_factory=list)
    failing: list[str] = Field(default_factory=list)
    pinned_question: str | None = None
    missing: str | None = None
    written: str | None = None
    anchor: Anchor | None = None
    evidence: list[Evidence] = Field(default_factory=list)
    sources: list[str] = Field(default_factory=list)
    linked_by: Literal["wording", "embedding"] | None = None
    reader: str | None = None
    judged_by: str | None = None
    capture: str
    metadata: dict[str, Any] = Field(default_factory=dict)

    @computed_field  # type: ignore[prop-decorator]  # computed, as a fallback model may yet change the status
    @property
    def priority(self) -> Priority:
        if self.status != "unknown":
            return "safe" if self.status == "valid" else self.status
        if self.last_known in ("stale", "wrong"):
            return "probably_stale"
        return "likely_to_change" if self.time_sensitive else "safe"


def rank_of(row: AuditRow) -> float:
    """Lowest first: by priority, and within one the likelier to change."""
    return round(2 * list(PRIORITIES).index(row.priority) + 1 - (row.change_score or 0), 2)
