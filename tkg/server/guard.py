"""Who may ask, and how much they may send."""

import asyncio
import base64
import hmac
import ipaddress
import re
from contextlib import suppress
from urllib.parse import parse_qs

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tkg.model import limits

_SECONDS_TO_SEND = 30
_MOST_FIELDS = 100
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:]+))(?::\d+)?")
_ON_EVERY_REPLY = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # a page's address holds the user's text
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def is_from_another_site(headers: Headers) -> bool:
    return headers.get("sec-fetch-site") in ("cross-site", "same-site")


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ON_EVERY_REPLY)
            await send(message)

        refused = self._refused(scope) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send_with_headers)

    def _refused(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if self._token is None:
            # A page elsewhere can point its own name at 127.0.0.1, but the browser still sends that name.
            host = _HOST.fullmatch(headers.get("host", "").lower())
            if not (host and is_loopback(host[1] or host[2])):
                return refusal(403, "Without TKG_TOKEN, the server answers only as localhost or 127.0.0.1.")
        elif not hmac.compare_digest(_offered_token(headers), self._token.encode()):
            advice = "Send the token as `Authorization: Bearer TOKEN`, or as the password of Basic authentication."
            return refusal(401, advice, {"WWW-Authenticate": 'Basic realm="tkg", charset="UTF-8"'})
        opens_the_page = scope["method"] == "GET" and scope["path"] == "/"
        if is_from_another_site(headers) and not opens_the_page:
            return refusal(403, "Pages on other sites may not use this server.")
        return None


def _offered_token(headers: Headers) -> bytes:
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(credentials).partition(b":")[2]
    return credentials.strip().encode("latin-1") if scheme.lower() == "bearer" else b""


async def read_text(request: Request) -> str:
    too_large = HTTPException(413, f"The request is over {limits.REQUEST_BYTES // 2**20} MiB; send less.")
    if int(request.headers.get("content-length", 0)) > limits.REQUEST_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.REQUEST_BYTES:
                    raise too_large
        return body.decode("utf-8-sig")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    except UnicodeError:
        raise HTTPException(400, "The request is not UTF-8.") from None


def read_form(text: str, *, most_fields: int = _MOST_FIELDS, keep_blank: bool = False) -> dict[str, list[str]]:
    try:
        return parse_qs(text, keep_blank, errors="strict", max_num_fields=most_fields)
    except ValueError:
        raise HTTPException(400, "The form is not UTF-8, or has too many fields.") from None
