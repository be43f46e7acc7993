"""For Inspect AI, which loads this module by entry point: the scorer `tkg/temporal` and the evidence tools."""

from typing import Any

from tkg.integrations.checking import (
    Captures,
    FallbackSetting,
    Setting,
    check_reply,
    fallback_for,
    in_words,
    outcomes_of,
    times_in,
    verifier_for,
)
from tkg.judge.tools import EvidenceTools
from tkg.model.errors import MissingExtra
from tkg.model.finding import VERDICTS

try:
    from anyio import to_thread
    from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, frequency, metric, scorer
    from inspect_ai.solver import Generate, Solver, TaskState, solver
    from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams, tool
except ImportError:
    raise MissingExtra.named("inspect") from None

__all__ = ["get_timeline", "resolve_time", "search", "temporal", "use_evidence", "verify_claim"]


@metric(scores="unreduced")
def by_judge() -> Metric:
    """With a fallback model, its outcomes and tkg's apart, each as a share of all samples."""

    def shares(scores: list[SampleScore]) -> dict[str, float]:
        rows = [row for each in scores if (row := (each.score.metadata or {}).get("by_judge"))]
        return {name: sum(row[name] for row in rows) / len(scores) for name in (rows[0] if rows else ())}

    return shares


@scorer(metrics=[frequency(VERDICTS), by_judge()])
def temporal(
    capture: Captures = None,
    *,
    known_at: Setting = None,
    today: Setting = None,
    grace: Setting = None,
    literal: bool = False,
    strict: bool = False,
    fallback: FallbackSetting = None,
) -> Scorer:
    """Score the model's reply as pass, fail, insufficient or error, for the time that the conversation means."""
    verifier = verifier_for(capture, known_at, today, grace, literal, strict)
    judge = fallback_for(fallback)

    async def score(state: TaskState, target: Target) -> Score:
        answer = state.output.completion
        result = await to_thread.run_sync(check_reply, verifier, _conversation(state), answer, state.metadata, judge)
        details = result.to_dict()
        if judge:
            details["by_judge"] = outcomes_of(result, has_fallback=True, prefix="tkg_")
        return Score(value=result.verdict, answer=answer, explanation=in_words(result), metadata=details)

    return score


@solver
def use_evidence(
    capture: Captures = None,
    *,
    known_at: Setting = None,
    today: Setting = None,
    grace: Setting = None,
    literal: bool = False,
) -> Solver:
    """Give the model the evidence tools, fixed to each sample's conversation."""
    verifier = verifier_for(capture, known_at, today, grace, literal)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        tools = EvidenceTools(verifier, messages=_conversation(state), **times_in(state.metadata))
        state.tools = [*state.tools, *_as_inspect_tools(tools).values()]
        return state

    return solve


@tool
def verify_claim(
    capture: Captures = None,
    *,
    known_at: Setting = None,
    today: Setting = None,
    grace: Setting = None,
    literal: bool = False,
) -> Tool:
    return _as_inspect_tools(EvidenceTools(verifier_for(capture, known_at, today, grace, literal)))["verify_claim"]


@tool
def get_timeline(
    capture: Captures = None,
    *,
    known_at: Setting = None,
    today: Setting = None,
    grace: Setting = None,
    literal: bool = False,
) -> Tool:
    return _as_inspect_tools(EvidenceTools(verifier_for(capture, known_at, today, grace, literal)))["get_timeline"]


@tool
def resolve_time(
    capture: Captures = None,
    *,
    known_at: Setting = None,
    today: Setting = None,
    grace: Setting = None,
    literal: bool = False,
) -> Tool:
    return _as_inspect_tools(EvidenceTools(verifier_for(capture, known_at, today, grace, literal)))["resolve_time"]


@tool
def search(
    capture: Captures = None,
    *,
    known_at: Setting = None,
    today: Setting = None,
    grace: Setting = None,
    literal: bool = False,
) -> Tool:
    return _as_inspect_tools(EvidenceTools(verifier_for(capture, known_at, today, grace, literal)))["search"]


def _conversation(state: TaskState) -> list[dict[str, Any]]:
    """The messages up to the last question; what follows is the model's own work."""
    messages = state.messages
    asked = max((turn for turn, message in enumerate(messages) if message.role == "user"), default=-1)
    return [
        {"role": message.role, "content": message.text, "timestamp": (message.metadata or {}).get("timestamp")}
        for message in messages[: asked + 1]
    ]


def _as_inspect_tools(tools: EvidenceTools) -> dict[str, Tool]:
    return {declared["name"]: _as_inspect_tool(tools, **declared) for declared in tools.schemas("anthropic")}


def _as_inspect_tool(tools: EvidenceTools, name: str, description: str, input_schema: dict[str, Any]) -> Tool:
    async def execute(**kwargs: Any) -> str:
        reply = tools.call(name, kwargs)
        if reply.status == "error":
            raise ToolError(reply.explanation)
        return str(reply)

    return ToolDef(execute, name, description, ToolParams.model_validate(input_schema), parallel=True).as_tool()
