"""Timelines, built from a store's facts when first asked for."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from tkg.graph.catalogue import relation_named
from tkg.graph.conflicts import reconciled, with_rivals_disputed
from tkg.graph.editions import editions_of, unrecorded_days
from tkg.graph.seats import inferred_seats
from tkg.graph.shapes import current_until, dated_term, ended_by_the_next, shape_of, value_type_of
from tkg.graph.store import Store
from tkg.graph.terms import (
    closed_by,
    closed_by_successors,
    is_closable,
    joined_at_handovers,
    opened_by_predecessors,
    start_order,
    term_of,
)
from tkg.graph.titles import backwards_title_of, title_of
from tkg.model.dates import EARLIEST, Day, PartialDate
from tkg.model.fact import DATE_OF_DEATH, MANY, Fact
from tkg.model.timeline import Restated, Term, Timeline
from tkg.model.validity import ALWAYS

T = TypeVar("T")

_TIMELINES_KEPT = 1024
_BACKWARD_TIMELINES_KEPT = 32
_DEATHS_KEPT = 4096
_CAREERS_KEPT = 128


class Graph:
    """Safe to share between threads. Memory is bounded whatever the size of the store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.timeline = lru_cache(_TIMELINES_KEPT)(self._timeline)
        self.timeline_backwards = lru_cache(_BACKWARD_TIMELINES_KEPT)(self._timeline_backwards)
        self.death = lru_cache(_DEATHS_KEPT)(self._death)
        self._places = lru_cache(_CAREERS_KEPT)(self._places_of)
        self._kept: dict[object, Any] = {}
        self._records_deaths = DATE_OF_DEATH in store.relations()

    def once(self, work: Callable[["Graph"], T]) -> T:
        """What a later stage keeps for this graph. It goes when the graph does, even if it refers to the graph."""
        found: T = self._kept[work] if work in self._kept else self._kept.setdefault(work, work(self))
        return found

    @cached_property
    def catalogued(self) -> frozenset[str]:
        """The catalogue's names for the store's relations."""
        return frozenset(known.name for known in map(relation_named, self.store.relations()) if known)

    def career(self, entity_id: str) -> list[tuple[Timeline, Term]]:
        """Every term in which the entity is the object, by start."""
        timelines = filter(None, (self.timeline(*place) for place in self._places(entity_id)))
        found = [(timeline, term) for timeline in timelines for term in timeline.by_holder.get(entity_id, ())]
        return sorted(found, key=lambda entry: start_order(entry[1]))

    def _places_of(self, entity_id: str) -> tuple[tuple[str, str], ...]:
        return tuple(dict.fromkeys((fact.subject.id, fact.relation) for fact in self.store.facts_about(entity_id)))

    def _timeline(self, subject_id: str, relation: str) -> Timeline | None:
        facts = self.store.facts(subject_id, relation)
        if not facts:
            return None
        declared = self.store.declaration(subject_id, relation)
        shape = shape_of(relation, facts, declared)
        values = list({fact.object.id: fact.object.name for fact in facts}.values())
        value_type = value_type_of(relation, values, is_office=bool(declared.roles or declared.office))
        timeline = Timeline(
            subject=facts[0].subject,
            relation=relation,
            title=title_of(facts[0].subject, relation),
            terms=(),
            last_confirmed=EARLIEST,
            roles=declared.roles,
            complete_from=declared.complete_from.last if declared.complete_from else None,
            from_first=declared.from_first,
            shape=shape or "state",
            shape_guessed=shape is None and value_type == "number" and any(fact.start for fact in facts),
            value_type="number" if shape == "measure" else value_type,
            tolerance=declared.tolerance or Decimal(0),
            wordings=declared.wordings,
        )
        if timeline.shape == "state":
            return self._with_terms(timeline, facts, declared.seats)
        return self._with_dated_rows(timeline, facts)

    def _with_terms(self, timeline: Timeline, facts: Sequence[Fact], seats: int | None) -> Timeline:
        catalogued = relation_named(timeline.relation)
        if seats is None:
            seats = 1 if timeline.has_figures else catalogued.seats if catalogued else None
        if timeline.has_figures and seats == 1:
            facts = ended_by_the_next(facts)
        timeless_relation = bool(catalogued and catalogued.timeless)
        terms = sorted([term_of(fact, timeless_relation) for fact in facts], key=start_order)
        timeless = all(term.validity is ALWAYS for term in terms)
        if self._records_deaths:
            terms = [self._closed_by_death(term) if is_closable(term) else term for term in terms]
        inferred = inferred_seats(terms) if seats is None else None
        terms = _read_together(terms, inferred or seats)
        return replace(
            timeline,
            terms=tuple(terms),
            last_confirmed=_last_confirmed(terms),
            seats=inferred or seats,
            seats_inferred=inferred is not None,
            timeless=timeless,
        )

    def _with_dated_rows(self, timeline: Timeline, facts: Sequence[Fact]) -> Timeline:
        shape, catalogued = timeline.shape, relation_named(timeline.relation)
        terms = sorted([dated_term(fact, shape) for fact in facts], key=lambda term: (term.validity, term.fact.id))
        recurs = shape == "event" and (any(fact.edition for fact in facts) or (catalogued and catalogued.editions))
        superseded = self.store.superseded(timeline.subject.id, timeline.relation) if shape == "measure" else ()
        timeline = replace(
            timeline,
            terms=tuple(terms),
            last_confirmed=current_until(facts),
            editions=editions_of(terms) if recurs else (),
            restated=tuple(Restated(dated_term(fact, shape), replaced) for fact, replaced in superseded),
        )
        return replace(timeline, unrecorded=unrecorded_days(timeline)) if timeline.editions else timeline

    def _timeline_backwards(self, object_id: str, relation: str) -> Timeline | None:
        """The subjects that have one object. A capture may hold any few of them, so there is no limit of seats."""
        subjects = dict.fromkeys(f.subject.id for f in self.store.facts_about(object_id) if f.relation == relation)
        terms = [
            replace(term, holder=timeline.subject)
            for timeline in filter(None, (self.timeline(subject_id, relation) for subject_id in subjects))
            for term in timeline.by_holder.get(object_id, ())
        ]
        if not terms:
            return None
        terms.sort(key=start_order)
        value, catalogued = terms[0].fact.object, relation_named(relation)
        return Timeline(
            subject=value,
            relation=relation,
            title=backwards_title_of(value, relation),
            terms=tuple(terms),
            last_confirmed=_last_confirmed(terms),
            seats=MANY,
            timeless=all(term.validity == ALWAYS for term in terms),
            direction="backwards",
            shape="event" if all(term.shape == "event" for term in terms) else "state",
            value_type="person" if catalogued and catalogued.about == "person" else "organisation",
        )

    def _death(self, entity_id: str) -> PartialDate | None:
        """When sources differ, some day from the earliest date to the latest."""
        dates = []
        for fact in self.store.facts(entity_id, DATE_OF_DEATH) if self._records_deaths else ():
            try:
                dates.append(PartialDate.from_iso(fact.object.name))
            except ValueError:
                continue  # "unknown", or words that no table reader took for a date
        return PartialDate(min(date.first for date in dates), max(date.last for date in dates)) if dates else None

    def _closed_by_death(self, term: Term) -> Term:
        """The person may be on either side: the holder of an office, or the subject of an employer or a spouse."""
        for entity in (term.fact.object, term.fact.subject):
            if death := self.death(entity.id):
                term = closed_by(term, death)
        return term


def _read_together(terms: list[Term], seats: int | None) -> list[Term]:
    if len(terms) == 1:
        return terms
    if seats == 1:
        terms = joined_at_handovers(terms)
        if any(term.end_kind != "dated" for term in terms[:-1]):
            terms = closed_by_successors(terms)
        if not all(term.fact.start for term in terms):
            terms = opened_by_predecessors(terms)
    if len({term.holder.id for term in terms}) < len(terms):
        terms = reconciled(terms)
    if seats and len({term.fact.sources for term in terms}) > 1:
        terms = with_rivals_disputed(terms, seats)
    return terms


def _last_confirmed(terms: list[Term]) -> Day:
    confirmed = [
        term.confirmed.first if term.confirmed else term.validity.earliest_start
        for term in terms
        if term.end_kind == "open" and not term.fact.start_scheduled and (term.confirmed or term.fact.start)
    ]
    return max(confirmed or [term.fact.publication.first for term in terms])
