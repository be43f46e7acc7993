"""What a reader is given, and what it yields to the build. Order does not matter, and repeats are harmless."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from tkg.model.dates import PartialDate
from tkg.model.fact import EndKind, Shape, Source, ValueKind
from tkg.tables.dates import DateOrder

Progress = Callable[[str, int], None]
"""Called with what is being done, and how many more rows or entities of it are finished."""


@dataclass(frozen=True, slots=True)
class Input:
    """One file, with what the recipe or the command line says about it."""

    path: Path
    source: str
    """The id of the source that its rows cite, unless they name their own."""
    published: str | None = None
    """When the source is declared to have been published or fetched, as an ISO instant in UTC."""
    series: str | None = None
    relations: tuple[str, ...] = ()
    """Names or Wikidata properties to keep. Empty keeps all that the reader knows."""
    language: str = "en"
    columns: Mapping[str, str] = field(default_factory=dict)
    dates: DateOrder | None = None


@dataclass(frozen=True, slots=True)
class Work:
    """How the reading is run. None of it may change what is read."""

    scratch: Path
    """A folder for temporary files, removed after the build."""
    progress: Progress
    jobs: int = 1
    scheduler: str | None = None


class Ref(NamedTuple):
    """A subject or an object. Without an id it is known by its name; with no label, give the id as its name."""

    name: str
    id: str | None = None
    kind: ValueKind = "entity"


class FactRow(NamedTuple):
    file: str
    line: int | None
    sources: tuple[str, ...]
    subject: Ref
    relation: str
    object: Ref
    start: PartialDate | None = None
    end: PartialDate | None = None
    end_kind: EndKind = "unknown"
    """`dated` whenever there is an `end`: the build finds the ones that were only planned."""
    confirmed: PartialDate | None = None
    acting: bool = False
    timeless: bool = False
    ordinal: int | None = None
    scheduled: bool = False
    published: str | None = None
    """The row's own stamp, as an ISO day or instant."""
    id: str | None = None
    open_end_trusted: bool = True
    qualifiers: tuple[tuple[str, str], ...] = ()
    edition: tuple[str, ...] = ()


class UnheldRow(NamedTuple):
    """A time for which an office has no holder to record. It is no fact, but casts doubt on earlier open ends."""

    file: str
    line: int | None
    sources: tuple[str, ...]
    subject: Ref
    relation: str
    start: PartialDate | None
    end: PartialDate | None
    is_vacant: bool
    """False if somebody may have held it. The timeline then no longer counts as complete."""


class NameRow(NamedTuple):
    """An entity's chosen name, which outranks its spellings in facts."""

    entity: Ref
    aliases: tuple[str, ...] = ()
    wikidata: str | None = None


class TimelineRow(NamedTuple):
    source: str
    subject: Ref
    relation: str
    seats: int | None = None
    roles: tuple[str, ...] = ()
    complete_from: PartialDate | None = None
    from_first: bool = False
    office: Ref | None = None
    shape: Shape | None = None
    tolerance: Decimal | None = None
    wordings: tuple[str, ...] = ()


class SourceRow(NamedTuple):
    file: str
    line: int | None
    source: Source
    """An empty `published` or `licence` is filled from what was declared for the file."""


class Stamp(NamedTuple):
    """A source's own statement that it was written at or after `instant`, such as an entity's `modified`."""

    file: str
    line: int | None
    source: str
    instant: str


class BadRow(NamedTuple):
    """A row that cannot be used. It stops the build, unless bad rows are skipped."""

    file: str
    line: int | None
    problem: str
    timeline: tuple[Ref, str] | None = None
    """The row's subject and relation, if they could be read. That timeline then no longer counts as complete."""


Row = FactRow | UnheldRow | NameRow | TimelineRow | SourceRow | Stamp | BadRow
