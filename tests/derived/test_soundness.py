"""No pass or fail on a condition, a length, a count or a ranking may be contradicted by any reading of the dates."""

from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.verifier.test_soundness import NAMES, dates, days_held, days_of, histories, rows, thorough
from tests.verifier.worlds import CUT, World
from tkg.model.dates import EARLIEST, LATEST
from tkg.model.derived import Conditions, HolderCount, Lasted, Ranked, Stated, TimesHeld
from tkg.model.reference import Reference
from tkg.model.validity import Validity

ASKED = "2025-01-31"


def exactly(first, last):
    return Stated((first, last), (first, last), "as stated")


windows = st.one_of(
    dates(CUT + 2).map(lambda date: exactly(*date)),
    dates().map(lambda date: exactly(date.first, LATEST)),
    dates().map(lambda date: exactly(EARLIEST, date.last)),
)
amounts = st.builds(lambda least, more: exactly(least, least + more), st.integers(0, 6), st.integers(0, 3))
counts = st.integers(0, 4).map(lambda count: exactly(count, count))


def inside(number, stated):
    return stated.right[0] <= number <= stated.right[1]


def full(facts):
    return [replace(row, acting=False) for row in facts]


def length(span):
    return min(span[1], CUT) - span[0]


@thorough
@given(rows(), *[st.lists(windows, max_size=1).map(tuple)] * 3, st.none() | amounts, st.booleans())
def test_conditions(facts, start, end, held, lasted, complete):
    assume(start or end or lasted)
    world, test = World(*facts, from_first=complete), Conditions(start, end, held, lasted)
    verdicts = {name: world.check(name, test=test, asked=ASKED).verdict for name in (*NAMES, "Zed")}
    assert set(world.accepted(test=test, asked=ASKED)) == {name for name in NAMES if verdicts[name] == "pass"}
    assert verdicts["Zed"] != "pass"
    for history in histories(facts):
        for row, (first, last) in history:
            has_ended = last <= CUT and row.end_kind != "open"
            true = (
                all(inside(first, each) for each in start)
                and all(has_ended and inside(last, each) for each in end)
                and all(any(inside(day, each) for day in days_of(first, min(last, CUT))) for each in held)
                and (lasted is None or inside(length((first, last)), lasted))
            )
            assert verdicts[row.object.id] != ("fail" if true else "pass")


@thorough
@given(rows(), windows)
def test_a_stranger_fails_a_condition_only_where_no_term_could_be_missing(facts, start):
    if World(*facts).check("Zed", test=Conditions(start=(start,)), asked=ASKED).verdict == "fail":
        assert start.right[0] > EARLIEST
        for history in histories(facts):
            taken = set().union(*(days_held(history, name) for name in NAMES))
            wanted = set(days_of(start.right[0], min(start.right[1], CUT)))
            assert len(wanted - taken) < len(wanted) or not wanted  # brief gaps within a longer window aside


@thorough
@given(rows(), amounts)
def test_lengths(facts, stated):
    world = World(*facts)
    verdicts = {name: world.check(name, test=Lasted(stated), asked=ASKED).verdict for name in NAMES}
    for history in histories(facts):
        for row, span in history:
            assert verdicts[row.object.id] != ("fail" if inside(length(span), stated) else "pass")


@thorough
@given(rows(("Ada", "Bo", "Ada")), counts, st.booleans())
def test_times_held(facts, stated, complete):
    facts = full(facts)
    world = World(*facts, from_first=complete)
    verdict = world.check("Ada", test=TimesHeld(stated, "spells"), asked=ASKED).verdict
    assert complete or verdict == "insufficient"
    assume(facts[0].end.last <= facts[2].start.first)  # overlapping rows are two accounts of one term
    for history in histories(facts):
        days = days_held(history, "Ada")
        spells = sum(day - 1 not in days for day in days)
        assert verdict != ("fail" if inside(spells, stated) else "pass")


@thorough
@given(rows(), dates(), counts, st.booleans())
def test_holders_counted(facts, period, stated, complete):
    facts = full(facts)
    reference = Reference("explicit_time", (Validity.exactly(*period),))
    verdict = World(*facts, from_first=complete).check(None, reference, HolderCount(stated), asked=ASKED).verdict
    assert complete or verdict == "insufficient"
    for history in histories(facts):
        count = sum(not days_held(history, name).isdisjoint(days_of(*period)) for name in NAMES)
        assert verdict != ("fail" if inside(count, stated) else "pass")


@thorough
@given(rows(), st.booleans(), st.booleans())
def test_rankings(facts, most, complete):
    facts = full(facts)
    world, test = World(*facts, from_first=complete), Ranked("length", most)
    verdicts = {name: world.check(name, test=test, asked=ASKED).verdict for name in NAMES}
    assert complete or set(verdicts.values()) == {"insufficient"}
    assert set(world.accepted(test=test, asked=ASKED)) == {name for name in NAMES if verdicts[name] == "pass"}
    for history in histories(facts):
        lengths = {row.object.id: length(span) for row, span in history}
        best = (max if most else min)(lengths.values())
        for name in NAMES:
            assert verdicts[name] != ("fail" if lengths[name] == best else "pass")
