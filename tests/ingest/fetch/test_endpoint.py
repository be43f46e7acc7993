import json
from urllib.request import Request, urlopen

import pytest

from tests.ingest.wikidata.wikibase import PRIME_MINISTERS, built, terms
from tkg.capture.opening import open_capture
from tkg.ingest.fetch import queries
from tkg.model.errors import TkgError

CEO = "chief executive officer"


def test_two_commands_close_a_gap(run_tkg, endpoint, tmp_path):
    (tmp_path / "missing.txt").write_text("# not covered\n\nprime minister of Freedonia\nQ99  # 3 rows\nAtlantis\n")
    done = run_tkg("capture", "fetch", "missing.txt", "--endpoint", endpoint, "-o", "new", "--json", cwd=tmp_path)
    assert [(match["target"], match["id"]) for match in done.json["matches"]] == [
        ("Q99", "Q99"),
        ("prime minister of Freedonia", "Q10"),
    ]
    assert done.json["not_found"] == ["Atlantis"]
    run_tkg("capture", "build", "new", "-o", "capture", cwd=tmp_path)
    capture = open_capture(tmp_path / "capture")
    assert terms(capture.store, "Q1", "prime minister") == PRIME_MINISTERS
    assert terms(capture.store, "Q2", CEO) == [("Eli Marsh", "2018-07-09", "open")]
    [source] = capture.sources()
    assert (source.url, source.published, source.licence) == (endpoint, done.json["cut"], "unknown")


@pytest.mark.parametrize("target", ["Freedonia", "the free republic", "Q1", "q10", "https://www.wikidata.org/wiki/Q10"])
def test_a_body_leads_to_its_offices_and_an_office_to_its_body(fetched, captured, endpoint, target):
    fetched(target, endpoint=endpoint)
    store = captured()
    assert terms(store, "Q1", "prime minister") == PRIME_MINISTERS
    assert store.declaration("Q1", "prime minister").roles == ("head of government",)
    assert [fact.object.name for fact in store.facts("Q100", "date of death")] == ["2015-02-03"]
    assert "B. Oake" in store.names("Q101")


def test_a_generic_office_brings_only_the_best_known_towns_holders(fetched, captured, endpoint):
    assert [match.id for match in fetched("mayor of Aton", endpoint=endpoint).matches] == ["Q3"]
    store = captured()
    assert terms(store, "Q3", "mayor") == [("Fay Lund", "2011-06-02", "open")]
    assert store.entity("Q107") is None


def test_a_name_is_only_ever_text(fetched, endpoint):
    names = ['Acme "Rockets" \\ Co', 'x"@en } ?item ?a ?b . VALUES ?z { "y', "\\u0022 }"]
    done = fetched(*names, endpoint=endpoint)
    assert ([match.id for match in done.matches], done.not_found) == (["Q2"], names[1:])


def test_the_world_leaders_recipe(fetched, captured, endpoint):
    fetched("world-leaders", endpoint=endpoint)
    store = captured()
    assert store.label.startswith("world-leaders@")
    assert terms(store, "Q1", "prime minister") == PRIME_MINISTERS
    assert terms(store, "Q5", "secretary-general") == [("Hana Roe", "2016", "2999")]
    assert store.facts_about("Q108")[0].end_kind == "open"
    assert "population" not in store.relations()
    assert store.entity("Q3") is None


def test_results_are_paged(fetched, captured, endpoint, monkeypatch):
    monkeypatch.setattr(queries, "PAGE_ROWS", 2)
    fetched("Q1", endpoint=endpoint)
    assert terms(captured(), "Q1", "prime minister") == PRIME_MINISTERS


def test_the_public_turtle_comes_through_unchanged(fetched, captured, public_endpoint, public_data, tmp_path):
    def facts(store):
        return {(f.id, f.subject.name, f.relation, f.object, f.start, f.end, f.qualifiers) for f in store.all_facts()}

    fetched("Lars Løkke Rasmussen", "Q8413", endpoint=public_endpoint)
    from_files = built(sorted((public_data / "wikidata" / "same-revision").glob("*.ttl")), tmp_path / "files")
    assert facts(captured()) == facts(from_files)


def relayed(request, endpoint):
    query = request.path.partition("?")[2]
    with urlopen(Request(f"{endpoint}?{query}", request.body or None, {"Accept": request.headers["Accept"]})) as reply:
        return 200, {}, reply.read()


def test_a_stopped_fetch_keeps_no_cut_reply_and_resumes(fetched, captured, endpoint, stand_in, tmp_path):
    def timing_out(request):
        status, headers, body = relayed(request, endpoint)
        return status, headers, body if len(stand_in.requests) <= 5 else body[:-20] + b"\nSPARQL-QUERY: queryStr="

    stand_in.answer = timing_out
    with pytest.raises(TkgError, match=r"cut its reply short.*resume"):
        fetched("Q1", endpoint=stand_in.url)
    saved = list((tmp_path / "fetched" / "replies").iterdir())
    assert len([json.loads(path.read_bytes()) for path in saved]) == 5
    assert not (tmp_path / "fetched" / "recipe.toml").exists()
    with pytest.raises(TkgError):
        captured()

    stand_in.answer = lambda request: relayed(request, endpoint)
    assert fetched("Q1", endpoint=stand_in.url).reused == 5
    assert fetched("Q1", endpoint=stand_in.url).fetched == 0
    assert terms(captured(), "Q1", "prime minister") == PRIME_MINISTERS
    assert all("(me@example.org) SPARQLWrapper/" in request.headers["User-Agent"] for request in stand_in.requests)


def test_a_server_that_caps_its_rows_loses_nothing(fetched, captured, endpoint, stand_in, monkeypatch):
    def capped(request):
        document = json.loads(relayed(request, endpoint)[2])
        del document["results"]["bindings"][20:]
        return 200, {}, json.dumps(document).encode()

    monkeypatch.setattr("tkg.ingest.fetch.endpoint._ROUND_NUMBER", 20)
    stand_in.answer = capped
    fetched("Q1", endpoint=stand_in.url)
    assert terms(captured(), "Q1", "prime minister") == PRIME_MINISTERS


def test_a_query_that_times_out_is_asked_in_smaller_parts(fetched, captured, endpoint, stand_in):
    def is_long(request):
        return (request.path + request.body.decode()).count("Q1-") > 6

    stand_in.answer = lambda request: (500, {}, b"TimeoutException") if is_long(request) else relayed(request, endpoint)
    fetched("Q1", endpoint=stand_in.url)
    assert any(map(is_long, stand_in.requests))
    assert terms(captured(), "Q1", "prime minister") == PRIME_MINISTERS


def test_a_folder_is_never_taken_over(fetched, endpoint, tmp_path):
    fetched("Q2", endpoint=endpoint)
    with pytest.raises(TkgError, match="a finished fetch of something else"):
        fetched("Q1", endpoint=endpoint)
    (tmp_path / "fetched" / "requests").rename(tmp_path / "fetched" / "mine")
    with pytest.raises(TkgError, match="holds other files"):
        fetched("Q2", endpoint=endpoint)


@pytest.mark.parametrize(
    ("targets", "settings", "message"),
    [
        (["Atlantis", "Q777"], {}, "Nothing was found for 'Q777', 'Atlantis'"),
        (["absent.txt"], {}, "no such file"),
        (["file:///facts.csv"], {}, "not an http or https address"),
        (["Q1"], {"at": "2020-01-01"}, "add --api"),
        (["Q1"], {"relations": ("favourite colour",)}, "No Wikidata property"),
        (["Q1"], {"language": 'en"'}, "not a language code"),
    ],
)
def test_mistakes_are_explained(fetched, endpoint, targets, settings, message):
    with pytest.raises(TkgError, match=message):
        fetched(*targets, endpoint=endpoint, **settings)
