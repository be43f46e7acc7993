from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tkg.model.agreement import compare, compare_versions, read_version
from tkg.model.quantity import number_faults, quantities_in, read_quantity, read_tolerance


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("$2.47B", "2470000000", "$"),
        ("2,471 million USD", "2471000000", "USD"),
        ("US$ 2.4 bn", "2400000000", "USD"),
        ("$5m USD", "5000000", "USD"),
        ("EUR 12k", "12000", "EUR"),
        ("64 cents", "0.64", "cent"),
        ("85p", "0.85", "GBP"),
        ("25 basis points", "0.25", "%"),
        ("five per cent", "5", "%"),
        ("-0.5%", "-0.5", "%"),
        ("−$3 million", "-3000000", "$"),
        ("(12.5)", "-12.5", ""),
        ("3,5 %", "3.5", "%"),
        ("0,125", "0.125", ""),
        ("2.471,5 €", "2471.5", "EUR"),
        ("2\u00a0471,5", "2471.5", ""),
        ("2.471.500", "2471500", ""),
        ("12,34,567", "1234567", ""),
        ("2.5E+09", "2500000000", ""),
        ("6.2 m", "6.2", "m"),
        ("6.2m people", "6200000", ""),
        ("6.2M", "6200000", ""),
        ("320 km/h", "320", "km/h"),
        ("40 MW", "40", "MW"),
    ],
)
def test_numbers_are_read_however_they_are_written(text, amount, unit):
    assert read_quantity(text)[:2] == (Decimal(amount), unit)


@pytest.mark.parametrize("text", ["", "n/a", "1,2,3", "4,250%", "3.10.2", "2022-23", "$5 EUR", "12 or 13", "9" * 200])
def test_what_is_no_number_is_not_read(text):
    assert read_quantity(text) is None


@pytest.mark.parametrize(
    ("stated", "recorded", "expected"),
    [
        ("$2.47B", "2471.3 million USD", "same"),
        ("$2.5 billion", "2471.3 million USD", "same"),
        ("$2.4 billion", "2471.3 million USD", "different"),
        ("about $2.4 billion", "2471.3 million USD", "same"),
        ("about $2.2 billion", "2471.3 million USD", "different"),
        ("$2 billion", "2471.3 million USD", "unsure"),
        ("2471.3", "2471.3 million USD", "unsure"),
        ("$2,471,312,000", "2471.3 million USD", "unsure"),
        ("over $2 billion", "2471.3 million USD", "same"),
        ("under $2 billion", "2471.3 million USD", "different"),
        ("between $2.4 and $2.6 billion", "2471.3 million USD", "same"),
        ("between $1 and $9 billion", "2471.3 million USD", "unsure"),
        ("€2.47B", "2471.3 million USD", "unsure"),
        ("$9", "12 CAD", "unsure"),
        ("64 cents", "$0.64", "same"),
        ("$64", "64 cents", "different"),
        ("50 bps", "0.5%", "same"),
        ("5.25%", "5%", "different"),
        ("1.5% to 1.75%", "1.50-1.75%", "same"),
        ("1.25–1.5%", "1.50-1.75%", "different"),
        ("1.75%", "1.50-1.75%", "unsure"),
        ("2.5%", "1.50-1.75%", "different"),
        ("620 cm", "6.20 m", "same"),
        ("20.3 feet", "6.20 m", "same"),
        ("25 feet", "6.20 m", "different"),
        ("6.2 kg", "6.20 m", "unsure"),
        ("212 °F", "100 °C", "same"),
        ("199 miles per hour", "320 km/h", "same"),
        ("73,000 people", "73140", "same"),
        ("7.3m", "7314000", "same"),
        ("81,000 shops", "73140", "different"),
        ("29,032 feet", "8849", "unsure"),
    ],
)
def test_agreement(stated, recorded, expected):
    assert compare(read_quantity(stated), read_quantity(recorded)) == expected


@pytest.mark.parametrize(("stated", "expected"), [("101,900", "same"), ("105,900", "unsure"), ("106,100", "different")])
def test_a_tolerance_passes_and_three_times_it_abstains(stated, expected):
    assert compare(read_quantity(stated), read_quantity("100000"), read_tolerance("2%")) == expected


@pytest.mark.parametrize(
    ("stated", "recorded", "expected"),
    [
        ("3.13", "3.13.7", "same"),
        ("Python v3.13.7", "3.13.7", "same"),
        ("3.1", "3.10.0", "different"),
        ("3.13.7", "3.13", "unsure"),
        ("3.13.0rc1", "3.13.0-rc.2", "different"),
    ],
)
def test_versions_are_not_decimals(stated, recorded, expected):
    assert compare_versions(read_version(stated), read_version(recorded)) == expected


def test_a_timeline_names_each_value_that_cannot_be_trusted():
    faults = dict(number_faults(["3,5 m", "1,250 m", "410 cm", "tall", "4 kg"]))
    assert sorted(faults) == [1, 3, 4]
    assert "decimal comma" in faults[1]
    assert dict(number_faults(["1,250 m", "3.5 km"])) == {}


def test_quantities_are_found_in_running_text():
    text = "It rose from about $1.2B to a peak, and rates were 0 to 0.25 percent."
    assert [text[start:end] for start, end, _ in quantities_in(text)] == ["about $1.2B", "0 to 0.25 percent"]


@settings(derandomize=True, max_examples=150)
@given(st.decimals(0, 10**12, places=2))
def test_either_decimal_mark_gives_the_same_number(amount):
    english = f"{amount:,}"
    for text in (english, english.translate(str.maketrans(",.", ".,")), english.translate(str.maketrans(",.", " ,"))):
        assert read_quantity(text).amount == amount


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0123456789.,-+ e$%kmB()~/²°", max_size=14))
def test_any_quantity_agrees_with_itself(text):
    list(quantities_in(text))
    if quantity := read_quantity(text):
        assert compare(quantity, quantity) == "same"
