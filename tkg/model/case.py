"""A case: a conversation, and what is to be checked against it."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo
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


def joined_blocks(blocks: Iterable[tuple[object, str]]) -> str:
    """The text of a message's blocks, each given with its words.

    A reply with citations is split within its sentences, so neighbouring text blocks are joined as they are. A break
    stands where another kind of block came between, and where two words or sentences would run together.
    """
    parts, follows_text = [""], False
    for block, words in blocks:
        if words:
            would_run_together = words[0].isalnum() and (parts[-1][-1:].isalnum() or parts[-1][-1:] in ".?!:")
            parts += ["\n", words] if parts[-1] and (would_run_together or not follows_text) else [words]
        follows_text = isinstance(block, dict) and (bool(words) or (follows_text and "text" in block))
    return "".join(parts)


def _text_of_parts(content: object, known: ValidationInfo) -> object:
    """OpenAI and Anthropic messages may hold a list of parts, of which only text can be read."""
    if isinstance(content, list):
        texts = ((part, part.get("text") if isinstance(part, dict) else part) for part in content)
        content = joined_blocks((part, text if isinstance(text, str) else "") for part, text in texts)
    # A tool's result is never read, so its size is no fault.
    is_unread = known.data.get("role") == "tool" and len(str(content)) > limits.MESSAGE_CHARACTERS
    return "" if content is None or is_unread else content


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
