"""A copy of a Parquet or Arrow file with some cells changed or rows left out. Its schema and other cells stay."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any, BinaryIO

from tkg.model.errors import InputError
from tkg.tables.arrow import open_arrow, pyarrow, rows_of_batch

Edit = Callable[[dict[str, Any]], Mapping[tuple[str, ...], Any]]
"""From a row to its new values, each by its column and any keys inside that."""


def copy_arrow(path: Path, stream: BinaryIO, edits: Mapping[int, Edit], removed: Collection[int]) -> None:
    """Rows count from 0."""
    try:
        _copy(path, stream, edits, removed)
    except pyarrow().ArrowException as error:
        cause = str(error).partition("\n")[0][:200].rstrip(". ")
        raise InputError.at(path, None, f"this cannot be copied ({cause}); save its columns as plain types.") from None


def _copy(path: Path, stream: BinaryIO, edits: Mapping[int, Edit], removed: Collection[int]) -> None:
    arrow = pyarrow()
    with open_arrow(path) as file:
        batches, first = [], 0
        for batch in file.batches:
            places = range(first, first + len(batch))
            own = {at: edits[place] for at, place in enumerate(places) if place in edits}
            edited = _edited(path, batch, own, first) if own else batch
            batches += _without(edited, [at for at, place in enumerate(places) if place in removed])
            first += len(batch)
        table = arrow.Table.from_batches(batches, file.schema).unify_dictionaries().combine_chunks()
        if file.container == "parquet":
            pyarrow("parquet").write_table(table, stream, compression=file.compression)
        else:
            with (arrow.ipc.new_file if file.container == "file" else arrow.ipc.new_stream)(stream, file.schema) as out:
                out.write_table(table)


def _without(batch: Any, removed: list[int]) -> list[Any]:
    runs = zip([-1, *removed], [*removed, len(batch)], strict=True)
    return [batch.slice(before + 1, after - before - 1) for before, after in runs if after - before > 1]


def _edited(path: Path, batch: Any, edits: Mapping[int, Edit], first: int) -> Any:
    arrow, rows = pyarrow(), rows_of_batch(batch)
    cells: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    for at, edit in edits.items():
        for (name, *keys), value in edit(rows[at]).items():
            old = cells[name].get(at, batch.column(name)[at].as_py())
            cells[name][at] = _with_value(old, keys, value, batch.schema.field(name).type)
    for name, new in cells.items():
        field, column, pieces, start = batch.schema.field(name), batch.column(name), [], 0
        for at, value in new.items():
            try:
                pieces += [column[start:at], _one_cell(value, field.type)]
            except (arrow.ArrowException, TypeError, ValueError, OverflowError):
                problem = f"{value!r} does not fit the {field.type} column {name!r}; save that column as text."
                raise InputError.at(f"{path}, row {first + at + 1}", None, problem) from None
            start = at + 1
        batch = batch.set_column(batch.schema.names.index(name), field, arrow.concat_arrays([*pieces, column[start:]]))
    return batch


def _one_cell(value: Any, kind: Any) -> Any:
    arrow = pyarrow()
    if not arrow.types.is_dictionary(kind):
        return arrow.array([value], kind)
    parts = arrow.array([0], kind.index_type), arrow.array([value], kind.value_type)
    return arrow.DictionaryArray.from_arrays(*parts, ordered=kind.ordered)


def _with_value(old: Any, keys: list[str], new: Any, kind: Any) -> Any:
    types = pyarrow().types
    if keys and types.is_map(kind):
        return dict(old) | {keys[0]: _with_value(dict(old)[keys[0]], keys[1:], new, kind.item_type)}
    if keys:
        key, inner = (int(keys[0]), kind.value_type) if isinstance(old, list) else (keys[0], kind.field(keys[0]).type)
        old[key] = _with_value(old[key], keys[1:], new, inner)
        return old
    if isinstance(new, str) and types.is_temporal(kind):
        try:
            return date.fromisoformat(new) if types.is_date(kind) else datetime.fromisoformat(new)
        except ValueError:
            return new  # refused with the cells that do not fit
    return new
