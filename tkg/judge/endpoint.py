"""One chat completion from an OpenAI-compatible endpoint, with a deadline and retries."""

import json
import os
import random
import socket
from time import monotonic, sleep
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from tkg.model import limits
from tkg.model.errors import InputError, MissingExtra, TkgError

Fault = Literal["timeout", "connection", "http_error", "out_of_tokens", "nonsense", "too_many_tool_calls"]
Request = dict[str, Any]

_FIRST_WAIT, _LONGEST_WAIT = 0.5, 60.0
_WORTH_RETRYING = (408, 409, 429)
_SHORTEST_SECRET = 8  # local servers take placeholders such as "x", and hiding those would garble replies
_DETAIL_CHARACTERS = 300
_UNREACHABLE = "Nothing answers at the endpoint."


class ToolCall(BaseModel):
    id: str
    name: str
    arguments: str


class Reply(BaseModel):
    content: str = ""
    tool_calls: list[ToolCall] = []
    fault: Fault | None = None
    detail: str = ""

    @property
    def may_mend(self) -> bool:
        """Whether the model never got to answer, so that asking again is not a second chance."""
        return self.fault in ("timeout", "connection", "http_error")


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
        self._refused: set[tuple[str, str]] = set()
        # The client's own retries and timeout do not cover a body that is cut short or never ends.
        self._client = openai.OpenAI(
            base_url=_checked(url), api_key=self._key or "none", timeout=timeout, max_retries=0
        )

    def complete(self, request: Request) -> Reply:
        """Raises TkgError for what would spoil every call: no server, a wrong key, an unknown model."""
        attempt = 0
        while True:
            try:
                reply = _read_completion(self._post(request))
                return Reply.model_validate_json(self._without_key(reply.model_dump_json()))
            except _FailedTry as failure:
                if attempt == self._retries or failure.final:
                    if failure.reply.detail == _UNREACHABLE:
                        raise TkgError(f"{_UNREACHABLE} Check --endpoint, then run the same command again.") from None
                    return failure.reply
                backoff = _FIRST_WAIT * 2 ** min(attempt, 10) * random.uniform(0.75, 1)
                sleep(min(backoff if failure.wait is None else failure.wait, _LONGEST_WAIT))
                attempt += 1

    def _post(self, request: Request) -> str:
        import openai

        sent = self._adapted(request)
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
            if error.status_code == 400 and error.param in ("max_tokens", "temperature") and error.param in sent:
                self._refused.add((request["model"], error.param))
                return self._post(request)
            raise self._refusal(error.status_code, error.message, error.response.headers.get("retry-after")) from None
        except Exception as error:  # a broken body raises the errors of whichever HTTP library openai uses
            if monotonic() >= deadline or isinstance(error, openai.APITimeoutError):
                raise _FailedTry("timeout", f"No reply within {self._timeout:g} seconds.") from None
            raise _FailedTry(
                "connection", _UNREACHABLE if _never_connected(error) else "The connection broke."
            ) from None
        if len(body) > limits.REQUEST_BYTES:
            raise _FailedTry("nonsense", f"The reply is over {limits.REQUEST_BYTES // 2**20} MiB.", final=True)
        return body.decode("utf-8", "replace")

    def _adapted(self, request: Request) -> Request:
        """Reasoning models refuse a temperature and call the token limit by a name that many servers do not know."""
        sent = {name: value for name, value in request.items() if (request["model"], name) not in self._refused}
        if "max_tokens" not in sent:
            sent["max_completion_tokens"] = request["max_tokens"]
        return sent

    def _refusal(self, status: int, message: str, retry_after: str | None) -> Exception:
        said = "".join(filter(str.isprintable, self._without_key(message)[:_DETAIL_CHARACTERS]))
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


def _read_completion(body: str) -> Reply:
    try:
        choice = json.loads(body)["choices"][0]
        message = choice["message"]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        calls = [_read_call(number, call) for number, call in enumerate(message.get("tool_calls") or ())]
        reply = Reply(content=well_formed(content), tool_calls=calls)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Reply(fault="http_error", detail="The endpoint's reply is not a chat completion.")
    if choice.get("finish_reason") == "length":
        return Reply(content=reply.content, fault="out_of_tokens", detail="The reply was cut off; raise --max-tokens.")
    return reply


def _read_call(number: int, call: dict[str, Any]) -> ToolCall:
    arguments = call["function"].get("arguments") or "{}"
    return ToolCall(
        id=well_formed(call.get("id") or f"call_{number}"),
        name=well_formed(call["function"]["name"]),
        arguments=well_formed(arguments if isinstance(arguments, str) else json.dumps(arguments)),
    )


def well_formed(text: str) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return text.encode("utf-8", "replace").decode()
