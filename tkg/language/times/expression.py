"""A time expression as found in text, and as resolved."""

from typing import NamedTuple

from tkg.language.times.resolution import Shape, Time, TimeContext
from tkg.model.dates import PartialDate
from tkg.model.validity import Validity


class ResolvedTime(NamedTuple):
    period: Validity
    alternatives: tuple[Validity, ...] = ()
    start: PartialDate | None = None
    """Where a range or "since" begins, as precisely as it was written."""
    end: PartialDate | None = None
    """Where a range or "until" ends, as precisely as it was written."""

    @property
    def date(self) -> PartialDate:
        return self.period.widest


class TimeExpression(NamedTuple):
    first: int
    stop: int
    """Token indexes; `stop` is exclusive."""
    meaning: Time

    @property
    def leans(self) -> bool:
        """Whether it needs an earlier time, as "two years later" does."""
        return self.meaning.leans

    @property
    def is_bare(self) -> bool:
        """Whether it comes round again, as "March" does, so that a frame or the tense has to place it."""
        return self.meaning.recurs is not None

    @property
    def is_present(self) -> bool:
        return self.meaning.is_present

    @property
    def shape(self) -> Shape:
        return self.meaning.shape

    @property
    def throughout(self) -> bool:
        return self.meaning.throughout

    def resolve(self, context: TimeContext) -> ResolvedTime | None:
        """None when the context lacks the day or the earlier time that is needed, or there is no such time."""
        span = self.meaning.place(context)
        if span is None or span.period.is_empty:
            return None
        return ResolvedTime(span.period, span.alternatives, span.start, span.end)
