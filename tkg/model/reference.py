"""The time that a question or a claim means."""

from dataclasses import dataclass
from typing import Literal

from tkg.model.validity import Validity

AnchorKind = Literal["explicit_time", "context_date", "context_fact", "implicit_current", "timeless", "given"]


@dataclass(frozen=True, slots=True)
class Reference:
    kind: AnchorKind
    periods: tuple[Validity, ...] = ()
    """In order. Empty when `timeless`, and when the present is meant but the question time is not known."""
    turn: int | None = None
    text: str | None = None
    from_tenure: bool = False
    """Taken from a term, so its handover days are already left out; otherwise the period was written."""
    alternatives: tuple["Reference", ...] = ()

    @property
    def is_undated_present(self) -> bool:
        return not self.periods and self.kind != "timeless"
