"""Cases from the rows of a file, in our own layout or a benchmark's. A bad row says why, and reading goes on."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from tkg.evaluation.cases.choices import Choices
from tkg.evaluation.cases.columns import Chosen, Layout, UnclearTime, chosen_columns
from tkg.evaluation.cases.fields import FROM_METADATA, filled_fields, interpret, writable
from tkg.evaluation.cases.files import Source, WrittenRow, read_written_rows
from tkg.evaluation.cases.messages import holds_history, last_user_text
from tkg.evaluation.cases.times import check_time_is_clear, layout_of_row
from tkg.evaluation.cases.values import lists_aliases, structured
from tkg.model import limits
from tkg.model.case import Case, describe_invalid
from tkg.tables.values import plain_value

_DATES_OPTION = re.compile(r"pass --dates .*first")
_COLUMN_OPTION = re.compile(r' \(--column ".*"\)|, or name the right column with --column \S+(?=\.)')
_LONGEST_SHOWN = 2_000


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
    labels: Case | None = None
    """A malformed row's question, answer and labels: a positive that cannot be read still did not pass."""
    has_aliases: bool = False
    """The references after the first are other names for it."""
    choices: Choices | None = None
    metadata: Mapping[str, Any] = {}
    """The columns that no field was read from."""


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
    others: dict[str, Any] = {}
    try:
        if raw is not value:
            raise ValueError('a case must be an object, such as {"question": "…", "answer": "…"}.')
        layout = layout_of_row(raw, chosen, gold)
        fields, others = filled_fields(raw, layout, chosen), _other_columns(raw, layout, None)
        fields["id"] = fields.get("id") or str(number)
        if row.problem:
            raise ValueError(row.problem)
        check_time_is_clear(raw, layout)
        _check_history_was_read(others, chosen)
        if choices := interpret(fields, raw, layout, row.counts_from):
            others = _other_columns(raw, layout, choices)
        case = Case.model_validate(fields)
        _check_size(case)
        return CaseRow(
            *(fields["id"], row.line, case, None, raw, _text(fields, "written"), _text(fields, "model")),
            has_aliases=lists_aliases(raw, layout.get("reference", ())),
            choices=choices,
            metadata=_carried(others) if others else {},
        )
    except ValidationError as error:
        problem = describe_invalid(error)
    except ValueError as error:
        problem = row.problem or str(error)
    place = row.place if row.line is None else f"{row.place}, line {row.line}"
    name, problem = _text(fields, "id") or str(number), writable(f"{place}: {problem}")
    return CaseRow(name, row.line, None, problem, raw, labels=_what_is_legible(fields), metadata=_carried(others))


def one_case(given: Mapping[str, Any]) -> Case:
    """A case that comes by itself, read as a file's row is. Raises ValueError, with a mend that needs no option."""
    try:
        layout = layout_of_row(given, (), False)
        check_time_is_clear(given, layout)
    except UnclearTime as unclear:
        raise ValueError(
            f"{unclear.column!r} could be when the question was asked, or the time it is about; "
            "send it as asked_at or at, or leave it out."
        ) from None
    except ValueError as error:
        raise ValueError(f"{str(error).partition(';')[0]}; send only one.") from None
    rows = list(read_cases([given]))
    if len(rows) != 1:
        raise ValueError("this is not one case; send one question, or give the whole file to `tkg grade`.")
    (row,) = rows
    if row.case is None:
        problem = _COLUMN_OPTION.sub("", (row.problem or "").partition(": ")[2])
        raise ValueError(_DATES_OPTION.sub("write it as YYYY-MM-DD", problem))
    return row.case if "id" in filled_fields(given, layout, ()) else row.case.model_copy(update={"id": None})


def _check_size(case: Case) -> None:
    """Each text is within its own limit, but there may be thousands."""
    texts = [turn.content for turn in case.messages or () if turn.role != "tool"]
    texts += [each.criterion for each in case.rubric or ()]
    if sum(map(len, texts + (case.reference or []))) > limits.CASE_CHARACTERS:
        raise ValueError(f"the case is over {limits.CASE_CHARACTERS:,} characters long; split it.")


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    return fields[name] if isinstance(fields.get(name), str) else None


def _what_is_legible(fields: Mapping[str, Any]) -> Case:
    """Enough of a malformed row to count it under its labels, and to show it."""
    texts = {name: _text(fields, name) for name in ("question", "answer", "claim", "category", "pair")}
    if texts["question"] is None and isinstance(turns := structured(fields.get("messages")), list):
        texts["question"] = last_user_text(turns)
    shown = {name: writable(text[:_LONGEST_SHOWN]) for name, text in texts.items() if text}
    return Case.model_validate({**shown, "expected": fields.get("expected")})


def _other_columns(raw: Mapping[str, Any], layout: Layout, choices: Choices | None) -> dict[str, Any]:
    """What no field was read from. The members of a `metadata` column count as columns."""
    read = {name for field, names in layout.items() if field != "vague" for name in names}
    read.update((*choices.columns, *choices.keys) if choices else ())
    others = {name: value for name, value in raw.items() if name not in read and name != ""}
    if isinstance(inner := structured(others.get("metadata") or {}), dict) and "metadata" in others:
        del others["metadata"]
        others = {name: value for name, value in inner.items() if name not in FROM_METADATA} | others
    return others


def _check_history_was_read(others: Mapping[str, Any], chosen: Chosen) -> None:
    """The row would be graded without the turns that may set its time."""
    name = next((name for name, value in others.items() if holds_history(str(name), value)), None)
    if name is not None and "messages" not in dict(chosen):
        raise ValueError(
            f"{name!r} holds a conversation, and was not read. If it came before the question, give it as messages "
            f'(--column "messages={name}"); if not, remove it, or name the right column with --column messages=NAME.'
        )


def _carried(others: dict[str, Any]) -> dict[str, Any]:
    """As JSON can hold them."""
    try:
        plain: dict[str, Any] = json.loads(writable(json.dumps(plain_value(others), ensure_ascii=False)))
    except (RecursionError, ValueError):
        return {}
    return plain
