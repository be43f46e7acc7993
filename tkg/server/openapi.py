"""The OpenAPI description, with schemas taken from the types that the routes really use."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from tkg.judge.tool_replies import ToolReply
from tkg.judge.tool_schemas import TOOLS
from tkg.model.case import Case
from tkg.model.result import Anchoring, Result
from tkg.model.version import VERSION
from tkg.sparql.results import GRAPH_FORMATS, SOLUTION_FORMATS


class Refusal(BaseModel):
    error: str


_JSON_ROUTES: dict[str, tuple[type[BaseModel], type[BaseModel], str | None]] = {
    "/verify": (Case, Result, "Check one case."),
    "/anchor": (Case, Anchoring, "Find the time that a conversation means."),
    **{f"/tools/{name}": (arguments, ToolReply, arguments.__doc__) for name, arguments in TOOLS.items()},
}


def description() -> dict[str, Any]:
    types: list[type[BaseModel]] = [Refusal, Case, Result, Anchoring, ToolReply, *TOOLS.values()]
    modes: list[tuple[type[BaseModel], JsonSchemaMode]] = [(kind, "validation") for kind in types]
    _, schemas = models_json_schema(modes, ref_template="#/components/schemas/{model}")
    paths = {path: {"post": _json_operation(path, *route)} for path, route in _JSON_ROUTES.items()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "tkg", "version": VERSION},
        "paths": {**paths, "/sparql": _sparql_operations()},
        "components": {"schemas": schemas["$defs"], "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "security": [{}, {"token": []}],
    }


def _content(kind: type[BaseModel]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{kind.__name__}"}}}}


_REFUSED = {"default": {"description": "The request was refused.", **_content(Refusal)}}


def _json_operation(path: str, takes: type[BaseModel], gives: type[BaseModel], summary: str | None) -> dict[str, Any]:
    return {
        "operationId": path.rpartition("/")[2],
        "description": summary,
        "requestBody": {"required": True, **_content(takes)},
        "responses": {
            "200": {"description": "The outcome, which may be insufficient evidence.", **_content(gives)},
            "422": {"description": "A field is at fault, and `explanation` says how.", **_content(gives)},
            **_REFUSED,
        },
    }


def _sparql_operations() -> dict[str, Any]:
    text = {"type": "string"}
    form = {"type": "object", "properties": {"query": text}, "required": ["query"]}
    bodies = {"application/sparql-query": {"schema": text}, "application/x-www-form-urlencoded": {"schema": form}}
    formats: dict[str, object] = {media_type: {} for media_type in (*SOLUTION_FORMATS, *GRAPH_FORMATS)}
    shared = {
        "description": "Run a read-only SPARQL 1.1 query.",
        "responses": {
            "200": {"description": "Results in the format that Accept names.", "content": formats},
            **_REFUSED,
        },
    }
    query = {"name": "query", "in": "query", "required": True, "schema": text}
    return {
        "get": {"operationId": "sparql_get", "parameters": [query], **shared},
        "post": {"operationId": "sparql_post", "requestBody": {"required": True, "content": bodies}, **shared},
    }
