"""From a command line or a recipe to the list of sources, each with its files and settings."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from tkg.capture.manifest import MANIFEST_FILE
from tkg.capture.moments import cut_option, iso_moment, publication_option
from tkg.ingest.build.faults import name_of
from tkg.ingest.facts.columns import FIELDS
from tkg.ingest.recipes.collection import INDEX_FILE, plan_collection
from tkg.ingest.recipes.plan import Plan, PlannedQuery, PlannedSource, Table
from tkg.ingest.recipes.recipe import RECIPE_FILE, Entry, Recipe, Settings, find_recipe, read_recipe, shipped_recipes
from tkg.model.errors import InputError
from tkg.tables.streams import encoding_of, read_head

__all__ = ["Plan", "PlannedSource", "plan_build"]

_COLLECTION_FLAGS = ("only", "skip_bad_sources")
_DATA_SUFFIXES = re.compile(r"\.(csv|tsv|xlsx|jsonl?|ndjson|jsonld|ya?ml|ttl|nt|srj)(\.gz|\.bz2)?$", re.IGNORECASE)
_SUFFIXES = re.compile(r"(?<=.)(\.[a-z][a-z0-9]{0,5})?(\.gz|\.bz2)?$", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?|ftps?|s3|gs):/", re.IGNORECASE)


def plan_build(paths: Sequence[Path], cut: str | None, published: Sequence[str], flags: Mapping[str, Any]) -> Plan:
    """`flags` are settings for every source. They outrank a recipe's defaults, but not what it says of one source."""
    if flags.get("recipe") and (named := read_recipe(find_recipe(flags["recipe"], Path()))).parts:
        return plan_collection(named, paths, cut, published, flags)
    if flag := next((name for name in _COLLECTION_FLAGS if name in flags), None):
        raise InputError(f"--{flag.replace('_', '-')} is for a collection of sources, such as --recipe world.")
    recipe, folder = _recipe_for(paths, flags.get("recipe"))
    cut = cut or recipe.cut
    if cut is None:
        raise InputError("Give the capture's instant with --cut, such as --cut 2026-06-30 or --cut now.")
    moment = cut_option(cut)
    times = [iso_moment(moment) if time == cut == "now" else publication_option(time) for time in published]
    if len(times) not in (0, 1, len(recipe.sources)):
        raise InputError(f"Give --published once, or once for each of the {len(recipe.sources)} sources, in order.")
    defaults = ({"published": iso_moment(moment)} if cut == "now" else {}) | recipe.stated() | dict(flags)
    if not paths:
        del defaults["recipe"]
    sources: list[PlannedSource] = []
    for index, entry in enumerate(recipe.sources):
        stated = defaults | ({"published": times[index % len(times)]} if times else {})
        if entry.fetched or (recipe.fetched and not recipe.published):
            stated.pop("published", None)  # a recorded fetch time cannot be declared away
        sources += _sources_of(entry, stated | entry.stated(), folder)
    distinct = tuple(replace(one, is_queried=bool(one.settings.query)) for one in _with_distinct_ids(sources))
    return Plan(recipe.name, moment, distinct, recipe.skip_bad_rows, tuple(_queries_of(distinct)))


def _queries_of(sources: Sequence[PlannedSource]) -> Iterator[PlannedQuery]:
    """A source's own query reads each of its files in turn."""
    for source in sources:
        if query := source.settings.query:
            for path in source.paths:
                yield PlannedQuery(source.id, query, dict.fromkeys(query.records, Table(source, path)))


def _recipe_for(paths: Sequence[Path], shipped: str | None) -> tuple[Recipe, Path]:
    """The recipe that was given, or one that lists the files that were; and the folder that its paths start from."""
    if not paths and not shipped:
        raise InputError("Name at least one source file, or a recipe.")
    paths = paths or [find_recipe(str(shipped), Path())]
    if len(paths) == 1 and (paths[0] / INDEX_FILE).is_file() and _holds_only_folders(paths[0]):
        raise InputError.at(paths[0], None, "these are a collection's sources; name its recipe, as in --recipe world.")
    recipes = [path / RECIPE_FILE if path.is_dir() else path for path in paths]
    recipes = [path for path in recipes if path.suffix.lower() == ".toml" and (path in paths or path.is_file())]
    if not recipes:
        return Recipe(sources=tuple(Entry(path=(str(path),)) for path in paths)), Path()
    if len(paths) > 1:
        raise InputError.at(recipes[0], None, "a recipe is built alone; to apply it to other files, use --recipe.")
    recipe = read_recipe(recipes[0])
    if not recipe.sources:
        mend = "run `tkg capture fetch` on it first" if recipe.fetch else "give your files, and this with --recipe"
        raise InputError.at(recipes[0], None, f"the recipe has no [[sources]]; {mend}.")
    return recipe, recipes[0].parent


def _holds_only_folders(folder: Path) -> bool:
    files = [path.name for path in folder.iterdir() if _DATA_SUFFIXES.search(path.name) or path.name == RECIPE_FILE]
    return files == [INDEX_FILE] and any(path.is_dir() for path in folder.iterdir())


def _sources_of(entry: Entry, stated: dict[str, Any], folder: Path) -> Iterator[PlannedSource]:
    if unknown := sorted(stated.get("columns", {}).keys() - set(FIELDS)):
        raise InputError(f"--column: {unknown[0]!r} is not a field. The fields are {', '.join(FIELDS)}.")
    if name := stated.get("recipe"):
        stated = read_recipe(find_recipe(name, folder)).stated() | stated
    paths = [path for written in entry.path for path in _matching(folder, written)]
    if len(paths) == 1 and paths[0].is_dir():
        stated = _with_detected(stated, paths[0])
    if files := _files_named_by(Settings(**stated)):
        root = paths[0] if paths[0].is_dir() else paths[0].parent
        files_found = tuple(_existing(root / file) for file in files)
        yield PlannedSource(entry.id or name_of(root.resolve()), files_found, Settings(**stated), entry.sha256)
        return
    paths = [file for path in paths for file in (_files_in(path) if path.is_dir() else [_existing(path)])]
    if entry.sha256 and len(entry.sha256) != len(paths):
        raise InputError.at(paths[0], None, "the recipe must give one sha256 for each path.")
    for group in [paths] if entry.id or entry.sha256 else [[path] for path in paths]:
        source_id = entry.id or _SUFFIXES.sub("", name_of(group[0]), count=1)
        yield PlannedSource(source_id, tuple(group), Settings(**_with_detected(stated, group[0])), entry.sha256)


def _matching(folder: Path, written: str) -> list[Path]:
    if _ADDRESS.match(written):
        raise InputError(f"{written}: a build never reads the network. Save it first with `tkg capture fetch`.")
    path = folder / Path(written).expanduser()
    if path.exists() or "*" not in path.name:
        return [path]
    return sorted(path.parent.glob(path.name)) or [path]


def _existing(path: Path) -> Path:
    if not path.is_file():
        problem = "a source must be an ordinary file; save it first" if path.exists() else "there is no such file"
        raise InputError.at(path, None, f"{problem}; check the path.")
    return path


def _files_in(folder: Path) -> list[Path]:
    if (folder / MANIFEST_FILE).exists():
        raise InputError.at(folder, None, "this is a capture already; `tkg capture export` writes its tables.")
    found = [path for path in folder.iterdir() if _DATA_SUFFIXES.search(path.name) and path.name[0] not in ".~"]
    if not found:
        raise InputError.at(folder, None, "the folder has no tables, Wikidata files or recipe.toml; name the files.")
    return [_existing(path) for path in sorted(found)]


def _files_named_by(settings: Settings) -> list[str]:
    return sorted({part.file for table in settings.tables for part in (table, *table.join) if part.file})


@cache
def _shipped_mappings() -> list[Recipe]:
    return [recipe for recipe in map(read_recipe, shipped_recipes().values()) if recipe.tables or recipe.query]


def _with_detected(stated: dict[str, Any], path: Path) -> dict[str, Any]:
    """Add the mapping of the shipped recipe that fits a file or folder. A likeness is no proof of a licence."""
    if stated.get("tables") or stated.get("query"):
        return stated
    head = b"" if path.is_dir() else read_head(path)
    text = head.decode(encoding_of(head), "replace")
    for recipe in _shipped_mappings():
        files = _files_named_by(recipe)
        if all((path / file).is_file() for file in files) if files else re.search(recipe.detect or "(?!)", text):
            return {name: getattr(recipe, name) for name in ("tables", "query", "scheduled", "series")} | stated
    return stated


def _with_distinct_ids(sources: Sequence[PlannedSource]) -> tuple[PlannedSource, ...]:
    """Files of one name are told apart by their folders, else by their suffixes."""
    found = list({(source.id, source.published, source.paths): source for source in sources}.values())
    for naming in (_id_with_folder, _id_with_suffix):
        uses = Counter(source.id for source in found)
        found = [replace(source, id=naming(source)) if uses[source.id] > 1 else source for source in found]
    if len({source.id for source in found}) < len(found):
        raise InputError("Two sources have the same file and folder names. List them in a recipe, each with an `id`.")
    return tuple(sorted(found, key=lambda source: source.id))


def _id_with_folder(source: PlannedSource) -> str:
    return f"{name_of(source.paths[0].resolve().parent)}/{source.id}"


def _id_with_suffix(source: PlannedSource) -> str:
    return f"{name_of(source.paths[0].resolve().parent)}/{name_of(source.paths[0])}"
