"""`Verifier`, the front door: anchoring, claims and the verifier composed."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from tkg.model.case import Case
from tkg.model.coverage import Coverage
from tkg.model.result import Anchoring, Facts, Result, evidence_of
from tkg.pipeline.pipeline import Pipeline

__all__ = ["Pipeline", "Verifier", "pipeline_of"]

Place = str | os.PathLike[str]


class Verifier:
    """Checks answers against one capture, or several read together. It may be shared between threads.

    Args:
        capture: A capture's folder, "starter", or a list of these. By default `TKG_CAPTURE`, else the starter.
        known_at: Use only what was published by this instant; "asked" is each case's question time.
        today: The question time for cases that have none. By default `TKG_TODAY`; "now" reads the clock.
        grace: How long open terms are trusted after their last confirmation, such as "30d".
        literal: Find relations by their wordings alone, never by meaning.
        strict: Fail an answer for any false claim in it, asked for or not.
    """

    def __init__(
        self,
        capture: Place | Iterable[Place] | None = None,
        *,
        known_at: object = None,
        today: object = None,
        grace: str | int | None = None,
        literal: bool = False,
        strict: bool = False,
    ) -> None:
        self._pipeline = Pipeline(
            _folders(capture),
            known_at=None if known_at is None else str(known_at),
            today=today or os.environ.get("TKG_TODAY") or None,
            grace=grace,
            literal=literal,
            strict=strict,
        )

    @property
    def capture(self) -> str:
        """Each capture's name, cut and id, as results quote them."""
        return self._pipeline.label

    def verify(self, claim: str | None = None, **case: Any) -> Result:
        """Check one case. The keywords are its fields; one that is malformed gives an `error` result."""
        return self._pipeline.check({"claim": claim, **_known_fields(case)})

    def anchor(self, **case: Any) -> Anchoring:
        """The time that a conversation means, every time that it mentions, and how the frame came about."""
        return self._pipeline.anchor(_known_fields(case), explain=True)

    def timeline(self, office_or_name: str, during: str | None = None) -> Facts:
        """The holders of an office, the facts of a subject, or the offices of a person."""
        return Facts(evidence_of(term) for term in self._pipeline.terms(office_or_name, during))

    def search(self, words: str | None = None, limit: int = 10) -> Coverage:
        """Timelines by subject, holder, relation or meaning. Without words, a count for each relation."""
        return self._pipeline.search(words, limit)

    def __repr__(self) -> str:
        return f"<Verifier {self.capture}>"


def pipeline_of(verifier: Verifier | None) -> Pipeline:
    return (Verifier() if verifier is None else verifier)._pipeline


def _folders(capture: Place | Iterable[Place] | None) -> list[Path | None]:
    """None stands for the starter. `TKG_CAPTURE` may list several, as `PATH` does."""
    given = [capture] if isinstance(capture, str | os.PathLike) else list(capture or ())
    if not any(given):
        listed = os.environ.get("TKG_CAPTURE", "")
        given = [listed] if os.path.isdir(listed) else [*listed.split(os.pathsep)]
    return [None if place == "starter" else Path(place) for place in given if place] or [None]


def _known_fields(case: dict[str, Any]) -> dict[str, Any]:
    if unknown := case.keys() - _fields():
        raise TypeError(f"{min(unknown)!r} is not a field of a case; the fields are {', '.join(Case.model_fields)}")
    return case


@cache
def _fields() -> frozenset[str]:
    return frozenset(Case.model_fields)
