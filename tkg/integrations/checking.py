"""What the evaluation frameworks' graders share."""

import atexit
import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import fields
from datetime import date
from functools import cache, lru_cache
from typing import Any

from tkg.evaluation.cases.columns import FIELDS, names_a_time
from tkg.evaluation.cases.rows import one_case
from tkg.judge.fallback import Fallback, FallbackJudge
from tkg.judge.models import Connection, Models
from tkg.model.case import Case
from tkg.model.errors import InputError
from tkg.model.finding import VERDICTS
from tkg.model.result import Result
from tkg.pipeline import Verifier, pipeline_of
from tkg.tables.sheets import column_key

Setting = str | date | int | None
"""YAML reads `today: 2026-01-01` as a date, and `grace: 30` as a number."""
Captures = Setting | os.PathLike[str] | Sequence[str | os.PathLike[str]]
FallbackSetting = str | Mapping[str, Any] | Fallback | None
"""A model's name, or the arguments of `Fallback`."""

_connecting = threading.Lock()


def verifier_for(
    capture: Captures = None,
    known_at: Setting = None,
    today: Setting = None,
    grace: Setting = None,
    literal: bool = False,
    strict: bool = False,
) -> Verifier:
    for name, flag in (("literal", literal), ("strict", strict)):
        if flag not in (True, False, None):
            raise InputError(f"{name} is {flag!r}; write true or false, without quotes.")
    captures = capture if isinstance(capture, list | tuple) else [capture]
    folders = tuple(str(folder) for folder in captures if folder is not None)
    return _opened(folders, _text(known_at), _text(today), _text(grace), bool(literal), bool(strict))


@lru_cache(maxsize=8)
def _opened(
    folders: tuple[str, ...], known_at: str | None, today: str | None, grace: str | None, literal: bool, strict: bool
) -> Verifier:
    """Frameworks build a grader for every case, and a capture should be opened once."""
    return Verifier(folders, known_at=known_at, today=today, grace=grace, literal=literal, strict=strict)


def fallback_for(setting: FallbackSetting) -> FallbackJudge | None:
    if setting is None:
        return None
    if isinstance(setting, Mapping):
        names = [field.name for field in fields(Fallback)]
        if "model" not in setting or not set(setting) <= set(names):
            raise InputError(f"fallback needs a model, and also takes {', '.join(names[1:])}.")
        setting = Fallback(**setting)
    fallback = setting if isinstance(setting, Fallback) else Fallback(str(setting))
    with _connecting:
        return FallbackJudge(_models(fallback.connection), fallback.model)


@cache
def _models(connection: Connection) -> Models:
    """A framework never says when it is done, so the calls file stays open."""
    models = Models(connection)
    atexit.register(models.close)
    return models


def times_in(metadata: Mapping[str, Any] | None) -> dict[str, Any]:
    given = {column_key(str(name)): value for name, value in (metadata or {}).items()}
    return {field: next(filter(None, map(given.get, FIELDS[field])), None) for field in ("asked_at", "at", "known_at")}


def check_reply(
    verifier: Verifier,
    messages: Sequence[Mapping[str, Any]],
    answer: object,
    metadata: Mapping[str, Any] | None,
    fallback: FallbackJudge | None = None,
) -> Result:
    """A faulty case gives an error, and so stays in the denominator. Only an unusable endpoint raises."""
    pipeline = pipeline_of(verifier)
    case = {"messages": messages, "answer": "" if answer is None else answer, **times_in(metadata)}
    unclear = {name: value for name, value in (metadata or {}).items() if names_a_time(str(name))}
    try:
        if unclear and not (case["asked_at"] or case["at"]):
            one_case({"messages": messages, **unclear})  # refuses a `date` that could be either
    except ValueError as error:
        return pipeline.error(None, str(error))
    result = pipeline.check(case)
    if fallback is None or result.verdict == "error":
        return result
    return fallback.settle(pipeline, Case.model_validate(case), result).row


def outcomes_of(result: Result, *, has_fallback: bool, prefix: str = "") -> dict[str, float]:
    """1 for the one outcome that the case had. A fallback model's are apart from tkg's."""
    outcomes = {f"{prefix}{verdict}": float(verdict == result.verdict and not result.judged_by) for verdict in VERDICTS}
    for verdict in VERDICTS[:-1] if has_fallback else ():
        outcomes[f"fallback_{verdict}"] = float(verdict == result.verdict and bool(result.judged_by))
    return outcomes


def in_words(result: Result) -> str:
    cause = f"judged by {result.judged_by}" if result.judged_by else result.reason
    return f"{result.verdict} ({cause}): {result.explanation}"


def _text(setting: Setting) -> str | None:
    return None if setting is None else str(setting)
