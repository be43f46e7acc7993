"""Cases from memory benchmarks, whose history comes in dated sessions: LoCoMo and LongMemEval."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tkg.evaluation.cases.columns import FIELDS
from tkg.evaluation.cases.messages import holds_history
from tkg.model.instant import Instant
from tkg.tables.sheets import column_key

QUESTIONS = "qa"

_SESSION = re.compile(r"session_(\d{1,6})")
_UNANSWERABLE = "Not mentioned in the conversation"  # LoCoMo's own key for a question with an `adversarial_answer`


def lists_questions(row: Mapping[str, Any]) -> bool:
    """Whether the row is one conversation with its questions."""
    return isinstance(row.get(QUESTIONS), list) and all(isinstance(asked, dict) for asked in row[QUESTIONS])


def cases_of_sessions(row: Mapping[str, Any]) -> list[dict[str, Any]] | None:
    """None for a row in neither layout. Raises ValueError for a history that cannot be dated."""
    if lists_questions(row):
        return _locomo_cases(row)
    return [_longmemeval_case(row)] if "haystack_sessions" in row else None


def _locomo_cases(sample: Mapping[str, Any]) -> list[dict[str, Any]]:
    talk = sample["conversation"] if isinstance(sample.get("conversation"), dict) else sample
    names = sorted((int(found[1]), name) for name in talk if (found := _SESSION.fullmatch(name)) and talk[name])
    if names:
        shared = {"messages": _turns([(talk.get(f"{name}_date_time"), talk[name]) for _, name in names])}
    else:
        shared = {
            name: value
            for name, value in sample.items()
            if name != QUESTIONS and (column_key(name) in FIELDS["messages"] or holds_history(name, value))
        }
    name = sample.get("sample_id")
    return [
        {
            **({} if name is None else {"id": f"{name}#{number}"}),
            **shared,
            **({"reference": _UNANSWERABLE} if "adversarial_answer" in asked and "answer" not in asked else {}),
            **_with_reply(asked),
        }
        for number, asked in enumerate(sample[QUESTIONS], 1)
    ]


def _longmemeval_case(row: Mapping[str, Any]) -> dict[str, Any]:
    sessions, dates = row["haystack_sessions"], row.get("haystack_dates")
    if not (isinstance(sessions, list) and isinstance(dates, list) and len(sessions) == len(dates)):
        raise ValueError("haystack_dates: this must give one date for each of haystack_sessions.")
    dated = list(zip(dates, sessions, strict=True))
    with suppress(ValueError):  # the turn that has the bad date is refused
        dated = sorted(dated, key=lambda session: Instant.read(session[0]).last_moment)
    rest = {name: value for name, value in row.items() if not name.startswith("haystack_")}
    return {"category": row.get("question_type"), **_with_reply(rest), "messages": _turns(dated)}


def _turns(sessions: list[tuple[Any, Any]]) -> list[Any]:
    return [
        {"timestamp": date, **turn} if isinstance(turn, dict) else turn
        for date, turns in sessions
        for turn in (turns if isinstance(turns, list) else [turns])
    ]


def _with_reply(row: Mapping[str, Any]) -> dict[str, Any]:
    """Beside a model's reply, `answer` is the key."""
    replies = [name for name in row if name in (*FIELDS["answer"][1:], "hypothesis") or name.endswith("_prediction")]
    renamed = {"answer": "reference"} if replies else {}
    if len(replies) == 1:
        renamed[replies[0]] = "response"
    return {renamed.get(name, name): value for name, value in row.items()}
