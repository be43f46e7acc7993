import json
import re
from pathlib import Path

import pytest
import rdflib

import tkg
from tkg.capture.opening import open_capture, open_captures
from tkg.capture.vocabulary import NAMESPACE
from tkg.sparql import rdf
from tkg.sparql.library import named_queries
from tkg.sparql.querying import reply_to, standalone_text
from tkg.sparql.rdf import write_rdf
from tkg.sparql.terms import TERMS, shortened

FILES = {"turtle": "facts.ttl", "ntriples": "facts.nt", "jsonld": "facts.jsonld"}
PARAMETERS = {
    "office": "president of Freedonia",
    "person": "Bram Otter",
    "at": "2010-06-01",
    "from": "2003",
    "to": "2012",
    "event": "winner of the Veridia Cup",
    "series": "revenue of Acme",
    "fact": "otter-1",
}


def rebuilt(file, cut="2025-12-31"):
    return tkg.build_capture(file, file.parent / "again", cut=cut, published=cut, licence="CC0-1.0").folder


def contents(folder):
    store = open_capture(folder).store
    facts = sorted(store.all_facts(), key=lambda fact: fact.id)
    return {
        "facts": facts,
        "names": [store.names(entity.id) for fact in facts for entity in (fact.subject, fact.object)],
        "declarations": [store.declaration(fact.subject.id, fact.relation) for fact in facts],
        "sources": [store.source(source) for fact in facts for source in fact.sources],
    }


@pytest.mark.parametrize("format", FILES)
def test_an_export_loads_back_to_the_same_facts(format, capture, tmp_path, monkeypatch):
    monkeypatch.setattr(rdf, "_BYTES_AT_ONCE", 9000)  # so that nodes are split between batches, as in a large export
    write_rdf(open_capture(capture), tmp_path / FILES[format], format)
    assert contents(rebuilt(tmp_path / FILES[format])) == contents(capture)


@pytest.mark.parametrize("format", FILES)
def test_shapes_editions_and_named_periods_load_back(format, shaped, tmp_path):
    write_rdf(open_capture(shaped), tmp_path / FILES[format], format)
    again = rebuilt(tmp_path / FILES[format])
    assert contents(again) == contents(shaped)
    assert [period.name for period in open_capture(again).store.periods()] == ["Long Winter"]


@pytest.mark.parametrize("format", FILES)
def test_odd_text_and_dates_survive(format, capture_of, tmp_path):
    rows = [
        {"subject": 'A "b" <c> \\ 100% #', "relation": "motto/of", "object": "é\u2028\x1b 漢 '''", "id": "a b/c#d>"},
        {"subject": "Mu", "relation": "king", "object": "Og", "start": "-12000", "end": "0000-02-29"},
        {"subject": "Mu", "relation": "king", "object": "Ug", "start": "1980s", "published": "2020-02-02"},
        {"subject": "Mu", "relation": "queen", "object": "Ig", "start": "1990", "published": "2020"},
        {"subject": "Mu", "relation": "judge", "object": "Ag", "start": "2020", "end": "2031", "scheduled": "true"},
    ]
    capture = capture_of(rows)
    write_rdf(open_capture(capture), tmp_path / FILES[format], format)
    assert contents(rebuilt(tmp_path / FILES[format])) == contents(capture)


@pytest.mark.parametrize("format", FILES)
def test_the_command_writes_the_same_bytes_each_time(format, run_tkg, capture, tmp_path):
    file = tmp_path / FILES[format]
    done = run_tkg("capture", "export", capture, "--format", format, "-o", file, env={"PYTHONHASHSEED": "7"})
    write_rdf(open_capture(capture), tmp_path / "other", format)
    assert file.read_bytes() == (tmp_path / "other").read_bytes()
    assert "Failed to convert" not in done.stderr


def test_two_entities_that_claim_one_wikidata_item_stay_apart(capture_of, tmp_path):
    (tmp_path / "names.csv").write_text("name,wikidata\nOg,Q1\nUg,Q1\n")
    rows = [{"subject": "Mu", "relation": "king", "object": king, "start": "1900"} for king in ("Og", "Ug")]
    capture = capture_of(rows, tmp_path / "names.csv")
    same = tkg.query("SELECT ?king { ?king owl:sameAs wd:Q1 } ORDER BY ?king", verifier=tkg.Verifier(capture))
    assert [row["king"] for row in same.rows] == ["urn:tkg:entity:name:og", "urn:tkg:entity:name:ug"]
    write_rdf(open_capture(capture), tmp_path / "facts.nt", "ntriples")
    assert contents(rebuilt(tmp_path / "facts.nt")) == contents(capture)


def test_a_remote_context_is_never_fetched(listener, tmp_path):
    file = tmp_path / "facts.jsonld"
    file.write_text(json.dumps({"@context": [{"tkg": NAMESPACE}, listener], "@id": "urn:x", "tkg:id": "x"}))
    with pytest.raises(tkg.TkgError, match=r"facts\.jsonld"):
        rebuilt(file)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('tkg:start "1990-01-20"', 'tkg:start "soon"', "'soon' is not a date"),
        ('tkg:start "1990-01-20"', 'tkg:start "1990", "1991"', "2 values of tkg:start"),
        ('tkg:start "1990-01-20"', "tkg:start ;", r"facts\.ttl, line \d+: this is not valid RDF"),
        ("vocabulary:1#", "vocabulary:2#", "version 2 of the vocabulary"),
    ],
)
def test_a_damaged_export_is_refused(old, new, message, capture, tmp_path):
    file = tmp_path / "facts.ttl"
    write_rdf(open_capture(capture), file, "turtle")
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(tkg.TkgError, match=message):
        rebuilt(file)


def test_to_rdflib_keeps_precision_in_owl_time_and_is_right_before_the_common_era(verifier):
    graph = tkg.to_rdflib(verifier=verifier)
    ends = graph.query(
        "SELECT ?year { ?f tkg:object wd:Q900002 ; time:hasTime/time:hasBeginning/time:inXSDgYear ?year }"
    )
    assert [str(year) for (year,) in ends] == ["2010"]
    kings = graph.query(
        "SELECT ?who { ?f tkg:object/rdfs:label ?who ; tkg:latestEndDay ?d FILTER(?d < 0) } ORDER BY ?d"
    )
    assert [str(who) for (who,) in kings] == ["Numa Elder", "Tullus Younger"]
    assert (None, rdflib.URIRef(f"{NAMESPACE}amount"), rdflib.Literal("12.5", datatype=rdflib.XSD.decimal)) in graph


def test_every_term_of_the_vocabulary_is_documented(capture, shaped):
    root = Path(__file__).parents[2]
    manual = (root / "docs/sparql.md").read_text(encoding="utf-8")
    own = [term for term in TERMS if term.startswith("tkg:") and not term.endswith("Day")]
    assert {term for term in own if f"`{term}`" not in manual} == set()
    used = {shortened(str(name)) for name in tkg.to_rdflib(verifier=tkg.Verifier([capture, shaped])).predicates()}
    assert {name for name in used if not re.search(r":P\d+$", name)} <= set(TERMS)
    assert {name for name in named_queries() if f"`{name}`" not in manual} == set()


def test_every_named_query_gives_the_same_rows_on_a_real_server(on_oxigraph, capture, shaped):
    verifier = tkg.Verifier([capture, shaped])
    ask = on_oxigraph(open_captures([capture, shaped]))
    for query in named_queries().values():
        params = {one.name: PARAMETERS[one.name] for one in query.parameters if not one.optional}
        theirs = ask(standalone_text(query, params, verifier))
        assert theirs["results"]["bindings"], query.origin
        assert theirs == json.loads(reply_to(query, params, verifier, 30).body), query.origin
