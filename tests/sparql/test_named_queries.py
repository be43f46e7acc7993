"""Each expected answer is worked out from data/facts.csv, with `datetime` for the counts of days."""

from datetime import date

import pytest

import tkg

PRESIDENT = "president of Freedonia"
PREMIER = "prime minister of Sylvania"


def days(first, last):
    return (date.fromisoformat(last) - date.fromisoformat(first)).days + 1


@pytest.fixture
def ask(verifier):
    def run(name, columns, **params):
        rows = tkg.query(name, params, verifier=verifier).rows
        return [tuple(row[column] for column in columns.split()) for row in rows]

    return run


@pytest.mark.parametrize(
    ("office", "at", "expected"),
    [
        (PRESIDENT, "1995-01-01", [("Ada Quill", "certain")]),
        (PRESIDENT, "1998-01-20", [("Ada Quill", "certain"), ("Bram Otter", "certain")]),
        (PRESIDENT, "2010-06-01", [("Dov Lantern", "possible"), ("Ada Quill", "possible")]),
        (PRESIDENT, "2014-04-01", []),
        (PRESIDENT, "2025-03-01", [("Eve Tarn", "certain")]),
        (PRESIDENT, "2025-03-02", [("Eve Tarn", "possible")]),
        ("FRD's head of state", "4 July 2003", [("Cleo Marsh", "certain")]),
        ("governor of Harbour Bank", date(2027, 1, 1), [("Kit Moss", "possible")]),
        ("king of Latium", "-0672-03-15", [("Numa Elder", "certain")]),
        ("king of Latium", "16 March 673 BC", [("Tullus Younger", "certain")]),
        ("place of birth of Ada Quill", "1800-01-01", [("Port Ember", "certain")]),
    ],
)
def test_holders_at(ask, office, at, expected):
    assert ask("holders-at", "holder certainty", office=office, at=at) == expected


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("2003", "2003", [("Bram Otter", "certain"), ("Cleo Marsh", "certain"), ("Dov Lantern", "certain")]),
        ("2010", "2010", [("Dov Lantern", "certain"), ("Ada Quill", "certain")]),
        ("2010-03", "2011-01-01", [("Dov Lantern", "possible"), ("Ada Quill", "certain")]),
        ("2025-04", "2030", [("Eve Tarn", "possible")]),
    ],
)
def test_holders_during(ask, first, last, expected):
    assert ask("holders-during", "holder certainty", office=PRESIDENT, **{"from": first, "to": last}) == expected


def test_timeline(ask):
    assert ask("timeline", "holder start end end_kind confirmed acting", office=PRESIDENT) == [
        ("Ada Quill", "1990-01-20", "1998-01-20", "dated", None, False),
        ("Bram Otter", "1998-01-20", "2003-05-10", "dated", None, False),
        ("Cleo Marsh", "2003-05-11", "2003-09-30", "dated", None, True),
        ("Dov Lantern", "2003-10-01", "2010", "dated", None, False),
        ("Ada Quill", "2010", "2014-03-31", "dated", None, False),
        ("Eve Tarn", "2015-01-01", None, "open", "2025-03-01", False),
    ]


def test_career(ask):
    assert ask("career", "office start", person="bram otter") == [
        (PRESIDENT, "1998-01-20"),
        ("governor of Harbour Bank", "2005-01-01"),
    ]
    assert ask("career", "start", person="Adelaide Quill") == [("1990-01-20",), ("2010",)]


def test_contemporaries(ask):
    assert ask("contemporaries", "contemporary from to days", person="Bram Otter") == [
        ("Dov Lantern", "2005-01-01", "2007-12-31", days("2005-01-01", "2007-12-31")),
        ("Hana Birch", "2005-01-01", "2007-12-31", days("2005-01-01", "2007-12-31")),
        ("Hana Birch", "2002-01-01", "2003-05-10", days("2002-01-01", "2003-05-10")),
    ]
    assert ask("contemporaries", "contemporary", person="Bram Otter", office=PRESIDENT) == [("Dov Lantern",)]


def test_predecessor_and_successor(ask):
    assert ask("predecessor-successor", "side neighbour acting gap_days", person="Bram Otter", office=PRESIDENT) == [
        ("predecessor", "Ada Quill", False, 0),
        ("successor", "Cleo Marsh", True, 0),
        ("successor", "Dov Lantern", False, days("2003-05-11", "2003-09-30")),
    ]
    assert ask("predecessor-successor", "title side neighbour gap_days", person="Gus Vale") == [
        (PREMIER, "predecessor", "Finn Reed", 0),
        (PREMIER, "successor", "Hana Birch", days("1997-01-01", "2001-12-31")),
    ]


def test_longest_tenures(ask):
    assert ask("longest-tenures", "holder at_least_days at_most_days", office=PRESIDENT)[:3] == [
        ("Eve Tarn", days("2015-01-01", "2025-03-01"), None),
        ("Ada Quill", days("1990-01-20", "1998-01-20"), days("1990-01-20", "1998-01-20")),
        ("Dov Lantern", days("2003-10-01", "2010-01-01"), days("2003-10-01", "2010-12-31")),
    ]
    assert ask("longest-tenures", "holder")[:3] == [("Numa Elder",), ("Tullus Younger",), ("Finn Reed",)]


def test_vacancies(ask):
    assert ask("vacancies", "from to days status", office=PRESIDENT) == [
        ("2014-04-01", "2014-12-31", days("2014-04-01", "2014-12-31"), "vacant")
    ]
    assert ask("vacancies", "title from to status") == [
        ("governor of Harbour Bank", "1981-01-02", "2004-12-31", "unrecorded"),
        ("governor of Harbour Bank", "2008-01-01", "2021-03-31", "unrecorded"),
        ("governor of Harbour Bank", "2025-12-01", "2026-06-30", "unrecorded"),
        (PRESIDENT, "2014-04-01", "2014-12-31", "vacant"),
        (PREMIER, "1997-01-01", "2001-12-31", "unrecorded"),
    ]


def test_overlaps_leave_out_handovers(ask):
    assert ask("overlaps", "title holder other_holder from to days kind") == [
        (PREMIER, "Hana Birch", "Ivo Stone", "2008-06-01", "2008-06-30", 30, "co-holders")
    ]


def test_unconfirmed(ask):
    assert ask("unconfirmed", "holder confirmed days_before_cut") == [
        ("Ivo Stone", "2020-01-15", days("2020-01-16", "2025-12-31"))
    ]
    assert ask("unconfirmed", "holder", since="2025-04") == [("Ivo Stone",), ("Eve Tarn",)]


def test_provenance(ask):
    assert ask("provenance", "holder source title url published licence may_redistribute", fact="otter-1") == [
        ("Bram Otter", "almanac", "An Almanac", "https://example.org/almanac", "2025-06-30T23:59:59Z", "CC0-1.0", True),
        ("Bram Otter", "gazette", "The Gazette", None, "2025-11-30T23:59:59Z", "CC-BY-4.0", True),
    ]
