"""Records as flat rows, for a data frame or a spreadsheet."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from tkg.model.result import Anchor, Record

_CARRIED = "metadata"


def flat_rows(records: Sequence[Record]) -> list[dict[str, Any]]:
    """Every row has the same keys, and no list or object as a value."""
    carried = dict.fromkeys(name for record in records for name in getattr(record, _CARRIED, ()))
    return [
        dict(_cells(type(record), record.to_dict()))
        | {f"{_CARRIED}.{name}": _scalar(getattr(record, _CARRIED).get(name)) for name in carried}
        for record in records
    ]


def _cells(model: type[BaseModel], values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, inner in _columns(model):
        value = values.get(name)
        if inner:
            yield from ((f"{name}.{key}", cell) for key, cell in _cells(inner, value or {}))
        elif model is Anchor and name == "intervals":
            yield "start", value[0]["start"] if value else None
            yield "end", value[-1]["end"] if value else None
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            yield name, " | ".join(value) or None
        else:
            yield name, _scalar(value)


@cache
def _columns(model: type[BaseModel]) -> list[tuple[str, type[BaseModel] | None]]:
    """Each field, with its type if it holds one record. The types decide, so that a null gives the same columns."""
    columns = []
    for name, field in model.model_fields.items():
        kinds = () if get_origin(field.annotation) in (list, dict) else (field.annotation, *get_args(field.annotation))
        inner = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)
        if name != _CARRIED:
            columns.append((field.alias or name, inner))
    return columns


def _scalar(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
