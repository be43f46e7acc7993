import pytest

import tkg


def table(relation, *values, separator=","):
    rows = [("subject", "relation", "object", "start")]
    rows += [("Eastby", relation, f'"{value}"', str(2010 + n)) for n, value in enumerate(values)]
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        (["4.25%", "4.5%", "TBD"], "'TBD' cannot be read as a number"),
        (["120", "130", "1..40"], "'1..40' cannot be read as a number"),
        (["120", "130", "n/a"], "'n/a' cannot be read as a number"),
        (["5 million USD", "6 million USD", "7 million EUR"], "cannot be converted to the unit of '5 million USD'"),
        (["3,5", "3,75", "3,125"], "'3,125' may have decimals or thousands"),
    ],
)
def test_a_number_that_cannot_be_used_is_a_bad_row_with_its_line(shop, values, problem):
    refusal = shop.refusal(table("levy", *values))
    assert "table1.csv, line 4: " in refusal
    assert problem in refusal
    capture = shop.build(table("levy", *values), skip_bad_rows=True)
    assert ([term[0] for term in shop.terms(capture)], capture.manifest.skipped) == (values[:2], 1)


@pytest.mark.parametrize(
    ("relation", "values"),
    [
        ("levy", ["5 million USD", "$6.5M", "7,200,000 USD"]),
        ("span", ["5 km", "5200 m"]),
        ("levy", ["3,5 %", "3,75 %"]),
        ("favourite film", ["1917", "300", "Dune"]),
        ("toolkit", ["3.9", "3.10", "3.10.1"]),
    ],
)
def test_other_notations_titles_and_versions_are_no_fault(shop, relation, values):
    assert [term[0] for term in shop.terms(shop.build(table(relation, *values)))] == values


def test_a_decimal_comma_is_read_and_casts_doubt_on_the_rest_of_its_file(shop):
    levy = table("levy", "3,5", "3,75", separator=";")
    verifier = tkg.Verifier(shop.build(levy).folder)
    triple = {"subject": "Eastby", "relation": "levy"}
    verdicts = [verifier.verify(proposition=triple | {"object": n}, at="2020").verdict for n in ("3.75", "375")]
    assert verdicts == ["pass", "fail"]
    assert "line 4: '1.250' may have decimals or thousands" in shop.refusal(levy + "Westby;toll;1.250;2010\n")


def test_an_unknown_shape_is_a_bad_row(shop):
    refusal = shop.refusal(table("levy", "1"), "subject,relation,shape\nEastby,levy,series\n")
    assert "table2.csv, line 2: shape is 'series'; write state, event or measure" in refusal


def test_a_build_names_the_timelines_whose_shape_it_guessed(shop, run_tkg):
    facts = shop.file("facts.csv", table("levy", "4%", "5%") + "Eastby,toll,3,2010\nEastby,mayor,Ann Oak,2010\n")
    shapes = shop.file("timelines.csv", "subject,relation,shape\nEastby,toll,state\n")
    dated = ("--cut", "2024-12-31", "--published", "2024-06-30", "--licence", "CC0-1.0")
    said = run_tkg("capture", "build", facts, shapes, *dated, "-o", shop.folder / "out").stdout
    assert [line for line in said.splitlines() if line.startswith("  ")] == ["  levy of Eastby"]
    assert "`shape` column" in said
