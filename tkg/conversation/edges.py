"""Questions whose period may point at one holder: "Who has been CEO since 2015?", "Who was CEO just before 2015?"."""

from dataclasses import replace

from tkg.conversation.times import clipped, competing, extent
from tkg.language.times import TimeContext
from tkg.linking.caveats import perfect_verb
from tkg.linking.statements import Statement
from tkg.model.dates import Day, is_bounded
from tkg.model.reference import Reference
from tkg.model.validity import Validity

_CLOSELY = frozenset({"just", "right", "immediately", "directly"})


def with_edges(meant: Reference, statement: Statement, asked_on: Day | None) -> Reference:
    """Anyone in the period may be meant, or only whoever was there at its ends, so those are alternatives."""
    span = next((span for span in statement.times if span.time and not span.time.is_present), None)
    if span is None or span.time is None or not meant.periods or statement.has("plural") or statement.event:
        return meant
    have = perfect_verb(statement.spans)
    is_ongoing = have is not None and have.word == "has"
    lead = statement.spans[: statement.spans.index(span)][-1:]
    is_adjacent = span.time.shape in ("before", "after") and any(each.word in _CLOSELY for each in lead)
    if not (is_ongoing or is_adjacent or span.time.shape == "until"):
        return meant
    written = span.time.resolve(TimeContext(asked_on, None, span.direction))
    first, last = extent(clipped(meant, asked_on)).widest
    if is_adjacent:
        edges = [(last, last) if span.time.shape == "before" else (first, first)]
    elif written and written.end and not written.start:
        edges = [(written.end.first, written.end.first)]
    elif written and written.start and not written.end:
        edges = [(written.start.first, min(written.start.last, last)), (last, last)]
    elif last == asked_on:  # "for the last ten years", give or take
        edges = [(first, first + (last - first) // 10), (last, last)]
    else:
        return meant
    readings = [
        replace(meant, periods=(Validity.exactly(*edge),), alternatives=())
        if is_bounded(edge[1])
        else Reference("implicit_current")
        for edge in edges
    ]
    return competing(meant, readings)
