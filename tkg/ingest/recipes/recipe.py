"""Recipes: TOML files that list a capture's sources, their rights, and how their columns map."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo

from tkg.capture.moments import iso_publication
from tkg.capture.shipped import shipped_folder
from tkg.model import limits
from tkg.model.case import describe_invalid
from tkg.model.errors import InputError
from tkg.tables.dates import DateOrder
from tkg.tables.streams import read_text

RECIPE_FILE = "recipe.toml"

_TOML_PLACE = re.compile(r" \(at line (\d+), column \d+\)")
# tomllib takes quadratic time over a dotted key.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{limits.NESTING}}}", re.MULTILINE)


def _texts(value: object) -> object:
    items = value if isinstance(value, list | tuple) else [value]
    return [str(item).lower() if isinstance(item, bool) else item for item in items]


def _named(value: object) -> object:
    """Columns that are only listed are named for their fields."""
    return {field.replace(".", "_"): field for field in value.split()} if isinstance(value, str) else value


def _beside_recipe(paths: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    return tuple(str(Path(info.context or "", path)) for path in paths)


Texts = Annotated[tuple[str, ...], BeforeValidator(_texts)]
# No part can be "..", so a download stays in its folder.
FileName = Annotated[str, Field(pattern=r"^\w[\w. -]*$")]
FolderName = Annotated[str, Field(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]
Time = Annotated[str, BeforeValidator(iso_publication)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, validate_by_name=True)


class Selection(_Part):
    """Some records of a table, or of a JSON or YAML document."""

    file: str | None = None
    each: str | None = None
    where: dict[str, Texts] = Field(default_factory=dict)


class Join(Selection):
    name: str
    on: str
    key: str = "id"


class MappedTable(Selection):
    join: tuple[Join, ...] = ()
    columns: dict[str, Texts]
    qualifiers: dict[str, Texts] = Field(default_factory=dict)
    rename: dict[str, dict[str, str]] = Field(default_factory=dict)
    concurrent: bool = False


class Records(_Part):
    """Some files' records, as a table that a recipe's SQL can read."""

    path: str | None = None
    members: str | None = None
    each: str | None = None
    columns: Annotated[dict[str, Texts], BeforeValidator(_named), Field(min_length=1)]
    optional: bool = False


class Query(_Part):
    """SQL scripts that fill a capture's tables from records."""

    sql: Annotated[Texts, Field(min_length=1), AfterValidator(_beside_recipe)]
    records: Annotated[dict[str, Records], Field(min_length=1)]


class Settings(_Part):
    """What may be said of one source, or at the top of a recipe of them all."""

    published: Time | None = None
    fetched: Time | None = None
    licence: str | None = Field(default=None, validation_alias="license")
    title: str | None = None
    url: str | None = None
    credit: str | None = None
    series: str | None = None
    evaluate: bool = True
    redistribute: bool | None = None
    keep: bool = True
    scheduled: bool = False
    trust_open_ends: bool = True
    relations: Texts = ()
    language: str = "en"
    dates: DateOrder | None = None
    columns: dict[str, str] = Field(default_factory=dict)
    recipe: str | None = None
    tables: tuple[MappedTable, ...] = ()
    query: Query | None = None

    def stated(self) -> dict[str, Any]:
        """The settings that were written, without the defaults."""
        return {name: getattr(self, name) for name in self.model_fields_set & Settings.model_fields.keys()}


class Entry(Settings):
    path: Annotated[Texts, Field(min_length=1)]
    id: str | None = None
    sha256: Texts = ()


class Download(_Part):
    url: str
    member: str | None = None


class Folder(Settings):
    """One source of a collection, and where each of its files is downloaded from."""

    files: dict[
        FileName, Annotated[Download, BeforeValidator(lambda url: {"url": url} if isinstance(url, str) else url)]
    ]


class Recipe(Settings):
    name: str | None = None
    cut: Annotated[str, BeforeValidator(str)] | None = None
    sources: tuple[Entry, ...] = ()
    folders: dict[FolderName, Folder] = Field(default_factory=dict)
    parts: dict[str, Query] = Field(default_factory=dict)
    """With `folders`, these make the recipe a collection."""
    skip_bad_rows: bool = False
    detect: str | None = None
    """In a shipped recipe: a regular expression that the start of its kind of file matches."""
    fetch: dict[str, Any] | None = None
    """Read by `tkg capture fetch`."""


def read_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(read_toml(path), context=path.parent)
    except ValidationError as error:
        problem = describe_invalid(error).replace("Extra inputs are not permitted", "recipes have no such key")
        raise InputError.at(path, None, f"{problem} docs/loaders.md lists a recipe's keys.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", read_text(path, "a recipe"))
    too_deep = InputError.at(path, None, f"the TOML is nested more than {limits.NESTING} deep; flatten it.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        place = _TOML_PLACE.search(str(error))
        problem = f"this is not valid TOML ({_TOML_PLACE.sub('', str(error))}); mend it."
        raise InputError.at(path, int(place[1]) if place else None, problem) from None


@cache
def shipped_recipes() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(shipped_folder("loaders").glob(f"*/{RECIPE_FILE}"))}


def find_recipe(name: str, beside: Path) -> Path:
    """A recipe by its path from `beside`, or a shipped one by its name."""
    for path in (beside / name, beside / name / RECIPE_FILE, shipped_recipes().get(name)):
        if path and path.is_file():
            return path
    raise InputError(f"There is no recipe {name!r}. Give a TOML file, or one of: {', '.join(shipped_recipes())}.")
