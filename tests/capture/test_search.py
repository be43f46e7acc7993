import pytest

import tkg

FACTS = """
subject,relation,object,start,end
Eastby,mayor,Ann Oak,2001-05-01,2009-05-01
Eastby,mayor,Bo Elm,2009-05-01,
Eastby,population,5000,2020,
Westby,mayor,Cy Ash,1990,1999
Great Northern Rowing Cup,winner,Westby Eight,2019,
"""
TIMELINES = """
subject,relation,shape,wordings
Eastby,population,measure,head count
Great Northern Rowing Cup,winner,event,
"""
PERIODS = "event,start,end\nLong Frost,1962-12,1963-03\n"


@pytest.fixture
def folder(shop):
    return shop.build(FACTS, TIMELINES, PERIODS).folder


def places(verifier, words):
    return [(found.subject, found.relation) for found in verifier.search(words).timelines]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("eastby", [("Eastby", "population"), ("Eastby", "mayor")]),
        ("Who is the mayor of Westby?", [("Westby", "mayor")]),
        ("mayors", [("Eastby", "mayor"), ("Westby", "mayor")]),
        ("rowing", [("Great Northern Rowing Cup", "winner")]),
        ("head count", [("Eastby", "population")]),
        ("Bo Elm", [("Eastby", "mayor")]),
        ("frost", [("Long Frost", "named period")]),
        ("banana recipe", []),
        ("?!", []),
    ],
)
def test_words_find_subjects_holders_relations_and_periods(folder, words, expected):
    assert places(tkg.Verifier(folder), words) == expected


def test_meaning_is_used_unless_literal():
    assert places(tkg.Verifier(), "pontiff")[0] == ("Holy See", "pope")
    assert places(tkg.Verifier(), "japan royal sovereign")[0] == ("Japan", "emperor")
    assert places(tkg.Verifier(), "emperors imperial")
    assert places(tkg.Verifier(literal=True), "imperial") == []


def test_a_timeline_comes_with_its_shape_extent_and_confirmation(folder):
    verifier = tkg.Verifier(folder)
    described = [
        (found.shape, found.facts, found.start, found.end, found.last_confirmed)
        for words in ("eastby mayor", "westby mayor", "rowing")
        for found in verifier.search(words).timelines
    ]
    assert described == [
        ("state", 2, "2001-05-01", None, "2024-06-30"),
        ("state", 1, "1990", "1999", "2024-06-30"),
        ("event", 1, "2019", "2019", "2024-06-30"),
    ]


def test_the_command_sums_up_without_words(folder, run_tkg):
    lines = run_tkg("search", "--capture", folder).stdout.splitlines()
    assert lines[:2] == ["relation,timelines,examples", "mayor,2,Eastby; Westby"]
    found = run_tkg("search", "mayor", "--limit", 1, "--capture", folder, "--json").json
    assert [timeline["title"] for timeline in found["timelines"]] == ["mayor of Eastby"]


def test_what_is_not_covered_names_the_nearest_timelines(folder):
    result = tkg.Verifier(folder).verify(question="Who was the governor of Westby in 1995?", answer="Cy Ash")
    assert result.reason == "not_covered"
    assert result.explanation.endswith("Nearest: mayor of Westby.")


def test_a_named_period_has_a_timeline(folder):
    assert [(fact.start, fact.end) for fact in tkg.Verifier(folder).timeline("the Long Frost")] == [
        ("1962-12", "1963-03")
    ]
