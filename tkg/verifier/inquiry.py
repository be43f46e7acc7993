"""What every test is given: one timeline, and one reading of the time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tkg.model.dates import LATEST, Day, PartialDate
from tkg.model.finding import Finding, Reason
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity
from tkg.verifier.explanations import MOST_LISTED, day_words, figure_words, listed, periods_words, record_words

_MOST_EVIDENCE = 8
_OUTCOME_WORDS = {"pass": "holds", "fail": "does not hold", "insufficient": "cannot be decided"}


class Value(NamedTuple):
    """One reading of a name, with its terms on the timeline. Someone else has none."""

    name: str
    terms: Sequence[Term]

    @property
    def id(self) -> str | None:
        return self.terms[0].holder.id if self.terms else None

    @property
    def refuted(self) -> Reason:
        return "wrong_time" if self.terms else "wrong_value"


@dataclass(slots=True)
class Inquiry:
    timeline: Timeline
    periods: Sequence[Validity]
    """Empty for "at any time"."""
    written: bool
    """Whether the periods were written, and not taken from a tenure."""
    asked_on: Day | None
    now: Day
    """What past and future are reckoned from: the question time, or else the cut."""
    death: Callable[[str], PartialDate | None]

    @property
    def horizon(self) -> Day:
        """The last day that a past-tense statement can be about."""
        return LATEST if self.asked_on is None else self.asked_on

    @property
    def when(self) -> str:
        return periods_words(self.periods, self.now) if self.periods else "at any time"

    @property
    def evidence_ends(self) -> str:
        return f"the timeline was last confirmed on {day_words(self.timeline.last_confirmed, self.now)}"

    def record(self, terms: Sequence[Term]) -> str:
        words = figure_words if self.timeline.has_figures and self.timeline.shape != "event" else record_words
        return words(self.timeline.title, terms, self.now)

    def record_of(self, value: Value, terms: Sequence[Term] = ()) -> str:
        if not value.terms:
            return f"{value.name} is not recorded as {self.timeline.title}"
        return self.record(terms or value.terms)


def values_of(terms: Sequence[Term]) -> list[Value]:
    """Each holder of these terms, by first start."""
    by_holder: dict[str, list[Term]] = {}
    for term in terms:
        by_holder.setdefault(term.holder.id, []).append(term)
    return [Value(own[0].holder.name, own) for own in by_holder.values()]


def finding(reason: Reason, sentence: str, *evidence: Sequence[Term], others: tuple[str, ...] = ()) -> Finding:
    """The first group of evidence is the value's own; each group is cut to a few terms."""
    terms = {id(term): term for group in evidence for term in group[:_MOST_EVIDENCE]}
    return Finding(reason, f"{sentence}.", tuple(terms.values()), others)


def agreed(findings: Sequence[Finding], readings: Sequence[str], reason: Reason, problem: str) -> Finding:
    """The first finding if all have its verdict, and otherwise an abstention that tells each."""
    if len({found.verdict for found in findings}) == 1:
        return findings[0]
    outcomes = [f"it {_OUTCOME_WORDS[f.verdict]} {reading}" for f, reading in zip(findings, readings, strict=True)]
    sentence = f"{problem}: {listed(outcomes[:MOST_LISTED], len(outcomes))}"
    return finding(reason, sentence, *(found.evidence for found in findings[:MOST_LISTED]))
