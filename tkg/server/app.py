"""The routes."""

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
from tkg.server.page import Page
from tkg.server.sparql import SparqlEndpoint
from tkg.tables.json_rows import parse_json


def application(verifier: Verifier, token: str | None, timeout: float) -> ASGIApp:
    pipeline, tools, page = pipeline_of(verifier), EvidenceTools(verifier), Page(verifier)
    described = description()
    routes = [
        Route("/", page.respond, methods=["GET", "POST"]),
        Route("/openapi.json", lambda _request: JSONResponse(described)),
        Route("/sparql", SparqlEndpoint(verifier, timeout).respond, methods=["GET", "POST"]),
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
