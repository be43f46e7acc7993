import csv
import io
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pyoxigraph
import pytest
import rdflib

import tkg
from tkg.sparql.errors import QueryTimeout
from tkg.sparql.querying import answer

COUNT_FACTS = "SELECT (COUNT(*) AS ?n) { ?f a tkg:Fact }"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }"
HOSTILE = '=1+1 [red]<b>$x$</b>\x1b]0;title\x07\x9b, "quoted"'
ECHO = f"SELECT ?text ?number ?date {{ VALUES (?text ?number ?date) {{ ({pyoxigraph.Literal(HOSTILE)} -5 '-0043') }} }}"


def test_the_starter_names_pascal_lamy_alone(run_tkg):
    done = run_tkg(
        "sparql", "holders-at", "--param", "office=WTO director-general", "--param", "at=2010-01-01", "--format", "csv"
    )
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [(row["holder"], row["certainty"]) for row in rows] == [("Pascal Lamy", "certain")]


def test_the_list_gives_every_query_with_its_parameters(run_tkg, capture):
    queries = {entry["name"]: entry for entry in run_tkg("sparql", "--list", "--json").json["queries"]}
    assert len(queries) >= 10
    assert [parameter["name"] for parameter in queries["holders-at"]["parameters"]] == ["office", "at"]
    assert "Who held an office on a day." in run_tkg("sparql", "--list").stdout


def test_each_form_has_a_default_for_pipes(run_tkg, capture):
    def piped(text):
        return run_tkg("sparql", "-", "--capture", capture, input=text).stdout

    assert piped(COUNT_FACTS) == "n\n18\n"
    assert piped("ASK { ?f tkg:acting true }") == "boolean\ntrue\n"
    graph = rdflib.Graph().parse(data=piped("CONSTRUCT WHERE { wd:Q900002 rdfs:label ?name }"), format="turtle")
    assert list(graph.objects()) == [rdflib.Literal("Ada Quill")]


def test_ask_has_a_truth_value(verifier):
    assert tkg.query("ASK { ?f tkg:acting true }", verifier=verifier)
    assert not tkg.query("ASK { ?f tkg:ordinal 99 }", verifier=verifier)


def test_a_table_shows_text_as_text(run_tkg, capture, verifier):
    table = run_tkg("sparql", ECHO, "--capture", capture, "--format", "table").stdout
    assert r"[red]<b>$x$</b>\u001b]0;title\u0007\u009b" in table
    assert "&lt;b&gt;$x$&lt;/b&gt;" in tkg.query(ECHO, verifier=verifier)._repr_html_()


def test_csv_cannot_run_as_a_formula(verifier):
    _, body = answer(ECHO, ["text/csv"], verifier=verifier)
    assert list(csv.reader(io.StringIO(body.decode())))[1] == [
        r"""'=1+1 [red]<b>$x$</b>\u001b]0;title\u0007\u009b, "quoted\"""".replace('\\"', '"'),
        "-5",
        "-0043",
    ]


@pytest.mark.parametrize("media_type", ["text/tab-separated-values", "application/sparql-results+json"])
def test_tsv_and_json_are_safe_and_lose_nothing(media_type, verifier):
    chosen, body = answer(ECHO, ["image/png", media_type], verifier=verifier)
    assert chosen == media_type
    assert not any(sign in body.decode() for sign in ("\x1b", "\x9b", '\n"='))
    (row,) = pyoxigraph.parse_query_results(body, pyoxigraph.QueryResultsFormat.from_media_type(media_type))
    assert [term.value for term in row] == [HOSTILE, "-5", "-0043"]


@pytest.mark.parametrize("media_type", ["application/n-triples", "application/ld+json", "application/rdf+xml"])
def test_a_graph_comes_in_the_format_asked_for(media_type, verifier):
    chosen, body = answer("CONSTRUCT WHERE { wd:Q900002 rdfs:label ?name }", [media_type], verifier=verifier)
    (quad,) = pyoxigraph.parse(body, pyoxigraph.RdfFormat.from_media_type(chosen))
    assert (chosen, quad.object.value) == (media_type, "Ada Quill")


def test_a_runaway_query_is_stopped(run_tkg, capture):
    done = run_tkg("sparql", RUNAWAY, "--capture", capture, "--timeout", "0.5", status=2)
    assert "stopped after 0.5 s" in done.stderr


def test_threads_share_one_new_cache_and_a_timeout_stops_only_its_own_query(verifier, tmp_path, monkeypatch):
    monkeypatch.setenv("TKG_CACHE", str(tmp_path))
    with ThreadPoolExecutor(4) as pool:
        runaway = pool.submit(answer, RUNAWAY, verifier=verifier, timeout=0.5)
        replies = list(pool.map(lambda _: answer(COUNT_FACTS, verifier=verifier)[1], range(3)))
    assert [json.loads(body)["results"]["bindings"][0]["n"]["value"] for body in replies] == ["18"] * 3
    assert isinstance(runaway.exception(), QueryTimeout)
    assert len(list((tmp_path / "sparql").iterdir())) == 1


def test_known_at_has_a_cache_of_its_own(capture, verifier):
    earlier = tkg.Verifier(capture, known_at="2025-07-01")
    counts = [tkg.query(COUNT_FACTS, verifier=one).rows[0]["n"] for one in (verifier, earlier)]
    assert counts == [18, 12]  # five facts come from the later source alone, and one needs both


def test_a_damaged_cache_is_built_again(verifier, tmp_path, monkeypatch):
    monkeypatch.setenv("TKG_CACHE", str(tmp_path))
    tkg.query(COUNT_FACTS, verifier=verifier)
    for file in tmp_path.glob("sparql/*/*.sst"):
        file.write_bytes(b"damaged")
    assert tkg.query(COUNT_FACTS, verifier=verifier).rows == [{"n": 18}]


def test_a_home_that_cannot_be_written_leaves_nothing_behind(run_tkg, capture, tmp_path):
    (tmp_path / "home").write_text("a file, which not even root can make a folder in")
    (tmp_path / "tmp").mkdir()
    env = {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "tmp"), "TKG_CACHE": "", "XDG_CACHE_HOME": ""}
    assert run_tkg("sparql", COUNT_FACTS, "--capture", capture, env=env).stdout == "n\n18\n"
    assert os.listdir(tmp_path / "tmp") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["career", "--param", "person"], "is not NAME=VALUE"),
        (["ASK {}", "--format", "turtle"], "Only CONSTRUCT and DESCRIBE"),
        (["ASK {}", "--timeout", "0"], "above 0"),
        (["ASK {}", "--grace", "30d"], "No such option"),
    ],
)
def test_bad_usage(arguments, message, run_tkg, capture):
    assert message in run_tkg("sparql", *arguments, "--capture", capture, status=2).stderr
