"""A DeepEval metric."""

import asyncio
from typing import Any

from tkg.integrations.checking import (
    Captures,
    FallbackSetting,
    Setting,
    check_reply,
    fallback_for,
    in_words,
    outcomes_of,
    verifier_for,
)
from tkg.model.errors import TkgError

try:
    from deepeval.metrics import BaseMetric
    from deepeval.test_case import LLMTestCase
except ImportError:
    raise TkgError("This needs DeepEval. Run: pip install deepeval") from None

__all__ = ["TemporalMetric"]


class TemporalMetric(BaseMetric):  # type: ignore[misc]
    """Scores 1 for a pass and 0 for anything else.

    A test case's `metadata` may hold `asked_at`, `at`, and the `messages` that came before its input.
    """

    def __init__(
        self,
        capture: Captures = None,
        *,
        known_at: Setting = None,
        today: Setting = None,
        grace: Setting = None,
        literal: bool = False,
        strict: bool = False,
        fallback: FallbackSetting = None,
    ) -> None:
        # DeepEval copies a metric by passing it the attributes that are named like its arguments.
        self.capture, self.known_at, self.today, self.grace = capture, known_at, today, grace
        self.literal, self.strict, self.fallback = literal, strict, fallback
        self.threshold = 1.0
        self.include_reason = True
        self._verifier = verifier_for(capture, known_at, today, grace, literal, strict)
        self._fallback = fallback_for(fallback)

    def measure(self, test_case: LLMTestCase, *_: Any, **__: Any) -> float:
        metadata = test_case.metadata or {}
        messages = [*(metadata.get("messages") or ()), {"role": "user", "content": test_case.input}]
        result = check_reply(self._verifier, messages, test_case.actual_output, metadata, self._fallback)
        # Neither `skipped` nor `error` is set: DeepEval would leave the case out of its pass rate.
        self.success = result.verdict == "pass"
        self.score = float(self.success)
        self.score_breakdown = outcomes_of(result, has_fallback=self._fallback is not None)
        self.reason = in_words(result)
        return self.score

    async def a_measure(self, test_case: LLMTestCase, *_: Any, **__: Any) -> float:
        return await asyncio.to_thread(self.measure, test_case)

    @property
    def __name__(self) -> str:
        return "Temporal correctness"
