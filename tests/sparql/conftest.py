import csv
import shutil
import socket
import subprocess
import sysconfig
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from SPARQLWrapper import JSON, POST, SPARQLWrapper

import tkg
from tkg.sparql.rdf import write_rdf


@pytest.fixture(scope="session")
def capture(tmp_path_factory):
    """The invented offices in `data/`, few enough to work every answer out on paper."""
    folder = tmp_path_factory.mktemp("invented") / "capture"
    tables = sorted((Path(__file__).parent / "data").glob("*.csv"))
    tkg.build_capture(tables, folder, cut="2025-12-31", published="2025-06-30", licence="CC0-1.0")
    return folder


@pytest.fixture(scope="session")
def verifier(capture):
    return tkg.Verifier(capture)


@pytest.fixture
def capture_of(tmp_path):
    """Build a capture from rows of facts, given as dicts."""

    def build(rows, *other_tables):
        with (tmp_path / "facts.csv").open("w", encoding="utf-8", newline="") as stream:
            table = csv.DictWriter(stream, list({column: None for row in rows for column in row}))
            table.writeheader()
            table.writerows(rows)
        tables = [tmp_path / "facts.csv", *other_tables]
        tkg.build_capture(tables, tmp_path / "capture", cut="2025-12-31", published="2025-06-30", licence="CC0-1.0")
        return tmp_path / "capture"

    return build


@pytest.fixture
def listener():
    """The URL of a port on loopback. The test fails if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}/sparql"
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture(scope="session")
def shaped(tmp_path_factory):
    """The invented events, figures and named period in `shapes/`."""
    folder = tmp_path_factory.mktemp("shaped") / "capture"
    tables = sorted((Path(__file__).parent / "shapes").glob("*.csv"))
    tkg.build_capture(tables, folder, cut="2025-12-31", published="2025-06-30", licence="CC0-1.0")
    return folder


@pytest.fixture
def on_oxigraph(tmp_path):
    """Load a capture's export into a real server on loopback, and give the function that queries it."""
    program = shutil.which("oxigraph", path=sysconfig.get_path("scripts"))
    place = ["--location", tmp_path / "store"]

    def serve(capture):
        write_rdf(capture, tmp_path / "facts.ttl", "turtle")
        subprocess.run([program, "load", *place, "--file", tmp_path / "facts.ttl"], check=True, capture_output=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [program, "serve-read-only", *place, "--bind", f"127.0.0.1:{port}"]
        server = running.enter_context(subprocess.Popen(command))
        running.callback(server.terminate)
        while server.poll() is None and not is_listening(port):
            time.sleep(0.05)
        client = SPARQLWrapper(f"http://127.0.0.1:{port}/query", returnFormat=JSON)
        client.setMethod(POST)

        def ask(text):
            client.setQuery(text)
            return client.queryAndConvert()

        return ask

    with ExitStack() as running:
        yield serve


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
