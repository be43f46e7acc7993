from datetime import date, datetime

import pytest

from tkg.model.instant import Instant, read_days


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2024-03-12", "2024-03-12"),
        (date(2024, 3, 12), "2024-03-12"),
        (datetime(2024, 3, 12, 10), "2024-03-12T10:00:00+00:00"),
        ("2024-03-12T23:30:00-05:00", "2024-03-12T23:30:00-05:00"),
        (1710237600, "2024-03-12T10:00:00+00:00"),
        ("1710237600000", "2024-03-12T10:00:00+00:00"),
        ("March 12, 2024", "2024-03-12"),
        ("13/04/2019", "2019-04-13"),
        ("2023/05/03 (Wed) 23:17", "2023-05-03T23:17:00+00:00"),
        ("10:31 am on 13 October, 2023", "2023-10-13T10:31:00+00:00"),
        ("12 March 2024 10:00 GMT+3", "2024-03-12T10:00:00+03:00"),
    ],
)
def test_an_instant_is_read_as_written(written, iso):
    assert Instant.read(written).iso == iso


@pytest.mark.parametrize(
    "written", ["2024", "March 2024", "2024-02-30", "03/04/2019", "soon", "9" * 40, "1 May 2024 9:00 IST"]
)
def test_what_is_partial_impossible_or_ambiguous_is_refused(written):
    with pytest.raises(ValueError, match="write"):
        Instant.read(written)


def test_a_bare_day_is_after_no_moment_of_that_day():
    day, evening = Instant.read("2024-03-12"), Instant.read("2024-03-12T23:30:00-05:00")
    assert (evening.is_after(day), day.is_after(evening)) == (False, False)
    assert Instant.read("2024-03-13").is_after(evening)


def test_lengths_of_time():
    assert [read_days(text) for text in ("30", "30d", "6w", "3 months", "1y")] == [30, 30, 42, 90, 365]
