"""Writing tables in which text stays text: no cell is ever run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from tkg.capture.atomic import replacing
from tkg.ingest.workbooks import plain_text
from tkg.model.errors import InputError

_FORMULA = re.compile(r"\s*'*[=+@-]")
_NUMBER_OR_BCE_DATE = re.compile(r"-\d+(\.\d+|(-\d\d){1,2})?")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f]")
_XLSX_ROWS, _XLSX_CELL_CHARACTERS = 1_048_576, 32_767


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write xlsx or TSV if the name ends so, and otherwise CSV. The file appears whole or not at all."""
    suffix = path.suffix.lower()
    with replacing(path) as stream:
        if suffix == ".xlsx":
            _write_workbook(path, stream, chain([header], rows))
        else:
            write_delimited(stream, chain([header], rows), "\t" if suffix == ".tsv" else ",")


def write_delimited(stream: BinaryIO, rows: Iterable[Sequence[object]], separator: str = ",") -> None:
    for row in rows:
        stream.write(delimited_line(row, separator).encode() + b"\n")


def delimited_line(row: Sequence[object], separator: str) -> str:
    """One row, without its line end."""
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(map(_guarded, row))
    return line.getvalue().removesuffix("\r\n")


def _guarded(value: object) -> str:
    text = plain_text(value)
    return f"'{text}" if looks_like_formula(text) else text


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER_OR_BCE_DATE.fullmatch(text)


def _write_workbook(path: Path, stream: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    worksheet = workbook.create_sheet()
    try:
        for number, row in enumerate(rows, 1):
            if number > _XLSX_ROWS or any(len(str(value)) > _XLSX_CELL_CHARACTERS for value in row):
                raise InputError.at(path, number, "this is more than a worksheet can hold; write CSV instead.")
            worksheet.append([fill_cell(WriteOnlyCell(worksheet), value) for value in row])
    finally:
        workbook.save(stream)  # also removes openpyxl's temporary file


def fill_cell(cell: Any, value: object) -> Any:
    if isinstance(value, str) and value:
        cell.value = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
    else:
        cell.value = None if value == "" else value
    return cell
