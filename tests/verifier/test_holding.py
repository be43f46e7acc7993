import pytest
from msgspec.structs import replace

from tests.verifier.worlds import ANY_TIME, PRESENT, World, at, death, fact, period
from tkg.model.fact import MANY, Entity
from tkg.model.proposition import Held, Named

THROUGHOUT = Held("throughout")
ROWS = (
    "Ada 1990-04-02 1997-05-01",
    "Bo 1997-05-01 2003-02-01",
    "Cy 2003-02-20 2006-06-30",
    "Dee 2006-06-30 2007-01-15 acting",
    "Eli 2009 2014",
    "Fay 2014 2021-06-15",
    "Gus 2021-06-15 open",
)
PATCHY = World(*ROWS)
COMPLETE = World(*ROWS, complete_from="1990-04-02")


@pytest.mark.parametrize(
    ("name", "when", "patchy", "complete"),
    [
        ("Ada", "1995", "held", "held"),
        ("Ada", "1997", "held_in_part", "held_in_part"),
        ("Ada", "1997-05-01", "held", "held"),
        ("Bo", "1997-05-01", "held", "held"),
        ("Ada", "1997-05", "coarse_dates", "coarse_dates"),
        ("Bo", "1997-01..1997-05-01", "coarse_dates", "coarse_dates"),
        ("Bo", "2003-02", "held_in_part", "held_in_part"),
        ("Ada", "1997-05-02", "wrong_time", "wrong_time"),
        ("Zed", "1997", "wrong_value", "wrong_value"),
        ("Ada", "2003", "wrong_time", "wrong_time"),
        ("Zed", "2003", "gap", "wrong_value"),
        ("Ada", "2003-02-10", "gap", "wrong_time"),
        ("Ada", "2003-02-01..2003-02-10", "gap", "wrong_time"),
        ("Dee", "2006-12", "held", "held"),
        ("Ada", "2006-12", "gap", "wrong_time"),
        ("Eli", "2014", "held_in_part", "held_in_part"),
        ("Eli", "2014-06", "coarse_dates", "coarse_dates"),
        ("Zed", "2014-06", "wrong_value", "wrong_value"),
        ("Zed", "2009-06", "coarse_dates", "wrong_value"),
        ("Bo", "1980", "gap", "gap"),
        ("Gus", "2025-01-31", "held", "held"),
        ("Gus", "2025", "held_in_part", "held_in_part"),
        ("Gus", "2025-02-01", "beyond_evidence", "beyond_evidence"),
        ("Fay", "2025", "beyond_evidence", "beyond_evidence"),
        ("Zed", "2025-02-01", "beyond_evidence", "beyond_evidence"),
        ("Bo", "1990~1997", "coarse_dates", "coarse_dates"),
        (None, "2008", "gap", "vacant"),
        (None, "2006", "wrong_value", "wrong_value"),
        (None, "2006-12", "gap", "gap"),
        (None, "2009-06", "coarse_dates", "coarse_dates"),
        (None, "2026", "beyond_evidence", "beyond_evidence"),
    ],
)
def test_at_some_time(name, when, patchy, complete):
    assert (PATCHY.reason(name, when), COMPLETE.reason(name, when)) == (patchy, complete)


@pytest.mark.parametrize(
    ("name", "when", "reason"),
    [
        ("Ada", "1991..1996", "held"),
        ("Ada", "1997", "wrong_time"),
        ("Ada", "1990", "gap"),
        ("Ada", "1990~1997", "held"),
        ("Eli", "2009~2014", "held"),
        ("Eli", "2014", "coarse_dates"),
        ("Ada", "1992~1999", "wrong_time"),
        ("Ada", "1992~[1997-02-02..1997-10-10]", "coarse_dates"),
        ("Gus", "2025", "beyond_evidence"),
        ("Fay", "2025", "wrong_time"),
        ("Zed", "2003", "wrong_value"),
    ],
)
def test_throughout(name, when, reason):
    assert PATCHY.reason(name, when, THROUGHOUT) == reason


def test_a_failed_throughout_names_the_holders_of_the_days_that_it_gives():
    explanation = PATCHY.check("Bo", "1996..2005", THROUGHOUT).explanation
    assert explanation.endswith("from 1 January 1996 to 30 April 1997 (past), Ada held the only seat.")


def test_throughout_spans_consecutive_terms_but_not_an_uncertain_tenure():
    world = World("Ada 2001 2005", "Ada 2005 2009")
    assert world.reason("Ada", "2004..2006", THROUGHOUT) == "held"
    assert world.reason("Ada", at("2001~2009", from_tenure=True), THROUGHOUT) == "coarse_dates"


@pytest.mark.parametrize(
    ("name", "when", "test", "reason"),
    [
        ("Ada", "2000", None, "not_held"),
        ("Ada", "1997", None, "wrong_value"),
        ("Ada", "2008", None, "gap"),
        ("Ada", "1997", THROUGHOUT, "ambiguous_time"),
        ("Ada", "2000", THROUGHOUT, "not_held"),
        (None, "2000", None, "not_held"),
    ],
)
def test_denials(name, when, test, reason):
    assert PATCHY.reason(name, when, test, negated=True) == reason


def test_a_period_that_stops_at_the_question_time_has_no_handover_edge():
    assert PATCHY.reason("Gus", "2021..2021-06-15", asked="2021-06-15") == "held_in_part"
    assert PATCHY.reason("Ada", at("1997-05", from_tenure=True)) == "held_in_part"


def test_several_periods_are_one_reference():
    assert PATCHY.reason("Bo", at("1992", "2000")) == "held_in_part"
    assert PATCHY.reason("Bo", at("1992", "2005")) == "wrong_time"


def test_a_confirmed_successor_dates_a_coarse_handover():
    assert World("Ada 2020 2025", "Bo 2025 open").reason("Ada", "2025-01-31") == "coarse_dates"
    world = World("Ada 2020 2024", "Bo 2024 2024-03-03", "Cy 2024-03-03 open")
    assert world.reason("Ada", "2024-04") == "wrong_time"


def test_two_seats_must_both_be_filled():
    world = World("Ada 2000 2005", "Bo 2000 2010-01-01", "Cy 2005 2020-01-01", "Dee 2020-01-01 open", seats=2)
    reasons = [world.reason("Zed", when) for when in ("2002", "2005", "2015", "2020-01-01")]
    assert reasons == ["wrong_value", "wrong_value", "gap", "coarse_dates"]


@pytest.mark.parametrize("seats", [MANY, None])
def test_with_no_limit_only_a_recorded_value_fails_and_only_within_the_extent(seats):
    world = World("Ada 2000 2010", "Bo 2005 2008", "Cy 2015 2020", seats=seats)
    reasons = [world.reason(*asked) for asked in [("Bo", "2012"), ("Bo", "1999"), ("Bo", "2022"), ("Zed", "2006")]]
    assert reasons == ["wrong_time", "gap", "gap", "gap"]


def test_a_death_refutes_even_beyond_the_evidence():
    world = World("Ada 2010 open", extra=[death("Ada", "2020-09-09")])
    assert [world.reason("Ada", when) for when in ("2015", "2022", "2040")] == ["coarse_dates", *["wrong_time"] * 2]


def test_undated_and_scheduled_rows_support_nothing():
    world = World("Ada ? ?", "Bo 2020 open due=2025-06-30", "Cy 2025-07-01 open scheduled")
    assert world.reason("Ada", "2022") == "coarse_dates"
    assert world.reason("Cy", "2025..2030") == world.reason("Bo", "2025-05") == "beyond_evidence"
    assert world.reason("Cy", "2022") == "wrong_time"


def test_conflicts_are_confined_to_the_days_in_dispute():
    own = World("Ada 2010-01-01 2016-08-31", "Ada 2010-01-01 2018-08-31", "Bo 2018-09-01 open")
    assert [own.reason("Ada", when) for when in ("2012", "2017", "2020")] == ["held", "conflict", "wrong_time"]
    assert own.reason("Bo", "2017") == "conflict"
    rivals = World("Ada 2010-01-01 2016-12-31", "Bo 2014-01-01 open source=b")
    assert [rivals.reason(name, "2015") for name in ("Ada", "Bo", None)] == ["conflict"] * 3
    assert [rivals.reason("Ada", "2012"), rivals.reason("Bo", "2018")] == ["held", "held"]


def test_at_any_time():
    assert [PATCHY.reason("Ada"), PATCHY.reason("Zed"), World("Ada ? ?").reason("Ada")] == ["held", "gap", "held"]
    listed = World(*ROWS, from_first=True)
    assert listed.reason("Zed") == "wrong_value"
    assert listed.reason("Zed", asked="2026-01-01") == listed.reason("Zed", asked=None) == "beyond_evidence"
    assert listed.reason("Gus", asked="2019-01-01") == "wrong_time"


@pytest.mark.parametrize("when", [ANY_TIME, PRESENT, "2040"])
def test_timeless_facts_hold_whenever_asked(when):
    world = World("Ys ? ? timeless")
    assert [world.reason(name, when, asked=None) for name in ("Ys", "Zed")] == ["held", "wrong_value"]


def test_with_no_question_time_the_last_confirmation_is_used_and_said():
    found = PATCHY.check("Gus", PRESENT, asked=None)
    assert (found.reason, found.judged_at.periods) == ("held", (period("2025-01-31"),))
    assert "no question time" in found.explanation
    assert PATCHY.reason(Named("Quill", ("Fay",), or_other=True), PRESENT, asked=None) == "beyond_evidence"
    assert [PATCHY.reason(name, PRESENT, asked=None) for name in ("Fay", "Zed")] == ["wrong_time", "beyond_evidence"]


@pytest.mark.parametrize(("confirmed", "reason"), [("2024-01-31", "held"), ("2024-01-30", "beyond_evidence")])
def test_a_confirmation_over_a_year_before_the_cut_is_not_the_present(confirmed, reason):
    world = World(f"Ada 2010 open confirmed={confirmed}")
    assert world.reason("Ada", PRESENT, asked=None) == reason
    assert world.accepted(PRESENT, asked=None) == ["Ada"] * (reason == "held")


@pytest.mark.parametrize("handover", ["2024-11-13", "2024"])
def test_with_no_question_time_whoever_handed_over_on_the_last_confirmed_day_has_left(handover):
    world = World(f"Ada 2020 {handover}", f"Bo {handover} open confirmed=2024-11-13")
    assert world.reason("Ada", PRESENT, asked=None) == "wrong_time"
    assert world.accepted(PRESENT, asked=None) == ["Bo"]
    assert world.reason("Ada", "2024-11-13") in ("held", "coarse_dates")
    assert "future" not in world.check("Ada", "2022", asked="2024-12-01").explanation


def test_grace_extends_the_evidence_and_is_mentioned_only_when_needed():
    assert [PATCHY.reason(name, "2025-03-02", grace=30) for name in ("Gus", "Fay")] == ["held", "wrong_time"]
    assert PATCHY.reason("Gus", "2025-03-03", grace=30) == "beyond_evidence"
    assert "grace of 30 days" in PATCHY.check("Gus", "2025-03-02", grace=30).explanation
    assert "grace" not in PATCHY.check("Gus", "2024", grace=30).explanation


def test_grace_stops_at_an_announced_change():
    for world in (World("Ada 2020 open due=2025-02-10"), World("Ada 2020 open", "Bo 2025-02-10 open scheduled")):
        assert [world.reason("Ada", when, grace=90) for when in ("2025-02-10", "2025-03")] == [
            "held",
            "beyond_evidence",
        ]


def test_readings_of_the_time_must_agree():
    assert PATCHY.reason("Ada", at("1992", alternatives=(at("1995"),))) == "held"
    assert PATCHY.reason("Ada", at("1992", alternatives=(at("2000"),))) == "ambiguous_time"
    assert PATCHY.reason("Ada", at("2005", alternatives=(PRESENT,)), asked=None) == "wrong_time"
    assert PATCHY.accepted(at("1997", alternatives=(at("2000"),))) == ["Bo"]


@pytest.mark.parametrize(
    ("named", "when", "reason"),
    [
        (Named("Quill", ("Ada", "Bo")), "1997", "held_in_part"),
        (Named("Quill", ("Ada", "Bo")), "1995", "ambiguous_name"),
        (Named("Quill", ("Ada", "Bo")), "2005", "wrong_time"),
        (Named("Adda", ("Ada",), sure=False), "2005", "ambiguous_name"),
        (Named("Quill", ("Ada",), or_other=True), "1995", "ambiguous_name"),
        (Named("Quill", ("Ada",), or_other=True), "2005", "wrong_time"),
    ],
)
def test_readings_of_the_name_must_agree(named, when, reason):
    assert PATCHY.reason(named, when) == reason


def test_a_holder_known_only_by_an_id_may_be_anyone():
    world = World(replace(fact("Q5 2000 2010"), object=Entity("Q5", "Q5", wikidata="Q5")), "Bo 2010 open")
    assert [world.reason("Zed", when) for when in ("2005", "2015")] == ["ambiguous_name", "wrong_value"]
    assert world.reason("Zed", "2005", negated=True) == "ambiguous_name"


def test_timeless_facts_can_conflict():
    world = World("Ys ? ? timeless", "Lyon ? ? timeless source=b")
    assert [world.reason("Ys", when) for when in (ANY_TIME, "2020")] == ["conflict", "conflict"]


def test_evidence_is_the_terms_that_decide_and_others_are_listed():
    assert PATCHY.check("Ada", "1997").others == ("Bo",)
    found = PATCHY.check("Ada", "2005")
    assert ([term.holder.name for term in found.evidence], found.others) == (["Ada", "Cy"], ("Cy",))


def test_explanations_say_which_dates_are_past_and_which_future():
    assert PATCHY.check("Fay", "2030", asked="2018-01-01").explanation == (
        "Fay is recorded as harbour reeve of Lorn from 2014 (past) to 15 June 2021 (future), but a term in 2030"
        " (future) cannot be ruled out: the timeline was last confirmed on 31 January 2025 (future)."
    )
    assert "inferred" in World("Ada 2001 2005", "Bo 2005 2009", seats=None).check("Ada", "2007").explanation


def test_a_long_timeline_gives_short_findings():
    world = World(*(f"P{n % 5000} {n:04} {n + 1:04}" for n in range(1, 9999)), from_first=True)
    found = world.check("Zed", "0002..2000")
    assert found.reason == "wrong_value"
    assert len(found.evidence) < 10 and len(found.explanation) < 300
    assert len(world.accepted(asked="2000-06-01")) == 1999
