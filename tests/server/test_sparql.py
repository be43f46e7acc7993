import socket
from urllib.parse import urlencode

import pytest
from SPARQLWrapper import BASIC, CSV, GET, JSON, POST, POSTDIRECTLY, URLENCODED, XML, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed, Unauthorized

LAMY = 'SELECT DISTINCT ?name { ?who rdfs:label ?name FILTER(STR(?name) = "Pascal Lamy") }'


def client(server, query, returns=JSON):
    wrapper = SPARQLWrapper(f"{server.url}/sparql", returnFormat=returns)
    wrapper.setTimeout(60)
    wrapper.setQuery(query)
    return wrapper


@pytest.mark.parametrize(("method", "encoding"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_the_three_ways_to_send_a_query(served, method, encoding):
    wrapper = client(served, LAMY)
    wrapper.setMethod(method)
    wrapper.setRequestMethod(encoding)
    assert [row["name"]["value"] for row in wrapper.queryAndConvert()["results"]["bindings"]] == ["Pascal Lamy"]


def test_the_format_is_negotiated(served):
    assert client(served, LAMY, CSV).queryAndConvert().split(b"\r\n")[:2] == [b"name", b"Pascal Lamy"]
    assert (
        client(served, LAMY, XML).queryAndConvert().getElementsByTagName("literal")[0].firstChild.data == "Pascal Lamy"
    )
    assert len(client(served, "CONSTRUCT WHERE { ?s ?p ?o } LIMIT 3", XML).queryAndConvert()) == 3
    accept = {"Accept": "text/csv;q=0.2, application/xml;q=0, text/tab-separated-values;q=0.8"}
    reply = served.ask(f"/sparql?{urlencode({'query': LAMY})}", None, accept)
    assert reply.headers.get_content_type() == "text/tab-separated-values"


def test_updates_are_refused(served):
    update = "INSERT DATA { <urn:a> <urn:b> <urn:c> }"
    wrapper = client(served, update)
    wrapper.setMethod(POST)
    with pytest.raises(QueryBadFormed, match="read-only"):
        wrapper.query()
    assert served.ask("/sparql", update.encode(), {"Content-Type": "application/sparql-query"}).status == 400


def test_a_service_is_never_contacted(served):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        query = f"ASK {{ SERVICE <http://127.0.0.1:{listener.getsockname()[1]}/> {{ ?s ?p ?o }} }}"
        with pytest.raises(QueryBadFormed, match="SERVICE"):
            client(served, query).query()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    "fields", ["", "query=ASK{}&query=ASK{}", "query=ASK{}&default-graph-uri=urn:a", "query=holders-at"]
)
def test_a_request_outside_the_protocol_is_refused(served, fields):
    assert served.ask(f"/sparql?{fields}").status == 400


def test_a_runaway_query_is_stopped_and_the_server_goes_on(guarded):
    wrapper = client(guarded, "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }")
    with pytest.raises(Unauthorized):
        wrapper.query()
    wrapper.setHTTPAuth(BASIC)
    wrapper.setCredentials("anyone", guarded.token)
    with pytest.raises(OSError, match="503") as stopped:
        wrapper.query()
    assert b"stopped after 0.5 s" in stopped.value.read()
    assert guarded.ask("/", None, {"Authorization": f"Bearer {guarded.token}"}).status == 200
