import pytest

from tkg.capture.differences import differences
from tkg.model.errors import TkgError

HEADER = "subject,relation,object,start,end\n"
KINDS = ("began", "ended", "corrected", "added", "lost")


def sorted_changes(found):
    return {kind: [((c["after"] or c["before"])["object"], *c["fields"]) for c in found[kind]] for kind in KINDS}


@pytest.fixture
def changes(shop):
    def between(before, after, header=HEADER):
        earlier = shop.build(header + before, cut="2020-06-30", published="2020-06-30", scheduled=True)
        found = sorted_changes(differences(earlier, shop.build(header + after)).to_dict())
        return {kind: listed for kind, listed in found.items() if listed}

    return between


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("A,chair,Bea,2010,", "A,chair,Bea,2010,", {}),
        ("A,chair,Bea,2010,", "A,chair,Bea,2010,2021\nA,chair,Cy,2021,", {"ended": [("Bea",)], "began": [("Cy",)]}),
        ("A,chair,Bea,2010,", "A,chair,Bea,2010,2020-06-29", {"corrected": [("Bea", "end")]}),
        ("A,chair,Bea,2010,", "A,chair,Bea,2011,2022", {"ended": [("Bea",)], "corrected": [("Bea", "start")]}),
        ("A,chair,Bea,2010,2022", "A,chair,Bea,2010,2022", {"ended": [("Bea",)]}),
        ("A,chair,Bea,2021-01-05,", "A,chair,Bea,2021-01-05,", {"began": [("Bea",)]}),
        ("A,chair,Bea,2001,2002", "A,chair,Bea,2005,2006", {"added": [("Bea",)], "lost": [("Bea",)]}),
        ("A,chair,Bea,2010,", "A,chair,Bea,2010,\nA,chair,Cy,2020-06-30,", {"added": [("Cy",)]}),
        ("A,chair,Bea,2010,", "A,chair,Bea,2010,\nBea,date of death,2023,,", {"began": [("2023",)]}),
        ("A,revenue,41,2019,2019", "A,revenue,38,2019,2019", {"corrected": [("38", "object")]}),
    ],
)
def test_each_kind_of_change(changes, before, after, expected):
    assert changes(before, after) == expected


def test_a_row_id_follows_a_renamed_office(changes):
    assert changes("7,A,clerk,Bea,2010,", "7,A,registrar,Bea,2010,", "id," + HEADER) == {
        "corrected": [("Bea", "relation")]
    }


def test_gaining_an_entity_id_changes_nothing(changes):
    assert changes(",A,chair,Bea,2010,", "Q1,A,chair,Bea,2010,", "object_id," + HEADER) == {}


def test_the_command_wants_the_earlier_capture_first(run_tkg, shop, mayors):
    earlier, later = shop.build(mayors), shop.build(HEADER + "Eastby,mayor,Zoë Birch,2009-05-01,2025", cut="2026")
    shown = run_tkg("capture", "diff", earlier.folder, later.folder).stdout
    assert "In the world: ended: 1" in shown and "Coverage lost: 1" in shown
    with pytest.raises(TkgError, match="earlier capture first"):
        differences(later, earlier)


def test_the_uk_editions_separate_closed_terms_from_restated_ones(shop, public_data):
    editions = [
        shop.build(public_data / "editions/uk-ministers" / day, cut=day, published=day, skip_bad_rows=True)
        for day in ("2024-02-16", "2026-06-19")
    ]
    found = differences(*editions)
    assert "Rishi Sunak" in [change.after.object for change in found.ended]
    assert all(change.after.end >= "2024-02-16" for change in found.ended)
    restated = [change for change in found.corrected if {"start", "end"} & set(change.fields)]
    assert (len(found.ended), len(restated)) == (134, 1012)


def test_editions_and_figures_are_told_apart_by_their_shape(shop):
    shapes = "subject,relation,shape\nCup,winner,event\nMill,takings,measure\n"
    before = "Cup,winner,Bea,2018,\nMill,takings,5,2019-10,2019-12\nMill,takings,20,2019-01,2019-12\n"
    after = (
        "Cup,winner,Bea,2017,\nCup,winner,Bea,2021,\n"
        "Mill,takings,6,2019-10,2019-12\nMill,takings,5,2019-07,2019-09\nMill,takings,20,2019-01,2019-12\n"
        "Mill,takings,7,2020-01,2020-03\n"
    )
    earlier = shop.build(HEADER + before, shapes, cut="2020-04-15", published="2020-04-15")
    found = differences(earlier, shop.build(HEADER + after, shapes)).to_dict()
    assert sorted_changes(found) == {
        "began": [("Bea",), ("7",)],
        "ended": [],
        "corrected": [("6", "object")],
        "added": [("Bea",), ("5",)],
        "lost": [("Bea",)],
    }
    assert [change["after"]["shape"] for change in found["began"]] == ["event", "measure"]
