"""Cases from the rows of a file, in our own layout or a benchmark's. A bad row says why, and reading goes on."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from tkg.evaluation.cases.columns import SUBSTANCE, Chosen, Layout, UnclearTime, chosen_columns
from tkg.evaluation.cases.files import Source, WrittenRow, read_written_rows
from tkg.evaluation.cases.messages import chatgpt_branch, plain_messages, reply_text
from tkg.evaluation.cases.times import check_time_is_clear, layout_of_row
from tkg.evaluation.cases.values import cell_at, lists_aliases, proposition_in, references_in, rubric_in, structured
from tkg.model import limits
from tkg.model.case import Case, describe_invalid
from tkg.tables.xlsx import plain_text

_FROM_METADATA = ("asked_at", "known_at", "at", "rubric", "pair", "category", "expected")
_TEXT_FIELDS = ("id", "at", "answer", "pair", "category", "written", "model")
_DATES_OPTION = re.compile(r"pass --dates .*first")
_CHECKED = frozenset({"answer", "claim", "proposition"})


class CaseRow(NamedTuple):
    """A row with either its `case` or its `problem`."""

    id: str
    """The row's own, or else its number, from 1."""
    line: int | None
    case: Case | None
    problem: str | None
    raw: Mapping[str, Any]
    written: str | None = None
    """When a benchmark's reference was written, if the row says."""
    model: str | None = None
    labels: Case | None = None
    """A malformed row's `category`, `pair` and `expected`: a positive that cannot be read still did not pass."""
    has_aliases: bool = False
    """The references after the first are other names for it."""


def read_cases(source: Source, columns: Mapping[str, str] | None = None, *, gold: bool = False) -> Iterator[CaseRow]:
    """With `gold`, the source is a benchmark, and its `answer` is the reference unless another column is."""
    chosen = chosen_columns(columns)
    for number, row in enumerate(read_written_rows(source, chosen, gold), 1):
        yield case_row(number, row, chosen, gold)


def case_row(number: int, row: WrittenRow, chosen: Chosen, gold: bool) -> CaseRow:
    value = row.value.model_dump(exclude_none=True) if isinstance(row.value, Case) else row.value
    if isinstance(value, list) and value and all(isinstance(turn, dict) for turn in value):
        value = {"messages": value}
    raw = value if isinstance(value, Mapping) else {}
    fields: dict[str, Any] = {}
    try:
        if raw is not value:
            raise ValueError('a case must be an object, such as {"question": "…", "answer": "…"}.')
        layout = layout_of_row(raw, chosen, gold)
        fields = _fields(raw, layout, chosen)
        fields["id"] = fields.get("id") or str(number)
        if row.problem:
            raise ValueError(row.problem)
        check_time_is_clear(raw, layout)
        case = Case.model_validate(_in_our_terms(fields, raw, layout))
        _check_size(case)
        written, model = _text(fields, "written"), _text(fields, "model")
        has_aliases = lists_aliases(raw, layout.get("reference", ()))
        return CaseRow(fields["id"], row.line, case, None, raw, written, model, has_aliases=has_aliases)
    except ValidationError as error:
        problem = describe_invalid(error)
    except ValueError as error:
        problem = row.problem or str(error)
    place = row.place if row.line is None else f"{row.place}, line {row.line}"
    labels = Case(category=_text(fields, "category"), pair=_text(fields, "pair"), expected=fields.get("expected"))
    name = _text(fields, "id") or str(number)
    return CaseRow(name, row.line, None, _writable(f"{place}: {problem}"), raw, labels=labels)


def one_case(given: Mapping[str, Any]) -> Case:
    """A case that comes by itself, read as a file's row is. Raises ValueError, with a mend that needs no option."""
    try:
        layout = layout_of_row(given, (), False)
        check_time_is_clear(given, layout)
    except UnclearTime as unclear:
        raise ValueError(
            f"{unclear.column!r} could be when the question was asked, or the time it is about; "
            "send it as asked_at or at, or leave it out."
        ) from None
    except ValueError as error:
        raise ValueError(f"{str(error).partition(';')[0]}; send only one.") from None
    row = next(read_cases([given]))
    if row.case is None:
        raise ValueError(_DATES_OPTION.sub("write it as YYYY-MM-DD", (row.problem or "").partition(": ")[2]))
    return row.case if "id" in _fields(given, layout, ()) else row.case.model_copy(update={"id": None})


def _check_size(case: Case) -> None:
    """Each text is within its own limit, but there may be thousands."""
    texts = [turn.content for turn in case.messages or () if turn.role != "tool"]
    texts += [each.criterion for each in case.rubric or ()]
    if sum(map(len, texts + (case.reference or []))) > limits.CASE_CHARACTERS:
        raise ValueError(f"the case is over {limits.CASE_CHARACTERS:,} characters long; split it.")


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    return fields[name] if isinstance(fields.get(name), str) else None


def _writable(text: str) -> str:
    """Without half surrogate pairs, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def _fields(raw: Mapping[str, Any], layout: Layout, chosen: Chosen) -> dict[str, Any]:
    """The values that are not empty, by field."""
    found = [(field, cell_at(raw, columns[0])) for field, columns in layout.items()]
    if isinstance(metadata := structured(raw.get("metadata")), dict):
        found[:0] = [(field, metadata.get(field)) for field in _FROM_METADATA if field not in dict(chosen)]
    fields = {}
    for field, value in found:
        if isinstance(value, str):
            if value or field == "answer":
                fields[field] = _writable(value.strip()) if field in _TEXT_FIELDS else value
        elif value is not None and value == value:  # NaN is pandas' empty cell
            is_plain = field in _TEXT_FIELDS and not isinstance(value, list | tuple | dict)
            fields[field] = plain_text(value) if is_plain else value
    if "asked_at" in dict(chosen):
        fields.pop("stamp", None)
    return fields


def _in_our_terms(fields: dict[str, Any], raw: Mapping[str, Any], layout: Layout) -> dict[str, Any]:
    if "reference" in layout:
        fields["reference"] = references_in(raw, layout["reference"])
    if "proposition" in fields:
        fields["proposition"] = proposition_in(raw, layout["proposition"])
    if "rubric" in fields:
        fields["rubric"] = rubric_in(fields["rubric"])
    if fields.keys().isdisjoint(SUBSTANCE):
        raise ValueError("the row has no question, messages, claim or proposition.")
    _read_conversation(fields, raw)
    _read_answer(fields, layout)
    return fields


def _read_conversation(fields: dict[str, Any], raw: Mapping[str, Any]) -> None:
    prompt = structured(fields.get("question"))
    if isinstance(prompt, list) and prompt and isinstance(prompt[0], dict):
        del fields["question"]
        fields.setdefault("messages", prompt)
    messages = structured(fields.get("messages"))
    if isinstance(messages, dict) and "mapping" in raw:
        messages = chatgpt_branch(messages, raw.get("current_node"))
    messages = plain_messages(messages)
    if "system" in fields and isinstance(messages, list | None):
        messages = plain_messages([{"role": "system", "content": fields["system"]}]) + (messages or [])
    fields["messages"] = messages
    if "stamp" in fields and not any(turn.get("timestamp") for turn in _turns(fields)):
        fields.setdefault("asked_at", fields["stamp"])


def _turns(fields: Mapping[str, Any]) -> list[dict[str, Any]]:
    messages = fields["messages"]
    return [turn for turn in messages if isinstance(turn, dict)] if isinstance(messages, list) else []


def _read_answer(fields: dict[str, Any], layout: Layout) -> None:
    answer = fields.get("answer")
    if (reply := reply_text(answer)) is not None:
        fields["answer"] = reply
    elif isinstance(answer, list) and len(answer) == 1:
        fields["answer"] = answer[0]
    if not _CHECKED.isdisjoint(fields):
        return
    last = None if "question" in fields else next(reversed(_turns(fields)), None)
    if last and last["role"] == "assistant":
        fields["answer"] = last.get("content")
    elif answer is None and "answer" in layout and "rubric" not in fields:
        fields["answer"] = ""  # the model said nothing, which is not a malformed row
