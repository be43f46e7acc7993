"""The query half of the SPARQL 1.1 protocol."""

import asyncio
import re

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tkg.pipeline import Verifier
from tkg.server.guard import read_form, read_text
from tkg.sparql.errors import QueryError, QueryTimeout
from tkg.sparql.querying import answer

_QUALITY = re.compile(r";\s*q=([01](?:\.\d*)?)")
_READ_ONLY = "This endpoint is read-only; a capture never changes."


class SparqlEndpoint:
    def __init__(self, verifier: Verifier, timeout: float, running: asyncio.Semaphore) -> None:
        self._verifier = verifier
        self._timeout = timeout
        self._running = running

    async def respond(self, request: Request) -> Response:
        text, wanted = await _query_of(request), _accepted(request.headers.get("accept", ""))
        try:
            async with self._running:
                media_type, body = await run_in_threadpool(
                    answer, text, wanted, verifier=self._verifier, timeout=self._timeout
                )
        except QueryError as error:
            raise HTTPException(503 if isinstance(error, QueryTimeout) else 400, str(error)) from None
        return Response(body, media_type=media_type, headers={"Vary": "Accept"})


async def _query_of(request: Request) -> str:
    fields = read_form(request.scope["query_string"].decode("latin-1"))
    if request.method == "POST":
        match request.headers.get("content-type", "").partition(";")[0].strip().lower():
            case "application/x-www-form-urlencoded":
                fields |= read_form(await read_text(request))
            case "application/sparql-query":
                fields["query"] = [await read_text(request)]
            case "application/sparql-update":
                raise HTTPException(400, _READ_ONLY)
            case _:
                raise HTTPException(415, "Send application/sparql-query or application/x-www-form-urlencoded.")
    if "update" in fields:
        raise HTTPException(400, _READ_ONLY)
    if "default-graph-uri" in fields or "named-graph-uri" in fields:
        raise HTTPException(400, "The capture is the only graph; leave out default-graph-uri and named-graph-uri.")
    if len(fields.get("query", ())) != 1:
        raise HTTPException(400, "Give exactly one `query`.")
    return fields["query"][0]


def _accepted(header: str) -> list[str]:
    """The media types of an Accept header, best first."""
    qualities = {
        choice.partition(";")[0].strip(): float(found[1]) if (found := _QUALITY.search(choice)) else 1.0
        for choice in header.lower().split(",")
    }
    return sorted(filter(qualities.get, qualities), key=lambda media_type: -qualities[media_type])
