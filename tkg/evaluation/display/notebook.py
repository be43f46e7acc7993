"""How results and timelines look in Jupyter."""

from collections.abc import Sequence
from html import escape

from tkg.evaluation.display.axis import in_drawing_order
from tkg.evaluation.display.captions import anchor_in_words, details_of, table_of_facts
from tkg.evaluation.display.svg import timeline_svg
from tkg.model.cells import NO_TYPESETTING, Cell, shown, table_html
from tkg.model.result import Evidence, Result

_COLOURS = {"pass": "#1a7f37", "fail": "#cf222e", "insufficient": "#9a6700", "error": "#6e7781"}


def html_of(record: Result | Sequence[Evidence]) -> str:
    return result_html(record) if isinstance(record, Result) else facts_html(record)


def result_html(result: Result) -> str:
    colour = _COLOURS[result.verdict]
    badge = f'<b style="background:{colour};color:#fff;border-radius:4px;padding:1px 8px">{result.verdict}</b>'
    claims: list[list[Cell]] = [[one.text, one.verdict, one.reason, one.explanation] for one in result.claims]
    reference = result.anchor.intervals if result.anchor else ()
    parts = [
        f"<p>{badge} <code>{result.reason}</code></p>",
        _paragraph(result.explanation),
        _paragraph(f"Time meant: {anchor_in_words(result.anchor)}") if result.anchor else "",
        *(_paragraph(f"{label}: {text}") for label, text in details_of(result)),
        table_html(["claim", "verdict", "reason", "explanation"], claims) if len(claims) > 1 else "",
        timeline_svg(in_drawing_order(result.evidence), reference) if result.evidence else "",
        f'<p style="opacity:.7;font-size:85%">{escape(shown(result.capture))}</p>',
    ]
    style = f"overflow-x:auto;border-left:4px solid {colour};padding-left:12px"
    return f'<div {NO_TYPESETTING} style="{style}">{"".join(parts)}</div>'


def facts_html(facts: Sequence[Evidence]) -> str:
    if not facts:
        return "<p>No facts.</p>"
    table = f"<details><summary>Dates and sources</summary>{table_html(*table_of_facts(facts))}</details>"
    return f'<div {NO_TYPESETTING} style="overflow-x:auto">{timeline_svg(facts)}{table}</div>'


def _paragraph(text: str) -> str:
    return f'<p style="white-space:pre-line">{escape(shown(text))}</p>'
