import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright


class Reply(NamedTuple):
    status: int
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Served(NamedTuple):
    url: str
    token: str | None

    def ask(self, path, body=None, headers=None, method=None):
        data = json.dumps(body).encode() if isinstance(body, dict | list) else body
        with closing(HTTPConnection(self.url.removeprefix("http://"), timeout=60)) as connection:
            connection.request(method or ("GET" if body is None else "POST"), path, data, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())


@contextmanager
def serving(*options, token=None):
    command = [sys.executable, "-m", "tkg", "serve", "--port", "0", "--today", "2024-06-01", *options]
    environment = {**os.environ, "TKG_TOKEN": token or ""}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        announced = process.stdout.readline()
        assert announced.startswith("Serving on http://127.0.0.1:"), process.communicate()[1]
        yield Served(announced.split()[-1], token)
    finally:
        process.terminate()
        complaints = process.communicate()[1]
    assert "Traceback" not in complaints


@pytest.fixture(scope="session")
def served():
    with serving("--timeout", "60") as server:
        yield server


@pytest.fixture(scope="session")
def guarded():
    with serving("--timeout", "0.5", token="a-token-for-the-tests") as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    """Playwright holds an event loop while it runs, so it must end before the tests of other folders begin."""
    executable = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not executable:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)
