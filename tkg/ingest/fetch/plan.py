"""What to fetch, from arguments, lists and recipes."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tkg.capture.shipped import shipped_folder
from tkg.ingest.recipes.recipe import read_toml
from tkg.ingest.wikidata.items import ITEM_ID
from tkg.model.errors import InputError
from tkg.tables.streams import read_lines

WIKIDATA_ENDPOINT = "https://query.wikidata.org/sparql"
WIKIDATA_API = "https://www.wikidata.org/w/api.php"

_ID = re.compile(rf"(?:wd:|https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/)?({ITEM_ID.pattern})", re.IGNORECASE)
_URL = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)|^\s*#.*")
_FILE_NAME = re.compile(r"\.(txt|toml|csv|list)$|^\.{0,2}/", re.IGNORECASE)
_LONGEST_NAME = 400  # Wikidata's own limit
_RECIPE_KEYS = {"name": str, "language": str, "relations": list, "trust_open_ends": bool, "fetch": dict}
_FETCH_KEYS: dict[str, type] = {"targets": list, "select": list}


@dataclass(frozen=True, slots=True)
class Plan:
    name: str = "fetched"
    ids: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    """SPARQL graph patterns that bind ?item."""
    relations: tuple[str, ...] = ()
    language: str = "en"
    trust_open_ends: bool = True
    endpoint: str | None = None
    api: str | None = None
    at: str | None = None
    licence: str | None = None

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()


def with_targets(plan: Plan, arguments: Sequence[str]) -> Plan:
    """Each argument is a recipe, a file of targets, or a target: an id, a URL or a name."""
    targets: list[str] = []
    for argument in arguments:
        path = _file_named(argument)
        if path and path.suffix == ".toml":
            plan, listed = _with_recipe(plan, path)
            targets += listed
        else:
            targets += _listed(path) if path else [argument]
    ids, urls, names = [], [], []
    for target in filter(None, map(str.strip, targets)):
        if match := _ID.fullmatch(target):
            ids.append(match[1].upper())
        elif _URL.match(target):
            urls.append(checked_url(target))
        elif len(target) > _LONGEST_NAME or not " ".join(target.split()).isprintable():
            raise InputError(f"{target[:60]!r} is not a name; give one name, id or URL a line.")
        else:
            names.append(" ".join(target.split()))
    if not (ids or urls or names or plan.patterns):
        raise InputError("There is nothing to fetch; name an office, a subject, a URL or a file of them.")
    return replace(plan, ids=_once(ids), urls=_once(urls), names=_once(names))


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not url.isprintable():
        raise InputError(f"{url!r} is not an http or https address.")
    if parts.username is not None:
        raise InputError("An address holds a password, which the capture would record; download the file yourself.")
    return url


def _once(values: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))


def _file_named(argument: str) -> Path | None:
    if _URL.match(argument) or len(argument) > _LONGEST_NAME // 2:
        return None
    path, shipped = Path(argument), shipped_folder("loaders") / argument / "fetch.toml"
    for candidate in (path, path / "fetch.toml", shipped):
        if candidate.is_file():
            return candidate
    return path if _FILE_NAME.search(argument) else None


def _listed(path: Path) -> Iterator[str]:
    return (_COMMENT.sub("", line.rstrip()) for line in read_lines(path))


def _with_recipe(plan: Plan, path: Path) -> tuple[Plan, list[str]]:
    recipe = read_toml(path)
    _check_keys(path, recipe, _RECIPE_KEYS)
    fetch = recipe.get("fetch", {})
    _check_keys(path, fetch, _FETCH_KEYS)
    plan = replace(
        plan,
        name=recipe.get("name", plan.name),
        patterns=(*plan.patterns, *fetch.get("select", ())),
        relations=plan.relations or tuple(recipe.get("relations", ())),
        language=recipe.get("language", "en") if plan.language == "en" else plan.language,
        trust_open_ends=recipe.get("trust_open_ends", plan.trust_open_ends),
    )
    return plan, fetch.get("targets", [])


def _check_keys(path: Path, table: dict[str, Any], types: dict[str, type]) -> None:
    for key, value in table.items():
        if key not in types:
            raise InputError.at(path, None, f"a fetch recipe has no key {key!r}; use {', '.join(types)}.")
        holds_other_than_text = isinstance(value, list) and not all(isinstance(member, str) for member in value)
        if holds_other_than_text or not isinstance(value, types[key]):
            wanted = {str: "text", list: "a list of text", bool: "true or false", dict: "a table"}[types[key]]
            raise InputError.at(path, None, f"{key} must be {wanted}.")
