"""Who came before whom, in a clause such as "A succeeded B", "B's successor" or "before A"."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tkg.language.span import Span, first_with

ORDER_CUES = ("before", "after", "predecessor", "successor", "succeed", "precede")

Side = Literal["before", "after"]


class Sequel(NamedTuple):
    """`first` stands on this side of `second`. Either may be left unsaid."""

    first: Span | None
    side: Side
    second: Span | None
    cue: Span

    def reversed(self) -> "Sequel":
        side: Side = "after" if self.side == "before" else "before"
        return Sequel(self.second, side, self.first, self.cue)


def find_sequel(spans: Sequence[Span], participants: Sequence[Span]) -> Sequel | None:
    cue = first_with(spans, *ORDER_CUES)
    if cue is None:
        return None
    at = spans.index(cue)
    left = [span for span in participants if span.start < cue.start]
    right = [span for span in participants if span.start > cue.start]
    side: Side = "before" if cue.has("before", "predecessor", "precede") else "after"
    if cue.has("predecessor", "successor"):
        second = _owner(spans, at, left, right)
        return Sequel(next((span for span in participants if span is not second), None), side, second, cue)
    if right:
        second = right[0]
        first = left[-1] if left else next(iter(right[1:]), None)
    else:  # "Who did A succeed?"
        first, second = (left[-1] if left else None), (left[-2] if len(left) > 1 else None)
    if cue.has("succeed", "precede") and any(span.word == "by" for span in spans[at + 1 : at + 6]):
        side = "after" if side == "before" else "before"
    return Sequel(first, side, second, cue)


def _owner(spans: Sequence[Span], at: int, left: Sequence[Span], right: Sequence[Span]) -> Span | None:
    before = [span for span in spans[:at] if not span.has("immediately")]
    if left and before and before[-1].has("possessive", "his"):
        return left[-1]
    if right and at + 1 < len(spans) and spans[at + 1].word in ("of", "to"):
        return right[0]
    return left[-1] if left and before and before[-1] is left[-1] else None
