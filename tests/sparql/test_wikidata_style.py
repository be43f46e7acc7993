import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Store

import tkg
from tkg.capture.opening import open_capture
from tkg.sparql.cache import store_of
from tkg.sparql.dialect import in_plain_sparql, without_label_service
from tkg.sparql.emptiness import why_empty
from tkg.sparql.library import Query
from tkg.sparql.querying import reply_to, standalone_text

NAMES = "name,wikidata\nVeridia,Q1\nAda Quill,Q2\nBen Orr,Q3\nAcme,Q5\nPrime Minister of Veridia,Q9\n"
OFFICES = "subject,relation,role,office\nVeridia,prime minister,head of government,Prime Minister of Veridia\n"
FACTS = """subject,relation,object,start,end,ordinal
Veridia,prime minister,Ada Quill,2010,2015-06-15,1
Veridia,prime minister,Cy Dole,2015-06-15,unknown,2
Veridia,prime minister,Ben Orr,2019-02-01,,3
Ada Quill,employer,Acme,2016-01-04,2018-01-04,
"""
LABELS = 'SERVICE wikibase:label { bd:serviceParam wikibase:language "[AUTO_LANGUAGE],en". }'
TERMS = f"""SELECT ?personLabel ?start ?end WHERE {{
  ?person p:P39 ?held . ?held ps:P39 wd:OFFICE ; pq:P580 ?start .
  OPTIONAL {{ ?held pq:P582 ?end FILTER(isLiteral(?end)) }}
  {LABELS}
}} ORDER BY ?start"""


@pytest.fixture(scope="module")
def veridia(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wikidata-style")
    for name, table in (("names", NAMES), ("offices", OFFICES), ("facts", FACTS)):
        (folder / f"{name}.csv").write_text(table)
    dated = {"cut": "2025-12-31", "published": "2025-06-30", "licence": "CC0-1.0"}
    return tkg.build_capture(sorted(folder.glob("*.csv")), folder / "capture", **dated).folder


@pytest.fixture(scope="module")
def ask(veridia):
    verifier = tkg.Verifier(veridia)
    return lambda text: tkg.query(text, verifier=verifier)


def rows(result):
    return [tuple(row.values()) for row in result.rows]


def test_terms_are_statements_with_qualifiers(ask):
    assert rows(ask(TERMS.replace("OFFICE", "Q9"))) == [
        ("Ada Quill", "2010-01-01T00:00:00Z", "2015-06-15T00:00:00Z"),
        ("Cy Dole", "2015-06-15T00:00:00Z", None),
        ("Ben Orr", "2019-02-01T00:00:00Z", None),
    ]


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("wd:Q1 wdt:P6 ?x", ["Ben Orr"]),
        ("?x wdt:P39 wd:Q9", ["Ben Orr"]),
        ("?x p:P39 ?s FILTER NOT EXISTS { ?s pq:P582 [] }", ["Ben Orr"]),
        ("wd:Q9 p:P1308 [ ps:P1308 ?x ; pq:P1545 '2' ]", ["Cy Dole"]),
        ("?x p:P39/pqv:P580/wikibase:timePrecision 9", ["Ada Quill"]),
        ('?who rdfs:label "Ada Quill"@en ; p:P108/ps:P108 ?x', ["Acme"]),
        ("wd:Q1 wdt:P6 ?who OPTIONAL { ?who wdt:P108 ?x }", [None]),
        ('?x p:P39/pq:P580 ?a FILTER(?a > "2016-01-01"^^xsd:dateTime)', ["Ben Orr"]),
        ('?x p:P39/pq:P580 ?a FILTER(?a > "2016-01-01"^^xsd:date)', ["Ben Orr"]),
        ('?x p:P39/tkg:latestStart ?a FILTER(?a > "2016-01-01"^^xsd:date)', ["Ben Orr"]),
        ("wd:Q1 wdt:P6 [] BIND(wd:Q404 AS ?x)", ["Q404"]),
    ],
)
def test_patterns_that_wikidatas_users_write(ask, pattern, found):
    assert [row["xLabel"] for row in ask(f"SELECT ?xLabel {{ {LABELS} {pattern} }}").rows] == found


@pytest.mark.parametrize(
    "labelled",
    [
        "?x rdfs:label ?name",
        '?x rdfs:label ?name FILTER(LANG(?name) = "en")',
        "?x rdfs:label ?name FILTER langMatches(lang(?name), 'EN')",
        '?x rdfs:label ?name FILTER(LANG(?name) IN ("", "en"))',
        'SERVICE wikibase:label { bd:serviceParam wikibase:language "en" . ?x rdfs:label ?name } .',
    ],
)
def test_however_a_label_is_asked_for_there_is_one(ask, labelled):
    assert rows(ask(f"SELECT ?name {{ wd:Q1 wdt:P6 ?x . {labelled} }}")) == [("Ben Orr",)]


def test_a_fault_after_the_label_service_keeps_its_place(ask):
    text = f"SELECT * {{ ?a ?b ?c\n{LABELS} ?a }}"
    with pytest.raises(tkg.TkgError, match=f"line 2, column {len(LABELS) + 5}: syntax error"):
        ask(text)


def test_any_other_service_is_still_refused(ask, listener):
    for text in (
        f"SELECT * {{ {LABELS} SERVICE <{listener}> {{ ?a ?b ?c }} }}",
        f"PREFIX wikibase: <{listener}> SELECT * {{ {LABELS} }}",
    ):
        with pytest.raises(tkg.TkgError, match="SERVICE is refused"):
            ask(text)


@pytest.mark.parametrize(
    ("pattern", "note"),
    [
        ("?f tkg:earliestStrat ?x", "The view has no tkg:earliestStrat; the nearest is tkg:earliestStart."),
        ("?f tkg:label ?x", "the nearest is rdfs:label."),
        ("?f tkg:edition ?x", "Nothing in this capture has tkg:edition."),
        ("?x wdt:P31 wd:Q2", "no statement with wdt:P31"),
        ("?x wdt:P39 wd:Q404", "nothing with the id Q404"),
        ("?x wdt:P108 ?y", "No P108 statement holds at the cut; p:P108/ps:P108"),
        ('?x rdfs:label "ada quil"', 'Nothing has the label "ada quil"; the nearest is "Ada Quill".'),
        ('?x rdfs:label "Ada Quil"@en', 'the nearest is "Ada Quill".'),
        ('?x tkg:relation ?r FILTER(?r = "Prime Minister")', 'the nearest is "prime minister".'),
        ('?x pq:P580 ?a FILTER(?a < "2020-01-01")', "pq:P580 gives an xsd:dateTime, which never compares with text"),
        ('?x tkg:latestEnd ?a FILTER("2020-01-01"^^xsd:dateTime >= ?a)', "which never compares with an xsd:dateTime"),
        ("?x tkg:latestEnd ?a FILTER(?a <= NOW())", "tkg:latestEnd gives an xsd:date, which never compares"),
        ("?x tkg:start ?a FILTER(?a > 2000)", "use tkg:earliestStart, which is an xsd:date."),
        ("?x tkg:start ?a FILTER(YEAR(?a) = 2010)", "tkg:start is text, which YEAR() cannot read"),
    ],
)
def test_an_empty_result_says_why(ask, pattern, note):
    result = ask(f"SELECT * {{ {pattern} }}")
    [said] = result.notes
    assert (result.rows, note in said) == ([], True), said


def test_a_sound_query_that_finds_nothing_gets_no_excuse(ask):
    pattern = '?x pq:P580 ?a OPTIONAL { ?x pq:P1 ?b } FILTER(?a < "1900-01-01T00:00:00Z"^^xsd:dateTime)'
    result = ask(f"PREFIX ex: <urn:example:> SELECT * {{ {pattern} }}")
    assert (result.rows, result.notes) == ([], [])


PIECES = [
    LABELS,
    "SERVICE wikibase:label {",
    *[
        "{",
        "}",
        "(",
        ")",
        "=",
        "<",
        "^^",
        ".",
        "?x",
        "?xLabel",
        "pq:P580",
        "rdfs:label",
        "xsd:date",
        "@en",
        "@",
        "<a>",
        "1",
    ],
]
PIECES += ['"2020-01-01"', '"', "'en'", "LANG", "YEAR", "NOW", "OPTIONAL", "CONSTRUCT", "PREFIX", "nope:x", "tkg:start"]


@pytest.fixture(scope="module")
def store(veridia):
    return Store.read_only(str(store_of(open_capture(veridia))))


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_any_text_can_be_rewritten_and_explained(store, words):
    text = f"SELECT * {{ {words} }}"
    assert len(without_label_service(text)) == len(text)
    assert all(note.endswith(".") for note in why_empty(store, in_plain_sparql(text), {}))


def test_the_reason_goes_to_standard_error(run_tkg, capture_of):
    capture = capture_of([{"subject": "Mu", "relation": "king", "object": "Og", "start": "1900"}])
    done = run_tkg("sparql", "SELECT ?x { ?x p:P39 [ pq:P580 ?a ] }", "--capture", capture)
    assert done.stdout == "x\n"
    assert done.stderr.startswith("Nothing matched. No fact here has Wikidata ids")


def test_the_export_answers_the_same_on_a_real_server(on_oxigraph, veridia):
    query, verifier = Query("query", TERMS.replace("OFFICE", "Q9")), tkg.Verifier(veridia)
    theirs = on_oxigraph(open_capture(veridia))(standalone_text(query, {}, verifier))
    assert theirs == json.loads(reply_to(query, {}, verifier, 30).body)


def test_real_entities_give_the_right_terms_here_and_on_a_real_server(on_oxigraph, public_data, tmp_path):
    files = sorted((public_data / "wikidata" / "entities").iterdir())
    dated = {"cut": "2026-12-01", "published": "2026-12-01", "licence": "CC0-1.0"}
    folder = tkg.build_capture(files, tmp_path / "capture", **dated).folder
    query, verifier = Query("query", TERMS.replace("OFFICE", "Q218295")), tkg.Verifier(folder)
    assert [
        (name, start[:10], end and end[:10]) for name, start, end in rows(tkg.query(query.text, verifier=verifier))
    ] == [
        ("Vladimir Putin", "2000-05-07", "2008-05-07"),
        ("Vladimir Putin", "2012-05-07", None),
    ]
    theirs = on_oxigraph(open_capture(folder))(standalone_text(query, {}, verifier))
    assert theirs == json.loads(reply_to(query, {}, verifier, 30).body)
