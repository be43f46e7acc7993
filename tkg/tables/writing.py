"""Writing tables in which text stays text: no cell is ever run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from tkg.tables.xlsx import plain_text

_FORMULA = re.compile(r"\s*'*[=+@-]")
_NUMBER_OR_BCE_DATE = re.compile(r"-\d+(\.\d+|(-\d\d){1,2})?")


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
