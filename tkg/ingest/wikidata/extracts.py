"""Items reduced to the plain rows that the ledger stores, which are cheap to send between processes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC
from typing import Literal, NamedTuple

import msgspec

from tkg.ingest.wikidata.items import Item, Quantity, Statement, Text, Unstated
from tkg.ingest.wikidata.properties import DEATH, POSITION_HELD, SCOPES, Selection
from tkg.ingest.wikidata.qualifiers import UNDATED, spell_of, written
from tkg.model.dates import PartialDate
from tkg.model.instant import Instant

Kind = Literal["entity", "text", "number", "date", "unknown"]


class StatementRow(NamedTuple):
    id: str
    subject: str
    property: str
    value: str
    kind: Kind
    selected: bool
    preferred: bool
    outranked: bool
    """Another value of the property is preferred, which usually means that this one is past."""
    spell: bytes | None
    modified: str | None
    line: int | None


@dataclass(slots=True)
class Extract:
    names: list[tuple[str, str | None, bytes, str | None]] = field(default_factory=list)
    statements: list[StatementRow] = field(default_factory=list)
    revisions: list[tuple[str, str | None]] = field(default_factory=list)
    redirects: list[tuple[str, str]] = field(default_factory=list)
    mentions: set[str] = field(default_factory=set)
    """Entities whose names a fact may need."""
    problems: list[tuple[int | None, str]] = field(default_factory=list)
    latest: tuple[str, int | None] | None = None
    """The latest `modified`, and its line."""
    entities: int = 0

    def add(self, items: Iterable[Item], selection: Selection, line: int | None) -> None:
        """Raises ValueError for a `modified` that is not an instant."""
        for item in items:
            modified = self.stamp(item.modified, line) if item.modified else None
            self.entities += 1
            if item.redirects_to:
                self.redirects.append((item.id, item.redirects_to))
            if item.label or item.aliases:
                self.names.append((item.id, item.label, msgspec.json.encode(item.aliases), modified))
            if item.whole:
                self.revisions.append((item.id, modified))
            self.statements.extend(_rows(item, selection, modified, line))
            self.mentions.update(mentioned(item))

    def stamp(self, modified: str, line: int | None) -> str:
        instant = comparable(modified)
        if self.latest is None or instant > self.latest[0]:
            self.latest = instant, line
        return instant


def comparable(instant: str) -> str:
    """In UTC and to the second, so that instants sort as text."""
    return Instant.read(instant).last_moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def mentioned(item: Item) -> Iterator[str]:
    """The entities that an item's statements have as values, units or scopes."""
    for statement in item.statements:
        value = statement.value
        if isinstance(value, str):
            yield value
        elif isinstance(value, Quantity) and value.unit:
            yield value.unit
        if statement.qualifiers and statement.property == POSITION_HELD:
            scopes = (scope for key in SCOPES for scope in statement.qualifiers.get(key, ()))
            yield from (scope for scope in scopes if isinstance(scope, str))


def _rows(item: Item, selection: Selection, modified: str | None, line: int | None) -> Iterator[StatementRow]:
    # A person's preferred office says nothing of their other offices.
    with_preferred = {statement.property for statement in item.statements if statement.preferred} - {POSITION_HELD}
    for statement in item.statements:
        kind = _kind(statement, selection)
        if kind is None or (item.fictional and statement.property == POSITION_HELD):
            continue
        spell = spell_of(statement)
        yield StatementRow(
            statement.id,
            item.id,
            statement.property,
            written(statement.value),
            kind,
            statement.property in selection.properties,
            statement.preferred,
            statement.property in with_preferred and not statement.preferred,
            None if spell is UNDATED else msgspec.msgpack.encode(spell),
            modified,
            line,
        )


def _kind(statement: Statement, selection: Selection) -> Kind | None:
    """None for a value that says nothing which can be checked."""
    value = statement.value
    if isinstance(value, str):
        return "entity"
    if isinstance(value, PartialDate):
        return "date"
    if isinstance(value, Quantity):
        return "number"
    if isinstance(value, Text):
        return "text" if value.text.strip() and value.language in (None, *selection.languages) else None
    return "unknown" if value is Unstated.UNKNOWN and statement.property == DEATH else None
