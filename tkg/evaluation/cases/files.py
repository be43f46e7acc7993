"""The rows of a case file, as they are written. `rows.py` makes cases of them."""

import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain, groupby, islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from tkg.evaluation.cases import inspect_logs
from tkg.evaluation.cases.choices import first_index
from tkg.evaluation.cases.columns import FIELDS, Chosen, UnclearColumns, UnclearTime, find_column, heads_cases
from tkg.evaluation.cases.dates import CaseDates
from tkg.evaluation.cases.harnesses import cases_of_log
from tkg.evaluation.cases.headers import case_sheets, is_message, json_row_test
from tkg.evaluation.cases.sessions import cases_of_sessions, lists_questions
from tkg.evaluation.cases.times import check_time_is_clear, layout_of_row
from tkg.evaluation.cases.values import cell_at
from tkg.model import limits
from tkg.model.case import Case
from tkg.model.errors import InputError
from tkg.tables.arrow import is_arrow, read_arrow_rows
from tkg.tables.dates import DateOrder
from tkg.tables.frames import FrameRows
from tkg.tables.json_rows import read_json_rows
from tkg.tables.sheets import Sheet, column_key, take
from tkg.tables.streams import kind_of, read_as
from tkg.tables.xlsx import open_archive

Source = str | PathLike[str] | Iterable[Mapping[str, Any] | Case]
"""A case file, or the cases themselves."""

_ROWS_EXAMINED = 100
_EXPORT = re.compile(r"(?:[^/]+/)?conversations(?:-(\d+))?\.json")
_CONTAINERS = (dict, list, tuple)
_BYTES_PER_MEMBER = 50
_KNOWN_NAMES = frozenset(name for names in FIELDS.values() for name in names)


class WrittenRow(NamedTuple):
    place: str
    """The file's name without its folder, so that error rows are the same wherever the file lies."""
    line: int | None
    value: Any
    problem: str | None = None
    counts_from: int = 0
    """The number of a multiple-choice row's first option."""


def size_of(row: WrittenRow) -> int:
    """Roughly the bytes that a row holds. Counting stops once it would fill a batch."""
    size, pending = 0, [row.value]
    while pending and size < limits.BATCH_BYTES:
        value = pending.pop()
        if isinstance(value, str):
            size += len(value)
        elif isinstance(value, _CONTAINERS):
            size += _BYTES_PER_MEMBER * len(value)
            pending += value.values() if isinstance(value, dict) else value
        elif isinstance(value, BaseModel):
            pending.append(vars(value))
    return size


def path_of(source: Source) -> Path | None:
    return Path(source) if isinstance(source, str | PathLike) else None


def read_written_rows(
    source: Source, chosen: Chosen, gold: bool, order: DateOrder | None = None, encoding: str | None = None
) -> Iterator[WrittenRow]:
    """Refuses at once a file whose columns cannot be told, and otherwise gives every row, good or bad."""
    rows = _written_rows(source, chosen, gold, order)

    def next_row() -> WrittenRow | None:
        with read_as(encoding):  # not across a yield, where the caller may open other files
            return next(rows, None)

    return iter(next_row, None) if encoding else rows


def _written_rows(source: Source, chosen: Chosen, gold: bool, order: DateOrder | None) -> Iterator[WrittenRow]:
    if not isinstance(source, str | PathLike):
        if isinstance(source, Mapping | Case):
            raise InputError("Give a file or a list of cases; for one case, use Verifier.verify.")
        is_listed = isinstance(source, Sequence | FrameRows)

        def given() -> Iterator[WrittenRow]:
            return _unpacked((WrittenRow(f"Case {n}", None, case) for n, case in enumerate(source, 1)), chosen)

        if is_listed:
            _check_chosen("The cases", chosen, given)
        dates = CaseDates(order, chosen, False, lambda: (row.value for row in given()) if is_listed else ())
        yield from _settled(given(), dates)
        return
    path = Path(source)
    with _rereadable(path) as file:

        def written() -> Iterator[WrittenRow]:
            return _unpacked(_file_rows(file, chosen), chosen)

        rows = written()
        top = take(rows, _ROWS_EXAMINED, size_of)
        first = top[0].value if top else None
        are_messages = isinstance(first, dict) and is_message(list(map(column_key, first)), chosen)
        dates = CaseDates(order, chosen, are_messages, lambda: (row.value for row in written()))
        if are_messages:
            yield from _as_conversations(_settled(chain(top, rows), dates))
        else:
            _check_chosen(path, chosen, written)
            _check_columns(path, top, chosen, gold)
            yield from _settled(chain(top, rows), dates)


def is_record_of_a_run(path: Path, chosen: Chosen) -> bool:
    """Whether the cases are pieced together from a log or a chat, and are not the file's own rows."""
    if not is_arrow(path) and kind_of(path) == "zip" and _archived_values(path) is not None:
        return True
    first = next((row.value for row in _file_rows(path, chosen) if isinstance(row.value, dict)), {})
    is_nested = is_arrow(path) and lists_questions(first)
    return is_nested or cases_of_log(first) is not None or is_message(list(map(column_key, first)), chosen)


def _settled(rows: Iterator[WrittenRow], dates: CaseDates) -> Iterator[WrittenRow]:
    """With what only the other rows can show: the order of a date's parts, and the number of the first option."""
    top = take(rows, _ROWS_EXAMINED, size_of)
    counts_from = first_index(row.value for row in top)
    for row in chain(top, rows):
        try:
            value, problem = dates.settled(row.value), row.problem
        except ValueError as error:
            value, problem = row.value, row.problem or str(error)
        yield WrittenRow(row.place, row.line, value, problem, counts_from)


def _unpacked(rows: Iterable[WrittenRow], chosen: Chosen) -> Iterator[WrittenRow]:
    """The cases in each row that a harness or a memory benchmark wrote. The columns that the user chose are kept."""
    named = {column_key(name.partition(".")[0]) for _, name in chosen}
    for row in rows:
        value = row.value
        try:
            cases = cases_of_log(value) if isinstance(value, dict) else None
            cases = cases_of_sessions(value) if cases is None and isinstance(value, dict) else cases
        except ValueError as error:
            yield row._replace(problem=str(error))
            continue
        if cases is None:
            yield row
            continue
        kept = {name: cell for name, cell in value.items() if column_key(str(name)) in named}
        yield from (row._replace(value=case | kept if isinstance(case, dict) else case) for case in cases)


@contextmanager
def _rereadable(path: Path) -> Iterator[Path]:
    """Telling a format takes more than one look, so a pipe is first copied to disk."""
    is_stdin = str(path) == "-"
    if not (is_stdin or path.is_fifo() or path.is_char_device() or path.is_socket()):
        yield path
        return
    with tempfile.TemporaryDirectory(prefix="tkg-") as folder:
        copy = Path(folder, "standard input" if is_stdin else path.name)
        with nullcontext(sys.stdin.buffer) if is_stdin else path.open("rb") as pipe, copy.open("wb") as stream:
            shutil.copyfileobj(pipe, stream)
        try:
            yield copy
        except InputError as error:
            raise InputError(str(error).replace(str(copy), copy.name)) from None


def _file_rows(path: Path, chosen: Chosen) -> Iterator[WrittenRow]:
    kind = "arrow" if is_arrow(path) else kind_of(path)
    values = read_arrow_rows(path) if kind == "arrow" else _archived_values(path) if kind == "zip" else None
    if values is not None:
        yield from (WrittenRow(f"{path.name}, row {n}", None, value) for n, value in enumerate(values, 1))
    elif kind == "json":
        yield from (WrittenRow(path.name, *row) for row in read_json_rows(path, json_row_test(chosen)))
    else:
        for sheet in case_sheets(path, chosen):
            yield from _sheet_rows(sheet, chosen)


def _archived_values(path: Path) -> Iterator[Any] | None:
    """The rows of an Inspect log, or of an export as ChatGPT and Claude send it; None for any other archive."""

    def values(parts: list[str]) -> Iterator[Any]:
        with open_archive(path) as archive:
            if not parts:
                yield from inspect_logs.read_samples(path, archive)
            for part in parts:
                export = inspect_logs.read_member(path, archive, part)
                yield from export if isinstance(export, list) else [export]

    with open_archive(path) as archive:
        if inspect_logs.is_log(archive):
            return values([])
        found = sorted({(int(m[1] or -1), m[0]) for m in map(_EXPORT.fullmatch, archive.namelist()) if m})
    return values([name for _, name in found]) if found else None


def _sheet_rows(sheet: Sheet, chosen: Chosen) -> Iterator[WrittenRow]:
    if not sheet.recognised:
        raise InputError.at(sheet.place, sheet.header_line, _no_question(sheet.header))
    used = _KNOWN_NAMES | {column_key(name) for _, name in chosen if name}
    for key, count in Counter(sheet.columns).items():
        if count > 1 and key in used:
            raise InputError.at(sheet.place, sheet.header_line, f"{count} columns are called {key!r}; keep one.")
    place, header = sheet.path.name + sheet.place.removeprefix(str(sheet.path)), sheet.header
    for line, cells, problem in sheet.rows:
        yield WrittenRow(place, line, {name: cell or None for name, cell in zip(header, cells, strict=True)}, problem)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:40]) for name in islice(filter(None, names), 20))


def _no_question(names: Iterable[str]) -> str:
    return f"no column holds a question, messages or a claim (there are {_listed(names)}); add --column question=NAME."


def _check_chosen(place: str | Path, chosen: Chosen, rows: Callable[[], Iterator[WrittenRow]]) -> None:
    """Refuses a `--column` that matches nothing in any row. The search ends at the first row that it matches."""
    for field, wanted in ((field, name) for field, name in chosen if name):
        names: dict[str, None] = {}
        for row in (dict(row.value) for row in rows() if isinstance(row.value, Mapping | Case)):
            column = find_column(wanted, map(str, row))
            if column and cell_at(row, column, absent=...) is not ...:
                break
            names |= dict.fromkeys(map(str, row)) if len(names) < limits.COLUMNS else {}
        else:
            if find_column(wanted, names):
                raise InputError.at(place, None, f"no row has anything at {wanted!r}; mend --column {field}.")
            if names:
                problem = f"there is no column {wanted!r} for --column {field}; there are {_listed(names)}."
                raise InputError.at(place, None, problem)


def _check_columns(path: Path, top: list[WrittenRow], chosen: Chosen, gold: bool) -> None:
    objects = [row for row in top if isinstance(row.value, dict)]
    names = list(dict.fromkeys(name for row in objects for name in row.value))
    keys = list(map(column_key, names))
    if not heads_cases(keys, chosen) and not _KNOWN_NAMES.issuperset(keys):
        raise InputError.at(path, objects[0].line, _no_question(names))
    for row in objects:
        try:
            check_time_is_clear(row.value, layout_of_row(row.value, chosen, gold))
        except UnclearColumns as error:
            if row is objects[0] or isinstance(error, UnclearTime):
                raise InputError.at(path, None, str(error)) from None


def _as_conversations(rows: Iterator[WrittenRow]) -> Iterator[WrittenRow]:
    """A file with a message in each row is one conversation, or one for each `conversation_id`."""

    def conversation_id(row: WrittenRow) -> Any:
        cells = row.value.items() if isinstance(row.value, dict) else ()
        return next((value for name, value in cells if column_key(name) == "conversation_id"), None)

    for name, group in groupby(rows, conversation_id):
        turns = list(islice(group, limits.TURNS + 1))  # enough to be refused
        first = next((turn for turn in turns if turn.problem), turns[0])
        yield first._replace(value={"id": name, "messages": [turn.value for turn in turns]})
