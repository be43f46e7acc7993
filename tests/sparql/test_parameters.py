from datetime import date

import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tkg
from tkg.sparql.binding import function_of, standalone, with_functions

ADA = "http://www.wikidata.org/entity/Q900002"


@pytest.mark.parametrize(
    ("text", "params", "expected"),
    [
        ("SELECT (COUNT(*) AS ?n) { ?f tkg:object $person }", {"person": "Ada Quill"}, [2]),
        ("SELECT ?n { { SELECT (COUNT(*) AS ?n) { ?f tkg:object $person } } }", {"person": "wd:Q900002"}, [2]),
        ("SELECT ?person {}", {"person": "Adelaide Quill"}, [ADA]),
        (
            "SELECT ?o { ?f tkg:object ?o } GROUP BY ?o HAVING(COUNT(*) = $n && ?o = $x)",
            {"n": 2, "x": f"<{ADA}>"},
            [ADA],
        ),
        ("SELECT ?x { { BIND($a AS ?x) } UNION { BIND(?a + 1 AS ?x) } } ORDER BY ?x", {"a": "1.5"}, [1.5, 2.5]),
        ("SELECT (YEAR($day) AS ?y) {}", {"day": date(2010, 1, 2)}, [2010]),
        ("SELECT (YEAR($day) AS ?y) {}", {"day": "-0043-03-15"}, [-43]),
        ("SELECT $v {}", {"v": '"12"'}, ["12"]),
        ("SELECT $v {}", {"v": True}, [True]),
        ("# @param v text\nSELECT $v {}", {"v": "<urn:x>"}, ["<urn:x>"]),
        ("CONSTRUCT { $person a $v } WHERE {}", {"person": "Ada Quill", "v": "x"}, [ADA]),
        ("CONSTRUCT WHERE { ?s rdfs:label $name }", {"name": "Ada Quill"}, [ADA]),
    ],
)
def test_a_parameter_reaches_every_part_of_a_query(text, params, expected, verifier):
    result = tkg.query(text, params, verifier=verifier)
    assert [row[result.columns[0]] for row in result.rows] == expected


def test_describe(verifier):
    rows = tkg.query("DESCRIBE $person", {"person": "Ada Quill"}, verifier=verifier).rows
    own = {row["object"] for row in rows if "wikidata.org/prop/" not in row["predicate"]}
    assert own == {"Ada Quill", "Adelaide Quill", "Q900002", "entity", "name:ada-quill"}


def test_a_value_cannot_add_to_the_query(verifier, listener):
    value = f'x" }} SERVICE <{listener}> {{ ?s ?p ?o }} #'
    assert tkg.query("SELECT $v {}", {"v": value}, verifier=verifier).rows == [{"v": value}]


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_arrives_unchanged_whether_bound_or_written_out(text):
    query, value = "SELECT ?x { { BIND($v AS ?x) } }", pyoxigraph.Literal(text)
    store = pyoxigraph.Store()
    bound = store.query(with_functions(query, ["v"]), custom_functions={function_of("v"): lambda: value})
    assert [row["x"] for row in (*bound, *store.query(standalone(query, {"v": value})))] == [value, value]


@pytest.mark.parametrize(
    ("query", "params", "message"),
    [
        ("holders-at", {"at": "2010-01-01"}, "needs --param office="),
        ("holders-at", {"ofice": "x"}, r"no variable \$ofice; it takes office, at"),
        ("career", {"person": "Ada Quill", "start": "1990"}, r"no variable \$start; it takes person"),
        ("holders-at", {"office": "president of Freedonia", "at": "2010"}, "more than one day"),
        ("holders-at", {"office": "president of Freedonia", "at": "2010-02-30"}, "parameter at: .*2010-02-30"),
        ("timeline", {"office": "president of Atlantis"}, "parameter office: .*Atlantis"),
        (
            "holders-during",
            {"office": "president of Freedonia", "from": "2022", "to": "2010"},
            "from=2022 is after to=2010",
        ),
        ("holders-during", {"office": "king of Latium", "from": "600 BC", "to": "700 BC"}, "swap them"),
        ("timeline", {"office": "Harbour Bank"}, "could mean 2 timelines"),
        ("career", {"person": "Nobody Atall"}, "parameter person: .*Nobody Atall"),
        ("provenance", {"fact": "no-such-fact"}, "no fact with the id 'no-such-fact'"),
        ("holder-at", {}, "did you mean holders-at"),
        ("SELECT ?x { BIND(1 AS ?x) }", {"x": 2}, "sets x itself"),
        ("# @param x colour\nSELECT ?x {}", {"x": 2}, "has the kind 'colour'"),
    ],
)
def test_a_bad_parameter_is_named(query, params, message, verifier):
    with pytest.raises(tkg.TkgError, match=message):
        tkg.query(query, params, verifier=verifier)


def test_namesakes_are_told_apart_by_id(capture_of):
    rows = [
        {"subject": land, "relation": "president", "object": "Jo Wren", "object_id": land.lower(), "start": "2001"}
        for land in ("Aldmark", "Brenholm")
    ]
    verifier = tkg.Verifier(capture_of(rows))
    with pytest.raises(tkg.TkgError, match=r"id 'aldmark'.*id 'brenholm'"):
        tkg.query("career", {"person": "Jo Wren"}, verifier=verifier)
    career = tkg.query("career", {"person": "brenholm"}, verifier=verifier)
    assert [row["office"] for row in career.rows] == ["president of Brenholm"]
