"""What the evidence tools say: short, and with every date marked past or future."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from tkg.model.coverage import TimelineFound
from tkg.model.dates import Day, PartialDate
from tkg.model.finding import Reason, Verdict
from tkg.model.result import Evidence, Interval, LastKnown, Record

_MOST_NAMES = 5


class ToolReply(Record):
    """`found` answers a look-up. `insufficient` is an ordinary result; `error` means a faulty call."""

    status: Verdict | Literal["found"]
    reason: Reason | None = None
    explanation: str
    today: str | None = None
    periods: list[str] = Field(default_factory=list)
    facts: list[str] = Field(default_factory=list)
    timelines: list[str] = Field(default_factory=list)
    last_known: LastKnown | None = None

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
        if fact.shape != "state":
            return ", ".join(filter(None, [*parts, fact.edition, self._occasion(fact)]))
        if fact.start:
            parts.append(f"from {self._date(fact.start)}")
        if fact.end:
            parts.append(f"{'to' if fact.end_kind == 'dated' else 'scheduled to end'} {self._date(fact.end)}")
        elif fact.end_kind == "unknown" and fact.start:
            parts.append("end unknown")
        if fact.confirmed and fact.end_kind != "dated":
            parts.append(f"last confirmed {self._date(fact.confirmed)}")
        return ", ".join(parts)

    def _occasion(self, fact: Evidence) -> str | None:
        dates = [self._date(date) for date in dict.fromkeys((fact.start, fact.end)) if date]
        return f"{'for' if fact.shape == 'measure' else 'dated'} {' to '.join(dates)}" if dates else None

    def extent(self, timeline: TimelineFound) -> str:
        dates = (("from", timeline.start), ("to", timeline.end), ("last confirmed", timeline.last_confirmed))
        size = f"{timeline.title}: {timeline.shape}, {timeline.facts:,} fact{'s' * (timeline.facts != 1)}"
        return ", ".join([size, *(f"{word} {self._date(date)}" for word, date in dates if date)])

    def last_known(self, last: LastKnown) -> str:
        outcome = {"pass": "true", "fail": "false"}.get(last.verdict, "undecided")
        return f"On {last.day}{self._ago(last.day)}, the last day that the facts cover, it was {outcome}."

    def sitting(self, facts: Sequence[Evidence]) -> Iterator[str]:
        """Who or what held at the last confirmation, where these facts stop short of the question time."""
        open_terms = [fact for fact in facts if fact.end_kind == "open" and fact.confirmed]
        day = max((fact.confirmed or "" for fact in open_terms), default="")
        if (
            0 < len(open_terms) <= _MOST_NAMES
            and len({(fact.subject, fact.relation) for fact in facts}) == 1
            and (ago := self._ago(day))
        ):
            held = [fact.object for fact in open_terms if fact.confirmed == day]
            yield f"On {day}{ago}, the last day that the facts cover, it was {', '.join(held)}."

    def _ago(self, written: str) -> str:
        days = self.asked_on - PartialDate.from_iso(written).last if self.asked_on else 0
        since = "ago" if self.asked_on == self.today else "before the question"
        return f" ({days:,} day{'s' * (days > 1)} {since})" if days > 0 else ""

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
