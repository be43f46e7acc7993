"""A collection's build: which parts are wanted, and which editions of their sources were out by the cut.

Each source has a folder, in which editions may have folders of their own. `sources.csv` dates them all.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tkg.capture.moments import Moment, cut_option, iso_moment, read_moment
from tkg.ingest.facts.cells import DateCells
from tkg.ingest.recipes.plan import Plan, PlannedQuery, PlannedSource, Table
from tkg.ingest.recipes.recipe import Query, Recipe, Records, Settings
from tkg.model.errors import InputError
from tkg.tables.sheets import read_sheets

INDEX_FILE = "sources.csv"


class Edition(NamedTuple):
    published: Moment
    path: str

    def is_of(self, folder: str) -> bool:
        return folder in (self.path, self.path.rpartition("/")[0])


def chosen_parts(recipe: Recipe, only: Sequence[str]) -> dict[str, Query]:
    """A part is chosen by its name, or by the top folder of its first source."""
    groups = {name: folders_of(recipe, part)[0].partition("/")[0] for name, part in recipe.parts.items()}
    wanted = {name.strip().lower() for names in only for name in names.split(",")} - {""}
    if unknown := sorted(wanted - {*groups, *groups.values()}):
        listed = (f"{group} ({', '.join(n for n in groups if groups[n] == group)})" for group in {*groups.values()})
        raise InputError(f"--only: there is no part {unknown[0]!r}. Choose from {'; '.join(sorted(listed))}.")
    return {name: part for name, part in recipe.parts.items() if not wanted or wanted & {name, groups[name]}}


def folders_of(recipe: Recipe, part: Query) -> list[str]:
    return list(dict.fromkeys(place_of(recipe, records)[0] for records in part.records.values()))


def place_of(recipe: Recipe, records: Records) -> tuple[str, str]:
    """The source's folder, and the file's name."""
    folder, _, file = (records.path or "").rpartition("/")
    if folder not in recipe.folders or file not in recipe.folders[folder].files:
        raise InputError(f"A part reads {records.path!r}, which is not among the files of the recipe's [folders].")
    return folder, file


def plan_collection(
    recipe: Recipe, paths: Sequence[Path], cut: str | None, published: Sequence[str], flags: Mapping[str, Any]
) -> Plan:
    if len(paths) != 1 or not (paths[0] / INDEX_FILE).is_file():
        mend = f"make one with `tkg capture fetch {flags['recipe']} -o DIR`"
        raise InputError(f"This recipe is built from one folder that has a {INDEX_FILE}; {mend}.")
    if published or flags.keys() - {"recipe", "only", "skip_bad_sources"}:
        raise InputError(f"A collection's sources have their own settings and licences, and {INDEX_FILE} dates them.")
    root = paths[0]
    index = read_index(root / INDEX_FILE)
    editions = {folder: sorted(one for one in index if one.is_of(folder)) for folder in recipe.folders}
    parts = chosen_parts(recipe, flags.get("only", ()))
    dates = [one.published for part in parts.values() for name in folders_of(recipe, part) for one in editions[name]]
    moment = cut_option(cut) if cut else max(dates, default=0)
    plan = Plan(recipe.name, moment, (), recipe.skip_bad_rows, (), root, bool(flags.get("skip_bad_sources")))
    shelf = _Shelf(recipe, root, editions, moment)
    queries: list[PlannedQuery] = []
    for name, part in parts.items():
        try:
            queries += list(_editions_of(name, part, shelf))
        except InputError as error:
            plan.leave_out(name, error)
            continue
        for folder in folders_of(recipe, part):
            if not editions[folder]:  # the part can do without it, but is the poorer
                plan.leave_out(folder, shelf.lack(folder))
    if not queries:
        raise plan.nothing_left()
    return replace(plan, sources=_sources_of(queries), queries=tuple(queries))


def read_index(path: Path) -> list[Edition]:
    sheet = next(read_sheets(path, lambda keys: {"path", "published"} <= {*keys}))
    if not sheet.recognised:
        raise InputError.at(path, sheet.header_line, "the table needs the columns path and published.")
    at, dated = sheet.columns.index("path"), sheet.columns.index("published")
    rows = list(sheet.rows)
    dates, found = DateCells(None, lambda: (row[dated] for _, row, _ in rows)), []
    for line, row, problem in rows:
        try:
            if problem or not (instant := dates.instant(row[dated])):
                raise ValueError(problem or "the publication time is empty; fill it in")
        except ValueError as error:
            raise InputError.at(path, line, f"{str(error).rstrip('.')}.") from None
        found.append(Edition(read_moment(instant), PurePosixPath(row[at].replace("\\", "/")).as_posix()))
    return found


class _Shelf(NamedTuple):
    recipe: Recipe
    root: Path
    editions: Mapping[str, Sequence[Edition]]
    cut: Moment

    def known(self, folder: str) -> list[Edition]:
        return [one for one in self.editions[folder] if one.published <= self.cut]

    def lack(self, folder: str) -> InputError:
        if not self.editions[folder]:
            return InputError.at(self.root / INDEX_FILE, None, f"{folder} is not listed; fetch it.")
        first, cut = iso_moment(self.editions[folder][0].published), iso_moment(self.cut)
        return InputError(f"lookahead: {folder} was published at {first}, after the cut at {cut}. Move the cut.")

    def table(self, folder: str, edition: Edition, file: str) -> Table:
        """A file may be kept with or without its compression."""
        path = self.root / edition.path / file
        found = next((one for one in (path, path.with_name(file.removesuffix(".gz"))) if one.is_file()), None)
        if found is None:
            raise InputError.at(path, None, "there is no such file; fetch it again.")
        own: dict[str, Any] = {"published": iso_moment(edition.published), "series": folder}
        settings = Settings(**self.recipe.stated() | self.recipe.folders[folder].stated() | own)
        return Table(PlannedSource(edition.path, (found,), settings, is_queried=True), found)


def _editions_of(name: str, part: Query, shelf: _Shelf) -> Iterator[PlannedQuery]:
    """One query for each edition of the part's first source, with what the others had out before the next."""
    first = folders_of(shelf.recipe, part)[0]
    if not (editions := shelf.known(first)):
        raise shelf.lack(first)
    for edition, following in zip(editions, [*editions[1:], None], strict=True):
        tables = {}
        for table, records in part.records.items():
            folder, file = place_of(shelf.recipe, records)
            out = [one for one in shelf.known(folder) if not following or one.published < following.published]
            if out or folder == first:
                tables[table] = shelf.table(folder, edition if folder == first else out[-1], file)
            elif not records.optional:
                raise shelf.lack(folder)
        yield PlannedQuery(name, part, tables)


def _sources_of(queries: Sequence[PlannedQuery]) -> tuple[PlannedSource, ...]:
    """Each edition once, with all of its files that are read."""
    found: dict[str, PlannedSource] = {}
    for source, path in (table for query in queries for table in query.tables.values()):
        found[source.id] = replace(source, paths=tuple(sorted({path, *found.get(source.id, source).paths})))
    return tuple(found[source_id] for source_id in sorted(found))
