"""Messages in the shapes of OpenAI, Anthropic, ShareGPT and Inspect, and of ChatGPT's and Claude's exports."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tkg.model import limits
from tkg.model.case import MESSAGE_TIMES
from tkg.tables.sheets import column_key

ROLE_KEYS = ("role", "from", "sender", "author", "speaker", "type")
TEXT_KEYS = ("content", "value", "text", "parts", "message")
_PLAIN_KEYS = frozenset({"role", "content", "timestamp"})
_ROLE_NAMES = {
    "user": "user human prompter customer client",
    "assistant": "assistant ai gpt model bot chatbot chatgpt claude bard bing gemini agent",
    "system": "system developer",
    "tool": "tool function function_call function_response tool_call tool_response observation ipython",
}
_ROLES = {name: role for role, names in _ROLE_NAMES.items() for name in names.split()}
_TEXT_PARTS = (None, "text", "input_text", "output_text", "refusal", "multimodal_text", "audio_transcription")
_YEAR = re.compile(r"\b(19|20)\d\d\b")
_SPEAKER = re.compile(r"^[ \t]*(user|human|assistant|ai|system)[ \t]*:[ \t]*", re.IGNORECASE | re.MULTILINE)


def plain_messages(conversation: Any) -> Any:
    """`role`, `content` and `timestamp` for each turn. What is no list of objects is left for validation to refuse."""
    if isinstance(conversation, str):
        return _from_transcript(conversation) or conversation
    if isinstance(conversation, list | tuple):
        _check_turns(len(conversation))
        return [_plain_message(message) if isinstance(message, dict) else message for message in conversation]
    return conversation


def _check_turns(count: int) -> None:
    if count > limits.TURNS:
        raise ValueError(f"messages: there are over {limits.TURNS:,} turns; split the conversation.")


def _first(message: Mapping[str, Any], keys: Sequence[str]) -> Any:
    return next((message[key] for key in keys if message.get(key) not in (None, "", [])), None)


def _plain_message(written: dict[str, Any]) -> dict[str, Any]:
    if written.keys() <= _PLAIN_KEYS and isinstance(written.get("content"), str):
        return {**written, "role": _plain_role(written.get("role"))}
    message = {column_key(str(key)): value for key, value in written.items()}
    role, content = _first(message, ROLE_KEYS), _first(message, TEXT_KEYS)
    role = role.get("role") if isinstance(role, dict) else role
    if _is_tool_result(content) or ("author" in message and message.get("recipient") not in (None, "all")):
        role = "tool"
    plain = {"role": _plain_role(role)}
    if message.keys() & {*TEXT_KEYS, "tool_calls", "function_call"}:
        plain["content"] = text_of(content)
    metadata = message.get("metadata")
    inner = {column_key(str(key)): value for key, value in metadata.items()} if isinstance(metadata, dict) else {}
    return {**plain, "timestamp": _first(message, MESSAGE_TIMES) or _first(inner, MESSAGE_TIMES)}


def sets_own_date(messages: Any) -> bool:
    """Whether a system prompt may tell the model a date."""
    turns = messages if isinstance(messages, list) else []
    system = (turn for turn in turns if isinstance(turn, dict) and turn.get("role") == "system")
    return any(_YEAR.search(text_of(turn.get("content"))) for turn in system)


def _plain_role(written: Any) -> str:
    """A turn in an unknown role would be passed over, and the time that it sets with it."""
    role = _ROLES.get(column_key(written[:50])) if isinstance(written, str) else None
    if role is None:
        fault = "a message has no role" if written is None else f"{str(written)[:50]!r} is not a role"
        raise ValueError(f"messages: {fault}; use user, assistant, system or tool.")
    return role


def _is_tool_result(content: Any) -> bool:
    """Anthropic sends tool results in the user's name, but they are not the user's question."""
    return isinstance(content, list) and all(
        isinstance(part, dict) and part.get("type") == "tool_result" for part in content
    )


def text_of(content: Any) -> str:
    """The words of a message's content, without its images, tool calls and hidden reasoning."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    if isinstance(content, dict):
        if content.get("thought") or content.get("type", content.get("content_type")) not in _TEXT_PARTS:
            return ""
        return text_of(_first(content, ("text", "parts", "refusal")))
    return "" if content is None else str(content)


def reply_text(reply: Mapping[str, Any]) -> str | None:
    """The text of a whole API response or Inspect output; None if `reply` is neither."""
    choices = reply.get("choices")
    if isinstance(choices, list):
        first = choices[0] if choices and isinstance(choices[0], dict) else {}
        return reply_text(first["message"]) if isinstance(first.get("message"), dict) else text_of(first.get("text"))
    key = next((key for key in ("completion", "output_text", "content") if key in reply), None)
    return None if key is None else text_of(reply[key])


def chatgpt_branch(nodes: Mapping[str, Any], current: Any) -> list[Any]:
    """An export keeps every edit and retry as a tree. This is the branch that the user last saw."""
    if not all(isinstance(node, dict) for node in nodes.values()):
        raise ValueError("mapping: this is not a ChatGPT conversation")
    if not isinstance(current, str) or current not in nodes:
        current = next((key for key in reversed(list(nodes)) if not nodes[key].get("children")), None)
    branch: dict[str, Any] = {}
    while isinstance(current, str) and current in nodes and current not in branch:
        branch[current] = nodes[current].get("message")
        current = nodes[current].get("parent")
    messages = [message for message in reversed(branch.values()) if isinstance(message, dict)]
    return [message for message in messages if text_of(message.get("content"))]


def _from_transcript(text: str) -> list[dict[str, str]]:
    """`User: …` and `Assistant: …` on lines of their own."""
    before, *parts = _SPEAKER.split(text, limits.TURNS + 1)
    if before.strip():
        return []
    _check_turns(len(parts) // 2)
    return [
        {"role": _plain_role(role), "content": words.strip()}
        for role, words in zip(parts[::2], parts[1::2], strict=True)
    ]
