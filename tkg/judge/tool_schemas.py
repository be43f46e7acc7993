"""The evidence tools' arguments, and their declarations in each provider's shape."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tkg.model.case import Text
from tkg.model.errors import InputError
from tkg.model.proposition import Quantifier

Style = Literal["openai-chat", "openai-responses", "anthropic"]

_PERIOD = 'such as "2010", "2024-03-12" or "the early 1990s"'


class Arguments(BaseModel):
    # An unknown argument is refused, not ignored: a model that passes `today` must learn that it had no effect.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)


class Proposition(Arguments):
    subject: Annotated[Text, Field(description='Such as "World Trade Organization".')]
    relation: Annotated[Text, Field(description='Such as "director-general".')]
    object: Annotated[Text, Field(description='Such as "Pascal Lamy".')]
    quantifier: Annotated[
        Quantifier | None, Field(description="At some time in the period (the default), or throughout it.")
    ] = None
    negated: Annotated[bool | None, Field(description="True to check a denial.")] = None


class VerifyClaim(Arguments):
    """Check a claim against dated facts. Give `claim` or `proposition`. The status is pass, fail or insufficient; \
insufficient means that the facts cannot decide, not that the claim is false."""

    claim: Annotated[Text | None, Field(description="One plain sentence in English.")] = None
    proposition: Annotated[Proposition | None, Field(description="The claim as fields.")] = None
    at: Annotated[
        Text | None,
        Field(description=f"The time to check, {_PERIOD}. By default the claim's own, else the conversation's."),
    ] = None


class GetTimeline(Arguments):
    """List who held an office and when, or the dated facts about a person or an organisation."""

    name: Annotated[Text, Field(description='An office or a name, such as "Prime Minister of Canada".')]
    during: Annotated[Text | None, Field(description=f"Keep only the facts of this period, {_PERIOD}.")] = None


class ResolveTime(Arguments):
    """Turn words about time into dates, or find what time the conversation's question means."""

    expression: Annotated[
        Text | None,
        Field(description='Such as "next Friday" or "when Blair was PM". Leave out for the question\'s own time.'),
    ] = None


class Search(Arguments):
    """Find what the facts cover: the timelines that best match a subject, a relation or a description."""

    query: Annotated[Text, Field(description='Such as "Canada", "interest rate" or "who won the World Cup".')]


TOOLS: dict[str, type[Arguments]] = {
    "verify_claim": VerifyClaim,
    "get_timeline": GetTimeline,
    "resolve_time": ResolveTime,
    "search": Search,
}


def declarations(style: Style) -> list[dict[str, Any]]:
    return [_declaration(name, arguments, style) for name, arguments in TOOLS.items()]


def _declaration(name: str, arguments: type[Arguments], style: Style) -> dict[str, Any]:
    written = arguments.model_json_schema()
    head = {"name": name, "description": written.pop("description")}
    schema = _plain(written, written.get("$defs", {}), strict=style != "anthropic")
    if style == "anthropic":
        return {**head, "input_schema": schema}
    function = {**head, "parameters": schema, "strict": True}
    if style == "openai-chat":
        return {"type": "function", "function": function}
    if style == "openai-responses":
        return {"type": "function", **function}
    raise InputError(f'{style!r} is not a style; use "openai-chat", "openai-responses" or "anthropic".')


def _plain(schema: dict[str, Any], definitions: dict[str, Any], *, strict: bool) -> dict[str, Any]:
    """Only the keywords that every provider takes. Strict mode requires each property, and marks optional as null."""
    choices = schema.get("anyOf", [schema])
    main = choices[0]
    if "$ref" in main:
        main = definitions[main["$ref"].rpartition("/")[2]]
    plain = {key: main[key] for key in ("type", "enum") if key in main}
    if main["type"] == "object":
        properties = {name: _plain(part, definitions, strict=strict) for name, part in main["properties"].items()}
        required = list(properties) if strict else main.get("required", [])
        plain |= {"properties": properties, "required": required, "additionalProperties": False}
    if strict and len(choices) > 1:
        simple = main["type"] != "object" and "enum" not in main
        plain = {"type": [main["type"], "null"]} if simple else {"anyOf": [plain, {"type": "null"}]}
    return {**plain, "description": schema["description"]} if "description" in schema else plain
