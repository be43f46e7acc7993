import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.ingest.wikidata.wikibase import WORLD, claim, entity, terms
from tkg.model.errors import TkgError

CEO = "chief executive officer"
HISTORY = [
    ("2015-01-01T00:00:00Z", entity("Q7", "Acme", claim("P169", "Q70", "2010"), claim("P488", "Q79"))),
    ("2021-01-01T00:00:00Z", entity("Q7", "Acme", claim("P169", "Q70", "2010", "2020"), claim("P169", "Q72", "2020"))),
    ("2016-01-01T00:00:00Z", {"entity": "Q70", "redirect": "Q71"}),
    ("2016-01-01T00:00:00Z", entity("Q71", "Ann", claim("P26", "Q73", "2000"))),
    ("2021-01-01T00:00:00Z", entity("Q72", "Bo")),
    *(("2020-06-01T00:00:00Z", one) for one in WORLD),
]


def wikibase(request):
    url = urlsplit(request.path)
    asked = dict(parse_qsl(url.query))
    if url.path.startswith("/wiki/Special:EntityData/"):
        stamp, content = HISTORY[int(asked["revision"])]
        reply = {"entities": {content.get("id"): content | {"modified": stamp}}}
        return (400, {}, b"") if "redirect" in content else (200, {}, json.dumps(reply).encode())
    assert (url.path, asked.get("maxlag")) == ("/w/api.php", None)
    if "revids" in asked:
        stamp, content = HISTORY[int(asked["revids"])]
        revisions = [{"timestamp": stamp, "slots": {"main": {"content": json.dumps(content)}}}]
    else:
        revisions = [
            {"revid": number, "timestamp": stamp}
            for number, (stamp, content) in enumerate(HISTORY)
            if asked["titles"] == content.get("id", content.get("entity")) and stamp <= asked["rvstart"]
        ]
    page = {"revisions": revisions[-1:]} if revisions else {}
    return 200, {}, json.dumps({"batchcomplete": True, "query": {"pages": [page]}}).encode()


@pytest.fixture
def api(stand_in):
    stand_in.answer = wikibase
    return f"{stand_in.url}/w/api.php"


def test_entities_come_as_they_were(fetched, captured, api):
    done = fetched("Q7", "Q72", api=api, at="2019-12-31")
    assert (done.cut, done.not_found) == ("2019-12-31T23:59:59Z", ["Q72"])
    store = captured()
    assert terms(store, "Q7", CEO) == [("Ann", "2010", "open")]
    assert "spouse" not in store.relations()


def test_an_offices_holders_are_found_through_the_endpoint(fetched, captured, api, endpoint):
    fetched("Freedonia", api=api, endpoint=endpoint, at="2020-12-31")
    assert [name for name, *_ in terms(captured(), "Q1", "prime minister")] == ["Cora Vane", "Ada Quill", "Bram Oake"]


def test_lag_is_waited_out_and_never_saved(fetched, captured, api, stand_in, waits, tmp_path):
    lagging = [(200, {"Retry-After": after}, b'{"error": {"code": "maxlag"}}') for after in ("1", "8")]
    stand_in.answer = lambda request: lagging.pop(0) if lagging else wikibase(request)
    fetched("Q7", api=api, at="2022-01-01")
    assert waits == [5, 8]
    assert not any(b"maxlag" in path.read_bytes() for path in (tmp_path / "fetched" / "replies").iterdir())
    assert terms(captured(), "Q7", CEO) == [("Ann", "2010", "2020"), ("Bo", "2020", "open")]


@pytest.mark.parametrize(
    ("target", "at", "message"),
    [("Q7", "2999-01-01", "has not passed"), ("Q7", "2019", "--at"), ("Acme", "2020-01-01", "add --endpoint")],
)
def test_mistakes_are_explained(fetched, api, target, at, message):
    with pytest.raises(TkgError, match=message):
        fetched(target, api=api, at=at)
