import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ingest.wikidata.wikibase import PRIME_MINISTERS, WORLD, built, claim, dump, entity, everything, terms, time
from tkg.model.fact import MANY, OFFICEHOLDER


def timelines(store):
    return {(subject.name, relation) for subject, relation in store.timelines()}


def test_one_tenure_stated_three_ways_in_three_files_is_one_fact(build):
    store = build(*map(json.dumps, WORLD), names=[f"{one['id']}.json" for one in WORLD])
    assert terms(store, "Q1", "prime minister") == PRIME_MINISTERS
    assert sorted(store.relations_of("Q1")) == ["population", "prime minister"]
    [sitting] = store.facts_about("Q101")
    assert sitting.sources == ("Q1", "Q10", "Q101")
    declared = store.declaration("Q1", "prime minister")
    assert (declared.office.name, declared.roles) == ("Prime Minister of Freedonia", ("head of government",))
    assert "Freedonian premier" in store.names("Q10")


@settings(max_examples=8)
@given(st.permutations(WORLD))
def test_the_order_of_entities_changes_nothing(tmp_path_factory, entities):
    folder, found = tmp_path_factory.mktemp("order"), []
    for number, order in enumerate((WORLD, entities)):
        (folder / "dump.json").write_text(dump(order))
        found.append(everything(built(folder / "dump.json", folder / str(number))))
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("label", "office_claims", "body_claims", "timeline"),
    [
        ("President of Freedonia", [], [], ("Freedonia", "president")),
        ("President of the Free Republic", [claim("P1001", "Q1")], [], ("Freedonia", "president")),
        ("King of the Freedonians", [], [claim("P1906", "Q10")], ("Freedonia", "king")),
        ("First Steward of Freedonia", [], [claim("P1313", "Q10")], ("Freedonia", "first steward")),
        ("Freedonia Attorney General", [claim("P1001", "Q1")], [], ("Freedonia", "attorney general")),
        ("Grand Vizier", [claim("P2389", "Q1")], [], ("Freedonia", "grand vizier")),
        ("Director-General of the Agency", [], [claim("P2388", "Q10")], ("Freedonia", "director-general")),
        ("President of Huxley College", [claim("P1001", "Q1")], [], ("Huxley College", "president")),
        ("Keeper of the Seals", [claim("P1001", "Q1")], [], ("Keeper of the Seals", OFFICEHOLDER)),
        ("mayor", [], [claim("P1313", "Q10")], ("mayor", OFFICEHOLDER)),
        (None, [], [claim("P1313", "Q10")], ("Freedonia", "head of government")),
        (None, [claim("P1001", "Q1")], [], ("Q10", OFFICEHOLDER)),
    ],
)
def test_where_an_office_lands(build, label, office_claims, body_claims, timeline):
    body = entity("Q1", "Freedonia", claim("P1082", {"amount": "+5"}), *body_claims, aliases=["Free Republic"])
    store = build([body, entity("Q10", label, *office_claims), entity("Q100", "Ada", claim("P39", "Q10", "2001"))])
    assert [(fact.subject.name, fact.relation) for fact in store.facts_about("Q100")] == [timeline]


@pytest.mark.parametrize(
    ("scope", "label"),
    [("P642", "mayor"), ("P1001", "mayor of a place in Freedonia"), ("P2389", "mayor"), ("P108", "mayor")],
)
def test_a_generic_office_is_kept_apart_by_its_scope(build, scope, label):
    store = build(
        [
            entity("Q1", "Aton", claim("P1313", "Q10"), claim("P6", "Q100", "2001", "2005")),
            entity("Q2", "Beeton"),
            entity("Q10", label),
            entity("Q100", "Ada", claim("P39", "Q10", "2001-02-03", "2005", **{scope: "Q1"})),
            entity("Q101", "Bram", claim("P39", "Q10", "2002", **{scope: "Q2"})),
            entity("Q102", "Cora", claim("P39", "Q10", "2003")),
        ]
    )
    assert terms(store, "Q1", "mayor") == [("Ada", "2001-02-03", "2005")]
    assert terms(store, "Q2", "mayor") == [("Bram", "2002", "open")]
    assert store.declaration("Q10", OFFICEHOLDER).seats == MANY


def test_offices_with_one_name_do_not_share_a_timeline(build):
    offices = [entity(office, "Mayor of Portland") for office in ("Q10", "Q11")]
    store = build([*offices, entity("Q100", "Ada", claim("P39", "Q10")), entity("Q101", "Bo", claim("P39", "Q11"))])
    assert sorted(fact.subject.id for fact in store.all_facts()) == ["Q10", "Q11"]


@pytest.mark.parametrize(
    ("label", "office_claims", "qualifiers", "seats"),
    [
        ("Member of the Diet of Freedonia", [], {}, MANY),
        ("Freedonian Senator", [], {}, MANY),
        (None, [], {"P768": "Q7"}, MANY),
        ("Captain Regent", [claim("P1342", {"amount": "+2"})], {}, 2),
        ("Keeper of the Seals", [], {}, None),
    ],
)
def test_seats(build, label, office_claims, qualifiers, seats):
    store = build(
        [entity("Q10", label, *office_claims), entity("Q100", "Ada", claim("P39", "Q10", "2001", **qualifiers))]
    )
    assert store.declaration("Q10", OFFICEHOLDER).seats == seats


def test_heads_from_before_an_office_existed_are_not_put_in_it(build):
    heads = [claim("P35", "Q100", "1804", "1814"), claim("P35", "Q101", "1990", "1995")]
    office = entity("Q10", "President of Freedonia", claim("P571", time("1848")))
    store = build([entity("Q1", "Freedonia", claim("P1906", "Q10"), *heads), office])
    assert terms(store, "Q1", "president") == [("Q101", "1990", "1995")]
    assert terms(store, "Q1", "head of state") == [("Q100", "1804", "1814"), ("Q101", "1990", "1995")]
    assert store.declaration("Q1", "president").roles == ()


def test_a_governor_general_is_not_made_monarch(build):
    heads = [claim("P35", "Q100", "1952"), claim("P35", "Q101", "1990", "1995")]
    queen = entity("Q100", "Ada", claim("P39", "Q10", "1952-02-06"))
    store = build(
        [entity("Q1", "Freedonia", claim("P1906", "Q10"), *heads), entity("Q10", "Monarch of Freedonia"), queen]
    )
    assert terms(store, "Q1", "monarch") == [("Ada", "1952-02-06", "open")]
    assert len(terms(store, "Q1", "head of state")) == 2


def test_a_territory_does_not_take_over_its_sovereigns_office(build):
    territory = entity("Q2", "Far Isles", claim("P1906", "Q10"), claim("P35", "Q100", "2001"))
    office = entity("Q10", "President of the Freedonian Republic", claim("P1001", "Q1"))
    store = build([territory, office, entity("Q100", "Ada", claim("P39", "Q10", "2001"))])
    assert timelines(store) == {("Far Isles", "head of state"), ("Freedonian Republic", "president")}


@pytest.mark.parametrize(
    ("held", "listed", "expected"),
    [
        ([("2001-03-12", "2009-05-04")], [("2001-03-13", "2009")], [("2001-03-12", "2009-05-04")]),
        ([("2001-03-12", None)], [("2001", "2009-05-04")], [("2001-03-12", "2009-05-04")]),
        ([(None, None)], [("2001", "2009")], [("2001", "2009")]),
        ([("2001", "2005"), ("2005", "2009")], [("2001", "2009")], [("2001", "2005"), ("2005", "2009")]),
        ([("2001", "2009")], [("2001", "2005"), ("2005", "2009")], [("2001", "2005"), ("2005", "2009")]),
        ([("2001", "2003"), ("2007", "2009")], [("2007", "2009")], [("2001", "2003"), ("2007", "2009")]),
        ([("2001", "2009")], [("2001", "2007")], [("2001", "2007"), ("2001", "2009")]),
    ],
)
def test_statements_merge_only_where_they_agree(build, held, listed, expected):
    country = entity("Q1", "Freedonia", claim("P1313", "Q10"), *(claim("P6", "Q100", *dates) for dates in listed))
    person = entity("Q100", "Ada", *(claim("P39", "Q10", *dates) for dates in held))
    store = build([country, person, entity("Q10", "Prime Minister of Freedonia")])
    assert [term[1:] for term in terms(store, "Q1", "prime minister")] == expected


def test_a_merged_tenure_is_known_only_as_far_as_it_was_published(build):
    office = entity("Q10", "Keeper", claim("P1308", "Q100", "2001"), modified="2005-01-01T00:00:00Z")
    person = entity("Q100", "Ada", claim("P39", "Q10", "2001-03-12", "2009"), modified="2010-01-01T00:00:00Z")
    files, options = ([office], [person]), {"published": "2001-01-01"}
    assert terms(build(*files, **options), "Q10", OFFICEHOLDER) == [("Ada", "2001-03-12", "2009")]
    assert terms(build(*files, **options, known_at="2006-01-01"), "Q10", OFFICEHOLDER) == [("Ada", "2001", "open")]


@pytest.mark.parametrize("series", [None, "wikidata"])
def test_a_later_revision_replaces_an_earlier_one(build, series):
    old = entity("Q1", "Acme", claim("P488", "Q10", "2001"), claim("P488", "Q11", "1990", "1995"))
    new = entity("Q1", "Acme", claim("P488", "Q10", "2002", "2008"))
    options = {"published": ["2005-01-01", "2010-01-01"], "series": series}
    assert terms(build([old], [new], **options), "Q1", "chairperson") == [("Q10", "2002", "2008")]
    then = terms(build([old], [new], **options, known_at="2006-01-01"), "Q1", "chairperson")
    assert then[-1] == ("Q10", "2001", "open")
    assert len(then) == (2 if series else 1)
