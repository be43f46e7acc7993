from decimal import Decimal

import pytest

from tests.verifier.worlds import ANY_TIME, PRESENT, World, date, day, fact
from tkg.model.fact import Superseded
from tkg.model.proposition import Held, Measured, Tenure


def measure(*lines, **options):
    return World(*lines, seats=None, shape="measure", relation="takings", **options)


RATE = World("1.5% 2022-04-14 open", "4.25% 2023-06-15 open", "4% 2024-09-12 open", seats=None, relation="toll")
VERSION = World(
    "3.9.4 2023-02-20 open", "3.10.0 2023-10-09 open", "3.10.3 2024-04-15 open", seats=None, relation="latest version"
)
SALES = measure(
    "$1288.4M 2023 2023", "$331.2M 2023-07 2023-09", "$931.2M 2023-01 2023-09", "$364.1M 2024-01 2024-03",
    "$392.3M 2024-04 2024-06",
)  # fmt: skip
FISCAL = measure("$383B 2022-09-25 2023-09-30", "$117B 2022-09-25 2022-12-31", "$119B 2023-10-01 2023-12-30")
PEOPLE = measure("402300 2020 open", "455900 2023 open", tolerance=Decimal("0.02"))
CENSUS = measure("318400 2010-04-01 open", "402300 2020-04-01 open")
RESTATED = measure("$61.3M 2022 2022", replaced=[Superseded(fact("$84.6M 2022 2022"), day("2024-03-18"))])


@pytest.mark.parametrize(
    ("world", "value", "when", "reason"),
    [
        (RATE, "150bps", "2022-12", "held"),
        (RATE, "1.5%", "2024", "wrong_time"),
        (RATE, "4%", "2024-01", "wrong_time"),
        (RATE, "9%", "2024", "wrong_value"),
        (RATE, "9%", "2016", "gap"),
        (VERSION, "3.10", "2024-06", "held"),
        (VERSION, "3.10", "2024", "held"),
        (VERSION, "3.1", "2024-06", "wrong_value"),
        (VERSION, "3.10.0", "2024-06", "wrong_time"),
        (SALES, "$1.29B", "2023", "held"),
        (SALES, "$331.2M", "2023", "wrong_time"),
        (SALES, "$2B", "2023", "wrong_value"),
        (SALES, "$331M", "2023-07..2023-09", "held"),
        (SALES, "$331M", "2023-08", "gap"),
        (SALES, "$756M", "2024", "gap"),
        (SALES, "$756M", "2025", "beyond_evidence"),
        (SALES, "€1.1B", "2023", "ambiguous_name"),
        (PEOPLE, "405150", "2020", "held"),
        (PEOPLE, "418123", "2020", "ambiguous_name"),
        (PEOPLE, "440123", "2020", "wrong_value"),
        (PEOPLE, "402300", "2021", "gap"),
        (CENSUS, "402300", "2020", "held"),
        (CENSUS, "318400", "2020", "wrong_time"),
        (FISCAL, "$383B", "2023", "held"),
        (FISCAL, "$350B", "2023", "gap"),
    ],
)
def test_a_figure_is_checked_for_its_own_time(world, value, when, reason):
    assert world.reason(value, when) == reason


@pytest.mark.parametrize(
    ("world", "value", "test", "reason"),
    [
        (SALES, "$331M", Measured(year=2023, months=3, part=3), "held"),
        (SALES, "$931M", Measured(year=2023, months=3, part=3), "wrong_time"),
        (SALES, "$931M", Measured(months=9, ending=date("2023-09-30")), "held"),
        (FISCAL, "$350B", Measured(year=2023, fiscal=True), "wrong_value"),
        (FISCAL, "$117B", Measured(year=2023, months=3, part=1, fiscal=True), "held"),
        (FISCAL, "$119B", Measured(year=2023, months=3, part=4), "ambiguous_time"),
        (VERSION, "3.10", Tenure(start=date("2023-10")), "held"),
        (VERSION, "3.10", Tenure(start=date("2024-04")), "ambiguous_time"),
    ],
)
def test_a_period_in_words(world, value, test, reason):
    assert world.reason(value, ANY_TIME, test) == reason


@pytest.mark.parametrize(
    ("value", "asked", "reason"),
    [
        ("$392M", "2024-08-20", "held"),
        ("$364M", "2024-08-20", "wrong_time"),
        ("$364M", "2024-06-20", "held"),
        ("$1288M", "2024-08-20", "ambiguous_time"),
        ("$420M", "2024-08-20", "wrong_value"),
        ("$420M", "2024-11-20", "beyond_evidence"),
        ("$777M", "2024-11-20", "wrong_value"),
        ("$392M", "2025-01-20", "beyond_evidence"),
    ],
)
def test_the_present_is_the_latest_period_that_had_ended(value, asked, reason):
    assert SALES.reason(value, PRESENT, asked=asked) == reason


def test_a_figure_restated_after_the_question_passes_in_both_forms():
    for value in ("$84.6M", "$61.3M"):
        found = RESTATED.check(value, "2022", asked="2023-08-01")
        assert found.verdict == "pass"
        assert "restated from $84.6M to $61.3M on 18 March 2024" in found.remarks[0]
    assert RESTATED.reason("$84.6M", "2022", asked="2024-09-02") == "wrong_time"
    assert RESTATED.check("$61.3M", "2022", asked="2024-09-02").remarks == ()


def test_two_figures_for_one_period_conflict():
    world = measure("101 2020 2020 source=a", "150 2020 2020 source=b")
    assert [world.reason(value, "2020") for value in ("101", "999")] == ["conflict", "wrong_value"]


def test_past_the_evidence_the_last_known_verdict_is_given():
    for value, verdict in (("4%", "pass"), ("4.25%", "fail")):
        found = RATE.check(value, PRESENT, asked="2026-06-01")
        assert (found.reason, found.last_known.verdict) == ("beyond_evidence", verdict)
    assert SALES.check("$392M", PRESENT, asked="2026-06-01").last_known.verdict == "pass"
    assert RATE.check("4%", "2024", Held("throughout")).last_known is None


def test_explanations_speak_of_figures_and_not_of_seats():
    assert RATE.check("1.5%", "2024-01").explanation == (
        "The toll of Lorn was 1.5% from 14 April 2022 to 15 June 2023 (past); in January 2024 (past), it was 4.25%."
    )
