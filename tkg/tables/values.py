"""The values of other libraries, as JSON would hold them."""

import math
from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any


def plain_value(value: Any) -> Any:
    """Dates become ISO text, and arrays lists. A missing value of any kind is None, and so are bytes."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(name): plain_value(member) for name, member in value.items()}
    if isinstance(value, list | tuple):
        return [plain_value(member) for member in value]
    if isinstance(value, bytes) or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, date):
        # A frame has no type for a bare day, and stores it as midnight.
        is_day = isinstance(value, datetime) and value.tzinfo is None and value.time() == time.min
        return value.isoformat()[: 10 if is_day else None]
    return plain_value(value.tolist()) if hasattr(value, "tolist") else str(value)
