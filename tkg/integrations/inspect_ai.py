"""For Inspect AI, which loads this module by entry point: the scorer `tkg/temporal` and the evidence tools."""

from typing import Any

from tkg.integrations.checking import Setting, check_reply, in_words, times_in, verifier_for
from tkg.judge.tools import EvidenceTools
from tkg.model.errors import MissingExtra
from tkg.model.finding import VERDICTS

try:
    from inspect_ai.scorer import Score, Scorer, Target, frequency, scorer
    from inspect_ai.solver import Generate, Solver, TaskState, solver
    from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams, tool
except ImportError:
    raise MissingExtra.named("inspect") from None

__all__ = ["get_timeline", "resolve_time", "temporal", "use_evidence", "verify_claim"]


@scorer(metrics=[frequency(VERDICTS)])
def temporal(
    capture: Setting = None, *, known_at: Setting = None, today: Setting = None, grace: Setting = None
) -> Scorer:
    """Score the model's reply as pass, fail, insufficient or error, for the time that the conversation means."""
    verifier = verifier_for(capture, known_at, today, grace)

    async def score(state: TaskState, target: Target) -> Score:
        answer = state.output.completion
        result = check_reply(verifier, _conversation(state), answer, state.metadata)
        return Score(value=result.verdict, answer=answer, explanation=in_words(result), metadata=result.to_dict())

    return score


@solver
def use_evidence(
    capture: Setting = None, *, known_at: Setting = None, today: Setting = None, grace: Setting = None
) -> Solver:
    """Give the model the three evidence tools, fixed to each sample's conversation."""
    verifier = verifier_for(capture, known_at, today, grace)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        tools = EvidenceTools(verifier, messages=_conversation(state), **times_in(state.metadata))
        state.tools = [*state.tools, *_as_inspect_tools(tools).values()]
        return state

    return solve


@tool
def verify_claim(
    capture: Setting = None, *, known_at: Setting = None, today: Setting = None, grace: Setting = None
) -> Tool:
    return _as_inspect_tools(EvidenceTools(verifier_for(capture, known_at, today, grace)))["verify_claim"]


@tool
def get_timeline(
    capture: Setting = None, *, known_at: Setting = None, today: Setting = None, grace: Setting = None
) -> Tool:
    return _as_inspect_tools(EvidenceTools(verifier_for(capture, known_at, today, grace)))["get_timeline"]


@tool
def resolve_time(
    capture: Setting = None, *, known_at: Setting = None, today: Setting = None, grace: Setting = None
) -> Tool:
    return _as_inspect_tools(EvidenceTools(verifier_for(capture, known_at, today, grace)))["resolve_time"]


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
