"""Asking models: concurrently, each distinct request once, and from the recording where it can be."""

import json
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel, ValidationError

from tkg.evaluation.batch.api import check_extra_outputs, rows_file
from tkg.evaluation.batch.runner import Batch
from tkg.evaluation.cases.files import Source
from tkg.judge import prompts
from tkg.judge.endpoint import Endpoint, Request
from tkg.judge.grounding import read_today
from tkg.judge.recording import Recording, key_of
from tkg.judge.replies import Fault, Reply, well_formed
from tkg.judge.tools import EvidenceTools
from tkg.model.dates import iso_day
from tkg.model.errors import InputError
from tkg.model.instant import Instant
from tkg.pipeline import Verifier, pipeline_of

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Form = TypeVar("Form", bound=BaseModel)

_TOOL_ROUNDS = 6
_CALLS_PER_ROUND = 16
_QUEUED_PER_THREAD = 8
_OBJECT_START = re.compile(r'\{\s*"')
_MOST_OBJECTS = 50


@dataclass(frozen=True)
class Connection:
    """How models are reached. There is no default endpoint."""

    endpoint: str | None
    key_from: str | None
    calls: Path | None
    replay: bool
    concurrency: int
    timeout: float
    retries: int
    max_tokens: int


class ModelFault(Exception):
    """A model gave no usable answer."""

    def __init__(self, fault: Fault, detail: str, said: str = "") -> None:
        super().__init__(detail)
        self.fault, self.detail, self.said = fault, detail, said


class Models:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._endpoint = None if connection.replay else _connect(connection)
        self._recording = Recording(connection.calls, iso_day(read_today("now")), read_only=connection.replay)
        self._lock = threading.Lock()
        self._asking: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._recording.close()

    @property
    def begun_on(self) -> str:
        """The day on which the calls file was begun, so that a run resumed tomorrow asks the same questions."""
        return self._recording.today

    def dated(self, verifier: Verifier) -> tuple[Verifier, str]:
        """A verifier that has a date, and that date: its own, else the day on which the calls file was begun."""
        pipeline = pipeline_of(verifier)
        if pipeline.today:
            return verifier, iso_day(pipeline.today.day)
        other = copy(verifier)
        other._pipeline = pipeline.over(today=Instant.read(self.begun_on))
        return other, self.begun_on

    @property
    def recipe(self) -> dict[str, Any]:
        return {"prompts": prompts.FINGERPRINT, "max_tokens": self.connection.max_tokens}

    def map(self, function: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """In order, lazily, and with at most `concurrency` running."""
        # This pool's threads are daemons, so Ctrl-C does not wait for a slow model as concurrent.futures would.
        with ThreadPool(self.connection.concurrency) as pool:
            waiting: deque[AsyncResult[Outcome]] = deque()
            for item in items:
                waiting.append(pool.apply_async(function, (item,)))
                if len(waiting) >= self.connection.concurrency * _QUEUED_PER_THREAD:
                    yield waiting.popleft().get()
            while waiting:
                yield waiting.popleft().get()

    def fill(
        self, form: type[Form], model: str, instructions: str, material: str, tools: EvidenceTools | None = None
    ) -> tuple[Form, int]:
        """The model's answer as a `form`, and how many tool calls it made. Raises ModelFault."""
        messages: list[dict[str, Any]] = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": material},
        ]
        request: Request = {"model": model, "temperature": 0, "max_tokens": self.connection.max_tokens}
        if tools:
            request["tools"] = tools.schemas("openai-chat")
        for _ in range(_TOOL_ROUNDS + 1):
            reply = self._ask({**request, "messages": messages})
            if reply.fault:
                raise ModelFault(reply.fault, reply.detail, reply.content)
            if not (reply.tool_calls and tools):
                return _read_form(form, reply.content), sum(message["role"] == "tool" for message in messages)
            if len(reply.tool_calls) > _CALLS_PER_ROUND:
                break
            messages += _tool_turns(reply, tools)
        raise ModelFault("too_many_tool_calls", "The model kept calling tools and gave no answer.")

    def _ask(self, request: Request) -> Reply:
        key = key_of(request)
        with self._lock:
            turn = self._asking.setdefault(key, threading.Semaphore())
        with turn:  # whoever asks the same thing meanwhile waits, and gets the same reply
            if reply := self._recording.find(key, retry_faults=self._endpoint is not None):
                return reply
            if self._endpoint is None:
                raise InputError.at(
                    str(self._recording.path),
                    None,
                    f"a call to {request['model']} is not recorded, so the run was cut short or its cases or settings "
                    "have changed. Run it without --replay.",
                )
            reply = self._endpoint.complete(request)
            self._recording.add(key, request, reply)
            return reply


def connected(connection: Connection, cases: Source, batch: Batch) -> Models:
    """The models of a batch, whose calls are recorded beside its rows unless another file is named."""
    if batch.jobs > 1 or batch.scheduler:
        raise InputError("Calls to models run in one process; use --concurrency, not --jobs or --scheduler.")
    output = rows_file(batch)
    calls = connection.calls or (output and output.with_name(f"{output.name.removesuffix('.jsonl')}.calls.jsonl"))
    check_extra_outputs(cases, batch, calls)
    return Models(replace(connection, calls=calls))


def _connect(connection: Connection) -> Endpoint:
    if not connection.endpoint:
        raise InputError("Name the models' server with --endpoint URL or OPENAI_BASE_URL; there is no default.")
    return Endpoint(
        connection.endpoint, key_from=connection.key_from, timeout=connection.timeout, retries=connection.retries
    )


def _tool_turns(reply: Reply, tools: EvidenceTools) -> list[dict[str, Any]]:
    calls = [
        {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}, **call.extra}
        for call in reply.tool_calls
    ]
    return [
        {"role": "assistant", "content": reply.content, "tool_calls": calls, **reply.extra},
        *map(tools.respond, calls),
    ]


def _read_form(form: type[Form], content: str) -> Form:
    """The one JSON object of the right shape, whatever prose, fences or thinking surround it."""
    text = content.rpartition("</think>")[2].partition("<think>")[0]
    found: list[Form] = []
    position = 0
    for _ in range(_MOST_OBJECTS):
        if not (start := _OBJECT_START.search(text, position)):
            break
        position = start.end()
        try:
            value, position = json.JSONDecoder(strict=False).raw_decode(text, start.start())
            found.append(form.model_validate_json(well_formed(json.dumps(value, ensure_ascii=False))))
        except (ValueError, RecursionError, ValidationError):
            continue
    # Two that differ may be a change of mind, or one quoted from the answer being judged.
    if not found or any(other != found[0] for other in found):
        raise ModelFault("nonsense", "The reply is not the one JSON object that was asked for.", content)
    return found[0]
