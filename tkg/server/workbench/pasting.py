"""The Check form as a case: what was pasted, split into turns, with the changes made to each turn."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tkg.evaluation.cases.conversations import pasted_fields
from tkg.evaluation.cases.rows import one_case
from tkg.model.case import Case, Message
from tkg.model.instant import Instant
from tkg.server.workbench.site import Fields

LABELS = {
    "conversation": "Conversation",
    "answer": "Answer",
    "asked_at": "Asked on",
    "at": "Time meant",
    "known_at": "As known on",
}
_EDITABLE = ("role", "speaker", "timestamp")


class Turn(NamedTuple):
    key: str
    """Follows from the turn as it was pasted, so its changes stay with it when other turns are added or removed."""
    role: str
    speaker: str
    timestamp: str
    content: str


class Pasted(NamedTuple):
    case: Case
    """With any other fields that pasted JSON had."""
    turns: list[Turn]
    has_bare_lines: bool = False
    """It has several lines and no speakers, so it may be one message or several."""


def split(fields: Fields) -> Pasted:
    """Raises ValueError, naming the box and the line."""
    text = fields.get("conversation", "")
    try:
        given = pasted_fields(text)
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        has_bare_lines = len(lines) > 1 and given == {"question": text.strip()}
        if has_bare_lines and fields.get("lines"):
            given = {"messages": [{"role": "user", "content": line} for line in lines]}
        case = one_case(given) if given else Case()
    except ValueError as error:
        raise ValueError(f"“{LABELS['conversation']}”, {error}") from None
    asked = [Message(role="user", content=case.question)] if case.question else []
    return Pasted(case, list(_keyed([*(case.messages or ()), *asked])), has_bare_lines)


def _keyed(messages: Sequence[Message]) -> Iterator[Turn]:
    seen: Counter[tuple[str, ...]] = Counter()
    for message in messages:
        parts = message.role, message.speaker or "", message.timestamp or "", message.content
        seen[parts] += 1
        yield Turn(hashlib.sha256(repr((parts, seen[parts])).encode()).hexdigest()[:8], *parts)


def changes(turns: Sequence[Turn], fields: Fields) -> dict[str, str]:
    """The fields of the form that differ from what was pasted."""
    pasted = {f"{part}-{turn.key}": getattr(turn, part) for turn in turns for part in _EDITABLE}
    return {name: fields[name].strip() for name, value in pasted.items() if fields.get(name, value).strip() != value}


def changed(turn: Turn, fields: Fields) -> Turn:
    return turn._replace(**{part: fields.get(f"{part}-{turn.key}", getattr(turn, part)) for part in _EDITABLE})


def case_from(pasted: Case, turns: Sequence[Turn], fields: Fields) -> dict[str, Any]:
    """What was typed outranks what pasted JSON says. Raises ValueError for a date, naming its box."""
    typed = {name: text for name in LABELS if (text := fields.get(name, "").strip())}
    dates = [(f"The date of turn {number}", turn.timestamp) for number, turn in enumerate(turns)]
    for label, date in dates + [(f"“{LABELS[name]}”", typed.get(name, "")) for name in ("asked_at", "known_at")]:
        try:
            if date:
                Instant.read(date)
        except ValueError as error:
            raise ValueError(f"{label}: {error}.") from None
    if "answer" in typed and not turns:
        typed["claim"] = typed.pop("answer")
    messages = [{**turn._asdict(), "speaker": turn.speaker or None} for turn in turns]
    return pasted.model_dump() | typed | {"question": None, "messages": messages or None}
