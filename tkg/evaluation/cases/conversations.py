"""One conversation from a file."""

from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from tkg.evaluation.cases.messages import plain_messages
from tkg.evaluation.cases.rows import read_cases
from tkg.model.errors import InputError
from tkg.tables.streams import kind_of, read_lines, read_text


def read_messages(path: str | PathLike[str]) -> list[dict[str, Any]]:
    """The turns of a list of messages, an export, a `User: …` transcript, or a case with its question and answer."""
    if transcript := _read_transcript(Path(path)):
        return transcript
    rows = list(islice(read_cases(path), 2))
    if len(rows) > 1:
        raise InputError.at(path, None, "this holds several conversations; keep one, or use `tkg grade` for all.")
    if rows and rows[0].problem:
        raise InputError(rows[0].problem)
    case = rows[0].case if rows else None
    if case is None or not (case.messages or case.question):
        raise InputError.at(path, None, 'there are no messages; write [{"role": "user", "content": "…"}].')
    turns = [message.model_dump() for message in case.messages or ()]
    if case.question:
        turns.append({"role": "user", "content": case.question, "timestamp": None})
    asked = next((turn for turn in reversed(turns) if turn["role"] == "user"), None)
    if asked and case.asked_at:
        asked["timestamp"] = case.asked_at
    if case.answer and turns[-1]["content"] != case.answer:
        turns.append({"role": "assistant", "content": case.answer, "timestamp": None})
    return turns


def _read_transcript(path: Path) -> list[dict[str, Any]] | None:
    if not path.is_file() or kind_of(path) != "text":
        return None
    try:
        if not isinstance(plain_messages(next((line for line in read_lines(path) if line.strip()), "")), list):
            return None
        turns: list[dict[str, Any]] = plain_messages(read_text(path, "a transcript"))
    except ValueError as error:
        raise InputError.at(path, None, str(error)) from None
    return turns
