import json

import pytest

from tests.ingest.wikidata.wikibase import NO_VALUE, UNKNOWN, claim, entity, terms, time, turtle
from tkg.capture.opening import open_capture
from tkg.model.dates import PartialDate, day_number
from tkg.model.errors import TkgError

CEO = "chief executive officer"


@pytest.fixture(params=["json", "turtle"])
def load(request, build):
    return lambda *entities, **options: build(
        list(entities) if request.param == "json" else turtle(entities), **options
    )


def test_dates_and_kinds_of_end(load):
    cases = [
        (claim("P169", "Q10", "2001-02-03", "2005"), "2001-02-03", "2005"),
        (claim("P169", "Q11", "2001"), "2001", "open"),
        (claim("P169", "Q12", "2001", UNKNOWN), "2001", "unknown"),
        (claim("P169", "Q13", None, NO_VALUE), None, "open"),
        (claim("P169", "Q14"), None, "unknown"),
        (claim("P169", "Q15", "2001", P1366="Q9"), "2001", "unknown"),
        (claim("P169", "Q16", "2001", P1366=NO_VALUE), "2001", "open"),
        (claim("P169", "Q17", "2001", P1534="Q5247364"), "2001", "unknown"),
        (claim("P169", "Q18", UNKNOWN, "2003", P1319=time("1990"), P8555=time("1992")), "[1990..1992]", "2003"),
        (claim("P169", "Q19", "2001", UNKNOWN, P8554=time("2004"), P1326=time("2006")), "2001", "[2004..2006]"),
        (claim("P169", "Q20", "2001", [time("2004"), time("2004-05-06")]), "2001", "2004-05-06"),
        (claim("P169", "Q21", "2001", [time("2004"), time("2006")]), "2001", "[2004..2006]"),
        (claim("P169", "Q22", "2002", "2010", P1480="Q5727902"), "[2001..2003]", "[2009..2011]"),
        (claim("P169", "Q23", "2009", "2001"), None, "unknown"),
    ]
    store = load(entity("Q1", "Acme", *(case[0] for case in cases)))
    expected = {(one["mainsnak"]["datavalue"]["value"]["id"], start, end) for one, start, end in cases}
    assert set(terms(store, "Q1", CEO)) == expected


def test_ranks(load):
    store = load(
        entity(
            "Q1",
            "Acme",
            claim("P169", "Q10", "1990"),
            claim("P169", "Q11", "1995", rank="deprecated"),
            claim("P169", "Q12", "2000", rank="preferred"),
        )
    )
    assert {fact.object.id: fact.open_end_trusted for fact in store.facts("Q1", CEO)} == {"Q10": False, "Q12": True}


def test_qualifiers(load):
    acting = [claim("P169", "Q10", "1990-01-01", P5102="Q4676846"), claim("P169", "Q11", "1995", P2868="Q4676846")]
    store = load(entity("Q1", "Acme", *acting, claim("P169", "Q12", "2000", P1545="3", P9999="Q7")))
    first, second, third = sorted(store.facts("Q1", CEO), key=lambda fact: fact.start)
    assert [fact.acting for fact in (first, second, third)] == [True, True, False]
    assert ("note", "1 January may stand for the year") in first.qualifiers
    assert (third.ordinal, third.qualifiers) == (3, (("P9999", "Q7"),))


def test_a_measures_point_in_time_is_its_period(load):
    revenue = claim("P2139", {"amount": "+5000.50", "unit": "http://www.wikidata.org/entity/Q4917"}, P585=time("2020"))
    [fact] = load(entity("Q1", "Acme", revenue), entity("Q4917", "dollar")).facts("Q1", "total revenue")
    assert (fact.object.name, fact.object.kind) == ("5000.5 USD", "number")
    assert (fact.start, fact.end, fact.confirmed) == (PartialDate.of(2020), PartialDate.of(2020), None)


def test_a_forecast_confirms_nothing(load):
    town = entity("Q1", "Aton", claim("P1082", {"amount": "+9", "unit": "1"}, P585=time("2050")))
    [fact] = load(town | {"modified": "2024-01-01T00:00:00Z"}).facts("Q1", "population")
    assert (fact.confirmed, fact.start_scheduled) == (None, True)
    with pytest.raises(TkgError, match="2050 is after the cut"):
        load(town)


def test_unknown_holders_and_fictional_ones_are_no_facts(load):
    store = load(
        entity("Q1", "Acme", claim("P169", UNKNOWN, "1990"), claim("P169", NO_VALUE), claim("P169", "Q10", "2000")),
        entity("Q11", "Josiah Bartlet", claim("P31", "Q15632617"), claim("P39", "Q50", "1999")),
    )
    assert [fact.object.id for fact in store.all_facts()] == ["Q10"]


def test_names_fall_back_to_mul_then_english_then_the_id(load):
    company = entity("Q1", "Acme", *(claim("P169", f"Q1{n}", f"200{n}") for n in range(4)), aliases=["Acme Inc."])
    german = entity("Q10", "Anna", language="de")
    german["labels"]["en"] = {"language": "en", "value": "Ann"}
    store = load(
        company, german, entity("Q11", "Bo", language="mul"), entity("Q12", "Cy", language="fr"), language="de"
    )
    assert [name for name, *_ in terms(store, "Q1", CEO)] == ["Anna", "Bo", "Q12", "Q13"]
    assert (list(store.names("Q1")), list(store.names("Q10"))) == (["Acme", "Acme Inc."], ["Anna", "Ann"])


def test_deaths(load):
    store = load(
        entity("Q1", "Acme", *(claim("P169", f"Q1{n}", f"200{n}") for n in range(3))),
        entity("Q10", "Ann", claim("P570", time("2011")), claim("P570", time("2010-04-05"), rank="preferred")),
        entity("Q11", "Bo", claim("P570", time("2011")), claim("P570", time("2013"))),
        entity("Q12", "Cy", claim("P570", UNKNOWN)),
        entity("Q13", "Not in any fact", claim("P570", time("1900"))),
        relations=["CEO"],
    )
    deaths = {fact.subject.name: fact.object.name for fact in store.all_facts() if fact.relation == "date of death"}
    assert deaths == {"Ann": "2010-04-05", "Bo": "[2011..2013]"}
    assert terms(store, "Q1", CEO)[2] == ("Cy", "2002", "unknown")


def test_the_entitys_own_stamp_outranks_the_declared_time(load):
    company = entity("Q1", "Acme", claim("P169", "Q10", "2020", "2030"), modified="2024-03-05T10:00:00Z")
    [fact] = load(company, published="2020-01-01").facts("Q1", CEO)
    assert (fact.published, fact.end_kind, fact.end.iso) == (day_number(2024, 3, 5), "open", "2030")
    with pytest.raises(TkgError, match=r"(?i)lookahead"):
        load(company, published="2020-01-01", cut="2024-03-05T09:59:59Z")


def test_a_stamp_counts_on_an_entity_that_gives_no_fact(build):
    entities = [entity("Q1", "Acme", claim("P169", "Q10", "2020")), entity("Q2", modified="2027-01-01T00:00:00Z")]
    with pytest.raises(TkgError, match=r"(?i)lookahead"):
        build(entities)


def test_redirects_are_followed_across_files(build):
    reply = {"entities": {"Q9": entity("Q10", "Ann", redirects={"from": "Q9", "to": "Q10"}), "Q7": {"missing": ""}}}
    company = entity("Q1", "Acme", claim("P169", "Q8", "2001"), claim("P169", "Q10", "2001"))
    store = build([company], json.dumps(reply), turtle([]) + "wd:Q8 owl:sameAs wd:Q9 .")
    assert terms(store, "Q1", CEO) == [("Ann", "2001", "open")]


def test_a_recipe_can_distrust_absent_ends(tmp_path, run_tkg):
    (tmp_path / "acme.json").write_text(json.dumps(entity("Q1", "Acme", claim("P169", "Q10", "2020"))))
    source = '[[sources]]\npath = "acme.json"\npublished = "2025-01-01"\nlicence = "CC0-1.0"\ntrust_open_ends = false'
    (tmp_path / "recipe.toml").write_text(f'cut = "2025-01-01"\n{source}')
    run_tkg("capture", "build", tmp_path / "recipe.toml", "-o", tmp_path / "capture")
    [fact] = open_capture(tmp_path / "capture").store.facts("Q1", CEO)
    assert (fact.end_kind, fact.open_end_trusted) == ("open", False)


def test_relations_are_chosen_by_name_or_property(build):
    company = [entity("Q1", "Acme", claim("P169", "Q10"), claim("P488", "Q11"), claim("P9999", "Q12"))]
    assert sorted(build(company).relations()) == ["chairperson", CEO]
    assert sorted(build(company, relations=["chairman", "P9999"]).relations()) == ["P9999", "chairperson"]
    with pytest.raises(TkgError, match="use P39"):
        build(company, relations=["mayor"])
