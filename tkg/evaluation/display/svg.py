"""A timeline as a picture. It has no ids, scripts or styles of its own, so any number can stand in one page."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from unicodedata import east_asian_width

from tkg.evaluation.display.axis import Bar, Chart, Stroke
from tkg.evaluation.display.captions import one_line, shortened
from tkg.evaluation.display.line import Line, Point
from tkg.model.result import Evidence, Interval

_PLOT_WIDTH, _ROW_HEIGHT, _BAR_HEIGHT, _PADDING = 440, 22, 12, 10
_CHARACTER_WIDTH = 6.8  # generous for 12px sans-serif, since the reader's font is not known
_LONGEST_LABEL, _LONGEST_TITLE = 44, 90
_LINE_HEIGHT = 132
_TICKS = 8
_THINNEST = 2
# Both show on a light and on a dark page.
_BLUE, _ORANGE = "#3b82d6", "#e08a00"
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def timeline_svg(facts: Sequence[Evidence], reference: Sequence[Interval] = (), title: str = "") -> str:
    """Inline SVG with a bar or a mark for each fact, a line for numbers and a band for the reference."""
    chart = Chart(facts, reference)
    labels = [bar.label for bar in chart.bars] + [words for _, words in (chart.line.levels if chart.line else ())]
    left = max((_width_of(shortened(label, _LONGEST_LABEL)) for label in labels), default=0) + 2 * _PADDING
    dates = max((bar.dates for bar in chart.bars), key=len, default="")
    width = max(left + _PLOT_WIDTH + _width_of(dates) + 2 * _PADDING, _width_of(title[:_LONGEST_TITLE]) * 1.3)
    top = _PADDING + (_ROW_HEIGHT + 4 if title else 0)
    rows_top = top + (_LINE_HEIGHT if chart.line else 0)
    bottom = rows_top + _ROW_HEIGHT * len(chart.bars)
    height = bottom + 2 * _ROW_HEIGHT + _PADDING
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" role="img"'
        f' viewBox="0 0 {width:.0f} {height}" aria-label="{_escaped(title or "Timeline")}"'
        ' font-family="system-ui, sans-serif" font-size="12" fill="currentColor">',
        _text(_PADDING, _PADDING + 14, shortened(title, _LONGEST_TITLE), 'font-size="14" font-weight="600"'),
        *_axis(chart, left, top, bottom),
        *(_band(left + first * _PLOT_WIDTH, (last - first) * _PLOT_WIDTH, top, bottom) for first, last in chart.marks),
        *(_line(chart.line, left, top) if chart.line else ()),
        *(_row(bar, left, rows_top + index * _ROW_HEIGHT) for index, bar in enumerate(chart.bars)),
        *_legend(chart, _PADDING, bottom + _ROW_HEIGHT + 4),
        "</svg>",
    ]
    return "".join(parts)


def _axis(chart: Chart, left: float, top: float, bottom: float) -> Iterator[str]:
    for share, label in chart.ticks(_TICKS):
        x = left + share * _PLOT_WIDTH
        yield f'<path d="M{x:.1f} {top}V{bottom + 3}" stroke="currentColor" opacity=".15"/>'
        yield _text(x, bottom + 16, label, 'text-anchor="middle" opacity=".7"')


def _line(line: Line, left: float, top: float) -> Iterator[str]:
    def y_of(height: float) -> float:
        return top + _ROW_HEIGHT / 2 + (1 - height) * (_LINE_HEIGHT - 1.5 * _ROW_HEIGHT)

    def place(point: Point) -> str:
        return f"{left + point[0] * _PLOT_WIDTH:.1f} {y_of(point[1]):.1f}"

    for height, words in line.levels:
        yield _text(left - _PADDING, y_of(height) + 4, shortened(words, _LONGEST_LABEL), 'text-anchor="end"')
    yield f'<path d="{line.path(place)}" fill="none" stroke="{_BLUE}" stroke-width="2"/>'
    yield f'<path d="{line.dotted(place)}" stroke="{_BLUE}" stroke-width="5" stroke-linecap="round"/>'


def _row(bar: Bar, left: float, top: float) -> str:
    strokes = (
        _stroke(stroke, left + first * _PLOT_WIDTH, (last - first) * _PLOT_WIDTH, top)
        for stroke, first, last in bar.strokes
    )
    return (
        f"<g><title>{_escaped(f'{bar.label}: {bar.dates}')}</title>"
        + _text(left - _PADDING, top + 15, shortened(bar.label, _LONGEST_LABEL), 'text-anchor="end"')
        + "".join(strokes)
        + _text(left + _PLOT_WIDTH + _PADDING, top + 15, bar.dates, 'opacity=".7"')
        + "</g>"
    )


def _stroke(stroke: Stroke, x: float, width: float, top: float) -> str:
    middle = top + _ROW_HEIGHT / 2
    if stroke == "unknown":
        stripes = f'stroke="{_BLUE}" stroke-opacity=".45" stroke-width="{_BAR_HEIGHT}" stroke-dasharray="1.5 3"'
        return f'<path d="M{x:.1f} {middle}h{width:.1f}" {stripes}/>'
    if stroke == "event":
        return f'<path d="M{x + width / 2:.1f} {middle - 6}l6 6l-6 6l-6 -6z" fill="{_BLUE}"/>'
    if stroke == "open":
        tip = x + width
        return (
            f'<path d="M{x:.1f} {middle}H{tip - 6:.1f}" stroke="{_BLUE}" stroke-width="2" stroke-dasharray="3 3"/>'
            f'<path d="M{tip:.1f} {middle}l-7 -5v10z" fill="{_BLUE}"/>'
        )
    box = f'x="{x:.1f}" y="{middle - _BAR_HEIGHT / 2}" width="{max(width, _THINNEST):.1f}" height="{_BAR_HEIGHT}"'
    return f'<rect {box} fill="{_BLUE}" fill-opacity="{0.3 if stroke == "uncertain" else 1}"/>'


def _band(x: float, width: float, top: float, bottom: float) -> str:
    box = f'x="{x:.1f}" y="{top}" width="{max(width, 1):.1f}" height="{bottom - top}"'
    return f'<rect {box} fill="{_ORANGE}" fill-opacity=".18" stroke="{_ORANGE}"/>'


def _legend(chart: Chart, x: float, top: float) -> Iterator[str]:
    for stroke, words in chart.legend.items():
        yield _stroke(stroke, x, 20, top) + _text(x + 26, top + 15, words, 'opacity=".7"')
        x += _width_of(words) + 36
    if chart.marks:
        yield _band(x, 20, top + 5, top + 17) + _text(x + 26, top + 15, "time meant", 'opacity=".7"')


def _text(x: float, y: float, words: str, attributes: str) -> str:
    return f'<text x="{x:.1f}" y="{y}" {attributes}>{_escaped(words)}</text>' if words else ""


def _escaped(words: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", one_line(words)))


def _width_of(words: str) -> float:
    return _CHARACTER_WIDTH * sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in words)
