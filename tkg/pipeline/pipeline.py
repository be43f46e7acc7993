"""The facts and settings of a run."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from tkg.capture.opening import open_capture
from tkg.graph.graph import Graph
from tkg.linking.reader import Reader
from tkg.model.case import Case
from tkg.model.errors import InputError
from tkg.model.finding import Undecided
from tkg.model.instant import Instant, read_days
from tkg.model.reference import Reference
from tkg.model.result import Anchoring, Result
from tkg.model.timeline import Term, Timeline
from tkg.pipeline.checker import CaseLike, Checker
from tkg.pipeline.reading import Reading, given_period
from tkg.pipeline.timelines import find_terms, find_timelines


class Pipeline:
    """What the commands and the other layers use. Pickled, it is its settings, and reopens its capture."""

    def __init__(
        self,
        folder: Path | None,
        *,
        known_at: str | None = None,
        today: object = None,
        grace: str | int | None = None,
        literal: bool | None = None,
        strict: bool | None = None,
    ) -> None:
        self.today = _option("--today", _read_today, today) if today else None
        self.grace = _option("--grace", read_days, str(grace)) if grace else 0
        self.capture = open_capture(folder, known_at)
        self.graph = Graph(self.capture.store)
        self.label = self.capture.store.label
        self.settings: dict[str, Any] = {
            "known_at": known_at,
            "today": self.today.iso if self.today else None,
            "grace": self.grace or None,
            # Left out when off, so that a run made without them keeps its fingerprint.
            **({"literal": True} if literal else {}),
            **({"strict": True} if strict else {}),
        }
        self._folder = self.capture.folder if folder else None
        self._reader = Reader(self.graph, literal=bool(literal))
        self._checker = Checker(self._reader, today=self.today, grace=self.grace, strict=bool(strict))

    def __reduce__(self) -> tuple[Callable[..., "Pipeline"], tuple[Path | None]]:
        return partial(Pipeline, **self.settings), (self._folder,)

    def check(self, case: CaseLike) -> Result:
        """Never raises: a case that cannot be checked gives an `error` result."""
        return self._checker.check(case)

    def error(self, case_id: str | None, explanation: str) -> Result:
        return self._checker.error(case_id, explanation)

    def read(self, case: Case) -> Reading:
        """A case in error gives an empty reading, with its `problem`."""
        return self._checker.read(case)

    def anchor(self, case: CaseLike, explain: bool = False) -> Anchoring:
        return self._checker.anchor(case, explain)

    def period(self, text: str) -> Reference:
        try:
            return given_period(text, self.today.day if self.today else None)
        except Undecided as undecided:
            raise InputError(undecided.finding.explanation.removeprefix("at: ")) from None

    def find_timelines(self, text: str) -> list[Timeline]:
        """An office in any wording, or all the timelines of a subject."""
        return find_timelines(self._reader, text)

    def terms(self, office_or_name: str, during: str | None = None) -> list[Term]:
        return find_terms(self._reader, office_or_name, self.period(during) if during else None)


def _read_today(value: object) -> Instant:
    return Instant.read(datetime.now(UTC).replace(microsecond=0) if value == "now" else value)


def _option(name: str, read: Callable[[Any], Any], value: object) -> Any:
    try:
        return read(value)
    except ValueError as error:
        raise InputError(f"{name}: {error}.") from None
