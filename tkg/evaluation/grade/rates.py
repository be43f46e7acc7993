"""Proportions with their uncertainty."""

from math import sqrt

from tkg.model.result import Record

_Z = 1.959963984540054  # 95%, two-sided


def wilson(count: float, total: float) -> tuple[float, float]:
    """The 95% Wilson score interval of `count` successes in `total` trials."""
    if not total:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(max(0.0, count * (total - count)) / total + _Z**2 / 4) / (total + _Z**2)
    return (round(centre - half, 6) if count else 0.0), (round(centre + half, 6) if count < total else 1.0)


class Rate(Record):
    """`count` of `total` rows. The interval has one trial for each of the `questions` that those rows ask."""

    count: int
    total: int
    questions: int
    low: float
    high: float

    @classmethod
    def of(cls, count: int, total: int, questions: int) -> "Rate":
        low, high = wilson(count * questions / total if total else 0, questions)
        return cls(count=count, total=total, questions=questions, low=low, high=high)

    @property
    def share(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def bounds(self) -> str:
        return f"{self.low:.1%} to {self.high:.1%}" if self.count else f"at most {self.high:.1%}"

    def __str__(self) -> str:
        return f"{self.share:.1%} ({self.bounds})"
