"""What QLever, and Wikimedia's rules for clients, ask of a fetch."""

from urllib.parse import parse_qs, urlsplit
from urllib.request import Request, urlopen

import pytest

from tests.ingest.wikidata.wikibase import PRIME_MINISTERS, terms
from tkg.ingest.fetch import client, fetching
from tkg.ingest.fetch.plan import Plan, with_targets
from tkg.model.errors import InputError

JSON = {"Content-Type": "application/sparql-results+json"}


@pytest.fixture
def qlever(stand_in, endpoint):
    """Refuses EXISTS, and times out with a bare 429 on a batch of more than two statements."""

    def answer(request):
        query = parse_qs(request.body.decode() or urlsplit(request.path).query)["query"][0]
        if "EXISTS" in query:
            return 400, {}, b""
        if query.count("/entity/statement/") > 2 * 3:
            return 429, {}, b'{"exception": "Operation timed out"}'
        headers = {"Content-Type": "application/sparql-query", "Accept": JSON["Content-Type"]}
        with urlopen(Request(endpoint, query.encode(), headers)) as reply:
            return 200, JSON, reply.read()

    stand_in.answer = answer
    return stand_in.url


def test_timeouts_halve_the_batch(qlever, fetched, captured, waits):
    fetched("Freedonia", endpoint=qlever)
    assert terms(captured(), "Q1", "prime minister") == PRIME_MINISTERS
    assert waits


def test_a_generic_office_brings_no_other_towns_mayors(qlever, fetched, captured):
    fetched("Q3", endpoint=qlever)
    assert {fact.object.name for fact in captured().all_facts()} == {"Fay Lund"}


def test_the_leaders_recipe_runs_and_asks_for_the_two_kingdoms_countries(qlever, fetched, captured):
    assert {"Q55", "Q35"} <= set(fetched("world-leaders", endpoint=qlever).not_found)
    assert {"Bram Oake", "Hana Roe"} <= {fact.object.name for fact in captured().all_facts()}


def test_any_of_wikidatas_hosts_gives_its_licence(endpoint, fetched, captured, monkeypatch):
    select = client.Client.select
    monkeypatch.setattr(client.Client, "select", lambda self, _, query: select(self, endpoint, query))
    fetched("Q2", endpoint="https://query-next.wikidata.org/sparql")
    assert [source.licence for source in captured().sources()] == ["CC0-1.0"]


def test_wikimedia_is_not_asked_without_a_contact(tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "Client", None)  # nothing can be sent
    with pytest.raises(InputError, match="Give --contact"):
        fetching.fetch(with_targets(Plan(), ["Q2"]), tmp_path / "f", contact=None, tell=print, progress=None)
    assert not (tmp_path / "f").exists()
