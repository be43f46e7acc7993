"""How results and timelines look in Jupyter."""

from collections.abc import Sequence
from html import escape

from tkg.evaluation.pictures import timeline_svg
from tkg.evaluation.reports import period_in_words
from tkg.model.cells import NO_TYPESETTING, Cell, shown, table_html
from tkg.model.result import Anchor, Evidence, Result

_COLOURS = {"pass": "#1a7f37", "fail": "#cf222e", "insufficient": "#9a6700", "error": "#6e7781"}


def result_html(result: Result) -> str:
    colour = _COLOURS[result.verdict]
    badge = f'<b style="background:{colour};color:#fff;border-radius:4px;padding:1px 8px">{result.verdict}</b>'
    criteria: list[list[Cell]] = [[one.criterion, one.verdict, one.reason, one.explanation] for one in result.criteria]
    reference = result.anchor.intervals if result.anchor else ()
    parts = [
        f"<p>{badge} <code>{result.reason}</code></p>",
        *map(_paragraph, [result.explanation, *result.remarks]),
        _paragraph(_anchor_in_words(result.anchor)) if result.anchor else "",
        table_html(["criterion", "verdict", "reason", "explanation"], criteria) if criteria else "",
        timeline_svg(result.evidence, reference) if result.evidence else "",
        f'<p style="opacity:.7;font-size:85%">{escape(shown(result.capture))}</p>',
    ]
    style = f"overflow-x:auto;border-left:4px solid {colour};padding-left:12px"
    return f'<div {NO_TYPESETTING} style="{style}">{"".join(parts)}</div>'


def facts_html(facts: Sequence[Evidence]) -> str:
    if not facts:
        return "<p>No facts.</p>"
    header = ["subject", "relation", "object", "start", "end", "end_kind", "confirmed", "acting"]
    rows = [[*(getattr(fact, name) for name in header), ", ".join(fact.sources)] for fact in facts]
    table = f"<details><summary>Dates and sources</summary>{table_html([*header, 'sources'], rows)}</details>"
    return f'<div {NO_TYPESETTING} style="overflow-x:auto">{timeline_svg(facts)}{table}</div>'


def _paragraph(text: str) -> str:
    return f"<p>{escape(shown(text))}</p>"


def _anchor_in_words(anchor: Anchor) -> str:
    days = map(period_in_words, anchor.intervals)
    words = f", from “{anchor.text}”" if anchor.text else ""
    return f"Time meant: {' and '.join(days) or 'any time'} ({anchor.kind}{words})."
