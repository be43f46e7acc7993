"""A copy of a benchmark in its own format, with some rows refreshed or left out. All else stays as it was."""

import bz2
import codecs
import gzip
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count, islice, pairwise, tee
from pathlib import Path
from typing import Any

from tkg.capture.atomic import replacing
from tkg.evaluation.audit.refresh import Change, new_cells
from tkg.evaluation.batch.outputs import check_targets, is_device
from tkg.evaluation.cases.columns import Chosen, chosen_columns
from tkg.evaluation.cases.files import Source, is_record_of_a_run, path_of
from tkg.evaluation.cases.headers import case_sheets, json_row_test
from tkg.evaluation.cases.sessions import QUESTIONS, lists_questions
from tkg.model import limits
from tkg.model.errors import InputError
from tkg.tables.arrow import is_arrow
from tkg.tables.delimited import Row, split_rows
from tkg.tables.json_edits import REMOVED, Place, rows_with_places, with_values
from tkg.tables.json_rows import is_json_lines, read_json_rows
from tkg.tables.sheets import Sheet
from tkg.tables.streams import check_document_size, file_encoding, kind_of, open_text, read_as, read_lines
from tkg.tables.writing import with_new_cells
from tkg.tables.xlsx import plain_text

_KINDS = {
    ".csv": "text", ".tsv": "text", ".json": "json", ".jsonl": "json", ".xlsx": "zip", ".parquet": "arrow",
    ".arrow": "arrow", ".feather": "arrow",
}  # fmt: skip


@dataclass(frozen=True)
class Edits:
    """By the position of the row, from 0."""

    changes: Mapping[int, Change] = field(default_factory=dict)
    removed: Collection[int] = frozenset()


def check_can_copy(
    source: Source, target: Path, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> Path:
    """The benchmark's path, or a refusal that need not wait until every row is audited."""
    path = path_of(source)
    if path is None or str(path) == "-" or is_device(path):
        raise InputError("Only a benchmark in an ordinary file can be copied; save it to one first.")
    check_targets(path, target)
    with read_as(encoding):
        if is_record_of_a_run(path, chosen_columns(columns)):
            raise InputError.at(path, None, "a log or an export cannot be copied with changes; audit its data set.")
        kind = _kind_of(path)
    suffix = Path(target.name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix
    if _KINDS.get(suffix, kind) != kind and suffix not in path.name.lower():
        raise InputError.at(target, None, f"the copy has the format of {path.name}; end its name the same way.")
    return path


def _kind_of(path: Path) -> str:
    return "arrow" if is_arrow(path) else kind_of(path)


def write_copy(
    source: Source, target: Path, edits: Edits, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> None:
    """Title rows, other columns and other sheets are kept. The copy is compressed if its name says so."""
    source, chosen = check_can_copy(source, target, columns, encoding), chosen_columns(columns)
    with read_as(encoding), replacing(target) as file, ExitStack() as stack:
        kind = _kind_of(source)
        stream: Any = file
        if target.suffix.lower() == ".gz":
            stream = stack.enter_context(gzip.GzipFile("", "wb", fileobj=file, mtime=0))
        elif target.suffix.lower() == ".bz2":
            stream = stack.enter_context(bz2.BZ2File(file, "wb"))
        if kind == "arrow":
            from tkg.tables.arrow_edits import copy_arrow

            changes = {at: partial(new_cells, change, chosen) for at, change in edits.changes.items()}
            copy_arrow(source, stream, changes, edits.removed)
        elif kind == "zip":
            stream.write(_workbook(source, edits, chosen))
        else:
            write = _delimited if kind == "text" else _json_lines if is_json_lines(source) else _json_document
            stream.writelines(codecs.iterencode(write(source, edits, chosen), _encoding_for_copy(source, edits)))


def _encoding_for_copy(source: Path, edits: Edits) -> str:
    """The file's own, unless a new name does not fit in it. With a byte-order mark, Excel reads UTF-8 as well."""
    encoding = file_encoding(source)
    try:
        "".join(name for change in edits.changes.values() for name in change.names).encode(encoding)
    except UnicodeEncodeError:
        return "utf-8-sig"
    return encoding


def _json_edits(place: Place, row: Any, positions: Iterator[int], edits: Edits, chosen: Chosen) -> dict[Place, Any]:
    """A conversation with a list of questions takes up a position for each."""
    cases: list[tuple[Place, Any]] = [(place, row)]
    if isinstance(row, dict) and lists_questions(row):
        cases = [((*place, QUESTIONS, index), asked) for index, asked in enumerate(row[QUESTIONS])]
    found: dict[Place, Any] = {}
    for (own, case), position in zip(cases, positions, strict=False):
        if position in edits.removed:
            found[own] = REMOVED
        elif change := edits.changes.get(position):
            found |= {(*own, *keys): value for keys, value in new_cells(change, chosen, case).items()}
    return found


def _json_lines(source: Path, edits: Edits, chosen: Chosen) -> Iterator[str]:
    lines, positions = enumerate(read_lines(source), 1), count()
    with closing(read_json_rows(source, json_row_test(chosen))) as rows:
        for row_line, row, _ in rows:
            for number, line in lines:
                own = _json_edits((0,), row, positions, edits, chosen) if number == row_line else {}
                yield "" if own.get((0,)) is REMOVED else with_values(line, own)
                if number == row_line:
                    break
    yield from (line for _, line in lines)


def _json_document(source: Path, edits: Edits, chosen: Chosen) -> Iterator[str]:
    with open_text(source) as stream:
        text = stream.read(limits.DOCUMENT_BYTES + 1)
    check_document_size(source, len(text))
    found: dict[Place, Any] = {}
    positions = count()
    for place, row in rows_with_places(text, json_row_test(chosen)):
        found |= _json_edits(place, row, positions, edits, chosen)
    yield with_values(text, found)


def _sheet_edits(
    sheet: Sheet, positions: Iterator[int], edits: Edits, chosen: Chosen
) -> dict[int, dict[int, str] | None]:
    """The new text, by line and by column from 0. None is for a row that is left out."""
    found: dict[int, dict[int, str] | None] = {}
    for (line, cells, _), position in zip(sheet.rows, positions, strict=False):
        if position in edits.removed:
            found[line] = None
        elif change := edits.changes.get(position):
            new = new_cells(change, chosen, dict(zip(sheet.header, cells, strict=True)))
            found[line] = {sheet.header.index(name): plain_text(value) for (name,), value in new.items()}
    return found


def _delimited(source: Path, edits: Edits, chosen: Chosen) -> Iterator[str]:
    sheet = next(case_sheets(source, chosen))
    separator = sheet.separator or ","
    changed = _sheet_edits(sheet, count(), edits, chosen)
    lines, originals = tee(read_lines(source))
    end: Row = (0, [], None)
    for (line, cells, _), (next_line, _, _) in pairwise(chain(split_rows(source, lines, separator), [end])):
        text = "".join(islice(originals, next_line - line) if next_line else originals)
        if (new := changed.get(line, {})) is not None:
            yield with_new_cells(text, cells, new, separator) if new else text


def _workbook(source: Path, edits: Edits, chosen: Chosen) -> bytes:
    from tkg.tables.xlsx_edits import with_cells

    sheets, positions = case_sheets(source, chosen), count()
    return with_cells(source, {sheet.title or "": _sheet_edits(sheet, positions, edits, chosen) for sheet in sheets})
