import pytest

from tests.verifier.worlds import ANY_TIME, PRESENT, World, date
from tkg.model.fact import MANY
from tkg.model.proposition import Named, Order, Ordinal, Tenure

ROWS = (
    "Ada 1990-04-02 1997-05-06",
    "Bo 1997-05-06 2001-08-31",
    "Ada 2001-09-01 2004-03-01",
    "Cy 2008 2012-02-02",
    "Dee 2012-02-02 2012-09-09 acting",
    "Eli 2012-09-09 2016-01-20",
    "Eli 2016-01-20 2020-01-20",
    "Fay 2020-01-20 2020-05-05 acting",
    "Fay 2020-05-05 open",
)
PATCHY = World(*ROWS)
LISTED = World(*ROWS, from_first=True)


def tenure(start=None, end=None):
    return Tenure(start and date(start), date(end) if end and end != "now" else None, end == "now")


def order(side, other, immediate=True):
    return Order(side, Named(other, (other,)), immediate)


@pytest.mark.parametrize(
    ("name", "start", "end", "reason"),
    [
        ("Ada", "1990", "1997", "held"),
        ("Ada", "2001-09", "2004-03-01", "held"),
        ("Ada", "1990", "2004", "wrong_time"),
        ("Ada", "1985", "1997", "wrong_time"),
        ("Ada", "2001", "2006", "wrong_time"),
        ("Ada", "1993", None, "wrong_time"),
        ("Ada", "1999", None, "wrong_time"),
        ("Ada", "2006", None, "gap"),
        ("Ada", "2005", "2007", "gap"),
        ("Ada", None, "1997-05", "held"),
        ("Ada", None, "1997-05-07", "wrong_time"),
        ("Bo", None, "2001-09-01", "coarse_dates"),
        ("Cy", "2008", None, "held"),
        ("Cy", "2008-03", None, "coarse_dates"),
        ("Eli", "2012", "2020", "held"),
        ("Eli", "2012", "2016", "held"),
        ("Eli", "2012", "2018", "wrong_time"),
        ("Eli", "2016", None, "ambiguous_time"),
        ("Fay", "2020-01", None, "held"),
        ("Fay", "2020-05", None, "held"),
        ("Fay", "2020", "now", "held"),
        ("Fay", "2018", "now", "wrong_time"),
        ("Eli", "2012", "now", "wrong_time"),
        ("Fay", None, "2023", "wrong_time"),
        ("Fay", None, "2026", "beyond_evidence"),
        ("Zed", "1995", None, "wrong_value"),
        ("Zed", "2026-02", None, "beyond_evidence"),
    ],
)
def test_stated_tenures(name, start, end, reason):
    assert PATCHY.reason(name, PRESENT, tenure(start, end)) == reason
    assert (name in PATCHY.accepted(PRESENT, tenure(start, end))) == (reason == "held")


def test_since_is_judged_at_the_reference():
    assert PATCHY.reason("Eli", "2018-05-05", tenure("2012", "now")) == "held"
    assert PATCHY.reason("Fay", "2026-05-05", tenure("2020", "now")) == "beyond_evidence"
    assert PATCHY.reason("Fay", "2026-05-05", tenure("2018", "now")) == "wrong_time"
    assert PATCHY.reason("Fay", PRESENT, tenure("2020", "now"), asked=None) == "held"


def test_tenures_where_rows_differ():
    conflicting = World("Ada 2010-01-01 2016-08-31", "Ada 2010-01-01 2018-08-31")
    assert [conflicting.reason("Ada", test=tenure(None, end)) for end in ("2016", "2018", "2012")] == [
        "conflict", "conflict", "wrong_time",
    ]  # fmt: skip
    assert conflicting.reason("Ada", test=tenure("2010")) == "held"
    rivals = World("Ada 2010-01-01 2016-12-31", "Bo 2014-01-01 open source=b")
    assert {rivals.reason("Ada", test=tenure(None, end)) for end in ("2014", "2016")} == {"conflict"}
    a_day_apart = World("Ada 2010-01-01 2016-08-31", "Ada 2010-01-01 2016-09-01")
    assert {a_day_apart.reason("Ada", test=tenure(None, end)) for end in ("2016-08-31", "2016-09-01")} == {"held"}


def test_a_plan_is_no_tenure():
    world = World("Ada 2020 open due=2025-06-30", "Bo 2025-07-01 open scheduled")
    assert (
        world.reason("Bo", test=tenure("2025")) == world.reason("Ada", test=tenure(None, "2025")) == "beyond_evidence"
    )


@pytest.mark.parametrize(
    ("name", "side", "other", "patchy", "listed"),
    [
        ("Ada", "before", "Bo", "held", "held"),
        ("Ada", "after", "Bo", "held", "held"),
        ("Cy", "after", "Bo", "wrong_time", "wrong_time"),
        ("Zed", "after", "Bo", "wrong_value", "wrong_value"),
        ("Bo", "before", "Ada", "held", "held"),
        ("Cy", "after", "Ada", "gap", "held"),
        ("Eli", "before", "Cy", "gap", "wrong_time"),
        ("Dee", "after", "Cy", "held", "held"),
        ("Eli", "after", "Cy", "held", "held"),
        ("Cy", "before", "Eli", "held", "held"),
        ("Eli", "after", "Dee", "held", "held"),
        ("Eli", "after", "Eli", "wrong_time", "wrong_time"),
        ("Ada", "after", "Fay", "wrong_time", "wrong_time"),
        ("Ada", "after", "Zed", "gap", "gap"),
        (None, "after", "Fay", "vacant", "vacant"),
        (None, "after", "Bo", "wrong_value", "wrong_value"),
    ],
)
def test_immediate_order(name, side, other, patchy, listed):
    for world, reason in ((PATCHY, patchy), (LISTED, listed)):
        assert world.reason(name, test=order(side, other)) == reason
        assert (name in world.accepted(test=order(side, other))) == (reason == "held")


def test_a_successor_after_the_last_confirmation_is_never_refuted():
    for name in ("Zed", "Ada", None):
        assert LISTED.reason(name, test=order("after", "Fay"), asked="2026-01-01") == "beyond_evidence"


def test_nobody_came_before_the_first():
    rows = ("Ada 1990 1997", "Bo 1997 open")
    assert World(*rows, from_first=True).reason(None, test=order("before", "Ada")) == "vacant"
    assert World(*rows).reason(None, test=order("before", "Ada")) == "gap"


@pytest.mark.parametrize("start", ["2015-01-05", "2015"])
def test_co_holders_are_both_predecessors_and_not_each_others(start):
    world = World(f"Zoe 2010 {start}", f"Ada {start} 2021", f"Bo {start} 2021", "Cy 2021 open")
    assert world.accepted(test=order("before", "Cy")) == ["Ada", "Bo"]
    assert world.accepted(test=order("after", "Ada")) == ["Cy"]


def test_a_stand_in_during_a_term_is_not_its_successor():
    world = World("Ada 2000 2010", "Bo 2004 2005 acting", "Cy 2010 open")
    assert world.accepted(test=order("after", "Ada")) == ["Cy"]
    assert world.accepted(test=order("before", "Cy")) == ["Ada"]


def test_order_within_one_year():
    world = World("Ada 2000 2005", "Bo 2005 2005", "Cy 2005 2009")
    assert world.accepted(test=order("after", "Ada")) == world.accepted(test=order("before", "Cy")) == ["Bo"]
    tied = World("Ada 2000 2005", "Bo 2005 2005", "Dee 2005 2005", "Cy 2005 2009")
    assert [tied.reason(name, test=order("after", "Ada")) for name in ("Bo", "Cy")] == ["coarse_dates", "wrong_time"]


def test_with_no_limit_of_seats_the_next_is_the_next_to_begin():
    world = World("Ajax 2000 2006", "Brest 2002 2003", "Celta 2006 2009", "Derby 2012 2014", seats=MANY)
    reasons = [world.reason(name, test=order("after", "Ajax")) for name in ("Brest", "Celta", "Derby", "Zed")]
    assert reasons == ["held", "ambiguous_time", "wrong_time", "gap"]
    assert world.accepted(test=order("before", "Derby")) == ["Celta"]


def test_on_two_seats_a_colleague_is_no_predecessor():
    world = World("Ada 2010-01-01 2015-12-31", "Bo 2010-01-01 2019-12-31", "Cy 2016-01-01 open", seats=2)
    assert world.accepted(test=order("before", "Cy")) == ["Ada"]


@pytest.mark.parametrize(
    ("name", "side", "other", "patchy", "listed"),
    [
        ("Bo", "before", "Fay", "held", "held"),
        ("Ada", "after", "Bo", "held", "held"),
        ("Fay", "before", "Bo", "gap", "wrong_time"),
        ("Bo", "after", "Fay", "gap", "wrong_time"),
        ("Bo", "after", "Cy", "gap", "wrong_time"),
        ("Zed", "before", "Bo", "gap", "wrong_value"),
    ],
)
def test_plain_order(name, side, other, patchy, listed):
    test = order(side, other, immediate=False)
    assert (PATCHY.reason(name, test=test), LISTED.reason(name, test=test)) == (patchy, listed)
    assert (name in LISTED.accepted(test=test)) == (listed == "held")


@pytest.mark.parametrize(
    ("name", "position", "reason"),
    [
        ("Ada", 1, "held"),
        ("Bo", 2, "held"),
        ("Bo", 1, "wrong_time"),
        ("Zed", 1, "wrong_value"),
        ("Ada", 3, "ambiguous_time"),
        ("Cy", 3, "ambiguous_time"),
        ("Fay", 3, "wrong_time"),
        ("Dee", 4, "wrong_time"),
        ("Zed", 9, "wrong_value"),
    ],
)
def test_counting_needs_a_list_from_the_first(name, position, reason):
    assert LISTED.reason(name, test=Ordinal(position)) == reason
    assert (name in LISTED.accepted(test=Ordinal(position))) == (reason == "held")
    assert PATCHY.reason(name, test=Ordinal(position)) == "gap"


def test_recorded_ordinals_outrank_counting():
    world = World("Ada 1990 1994 ordinal=22", "Bo 1994 1998 ordinal=23", "Ada 1998 open ordinal=24")
    assert [world.reason("Ada", test=Ordinal(n)) for n in (22, 23, 24, 1)] == ["held", "wrong_time", "held", "gap"]


def test_counts_that_the_record_cannot_settle():
    assert LISTED.reason("Zed", test=Ordinal(9), asked="2030-01-01") == "beyond_evidence"
    assert World("Ada 2000 2000", "Bo 2000 2000", from_first=True).reason("Ada", test=Ordinal(1)) == "coarse_dates"
    assert World("Ada 2000 2001", "Bo ? ?", from_first=True).reason("Ada", test=Ordinal(1)) == "coarse_dates"


@pytest.mark.parametrize("test", [tenure("1997"), order("after", "Ada"), Ordinal(2)])
def test_any_test_can_be_denied(test):
    reasons = [LISTED.reason(name, ANY_TIME, test, negated=True) for name in ("Bo", "Fay")]
    assert reasons == ["wrong_value", "not_held"]
