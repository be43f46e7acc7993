"""One conversation, from a file or from pasted text."""

import re
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from tkg.evaluation.cases.messages import plain_messages
from tkg.evaluation.cases.rows import one_case, read_cases
from tkg.evaluation.cases.transcripts import opens_transcript, transcript_turns
from tkg.evaluation.cases.values import python_literal
from tkg.model.case import Case
from tkg.model.errors import InputError
from tkg.tables.arrow import is_arrow
from tkg.tables.json_rows import broken_line, parse_json
from tkg.tables.streams import JSON_PREAMBLE, kind_of, read_lines, read_text

_FENCE = re.compile(r"^\s*(```|~~~)[^\n`]*\n(.*)\n\s*\1\s*$", re.DOTALL)
_JSON = re.compile(r"""\[\s*\{|\{\s*["'“‘]|\{\s*\w+\s*:""")


def pasted_fields(text: str) -> dict[str, Any]:
    """A case's fields from JSON, a transcript or a bare question, for `one_case`. Raises ValueError, naming the line.

    Each of `messages` has `role` and `content`, and `timestamp` and `speaker` where they are known.
    """
    if fenced := _FENCE.match(text):
        text = "\n" * text.count("\n", 0, fenced.start(2)) + fenced[2]
    if not text.strip():
        return {}
    if _JSON.match(text.lstrip()):
        value = _json_value(text)
        if isinstance(value, dict) and "role" not in value:
            return value
        return {"messages": plain_messages(value if isinstance(value, list) else [value])}
    turns = transcript_turns(text)
    return {"messages": turns} if turns else {"question": text.strip()}


def _json_value(text: str) -> Any:
    value, problem = parse_json(text)
    if problem is None or (value := python_literal(text)) is not None:
        return list(value) if isinstance(value, tuple) else value
    lines = [parse_json(line) for line in text.splitlines() if line.strip()]
    if not any(fault for _, fault in lines):
        return [turn for turn, _ in lines]
    raise ValueError(f"line {broken_line(text)}: {problem}")


def read_messages(path: str | PathLike[str]) -> list[dict[str, Any]]:
    """The turns of a list of messages, an export, a transcript, or a case with its question and answer."""
    try:
        if pasted := _read_pasted(Path(path)):
            return pasted
    except ValueError as error:
        raise InputError(f"{path}{', ' if str(error).startswith('line ') else ': '}{error}") from None
    rows = list(islice(read_cases(path), 2))
    if len(rows) > 1:
        raise InputError.at(path, None, "this holds several conversations; keep one, or use `tkg grade` for all.")
    if rows and rows[0].problem:
        raise InputError(rows[0].problem)
    case = rows[0].case if rows else None
    if case is None or not (case.messages or case.question):
        raise InputError.at(path, None, 'there are no messages; write [{"role": "user", "content": "…"}].')
    return _turns_of(case)


def _turns_of(case: Case) -> list[dict[str, Any]]:
    turns = [message.model_dump(exclude=None if message.speaker else {"speaker"}) for message in case.messages or ()]
    if case.question:
        turns.append({"role": "user", "content": case.question, "timestamp": None})
    asked = next((turn for turn in reversed(turns) if turn["role"] == "user"), None)
    if asked and case.asked_at:
        asked["timestamp"] = case.asked_at
    if case.answer and (not turns or turns[-1]["content"] != case.answer):
        turns.append({"role": "assistant", "content": case.answer, "timestamp": None})
    return turns


def _read_pasted(path: Path) -> list[dict[str, Any]] | None:
    """A file that holds what a person would paste, and that is no case file."""
    if not path.is_file() or is_arrow(path) or kind_of(path) == "zip":
        return None
    start = list(islice((line for line in read_lines(path) if not JSON_PREAMBLE.fullmatch(line)), 3))
    is_python = re.match(r"[\s\[{]*\{\s*'", "".join(start))
    if not (is_python or (start and opens_transcript(start[0]))):
        return None
    fields = pasted_fields(read_text(path, "a transcript"))
    return _turns_of(one_case(fields)) if is_python else fields.get("messages")
