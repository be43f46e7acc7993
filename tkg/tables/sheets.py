"""Tables as people save them: CSV, TSV, xlsx, JSON, JSON Lines, Parquet and Arrow, told apart by their content."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from statistics import median_high
from typing import Any, TypeVar

from tkg.model import limits
from tkg.model.errors import InputError
from tkg.tables.arrow import is_arrow, open_arrow, read_arrow_rows
from tkg.tables.delimited import SEPARATOR_LINE, SEPARATORS, TOO_WIDE, Row, split_rows
from tkg.tables.json_rows import IsRow, JsonRow, read_json_rows
from tkg.tables.streams import kind_of, read_lines
from tkg.tables.xlsx import plain_text, read_worksheets

Item = TypeVar("Item")
IsHeader = Callable[[list[str]], bool]
"""Whether these column keys head a table that the caller can read."""
Unnamed = Callable[[list[list[str]]], list[str] | None]
"""The header of a table that has none, if its first rows show what the columns are."""

_TITLE_ROWS = 50
_LONGEST_HEADING = 1000  # any cell near the top is tried as one
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_TOTAL_LABELS = frozenset({"Total", "TOTAL", "total", "Totals", "Grand Total", "```"})
_FIGURE = re.compile(r"[\d.,% ]*")


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """`Start Date`, `startDate` and `START-DATE` are all `start_date`."""
    return _WORD_BREAK.sub("_", unicodedata.normalize("NFKC", name[:_LONGEST_HEADING])).strip("_").lower()


@dataclass(frozen=True)
class Sheet:
    """One table. Each of its `rows` has exactly as many cells as the header, and can be read once."""

    path: Path
    header: list[str]
    header_line: int
    rows: Iterator[Row]
    recognised: bool
    """False when no row passed for a header, and `header` is only the likeliest."""
    title: str | None = None
    """The worksheet's, in a workbook."""
    separator: str | None = None

    @property
    def columns(self) -> list[str]:
        return [column_key(name) for name in self.header]

    @property
    def place(self) -> str:
        """The file, and the worksheet if there is one, for messages."""
        return str(self.path) if self.title is None else f"{self.path}, sheet {self.title!r}"


def read_sheets(path: Path, is_header: IsHeader, unnamed: Unnamed = lambda _: None) -> Iterator[Sheet]:
    """Every table whose header is recognised; failing that, one that is not `recognised`, to word the refusal by."""
    if is_arrow(path):
        yield _arrow_sheet(path, is_header)
    elif (kind := kind_of(path)) == "zip":
        yield from _workbook_sheets(path, is_header, unnamed)
    else:
        yield _json_sheet(path, is_header) if kind == "json" else _delimited_sheet(path, is_header, unnamed)


def take(items: Iterator[Item], most: int, size_of: Callable[[Item], int]) -> list[Item]:
    """The next `most` items, or fewer once they fill a batch."""
    taken, size = [], 0
    for item in islice(items, most):
        taken.append(item)
        if (size := size + size_of(item)) >= limits.BATCH_BYTES:
            break
    return taken


def keys_pass(is_header: IsHeader) -> IsRow:
    return lambda row: is_header([column_key(key) for key in row])


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    return take((row for row in rows if any(row[1])), _TITLE_ROWS, lambda row: sum(map(len, row[1])))


def _find_header(top: list[Row], is_header: IsHeader) -> tuple[bool, int, int]:
    """Whether a row is recognised, how many names it has, and its index; else the same for the first full row."""
    for index, (_, cells, problem) in enumerate(top):
        if not problem and any(cells) and is_header([column_key(cell) for cell in cells]):
            return True, _filled(cells), index
    counts = [_filled(cells) for _, cells, _ in top]
    usual = median_high(counts)
    index = next(index for index, count in enumerate(counts) if count >= usual)
    return False, usual, index


def _sheet(
    path: Path,
    rows: Iterator[Row],
    is_header: IsHeader,
    unnamed: Unnamed,
    title: str | None = None,
    separator: str | None = None,
) -> Sheet | None:
    top = _first_rows(rows)
    if not top:
        return None
    if header := unnamed([cells for _, cells, _ in top]):
        return Sheet(path, header, 0, _body(chain(top, rows), header, separator), True, title, separator)
    recognised, _, index = _find_header(top, is_header)
    line, header, problem = top[index]
    if problem == TOO_WIDE or len(header) > limits.COLUMNS:
        raise InputError.at(path, line, TOO_WIDE)
    header = header[: max(position for position, name in enumerate(header, 1) if name)] if title else header
    body = _body(chain(top[index + 1 :], rows), header, separator)
    return Sheet(path, header, line, body, recognised, title, separator)


def _body(rows: Iterator[Row], header: list[str], separator: str | None) -> Iterator[Row]:
    width, first_name = len(header), header[0]
    for row in rows:
        line, cells, problem = row
        if not any(cells):
            continue
        first = cells[0].lstrip("\ufeff")
        if first == first_name and cells[1:] == header[1:]:
            continue  # files joined end to end repeat their header
        if first in _TOTAL_LABELS and all(map(_FIGURE.fullmatch, cells[1:])):
            continue
        if len(cells) == width:
            yield row
        elif len(cells) < width:
            yield line, cells + [""] * (width - len(cells)), problem
        else:
            if separator and any(cells[width:]):
                problem = f"the row has {len(cells)} cells and the header {width}; quote any cell with a {separator!r}."
            yield line, cells[:width], problem


def _delimited_sheet(path: Path, is_header: IsHeader, unnamed: Unnamed) -> Sheet:
    lines = read_lines(path)
    top = take(lines, 4 * _TITLE_ROWS, len)
    if declared := SEPARATOR_LINE.fullmatch(top[0]):
        separator, top[0] = declared[1], "\n"
        if separator in '" \r\n':
            raise InputError.at(path, 1, f"{separator!r} cannot separate cells; use commas, semicolons or tabs.")
    else:
        separator = _likeliest_separator(path, top, is_header)
    sheet = _sheet(path, split_rows(path, chain(top, lines), separator), is_header, unnamed, separator=separator)
    if sheet is None:
        raise InputError.at(path, None, "the file has no rows; export it again.")
    return sheet


def _likeliest_separator(path: Path, top: list[str], is_header: IsHeader) -> str:
    found = {}
    for separator in SEPARATORS:
        rows = _first_rows(split_rows(path, top, separator))
        recognised, width, index = _find_header(rows, is_header) if rows else (False, 0, 0)
        # With no known header, the separator that parts the earliest row beats one that is common in the text.
        found[separator] = recognised, width > 1, 0 if recognised else -index, width
    best = max(SEPARATORS, key=found.__getitem__)
    # In a list with one column, a comma is part of the text.
    return "\t" if found[best] == found["\t"] == (True, False, 0, 1) else best


def _workbook_sheets(path: Path, is_header: IsHeader, unnamed: Unnamed) -> Iterator[Sheet]:
    others: list[Sheet] = []
    any_recognised = False
    for title, rows in read_worksheets(path):
        sheet = _sheet(path, rows, is_header, unnamed, title=title)
        if sheet and sheet.recognised:
            any_recognised = True
            yield sheet
        elif sheet:
            others.append(sheet)
    if not any_recognised:
        if not others:
            raise InputError.at(path, None, "the workbook has no rows; export it again.")
        yield max(others, key=lambda sheet: _filled(sheet.header))


def _json_sheet(path: Path, is_header: IsHeader) -> Sheet:
    """Rows may leave keys out, so a first pass collects the header."""
    written: dict[str, Any] = {}
    for line, row, _ in read_json_rows(path, keys_pass(is_header)):
        if isinstance(row, dict):
            written.update(row)
        if len(written) > limits.COLUMNS:
            raise InputError.at(path, line, f"the rows have over {limits.COLUMNS:,} different keys; leave some out.")
    return _keyed_sheet(path, list(written), read_json_rows(path, keys_pass(is_header)), is_header)


def _arrow_sheet(path: Path, is_header: IsHeader) -> Sheet:
    """Its rows are numbered from 1, in place of lines."""
    with open_arrow(path) as file:
        written = file.schema.names
    return _keyed_sheet(path, written, ((n, row, None) for n, row in enumerate(read_arrow_rows(path), 1)), is_header)


def _keyed_sheet(path: Path, written: list[str], objects: Iterator[JsonRow], is_header: IsHeader) -> Sheet:
    names = {column_key(name): name for name in written}
    order = {key: position for position, key in enumerate(names)}
    positions = {name: order[column_key(name)] for name in written}
    rows = _json_cells(objects, positions, len(names))
    return Sheet(path, list(names.values()), 1, rows, is_header(list(names)))


def _json_cells(rows: Iterator[JsonRow], positions: dict[str, int], width: int) -> Iterator[Row]:
    for line, row, problem in rows:
        cells = [""] * width
        if isinstance(row, dict):
            for name, value in row.items():
                cells[positions[name]] = _cell_of(name, value)
        elif not problem:
            problem = 'a row must be a JSON object, such as {"name": "value"}.'
        if problem or any(cells):
            yield line, cells, problem


def _cell_of(name: str, value: object) -> str:
    if isinstance(value, list):
        return ("|" if column_key(name).startswith("alias") else ";").join(map(plain_text, value))
    return plain_text(value)
