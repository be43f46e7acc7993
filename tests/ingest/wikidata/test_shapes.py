import pytest

import tkg
from tests.ingest.wikidata.wikibase import ENTITY, claim, dump, entity, time, turtle

DECLARED = {"cut": "2026-01-01", "published": "2025-06-30", "licence": "CC0-1.0"}
BETA, STABLE = "Q3295609", "Q2804309"


def amount(number, unit="1"):
    return {"amount": f"+{number}", "unit": unit if unit == "1" else ENTITY + unit}


ENTITIES = [
    entity(
        "Q1",
        "Marlow",
        claim("P1082", amount(1200), P585=time("2010")),
        claim("P1082", amount(1900), rank="preferred", P585=time("2020")),
        claim("P9001", amount(41), P585=time("2018")),
        claim("P9001", amount(77), P585=time("2019")),
    ),
    entity("Q2", "Acme", claim("P2139", amount(1288000000, "Q4917"), P585=time("2021"))),
    entity(
        "Q3",
        "Heron Prize",
        claim("P1346", "Q10", P585=time("2019")),
        claim("P1346", "Q11", P585=time("2020")),
        claim("P1346", "Q10", P585=time("2021")),
    ),
    entity(
        "Q4",
        "Quill",
        claim("P348", "3.9.0", P577=time("2020-10-05"), P548=STABLE),
        claim("P348", "3.10.0", P577=time("2021-10-04")),
        claim("P348", "3.9.8", P577=time("2021-11-05"), P548=STABLE),
        claim("P348", "3.11.0", P577=time("2021-12-01"), P548=BETA),
    ),
    entity("Q5", "Eastby", claim("P6", "Q11", "1990", P3416="Q77")),
    entity("Q10", "Ann Oak", claim("P166", "Q3", P585=time("2019"))),
    entity("Q11", "Bo Elm"),
]


@pytest.fixture(scope="module", params=[dump, turtle])
def verifier(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shapes")
    (folder / "entities").write_text(request.param(ENTITIES))
    properties = ["P1082", "P9001", "P2139", "P1346", "P348", "P166", "P6"]
    return tkg.Verifier(tkg.build_capture(folder / "entities", folder / "c", relations=properties, **DECLARED).folder)


@pytest.mark.parametrize(
    ("subject", "relation", "value", "at", "verdict"),
    [
        ("Marlow", "population", "1200", "2010", "pass"),
        ("Marlow", "population", "1200", "2020", "fail"),
        ("Marlow", "population", "1200", "2015", "insufficient"),
        ("Marlow", "P9001", "41", "2018", "pass"),
        ("Marlow", "P9001", "41", "2019", "fail"),
        ("Acme", "total revenue", "$1.29B", "2021", "pass"),
        ("Acme", "total revenue", "$2B", "2021", "fail"),
        ("Heron Prize", "winner", "Ann Oak", "2021", "pass"),
        ("Heron Prize", "winner", "Ann Oak", "2020", "fail"),
        ("Ann Oak", "award received", "Heron Prize", "2019", "pass"),
        ("Quill", "latest version", "3.10", "2022-01-10", "pass"),
        ("Quill", "latest version", "3.9.8", "2022-01-10", "fail"),
        ("Quill", "latest version", "3.11", "2022-01-10", "fail"),
        ("Quill", "latest version", "3.9", "2021-01-10", "pass"),
        ("Eastby", "head of government", "Bo Elm", "2020", "insufficient"),
    ],
)
def test_statements_load_as_their_shape(verifier, subject, relation, value, at, verdict):
    result = verifier.verify(proposition={"subject": subject, "relation": relation, "object": value}, at=at)
    assert result.verdict == verdict, result.explanation


DOWNLOAD = """\
office,holder,start,end,item{more}
Mayor of Eastby,Ann Oak,2001-01-01T00:00:00Z,2009-05-01T00:00:00Z,{item}{cells}
Mayor of Eastby,Bo Elm,2009-05-14T00:00:00Z,,{item}{cells}
"""


@pytest.mark.parametrize(
    ("layout", "dates"),
    [
        ({"item": ENTITY + "Q9", "more": "", "cells": ""}, ["2001", "2009-05", "2009-05-14"]),
        ({"item": "Q9", "more": ",itemLabel", "cells": ",x"}, ["2001", "2009-05", "2009-05-14"]),
        ({"item": ENTITY + "Q9", "more": ",startPrecision", "cells": ",11"}, ["2001-01-01", "2009-05", "2009-05-14"]),
        ({"item": "9", "more": "", "cells": ""}, ["2001-01-01", "2009-05-01", "2009-05-14"]),
    ],
)
def test_a_csv_download_keeps_a_bare_year_and_other_tables_keep_their_days(build, layout, dates):
    facts = sorted(build(DOWNLOAD.format(**layout), names=["query.csv"]).all_facts(), key=lambda fact: fact.start)
    assert [date.iso for fact in facts for date in (fact.start, fact.end) if date] == dates
