"""What an OpenAI-compatible endpoint sends back: a completion, or a complaint."""

import json
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

Fault = Literal["timeout", "connection", "http_error", "out_of_tokens", "refused", "nonsense", "too_many_tool_calls"]

_STANDARD_MEMBERS = {
    *("role", "content", "tool_calls", "refusal", "annotations", "audio", "function_call"),
    *("id", "type", "function", "index"),
}


class ToolCall(BaseModel):
    id: str
    name: str
    arguments: str
    extra: dict[str, Any] = {}


class Reply(BaseModel):
    content: str = ""
    tool_calls: list[ToolCall] = []
    extra: dict[str, Any] = {}
    """A provider's own members, such as reasoning or its signature, which it wants back with the tools' replies."""
    adapted: dict[str, Any] = {}
    """What was changed in the request because the model refused it."""
    fault: Fault | None = None
    detail: str = ""

    @property
    def may_mend(self) -> bool:
        """Whether the model never got to answer, so that asking again is not a second chance."""
        return self.fault in ("timeout", "connection", "http_error")


class Complaint(NamedTuple):
    """The body of an HTTP error."""

    message: str
    param: object = None
    codes: tuple[object, ...] = ()

    def names(self, parameter: str) -> bool:
        return self.param == parameter or parameter in self.message


def read_complaint(body: str) -> Complaint:
    try:
        read = json.loads(body)
        read = read[0] if isinstance(read, list) else read  # as Gemini wraps it
        error = read.get("error", read)
        return Complaint(str(error["message"]), error.get("param"), (error.get("code"), error.get("type")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Complaint(body)


def read_completion(body: str) -> Reply:
    try:
        choice = json.loads(well_formed(json.dumps(json.loads(body)["choices"][0], ensure_ascii=False)))
        reply = _read_choice(choice)
        return Reply.model_validate_json(reply.model_dump_json())  # refuses members nested too deeply to record
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Reply(fault="http_error", detail="The endpoint's reply is not a chat completion.")


def _read_choice(choice: dict[str, Any]) -> Reply:
    finish = choice.get("finish_reason")
    message = choice.get("message") or {} if finish == "content_filter" else choice["message"]
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content)
    if refusal := message.get("refusal"):
        return Reply(content=refusal, fault="refused", detail=f"The model refused: {refusal}")
    if finish == "content_filter":
        return Reply(content=content, fault="refused", detail="The provider's content filter stopped the reply.")
    if finish == "length":
        return Reply(content=content, fault="out_of_tokens", detail="The reply was cut off; raise --max-tokens.")
    calls = [_read_call(number, call) for number, call in enumerate(message.get("tool_calls") or ())]
    return Reply(content=content, tool_calls=calls, extra=_own_members(message) if calls else {})


def _read_call(number: int, call: dict[str, Any]) -> ToolCall:
    arguments = call["function"].get("arguments") or "{}"
    return ToolCall(
        id=call.get("id") or f"call_{number}",
        name=call["function"]["name"],
        arguments=arguments if isinstance(arguments, str) else json.dumps(arguments),
        extra=_own_members(call),
    )


def _own_members(written: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in written.items() if name not in _STANDARD_MEMBERS and value is not None}


def well_formed(text: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode("utf-8", "replace").decode()
