"""References, propositions and rubrics, from JSON values or from the cells of a table."""

import ast
import re
import warnings
from collections.abc import Mapping
from typing import Any

from tkg.model import limits
from tkg.tables.json_rows import parse_json
from tkg.tables.sheets import column_key
from tkg.tables.xlsx import plain_text

_STRUCTURE = re.compile(r"""\s*(\[\s*[\]{"']|\{\s*["'])""")
_INDEX = re.compile(r"-?\d{1,9}", re.ASCII)
_NAME_MEMBERS = ("value", "aliases", "text", "answer", "answer_text", "name")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")


def cell_at(raw: Mapping[str, Any], column: str, absent: Any = None) -> Any:
    """A column's value, or with `metadata.topic` or `replies.0` a value inside it."""
    if column in raw:
        return raw[column]
    value: Any = raw
    for step in column.split("."):
        value = structured(value)
        if isinstance(value, Mapping) and step in value:
            value = value[step]
        elif isinstance(value, list | tuple) and _INDEX.fullmatch(step) and -len(value) <= int(step) < len(value):
            value = value[int(step)]
        else:
            return absent
    return value


def structured(value: Any) -> Any:
    """A list or object that a table holds as JSON, or as pandas writes it; anything else as it is."""
    if not isinstance(value, str) or not _STRUCTURE.match(value):
        return value
    parsed, problem = parse_json(value)
    if problem is None:
        return parsed
    parsed = python_literal(value)
    return value if parsed is None else parsed


def python_literal(text: str) -> Any:
    """What Python prints for a list or a dictionary; None if the text is neither."""
    if len(text) > limits.MESSAGE_CHARACTERS:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # NumPy leaves the commas out, and Python would join the neighbouring strings.
            return ast.literal_eval(re.sub(r"""(?<=[^\s,:\[{]['"])\s+(?=['"][^\s,:\]}])""", ", ", text.strip()))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None


def list_separator(column: str) -> str:
    """What parts several answers in one cell. TruthfulQA's `Correct Answers` uses semicolons."""
    return ";" if column_key(column).endswith("s") else "|"


def references_in(raw: Mapping[str, Any], columns: tuple[str, ...]) -> list[str] | None:
    return list(dict.fromkeys(name for column in columns for name in _names_in(cell_at(raw, column), column))) or None


def lists_aliases(raw: Mapping[str, Any], columns: tuple[str, ...]) -> bool:
    """Whether the references are one `Value` and its `Aliases`, as in TriviaQA, and not several answers."""
    value = structured(cell_at(raw, columns[0])) if len(columns) == 1 else None
    filled = {column_key(str(key)) for key, part in value.items() if part} if isinstance(value, dict) else set()
    return {"value", "aliases"} <= filled


def _names_in(cell: Any, column: str) -> list[str]:
    value = structured(cell)
    if isinstance(value, dict):
        parts = {column_key(str(key)): part for key, part in value.items()}
        found = [parts[key] for key in _NAME_MEMBERS if key in parts]
        value = [name for part in found for name in (part if isinstance(part, list) else [part])] or [value]
    elif isinstance(value, str):
        value = value.replace(list_separator(column), "|").split("|")
    names = value if isinstance(value, list | tuple) else [value]
    if len(names) > limits.REFERENCES:
        raise ValueError(f"reference: there are over {limits.REFERENCES:,} answers; keep the usual names.")
    return [text for name in names if name == name for text in _entry_texts(name) if text]


def _entry_texts(entry: Any) -> list[str]:
    """A list within the list has one answer's aliases. An object with no name in it is one answer of several parts."""
    if isinstance(entry, list | tuple):
        return [text for alias in entry for text in _entry_texts(alias)]
    if not isinstance(entry, dict):
        return [plain_text(entry)]
    if named := [part for key, part in entry.items() if column_key(str(key)) in _NAME_MEMBERS]:
        return _entry_texts(named)
    return ["; ".join(f"{key}: {', '.join(_entry_texts(part))}" for key, part in entry.items())]


def has_parts(raw: Mapping[str, Any], columns: tuple[str, ...]) -> bool:
    """Whether the reference is an object such as {"Ann": 61, "Bo": 50}, and not a name with its aliases."""
    value = structured(cell_at(raw, columns[0])) if columns else None
    return isinstance(value, dict) and not any(column_key(str(key)) in _NAME_MEMBERS for key in value)


def proposition_in(raw: Mapping[str, Any], columns: tuple[str, ...]) -> Any:
    parts = structured(cell_at(raw, columns[0])) if len(columns) == 1 else {name: raw[name] for name in columns}
    if not isinstance(parts, dict):
        return parts
    named = {column_key(str(name)).removeprefix("proposition_"): part for name, part in parts.items()}
    return {name: part for name, part in named.items() if part not in (None, "")}


def rubric_in(written: Any) -> Any:
    criteria = structured(written)
    if isinstance(criteria, str) and not _STRUCTURE.match(criteria):
        return [_BULLET.sub("", line).strip() for line in criteria.splitlines() if line.strip()]
    if isinstance(criteria, str):
        raise ValueError("rubric: the cell is not valid JSON; mend it, or write one criterion a line.")
    return [_criterion(item) for item in criteria] if isinstance(criteria, list) else _criterion(criteria)


def _criterion(item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    parts = {column_key(str(key)): value for key, value in item.items() if value is not None}
    text = next((parts[key] for key in ("criterion", "criteria", "description", "text") if key in parts), None)
    return {"criterion": text, "points": parts.get("points", parts.get("weight", 1))}


def lists_gold_answers(raw: Mapping[str, Any]) -> bool:
    """NQ-open's `answer` is a list of gold answers, and TriviaQA's an object with aliases. Neither is a reply."""
    answer = structured(raw.get("answer") or raw.get("Answer") or raw.get("ANSWER"))
    if isinstance(answer, dict):
        return "aliases" in answer or "Aliases" in answer
    return isinstance(answer, list) and all(isinstance(name, str | int | float) for name in answer)
