"""The outcome of checking one proposition."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from tkg.model.reference import Reference
from tkg.model.timeline import Term

Verdict = Literal["pass", "fail", "insufficient", "error"]
Reason = Literal[
    "held", "held_in_part", "not_held", "vacant",
    "wrong_time", "wrong_value", "wrong_scope",
    "not_understood", "not_factual", "not_covered", "no_answer",
    "no_reference_time", "ambiguous_time", "ambiguous_name",
    "coarse_dates", "gap", "conflict", "beyond_evidence",
    "bad_input", "lookahead", "internal",
]  # fmt: skip

VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "insufficient", "error")

_DECIDED: dict[Reason, Verdict] = {
    "held": "pass", "held_in_part": "pass", "not_held": "pass", "vacant": "pass",
    "wrong_time": "fail", "wrong_value": "fail", "wrong_scope": "fail",
    "bad_input": "error", "lookahead": "error", "internal": "error",
}  # fmt: skip
_GRAVITY: dict[Verdict, int] = {"error": 3, "fail": 2, "insufficient": 1, "pass": 0}


@dataclass(frozen=True, slots=True)
class Finding:
    reason: Reason
    explanation: str
    evidence: tuple[Term, ...] = ()
    others: tuple[str, ...] = ()
    """The names of the other holders within the reference."""
    judged_at: Reference | None = None
    """Set when the verifier chose the day itself, for want of a question time."""
    last_known: "Finding | None" = None
    """Past the evidence, the finding on the last confirmed day, which is its `judged_at`."""
    remarks: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return _DECIDED.get(self.reason, "insufficient")


class Undecided(Exception):
    """Raised where reading a case ends in an abstention or an error row."""

    def __init__(self, reason: Reason, explanation: str) -> None:
        super().__init__(reason, explanation)
        self.finding = Finding(reason, explanation)


class _Judged(Protocol):
    @property
    def verdict(self) -> Verdict: ...


Judged = TypeVar("Judged", bound=_Judged)


def gravest(findings: Iterable[Judged]) -> Judged:
    """Several outcomes combine as: error, else fail, else insufficient, else pass."""
    return max(findings, key=lambda finding: _GRAVITY[finding.verdict])
