"""A case and its result as one entry of a report."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.turns import earlier_turns, own_stamp, question_text, trailing_reply
from tkg.evaluation.display.captions import details_of
from tkg.evaluation.display.page import Entry
from tkg.model.case import Case, Message
from tkg.model.cells import shown
from tkg.model.result import Result

_LATEST_TURNS = 12


def case_of(row: CaseRow) -> Case:
    """The row's case, or what could be read of a malformed one."""
    return row.case or row.labels or Case()


def entry_of_result(result: Result, answer: str) -> Entry:
    return Entry(
        id=result.id,
        outcome=result.verdict,
        question="",
        answer=answer,
        explanation=result.explanation,
        reason=result.reason,
        details=list(details_of(result)),
        evidence=result.evidence,
        anchor=result.anchor,
        claims=result.claims,
        time_sensitive=bool(result.anchor and result.anchor.kind == "implicit_current"),
    )


def entry_of(case: Case | Mapping[str, Any], result: Result, as_expected: bool | None = None) -> Entry:
    """The row for a graded case."""
    case = readable_case(case)
    labels = case.expected if isinstance(case.expected, list) else [case.expected]
    entry = entry_of_result(result, checked_text(case))
    entry = entry._replace(expected=" or ".join(map(shown, labels)), mismatch=as_expected is False)
    return with_conversation(entry, case)


def readable_case(case: Case | Mapping[str, Any]) -> Case:
    """The case, or an empty one: the explanation of an error row already says what was wrong with it."""
    try:
        return case if isinstance(case, Case) else Case.model_validate(case)
    except ValidationError:
        return Case()


def with_conversation(entry: Entry, case: Case) -> Entry:
    """The entry with the case's question and category, and the turns that led to the question."""
    turns = earlier_turns(case)
    framing = entry.anchor.turn if entry.anchor else None
    earlier = [
        (_speaker(turn, message), message.content)
        for turn, message in enumerate(turns)
        if turn >= len(turns) - _LATEST_TURNS or turn == framing
    ]
    asked = [("Asked", stamp)] if (stamp := own_stamp(case)) else []
    details = [*earlier, *asked, *entry.details]
    return entry._replace(question=question_text(case) or "", category=case.category or "", details=details)


def _speaker(turn: int, message: Message) -> str:
    """With the day, from which words such as "yesterday" count."""
    return f"Turn {turn}, {message.speaker or message.role}" + (
        f", {message.timestamp[:10]}" if message.timestamp else ""
    )


def checked_text(case: Case) -> str:
    if text := case.answer or case.claim:
        return text
    if triple := case.proposition:
        return f"{triple.subject}, {triple.relation}: {'not ' if triple.negated else ''}{triple.object}"
    return trailing_reply(case) or "\n".join(criterion.criterion for criterion in case.rubric or ())
