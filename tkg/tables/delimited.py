"""Rows of cells from CSV and its relatives."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tkg.model import limits
from tkg.model.errors import InputError

Row = tuple[int, list[str], str | None]
"""The line on which a row starts, its cells without surrounding space, and why it could not be read."""

SEPARATORS = (",", "\t", ";", "|")
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)

_UNCLOSED = 'a quote is opened and never closed; close it, and write a quote inside a cell as "".'
_GUARDED_FORMULA = re.compile(r"'+[=+@-]")
_MOST_UNCLOSED = 100  # each makes the lines after it be read again
_MOST_LINES_IN_A_ROW = 200_000  # past this, a quote is taken to be unclosed
TOO_WIDE = f"the row has over {limits.COLUMNS:,} columns; write one row a line."


def split_rows(path: Path, lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Every row, empty ones too. An unclosed quote spoils its own line and does not swallow those after it."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    source = iter(lines)
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while again:
            taken.append(again.popleft())
            yield taken[-1]
        for line in source:
            taken.append(line)
            yield line
            if len(taken) >= _MOST_LINES_IN_A_ROW:
                return

    number, strip, widest = 1, str.strip, limits.COLUMNS
    for _ in range(_MOST_UNCLOSED):
        reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
        while True:
            try:
                for cells in reader:
                    if len(cells) > widest:
                        yield number, cells[:widest], TOO_WIDE
                    else:
                        cells = list(map(strip, cells))
                        yield number, _unguarded(cells) if "'" in taken[0] or len(taken) > 1 else cells, None
                    number += len(taken)
                    taken.clear()
                return
            except csv.Error:
                mended = _split_loosely(taken, separator)
                if mended is None:
                    break
                yield number, mended, None
                number += len(taken)
                taken.clear()
        yield number, [cell.strip() for cell in taken[0].split(separator)], _UNCLOSED
        number += 1
        again.extendleft(reversed(taken[1:]))
        taken.clear()
    raise InputError.at(path, number - 1, _UNCLOSED)


def _split_loosely(lines: list[str], separator: str) -> list[str] | None:
    """A row with something after a closing quote, such as a space or `"Ike" Jones`; None if a quote stays open."""
    tidy = [*lines[:-1], re.sub(rf'" +(?={re.escape(separator)}|\r|$)', '"', lines[-1])]
    with suppress(csv.Error):
        return list(map(str.strip, next(csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True))))
    if len(lines) > 1 or lines[0].count('"') % 2:
        return None
    cells = lines[0].split(separator)
    if any(cell.count('"') % 2 for cell in cells):
        cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    return [cell[1:-1] if cell.count('"') == 2 and cell[0] == cell[-1] == '"' else cell for cell in cells]


def _unguarded(cells: list[str]) -> list[str]:
    """Take off the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return [cell[1:] if _GUARDED_FORMULA.match(cell) else cell for cell in cells]
