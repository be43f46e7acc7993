import pytest
from hypothesis import given
from hypothesis import strategies as st

from tkg.ingest.wikidata.items import Unstated
from tkg.ingest.wikidata.times import json_time, rdf_time
from tkg.model.dates import PartialDate


@pytest.mark.parametrize(
    ("text", "precision", "julian", "expected"),
    [
        ("+2010-01-01", 9, False, "2010"),
        ("+2010-00-00", 9, False, "2010"),
        ("+2010-03-17", 10, False, "2010-03"),
        ("+2010-03-00", 11, False, "2010-03"),
        ("+00000002010-03-17", 11, False, "2010-03-17"),
        ("+2010-02-30", 11, False, "2010-02-28"),
        ("+1987-00-00", 8, False, "[1980..1989]"),
        ("+2000-00-00", 7, False, "[1901..2000]"),
        ("+2001-00-00", 7, False, "[2001..2100]"),
        ("+2000-00-00", 6, False, "[1001..2000]"),
        ("-0001-00-00", 9, False, "0000"),
        ("-0044-00-00", 9, True, "-0043"),
        ("-0500-00-00", 7, False, "[-0499..-0400]"),
        ("+1582-10-05", 11, True, "1582-10-15"),
        ("+1700-02-29", 11, True, "1700-03-11"),
        ("+1917-10-25", 11, True, "1917-11-07"),
        ("-0044-03-15", 11, True, "-0043-03-13"),
        ("+1917-10-00", 10, True, "1917-10"),
    ],
)
def test_json_times(text, precision, julian, expected):
    assert json_time(f"{text}T00:00:00Z", precision, julian).iso == expected


@pytest.mark.parametrize(
    ("text", "precision", "expected"),
    [
        ("-0043-03-13", 11, "-0043-03-13"),
        ("-0500-01-01", 7, "[-0499..-0400]"),
        ("2010-01-01", 11, "2010-01-01"),
        ("2010-01-01", None, "2010"),
        ("2010-03-01", None, "2010-03"),
        ("2010-03-02", None, "2010-03-02"),
    ],
)
def test_rdf_times(text, precision, expected):
    assert rdf_time(f"{text}T00:00:00Z", precision).iso == expected


@pytest.mark.parametrize("text", ["+0000-00-00T00:00:00Z", "+2010-13-01T00:00:00Z", "+9999999999999999-00-00", "soon"])
def test_an_impossible_time_is_unknown(text):
    assert json_time(text, 9, False) is Unstated.UNKNOWN


@given(
    st.integers(-(10**10), 10**10).filter(bool),
    st.integers(0, 12),
    st.integers(0, 31),
    st.integers(0, 14),
    st.booleans(),
)
def test_every_legal_time_can_be_stored(year, month, day, precision, julian):
    date = json_time(f"{year:+05}-{month:02}-{day:02}T00:00:00Z", precision, julian)
    assert date.first <= date.last
    assert PartialDate.from_iso(date.iso) == date
