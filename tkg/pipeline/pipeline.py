"""The facts and settings of a run."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from tkg.capture.moments import Moment, first_moment, read_moment
from tkg.capture.opening import STARTER, Capture, open_captures
from tkg.graph.graph import Graph
from tkg.graph.store import Store
from tkg.linking.reader import Reader
from tkg.linking.search import Search
from tkg.model.case import Case
from tkg.model.coverage import Coverage
from tkg.model.errors import InputError
from tkg.model.finding import Undecided
from tkg.model.instant import Instant, read_days
from tkg.model.reference import Reference
from tkg.model.result import Anchoring, Result
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import coverage
from tkg.pipeline.checker import CaseLike, Checker
from tkg.pipeline.reading import Reading, given_period
from tkg.pipeline.timelines import find_terms, find_timelines

ASKED = "asked"
"""The `known_at` that stands for each case's question time."""

_VIEWS_KEPT = 64


class Pipeline:
    """What the commands and the other layers use. Pickled, it is its settings, and reopens its captures."""

    def __init__(
        self,
        folder: Path | Sequence[Path | None] | None,
        *,
        known_at: str | None = None,
        today: object = None,
        grace: str | int | None = None,
        literal: bool | None = None,
        strict: bool | None = None,
    ) -> None:
        self.today = _option("--today", _read_today, today) if today else None
        self.grace = _option("--grace", read_days, str(grace)) if grace else 0
        self.settings: dict[str, Any] = {
            "known_at": known_at,
            "today": self.today.iso if self.today else None,
            "grace": self.grace or None,
            # Left out when off, so that a run made without them keeps its fingerprint.
            **({"literal": True} if literal else {}),
            **({"strict": True} if strict else {}),
        }
        self._as_asked = known_at == ASKED
        folders = folder if isinstance(folder, Sequence) and not isinstance(folder, str) else [folder]
        self._opened = open_captures(folders, None if self._as_asked else known_at)
        self.label = self._opened.store.label
        self._shown: Callable[[Store], Store] = lambda store: store
        self._start()

    def _start(self) -> None:
        self._views = lru_cache(_VIEWS_KEPT)(self._as_known_at)
        # A command that has no cases, such as `timeline`, is asked today.
        asked = _moment(self.today.iso) if self._as_asked and self.today else None
        self._read_from(self._opened if asked is None else self._opened.as_known_at(asked))

    def _read_from(self, capture: Capture) -> None:
        self.capture = capture
        self.graph = Graph(self._shown(capture.store))
        self._reader = Reader(self.graph, literal="literal" in self.settings)
        self._search = Search(self.graph, literal="literal" in self.settings)
        self._checker = Checker(self._reader, today=self.today, grace=self.grace, strict="strict" in self.settings)

    def __reduce__(self) -> tuple[Callable[..., "Pipeline"], tuple[list[Path | None]]]:
        # On another machine, the starter lies elsewhere.
        folders = [None if part.folder == STARTER else part.folder for part in self._opened.each]
        return partial(Pipeline, **self.settings), (folders,)

    def for_case(self, case: CaseLike) -> "Pipeline":
        """The pipeline that sees only what was known for this case. It never sees more than the run may."""
        if isinstance(case, Case):
            known_at = case.known_at or (self._question_time(case) if self._as_asked else None)
            return self if known_at is None else self._views(_moment(known_at))
        if isinstance(case, Mapping) and (self._as_asked or case.get("known_at") is not None):
            with suppress(ValueError):  # the checker says what is wrong with it
                return self.for_case(Case.model_validate(case))
        return self

    def _question_time(self, case: Case) -> str | None:
        if case.asked_at:
            return case.asked_at
        asked_at = self._checker.read(case).asked_at
        return asked_at.iso if asked_at else None

    def _as_known_at(self, moment: Moment) -> "Pipeline":
        view = self._copy()
        view._read_from(self._opened.as_known_at(moment))
        return view

    def over(self, shown: Callable[[Store], Store] | None = None, *, today: Instant | None = None) -> "Pipeline":
        """A copy on the same open captures, with another `today`, or seeing only what `shown` lets through."""
        other = self._copy()
        other._shown, other.today = shown or self._shown, today or self.today
        other.settings = {**self.settings, "today": other.today.iso if other.today else None}
        other._start()
        return other

    def _copy(self) -> "Pipeline":
        """`copy.copy` would go the way of a pickle, and open the captures again."""
        other = object.__new__(Pipeline)
        vars(other).update(vars(self))
        return other

    def check(self, case: CaseLike) -> Result:
        """Never raises: a case that cannot be checked gives an `error` result."""
        view = self.for_case(case)
        result = view._checker.check(case)
        return view._with_nearest(case, result) if result.reason == "not_covered" and not result.evidence else result

    def _with_nearest(self, case: CaseLike, result: Result) -> Result:
        valid = case if isinstance(case, Case) else Case.model_validate(case)
        explanation = result.explanation
        if titles := coverage.nearest_titles(self.graph, self._search, valid):
            explanation += f" Nearest: {'; '.join(titles)}."
        remarks = result.remarks
        if self.capture.known_at != self.capture.manifest.cut:
            remarks = [*remarks, f"Only what was published by {self.capture.known_at} was used."]
        return result.model_copy(update={"explanation": explanation, "remarks": remarks})

    def error(self, case_id: str | None, explanation: str) -> Result:
        return self._checker.error(case_id, explanation)

    def read(self, case: Case) -> Reading:
        """A case in error gives an empty reading, with its `problem`."""
        return self.for_case(case)._checker.read(case)

    def anchor(self, case: CaseLike, explain: bool = False) -> Anchoring:
        return self.for_case(case)._checker.anchor(case, explain)

    def period(self, text: str) -> Reference:
        try:
            return given_period(text, self.today.day if self.today else None)
        except Undecided as undecided:
            raise InputError(undecided.finding.explanation.removeprefix("at: ")) from None

    def search(self, words: str | None = None, limit: int = 10) -> Coverage:
        if words and words.strip():
            return coverage.searched(self.graph, self._search, words, max(limit, 0))
        return coverage.summary(self.graph)

    def find_timelines(self, text: str) -> list[Timeline]:
        """An office in any wording, or all the timelines of a subject."""
        return find_timelines(self._reader, text)

    def terms(self, office_or_name: str, during: str | None = None) -> list[Term]:
        return find_terms(self._reader, office_or_name, self.period(during) if during else None)


def _moment(stamp: str) -> Moment:
    try:
        return read_moment(stamp)
    except ValueError:  # its time zone puts it outside the years 1 to 9999
        return first_moment(Instant.read(stamp).day)


def _read_today(value: object) -> Instant:
    return Instant.read(datetime.now(UTC).replace(microsecond=0) if value == "now" else value)


def _option(name: str, read: Callable[[Any], Any], value: object) -> Any:
    try:
        return read(value)
    except ValueError as error:
        raise InputError(f"{name}: {error}.") from None
