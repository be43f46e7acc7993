"""Timelines drawn in a terminal. Importing this imports rich, so commands do so only for people."""

import sys
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from itertools import groupby, pairwise

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tkg.evaluation.display.axis import Bar, Chart, Stroke
from tkg.evaluation.display.captions import one_line
from tkg.evaluation.display.line import Line
from tkg.model.result import Evidence, Interval

_BLOCKS = {"certain": "█", "uncertain": "░", "unknown": "?", "open": "╌", "arrow": "▸", "mark": "▲", "column": "┊"}
_ASCII = {"certain": "#", "uncertain": "~", "unknown": "?", "open": "-", "arrow": ">", "mark": "^", "column": ":"}
_BLOCKS |= {"event": "◆", "period": "█", "dot": "●", "level": "─", "rise": "│", "between": "·"}
_ASCII |= {"event": "*", "period": "#", "dot": "o", "level": "-", "rise": "|", "between": "."}
_LINE_ROWS = 8
_NARROWEST_PLOT, _WIDEST_PLOT = 20, 100
_COLUMNS_PER_TICK = 7
_GAP = "  "
_MEANT = "time meant"


def terminal() -> Console:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may have letters that the terminal lacks
    return Console(highlight=False)


def draw(console: Console, facts: Sequence[Evidence], reference: Sequence[Interval] = ()) -> None:
    chart = Chart(facts, reference, every_bar=True)
    ascii_only = console.options.ascii_only
    glyphs = _ASCII if ascii_only else _BLOCKS
    labels = [one_line(bar.label) for bar in chart.bars] + [_MEANT] * bool(chart.marks)
    label_width = min(max(map(cell_len, labels)), console.width // 3)
    room = console.width - label_width - 2 * len(_GAP)
    dates_width = max(len(bar.dates) for bar in chart.bars)
    dates_beside = room - dates_width >= _NARROWEST_PLOT
    width = max(min(room - dates_width if dates_beside else room, _WIDEST_PLOT), 1)
    marked = {column for mark in chart.marks for column in _columns(*mark, width)}
    indent = " " * label_width + _GAP
    lines = []
    for label, bar in zip(labels, chart.bars, strict=False):
        line = Text.assemble(_fitted(label, label_width, ascii_only), _GAP, _plot(bar, width, marked, glyphs))
        dates = Text(bar.dates, "dim")
        lines += [Text.assemble(line, _GAP, dates)] if dates_beside else [line, Text.assemble(_GAP, dates)]
    if chart.line:
        levels = {_row_of(height): one_line(words) for height, words in chart.line.levels}
        lines.append(Text())
        for row, cells in enumerate(_line(chart.line, width, glyphs)):
            lines.append(Text.assemble(_fitted(levels.get(row, ""), label_width, ascii_only), _GAP, (cells, "blue")))
    if marked:
        marks = "".join(glyphs["mark"] if column in marked else " " for column in range(width))
        lines.append(Text.assemble(_fitted(_MEANT, label_width, ascii_only), _GAP, marks.rstrip(), style="yellow"))
    if chart.is_dated:
        lines.append(Text(indent + _axis(chart, width), "dim"))
    console.print(Text("\n").join(lines), no_wrap=True, overflow="crop")
    if set(chart.legend) != {"certain"}:
        console.print(Text("   ".join(_legend(chart.legend, glyphs)), "dim"))


def _fitted(label: str, width: int, ascii_only: bool) -> Text:
    text = Text(label.encode("ascii", "backslashreplace").decode() if ascii_only else label)
    text.truncate(width, overflow="crop" if ascii_only else "ellipsis", pad=True)
    return text


def _columns(first: float, last: float, width: int) -> range:
    """At least one, so that a single day shows."""
    start = min(int(first * width), width - 1)
    return range(start, max(round(last * width), start + 1))


def _plot(bar: Bar, width: int, marked: set[int], glyphs: dict[str, str]) -> Text:
    edges = {column for column in marked if not {column - 1, column + 1} <= marked}
    cells = [(glyphs["column"], "yellow") if column in edges else (" ", "") for column in range(width)]
    for stroke, first, last in bar.strokes:
        for column in _columns(first, last, width):
            glyph = glyphs["arrow" if stroke == "open" and column == width - 1 else stroke]
            cells[column] = glyph, "yellow" if column in marked else "blue"
    return Text.assemble(*((glyph * len(list(run)), style) for (glyph, style), run in groupby(cells)))


def _row_of(height: float) -> int:
    return round((1 - height) * (_LINE_ROWS - 1))


def _line(line: Line, width: int, glyphs: dict[str, str]) -> list[str]:
    """Top row first."""
    cells = [[" "] * width for _ in range(_LINE_ROWS)]
    for run in line.runs:
        for (left, before), (right, after) in pairwise(run):
            columns = _columns(left, right, width)
            if left == right:
                top, bottom = sorted((_row_of(before), _row_of(after)))
                for row in range(top + 1, bottom):
                    cells[row][columns[0]] = glyphs["rise"]
                continue
            for done, column in enumerate(columns):
                height = before + (after - before) * done / len(columns)
                cells[_row_of(height)][column] = glyphs["between" if line.dots else "level"]
    for share, height in line.dots:
        cells[_row_of(height)][_columns(share, share, width)[0]] = glyphs["dot"]
    return ["".join(row).rstrip() for row in cells]


def _axis(chart: Chart, width: int) -> str:
    line = ""
    for share, label in chart.ticks(width // _COLUMNS_PER_TICK):
        if (column := int(share * width)) > len(line) or not line:
            line = f"{line:<{column}}|{label}"
    return line


def _legend(legend: dict[Stroke, str], glyphs: dict[str, str]) -> Iterator[str]:
    for stroke, words in legend.items():
        second = {"open": glyphs["arrow"], "event": ""}.get(stroke, glyphs[stroke])
        yield f"{glyphs[stroke]}{second} {words}"
