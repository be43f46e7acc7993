"""The parts of a case's conversation: its question, when that was asked, and the reply."""

from tkg.model.case import Case, Message
from tkg.model.instant import Instant


def _question_turn(case: Case) -> int | None:
    """Which of `messages` is the question. None when the `question` field is, or no user speaks."""
    turns = case.messages if case.messages and case.question is None else []
    return next((turn for turn in reversed(range(len(turns))) if turns[turn].role == "user"), None)


def question_text(case: Case) -> str | None:
    asked = _question_message(case)
    return asked.content if asked else case.question


def own_stamp(case: Case) -> str | None:
    """The question time that the case itself carries."""
    asked = _question_message(case)
    return case.asked_at or (asked.timestamp if asked else None)


def _question_message(case: Case) -> Message | None:
    turn = _question_turn(case)
    return case.messages[turn] if case.messages and turn is not None else None


def earlier_turns(case: Case) -> list[Message]:
    """The messages before the question."""
    return (case.messages or [])[: _question_turn(case)]


def asked_on(case: Case, when: Instant | None) -> Case:
    """The case with this question time in place of its own."""
    asked = _question_message(case)
    messages = [*earlier_turns(case), asked.model_copy(update={"timestamp": None})] if asked else case.messages
    return case.model_copy(update={"messages": messages, "asked_at": when.iso if when else None})


def question_only(case: Case) -> Case:
    """The conversation without its reply, and without labels or anything else to check."""
    messages = list(case.messages or ())
    while case.question is None and messages and messages[-1].role not in ("user", "system"):
        messages.pop()
    return Case(
        id=case.id,
        messages=messages or None,
        question=case.question,
        asked_at=case.asked_at,
        known_at=case.known_at,
        at=case.at,
    )


def trailing_reply(case: Case) -> str | None:
    """The assistant's message that ends a conversation with no `question` field."""
    last = case.messages[-1] if case.messages and case.question is None else None
    return last.content if last and last.role == "assistant" else None
