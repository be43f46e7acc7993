import bz2
import gzip
import json

import pytest
import rdflib

from tests.ingest.wikidata.wikibase import (
    ENTITY,
    PRIME_MINISTERS,
    WORLD,
    built,
    claim,
    dump,
    entity,
    everything,
    terms,
    turtle,
)
from tkg.capture.opening import open_capture
from tkg.ingest.wikidata import dumps
from tkg.model import limits
from tkg.model.errors import TkgError
from tkg.model.fact import OFFICEHOLDER

REPLY = {"entities": {one["id"]: one for one in WORLD}}


def rdf(syntax):
    return rdflib.Graph().parse(data=turtle(WORLD), format="turtle").serialize(format=syntax)


FORMS = {
    "gzip in two members": lambda: (
        gzip.compress(dump(WORLD)[:900].encode()) + gzip.compress(dump(WORLD)[900:].encode())
    ),
    "bz2": lambda: bz2.compress(dump(WORLD).encode()),
    "slice with a trailing comma": lambda: dump(WORLD).replace("\n]\n", ",\n"),
    "windows": lambda: dump(WORLD).replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda: dump(WORLD).encode("utf-16"),
    "json lines": lambda: "\n".join(map(json.dumps, WORLD)),
    "sorted keys": lambda: "\n".join(json.dumps(one, sort_keys=True) for one in WORLD),
    "empty maps as lists": lambda: dump(WORLD).replace("{}", "[]"),
    "array on one line": lambda: json.dumps(WORLD),
    "indented array": lambda: json.dumps(WORLD, indent=2),
    "reply": lambda: json.dumps(REPLY),
    "indented reply": lambda: json.dumps(REPLY, indent=1),
    "turtle": lambda: turtle(WORLD),
    "turtle with old line ends": lambda: turtle(WORLD).replace("\n", "\r"),
    "n-triples": lambda: rdf("nt"),
    "rdf/xml": lambda: rdf("xml"),
    "json-ld": lambda: rdf("json-ld"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_facts(build, form):
    store = build(FORMS[form]())
    assert terms(store, "Q1", "prime minister") == PRIME_MINISTERS
    assert everything(store) == everything(build(WORLD))


def test_a_second_pass_finds_labels_before_and_after_their_use(build):
    company = entity("Q1", "Acme", claim("P169", "Q10", "2001", "2005"), claim("P169", "Q11", "2005"))
    store = build([entity("Q10", "Ann"), entity("Q12", "Unused"), company], [entity("Q11", "Bo")], relations=["P169"])
    assert [name for name, *_ in terms(store, "Q1", "chief executive officer")] == ["Ann", "Bo"]
    assert store.entity("Q12") is None


def test_processes_give_the_same_capture(tmp_path, monkeypatch):
    monkeypatch.setattr(dumps, "_BATCH_BYTES", 500)
    (tmp_path / "dump.json").write_text(dump(WORLD))
    for jobs in (1, 2):
        built(tmp_path / "dump.json", tmp_path / str(jobs), jobs=jobs)
    assert open_capture(tmp_path / "1").id == open_capture(tmp_path / "2").id


def test_a_dask_cluster_gives_the_same_capture(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(dumps, "_BATCH_BYTES", 500)
    (tmp_path / "dump.json").write_text(dump(WORLD))
    settings = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    with distributed.LocalCluster(n_workers=2, **settings) as cluster:
        built(tmp_path / "dump.json", tmp_path / "cluster", scheduler=cluster.scheduler_address)
    built(tmp_path / "dump.json", tmp_path / "alone")
    assert open_capture(tmp_path / "cluster").id == open_capture(tmp_path / "alone").id


def test_damaged_lines_are_listed_or_skipped(build):
    lines = dump([*WORLD, entity("Q7", "Cut"), entity("Q8", "Odd", claims={"P39": [{"rank": "normal"}]})]).split("\n")
    lines[10] = lines[10][:30]
    with pytest.raises(TkgError, match=r"(?s)line 11.*not valid JSON.*line 12.*lacks 'mainsnak'"):
        build("\n".join(lines))
    assert terms(build("\n".join(lines), skip_bad_rows=True), "Q1", "prime minister") == PRIME_MINISTERS


def test_a_damaged_line_that_holds_a_needed_label_is_listed(build):
    text = dump([entity("Q1", "Acme", claim("P169", "Q10")), entity("Q10", "Ann")])
    with pytest.raises(TkgError, match=r"line 3.*not valid JSON"):
        build(text.replace('"Ann"', '"Ann",'))


def test_a_line_over_the_limit_is_refused(build, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 2000)
    with pytest.raises(TkgError, match="line 3: the line is over"):
        build([entity("Q1", "Acme"), entity("Q2", "x" * 3000)])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(dump(WORLD).encode())[:-40], "damaged or cut short"),
        (json.dumps(REPLY, indent=1)[:-500], "not valid JSON"),
        ('{"error": {"code": "maxlag"}}', "the API's error 'maxlag'"),
        (turtle(WORLD) + "wd:Q1 p:P6 oops:x .", r"line \d+: this is not valid RDF"),
        (turtle(WORLD)[:-30], "not valid RDF"),
        ('{"head": {"vars": ["item"]}, "results": {"bindings": [{"item": \nSPARQL-QUERY: queryStr=', "not valid JSON"),
    ],
    ids=range(6),
)
def test_a_broken_file_is_refused(build, content, message):
    with pytest.raises(TkgError, match=message):
        build(content)


@pytest.mark.parametrize(
    "context", ["context.json", [{}, "context.json"], {"@import": "context.json"}, {"a": {"@context": "context.json"}}]
)
def test_a_json_ld_context_is_never_loaded(build, context):
    with pytest.raises(TkgError, match="a build fetches nothing"):
        build(json.dumps({"@context": context, "@id": f"{ENTITY}Q1"}))


def results(*rows):
    def cell(value):
        if value.startswith(("Q", "http")):
            return {"type": "uri", "value": value if value.startswith("http") else ENTITY + value}
        datatype = {"datatype": "http://www.w3.org/2001/XMLSchema#dateTime"} if value.endswith("Z") else {}
        return {"type": "literal", "value": value} | datatype

    bindings = [{name: cell(value) for name, value in row.items()} for row in rows]
    return json.dumps({"head": {"vars": list(rows[0])}, "results": {"bindings": bindings}})


def test_query_results_of_one_office(build):
    first = {
        "item": "Q100",
        "itemLabel": "Ada",
        "start_date": "2001-01-01T00:00:00Z",
        "end_date": "2009-05-04T00:00:00Z",
    }
    rows = [
        first | {"prev": "Q7"},
        first | {"prev": "Q8"},
        {"item": "Q101", "start_date": "2010-01-01T00:00:00Z", "start_precision": "11", "nature": "Q4676846"},
        {
            "item": "Q102",
            "start_date": "1990-03-01T00:00:00Z",
            "end_date": "http://www.wikidata.org/.well-known/genid/1",
        },
        {"item": "Q103", "rank": "http://wikiba.se/ontology#DeprecatedRank"},
    ]
    store = build(results(*rows), names=["Q10-query.json"])
    expected = [("Q102", "1990-03", "unknown"), ("Ada", "2001", "2009-05-04"), ("Q101", "2010-01-01", "open")]
    assert terms(store, "Q10", OFFICEHOLDER) == expected
    assert store.facts_about("Q101")[0].acting


def test_query_results_name_their_office_or_relation(build):
    row = {"person": "Q100", "personLabel": "Ada", "start": "2001-03-12T00:00:00Z"}
    [fact] = build(results(row | {"position": "Q10", "positionLabel": "Mayor of Aton"})).all_facts()
    assert (fact.subject.name, fact.relation, fact.object.name) == ("Aton", "mayor", "Ada")
    [fact] = build(results(row | {"company": "Q1"}), relations=["CEO"]).all_facts()
    assert (fact.subject.id, fact.relation, fact.object.name) == ("Q1", "chief executive officer", "Ada")
    with pytest.raises(TkgError, match=r"select the office as \?office"):
        build(results(row))


def test_a_misspelt_date_in_query_results_is_refused(build):
    with pytest.raises(TkgError, match="'2001/03/12T00:00:00Z', which is not a date"):
        build(results({"person": "Q100", "office": "Q10", "start": "2001/03/12T00:00:00Z"}))
