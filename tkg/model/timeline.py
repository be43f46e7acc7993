"""The facts of one subject and relation, read together."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, TypeVar

from msgspec import Struct

from tkg.model.dates import EARLIEST, Day, PartialDate, is_bounded
from tkg.model.days import Span
from tkg.model.fact import EndKind, Entity, Fact, Shape
from tkg.model.validity import Validity

ValueType = Literal["person", "organisation", "place", "title", "number", "version", "thing", "unknown"]

T = TypeVar("T")

_TERMS_A_BLOCK = 32


class Term(Struct, frozen=True, gc=False):
    """A fact once its neighbours are taken into account: a death or a successor may have closed its open end."""

    fact: Fact
    holder: Entity
    """The fact's object; on a timeline read backwards, its subject."""
    validity: Validity
    """An open term ends on `confirmed` at the earliest, and has no latest end."""
    end_kind: EndKind
    confirmed: PartialDate | None = None
    disputed: tuple[Span, ...] = ()
    """The days about which another row disagrees."""
    shape: Shape = "state"

    @property
    def is_full(self) -> bool:
        """Whether the term takes up a seat, as a stand-in's and a merely announced one do not."""
        return not (self.fact.acting or self.fact.start_scheduled)


class Edition(Struct, frozen=True, gc=False):
    """One occasion of a recurring event. Its rows are all of its winners."""

    labels: tuple[str, ...]
    days: Validity
    terms: tuple[Term, ...]
    disputed: bool = False
    """Whether sources name different winners."""


class Restated(Struct, frozen=True, gc=False):
    """A figure that stood until the day on which a later row replaced it."""

    term: Term
    replaced: Day


class Timeline(Struct, frozen=True, dict=True):
    subject: Entity
    relation: str
    title: str
    """For people: "prime minister of the United Kingdom"."""
    terms: tuple[Term, ...]
    """In order of start."""
    last_confirmed: Day
    seats: int | None = None
    """A number, MANY, or None when nothing shows it."""
    seats_inferred: bool = False
    roles: tuple[str, ...] = ()
    complete_from: Day | None = None
    from_first: bool = False
    timeless: bool = False
    direction: Literal["forwards", "backwards"] = "forwards"
    """`backwards` lists the subjects that have one object: who played for a team."""
    shape: Shape = "state"
    shape_guessed: bool = False
    """Its values are numbers, and neither a table nor the catalogue gave it a shape."""
    value_type: ValueType = "unknown"
    tolerance: Decimal = Decimal(0)
    wordings: tuple[str, ...] = ()
    editions: tuple[Edition, ...] = ()
    """In order. Empty for events that do not recur, such as releases."""
    unrecorded: tuple[Span, ...] = ()
    """The days on which an edition may be missing."""
    restated: tuple[Restated, ...] = ()

    @property
    def may_be_person(self) -> bool:
        return self.value_type in ("person", "unknown")

    @property
    def has_figures(self) -> bool:
        return self.value_type in ("number", "version")

    @property
    def key(self) -> tuple[str, str, str]:
        """What makes two timelines the same. Identity does not: a cache may evict one, or two threads each build it."""
        return self.subject.id, self.relation, self.direction

    @property
    def complete_since(self) -> Day | None:
        """The day from which no full holder is missing, up to `last_confirmed`."""
        return EARLIEST if self.from_first else self.complete_from

    @cached_property
    def by_holder(self) -> dict[str, list[Term]]:
        """The terms of each holder's id, in order."""
        found: dict[str, list[Term]] = {}
        for term in self.terms:
            found.setdefault(term.holder.id, []).append(term)
        return found

    @cached_property
    def extent(self) -> list[Span]:
        """From the first recorded start to the last recorded end or confirmation."""
        days = [
            day
            for term in self.terms
            if not term.fact.start_scheduled
            for day in (
                term.validity.earliest_start if term.fact.start else term.validity.latest_start,
                term.validity.latest_end if term.end_kind == "dated" else term.validity.earliest_end,
            )
            if is_bounded(day)
        ]
        return [(min(days), max(days))] if days else []

    @cached_property
    def unnamed(self) -> list[Term]:
        """The terms whose holder is known only by a Wikidata id."""
        return [term for term in self.terms if term.holder.name == term.holder.wikidata]

    def once(self, work: Callable[["Timeline"], T]) -> T:
        """What a later stage works out from this timeline, kept for as long as the timeline is."""
        found: T = self._kept[work] if work in self._kept else self._kept.setdefault(work, work(self))
        return found

    @cached_property
    def _kept(self) -> dict[object, Any]:
        return {}

    def terms_within(self, first: Day, last: Day) -> list[Term]:
        """The terms that may include one of these days."""
        if len(self.terms) <= _TERMS_A_BLOCK:
            return [term for term in self.terms if term.validity[0] <= last and term.validity[3] >= first]
        blocks = (block for start, end, block in self._blocks if start <= last and end >= first)
        return [term for block in blocks for start, end, term in block if start <= last and end >= first]

    @cached_property
    def _blocks(self) -> list[tuple[Day, Day, list[tuple[Day, Day, Term]]]]:
        """Runs of terms with the days that they span, so that a search of a parliament's members can skip most."""
        dated = [(term.validity.earliest_start, term.validity.latest_end, term) for term in self.terms]
        blocks = (dated[at : at + _TERMS_A_BLOCK] for at in range(0, len(dated), _TERMS_A_BLOCK))
        return [(min(each[0] for each in block), max(each[1] for each in block), block) for block in blocks]
