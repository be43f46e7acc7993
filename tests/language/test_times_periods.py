import pytest

from tkg.language.times import read_period
from tkg.model.dates import day_number, iso_bound

TODAY = day_number(2024, 6, 12)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2021", "2021-01-01", "2021-12-31"),
        (" 2018-06 ", "2018-06-01", "2018-06-30"),
        ("2007-08", "2007-08-01", "2007-08-31"),
        ("2018-06-01", "2018-06-01", "2018-06-01"),
        ("2018-06-01T23:30:00-05:00", "2018-06-01", "2018-06-01"),
        ("1997..2007", "1997-01-01", "2007-12-31"),
        ("1997/2007", "1997-01-01", "2007-12-31"),
        ("1997-2007", "1997-01-01", "2007-12-31"),
        ("1997-05-02/2007-06", "1997-05-02", "2007-06-30"),
        ("2015..", "2015-01-01", None),
        ("44 BC", "-0043-01-01", "-0043-12-31"),
        ("-0043", "-0043-01-01", "-0043-12-31"),
        ("987", "0987-01-01", "0987-12-31"),
        ("early 1990s", "1990-01-01", "1994-03-01"),
        ("last year", "2023-01-01", "2023-12-31"),
        ("May", "2024-05-01", "2024-05-31"),
        ("in March 2020", "2020-03-01", "2020-03-31"),
    ],
)
def test_a_period_is_read(text, first, last):
    assert [iso_bound(day) for day in read_period(text, TODAY).widest] == [first, last]


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("", "such as 2021"),
        ("..", "such as 2021"),
        ("soon", "such as 2021"),
        ("2021 or so", "such as 2021"),
        ("2019-02-30", "not a real date"),
        ("2019-13", "not a real date"),
        ("2007..1997", "earlier date first"),
        ("03/04/2019", "YYYY-MM-DD"),
        ("last year", "--today"),
        ("9" * 5000, "too long"),
    ],
)
def test_anything_else_is_refused_with_the_mend(text, mend):
    with pytest.raises(ValueError, match=mend):
        read_period(text, None)
