import pytest

import tkg


@pytest.fixture(scope="module")
def rows(shaped):
    verifier = tkg.Verifier(shaped)
    return lambda query, params=None: [tuple(r.values()) for r in tkg.query(query, params, verifier=verifier).rows]


def test_winners(rows):
    assert sorted(rows("winners", {"event": "Veridia Cup", "from": "2011"})) == [
        ("2011|XIII", "Blues", "2011-05-01"), ("2011|XIII", "Greens", "2011-05-01"), ("2012|XIV", "Reds", "2012"),
    ]  # fmt: skip


def test_a_title_with_several_timelines_means_its_winners(capture_of):
    final = {"subject": "Mu Cup", "start": "2010-05-01", "edition": "2010"}
    cup = capture_of(
        [{**final, "relation": "winner", "object": "Og"}, {**final, "relation": "runner-up", "object": "Ug"}]
    )
    assert [row["winner"] for row in tkg.query("winners", {"event": "Mu Cup"}, verifier=tkg.Verifier(cup)).rows] == [
        "Og"
    ]


def test_a_series_has_values_that_compare_whatever_their_scale(rows):
    assert [(row[0], row[3]) for row in rows("series", {"series": "revenue of Acme"})] == [
        ("2010", 1.2e9), ("2011", 1.45e9),
    ]  # fmt: skip
    assert [row[3:5] for row in rows("series", {"series": "Veridia", "from": "2012"})] == [(2.5, "%")]


def test_changes_between_two_dates(rows):
    assert [(date, *rest) for date, _, *rest in rows("changes", {"from": "2011-03", "to": "2012-06"})] == [
        ("2011-03-01", "began", "2.5%", "certain"),
        ("2011-04-01", "ended", "Long Winter", "certain"),
        ("2011-05-01", "decided", "Blues", "certain"),
        ("2011-05-01", "decided", "Greens", "certain"),
        ("2012", "decided", "Reds", "possible"),
    ]
    assert len(rows("changes", {"from": "2011", "to": "2012", "subject": "Veridia"})) == 1


def test_events_figures_and_periods_are_no_offices(rows):
    assert rows("SELECT * { { ?x a tkg:Office } UNION { ?x tkg:follows/tkg:edition ?y } }") == []
    assert rows(
        "SELECT ?start { [] tkg:subject [ a tkg:Period ; skos:altLabel 'Big Freeze' ] ; tkg:start ?start }"
    ) == [("2010-11-01",)]


def test_several_captures_are_one_view_that_names_its_parts(capture, shaped):
    both = tkg.Verifier([capture, shaped])
    parts = tkg.query("SELECT ?label { ?set a tkg:Capture ; dcterms:hasPart/rdfs:label ?label }", verifier=both)
    assert {row["label"] for row in parts.rows} == {tkg.Verifier(one).capture for one in (capture, shaped)}
    assert tkg.query("ASK { ?a rdfs:label 'Reds' . ?b rdfs:label 'Ada Quill' }", verifier=both)


def test_xml_keeps_the_control_characters_that_it_can(shaped):
    from pyoxigraph import QueryResultsFormat, parse_query_results

    from tkg.sparql.querying import answer

    _, body = answer('SELECT ("a\\u007fb\\u202e" AS ?x) {}', ["application/xml"], verifier=tkg.Verifier(shaped))
    [row] = parse_query_results(body, QueryResultsFormat.XML)
    assert (row["x"].value, body.isascii()) == ("a\x7fb\u202e", True)
