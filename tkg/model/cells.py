"""Values in tables for people, where text must stay text."""

import re
from collections.abc import Sequence
from html import escape

Cell = bool | int | float | str | None

# These classes keep Jupyter from typesetting whatever lies between two dollar signs.
NO_TYPESETTING = 'class="tex2jax_ignore mathjax_ignore"'

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ROWS_SHOWN = 200


def visible(text: str) -> str:
    r"""With an escape such as `\u001b` in place of each character that could steer a terminal."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def shown(cell: Cell) -> str:
    return "" if cell is None else str(cell).lower() if isinstance(cell, bool) else visible(str(cell))


def table_html(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    def line(tag: str, cells: Sequence[Cell]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(shown(c))}</{tag}>' for c in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows[:_ROWS_SHOWN])
    more = f"<p>The first {_ROWS_SHOWN} of {len(rows):,} rows.</p>" if len(rows) > _ROWS_SHOWN else ""
    return f"<table {NO_TYPESETTING}><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>{more}"
