import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.ingest.wikidata.wikibase import WORLD, claim, entity, turtle
from tkg.capture.opening import open_capture
from tkg.ingest.build.command import build_capture
from tkg.ingest.fetch import client
from tkg.ingest.fetch.fetching import fetch
from tkg.ingest.fetch.plan import Plan, with_targets

MORE = [
    entity("Q3", "Aton", claim("P1313", "Q11"), claim("P6", "Q106", "2011"), sitelinks=dict.fromkeys("abcde")),
    entity("Q4", "Aton", claim("P1313", "Q11"), sitelinks={"a": None}),
    entity("Q11", "mayor"),
    entity("Q106", "Fay Lund", claim("P39", "Q11", "2011-06-02", P1001="Q3")),
    entity("Q107", "Gus Pell", claim("P39", "Q11", "2012", P642="Q4")),
    entity("Q5", "League of Ports", claim("P31", "Q245065"), claim("P2388", "Q12")),
    entity("Q12", "Secretary-General of the League of Ports"),
    entity("Q108", "Hana Roe", claim("P39", "Q12", "2016", "2999")),
]


@contextmanager
def oxigraph(folder, files):
    program = Path(sys.executable).with_name("oxigraph")
    if not program.exists():
        pytest.skip("the oxigraph server is not installed")
    subprocess.run([program, "load", "--lenient", "-l", folder, "-f", *files], check=True, capture_output=True)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [program, "serve-read-only", "-l", folder, "-b", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert "Listening" in server.stderr.readline()
            yield f"http://127.0.0.1:{port}/query"
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def endpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oxigraph")
    (folder / "world.ttl").write_text(turtle(WORLD + MORE) + "wd:Q99 owl:sameAs wd:Q2 .")
    with oxigraph(folder / "store", [folder / "world.ttl"]) as url:
        yield url


@pytest.fixture
def public_endpoint(public_data, tmp_path):
    with oxigraph(tmp_path / "store", sorted((public_data / "wikidata" / "same-revision").glob("*.ttl"))) as url:
        yield url


@pytest.fixture
def stand_in():
    """A server whose `answer(request)` gives a status, headers and a body. It lists its `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.requests.append(self)
            status, headers, body = server.answer(self)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    """The waits that the client would have made."""
    seconds = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=seconds.append))
    return seconds


@pytest.fixture
def fetched(tmp_path, waits):
    def run(*targets, **settings):
        assert settings.get("endpoint") or settings.get("api"), "a test names its own server"
        plan = with_targets(Plan(**settings), targets)
        return fetch(plan, tmp_path / "fetched", contact="me@example.org", tell=lambda _: None, progress=None)

    return run


@pytest.fixture
def captured(tmp_path):
    def run():
        build_capture(tmp_path / "fetched", tmp_path / "capture")
        return open_capture(tmp_path / "capture").store

    return run
