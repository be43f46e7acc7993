"""The routes."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from tkg.evaluation.cases.rows import one_case
from tkg.judge.tool_schemas import TOOLS
from tkg.judge.tools import EvidenceTools
from tkg.model.result import Anchoring, Record, Result
from tkg.pipeline import Pipeline, Verifier, pipeline_of
from tkg.server.guard import Guard, read_text, refusal
from tkg.server.openapi import description
from tkg.server.sparql import SparqlEndpoint
from tkg.server.workbench.check import CheckPage
from tkg.server.workbench.explore import ExplorePages
from tkg.server.workbench.query import QueryPage
from tkg.server.workbench.site import Site
from tkg.tables.json_rows import parse_json

_QUERIES_AT_ONCE = 4  # each is a process


def application(verifier: Verifier, token: str | None, timeout: float) -> ASGIApp:
    pipeline, tools = pipeline_of(verifier), EvidenceTools(verifier)
    site, running = Site(pipeline), asyncio.Semaphore(_QUERIES_AT_ONCE)
    check, explore = CheckPage(site, pipeline), ExplorePages(site, verifier)
    described = description()
    routes = [
        Route("/", check.respond, methods=["GET", "POST"]),
        Route("/check", check.submit, methods=["POST"]),
        Route("/explore", explore.search),
        Route("/timeline", explore.timeline),
        Route("/entity", explore.entity),
        Route("/query", QueryPage(site, verifier, timeout, running).respond, methods=["GET", "POST"]),
        Route("/openapi.json", lambda _request: JSONResponse(described)),
        Route("/sparql", SparqlEndpoint(verifier, timeout, running).respond, methods=["GET", "POST"]),
        _json_route("/verify", partial(_verify, pipeline)),
        _json_route("/anchor", partial(_anchor, pipeline)),
        *(_json_route(f"/tools/{name}", partial(tools.call, name)) for name in TOOLS),
    ]
    return Guard(Starlette(routes=routes, exception_handlers={HTTPException: _as_json}), token)


def _verify(pipeline: Pipeline, given: dict[str, Any]) -> Result:
    try:
        return pipeline.check(one_case(given))
    except ValueError as error:
        return pipeline.error(_id_of(given), str(error))


def _anchor(pipeline: Pipeline, given: dict[str, Any]) -> Anchoring:
    try:
        return pipeline.anchor(one_case(given))
    except ValueError as error:
        return Anchoring(id=_id_of(given), reason="bad_input", explanation=str(error))


def _id_of(given: dict[str, Any]) -> str | None:
    return None if given.get("id") is None else str(given["id"]).encode(errors="replace").decode()


def _json_route(path: str, work: Callable[[dict[str, Any]], Record]) -> Route:
    async def respond(request: Request) -> Response:
        given, problem = parse_json(await read_text(request))
        if not isinstance(given, dict):
            raise HTTPException(400, f"Send one JSON object{f': {problem}' if problem else '.'}")
        record = await run_in_threadpool(work, given)
        status = _STATUS_BY_REASON.get(getattr(record, "reason", None) or "", 200)
        return Response(record.model_dump_json(), status, media_type="application/json")

    return Route(path, respond, methods=["POST"])


_STATUS_BY_REASON = {"bad_input": 422, "lookahead": 422, "internal": 500}


def _as_json(_request: Request, error: Exception) -> Response:
    refused = cast(HTTPException, error)
    return refusal(refused.status_code, refused.detail, dict(refused.headers or {}))
