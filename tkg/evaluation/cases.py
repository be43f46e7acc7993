"""Cases from the rows of a file, in our own layout or a benchmark's. A bad row says why, and reading goes on."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from tkg.evaluation.case_files import Source, WrittenRow, read_written_rows
from tkg.evaluation.columns import SUBSTANCE, Chosen, Layout, chosen_columns, layout_of
from tkg.evaluation.messages import chatgpt_branch, plain_messages, reply_text
from tkg.ingest.json_rows import parse_json
from tkg.ingest.sheets import column_key
from tkg.ingest.workbooks import plain_text
from tkg.model import limits
from tkg.model.case import Case, Message, describe_invalid

_FROM_METADATA = ("asked_at", "at", "rubric", "pair", "category", "expected")
_TEXT_FIELDS = ("id", "at", "answer", "pair", "category", "written", "model")
_CHECKED = frozenset({"answer", "claim", "proposition"})
_STRUCTURE = re.compile(r"""\s*(\[\s*[\]{"']|\{\s*["'])""")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")


class CaseRow(NamedTuple):
    """A row with either its `case` or its `problem`."""

    id: str
    """The row's own, or else its number, from 1."""
    line: int | None
    case: Case | None
    problem: str | None
    raw: Mapping[str, Any]
    written: str | None = None
    """When a benchmark's reference was written, if the row says."""
    model: str | None = None


def read_cases(source: Source, columns: Mapping[str, str] | None = None, *, gold: bool = False) -> Iterator[CaseRow]:
    """With `gold`, the source is a benchmark, and its `answer` is the reference unless another column is."""
    chosen = chosen_columns(columns)
    for number, row in enumerate(read_written_rows(source, chosen, gold), 1):
        yield case_row(number, row, chosen, gold)


def case_row(number: int, row: WrittenRow, chosen: Chosen, gold: bool) -> CaseRow:
    value = row.value.model_dump(exclude_none=True) if isinstance(row.value, Case) else row.value
    if isinstance(value, list) and value and all(isinstance(turn, dict) for turn in value):
        value = {"messages": value}
    raw = value if isinstance(value, Mapping) else {}
    fields: dict[str, Any] = {}
    try:
        if raw is not value:
            raise ValueError('a case must be an object, such as {"question": "…", "answer": "…"}.')
        layout = layout_of(tuple(map(str, raw)), chosen, gold)
        fields = _fields(raw, layout, chosen)
        fields.setdefault("id", str(number))
        if row.problem:
            raise ValueError(row.problem)
        case = Case.model_validate(_in_our_terms(fields, raw, layout))
        return CaseRow(fields["id"], row.line, case, None, raw, _text(fields, "written"), _text(fields, "model"))
    except ValidationError as error:
        problem = describe_invalid(error)
    except ValueError as error:
        problem = row.problem or str(error)
    place = row.place if row.line is None else f"{row.place}, line {row.line}"
    message = f"{place}: {problem}".encode(errors="replace").decode()
    return CaseRow(_text(fields, "id") or str(number), row.line, None, message, raw)


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    return fields[name] if isinstance(fields.get(name), str) else None


def cell_at(raw: Mapping[str, Any], column: str) -> Any:
    """A column's value, or with `metadata.topic` a value inside it."""
    if column in raw:
        return raw[column]
    value: Any = raw
    for step in column.split("."):
        value = structured(value)
        value = value.get(step) if isinstance(value, Mapping) else None
    return value


def structured(value: Any) -> Any:
    """A list or object that a table holds as JSON, or as pandas writes it; anything else as it is."""
    if not isinstance(value, str) or not _STRUCTURE.match(value):
        return value
    parsed, problem = parse_json(value)
    if problem is None:
        return parsed
    if len(value) > limits.MESSAGE_CHARACTERS:
        return value
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # NumPy leaves the commas out, and Python would join the neighbouring strings.
            return ast.literal_eval(re.sub(r"""(?<=[^\s,:\[{]['"])\s+(?=['"][^\s,:\]}])""", ", ", value.strip()))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return value


def _fields(raw: Mapping[str, Any], layout: Layout, chosen: Chosen) -> dict[str, Any]:
    """The values that are not empty, by field."""
    fields = {}
    for field, columns in layout.items():
        value = cell_at(raw, columns[0])
        if value is not None and value != "" and value == value:  # NaN is pandas' empty cell
            is_number = field in _TEXT_FIELDS and not isinstance(value, str | list | tuple | dict)
            fields[field] = plain_text(value) if is_number else value
    if isinstance(metadata := structured(raw.get("metadata")), dict):
        for field in _FROM_METADATA:
            if metadata.get(field) is not None and field not in dict(chosen):
                fields.setdefault(field, metadata[field])
    if "asked_at" in dict(chosen):
        fields.pop("stamp", None)
    return fields


def _in_our_terms(fields: dict[str, Any], raw: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    if "reference" in layout:
        fields["reference"] = _references(raw, layout["reference"])
    if "proposition" in fields:
        fields["proposition"] = _proposition(raw, layout["proposition"])
    if "rubric" in fields:
        fields["rubric"] = _rubric(fields["rubric"])
    if fields.keys().isdisjoint(SUBSTANCE):
        raise ValueError("the row has no question, messages, claim or proposition.")
    _read_conversation(fields, raw)
    _read_answer(fields, raw, layout)
    return fields


def _read_conversation(fields: dict[str, Any], raw: Mapping[str, Any]) -> None:
    prompt = structured(fields.get("question"))
    if isinstance(prompt, list) and prompt and isinstance(prompt[0], dict):
        del fields["question"]
        fields.setdefault("messages", prompt)
    messages = structured(fields.get("messages"))
    if isinstance(messages, dict) and "mapping" in raw:
        messages = chatgpt_branch(messages, raw.get("current_node"))
    messages = plain_messages(messages)
    if "system" in fields and isinstance(messages, list | None):
        messages = plain_messages([{"role": "system", "content": fields["system"]}]) + (messages or [])
    fields["messages"] = messages
    if "stamp" in fields and not any(turn.get("timestamp") for turn in _turns(fields)):
        fields.setdefault("asked_at", fields["stamp"])


def _turns(fields: Mapping[str, Any]) -> list[dict[str, Any]]:
    messages = fields["messages"]
    return [turn for turn in messages if isinstance(turn, dict)] if isinstance(messages, list) else []


def _read_answer(fields: dict[str, Any], raw: Mapping[str, Any], layout: Layout) -> None:
    answer = fields.get("answer")
    if isinstance(answer, dict) and (reply := reply_text(answer)) is not None:
        fields["answer"] = reply
    elif answer is not None and _holds_references(layout, answer):
        fields["reference"] = _references(raw, layout["answer"])
        del fields["answer"]
    elif isinstance(answer, list) and len(answer) == 1:
        fields["answer"] = answer[0]
    if not _CHECKED.isdisjoint(fields):
        return
    last = None if "question" in fields else next(reversed(_turns(fields)), None)
    if last and _is_assistant(str(last.get("role"))):
        fields["answer"] = last.get("content")
    elif answer is None and "answer" in layout and "rubric" not in fields:
        fields["answer"] = ""  # the model said nothing, which is not a malformed row


@lru_cache(maxsize=64)
def _is_assistant(role: str) -> bool:
    return Message(role=role, content="").role == "assistant"


def _holds_references(layout: Layout, answer: Any) -> bool:
    """NQ-open's `answer` is a list of gold answers, and TriviaQA's an object with aliases."""
    if "reference" in layout or column_key(layout.get("answer", ("",))[0]) != "answer":
        return False
    value = structured(answer)
    if isinstance(value, dict):
        return "aliases" in map(column_key, value)
    return isinstance(value, list) and all(isinstance(name, str | int | float) for name in value)


def list_separator(column: str) -> str:
    """What parts several answers in one cell. TruthfulQA's `Correct Answers` uses semicolons."""
    return ";" if column_key(column).endswith("s") else "|"


def _references(raw: Mapping[str, Any], columns: tuple[str, ...]) -> list[Any] | None:
    names = [name for column in columns for name in _names_in(cell_at(raw, column), column)]
    return (list(dict.fromkeys(names)) if all(isinstance(name, str) for name in names) else names) or None


def _names_in(cell: Any, column: str) -> list[Any]:
    value = structured(cell)
    if isinstance(value, dict):
        parts = {column_key(str(key)): part for key, part in value.items()}
        found = [parts[key] for key in ("value", "aliases", "text") if key in parts]
        value = [name for part in found for name in (part if isinstance(part, list) else [part])] or [value]
    elif isinstance(value, str):
        value = value.replace(list_separator(column), "|").split("|")
    names = value if isinstance(value, list | tuple) else [value]
    texts = (name if isinstance(name, dict | list) else plain_text(name) for name in names if name == name)
    return [text for text in texts if text]


def _proposition(raw: Mapping[str, Any], columns: tuple[str, ...]) -> Any:
    parts = structured(cell_at(raw, columns[0])) if len(columns) == 1 else {name: raw[name] for name in columns}
    if not isinstance(parts, dict):
        return parts
    named = {column_key(str(name)).removeprefix("proposition_"): part for name, part in parts.items()}
    return {name: part for name, part in named.items() if part not in (None, "")}


def _rubric(written: Any) -> Any:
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
