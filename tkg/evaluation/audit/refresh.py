"""A copy of a benchmark, in its own format, with some of its references replaced."""

import bz2
import codecs
import gzip
import json
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import reduce
from itertools import chain, count, islice, pairwise, tee
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

from tkg.capture.atomic import replacing
from tkg.evaluation.audit.status import AuditRow
from tkg.evaluation.batch.outputs import check_targets, is_device
from tkg.evaluation.cases.columns import Chosen, chosen_columns, layout_of
from tkg.evaluation.cases.files import Source, path_of
from tkg.evaluation.cases.headers import case_sheets, json_row_test
from tkg.evaluation.cases.messages import sets_own_date
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.times import layout_of_row
from tkg.evaluation.cases.turns import own_stamp
from tkg.evaluation.cases.values import cell_at, list_separator, references_in, structured
from tkg.graph.keys import name_key
from tkg.model import limits
from tkg.model.errors import InputError
from tkg.model.instant import Instant
from tkg.tables.delimited import Row, split_rows
from tkg.tables.json_rows import is_json_lines, parse_json, read_json_rows, wrapping_key
from tkg.tables.sheets import Sheet, column_key
from tkg.tables.streams import check_document_size, encoding_of, kind_of, open_bytes, open_text, read_head, read_lines
from tkg.tables.writing import delimited_line, looks_like_formula
from tkg.tables.xlsx import is_workbook, open_archive


class Change(NamedTuple):
    names: Sequence[str]
    dates: Mapping[str, str] = {}
    """The day on which the names are right, for each column that dates the row."""


Changes = Mapping[int, Change]
"""By the row's position, from 0."""

_KINDS = {".csv": "text", ".tsv": "text", ".json": "json", ".jsonl": "json", ".xlsx": "zip"}
_WRONG_ANSWERS = re.compile(r"(^|_)((incorrect|wrong|false)_answers?|distractors?)(_?\d+)?$")
_INDENT = re.compile(r"\n([ \t]+)")


def change_for(row: CaseRow, found: AuditRow, today: Instant | None, chosen: Chosen) -> Change | None:
    """What makes a stale or wrong row right. None also when the row's time would have to move, and cannot."""
    case = row.case
    if not (case and found.status in ("stale", "wrong") and found.current) or found.judged_by:
        return None
    layout = layout_of_row(row.raw, chosen, True)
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
    if columns and not (judged and all(_can_be_set(row.raw, name) for name in columns)):
        return None
    return Change(found.current, dict.fromkeys(columns, judged[: len("YYYY-MM-DD")]))


def _can_be_set(row: Mapping[str, Any], column: str) -> bool:
    """A value inside a cell's text cannot."""
    if column in row:
        return True
    outer, _, inner = column.partition(".")
    return isinstance(row.get(outer), dict) and ("." not in inner or _can_be_set(row[outer], inner))


def check_refreshable(source: Source, target: Path) -> Path:
    """The benchmark's path, or a refusal that need not wait until every row is audited."""
    path = path_of(source)
    if path is None or str(path) == "-" or is_device(path):
        raise InputError("Only a benchmark in an ordinary file can be refreshed; save it to one first.")
    check_targets(path, target)
    kind = kind_of(path)
    if kind == "zip":
        with open_archive(path) as archive:
            if not is_workbook(archive):
                raise InputError.at(path, None, "a log or an export cannot be refreshed; refresh its data set.")
    suffix = Path(target.name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix
    if _KINDS.get(suffix, kind) != kind and suffix not in path.name.lower():
        raise InputError.at(target, None, f"the copy has the format of {path.name}; end its name the same way.")
    return path


def rewrite_references(
    source: Source, target: Path, changes: Changes, columns: Mapping[str, str] | None = None
) -> None:
    """Title rows, other columns and other sheets are kept. The copy is compressed if its name says so."""
    source = check_refreshable(source, target)
    chosen, kind = chosen_columns(columns), kind_of(source)
    with replacing(target) as file, ExitStack() as stack:
        stream: Any = file
        if target.suffix.lower() == ".gz":
            stream = stack.enter_context(gzip.GzipFile("", "wb", fileobj=file, mtime=0))
        elif target.suffix.lower() == ".bz2":
            stream = stack.enter_context(bz2.BZ2File(file, "wb"))
        if kind == "zip":
            stream.write(_workbook(source, changes, chosen))
        else:
            write = _delimited if kind == "text" else _json_lines if is_json_lines(source) else _json_document
            stream.writelines(codecs.iterencode(write(source, changes, chosen), _encoding_for_copy(source)))


def _encoding_for_copy(source: Path) -> str:
    """A new name may not fit in Windows-1252. With a byte-order mark, Excel reads UTF-8 as well."""
    encoding = encoding_of(read_head(source))
    if encoding != "utf-8":
        return encoding
    with open_bytes(source) as stream:
        try:
            deque(codecs.iterdecode(iter(lambda: stream.read(2**20), b""), "utf-8"), maxlen=0)
        except UnicodeDecodeError:
            return "utf-8-sig"
    return encoding


def _new_cells(row: Mapping[str, Any], change: Change, chosen: Chosen) -> dict[str, Any]:
    names = change.names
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
    return cells | {column: _day_like(cell_at(row, column), day) for column, day in change.dates.items()}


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
    elif not isinstance(shape, list):
        return ("; " if list_separator(column) == ";" else "|").join(names)
    return json.dumps(new, ensure_ascii=False) if isinstance(old, str) else new


def _alias_member(key: str, old: Any, names: list[str]) -> Any:
    """One member of TriviaQA's `Answer`."""
    name = column_key(key)
    if not name.endswith(("value", "aliases", "entity_name", "text")):
        return old
    spelt = [each.lower() for each in names] if name.startswith("normalized") else names
    return spelt if isinstance(old, list) else "".join(spelt[:1])


def _update(row: Any, change: Change, chosen: Chosen) -> Any:
    for column, value in _new_cells(row, change, chosen).items():
        *outer, last = [column] if column in row else column.split(".")
        reduce(getitem, outer, row)[last] = value
    return row


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def _json_lines(source: Path, changes: Changes, chosen: Chosen) -> Iterator[str]:
    rows = enumerate(read_json_rows(source, json_row_test(chosen)))
    changed = {line: changes[position] for position, (line, _, _) in rows if position in changes}
    for number, line in enumerate(read_lines(source), 1):
        if number in changed:
            row = _update(parse_json(line)[0], changed[number], chosen)
            line = json.dumps(row, ensure_ascii=False) + _line_end(line)
        yield line


def _json_document(source: Path, changes: Changes, chosen: Chosen) -> Iterator[str]:
    with open_text(source) as stream:
        text = stream.read(limits.DOCUMENT_BYTES + 1)
    check_document_size(source, len(text))
    is_row = json_row_test(chosen)
    document, problem = parse_json(text)
    if problem:  # values in a row, or an array with a stray comma
        document = [row for _, row, _ in read_json_rows(source, is_row)]
    key = wrapping_key(document, is_row)
    rows = document[key] if key else document if isinstance(document, list) else [document]
    for position, change in changes.items():
        _update(rows[position], change, chosen)
    indent = _INDENT.search(text)
    yield json.dumps(document, ensure_ascii=False, indent=indent[1] if indent else None) + "\n"


def _changed_cells(
    sheet: Sheet, positions: Iterator[int], changes: Changes, chosen: Chosen
) -> dict[int, dict[int, str]]:
    """The new text, by line and by column from 0."""
    changed = {}
    for (line, cells, _), position in zip(sheet.rows, positions, strict=False):
        if position in changes:
            new = _new_cells(dict(zip(sheet.header, cells, strict=True)), changes[position], chosen)
            if inner := new.keys() - sheet.header:
                raise InputError.at(sheet.place, line, f"{inner.pop()!r} is inside a cell; give it its own column.")
            changed[line] = {sheet.header.index(name): text for name, text in new.items()}
    return changed


def _delimited(source: Path, changes: Changes, chosen: Chosen) -> Iterator[str]:
    """Rows are copied as they were written, unless they change or would run as formulas."""
    sheet = next(case_sheets(source, chosen))
    separator = sheet.separator or ","
    changed = _changed_cells(sheet, count(), changes, chosen)
    lines, originals = tee(read_lines(source))
    end: Row = (0, [], None)
    for (line, cells, _), (next_line, _, _) in pairwise(chain(split_rows(source, lines, separator), [end])):
        text = "".join(islice(originals, next_line - line) if next_line else originals)
        if line in changed or any(map(looks_like_formula, cells)):
            cells += [""] * (len(sheet.header) - len(cells))
            new = [changed.get(line, {}).get(position, cell) for position, cell in enumerate(cells)]
            text = delimited_line(new, separator) + _line_end(text)
        yield text


def _workbook(source: Path, changes: Changes, chosen: Chosen) -> bytes:
    from tkg.tables.xlsx_edits import with_cells

    sheets, positions = case_sheets(source, chosen), count()
    return with_cells(
        source, {sheet.title or "": _changed_cells(sheet, positions, changes, chosen) for sheet in sheets}
    )
