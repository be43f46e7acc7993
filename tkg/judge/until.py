"""The facts with everything after one day left out.

The tools check against this, and so nothing later can show in a verdict, an explanation or a list of facts.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from msgspec.structs import replace

from tkg.graph.graph import Graph
from tkg.graph.store import Store
from tkg.model.dates import Day, PartialDate
from tkg.model.fact import DATE_OF_DEATH, Declaration, Entity, Fact, Superseded
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import ALWAYS
from tkg.pipeline import Pipeline


@lru_cache(maxsize=32)
def until(pipeline: Pipeline, day: Day) -> Pipeline:
    return pipeline.over(lambda store: cast(Store, _StoreUntil(store, day)))


class _StoreUntil:
    """Names, wordings and sources are the underlying store's."""

    def __init__(self, store: Store, day: Day) -> None:
        self._store, self._graph, self._day = store, Graph(store), day
        self.cut = min(store.cut, day)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def facts(self, subject_id: str, relation: str) -> Sequence[Fact]:
        timeline = self._graph.timeline(subject_id, relation)
        if timeline is None:
            return []
        if timeline.shape == "state":
            return [fact for term in timeline.terms if (fact := _as_it_stood(term, self._day))]
        return self._concluded(timeline)

    def _concluded(self, timeline: Timeline) -> list[Fact]:
        """The events that had been decided, and the periods that had ended."""
        day, terms = self._day, self._as_published(timeline) if timeline.shape == "measure" else timeline.terms
        # An event of "2010" may or may not have come by June, so the timeline is known only to the end of 2009.
        doubtful = [term.validity.earliest_end for term in terms if term.validity.latest_end > day and term.fact.start]
        known = min([day, *(first - 1 for first in doubtful)])
        return [_known_by(term.fact, known) for term in terms if term.validity.latest_end <= day]

    def _as_published(self, timeline: Timeline) -> Sequence[Term]:
        """The figures that stood on the day. A source that is wholly later cannot tell, and gives its own."""
        replaced = [old.term for old in timeline.restated if old.replaced > self._day]
        return [term for term in (*timeline.terms, *replaced) if term.fact.published <= self._day] or timeline.terms

    def superseded(self, subject_id: str, relation: str) -> Sequence[Superseded]:
        return [old for old in self._store.superseded(subject_id, relation) if old.replaced <= self._day]

    def declaration(self, subject_id: str, relation: str) -> Declaration:
        """With what the whole timeline shows of its kind, which its early rows alone might not."""
        declared, timeline = self._store.declaration(subject_id, relation), self._graph.timeline(subject_id, relation)
        return replace(declared, shape=timeline.shape, seats=timeline.seats) if timeline else declared

    def facts_about(self, object_id: str, limit: int | None = None) -> Sequence[Fact]:
        places = dict.fromkeys((fact.subject.id, fact.relation) for fact in self._store.facts_about(object_id, limit))
        return [fact for place in places for fact in self.facts(*place) if fact.object.id == object_id][:limit]

    def relations_of(self, subject_id: str) -> Sequence[str]:
        return [relation for relation in self._store.relations_of(subject_id) if self.facts(subject_id, relation)]

    def subjects_of(self, relation: str, limit: int) -> Sequence[Entity]:
        return [subject for subject in self._store.subjects_of(relation, limit) if self.facts(subject.id, relation)]

    def timelines(self) -> Iterator[tuple[Entity, str]]:
        return (place for place in self._store.timelines() if self.facts(place[0].id, place[1]))


def _as_it_stood(term: Term, day: Day) -> Fact | None:
    """None if it had not begun. A term that outlasted the day is open, and confirmed on it only if it surely held."""
    fact, validity = _known_by(term.fact, day), term.validity
    if validity.earliest_start > day or _is_later_death(fact, day):
        return None
    if not fact.start and validity.latest_start > day:
        return replace(fact, end=None, end_kind="unknown", confirmed=None)
    has_ended = validity.latest_end <= day or (fact.end_kind == "dated" and fact.end and fact.end.first <= day)
    if has_ended or validity is ALWAYS:
        return fact
    last_sure = min(validity.earliest_end, day)
    is_confirmed = validity.latest_start <= last_sure and (last_sure == day or term.confirmed)
    confirmed = PartialDate(last_sure, last_sure) if is_confirmed else None
    return replace(fact, end=None, end_kind="open", confirmed=confirmed, open_end_trusted=False)


def _is_later_death(fact: Fact, day: Day) -> bool:
    with suppress(ValueError):
        return fact.relation == DATE_OF_DEATH and PartialDate.from_iso(fact.object.name).first > day
    return False


def _known_by(fact: Fact, day: Day) -> Fact:
    confirmed = PartialDate(day, day) if fact.confirmed and fact.confirmed.first > day else fact.confirmed
    return replace(fact, published=min(fact.published, day), confirmed=confirmed)
