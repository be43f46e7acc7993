"""Intervals whose ends are uncertain."""

from typing import NamedTuple

from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate


class Validity(NamedTuple):
    """An interval of days, both ends inclusive. Each choice of a start and an end not before it is one *reading*."""

    earliest_start: Day
    latest_start: Day
    earliest_end: Day
    latest_end: Day

    @classmethod
    def exactly(cls, first: Day, last: Day) -> "Validity":
        return cls(first, first, last, last)

    @classmethod
    def between(cls, start: PartialDate, end: PartialDate) -> "Validity":
        return cls(start.first, start.last, end.first, end.last).tightened()

    def tightened(self) -> "Validity":
        """Without the starts and ends that no reading can use."""
        return Validity(
            self.earliest_start,
            min(self.latest_start, self.latest_end),
            max(self.earliest_end, self.earliest_start),
            self.latest_end,
        )

    @property
    def is_empty(self) -> bool:
        return self.earliest_start > self.latest_end

    @property
    def widest(self) -> PartialDate:
        return PartialDate(self.earliest_start, self.latest_end)

    @property
    def start(self) -> PartialDate:
        return PartialDate(self.earliest_start, self.latest_start)

    @property
    def end(self) -> PartialDate:
        return PartialDate(self.earliest_end, self.latest_end)

    def certainly_covers(self, first: Day, last: Day) -> bool:
        return self.latest_start <= first and last <= self.earliest_end

    def possibly_covers(self, first: Day, last: Day) -> bool:
        return self.earliest_start <= first and last <= self.latest_end

    def certainly_meets(self, other: "Validity") -> bool:
        """Whether the two share a day under every reading of both."""
        return self.latest_start <= other.earliest_end and other.latest_start <= self.earliest_end

    def possibly_meets(self, other: "Validity") -> bool:
        return self.earliest_start <= other.latest_end and other.earliest_start <= self.latest_end

    def intersection(self, other: "Validity") -> "Validity | None":
        """The days in both, or None when no reading has any."""
        if not self.possibly_meets(other):
            return None
        return Validity(
            max(self.earliest_start, other.earliest_start),
            max(self.latest_start, other.latest_start),
            min(self.earliest_end, other.earliest_end),
            min(self.latest_end, other.latest_end),
        ).tightened()


ALWAYS = Validity.exactly(EARLIEST, LATEST)
