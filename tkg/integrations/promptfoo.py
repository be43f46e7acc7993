"""A promptfoo assertion."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tkg.integrations.checking import check_reply, fallback_for, in_words, outcomes_of, times_in, verifier_for
from tkg.model.errors import InputError

__all__ = ["get_assert"]

_SETTINGS = ("capture", "known_at", "today", "grace", "literal", "strict", "fallback")


def get_assert(output: object, context: Mapping[str, Any]) -> dict[str, Any]:
    """Passes only on a pass. promptfoo has no third state, so `named_scores` keeps the four outcomes apart."""
    config = dict(context.get("config") or {})
    if unknown := set(config) - set(_SETTINGS):
        raise InputError(f"The assertion's config has {min(unknown)!r}; it takes {', '.join(_SETTINGS)}.")
    variables = context.get("vars") or {}
    _refuse_lost_dates(config, variables)
    fallback = fallback_for(config.pop("fallback", None))
    messages = _conversation(context.get("prompt"), variables)
    result = check_reply(verifier_for(**config), messages, output, variables, fallback)
    return {
        "pass": result.verdict == "pass",
        "score": float(result.verdict == "pass"),
        "reason": in_words(result),
        "named_scores": outcomes_of(result, has_fallback=fallback is not None, prefix="tkg_"),
    }


def _refuse_lost_dates(config: Mapping[str, Any], variables: Mapping[str, Any]) -> None:
    """promptfoo passes on an unquoted YAML date as an empty object."""
    lost = [name for name, value in config.items() if value == {} and name != "fallback"]
    lost += [name for name, value in variables.items() if value == {} and any(times_in({name: "?"}).values())]
    if lost:
        raise InputError(f'promptfoo lost the value of {lost[0]}; put the date in quotes, as {lost[0]}: "2024-06-01".')


def _conversation(prompt: Any, variables: Mapping[str, Any]) -> list[Any]:
    """A chat prompt is JSON. In a plain prompt, the `question` variable is the question without its wrapping."""
    with suppress(ValueError, TypeError, RecursionError):
        if isinstance(messages := prompt if isinstance(prompt, list) else json.loads(prompt), list):
            return messages
    return [{"role": "user", "content": variables.get("question") or prompt}]
