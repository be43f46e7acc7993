"""When a reference answer was right: since when it is stale, its lapses, and its status when last confirmed."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from tkg.claims.derived.paths import changes_along
from tkg.evaluation.audit.inquest import FIRST_ASKABLE, UNFAILED, Inquest
from tkg.evaluation.audit.pin import pinned_question
from tkg.evaluation.audit.row import Status
from tkg.evaluation.rubrics.criteria import timelines_meant
from tkg.linking.values import match_value
from tkg.model.case import Triple
from tkg.model.dates import Day, PartialDate, day_in_words, is_bounded, iso_day
from tkg.model.days import union
from tkg.model.instant import Instant
from tkg.model.proposition import Held
from tkg.model.result import Interval
from tkg.model.timeline import Term, Timeline

_CHANGES_TRIED = 150


class History:
    def __init__(self, inquest: Inquest, status: Status) -> None:
        self._inquest, self._status = inquest, status
        self.stale_since = self._stale_since() if status == "stale" else None
        self.lapses = self._lapses() if status == "valid" else []
        self.last_known = self._last_known() if status == "unknown" else None

    @cached_property
    def own_terms(self) -> list[Term]:
        """The terms of those whom the reference names, when the question asks for the sitting holder."""
        inquest, reading = self._inquest, self._inquest.reading
        is_present = reading.reference and reading.reference.kind == "implicit_current"
        if not (is_present and inquest.change.is_likely and isinstance(reading.test, Held)):
            return []
        said = [result.proposition for result in inquest.results(inquest.today) if result.proposition]
        states = (timeline for timeline in timelines_meant(reading) if timeline.shape == "state")
        return [term for timeline in states for triple in said for term in self._terms_named(timeline, triple)]

    def _terms_named(self, timeline: Timeline, said: Triple) -> list[Term]:
        value = said.object if timeline.direction == "forwards" else said.subject
        named = match_value(self._inquest.as_known.graph, timeline, value)
        if said.negated or not named.sure:
            return []
        return [term for term in timeline.terms if term.holder.id in named.ids and not term.fact.start_scheduled]

    def _last_term(self, before: Day) -> Term | None:
        over = [term for term in self.own_terms if term.validity.earliest_start < before]
        return max(over, key=lambda term: term.validity.earliest_end, default=None)

    def _stale_since(self) -> PartialDate | None:
        """As precisely as the facts say."""
        day = self._inquest.day
        if not (term := self._last_term(day)):
            return self._turned(day)
        if term.end_kind == "dated" and term.fact.end:
            return term.fact.end
        return PartialDate(term.validity.earliest_end, min(term.validity.latest_end, day))

    def _turned(self, day: Day) -> PartialDate | None:
        """The latest change in the facts before which the reference passed, and after which it failed."""
        changes = {edge for edge in self._changes() if FIRST_ASKABLE < edge.first <= day}
        for edge in sorted(changes, key=lambda edge: (edge.last, edge.first), reverse=True)[:_CHANGES_TRIED]:
            if self._verdict(edge.first - 1) == "pass" and self._verdict(min(edge.last + 1, day)) == "fail":
                return edge
        return None

    def _changes(self) -> Iterator[PartialDate]:
        inquest = self._inquest
        for fact in inquest.result.evidence:
            yield from (PartialDate.from_iso(edge) for edge in (fact.start, fact.end) if edge and fact.shape == "state")
        yield from changes_along(inquest.reading.question.topic) if inquest.reading.question else ()
        yield from (edge for _, term in inquest.career for edge in (term.fact.start, term.fact.end) if edge)
        for timeline in timelines_meant(inquest.reading):
            for term in timeline.terms if timeline.shape != "state" or inquest.reading.test != Held() else ():
                if timeline.shape == "measure" and is_bounded(end := term.validity.latest_end):
                    yield PartialDate(end, end)  # a figure is the latest from the end of its period
                elif term.fact.start:
                    yield term.fact.start

    def _verdict(self, day: Day) -> str:
        return self._inquest.deciding(Instant(day)).verdict

    def _lapses(self) -> list[Interval]:
        """The stretches between the reference's terms in which it failed, since it was written."""
        runs, written = union(term.validity.widest for term in self.own_terms), self._inquest.written
        since = written.day if written else FIRST_ASKABLE
        gaps = [(before[1] + 1, after[0] - 1) for before, after in pairwise(runs)]
        return [
            Interval(start=iso_day(first), end=iso_day(last))
            for first, last in gaps
            if since <= last < self._inquest.day and self._verdict((max(first, since) + last) // 2) == "fail"
        ]

    def _last_known(self) -> Status | None:
        inquest = self._inquest
        if inquest.result.reason != "beyond_evidence" or not inquest.timeline or not inquest.change.is_likely:
            return None
        confirmed = inquest.timeline.last_confirmed
        if confirmed < FIRST_ASKABLE or self._verdict(confirmed) != "fail":
            return UNFAILED.get(inquest.deciding(Instant(max(confirmed, FIRST_ASKABLE))).verdict)
        status = inquest.status(Instant(confirmed))
        # An answer that had not yet been right may be newer than the facts, and being recent is no fault.
        return status if status == "wrong" or self._last_term(confirmed) or self._turned(confirmed) else "unknown"

    @property
    def sentences(self) -> list[str]:
        status, written = self._status, self._inquest.written
        if status == "wrong" and self._inquest.change.is_likely and written:
            return [f"It already failed when written, on {day_in_words(written.day)}."]
        if status == "stale" and self.stale_since:
            return [f"It has been stale since {self.stale_since.words}."]
        if status == "stale" and not written:
            return ["The facts do not show when it was last right; --written tells stale from wrong."]
        if self.last_known and self.last_known != "unknown":
            return [f"It was {self.last_known} at the last confirmation."]
        return [f"It failed from {lapse.start} to {lapse.end}, and became right again." for lapse in self.lapses]

    def pinned_question(self) -> str | None:
        """Pinned to a day on which the reference is right or, where the facts cannot tell, is meant to be."""
        inquest = self._inquest
        if not (inquest.change.is_likely and inquest.reading.reference) or self._status in ("wrong", "error"):
            return None
        days = [inquest.written, inquest.today or Instant(inquest.day)]
        if inquest.timeline and self.last_known:
            days.append(Instant(inquest.timeline.last_confirmed))
        if (term := self._last_term(inquest.day)) and is_bounded(term.validity.earliest_end):
            days.append(Instant(term.validity.earliest_end - 1))
        elif self.stale_since:
            days.append(Instant(self.stale_since.first - 1))
        askable = [day for day in days if day and day.day >= FIRST_ASKABLE]
        when = next((day for day in askable if inquest.deciding(day).verdict == "pass"), None)
        if when is None:
            when = inquest.written or (inquest.today if self._status == "unknown" else None)
        return pinned_question(inquest.pipeline, inquest.question, when) if when else None
