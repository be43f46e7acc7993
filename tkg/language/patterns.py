"""Regular expressions that most texts never need."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = vars(self)[name] = getattr(re.compile(*self._source), name)
        return found


def deferred(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, put off until a method is called. A long pattern takes longer to compile than a case to check."""
    return cast("re.Pattern[str]", _Deferred(pattern, flags))
