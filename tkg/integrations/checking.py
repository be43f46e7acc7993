"""What the evaluation frameworks' graders share."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from tkg.evaluation.cases.columns import FIELDS, names_a_time
from tkg.evaluation.cases.rows import one_case
from tkg.model.result import Result
from tkg.pipeline import Verifier, pipeline_of
from tkg.tables.sheets import column_key

Setting = str | date | int | None
"""YAML reads `today: 2026-01-01` as a date, and `grace: 30` as a number."""


@lru_cache(maxsize=8)
def verifier_for(
    capture: Setting = None, known_at: Setting = None, today: Setting = None, grace: Setting = None
) -> Verifier:
    """Frameworks build a grader for every case, and a capture should be opened once."""
    return Verifier(_text(capture), known_at=_text(known_at), today=_text(today), grace=_text(grace))


def times_in(metadata: Mapping[str, Any] | None) -> dict[str, Any]:
    given = {column_key(str(name)): value for name, value in (metadata or {}).items()}
    return {field: next(filter(None, map(given.get, FIELDS[field])), None) for field in ("asked_at", "at")}


def check_reply(
    verifier: Verifier, messages: Sequence[Mapping[str, Any]], answer: object, metadata: Mapping[str, Any] | None
) -> Result:
    """Never raises, so that a faulty case stays in the denominator as an error."""
    pipeline = pipeline_of(verifier)
    case = {"messages": messages, "answer": "" if answer is None else answer, **times_in(metadata)}
    unclear = {name: value for name, value in (metadata or {}).items() if names_a_time(str(name))}
    try:
        if unclear and not (case["asked_at"] or case["at"]):
            one_case({"messages": messages, **unclear})  # refuses a `date` that could be either
    except ValueError as error:
        return pipeline.error(None, str(error))
    return pipeline.check(case)


def in_words(result: Result) -> str:
    return f"{result.verdict} ({result.reason}): {result.explanation}"


def _text(setting: Setting) -> str | None:
    return None if setting is None else str(setting)
