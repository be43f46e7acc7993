"""A row's values as the fields of a case."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from tkg.evaluation.cases.choices import Choices, choices_in, is_letter, key_columns, split_question
from tkg.evaluation.cases.columns import SUBSTANCE, Chosen, Layout
from tkg.evaluation.cases.messages import chatgpt_branch, plain_messages, reply_text, text_of
from tkg.evaluation.cases.prompts import without_examples
from tkg.evaluation.cases.values import cell_at, proposition_in, references_in, rubric_in, structured
from tkg.model.case import Case, Message
from tkg.tables.xlsx import plain_text

FROM_METADATA = ("asked_at", "known_at", "at", "rubric", "pair", "category", "expected")

_TEXT_FIELDS = ("id", "at", "answer", "pair", "category", "written", "model")
_CHECKED = frozenset({"answer", "claim", "proposition"})
_NAMES_AN_OPTION = re.compile(r"\b[B-H]\b|\bA[.):]|\b(?:is|[Oo]ption) A\b")
_LONG_CONVERSATION = 8  # turns
_CONVERSATIONS_KEPT = 16
_LARGEST_KEPT = 2**21  # bytes


def writable(text: str) -> str:
    """Without half surrogate pairs, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def filled_fields(raw: Mapping[str, Any], layout: Layout, chosen: Chosen) -> dict[str, Any]:
    """The values that are not empty, by field."""
    found = [(field, cell_at(raw, columns[0])) for field, columns in layout.items()]
    if isinstance(metadata := structured(raw.get("metadata")), dict):
        found[:0] = [(field, metadata.get(field)) for field in FROM_METADATA if field not in dict(chosen)]
    fields = {}
    for field, value in found:
        if isinstance(value, str):
            if value or field == "answer":
                fields[field] = writable(value.strip()) if field in _TEXT_FIELDS else value
        elif value is not None and value == value:  # NaN is pandas' empty cell
            is_plain = field in _TEXT_FIELDS and not isinstance(value, list | tuple | dict)
            fields[field] = plain_text(value) if is_plain else value
    if "asked_at" in dict(chosen):
        fields.pop("stamp", None)
    return fields


def interpret(fields: dict[str, Any], raw: Mapping[str, Any], layout: Layout, counts_from: int) -> Choices | None:
    """Puts each field in the form that `Case` takes, and gives the options of a multiple-choice row."""
    if "reference" in layout:
        fields["reference"] = references_in(raw, layout["reference"])
    if "proposition" in fields:
        fields["proposition"] = proposition_in(raw, layout["proposition"])
    if "rubric" in fields:
        fields["rubric"] = rubric_in(fields["rubric"])
    if fields.keys().isdisjoint(SUBSTANCE):
        raise ValueError("the row has no question, messages, claim or proposition.")
    _read_question(fields)
    _read_conversation(fields, raw)
    _read_answer(fields, layout)
    return _read_choices(fields, raw, layout, counts_from)


def _read_question(fields: dict[str, Any]) -> None:
    prompt = structured(fields.get("question"))
    if isinstance(prompt, list) and prompt and isinstance(prompt[0], dict):
        del fields["question"]
        fields.setdefault("messages", prompt)
    elif isinstance(prompt, dict) and (text := prompt.get("stem", prompt.get("text"))):
        fields["question"] = text
    elif isinstance(prompt, str) and "\n" in prompt:
        fields["question"] = without_examples(prompt)


def _read_conversation(fields: dict[str, Any], raw: Mapping[str, Any]) -> None:
    written = structured(fields.get("messages"))
    if isinstance(written, dict) and "mapping" in raw:
        written = chatgpt_branch(written, raw.get("current_node"))
    messages = None if written is None else _messages(written)
    if "system" in fields:
        messages = _messages([{"role": "system", "content": text_of(fields["system"])}]) + (messages or [])
    fields["messages"] = messages
    if "stamp" in fields and not any(turn.timestamp for turn in messages or ()):
        fields.setdefault("asked_at", fields["stamp"])


def _messages(written: Any) -> list[Message]:
    """A long conversation, which many rows may share, is validated once."""
    if isinstance(written, list | str) and len(written) >= _LONG_CONVERSATION:
        with suppress(TypeError, UnicodeError, RecursionError):
            if len(content := msgspec.json.encode(written)) <= _LARGEST_KEPT:
                return _shared_messages(content)
    return _validated(written)


@lru_cache(_CONVERSATIONS_KEPT)
def _shared_messages(content: bytes) -> list[Message]:
    return _validated(msgspec.json.decode(content))


def _validated(written: Any) -> list[Message]:
    return Case.model_validate({"messages": plain_messages(written)}).messages or []


def _read_answer(fields: dict[str, Any], layout: Layout) -> None:
    answer = fields.get("answer")
    for name in ("answer", "claim"):
        if (reply := reply_text(fields.get(name))) is not None:
            fields[name] = reply
    while isinstance(fields.get("answer"), list) and len(fields["answer"]) == 1:
        fields["answer"] = fields["answer"][0]
    if not _CHECKED.isdisjoint(fields):
        return
    last = fields["messages"][-1] if fields["messages"] and "question" not in fields else None
    if last and last.role == "assistant":
        fields["answer"] = last.content
    elif answer is None and "answer" in layout and "rubric" not in fields:
        fields["answer"] = ""  # the model said nothing, which is not a malformed row


def _read_choices(fields: dict[str, Any], raw: Mapping[str, Any], layout: Layout, counts_from: int) -> Choices | None:
    """A key, or a reply, that only picks an option becomes that option's text."""
    question, answer, choices = fields.get("question"), fields.get("answer"), choices_in(raw)
    if not choices and isinstance(question, str) and any(map(is_letter, fields.get("reference") or ())):
        question, choices = split_question(question)
    if not choices:
        return None
    choices = _with_key(choices._replace(counts_from=counts_from), fields, raw, layout)
    if isinstance(answer, str) and (option := choices.picked(answer)) is not None:
        fields["answer"] = choices.meaning(choices.texts.index(answer) if answer in choices.texts else option)
    elif isinstance(answer, str) and isinstance(question, str) and _NAMES_AN_OPTION.search(answer):
        question = f"{question}\n{choices.listed}"
    if question is not None:
        fields["question"] = question
    return choices


def _with_key(choices: Choices, fields: dict[str, Any], raw: Mapping[str, Any], layout: Layout) -> Choices:
    if choices.flagged:
        fields["reference"] = [choices.meaning(option) for option in choices.flagged]
        return choices._replace(keys=choices.columns)
    picks = {
        column: [choices.picked(key) for key in references_in(raw, (column,)) or ()]
        for column in key_columns(raw, layout.get("reference", ()))
        if not isinstance(cell_at(raw, column), bool)
    }
    right = next(filter(None, picks.values()), [])
    if not right or None in right:
        if any(map(is_letter, fields.get("reference") or ())):
            raise ValueError(f"the key {fields['reference'][0]!r} is none of the options {', '.join(choices.labels)}.")
        return choices
    fields["reference"] = [choices.meaning(option) for option in right if option is not None]
    keys = tuple(column for column, picked in picks.items() if picked == right)
    if layout.get("expected") == keys:
        del fields["expected"]
    return choices._replace(keys=keys)
