import base64

import jsonschema
import pytest

import tkg
from tkg.model import limits

CASE = {"question": "Who led the WTO in 2010?", "answer": "Pascal Lamy"}
BODIES = {
    "/verify": CASE,
    "/anchor": CASE,
    "/tools/verify_claim": {"claim": "Pascal Lamy was director-general of the WTO", "at": "2010"},
    "/tools/get_timeline": {"name": "WTO director-general"},
    "/tools/resolve_time": {"expression": "last year"},
    "/tools/search": {"query": "WTO"},
}


def test_verify_gives_what_the_python_call_gives(served):
    reply = served.ask("/verify", CASE)
    assert reply.json == tkg.Verifier(today="2024-06-01").verify(**CASE).to_dict()
    assert (reply.status, reply.json["verdict"]) == (200, "pass")


def test_insufficient_is_an_ordinary_result_and_a_bad_field_is_not(served):
    unknown = served.ask("/verify", {**CASE, "question": "Who is the mayor of Lilliput?"})
    assert (unknown.status, unknown.json["verdict"]) == (200, "insufficient")
    faulty = served.ask("/verify", {**CASE, "asked_at": "soon"})
    assert (faulty.status, faulty.json["verdict"]) == (422, "error")
    assert served.ask("/anchor", {"messages": 3}).status == 422
    assert served.ask("/tools/get_timeline", {"name": "WTO", "capture": "elsewhere"}).status == 422


def test_every_described_route_takes_and_gives_what_openapi_says(served):
    described = served.ask("/openapi.json").json
    assert set(described["paths"]) == {*BODIES, "/sparql"}
    for path, body in BODIES.items():
        operation, reply = described["paths"][path]["post"], served.ask(path, body)
        assert reply.status == 200
        for value, part in ((body, operation["requestBody"]), (reply.json, operation["responses"]["200"])):
            schema = part["content"]["application/json"]["schema"]
            jsonschema.validate(value, {**schema, "components": described["components"]})


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/verify", b"{", 400),
        ("/verify", b"[]", 400),
        ("/verify", b"\xff", 400),
        ("/verify", b"[" * 100_000, 400),
        ("/verify", None, 405),
        ("/tools/other", b"{}", 404),
        ("/", b"answer=%ff", 400),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_request_gets_one_message(served, path, body, status):
    reply = served.ask(path, body)
    assert (reply.status, list(reply.json)) == (status, ["error"])


def test_size_is_limited_whether_or_not_it_is_declared(served):
    assert served.ask("/verify", b"", {"Content-Length": str(limits.REQUEST_BYTES + 1)}).status == 413
    assert served.ask("/verify", iter([b" " * limits.REQUEST_BYTES, b"{}"])).status == 413


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:1", 200), ("site.invalid", 403), ("127.0.0.1.site.invalid", 403), ("", 403)],
)
def test_with_no_token_the_host_header_must_be_loopback(served, host, status):
    assert served.ask("/verify", CASE, {"Host": host}).status == status


def test_other_sites_may_link_to_the_page_and_do_nothing_else(served):
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert served.ask("/", None, elsewhere).status == 200
    assert served.ask("/verify", CASE, elsewhere).status == 403


def test_a_token_guards_every_route(guarded):
    for path in ("/", "/openapi.json", "/sparql", *BODIES):
        assert guarded.ask(path).status == 401
    for wrong in ("Bearer other", "Bearer é", "Basic !", "Basic é", guarded.token):
        assert guarded.ask("/verify", CASE, {"Authorization": wrong}).status == 401
    for right in (f"Bearer {guarded.token}", f"Basic {base64.b64encode(f'me:{guarded.token}'.encode()).decode()}"):
        assert guarded.ask("/verify", CASE, {"Authorization": right, "Host": "site.invalid"}).json["verdict"] == "pass"


@pytest.mark.parametrize(("host", "token", "advice"), [("0.0.0.0", None, "needs a token"), ("127.0.0.1", "x", "guess")])
def test_another_address_needs_a_real_token_before_anything_is_bound(monkeypatch, host, token, advice):
    from tkg.server.serving import serve

    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("an address was bound"))
    with pytest.raises(tkg.TkgError, match=advice):
        serve(tkg.Verifier(), host, 0, token=token, timeout=1, announce=print)


def test_a_port_in_use_gets_one_message(served, run_tkg):
    assert "another --port" in run_tkg("serve", "--port", served.url.rpartition(":")[2], status=2).stderr


def test_a_case_is_read_as_a_files_row_is(served):
    case = {"question": "Who leads the WTO?", "answer": "Pascal Lamy"}
    assert served.ask("/verify", {**case, "askedAt": "2010-06-01"}).json["verdict"] == "pass"
    assert (
        served.ask("/anchor", {**case, "askedAt": "2010-06-01"}).json["anchor"]["intervals"][0]["end"] == "2010-06-01"
    )
    for path in ("/verify", "/anchor"):
        unclear = served.ask(path, {**case, "id": 7, "created_at": "2010-06-01"})
        assert (unclear.status, unclear.json["id"]) == (422, "7")
        assert "send it as asked_at or at" in unclear.json["explanation"]
