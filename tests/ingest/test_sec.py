import json

import pytest

import tkg


def figure(start, end, value, filed, year, period="FY"):
    dates = {"start": start, "end": end} if start else {"end": end}
    form = "10-K" if period == "FY" else "10-Q"
    return dates | {"val": value, "accn": f"0-{filed}", "fy": year, "fp": period, "form": form, "filed": filed}


REVENUES = [
    figure("2022-01-01", "2022-12-31", 1288000000, "2023-02-20", 2022),
    figure("2023-01-01", "2023-03-31", 410000000, "2023-05-02", 2023, "Q1"),
    figure("2022-01-01", "2022-12-31", 1105000000, "2024-02-19", 2023),
    figure("2023-01-01", "2023-12-31", 1700000000, "2024-02-19", 2023),
    figure("2023-01-01", "2023-12-31", 1700000000, "2025-02-18", 2024),
]
COMPANY = {
    "cik": 42,
    "entityName": "NIMBUS TOOLS, INC.",
    "facts": {
        "us-gaap": {
            "Revenues": {"units": {"USD": REVENUES, "EUR": [REVENUES[0] | {"val": 9}]}},
            "EarningsPerShareDiluted": {"units": {"USD/shares": [REVENUES[0] | {"val": -0.78}]}},
            "GoodwillGross": {"units": {"USD": [figure(None, "2022-12-31", 5000, "2023-02-20", 2022)]}},
        }
    },
}
UNDECLARED = {"cut": "2025-06-30", "published": None, "licence": None}


@pytest.fixture
def filings(shop):
    return shop.file("CIK42.json", json.dumps(COMPANY))


def verdict(capture, known_at, value, relation="revenue", at="2022"):
    proposition = {"subject": "Nimbus Tools", "relation": relation, "object": value}
    return tkg.Verifier(capture.folder, known_at=known_at).verify(proposition=proposition, at=at).verdict


def test_a_restatement_supersedes_from_the_day_of_its_filing(shop, filings):
    capture = shop.build(filings, recipe="sec-companyfacts", **UNDECLARED)
    assert [verdict(capture, "2024-02-18", value) for value in ("$1.29B", "$1.1B")] == ["pass", "fail"]
    assert [verdict(capture, "2024-02-19", value) for value in ("$1.29B", "$1.1B")] == ["fail", "pass"]
    assert verdict(capture, "2023-02-19", "$1.29B") == "insufficient"
    assert capture.manifest.superseded == 1  # a figure that a filing only repeats is no new row


def test_periods_units_and_other_concepts(shop, filings):
    capture = shop.build(filings, **UNDECLARED | {"licence": "public-domain"})
    found = {(f.relation, f.object.name, f.start.iso, f.edition) for f in capture.store.all_facts()}
    assert found == {
        ("revenue", "1105000000 USD", "2022-01-01", ("FY2022",)),
        ("revenue", "410000000 USD", "2023-01-01", ("Q1 FY2023",)),
        ("revenue", "1700000000 USD", "2023-01-01", ("FY2023",)),
        ("earnings per share", "-0.78 USD", "2022-01-01", ("FY2022",)),
        ("goodwill gross", "5000 USD", "2022-12-31", ()),
    }
    assert verdict(capture, None, "$410 million", at="2023") == "fail"


def test_a_filing_after_the_cut_is_lookahead_unless_left_out(shop, filings):
    options = UNDECLARED | {"recipe": "sec-companyfacts", "cut": "2023-12-31"}
    assert "Lookahead" in shop.refusal(filings, **options)
    assert verdict(shop.build(filings, as_of_cut=True, **options), None, "$1.29B") == "pass"


def test_real_filings(shop, public_data):
    path = public_data / "world/companies/sec-companyfacts/snow_facts.json.gz"
    capture = shop.build(path, recipe="sec-companyfacts", relations=["revenue"], **UNDECLARED)
    years = {fact.edition: fact.object.name for fact in capture.store.all_facts()}
    assert years["FY2024",] == "2806489000 USD"
