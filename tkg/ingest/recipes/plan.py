"""What a build will read: its sources, each with its files and settings, and the queries over them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tkg.capture.moments import Moment, iso_moment, read_moment
from tkg.ingest.recipes.recipe import Query, Settings
from tkg.ingest.records import Input
from tkg.model.errors import InputError, TkgError


@dataclass(frozen=True, slots=True)
class PlannedSource:
    id: str
    paths: tuple[Path, ...]
    settings: Settings
    sha256: tuple[str, ...] = ()
    is_queried: bool = False
    """Only the plan's queries read it."""

    @property
    def published(self) -> str | None:
        return self.settings.published or self.settings.fetched

    def input(self, path: Path) -> Input:
        said = self.settings
        instant = self.published and iso_moment(read_moment(self.published))
        return Input(path, self.id, instant, said.series, said.relations, said.language, said.columns, said.dates)


class Table(NamedTuple):
    """Where the records of one of a query's tables are."""

    source: PlannedSource
    path: Path


@dataclass(frozen=True, slots=True)
class PlannedQuery:
    name: str
    query: Query
    tables: Mapping[str, Table]
    """An optional table may be absent."""

    @property
    def sources(self) -> list[PlannedSource]:
        return list({table.source.id: table.source for table in self.tables.values()}.values())


@dataclass(frozen=True, slots=True)
class Plan:
    name: str | None
    cut: Moment
    sources: tuple[PlannedSource, ...]
    skip_bad_rows: bool
    queries: tuple[PlannedQuery, ...] = ()
    folder: Path | None = None
    """That of a collection's files."""
    skip_bad_sources: bool = False
    left_out: dict[str, str] = field(default_factory=dict)
    """What is wrong with each part that was skipped. Reading adds to it."""

    def leave_out(self, part: str, error: TkgError) -> None:
        """Raises the error, with its mend, unless bad sources are skipped."""
        if self.folder is None:
            raise error
        if not self.skip_bad_sources:
            raise InputError(f"{part}: {error}\nTo build the other parts without it, add --skip-bad-sources.") from None
        self.left_out[part] = str(error).replace(f"{self.folder}{os.sep}", "")  # it differs between machines

    def nothing_left(self) -> InputError:
        return InputError(
            "No part can be built." + "".join(f"\n  {name}: {why}" for name, why in self.left_out.items())
        )
