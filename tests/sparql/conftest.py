import csv
import socket
from pathlib import Path

import pytest

import tkg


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
