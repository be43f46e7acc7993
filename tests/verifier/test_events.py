import pytest

from tests.verifier.worlds import ANY_TIME, PRESENT, World, date
from tkg.model.proposition import Occurred, OccurredOn, OccurredTimes, Ordinal


def events(*rows, **options):
    """Each row is `winner date [edition] [options]`."""
    lines = [
        " ".join([name, when, "open", *(each if "=" in each else f"edition={each}" for each in rest)])
        for name, when, *rest in map(str.split, rows)
    ]
    return World(*lines, seats=None, shape="event", **options)


CUP_ROWS = (
    "Ash 2020-05-16 2020",
    "Elm 2021-05-15 2021",
    "Ash 2022-05-21 2022",
    "Oak 2023-05-20 2023",
    "Elm 2024-05-18 2024",
)
CUP = events(*CUP_ROWS, from_first=True)
OPEN_CUP = events(*CUP_ROWS)
LEAGUE = events("Ash 2021-04-18 2020-21", "Ash 2022-04-17 2021-22", "Elm 2023-04-16 2022-23", "Oak 2024-04-21 2023-24")
FILMS = events("Ash 2022-03-13 2021|I", "Elm 2023-03-12 2022|II", "Oak 2024-03-10 2023|III", from_first=True)
PRIZE = events(
    "Ash 2017-10-04 2017", "Elm 2018-10-03 2018", "Oak 2018-10-03 2018", "Yew 2019-10-02 2019", "Fir 2022-10-05 2022"
)
GAMES = events("Ash 2018-11-13", "Elm 2022-06-07")
LATEST = Occurred(latest=True)


@pytest.mark.parametrize(
    ("world", "name", "when", "reason"),
    [
        (CUP, "Oak", "2023", "held"),
        (CUP, "Ash", "2023", "wrong_time"),
        (CUP, "Yew", "2023", "wrong_value"),
        (CUP, "Oak", "2023-05", "held"),
        (CUP, "Oak", "2021..2023", "held_in_part"),
        (CUP, "Oak", "2020..2022", "wrong_time"),
        (CUP, "Ash", "2015", "wrong_time"),
        (OPEN_CUP, "Ash", "2015", "gap"),
        (OPEN_CUP, "Yew", "2023", "wrong_value"),
        (CUP, "Ash", "2025", "beyond_evidence"),
        (CUP, "Ash", "2031", "beyond_evidence"),
        (LEAGUE, "Ash", "2021", "held"),
        (LEAGUE, "Ash", "2022", "ambiguous_time"),
        (LEAGUE, "Oak", "2022", "wrong_time"),
        (LEAGUE, "Oak", "2024", "held"),
        (LEAGUE, "Ash", "2020", "ambiguous_time"),
        (FILMS, "Elm", "2022", "ambiguous_time"),
        (FILMS, "Oak", "2022", "wrong_time"),
        (FILMS, "Ash", "2021", "held"),
        (FILMS, "Elm", "2023-03", "held"),
        (PRIZE, "Elm", "2018", "held_in_part"),
        (PRIZE, "Ash", "2018", "wrong_time"),
        (PRIZE, "Ash", "2020", "gap"),
        (GAMES, "Elm", "2022", "held"),
        (GAMES, "Ash", "2022", "wrong_time"),
        (GAMES, "Yew", "2022", "gap"),
    ],
)
def test_a_period_means_the_editions_that_fit_it(world, name, when, reason):
    assert world.reason(name, when) == reason


@pytest.mark.parametrize(
    ("world", "name", "test", "reason"),
    [
        (LEAGUE, "Elm", Occurred("2022/2023"), "held"),
        (LEAGUE, "Ash", Occurred("2022–23"), "wrong_time"),
        (LEAGUE, "Ash", Occurred("2011-12"), "gap"),
        (LEAGUE, "Ash", Occurred("2025-26"), "beyond_evidence"),
        (CUP, "Oak", Occurred("2022-23"), "held"),
        (FILMS, "Elm", Occurred("2nd"), "held"),
        (FILMS, "Elm", Occurred("III"), "wrong_time"),
        (FILMS, "Elm", Occurred("2022", year_is="label"), "held"),
        (FILMS, "Ash", Occurred("2022", year_is="date"), "held"),
        (CUP, "Ash", Ordinal(1), "held"),
        (OPEN_CUP, "Ash", Ordinal(1), "gap"),
        (CUP, "Ash", OccurredOn(date("2020")), "held"),
        (CUP, "Ash", OccurredOn(date("2020"), "last"), "wrong_time"),
        (CUP, "Ash", OccurredOn(date("2022-05"), "last"), "held"),
        (CUP, "Ash", OccurredOn(date("2023"), "last"), "wrong_time"),
        (CUP, "Ash", OccurredOn(date("2020"), "first"), "held"),
        (OPEN_CUP, "Ash", OccurredOn(date("2020"), "first"), "gap"),
        (OPEN_CUP, "Ash", OccurredOn(date("2022"), "first"), "wrong_time"),
        (OPEN_CUP, "Ash", OccurredOn(date("2022-05-22")), "wrong_time"),
        (PRIZE, "Ash", OccurredOn(date("2017"), "last"), "gap"),
        (PRIZE, "Ash", OccurredOn(date("2021"), "last"), "gap"),
        (LEAGUE, "Ash", OccurredOn("2021/22", "last"), "held"),
        (GAMES, "Elm", OccurredOn(date("2022-06-07")), "held"),
        (GAMES, "Elm", OccurredOn(date("2022-06-17")), "wrong_time"),
        (CUP, "Ash", OccurredTimes(2), "held"),
        (CUP, "Ash", OccurredTimes(3), "wrong_value"),
        (CUP, "Yew", OccurredTimes(0), "held"),
        (OPEN_CUP, "Ash", OccurredTimes(2), "gap"),
        (OPEN_CUP, "Ash", OccurredTimes(1), "wrong_value"),
    ],
)
def test_labels_dates_and_counts(world, name, test, reason):
    assert world.reason(name, ANY_TIME, test) == reason


@pytest.mark.parametrize(
    ("world", "name", "asked", "reason"),
    [
        (CUP, "Ash", "2023-05-19", "held"),
        (CUP, "Oak", "2023-05-19", "wrong_time"),
        (CUP, "Oak", "2023-05-20", "held"),
        (OPEN_CUP, "Ash", "2023-05-19", "held"),
        (CUP, "Elm", "2025-03-01", "beyond_evidence"),
        (CUP, "Elm", None, "held"),
        (PRIZE, "Yew", "2020-03-01", "held"),
        (PRIZE, "Yew", "2021-03-01", "gap"),
        (PRIZE, "Ash", "2021-03-01", "gap"),
        (GAMES, "Ash", "2020-01-01", "held"),
        (GAMES, "Ash", "2023-01-01", "wrong_time"),
    ],
)
def test_the_present_means_the_latest_edition_decided_by_then(world, name, asked, reason):
    assert world.reason(name, PRESENT, asked=asked) == reason


def test_the_reigning_winner_of_a_year_is_either_of_two():
    assert CUP.accepted("2023", LATEST) == ["Ash", "Oak"]
    assert CUP.accepted("2023") == ["Oak"]
    assert PRIZE.accepted("2018") == ["Elm", "Oak"]


def test_an_edition_after_the_question_time_is_neither_judged_nor_shown():
    found = CUP.check("Oak", ANY_TIME, Occurred("2023"), asked="2023-02-01")
    assert (found.reason, found.evidence) == ("beyond_evidence", ())
    assert CUP.reason("Ash", ANY_TIME, OccurredTimes(1), asked="2022-02-01") == "held"


def test_never_needs_every_edition():
    assert CUP.reason("Yew", negated=True) == "not_held"
    assert OPEN_CUP.reason("Yew", negated=True) == "gap"
    assert OPEN_CUP.reason("Oak", negated=True) == "wrong_value"


def test_sources_that_name_different_winners_conflict():
    world = events("Ash 2020-05-16 2020 source=a", "Elm 2020-05-16 2020 source=b")
    assert [world.reason(name, "2020") for name in ("Ash", "Yew")] == ["conflict", "wrong_value"]


def test_a_stale_source_is_current_only_as_far_as_it_says():
    world = events("Ash 2020-05-16 2020", "Elm 2021-05-15 2021 confirmed=2021-12-31", from_first=True)
    found = world.check("Elm", PRESENT, asked="2023-01-01")
    assert (found.reason, found.last_known.verdict) == ("beyond_evidence", "pass")
    assert found.last_known.judged_at.periods[0].latest_end == date("2021-12-31").first


def test_the_explanation_names_the_edition_and_its_winner():
    assert LEAGUE.check("Oak", ANY_TIME, Occurred("2022-23")).explanation == (
        "The harbour reeve of Lorn was Elm for 2022-23, on 16 April 2023 (past); "
        "Oak was harbour reeve of Lorn for 2023-24, on 21 April 2024 (past)."
    )
