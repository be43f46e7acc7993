"""A model restates what the grammar did not understand. It may only quote; the facts still decide."""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from tkg.evaluation.cases.turns import question_text
from tkg.judge import prompts
from tkg.judge.models import ModelFault, Models
from tkg.language.span import Span
from tkg.linking import reader
from tkg.model.case import Case, Text, Triple
from tkg.model.proposition import Quantifier
from tkg.pipeline import Verifier, pipeline_of

_DOUBTING = (
    *("not", "no", "nope", "or", "unsure", "refusal", "doubt", "against", "cutoff", "former", "modifier", "otherwise"),
    *("before", "after", "predecessor", "successor", "succeed", "precede", "start", "end", "future"),
)
"""Kinds of word beside which a name may not be what is asserted."""
_PLAIN = ("mark", "filler", "be", "link", "it", "answer")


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
        if not (read.subject and read.relation and read.object and _quotes(read.object, candidate)):
            return None
        if read.negated or not self._only_asserts(candidate, read.subject, read.object, question_text(conversation)):
            return None
        timed = self._timed(conversation, candidate, read.time)
        triple = Triple(
            subject=read.subject,
            relation=read.relation,
            object=read.object,
            quantifier=read.quantifier or "some",
        )
        return timed and timed.model_copy(update={"id": case.id, "proposition": triple})

    def _only_asserts(self, candidate: str, subject: str, value: str, question: str | None) -> bool:
        """Whether the text plainly gives this value: a name can be quoted from "not Alice", too."""
        spans = [span for sentence in self._grammar.sentences(candidate) for span in sentence.spans]
        subjects = set(self._grammar.names.find(subject))
        rest = [span for span in spans if not (_quotes(span.text, subject) or subjects.intersection(span.entities))]
        if any(span.has(*_DOUBTING) for span in rest) or sum(span.is_name for span in rest) > 1:
            return False

        def is_harmless(span: Span) -> bool:
            if span.is_name:
                return False
            # A claim is here because of its unread words. An answer needs none but the question's.
            return question is None or span.has(*_PLAIN) or _quotes(span.text, question)

        return all(_quotes(span.text, value) or is_harmless(span) for span in rest)

    def _timed(self, conversation: Case, candidate: str, words: str | None) -> Case | None:
        """The conversation, if tkg can tell its time. Words that the grammar missed may be what sets it."""
        asked = [message.content for message in conversation.messages or () if message.role == "user"]
        if conversation.question is None and not asked:
            conversation = conversation.model_copy(update={"question": candidate})  # a claim brings its own time
        reference = self._pipeline.read(conversation).reference
        if reference and (reference.kind == "given" or not words or _quotes(words, reference.text or "")):
            return conversation
        if not (words and _quotes(words, conversation.question or "".join(asked[-1:]))):
            return None
        pinned = conversation.model_copy(update={"at": words})
        return pinned if self._pipeline.read(pinned).reference else None


def _quotes(words: str, text: str) -> bool:
    pattern = r"\s+".join(map(re.escape, words.split()))
    return bool(pattern and re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE))
