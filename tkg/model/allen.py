"""Allen's thirteen relations between intervals of days.

Both ends are inclusive, so one interval *meets* another that starts the next day, and two terms that share a
handover day *overlap*.
"""

from itertools import product
from typing import Literal

from tkg.model.days import Span
from tkg.model.validity import Validity

Allen = Literal[
    "before", "meets", "overlaps", "starts", "during", "finishes", "equals",
    "after", "met_by", "overlapped_by", "started_by", "contains", "finished_by",
]  # fmt: skip

# Keyed by how the starts compare, then the ends.
_SHARING: dict[tuple[int, int], Allen] = {
    (-1, -1): "overlaps", (-1, 0): "finished_by", (-1, 1): "contains",
    (0, -1): "starts", (0, 0): "equals", (0, 1): "started_by",
    (1, -1): "during", (1, 0): "finishes", (1, 1): "overlapped_by",
}  # fmt: skip


def relation(one: Span, other: Span) -> Allen:
    if one[1] < other[0]:
        return "meets" if one[1] + 1 == other[0] else "before"
    if other[1] < one[0]:
        return "met_by" if other[1] + 1 == one[0] else "after"
    return _SHARING[_compare(one[0], other[0]), _compare(one[1], other[1])]


def possible_relations(one: Validity, other: Validity) -> frozenset[Allen]:
    """The relations that hold under some reading of both. A relation is certain when it is the only one."""
    # A relation compares four points to within a day, so some reading near the given bounds shows it.
    days = {bound + step for bound in (*one, *other) for step in range(-2, 3)}
    return frozenset(relation(*pair) for pair in product(_readings(one, days), _readings(other, days)))


def _readings(validity: Validity, days: set[int]) -> list[Span]:
    starts = [day for day in days if validity.earliest_start <= day <= validity.latest_start]
    ends = [day for day in days if validity.earliest_end <= day <= validity.latest_end]
    return [(start, end) for start in starts for end in ends if start <= end]


def _compare(one: int, other: int) -> int:
    return (one > other) - (one < other)
