"""The values that an answer offers, and what keeps one from counting."""

from collections.abc import Sequence
from typing import NamedTuple

from tkg.claims.shaped.questions import ShapedQuestion
from tkg.language.span import Span
from tkg.language.times import TimeContext
from tkg.model.dates import Day, PartialDate


class Offer(NamedTuple):
    value: str | int | PartialDate | None
    """None is "nobody"."""
    start: int
    end: int

    @property
    def name(self) -> str | None:
        return self.value if isinstance(self.value, str) else None


class Offers(NamedTuple):
    asserted: Sequence[Offer] = ()
    """Empty when the answer commits to nothing."""
    others: Sequence[Offer] = ()
    """Mentioned in a way that may be the real answer."""


def is_hedged(spans: Sequence[Span]) -> bool:
    """ "If I remember" hedges nothing, and neither does "or so"."""
    return any((span.has("unsure", "doubt", "refusal") and span.word != "if") or span.word == "or" for span in spans)


def is_of_another_time(spans: Sequence[Span], question: ShapedQuestion, today: Day | None) -> bool:
    periods = question.reference.periods
    if not periods:
        return False
    context = TimeContext(today, periods[0], "past", periods[0])
    stated = [found.period for span in spans if span.time and (found := span.time.resolve(context))]
    return bool(stated) and not any(each.possibly_meets(meant) for each in stated for meant in periods)
