"""What a recipe's SQL may call besides SQLite's own functions. Each takes text, and gives NULL for a NULL."""

import json
import math
import re
import string
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tkg.tables.dates import read_date


def _captured(text: str, pattern: str) -> str | None:
    return found[found.lastindex or 0] if (found := re.search(pattern, text)) else None


def _number(text: str) -> float:
    """SQLite's own cast reads anything, and makes 4 of "4,25"."""
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    raise ValueError(f"{text[:40]!r} is not a number written as 1234.5")


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "regexp": lambda pattern, text: bool(re.search(pattern, text)),
    "captured": _captured,
    "replaced": lambda text, pattern, replacement: re.sub(pattern, replacement, text),
    "split": lambda text, separator: json.dumps([part.strip() for part in text.split(separator) if part.strip()]),
    "title_case": lambda text: string.capwords(text),
    "number": _number,
    "iso_date": lambda text: read_date(text, None).iso,
    "version_order": lambda text: re.sub(r"\d+", lambda digits: digits[0].zfill(10), text),
}
