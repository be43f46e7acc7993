"""Judgements as the records that callers see."""

from collections.abc import Iterable
from typing import Any

from tkg.model.dates import iso_day
from tkg.model.finding import Finding
from tkg.model.result import Anchor, ClaimResult, LastKnown, anchor_of, evidence_of
from tkg.pipeline.claims import Checked
from tkg.pipeline.judging import Judgement


def fields_of(judgement: Judgement) -> dict[str, Any]:
    """Those that a result, a claim and a criterion share."""
    finding = judgement.finding
    return {
        "verdict": finding.verdict,
        "reason": finding.reason,
        "explanation": finding.explanation,
        "proposition": judgement.proposition,
        "evidence": [evidence_of(term) for term in finding.evidence],
    }


def anchor_in(judgement: Judgement) -> Anchor | None:
    reference = judgement.finding.judged_at or judgement.reference
    return anchor_of(reference) if reference else None


def last_known_of(finding: Finding) -> LastKnown | None:
    last = finding.last_known
    if last is None or last.judged_at is None:
        return None
    day = iso_day(last.judged_at.periods[0].latest_end)
    return LastKnown(verdict=last.verdict, day=day, explanation=last.explanation)


def claim_results(text: str, checked: Iterable[Checked]) -> list[ClaimResult]:
    results = []
    for claim, judgement, _ in checked:
        fields = fields_of(judgement)
        if claim.unchecked and judgement.verdict == "pass":
            fields["explanation"] += " Not checked: " + "; ".join(f'"{words}"' for words in claim.unchecked) + "."
        words = text[claim.start : claim.end]
        results.append(ClaimResult(text=words, offset=claim.start, anchor=anchor_in(judgement), **fields))
    return results
