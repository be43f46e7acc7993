"""Sets of days, held as runs in order that neither overlap nor touch."""

from collections.abc import Iterable

from tkg.model.dates import Day

Span = tuple[Day, Day]
"""Every day from the first to the last, both inclusive. Empty when the first is after the last."""


def union(spans: Iterable[Span]) -> list[Span]:
    runs: list[Span] = []
    for first, last in sorted(spans):
        if first > last:
            continue
        if not runs or first > runs[-1][1] + 1:
            runs.append((first, last))
        elif last > runs[-1][1]:
            runs[-1] = (runs[-1][0], last)
    return runs


def difference(spans: Iterable[Span], removed: Iterable[Span]) -> list[Span]:
    holes = union(removed)
    kept: list[Span] = []
    index = 0
    for first, last in union(spans):
        while index < len(holes) and holes[index][0] <= last:
            hole_first, hole_last = holes[index]
            if hole_first > first:
                kept.append((first, hole_first - 1))
            first = max(first, hole_last + 1)
            if hole_last > last:
                break  # the same hole may reach into the next run
            index += 1
        if first <= last:
            kept.append((first, last))
    return kept


def intersection(spans: Iterable[Span], others: Iterable[Span]) -> list[Span]:
    runs = union(spans)
    return difference(runs, difference(runs, others))


def covered(spans: Iterable[Span], times: int) -> list[Span]:
    """The days that lie in at least `times` of the spans."""
    if times == 1:
        return union(spans)
    real = [span for span in spans if span[0] <= span[1]]
    firsts, lasts = sorted(span[0] for span in real), sorted(span[1] for span in real)
    return union(zip(firsts[times - 1 :], lasts, strict=False))
