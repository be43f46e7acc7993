import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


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


SCREENS = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 390, "height": 800}}


@contextmanager
def watched_page(browser, origin, **options):
    """A page that must log no error, ask nothing of anywhere but `origin`, and end no wider than its screen."""
    page, faults = browser.new_page(**options), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
    with closing(page):
        yield page
        assert fits(page)
    assert faults == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def page(browser, served):
    with watched_page(browser, served.url) as page:
        yield page


@pytest.fixture(params=SCREENS)
def any_screen(request, page):
    page.set_viewport_size(SCREENS[request.param])
    return page
