"""What the graph needs from one capture or several. A look-up by name or id costs an index seek, never a scan."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from tkg.model.dates import Day
from tkg.model.fact import Declaration, Entity, Fact, Source, Superseded


class Store(Protocol):
    """The facts that were known at one instant, without superseded rows. Safe to share between threads."""

    @property
    def label(self) -> str:
        """`name@cut#id`, as results quote it. Several are joined by ` + `."""

    @property
    def cut(self) -> Day:
        """The day of the latest cut, or of `known_at` when that is earlier."""

    def entity(self, entity_id: str) -> Entity | None: ...

    def names(self, entity_id: str) -> Sequence[str]:
        """An entity's name, then its aliases."""

    def named(self, key: str) -> Sequence[Entity]:
        """The entities that have a name or alias with this `name_key`. Named periods are not among them."""

    def periods_named(self, key: str) -> Sequence[Entity]:
        """The named periods with this `name_key`. Each has its dates on its `NAMED_PERIOD` timeline."""

    def keys_starting(self, prefix: str, limit: int) -> Sequence[str]:
        """Up to `limit` distinct name keys that begin with these characters, in order."""

    def keys_ending(self, suffix: str, limit: int) -> Sequence[str]:
        """Up to `limit` distinct name keys that end with these characters."""

    def keys_with(self, word: str, limit: int) -> Sequence[str]:
        """Up to `limit` name keys in which a word begins so, the shortest first. It costs a scan."""

    def relations(self) -> Sequence[str]:
        """Every relation. Like every other listing here but `periods`, it leaves out `NAMED_PERIOD`."""

    def wordings(self) -> Mapping[str, Sequence[str]]:
        """The wordings that tables declare for each relation, on any of its timelines."""

    def relations_of(self, subject_id: str) -> Sequence[str]: ...

    def subjects_of(self, relation: str, limit: int) -> Sequence[Entity]:
        """The first subjects that have this relation, whatever `known_at` is. A rare one costs a scan, once."""

    def facts(self, subject_id: str, relation: str) -> Sequence[Fact]: ...

    def superseded(self, subject_id: str, relation: str) -> Sequence[Superseded]:
        """The rows that later ones replaced. Empty when `known_at` was given: only what stood then counts."""

    def facts_about(self, object_id: str, limit: int | None = None) -> Sequence[Fact]:
        """The facts that have this object."""

    def declaration(self, subject_id: str, relation: str) -> Declaration: ...

    def office(self, office_id: str) -> Sequence[tuple[str, str]]:
        """The subject id and relation of each timeline whose declaration names this entity as its office."""

    def timelines(self) -> Iterator[tuple[Entity, str]]:
        """Every subject and relation, in a fixed order, as a stream."""

    def periods(self) -> Iterator[Entity]:
        """Every named period, in a fixed order."""

    def all_entities(self) -> Iterator[Entity]: ...

    def source(self, source_id: str) -> Source | None: ...
