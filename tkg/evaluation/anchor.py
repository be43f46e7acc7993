"""The time that each case of a file means."""

from collections import Counter
from functools import partial

from tkg.evaluation.batch.record import Summary
from tkg.evaluation.batch.runner import Batch, Task, run_batch
from tkg.evaluation.cases.files import Source
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.display.captions import anchor_in_words, period_in_words, periods_in_words
from tkg.evaluation.display.entries import with_conversation
from tkg.evaluation.display.page import Entry, Figure, Table
from tkg.model.case import Case
from tkg.model.finding import Finding
from tkg.model.result import Anchoring, FrameStep, Interval, ToldEvent
from tkg.pipeline import Pipeline, Verifier


class AnchorSummary(Summary):
    total: int
    anchored: int
    insufficient: int
    error: int
    by_kind: dict[str, int]
    by_reason: dict[str, int]

    def figures(self) -> list[Figure]:
        counts = {"rows": self.total, "anchored": self.anchored, "insufficient": self.insufficient, "error": self.error}
        return [Figure(label, f"{count:,}") for label, count in counts.items()]

    def tables(self) -> list[Table]:
        return [
            Table(f"By {name}", [name, "rows"], [[key, f"{count:,}"] for key, count in counts.items()])
            for name, counts in (("kind", self.by_kind), ("reason", self.by_reason))
            if counts
        ]


class _Outcomes:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, outcome: tuple[str, str]) -> None:
        self._counts[outcome] += 1

    def _of(self, wanted: str) -> dict[str, int]:
        return {detail: count for (outcome, detail), count in self._counts.most_common() if outcome == wanted}

    def summary(self) -> AnchorSummary:
        anchored, insufficient, error = map(self._of, ("anchored", "insufficient", "error"))
        return AnchorSummary(
            total=self._counts.total(),
            anchored=sum(anchored.values()),
            insufficient=sum(insufficient.values()),
            error=sum(error.values()),
            by_kind=anchored,
            by_reason=insufficient | error,
        )


def run_anchor(cases: Source, batch: Batch, verifier: Verifier | None, explain: bool) -> AnchorSummary:
    # Answers play no part in anchoring, and `gold` does not ask which of several columns holds them.
    task = Task("anchor", partial(_anchor_row, explain), _entry, _outcome, gold=True)
    return run_batch(cases, task, _Outcomes(), batch, verifier)


def _anchor_row(explain: bool, pipeline: Pipeline, row: CaseRow) -> Anchoring:
    if row.case is None:
        return Anchoring(id=row.id, reason="bad_input", explanation=row.problem)
    return pipeline.anchor(row.case, explain=explain)


def _outcome(_row: CaseRow, found: Anchoring) -> tuple[str, str]:
    if found.anchor:
        return "anchored", found.anchor.kind
    reason = found.reason or "no_reference_time"
    return Finding(reason, "").verdict, reason


def _entry(row: CaseRow, found: Anchoring) -> Entry:
    outcome, detail = _outcome(row, found)
    anchor = found.anchor
    details = [("Or", anchor_in_words(other)) for other in anchor.alternatives] if anchor else []
    for mention in found.mentions:
        period = period_in_words(Interval(start=mention.start, end=mention.end))
        details.append((f"Time in turn {mention.turn}", f'"{mention.text}" is {period}'))
    details += [(f"Step in turn {step.turn}", _step_in_words(step)) for step in found.steps]
    details += [(f"Event in turn {event.turn}", _event_in_words(event)) for event in found.events]
    explanation = anchor_in_words(anchor) if anchor else found.explanation or ""
    entry = Entry(found.id, outcome, "", "", explanation, detail, details=details, anchor=anchor)
    described = with_conversation(entry, row.case or Case())
    return described._replace(details=details) if found.steps else described  # the steps quote every turn


def _step_in_words(step: FrameStep) -> str:
    lines = [f'"{step.text}"', f"{step.action}: {step.why}", f"frame: {periods_in_words(step.frame) or 'none'}"]
    if step.unread:
        lines.append(f"not read: {', '.join(step.unread)}")
    return "\n".join(lines)


def _event_in_words(event: ToldEvent) -> str:
    when = periods_in_words(event.intervals) or "no day"
    return f'{event.speaker}: "{event.text}"\n{event.status.replace("_", " ")}: {when}'
