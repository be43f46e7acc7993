"""One chat completion from an OpenAI-compatible endpoint, with a deadline and retries."""

import os
import random
import socket
from time import monotonic, sleep
from typing import Any
from urllib.parse import urlsplit

from tkg.judge.replies import Complaint, Fault, Reply, read_complaint, read_completion
from tkg.model import limits
from tkg.model.errors import InputError, MissingExtra, TkgError

Request = dict[str, Any]

_FIRST_WAIT, _LONGEST_WAIT = 0.5, 60.0
_WORTH_RETRYING = (408, 409, 429)
_SHORTEST_SECRET = 8  # local servers take placeholders such as "x", and hiding those would garble replies
_DETAIL_CHARACTERS = 300
_UNREACHABLE = "Nothing answers at the endpoint."


class _FailedTry(Exception):
    def __init__(self, fault: Fault, detail: str, *, wait: float | None = None, final: bool = False) -> None:
        self.reply = Reply(fault=fault, detail=detail)
        self.wait, self.final = wait, final


class Endpoint:
    def __init__(self, url: str, *, key_from: str | None, timeout: float, retries: int) -> None:
        try:
            import openai
        except ImportError:
            raise MissingExtra.named("judge") from None
        self._key_name = key_from or "OPENAI_API_KEY"
        self._key = _read_key(self._key_name, required=key_from is not None)
        self._timeout = timeout
        self._retries = retries
        self._adaptations: dict[tuple[str, bool], Request] = {}
        # The client's own retries and timeout do not cover a body that is cut short or never ends.
        self._client = openai.OpenAI(
            base_url=_checked(url), api_key=self._key or "none", timeout=timeout, max_retries=0
        )

    def complete(self, request: Request) -> Reply:
        """Raises TkgError for what would spoil every call: no server, key or credit, or an unknown model."""
        attempt = 0
        while True:
            try:
                reply = self._post(request)
                return Reply.model_validate_json(self._without_key(reply.model_dump_json()))
            except _FailedTry as failure:
                if attempt == self._retries or failure.final:
                    if failure.reply.detail == _UNREACHABLE:
                        raise TkgError(f"{_UNREACHABLE} Check --endpoint, then run the same command again.") from None
                    return failure.reply
                backoff = _FIRST_WAIT * 2 ** min(attempt, 10) * random.uniform(0.75, 1)
                sleep(min(backoff if failure.wait is None else failure.wait, _LONGEST_WAIT))
                attempt += 1

    def _post(self, request: Request) -> Reply:
        import openai

        kind = request["model"], "tools" in request
        adapted = self._adaptations.get(kind, {})
        sent = {name: value for name, value in {**request, **adapted}.items() if value is not None}
        deadline = monotonic() + self._timeout
        try:
            with self._client.chat.completions.with_streaming_response.create(**sent) as response:
                body = bytearray()
                for chunk in response.iter_bytes():
                    body += chunk
                    if monotonic() > deadline:
                        raise TimeoutError
                    if len(body) > limits.REQUEST_BYTES:
                        break
        except openai.APIStatusError as error:
            complaint = read_complaint(self._without_key(error.response.text))
            if error.status_code == 400 and (change := _adaptation(complaint, sent)):
                self._adaptations[kind] = adapted | change
                return self._post(request)
            raise self._refusal(error.status_code, complaint, error.response.headers.get("retry-after")) from None
        except Exception as error:  # a broken body raises the errors of whichever HTTP library openai uses
            if monotonic() >= deadline or isinstance(error, openai.APITimeoutError):
                raise _FailedTry("timeout", f"No reply within {self._timeout:g} seconds.") from None
            raise _FailedTry(
                "connection", _UNREACHABLE if _never_connected(error) else "The connection broke."
            ) from None
        if len(body) > limits.REQUEST_BYTES:
            raise _FailedTry("nonsense", f"The reply is over {limits.REQUEST_BYTES // 2**20} MiB.", final=True)
        return read_completion(body.decode("utf-8", "replace")).model_copy(update={"adapted": adapted})

    def _refusal(self, status: int, complaint: Complaint, retry_after: str | None) -> Exception:
        said = "".join(filter(str.isprintable, " ".join(complaint.message.split())[:_DETAIL_CHARACTERS]))
        if status == 402 or "insufficient_quota" in complaint.codes:
            return TkgError(
                f"The account has no credit left. Add some, then run the same command again. It said: {said}"
            )
        if status == 401:
            return TkgError(f"The endpoint refused the key (HTTP 401). Put a valid one in {self._key_name}.")
        if status == 404:
            return TkgError(f"Check the model's name, and --endpoint, which usually ends in /v1. It said: {said}")
        wait = float(retry_after) if retry_after and retry_after.isdecimal() else None
        return _FailedTry(
            "http_error", f"HTTP {status}: {said}", wait=wait, final=status < 500 and status not in _WORTH_RETRYING
        )

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text


def _adaptation(complaint: Complaint, sent: Request) -> Request:
    """The change that a model asks for by refusing a parameter. None leaves one out."""
    if "temperature" in sent and complaint.names("temperature"):
        return {"temperature": None}
    # A limit that is merely too high is also refused by name, and renaming it would not help.
    if "max_tokens" in sent and (complaint.param == "max_tokens" or complaint.names("max_completion_tokens")):
        return {"max_tokens": None, "max_completion_tokens": sent["max_tokens"]}
    if "tools" in sent and "reasoning_effort" not in sent and complaint.names("reasoning_effort"):
        return {"reasoning_effort": "none"}
    return {}


def _never_connected(error: BaseException | None) -> bool:
    while error and not isinstance(error, ConnectionRefusedError | socket.gaierror):
        error = error.__cause__ or error.__context__
    return error is not None


def _read_key(name: str, *, required: bool) -> str:
    key = os.environ.get(name, "").strip()
    if required and not key:
        # The name is not shown, in case the key itself was given in its place.
        raise InputError("--key-from names an environment variable that is not set. Give the variable's name.")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{name} holds characters that cannot be in a key. Set it again.")
    return key


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise InputError("--endpoint is not a web address. Write it as http://127.0.0.1:8000/v1.")
    return url
