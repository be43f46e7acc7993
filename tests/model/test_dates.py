import calendar
import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tkg.model.dates import EARLIEST, LATEST, PartialDate, add_months, civil, day_number, iso_bound, weekday

years = st.integers(-20_000, 20_000)
days = st.integers(-5_000_000, 5_000_000)


def days_in(year, month):
    return calendar.mdays[month] + (month == 2 and calendar.isleap(year))


@given(st.dates())
def test_days_agree_with_the_standard_library(date):
    number = day_number(date.year, date.month, date.day)
    assert (number, weekday(number), iso_bound(number)) == (date.toordinal(), date.weekday(), date.isoformat())


def test_counting_day_by_day_across_the_start_of_the_era():
    number = day_number(-5)
    for year in range(-5, 6):
        for month in range(1, 13):
            for day in range(1, days_in(year, month) + 1):
                assert civil(number) == (year, month, day)
                number += 1
    assert number == datetime.date(6, 1, 1).toordinal()


@given(days)
def test_civil_undoes_day_number(day):
    assert day_number(*civil(day)) == day


@given(years, st.integers(1, 12))
def test_a_month_and_a_year_hold_exactly_their_days(year, month):
    first, last = PartialDate.of(year, month)
    assert [civil(day) for day in range(first, last + 1)] == [(year, month, n + 1) for n in range(days_in(year, month))]
    assert PartialDate.of(year) == (PartialDate.of(year, 1).first, PartialDate.of(year, 12).last)


@given(years, st.integers(1, 12), st.integers(1, 28), st.integers(0, 2))
def test_a_date_keeps_its_precision_through_iso(year, month, day, parts):
    date = PartialDate.of(year, *(month, day)[:parts])
    assert date.precision == ("year", "month", "day")[parts]
    assert PartialDate.from_iso(date.iso) == date


@given(days, st.integers(0, 50_000))
def test_any_span_survives_iso(first, length):
    date = PartialDate(first, first + length)
    assert PartialDate.from_iso(date.iso) == date


@given(days, st.integers(-3000, 3000))
def test_adding_months_keeps_the_day_or_stops_at_the_end_of_the_month(day, months):
    (year, month, day_of_month), (new_year, new_month, new_day) = civil(day), civil(add_months(day, months))
    assert (new_year - year) * 12 + new_month - month == months
    assert new_day == min(day_of_month, days_in(new_year, new_month))


@pytest.mark.parametrize(
    ("date", "iso", "words"),
    [
        (PartialDate.of(-43, 3, 15), "-0043-03-15", "15 March 44 BC"),
        (PartialDate.of(0), "0000", "1 BC"),
        (PartialDate.of(79, 8), "0079-08", "August AD 79"),
        (PartialDate(EARLIEST, day_number(2001)), "[..2001-01-01]", "some day up to 1 January 2001"),
        (PartialDate(day_number(2001), LATEST), "[2001-01-01..]", "some day from 1 January 2001"),
    ],
)
def test_written_forms(date, iso, words):
    assert (date.iso, date.words, PartialDate.from_iso(iso)) == (iso, words, date)


@pytest.mark.parametrize("text", ["2023-02-29", "2019-13", "19", "2019-3", "[2020..2019]", "", "２０１９"])
def test_what_is_not_a_date_is_refused(text):
    with pytest.raises(ValueError):
        PartialDate.from_iso(text)
