"""Rows on standard output: a table for people, CSV for pipes."""

import sys
from collections.abc import Sequence

from tkg.model.cells import Cell, shown

_UNLIMITED_WIDTH = 100_000


def print_rows(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    if sys.stdout.isatty():
        print_table(header, rows)
    else:
        from tkg.tables.writing import write_delimited

        write_delimited(sys.stdout.buffer, ([shown(cell) for cell in row] for row in [header, *rows]))


def print_table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    from tkg.cli.drawing import terminal

    table = Table(
        *(Column(Text(shown(name)), overflow="fold") for name in header), box=box.SIMPLE_HEAD, show_edge=False
    )
    for row in rows:
        table.add_row(*(Text(shown(cell)) for cell in row))
    console = terminal()
    if not sys.stdout.isatty():
        console.width = _UNLIMITED_WIDTH
    console.print(table)
