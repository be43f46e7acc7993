"""A model restates what the grammar did not understand. It may only quote; the facts still decide."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from tkg.claims.quoting import only_asserts, quotes
from tkg.evaluation.cases.turns import question_text
from tkg.judge import prompts
from tkg.judge.models import ModelFault, Models
from tkg.linking import reader
from tkg.model.case import Case, Text, Triple
from tkg.model.proposition import Quantifier
from tkg.pipeline import Verifier, pipeline_of


class _Restatement(BaseModel):
    object: Text | None
    subject: Text | None = None
    relation: Text | None = None
    negated: bool | None = None
    quantifier: Quantifier | None = None
    time: Text | None = None


class Reader:
    def __init__(self, models: Models, model: str, verifier: Verifier) -> None:
        self.model = model
        self.recipe = {"reader": model, **models.recipe}
        self.faults: Counter[str] = Counter()
        self._models = models
        self._pipeline = pipeline_of(verifier)
        self._grammar = reader.Reader(self._pipeline.graph)
        self._lock = threading.Lock()

    def map(self, function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        return self._models.map(function, items)

    def restate(self, case: Case) -> Case | None:
        """The same conversation with a proposition in place of the answer, or None."""
        conversation, candidate = prompts.split_candidate(case)
        if not candidate:
            return None
        try:
            material = prompts.material(conversation, candidate)
            read, _ = self._models.fill(_Restatement, self.model, prompts.for_reader(), material)
        except ModelFault as fault:
            with self._lock:
                self.faults[fault.fault] += 1
            return None
        # A model that knows better would otherwise mend a wrong answer as it restated it.
        if not (read.subject and read.relation and read.object and quotes(read.object, candidate)):
            return None
        if read.negated or not only_asserts(
            self._grammar, candidate, read.subject, read.object, question_text(conversation)
        ):
            return None
        timed = self._timed(conversation, candidate, read.time)
        triple = Triple(
            subject=read.subject,
            relation=read.relation,
            object=read.object,
            quantifier=read.quantifier or "some",
        )
        return timed and timed.model_copy(update={"id": case.id, "proposition": triple})

    def _timed(self, conversation: Case, candidate: str, words: str | None) -> Case | None:
        """The conversation, if tkg can tell its time. Words that the grammar missed may be what sets it."""
        asked = [message.content for message in conversation.messages or () if message.role == "user"]
        if conversation.question is None and not asked:
            conversation = conversation.model_copy(update={"question": candidate})  # a claim brings its own time
        reference = self._pipeline.read(conversation).reference
        if reference and (reference.kind == "given" or not words or quotes(words, reference.text or "")):
            return conversation
        if not (words and quotes(words, conversation.question or "".join(asked[-1:]))):
            return None
        pinned = conversation.model_copy(update={"at": words})
        return pinned if self._pipeline.read(pinned).reference else None
