from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.ingest.wikidata.wikibase import terms
from tkg.ingest.fetch.client import Client
from tkg.model.errors import TkgError

TABLE = b"subject,relation,object,start,end\nAcme,chairperson,Ann,2001,2005\n"
RESULTS = b'{"head": {"vars": []}, "results": {"bindings": []}}'


def answering(server, *answers):
    server.answer = lambda _: answers[min(len(server.requests), len(answers)) - 1]


def select(server):
    return Client(None, lambda _: None).select(server.url, "SELECT * WHERE {}")


def test_a_plain_url_is_saved_as_it_came(fetched, captured, stand_in, waits, tmp_path):
    answering(stand_in, (200, {"Content-Length": 500}, TABLE * 2), (200, {}, TABLE))
    done = fetched(f"{stand_in.url}/a b/..%2Fchairs.csv?v=1", endpoint=stand_in.url, licence="CC-BY-4.0")
    [saved] = (tmp_path / "fetched").glob("files/*/*")
    assert (saved.name, saved.read_bytes(), waits) == ("chairs.csv", TABLE, [1])
    assert stand_in.requests[0].headers["User-Agent"].startswith("tkg/")
    store = captured()
    assert terms(store, "name:acme", "chairperson") == [("Ann", "2001", "2005")]
    source = store.source("1-chairs.csv")
    assert (source.published, source.licence) == (done.cut, "CC-BY-4.0")


def test_a_changed_reply_is_refused_by_the_build_and_fetched_again(fetched, captured, stand_in, tmp_path):
    answering(stand_in, (200, {}, TABLE))
    fetched(f"{stand_in.url}/chairs.csv", endpoint=stand_in.url)
    [saved] = (tmp_path / "fetched").glob("files/*/*")
    saved.write_bytes(TABLE.replace(b"Ann", b"Bob"))
    with pytest.raises(TkgError, match="sha256"):
        captured()
    assert fetched(f"{stand_in.url}/chairs.csv", endpoint=stand_in.url).fetched == 1


def test_an_old_reply_is_not_resumed(fetched, stand_in, tmp_path):
    answering(stand_in, (200, {}, TABLE), (404, {}, b""), (200, {}, TABLE))
    urls = f"{stand_in.url}/a.csv", f"{stand_in.url}/b.csv"
    with pytest.raises(TkgError, match=r"b\.csv answered with HTTP 404"):
        fetched(*urls, endpoint=stand_in.url)
    [record] = (tmp_path / "fetched" / "requests").iterdir()
    record.write_text(record.read_text().replace('"fetched": "20', '"fetched": "19'))
    assert fetched(*urls, endpoint=stand_in.url).fetched == 2


def test_retry_after_is_honoured_in_seconds_or_as_a_date(stand_in, waits):
    later = format_datetime(datetime.now(UTC) + timedelta(seconds=600), usegmt=True)
    answering(stand_in, (429, {"Retry-After": "42"}, b""), (503, {"Retry-After": later}, b""), (200, {}, RESULTS))
    assert select(stand_in) == RESULTS
    assert waits == [42, pytest.approx(600, abs=120)]


@pytest.mark.parametrize(
    ("answer", "message", "expected_waits"),
    [
        ((500, {}, b"TimeoutException"), "HTTP 500, 4 times", [1, 2, 4]),
        ((200, {}, b"<html>Sign in</html>"), "did not answer in JSON", [1, 2, 4]),
        ((200, {"Content-Length": 999}, RESULTS[:30]), "cut its reply short", [1, 2, 4]),
        ((429, {"Retry-After": "1"}, b""), "HTTP 429, 11 times", [1] * 10),
        ((429, {"Retry-After": "86400"}, b""), "a wait of 1440 minutes", []),
        ((403, {}, b""), "HTTP 403.*--contact", []),
        ((404, {}, b""), "HTTP 404", []),
        ((400, {}, b""), "HTTP 400", []),
        ((200, {}, b"[]"), "no results", []),
    ],
)
def test_faults_end_in_one_message(stand_in, waits, answer, message, expected_waits):
    answering(stand_in, answer)
    with pytest.raises(TkgError, match=message):
        select(stand_in)
    assert waits == expected_waits


def test_a_contact_cannot_add_a_header():
    with pytest.raises(TkgError, match="plain ASCII"):
        Client("me\r\nCookie: x", print)
