"""Which cells of a stale or wrong row change, and to what."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tkg.evaluation.audit.row import AuditRow
from tkg.evaluation.cases.choices import Choices
from tkg.evaluation.cases.columns import Chosen, layout_of
from tkg.evaluation.cases.messages import sets_own_date
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.times import layout_of_row
from tkg.evaluation.cases.turns import own_stamp
from tkg.evaluation.cases.values import cell_at, has_parts, list_separator, references_in, structured
from tkg.graph.keys import name_key
from tkg.model.instant import Instant
from tkg.tables.sheets import column_key

_WRONG_ANSWERS = re.compile(r"(^|_)((incorrect|wrong|false)_answers?|distractors?)(_?\d+)?$")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?", re.ASCII)


class Change(NamedTuple):
    names: Sequence[str]
    dates: Mapping[str, str] = {}
    """The day on which the names are right, for each column that dates the row."""
    option: tuple[Choices, int] | None = None
    """The option that a multiple-choice row's key moves to."""


def change_for(row: CaseRow, found: AuditRow, today: Instant | None, chosen: Chosen) -> Change | None:
    """What makes a stale or wrong row right. None also when the row's time would have to move, and cannot."""
    case = row.case
    if not (case and found.refreshable):
        return None
    layout = layout_of_row(row.raw, chosen, True)
    choices, option, keys = row.choices, None, layout.get("reference", ())
    if choices and choices.keys and found.right_options:
        option, keys = (choices, choices.labels.index(found.right_options[0])), choices.keys
    elif choices or has_parts(row.raw, keys):
        return None
    columns = list(layout.get("written", ()))
    if found.time_sensitive:
        turns = [turn.model_dump() for turn in case.messages or ()]
        if own_stamp(case.model_copy(update={"asked_at": None})) or (not case.asked_at and sets_own_date(turns)):
            return None
        if case.asked_at:
            if case.answer:
                return None  # that reply was given at the old time, and must still be graded for it
            places = (*layout.get("asked_at", ()), "metadata.asked_at", *layout.get("stamp", ()))
            columns += [name for name in places if cell_at(row.raw, name)][:1]
    judged = today.iso if today else max(found.last_confirmed or "", found.written or "")
    if (columns and not judged) or not all(_can_be_set(row.raw, name) for name in (*keys, *columns)):
        return None
    return Change(found.current, dict.fromkeys(columns, judged[: len("YYYY-MM-DD")]), option)


def _can_be_set(row: Mapping[str, Any], column: str) -> bool:
    """A value inside a cell's text cannot."""
    outer = column.rpartition(".")[0]
    return column in row or (isinstance(cell_at(row, outer), dict | list) and _can_be_set(row, outer))


def new_cells(change: Change, chosen: Chosen, row: Mapping[str, Any]) -> dict[tuple[str, ...], Any]:
    """Each value that changes, by its column and any keys inside that."""
    cells = _moved_keys(row, *change.option) if change.option else _new_references(row, change.names, chosen)
    cells |= {column: _day_like(cell_at(row, column), day) for column, day in change.dates.items()}
    return {
        (column,) if column in row else _keys_to(row, column): value
        for column, value in cells.items()
        if value != cell_at(row, column) and (value != "" or cell_at(row, column) is not None)
    }


def _keys_to(row: Mapping[str, Any], column: str) -> tuple[str, ...]:
    """With an index from the end counted from the start."""
    outer, _, key = column.rpartition(".")
    holder = cell_at(row, outer)
    key = str(int(key) % len(holder)) if isinstance(holder, list) else key
    return (*((outer,) if outer in row else _keys_to(row, outer)), key)


def _moved_keys(row: Mapping[str, Any], choices: Choices, option: int) -> dict[str, Any]:
    cells = {}
    for column in choices.keys:
        old = cell_at(row, column)
        new = choices.moved(structured(old), option)
        cells[column] = json.dumps(new, ensure_ascii=False) if structured(old) is not old else new
    return cells


def _new_references(row: Mapping[str, Any], names: Sequence[str], chosen: Chosen) -> dict[str, Any]:
    columns = layout_of(tuple(row), chosen, True).get("reference", ())
    shares = [list(names[position : position + 1]) for position in range(len(columns))]
    if columns:
        # TruthfulQA lists every answer beside the best; FreshQA has a column for each.
        shares[-1] = list(names if list_separator(columns[-1]) == ";" else names[len(columns) - 1 :])
    cells = {name: _shaped_like(cell_at(row, name), share, name) for name, share in zip(columns, shares, strict=True)}
    for column in row.keys() - cells.keys():
        if _WRONG_ANSWERS.search(column_key(column)):
            listed = _answers_in(row, (column,))
            kept = [entry for entry in listed if not any(_gives(entry, name) for name in names)]
            if kept != listed:
                cells[column] = _shaped_like(row[column], kept or _answers_in(row, columns)[:1], column)
    return cells


def _answers_in(row: Mapping[str, Any], columns: tuple[str, ...]) -> list[Any]:
    try:
        return references_in(row, columns) or []
    except ValueError:  # too many to be a list of answers
        return []


def _gives(entry: object, name: str) -> bool:
    """Whether an entry is the name, a part of it, or a sentence that gives it."""
    words = name_key(str(entry)).split()
    if name in ("Yes", "No"):
        return words[:1] == [name.lower()]
    said, meant = set(words), set(name_key(name).split())
    return bool(said and meant) and (said <= meant or (meant <= said and "not" not in said))


def _day_like(old: Any, day: str) -> str | int:
    """Unix time stays a number, in the same unit."""
    if not (isinstance(old, int | float) and old >= 10**8):
        return day
    return int(Instant.read(day).last_moment.timestamp()) * (1000 if old >= 10**11 else 1)


def _shaped_like(old: Any, names: list[str], column: str) -> Any:
    shape = structured(old)
    new: Any = names
    if isinstance(shape, dict):
        new = {key: _alias_member(key, value, names) for key, value in shape.items()}
    elif isinstance(shape, int | float) and len(names) == 1 and _is_plain_number(names[0]):
        return json.loads(names[0])
    elif isinstance(shape, list) and shape and isinstance(shape[0], list | dict):
        new = [_shaped_like(shape[0], [name], column) for name in names]
    elif not isinstance(shape, list):
        return ("; " if list_separator(column) == ";" else "|").join(names)
    return json.dumps(new, ensure_ascii=False) if isinstance(old, str) else new


def _is_plain_number(text: str) -> bool:
    """Version 3.10 is not, as it would be written back as 3.1."""
    return bool(_NUMBER.fullmatch(text)) and str(json.loads(text)) == text


def _alias_member(key: str, old: Any, names: list[str]) -> Any:
    """One member of TriviaQA's `Answer`."""
    name = column_key(key)
    if not name.endswith(("value", "aliases", "text", "answer", "name")):
        return old
    spelt = [each.lower() for each in names] if name.startswith("normalized") else names
    return spelt if isinstance(old, list) else "".join(spelt[:1])
