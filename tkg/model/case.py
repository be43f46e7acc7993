"""A case: a conversation, and what is to be checked against it."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from tkg.model import limits
from tkg.model.instant import Instant
from tkg.model.proposition import Quantifier

_ROLES = {"human": "user", "ai": "assistant", "gpt": "assistant", "model": "assistant", "developer": "system"}
MESSAGE_TIMES = (
    *("timestamp", "created_at", "create_time", "time", "date", "datetime", "sent_at", "ts", "date_time", "time_stamp"),
    *("created", "created_on", "created_time", "creation_time", "sent", "sent_on", "posted_at", "asked_at"),
)
"""What chat logs call a message's time. The first one present is taken."""
_ANY_MESSAGE_TIME = AliasChoices(*dict.fromkeys([*MESSAGE_TIMES, *map(to_camel, MESSAGE_TIMES)]))


def _stamp(value: object) -> str | None:
    return None if value is None or value == "" else Instant.read(value).iso


def _role(value: object) -> object:
    return _ROLES.get(role := value.strip().lower(), role) if isinstance(value, str) else value


def _text_of_parts(content: object) -> object:
    """OpenAI and Anthropic messages may hold a list of parts, of which only text can be read."""
    if not isinstance(content, list):
        return "" if content is None else content
    texts = (part.get("text") if isinstance(part, dict) else part for part in content)
    return "\n".join(text for text in texts if isinstance(text, str))


def _listed(value: object) -> object:
    return value if value is None or isinstance(value, list | tuple) else [value]


def _criterion(value: object) -> object:
    return {"criterion": value} if isinstance(value, str) else value


Text = Annotated[str, Field(max_length=limits.MESSAGE_CHARACTERS)]
Stamp = Annotated[str | None, BeforeValidator(_stamp)]


class _Input(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)


class Message(_Input):
    role: Annotated[str, BeforeValidator(_role)]
    content: Annotated[Text, BeforeValidator(_text_of_parts)]
    timestamp: Stamp = Field(default=None, validation_alias=_ANY_MESSAGE_TIME)
    speaker: str | None = Field(default=None, validation_alias=AliasChoices("speaker", "name"))


class Triple(_Input):
    """A proposition given as fields, for callers that need no English."""

    subject: Text
    relation: Text
    object: Text
    quantifier: Quantifier = "some"
    negated: bool = False


class Criterion(_Input):
    criterion: Text
    points: float = 1


Rubric = Annotated[list[Annotated[Criterion, BeforeValidator(_criterion)]], Field(max_length=limits.CRITERIA)]


class Case(_Input):
    id: str | None = None
    messages: Annotated[list[Message], Field(max_length=limits.TURNS)] | None = None
    question: Text | None = None
    asked_at: Stamp = None
    known_at: Stamp = None
    at: Text | None = None
    answer: Text | None = None
    claim: Text | None = None
    proposition: Triple | None = None
    rubric: Annotated[Rubric | None, BeforeValidator(_listed)] = None
    reference: Annotated[list[Text] | None, BeforeValidator(_listed)] = None
    pair: str | None = None
    category: str | None = None
    expected: Any = None


def describe_invalid(error: ValidationError) -> str:
    """The first fault of a case, as one sentence that names the field."""
    fault = error.errors(include_url=False)[0]
    field = ".".join(str(part) for part in fault["loc"]) or "the case"
    return f"{field}: {fault['msg'].removeprefix('Value error, ')}."
