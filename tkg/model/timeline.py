"""The facts of one subject and relation, read together."""

from dataclasses import dataclass
from typing import Literal

from tkg.model.dates import Day, PartialDate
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
