"""The facts of one subject and relation, read together."""

from dataclasses import dataclass
from typing import Literal

from tkg.model.dates import EARLIEST, Day, PartialDate
from tkg.model.days import Span
from tkg.model.fact import EndKind, Entity, Fact
from tkg.model.validity import Validity


@dataclass(frozen=True, slots=True)
class Term:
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

    @property
    def is_full(self) -> bool:
        """Whether the term takes up a seat, as a stand-in's and a merely announced one do not."""
        return not (self.fact.acting or self.fact.start_scheduled)


@dataclass(frozen=True, slots=True)
class Timeline:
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

    @property
    def complete_since(self) -> Day | None:
        """The day from which no full holder is missing, up to `last_confirmed`."""
        return EARLIEST if self.from_first else self.complete_from
