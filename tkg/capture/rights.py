"""What a licence allows, when a source does not say so itself."""

import re
from collections.abc import Iterable

from tkg.model.errors import CaptureError
from tkg.model.fact import Source

_OPEN_LICENCE = re.compile(
    r"(cc0|cc-by(-nc)?(-sa)?|cc-pddc|pddl|odbl|odc-by|ogl(-uk|-canada)?|mit|apache|bsd-\d-clause|unlicense"
    r"|cdla-(permissive|sharing)|etalab|public-domain|facts-only)(-v?\d(\.\d)?)?"
)


def allows_redistribution(licence: str) -> bool:
    """True only for a known open licence."""
    return bool(_OPEN_LICENCE.fullmatch("-".join(licence.lower().split())))


def require_redistribution(sources: Iterable[Source]) -> None:
    closed = [f"{source.id} (licence {source.licence})" for source in sources if not source.may_redistribute]
    if closed:
        shown = ", ".join(closed[:5]) + (f" and {len(closed) - 5} more" if len(closed) > 5 else "")
        raise CaptureError(
            f"Nothing was exported, because these sources may not be redistributed: {shown}. If they may, build "
            "again with their open --licence, or with `redistribute = true` in the recipe."
        )
