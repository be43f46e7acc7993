"""Validity, sets of days and Allen relations, each against plain enumeration."""

from collections import Counter
from itertools import pairwise, product
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from tkg.model import allen
from tkg.model.dates import PartialDate
from tkg.model.days import covered, difference, intersection, union
from tkg.model.validity import ALWAYS, Validity

day = st.integers(0, 14)
dates = st.tuples(day, day).map(lambda pair: PartialDate(*sorted(pair)))
validities = st.builds(Validity.between, dates, dates).filter(lambda validity: not validity.is_empty)
spans = st.lists(st.tuples(day, day), max_size=6)


def days_of(*spans):
    return {day for first, last in spans for day in range(first, last + 1)}


def readings(start, end):
    return [(first, last) for first in days_of(start) for last in days_of(end) if first <= last]


def readings_of(validity):
    return readings(validity.start, validity.end)


def bounds_of(spans):
    firsts, lasts = zip(*spans, strict=True)
    return min(firsts), max(firsts), min(lasts), max(lasts)


@given(dates, dates)
def test_dates_overlap_and_nest_as_their_days_do(one, other):
    assert one.overlaps(other) == bool(days_of(one) & days_of(other))
    assert one.within(other) == (days_of(one) <= days_of(other))


@given(dates, dates)
def test_a_validity_has_the_tightest_bounds_of_its_readings(start, end):
    validity, expected = Validity.between(start, end), readings(start, end)
    assert validity.is_empty == (not expected)
    if expected:
        assert validity == bounds_of(expected)


@given(validities, dates)
def test_covering(validity, span):
    covers = [days_of(span) <= days_of(reading) for reading in readings_of(validity)]
    assert (validity.certainly_covers(*span), validity.possibly_covers(*span)) == (all(covers), any(covers))


@given(validities, validities)
def test_meeting_and_intersection(one, other):
    shared = [days_of(a) & days_of(b) for a, b in product(readings_of(one), readings_of(other))]
    assert (one.certainly_meets(other), one.possibly_meets(other)) == (all(shared), any(shared))
    expected = bounds_of([(min(days), max(days)) for days in shared if days]) if any(shared) else None
    assert one.intersection(other) == expected


@given(spans, spans, st.integers(1, 4))
def test_sets_of_days(some, others, times):
    counts = Counter(day for span in some for day in days_of(span))
    for runs, expected in [
        (union(some), days_of(*some)),
        (difference(some, others), days_of(*some) - days_of(*others)),
        (intersection(some, others), days_of(*some) & days_of(*others)),
        (covered(some, times), {day for day, count in counts.items() if count >= times}),
    ]:
        assert days_of(*runs) == expected
        assert all(first <= last for first, last in runs)
        assert all(one[1] + 1 < other[0] for one, other in pairwise(runs))


def test_exactly_one_allen_relation_holds_as_the_textbook_defines_it():
    def holding(a, b, c, d):  # half-open, as Allen wrote them
        return {
            "before": b < c, "meets": b == c, "overlaps": a < c < b < d, "starts": a == c and b < d,
            "during": c < a and b < d, "finishes": c < a and b == d, "equals": (a, b) == (c, d),
            "after": d < a, "met_by": d == a, "overlapped_by": c < a < d < b, "started_by": a == c and d < b,
            "contains": a < c and d < b, "finished_by": a < c and b == d,
        }  # fmt: skip

    seen = set()
    for one, other in product(readings((0, 5), (0, 5)), repeat=2):
        true = [name for name, holds in holding(one[0], one[1] + 1, other[0], other[1] + 1).items() if holds]
        assert true == [allen.relation(one, other)]
        seen.update(true)
    assert seen == set(get_args(allen.Allen))


@given(validities, validities)
def test_possible_allen_relations_are_those_of_some_reading(one, other):
    expected = {allen.relation(*pair) for pair in product(readings_of(one), readings_of(other))}
    assert allen.possible_relations(one, other) == expected


def test_allen_relations_of_wide_and_unbounded_intervals():
    year = PartialDate.of(2019)
    assert allen.possible_relations(Validity.between(year, year), Validity.between(year, year)) == set(
        get_args(allen.Allen)
    )
    assert allen.possible_relations(Validity.between(year, year), ALWAYS) == {"during"}
