"""A promptfoo assertion."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tkg.integrations.checking import check_reply, in_words, verifier_for
from tkg.model.errors import InputError
from tkg.model.finding import VERDICTS

__all__ = ["get_assert"]

_SETTINGS = ("capture", "known_at", "today", "grace")


def get_assert(output: object, context: Mapping[str, Any]) -> dict[str, Any]:
    """Passes only on a pass. promptfoo has no third state, so `named_scores` keeps the four outcomes apart."""
    config = context.get("config") or {}
    if unknown := set(config) - set(_SETTINGS):
        raise InputError(f"The assertion's config has {min(unknown)!r}; it takes {', '.join(_SETTINGS)}.")
    variables = context.get("vars") or {}
    result = check_reply(verifier_for(**config), _conversation(context.get("prompt"), variables), output, variables)
    return {
        "pass": result.verdict == "pass",
        "score": float(result.verdict == "pass"),
        "reason": in_words(result),
        "named_scores": {f"tkg_{verdict}": float(verdict == result.verdict) for verdict in VERDICTS},
    }


def _conversation(prompt: Any, variables: Mapping[str, Any]) -> list[Any]:
    """A chat prompt is JSON. In a plain prompt, the `question` variable is the question without its wrapping."""
    with suppress(ValueError, TypeError, RecursionError):
        if isinstance(messages := prompt if isinstance(prompt, list) else json.loads(prompt), list):
            return messages
    return [{"role": "user", "content": variables.get("question") or prompt}]
