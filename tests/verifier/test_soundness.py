"""No pass or fail may be contradicted by any reading of the dates. Each reading is enumerated."""

from itertools import pairwise, permutations, product

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.verifier.worlds import CUT, World, fact
from tkg.model.dates import PartialDate
from tkg.model.fact import MANY
from tkg.model.proposition import Held, Named, Order, Ordinal, Tenure
from tkg.model.reference import Reference
from tkg.model.validity import Validity

FIRST, AFTERWARDS = CUT - 12, CUT + 4
NAMES = ("Ada", "Bo", "Cy")
thorough = settings(max_examples=300)


def dates(last=CUT):
    return st.builds(lambda day, width: PartialDate(day - width, day), st.integers(FIRST, last), st.integers(0, 2))


def days_of(first, last):
    return range(first, last + 1)


@st.composite
def rows(draw, names=NAMES):
    """Rows in a rough succession, since ends that meet starts are where the rules lie."""
    points = sorted(draw(st.lists(dates(), min_size=4, max_size=6)))
    facts = []
    for number, name in enumerate(names):
        start, end = sorted(
            (points[number + draw(st.integers(0, 1))], points[min(number + draw(st.integers(1, 2)), len(points) - 1)])
        )
        row = replace(fact(f"{name} ? ?", number), start=start, end=end, end_kind="dated")
        facts.append(replace(row, acting=draw(st.integers(0, 7)) == 0))
    kind = draw(st.sampled_from(["dated", "dated", "open", "unknown"]))
    return facts if kind == "dated" else [*facts[:-1], replace(facts[-1], end=None, end_kind=kind)]


def readings_of(row):
    ends = days_of(*row.end) if row.end else (CUT, AFTERWARDS) if row.end_kind == "open" else days_of(FIRST - 2, CUT)
    return [(start, end) for start in days_of(*row.start) for end in ends if start <= end]


def histories(facts):
    """Every choice of exact days. An end and a start that are written alike are one handover."""
    handovers = [(i, j) for i, j in permutations(range(len(facts)), 2) if facts[i].end == facts[j].start and i < j]
    for spans in product(*map(readings_of, facts)):
        if all(spans[i][1] == spans[j][0] for i, j in handovers):
            yield list(zip(facts, spans, strict=True))


def days_held(history, name):
    return {day for row, span in history if row.object.id == name for day in days_of(*span)}


def is_ruled_out(history, name, day, seats, complete):
    holders = {row.object.id for row, (start, end) in history if start <= day <= end and not row.acting}
    return day not in days_held(history, name) and ((complete and day <= CUT) or 0 < seats <= len(holders))


periods = st.builds(Validity.between, dates(CUT + 2), dates(CUT + 2)).filter(lambda period: not period.is_empty)


@thorough
@given(rows(), periods, st.sampled_from([1, 2, MANY]), st.booleans(), st.sampled_from(["some", "throughout"]))
def test_held(facts, period, seats, complete, quantifier):
    world = World(*facts, seats=seats, from_first=complete)
    reference, test = Reference("context_fact", (period,), from_tenure=True), Held(quantifier)
    meant = [set(days_of(a, b)) for a in days_of(*period.start) for b in days_of(*period.end) if a <= b]
    needs, spoils = (any, all) if quantifier == "some" else (all, any)
    verdicts = {name: world.check(name, reference, test, asked=None).verdict for name in (*NAMES, "Zed", None)}
    assert set(world.accepted(reference, test, asked=None)) == {name for name in NAMES if verdicts[name] == "pass"}
    for history, days in product(histories(facts), meant):
        for name in NAMES:
            held = needs(day in days_held(history, name) for day in days)
            assert verdicts[name] != ("fail" if held else "pass")
        assert verdicts["Zed"] != "pass"
        if verdicts["Zed"] == "fail":
            assert spoils(is_ruled_out(history, "Zed", day, seats, complete) for day in days)
        occupied = any(days & days_held(history, name) for name in NAMES)
        assert verdicts[None] != ("pass" if occupied else "fail")
    assert complete or verdicts[None] != "pass"


@thorough
@given(rows(), periods)
def test_a_certain_term_is_never_left_undecided(facts, period):
    world, reference = World(*facts), Reference("context_fact", (period,), from_tenure=True)
    for row in facts:
        if all(start <= period.earliest_end and period.latest_start <= end for start, end in readings_of(row)):
            assert world.check(row.object.id, reference, asked=None).verdict == "pass"


@thorough
@given(rows(), st.none() | dates(), st.none() | dates(CUT + 2), st.sampled_from(NAMES), st.booleans())
def test_tenure(facts, start, end, name, complete):
    assume(start or end)
    verdict = World(*facts, from_first=complete).check(name, test=Tenure(start, end)).verdict
    row = facts[NAMES.index(name)]
    ends_later = [(first, last) for first in days_of(*row.start) for last in days_of(CUT, AFTERWARDS)]
    for first, last in ends_later if row.end_kind == "open" else readings_of(row):
        true = (not start or first in days_of(*start)) and (not end or last in days_of(*end))
        assert verdict != ("fail" if true else "pass")


@thorough
@given(rows(), st.sampled_from(["before", "after"]))
def test_order_and_ordinals_on_one_seat(facts, side):
    facts = [replace(row, acting=False) for row in facts]
    world = World(*facts, from_first=True)

    def verdict(name, test):
        return world.check(name, test=test, asked="2025-01-31").verdict

    pairs = list(permutations(NAMES, 2))
    next_to = {(a, b): verdict(a, Order(side, Named(b, (b,)))) for a, b in pairs}
    beyond = {(a, b): verdict(a, Order(side, Named(b, (b,)), immediate=False)) for a, b in pairs}
    counted = {(name, n): verdict(name, Ordinal(n + 1)) for name in NAMES for n in range(3)}
    for history in histories(facts):
        history.sort(key=lambda entry: entry[1])
        spans, names = [span for _, span in history], [row.object.id for row, _ in history]
        if any(one[1] > other[0] or one[0] == other[0] for one, other in pairwise(spans)):
            continue  # co-holders have no order
        for a, b in pairs:
            steps = (names.index(a) - names.index(b)) * (1 if side == "after" else -1)
            assert next_to[a, b] != ("fail" if steps == 1 else "pass")
            assert beyond[a, b] != ("fail" if steps > 0 else "pass")
        for (name, n), found in counted.items():
            assert found != ("fail" if names[n] == name else "pass")


@thorough
@given(rows(("Ada", "Ada", "Bo")), dates(), st.sampled_from([1, MANY]))
def test_several_rows_of_one_holder(facts, span, seats):
    world = World(*facts, seats=seats)
    verdict = world.check("Ada", Reference("given", (Validity.exactly(*span),), from_tenure=True), asked=None).verdict
    held = [bool(days_held(history, "Ada") & set(days_of(*span))) for history in histories(facts)]
    assert verdict != "pass" or any(held) or not held
    assert verdict != "fail" or not all(held) or not held
