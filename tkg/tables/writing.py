"""Writing tables in which text stays text: no cell is ever run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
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


def with_new_cells(row: str, cells: Sequence[str], new: Mapping[int, str], separator: str) -> str:
    """A row's text, which reads as `cells`, with some of those replaced. The rest keep their quotes and spaces."""
    body, mark = row.rstrip("\r\n"), re.escape(separator)
    written = re.findall(rf'{mark}( *"(?:[^"]|"")*+"[^{mark}]*+|[^{mark}]*+)', separator + body)
    if len(written) != len(cells):  # quotes that only a loose reading made sense of
        written = [delimited_line([cell], separator) if cell else "" for cell in cells]
    written += [""] * (max(new) + 1 - len(written))
    for column, text in new.items():
        if written[column].startswith('"'):
            written[column] = '"' + _guarded(text).replace('"', '""') + '"'
        else:
            written[column] = delimited_line([text], separator) if text else ""
    return separator.join(written) + row[len(body) :]


def _guarded(value: object) -> str:
    text = plain_text(value)
    return f"'{text}" if looks_like_formula(text) else text


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER_OR_BCE_DATE.fullmatch(text)
