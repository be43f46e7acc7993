"""Rows of cells from xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tkg.model.errors import InputError, TkgError
from tkg.tables.delimited import Row
from tkg.tables.streams import check_document_size, check_expansion, compression_of, read_whole

if TYPE_CHECKING:
    from openpyxl import Workbook

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that a program wrote and no spreadsheet has yet worked out."""

_FORMULA_OR_MERGE = re.compile(rb"[<:](?:f[ >/]|mergeCell )")
_LAST_ROW = 2**20  # Excel's own limit
_FORMAT_LITERALS = re.compile(r'\[[^\]]*\]|"[^"]*"|\\.')
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """A damaged archive fails in the zip, deflate or XML reader, each with errors of its own."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions that it drops
            yield
    except TkgError:
        raise
    except Exception as error:
        raise InputError.at(path, None, "the file is damaged or cut short; save or copy it again.") from error


def open_archive(path: Path) -> zipfile.ZipFile:
    with reporting_damage(path):
        return zipfile.ZipFile(io.BytesIO(read_whole(path)) if compression_of(path) else path)


def check_members(path: Path, members: list[zipfile.ZipInfo]) -> None:
    """Refuse what would unpack to too much. zipfile stops at the declared size only when it inflates."""
    check_document_size(path, sum(member.file_size for member in members))
    for member in members:
        if member.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            raise InputError.at(path, None, "the archive is packed with bzip2 or LZMA; zip it again with deflate.")
        if member.compress_type == zipfile.ZIP_DEFLATED:
            check_expansion(path, member.compress_size, member.file_size)


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return any(name.startswith("xl/") for name in archive.namelist())


def open_workbook(path: Path) -> "Workbook":
    from openpyxl import load_workbook

    with open_archive(path) as archive:
        if not is_workbook(archive):
            raise InputError.at(path, None, "this archive is not an xlsx workbook; unpack it, or save it as xlsx.")
        check_members(path, archive.infolist())
    content = io.BytesIO(read_whole(path))  # given a path, openpyxl would judge the file by its name
    with reporting_damage(path):
        return load_workbook(content, read_only=True, data_only=True)


def read_worksheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    """The title and rows of each sheet that is not hidden."""
    for worksheet in open_workbook(path).worksheets:
        if worksheet.sheet_state == "visible":
            yield worksheet.title, _rows(path, worksheet)


def _rows(path: Path, worksheet: Any) -> Iterator[Row]:
    worksheet.reset_dimensions()  # some programs declare A1 whatever the sheet holds
    with reporting_damage(path):
        uncalculated, merged = _unstated_cells(worksheet)
    above: dict[int, tuple[int, str]] = {}
    # openpyxl makes up an empty row for each number that the sheet skips.
    rows = ((number, row) for number, row in enumerate(worksheet.iter_rows(), 1) if row or number > _LAST_ROW)
    while True:
        with reporting_damage(path):
            number, row = next(rows, (0, None))
            if row is None:
                return
            cells = [_text_of(cell) for cell in row]
        if number > _LAST_ROW:
            raise InputError.at(path, None, f"a worksheet cannot have over {_LAST_ROW:,} rows; save it as CSV.")
        for column in uncalculated.get(number, ()):
            cells[column] = UNCALCULATED
        above = {column: kept for column, kept in above.items() if kept[0] >= number}
        for column, (_, text) in above.items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        above |= {column: (last, cells[column]) for column, last in merged.get(number, ()) if column < len(cells)}
        yield number, cells, None


def _unstated_cells(worksheet: Any) -> tuple[dict[int, list[int]], dict[int, list[tuple[int, int]]]]:
    """Cells that openpyxl gives as empty although they are not, by row.

    These are the columns of formulas that were never calculated, and the column and last row of each merged range.
    """
    from openpyxl.worksheet.cell_range import CellRange
    from openpyxl.xml.functions import iterparse

    uncalculated: dict[int, list[int]] = defaultdict(list)
    merged: dict[int, list[tuple[int, int]]] = defaultdict(list)
    with worksheet._get_source() as source:
        if not _FORMULA_OR_MERGE.search(content := source.read()):
            return {}, {}
    for _, element in iterparse(io.BytesIO(content)):
        name = element.tag.rpartition("}")[2]
        if name == "mergeCell":
            cells: Any = CellRange(element.get("ref"))
            merged[cells.min_row].append((cells.min_col - 1, cells.max_row))
        elif name == "c" and element.get("r") and element.get("t", "n") == "n":
            if element.find("{*}f") is not None and not element.findtext("{*}v"):
                cells = CellRange(element.get("r"))
                uncalculated[cells.min_row].append(cells.min_col - 1)
        elif name == "row":
            element.clear()
    return uncalculated, merged


def _text_of(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value).strip()
    if isinstance(value, datetime) and value.time() != time.min:
        return value.isoformat()
    if isinstance(value, date):
        return _date_as_shown(value, cell.number_format)
    return plain_text(value)


def escape_controls(text: str) -> str:
    """As a workbook stores the characters that XML cannot."""
    return _CONTROL.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _date_as_shown(value: date, number_format: str) -> str:
    """Excel stores a typed "May 2019" as 1 May, and only the cell's format remembers that no day was given."""
    shown = _FORMAT_LITERALS.sub("", number_format).lower()
    if "y" in shown and "d" not in shown and value.day == 1:
        return value.isoformat()[: 7 if "m" in shown or value.month > 1 else 4]
    return value.isoformat()[:10]


def plain_text(value: object) -> str:
    """A number, truth value or nothing, as it would be typed."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()
