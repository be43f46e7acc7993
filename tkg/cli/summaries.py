"""A batch's rows and totals as text: tables and colour at a terminal, plain lines in a pipe."""

import sys
from typing import TYPE_CHECKING, TextIO

import click

from tkg.evaluation.display.captions import TONES, shortened
from tkg.model.cells import visible

if TYPE_CHECKING:
    from tkg.evaluation.batch.record import Summary
    from tkg.evaluation.display.page import Entry

_COLOURS = {"good": "green", "bad": "red", "broken": "magenta"}
_LONGEST_SHOWN = 300
_MOST_LINES = 8


def colour_of(outcome: str, otherwise: str = "yellow") -> str:
    return _COLOURS[TONES[outcome]] if outcome in TONES else otherwise


def _printable(text: str, stream: TextIO) -> str:
    shown = visible(text).replace("\n", " ").replace("\t", " ")
    return shown.encode(stream.encoding or "utf-8", "backslashreplace").decode(stream.encoding or "utf-8")


def print_entry(entry: "Entry") -> None:
    outcome = click.style(entry.outcome, fg=colour_of(entry.outcome), bold=True)
    lines = [f"{_printable(entry.id or '', sys.stdout)}  {outcome}  {entry.reason}".rstrip()]
    for label, text in (("Question", entry.question), ("Answer", entry.answer), *entry.details):
        parts = [shortened(part, _LONGEST_SHOWN) for part in text.splitlines() if part]
        if parts:
            lines.append(f"  {click.style(_printable(label, sys.stdout) + ':', dim=True)} " + _indented(parts))
    click.echo("\n".join([*lines, f"  {_printable(entry.explanation, sys.stdout)}", ""]))


def _indented(lines: list[str]) -> str:
    shown = lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)
    return "\n      ".join(_printable(line, sys.stdout) for line in shown)


def print_totals(summary: "Summary", stream: TextIO) -> None:
    (_print_tables if stream.isatty() else _print_lines)(summary, stream)


def _print_lines(summary: "Summary", stream: TextIO) -> None:
    lines = [[f"{label}: {value}{f' ({note})' if note else ''}"] for label, value, note in summary.figures()]
    for table in summary.tables():
        lines += [[""], [table.title], list(table.header), *map(list, table.rows)]
    if notes := summary.notes():
        lines += [[note] for note in ("", *notes)]
    click.echo("\n".join("\t".join(_printable(cell, stream) for cell in line) for line in lines), stream)


def _print_tables(summary: "Summary", stream: TextIO) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def text(words: str, style: str = "") -> Text:
        return Text(_printable(words, stream), style)

    console = Console(file=stream)
    headline = Table.grid(Column(), Column(justify="right"), Column(), padding=(0, 2))
    for label, value, note in summary.figures():
        headline.add_row(text(label, colour_of(label, otherwise="")), text(value, "bold"), text(note, "dim"))
    console.print(headline)
    for title, header, rows in summary.tables():
        columns = (Column(text(name), overflow="fold") for name in header)
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in rows:
            table.add_row(*map(text, row))
        console.print("", text(title, "bold"), table, sep="\n")
    for note in summary.notes():
        console.print("", text(note), sep="\n")
