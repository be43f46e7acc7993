"""No pass or fail about an event or a figure may be contradicted by a history that the rows allow."""

from decimal import Decimal
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.verifier.worlds import ANY_TIME, PRESENT, World, at, date, fact
from tkg.model.dates import PartialDate, civil, iso_day
from tkg.model.proposition import Occurred, OccurredOn, OccurredTimes

NAMES = ("Ash", "Elm", "Oak")
YEARS = range(2016, 2023)
thorough = settings(max_examples=120)
days = st.integers(date("2015").first, date("2024").last)


@st.composite
def cups(draw):
    """A true history of one edition a year, and a record of it that may lack editions or date them coarsely."""
    history = [(draw(st.sampled_from(NAMES)), date(f"{year}-05").first + draw(st.integers(0, 20))) for year in YEARS]
    history += [("Yew", date(f"{year}-05-10").first) for year in (2023, 2024)]
    is_complete = draw(st.booleans())
    kept = history if is_complete else [each for each in history if draw(st.integers(0, 3))] or history[:1]
    rows = []
    for number, (name, day) in enumerate(kept):
        written = PartialDate.of(*civil(day)[: draw(st.integers(1, 3))])
        rows.append(replace(fact(f"{name} 2000 open edition={civil(day)[0]}", number), start=written))
    return history, World(*rows, seats=None, shape="event", from_first=is_complete), is_complete


def agrees(verdict, truth):
    return verdict != ("fail" if truth else "pass")


@thorough
@given(cups(), st.sampled_from(range(2015, 2025)))
def test_an_edition(cup, year):
    history, world, is_complete = cup
    for name in (*NAMES, "Zed"):
        verdict = world.check(name, str(year)).verdict
        assert agrees(verdict, any(civil(day)[0] == year and winner == name for winner, day in history))
        assert not is_complete or verdict != "insufficient"


@thorough
@given(cups(), days, days)
def test_a_period(cup, one, other):
    history, world, _ = cup
    first, last = sorted((one, other))
    reference = at(f"{iso_day(first)}..{iso_day(last)}", from_tenure=True)
    verdicts = {name: world.check(name, reference, Occurred()).verdict for name in (*NAMES, "Yew", "Zed")}
    for name, verdict in verdicts.items() if regular(world) else ():
        assert agrees(verdict, any(first <= day <= last and winner == name for winner, day in history))
    assert set(world.accepted(reference, Occurred())) == {name for name in verdicts if verdicts[name] == "pass"}


@thorough
@given(cups(), days)
def test_the_latest(cup, asked):
    history, world, _ = cup
    reigning = [winner for winner, day in history if day <= asked][-1:]
    if regular(world):
        for name in (*NAMES, "Yew", "Zed"):
            assert agrees(world.check(name, PRESENT, asked=iso_day(asked)).verdict, [name] == reigning)


def regular(world):
    """A record of every other edition passes for that of a rarer event, which is the one assumption."""
    years = [int(edition.labels[0]) for edition in world.timeline.editions]
    return sum(later - one == 2 for one, later in pairwise(years)) < 3


@thorough
@given(cups(), st.sampled_from(NAMES), st.sampled_from(YEARS), st.integers(0, 5))
def test_dates_and_counts(cup, name, year, count):
    history, world, _ = cup
    wins = [civil(day)[0] for winner, day in history if winner == name]
    if regular(world):
        for which, years in (("any", wins), ("first", wins[:1]), ("last", wins[-1:])):
            assert agrees(world.check(name, ANY_TIME, OccurredOn(date(str(year)), which)).verdict, year in years)
        assert agrees(world.check(name, ANY_TIME, OccurredTimes(count)).verdict, count == len(wins))


PERIODS = [
    f"{year}-{first:02}..{year}-{last:02}" for year in (2022, 2023) for first, last in ((1, 3), (4, 6), (1, 6), (1, 12))
]
amounts = st.integers(100, 999).map(lambda amount: amount + Decimal("0.3"))


@thorough
@given(
    st.dictionaries(st.sampled_from(PERIODS), amounts, min_size=1),
    st.sampled_from(PERIODS),
    amounts,
    st.sampled_from([0, 2]),
)
def test_a_measure(recorded, period, other, percent):
    rows = [f"${amount}M {words.replace('..', ' ')}" for words, amount in recorded.items()]
    world = World(*rows, seats=None, shape="measure", relation="takings", tolerance=Decimal(percent) / 100)
    for amount in (*recorded.values(), other):
        verdict = world.check(f"{amount:.1f} million dollars", period).verdict
        if period not in recorded:
            assert verdict == "insufficient"
        elif (error := abs(amount - recorded[period]) * 100 / recorded[period]) <= percent:
            assert verdict == "pass"
        else:
            assert verdict != "fail" or error > 3 * percent
            assert verdict != "pass" or error < 1
            assert verdict == "fail" or error < 7


@thorough
@given(st.dictionaries(days, st.sampled_from(["1.25%", "2.75%", "4.25%"]), min_size=1, max_size=5), days)
def test_a_rate_with_only_starts(changes, day):
    world = World(*(f"{rate} {iso_day(start)} open" for start, rate in changes.items()), seats=None, relation="toll")
    so_far = [changes[start] for start in sorted(changes) if start <= day]
    standing = so_far[-2:] if day in changes else so_far[-1:]
    for rate in ("1.25%", "2.75%", "4.25%", "9.75%"):
        verdict = world.check(rate, iso_day(day)).verdict
        assert verdict == ("pass" if rate in standing else "fail" if so_far else "insufficient")
