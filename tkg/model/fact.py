"""Facts as their sources state them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from msgspec import Struct

from tkg.model.dates import Day, PartialDate

EndKind = Literal["dated", "open", "unknown"]
ValueKind = Literal["entity", "text", "number", "period"]
Shape = Literal["state", "event", "measure"]

MANY = 0
"""The `seats` of a timeline with no limit."""

OFFICEHOLDER = "officeholder"
"""The relation of an office that is its own subject, because its name is not "<title> of <subject>"."""
DATE_OF_DEATH = "date of death"
"""A timeless relation whose object is an ISO partial date."""
NAMED_PERIOD = "named period"
"""The relation that dates a war, a crisis or an era. The period is both its subject and its object."""


class Entity(NamedTuple):
    """A subject or an object. Text and numbers have ids too, so every object is compared by id."""

    id: str
    name: str
    kind: ValueKind = "entity"
    wikidata: str | None = None


# Every look-up makes a timeline's worth of facts and terms, and a Struct is made ten times as fast as a dataclass.
# Neither can be part of a cycle, so the garbage collector need not visit them.
class Fact(Struct, frozen=True, gc=False):
    id: str
    subject: Entity
    relation: str
    object: Entity
    start: PartialDate | None = None
    end: PartialDate | None = None
    end_kind: EndKind = "unknown"
    """`open` with an `end` is a scheduled end. `unknown` with no `start` says nothing about when."""
    confirmed: PartialDate | None = None
    """The source's own statement of a day on which the fact held."""
    published: Day = 0
    """The day of the row's publication, else of its latest source's."""
    open_end_trusted: bool = True
    """Whether an open end with no `confirmed` counts as confirmed on `published`."""
    start_scheduled: bool = False
    acting: bool = False
    timeless: bool = False
    ordinal: int | None = None
    sources: tuple[str, ...] = ()
    qualifiers: tuple[tuple[str, str], ...] = ()
    edition: tuple[str, ...] = ()
    """The labels of an event's edition, as written: `2023`, `LVII`."""
    published_span: int = 0
    """How many days before `published` it may have been, when only the month or the year is known."""

    @property
    def publication(self) -> PartialDate:
        return PartialDate(self.published - self.published_span, self.published)


class Superseded(NamedTuple):
    """A row that stood from the day `fact.published` until a later one replaced it."""

    fact: Fact
    replaced: Day


class Declaration(Struct, frozen=True):
    """What a source declares about a whole timeline."""

    seats: int | None = None
    roles: tuple[str, ...] = ()
    complete_from: PartialDate | None = None
    from_first: bool = False
    office: Entity | None = None
    """The office as an entity with names of its own, when the source has one."""
    shape: Shape | None = None
    tolerance: Decimal | None = None
    """How far estimates may differ, as a fraction: 0.02 for 2%."""
    wordings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    published: str
    """An ISO instant in UTC."""
    licence: str
    title: str | None = None
    url: str | None = None
    credit: str | None = None
    series: str | None = None
    digest: str | None = None
    may_evaluate: bool = True
    may_redistribute: bool = False
