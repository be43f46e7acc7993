"""Messages in the shapes of OpenAI, Anthropic, ShareGPT and Inspect, and of ChatGPT's and Claude's exports."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from tkg.evaluation.cases.roles import role_named
from tkg.evaluation.cases.transcripts import check_turns, transcript_turns
from tkg.evaluation.cases.values import structured
from tkg.model.case import MESSAGE_TIMES, Message, joined_blocks
from tkg.tables.sheets import column_key

ROLE_KEYS = ("role", "from", "sender", "author", "speaker", "type")
TEXT_KEYS = ("content", "value", "text", "parts", "message")
_PLAIN_KEYS = frozenset({"role", "content", "timestamp", "speaker"})
_SPEAKER_KEYS = ("speaker", "name", "speaker_name", "sender_name", "author_name", "username")
_TEXT_PARTS = (None, "text", "input_text", "output_text", "refusal", "multimodal_text", "audio_transcription")
_HISTORY = re.compile(
    r"((chat|conversation|dialog(ue)?|message)_)?history|chat_log|(previous|prior|past|earlier)_(messages|turns)"
    r"|messages|conversations?|\w+_sessions|session_\d+"
)
_HISTORY_DEPTH = 3
_MEMBERS_TRIED = 8
_YEAR = re.compile(r"\b(19|20)\d\d\b")
_UNSAID_ITEMS = re.compile(r"reasoning|item_reference|mcp_\w+|\w+_call(_output)?")


def plain_messages(conversation: Any) -> Any:
    """Each turn in our own fields. What is no list of objects is left for validation to refuse."""
    if isinstance(conversation, str):
        return transcript_turns(conversation) or conversation
    if isinstance(conversation, list | tuple):
        check_turns(len(conversation))
        if all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in conversation):
            conversation = [turn for pair in conversation for turn in _turns_of_pair(*pair)]
        return [_plain_message(message) if isinstance(message, dict) else message for message in conversation]
    return conversation


def _turns_of_pair(first: Any, second: Any) -> list[dict[str, Any]]:
    """A role and its words, as LangChain writes them, or an exchange, as Gradio does."""
    if isinstance(first, str) and role_named(first):
        return [{"role": first, "content": second}]
    return [{"role": role, "content": said} for role, said in (("user", first), ("assistant", second)) if said]


def holds_history(name: str, value: Any) -> bool:
    """Whether a column has turns that a user spoke in, or is filled and named as a history is."""
    if isinstance(value := structured(value), str):
        return bool(_HISTORY.fullmatch(column_key(name))) and " " in value.strip()
    if not (value and isinstance(value, list | dict)):
        return False
    return bool(_HISTORY.fullmatch(column_key(name))) or _has_spoken_turn(value, _HISTORY_DEPTH)


def _has_spoken_turn(value: Any, depth: int) -> bool:
    if isinstance(value, dict) and _first(value, TEXT_KEYS):
        role = role_named(str(_first(value, ROLE_KEYS)))
        if role == "user" or (role is None and "speaker" in value):
            return True
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > 0 and any(_has_spoken_turn(member, depth - 1) for member in islice(members, _MEMBERS_TRIED))


def last_user_text(turns: Sequence[Any]) -> str | None:
    """The question, as far as it can be made out in turns that were refused."""
    written = (dict(turn) for turn in reversed(turns) if isinstance(turn, dict | Message))
    asked = next((turn for turn in written if role_named(str(_first(turn, ROLE_KEYS))) == "user"), None)
    return text_of(_first(asked, TEXT_KEYS)) if asked else None


def _first(message: Mapping[str, Any], keys: Sequence[str]) -> Any:
    return next((message[key] for key in keys if message.get(key) not in (None, "", [])), None)


def _plain_message(written: dict[str, Any]) -> dict[str, Any]:
    if written.keys() <= _PLAIN_KEYS and "role" in written and isinstance(written.get("content"), str):
        return {**written, "role": _plain_role(written.get("role"))}
    message = {column_key(str(key)): value for key, value in written.items()}
    if "role" not in message and _UNSAID_ITEMS.fullmatch(str(message.get("type"))):
        return {"role": "tool", "content": ""}  # kept, so that the turns are numbered as in the file
    (role, speaker), content = _who_speaks(message), _first(message, TEXT_KEYS)
    if _is_tool_result(content) or ("author" in message and message.get("recipient") not in (None, "all")):
        role = "tool"
    plain = {"role": role, "speaker": speaker} if speaker and role != "tool" else {"role": role}
    if message.keys() & {*TEXT_KEYS, "tool_calls", "function_call"}:
        plain["content"] = text_of(content)
    metadata = message.get("metadata")
    inner = {column_key(str(key)): value for key, value in metadata.items()} if isinstance(metadata, dict) else {}
    return {**plain, "timestamp": _first(message, MESSAGE_TIMES) or _first(inner, MESSAGE_TIMES)}


def _who_speaks(message: Mapping[str, Any]) -> tuple[str, str | None]:
    """The role and the name. Under `speaker`, `from` and the like, a word that is no role is a person."""
    who, name = _first(message, ROLE_KEYS[:-1]), _first(message, _SPEAKER_KEYS)
    name = name if isinstance(name, str) and not role_named(name) else None
    if isinstance(who, dict):
        who = who.get("role")
    elif not message.get("role") and (name or isinstance(who, str)) and not role_named(str(who)):
        return role_named(str(message.get("type"))) or "user", name or who
    return _plain_role(who or message.get("type")), name


def sets_own_date(messages: Any) -> bool:
    """Whether a system prompt may tell the model a date."""
    turns = messages if isinstance(messages, list) else []
    system = (turn for turn in turns if isinstance(turn, dict) and turn.get("role") == "system")
    return any(_YEAR.search(text_of(turn.get("content"))) for turn in system)


def _plain_role(written: Any) -> str:
    """A turn in an unknown role would be passed over, and the time that it sets with it."""
    role = role_named(written) if isinstance(written, str) else None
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
        return joined_blocks((part, text_of(part)) for part in content)
    if isinstance(content, dict):
        if content.get("thought") or content.get("type", content.get("content_type")) not in _TEXT_PARTS:
            return ""
        return text_of(_first(content, ("text", "parts", "refusal")))
    return "" if content is None else str(content)


def reply_text(reply: Any) -> str | None:
    """The text of a whole API response, of its list of blocks or items, or of an Inspect output; else None."""
    if isinstance(reply, list) and reply and all(isinstance(item, dict) for item in reply):
        if any("role" in item or item.get("type") == "message" for item in reply):
            said = (item for item in reply if item.get("role", "assistant") == "assistant")
            return "\n".join(filter(None, (text_of(m.get("content")) for m in said if m.get("type") != "reasoning")))
        return text_of(reply) if all("type" in item for item in reply) else None
    if not isinstance(reply, dict):
        return None
    for key in ("body", "message", "output"):  # a line of a batch, and the Responses API
        if isinstance(reply.get(key), dict | list) and (text := reply_text(reply[key])) is not None:
            return text
    choices = reply.get("choices")
    if isinstance(choices, list):
        first = choices[0] if choices and isinstance(choices[0], dict) else {}
        return reply_text(first["message"]) if isinstance(first.get("message"), dict) else text_of(first.get("text"))
    return next((text_of(reply[key]) for key in ("completion", "output_text", "content") if key in reply), None)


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
