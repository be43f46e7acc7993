"""Polite requests: one at a time, named, and repeated only as the server allows."""

import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, BinaryIO, TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

import msgspec
import SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import EndPointInternalError, SPARQLWrapperException

from tkg.model import limits
from tkg.model.errors import InputError, TkgError
from tkg.model.version import VERSION

Answer = TypeVar("Answer")

_TIMEOUT_SECONDS = 90  # Wikidata stops a query at 60
_FAULTS_ALLOWED = 3
_WAITS_ALLOWED = 10
_LONGEST_WAIT = 900
_MAXLAG_SECONDS = 5
_LONGEST_GET = 1500
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_CUT_SHORT = "cut its reply short"
# QLever's timeout is a 429 that names no wait.
_SIGNS_OF_A_TIMEOUT = (_CUT_SHORT, *(f"answered with HTTP {status}" for status in (429, 500, 504)))
_RESUME = "What was fetched is kept: run the same command again to resume."


class Refused(TkgError):
    """The server gave an answer that asking again would not change."""

    def __init__(self, url: str, status: int) -> None:
        mend = "check the address and --contact" if status in (401, 403) else "check the address"
        super().__init__(f"{url} answered with HTTP {status}; {mend}.")
        self.status = status


class TimedOut(TkgError):
    """The server kept failing as it does when a query takes too long."""


class _Again(Exception):
    def __init__(self, fault: str, wait: float | None = None) -> None:
        self.fault, self.wait = fault, wait


class Client:
    def __init__(self, contact: str | None, tell: Callable[[str], None]) -> None:
        if contact and not (contact.isascii() and contact.isprintable()):
            raise InputError("The contact must be an email address or a URL, in plain ASCII.")
        self._agent = f"tkg/{VERSION} ({contact or 'temporal fact verifier'})"
        self._tell = tell

    def select(self, endpoint: str, query: str) -> bytes:
        """The whole of a query's results, as JSON."""
        wrapper = SPARQLWrapper.SPARQLWrapper(
            endpoint, agent=f"{self._agent} SPARQLWrapper/{SPARQLWrapper.__version__}"
        )
        wrapper.setQuery(query)
        wrapper.setReturnFormat(SPARQLWrapper.JSON)
        wrapper.setOnlyConneg(True)
        wrapper.setMethod(SPARQLWrapper.GET if len(query) <= _LONGEST_GET else SPARQLWrapper.POST)
        wrapper.setTimeout(_TIMEOUT_SECONDS)

        def ask() -> bytes:
            try:
                response = wrapper.query().response
            except EndPointInternalError:
                raise _Again("answered with HTTP 500") from None
            except SPARQLWrapperException as error:
                raise Refused(endpoint, getattr(error.__context__, "code", HTTPStatus.BAD_REQUEST)) from None
            return _whole_json(response, endpoint, "results")

        return self._patiently(endpoint, ask)

    def api(self, url: str, member: str) -> bytes:
        """A JSON reply that has this member."""
        return self._patiently(url, lambda: _whole_json(self._open(url), url, member))

    def download(self, url: str, target: BinaryIO) -> None:
        def copy() -> None:
            target.seek(0)
            target.truncate()
            with self._open(url) as response:
                while chunk := _read(response, 2**20):
                    target.write(chunk)
                if response.length:
                    raise _Again(_CUT_SHORT)

        self._patiently(url, copy)

    def _open(self, url: str) -> Any:
        agent = f"{self._agent} Python-urllib/{sys.version_info.major}.{sys.version_info.minor}"
        request = Request(quote(url, safe="%/:?#[]@!$&'()*+,;="), headers={"User-Agent": agent})
        return urlopen(request, timeout=_TIMEOUT_SECONDS)

    def _patiently(self, url: str, ask: Callable[[], Answer]) -> Answer:
        host, faults, waits = urlsplit(url).netloc, 0, 0
        while True:
            try:
                return _classified(url, ask)
            except _Again as again:
                faults, waits = faults + (again.wait is None), waits + (again.wait is not None)
                wait = 2 ** (faults - 1) if again.wait is None else again.wait
                if wait > _LONGEST_WAIT:
                    raise TkgError(f"{host} asks for a wait of {wait / 60:.0f} minutes. {_RESUME}") from None
                if faults > _FAULTS_ALLOWED or waits > _WAITS_ALLOWED:
                    kind = TimedOut if again.wait is None and again.fault in _SIGNS_OF_A_TIMEOUT else TkgError
                    raise kind(f"{host} {again.fault}, {faults + waits} times. {_RESUME}") from None
                self._tell(f"{host} {again.fault}; trying again in {wait:.0f} s.")
                time.sleep(wait)


def _classified(url: str, ask: Callable[[], Answer]) -> Answer:
    try:
        return ask()
    except HTTPError as error:
        error.close()
        if error.code not in _PASSING_STATUSES:
            raise Refused(url, error.code) from None
        raise _Again(f"answered with HTTP {error.code}", _retry_after(error.headers.get("Retry-After"))) from None
    except URLError as error:
        raise _Again(f"could not be reached ({getattr(error.reason, 'strerror', None) or error.reason})") from None
    except (HTTPException, ConnectionError, TimeoutError):
        raise _Again("broke off or did not answer") from None
    except UnicodeError:
        raise InputError(f"{url!r} is not an address that can be asked; write its host in ASCII.") from None


def _read(response: Any, size: int) -> bytes:
    """Keeps the network's errors apart from those of the disk."""
    try:
        chunk: bytes = response.read(size)
    except (HTTPException, OSError):
        raise _Again(_CUT_SHORT) from None
    return chunk


def _whole_json(response: Any, url: str, member: str) -> bytes:
    """A query that times out, and a refusal for lag, both come with status 200."""
    body = bytearray()
    with response:
        while chunk := _read(response, 2**20):
            body += chunk
            if len(body) > limits.DOCUMENT_BYTES:
                raise TkgError(f"{url} sent over {limits.DOCUMENT_BYTES // 2**20} MiB in one reply; check the address.")
    try:
        document = msgspec.json.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise _Again(
            "cut its reply short" if b"{".startswith(body.lstrip()[:1]) else "did not answer in JSON"
        ) from None
    error = document.get("error") if isinstance(document, dict) else None
    code = error.get("code") if isinstance(error, dict) else error
    if code in ("maxlag", "ratelimited"):
        raise _Again("is busy", max(_retry_after(response.headers.get("Retry-After")) or 0, _MAXLAG_SECONDS))
    if error or not isinstance(document, dict) or member not in document:
        raise TkgError(f"{url} answered with {repr(code)[:80] if code else f'no {member}'}; check the address.")
    return bytes(body)


def _retry_after(header: str | None) -> float | None:
    """The header holds seconds or a date."""
    text = (header or "").strip()
    if text.isdecimal():
        return float(text)
    try:
        moment = parsedate_to_datetime(text)
    except ValueError:
        return None
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)
