"""Jurors' votes, and what a panel makes of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from tkg.judge import prompts
from tkg.judge.grounding import rejects_past_as_future
from tkg.judge.models import ModelFault, Models
from tkg.judge.prompts import Stance
from tkg.judge.tools import EvidenceTools
from tkg.model.case import Case
from tkg.model.finding import Verdict
from tkg.model.result import Record
from tkg.pipeline import Verifier


class Ballot(BaseModel):
    verdict: Annotated[Literal["pass", "fail", "insufficient"], BeforeValidator(lambda text: str(text).strip().lower())]
    confidence: Annotated[float, Field(ge=0, le=1)]
    reasoning: str = ""


class Vote(Record):
    """With the verdict `error`, the juror cast no vote: `error` says why, and `reasoning` is whatever it did say."""

    model: str
    verdict: Verdict
    confidence: float | None = None
    reasoning: str = ""
    rejects_past_as_future: bool = False
    tool_calls: int = 0
    error: str | None = None
    explanation: str | None = None


class Judgement(Record):
    schema_version: int = Field(default=1, alias="schema")
    id: str | None = None
    verdict: Verdict
    reason: Literal["unanimous", "split", "too_few_votes", "bad_input"]
    explanation: str
    score: float | None = None
    """The share of the whole panel that voted pass."""
    disagreement: float | None = None
    """The share of pairs of votes that differ. None with fewer than two votes."""
    votes: list[Vote] = Field(default_factory=list)


@dataclass(frozen=True)
class Juror:
    models: Models
    model: str
    stance: Stance
    today: str
    grounded: bool

    def vote(self, material: str, tools: EvidenceTools | None) -> Vote:
        instructions = prompts.for_judge(self.stance, self.today if self.grounded else None)
        try:
            ballot, tool_calls = self.models.fill(Ballot, self.model, instructions, material, tools)
        except ModelFault as fault:
            return no_vote(self.model, fault.fault, fault.detail, fault.said)
        return Vote(
            model=self.model,
            **ballot.model_dump(),
            rejects_past_as_future=rejects_past_as_future(ballot.reasoning, self.today),
            tool_calls=tool_calls,
        )


def no_vote(model: str, error: str, explanation: str, said: str = "") -> Vote:
    return Vote(model=model, verdict="error", error=error, explanation=explanation, reasoning=said)


def judge_case(case: Case, jurors: Sequence[Juror], evidence: Verifier | None) -> Judgement:
    conversation, candidate = prompts.split_candidate(case)
    if candidate is None:
        return unjudged(case.id, "There is nothing to judge; give an answer or a claim.")
    material = prompts.material(conversation, candidate, case.rubric, case.reference)
    tools = tools_for(conversation, evidence) if evidence else None
    return combine(case.id, [juror.vote(material, tools) for juror in jurors], jurors[0].stance)


def tools_for(conversation: Case, verifier: Verifier) -> EvidenceTools:
    return EvidenceTools(
        verifier, **conversation.model_dump(include={"messages", "question", "asked_at", "at", "known_at"})
    )


def unjudged(case_id: str | None, explanation: str) -> Judgement:
    return Judgement(id=case_id, verdict="error", reason="bad_input", explanation=explanation)


def combine(case_id: str | None, votes: list[Vote], stance: Stance) -> Judgement:
    counts = Counter(vote.verdict for vote in votes)
    verdict = _gate(counts) if stance == "gate" else _majority(counts)
    cast = [count for outcome, count in counts.items() if outcome != "error"]
    pairs = sum(cast) * (sum(cast) - 1)
    told = ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items()))
    return Judgement(
        id=case_id,
        verdict=verdict,
        reason="too_few_votes" if verdict == "error" else "split" if len(cast) > 1 else "unanimous",
        explanation=f"The panel of {len(votes)} gave {told}.",
        score=round(counts["pass"] / len(votes), 4) if cast else None,
        disagreement=round(1 - sum(count * (count - 1) for count in cast) / pairs, 4) if pairs else None,
        votes=votes,
    )


def _gate(counts: Counter[Verdict]) -> Verdict:
    """One fail shuts the gate, and it opens only when every juror has voted pass."""
    order: tuple[Verdict, ...] = ("fail", "error", "insufficient", "pass")
    return next(verdict for verdict in order if counts[verdict])


def _majority(counts: Counter[Verdict]) -> Verdict:
    """More than half of the whole panel decides. It is an error if the missing votes could have made that half."""
    half = counts.total() / 2
    leader: Verdict = "pass" if counts["pass"] >= counts["fail"] else "fail"
    if counts[leader] > half:
        return leader
    return "error" if counts[leader] + counts["error"] > half else "insufficient"
