"""What the evidence tools say: short, and with every date marked past or future."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from tkg.model.dates import Day, PartialDate
from tkg.model.finding import Reason, Verdict
from tkg.model.result import Evidence, Interval, Record


class ToolReply(Record):
    """`found` answers a look-up. `insufficient` is an ordinary result; `error` means a faulty call."""

    status: Verdict | Literal["found"]
    reason: Reason | None = None
    explanation: str
    today: str | None = None
    periods: list[str] = Field(default_factory=list)
    facts: list[str] = Field(default_factory=list)

    def __str__(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def __bool__(self) -> bool:
        raise TypeError('A reply has several outcomes; compare reply.status with "pass" instead.')


@dataclass(frozen=True)
class Calendar:
    """Places dates for a reader who does not know what day it is."""

    today: Day | None
    asked_on: Day | None
    cut: Day
    """With no date set, what came before the capture's cut is still certainly past."""

    def fact(self, fact: Evidence) -> str:
        parts = [f"{fact.subject}, {fact.relation}: {fact.object}{' (acting)' if fact.acting else ''}"]
        if fact.start:
            parts.append(f"from {self._date(fact.start)}")
        if fact.end:
            parts.append(f"{'to' if fact.end_kind == 'dated' else 'scheduled to end'} {self._date(fact.end)}")
        elif fact.end_kind == "unknown" and fact.start:
            parts.append("end unknown")
        if fact.confirmed and fact.end_kind != "dated":
            parts.append(f"last confirmed {self._date(fact.confirmed)}")
        return ", ".join(parts)

    def period(self, period: Interval) -> str:
        if period.start and period.start == period.end:
            return self._date(period.start)
        sides = (("from", period.start), ("to", period.end))
        return " ".join(f"{word} {self._date(day)}" for word, day in sides if day) or "any time"

    def _date(self, written: str) -> str:
        return f"{written} ({self._place(PartialDate.from_iso(written))})"

    def _place(self, date: PartialDate) -> str:
        if self.today is None:
            return "past" if date.last <= self.cut else "may be past or future; no date is set"
        if date.first > self.today:
            return "future"
        if date.last >= self.today:
            return "today" if date.first == date.last else "includes today"
        return "past, but after the question" if self.asked_on and date.first > self.asked_on else "past"
