"""Downloading a collection's sources, each into a folder of its own."""

import csv
import gzip
import io
import shutil
import tarfile
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, BinaryIO

from tkg.capture.atomic import replacing
from tkg.capture.moments import iso_moment, moment_option
from tkg.ingest.fetch.client import Client
from tkg.ingest.fetch.plan import checked_url
from tkg.ingest.recipes.archives import damaged, members
from tkg.ingest.recipes.collection import INDEX_FILE, Edition, chosen_parts, folders_of, read_index
from tkg.ingest.recipes.recipe import Download, Recipe, read_recipe, shipped_recipes
from tkg.ingest.records import Progress
from tkg.model.errors import InputError, TkgError
from tkg.model.result import Record
from tkg.tables.streams import compression_of


class FetchedCollection(Record):
    folder: str
    fetched: list[str]
    reused: list[str]
    failed: dict[str, str]
    """What went wrong with each source that could not be had."""


def collection_named(targets: Sequence[str]) -> Recipe | None:
    """The collection that a fetch's arguments name, by its shipped name or its file, if they do."""
    for target in targets:
        path = Path(target) if target.endswith(".toml") else shipped_recipes().get(target)
        if path and path.is_file() and b"[parts" in path.read_bytes():
            if len(targets) > 1:
                raise InputError(f"{target} is a collection, and is fetched alone. Choose its parts with --only.")
            return read_recipe(path)
    return None


def fetch_collection(
    recipe: Recipe,
    folder: Path,
    *,
    only: Sequence[str],
    mirror: str | None,
    skip_bad_sources: bool,
    contact: str | None,
    tell: Callable[[str], None],
    progress: Progress | None,
) -> FetchedCollection:
    """A source counts once all its files are saved and it is in the index, so a second run fetches only the rest."""
    wanted = dict.fromkeys(name for part in chosen_parts(recipe, only).values() for name in folders_of(recipe, part))
    downloads = _Downloads(Client(contact, tell), mirror and checked_url(mirror))
    index = _opened(folder, recipe)
    done = FetchedCollection(folder=str(folder), fetched=[], reused=[], failed={})
    for name in wanted:
        files = recipe.folders[name].files
        own = [edition for edition in index if edition.is_of(name)]
        if own and all((folder / edition.path / file).is_file() for edition in own for file in files):
            done.reused.append(name)
            continue
        if progress:
            progress(f"Fetching {name} ({len(done.fetched) + len(done.reused) + 1} of {len(wanted)})", 0)
        index = [edition for edition in index if edition not in own]
        _write_index(folder, index, recipe)
        try:
            for file, download in files.items():
                downloads.save(download, folder / name / file)
        except TkgError as error:
            done.failed[name] = str(error)
            continue
        index.append(Edition(moment_option("--cut", "now"), name))
        _write_index(folder, index, recipe)
        done.fetched.append(name)
    if done.failed and not (skip_bad_sources and (done.fetched or done.reused)):
        listed = "".join(f"\n  {name}: {why}" for name, why in done.failed.items())
        mend = "Run the same command again for only these, or go on without them with --skip-bad-sources."
        raise TkgError(f"{len(done.failed)} of {len(wanted)} sources could not be fetched.{listed}\n{mend}")
    return done


def _opened(folder: Path, recipe: Recipe) -> list[Edition]:
    if (folder / INDEX_FILE).is_file():
        index = read_index(folder / INDEX_FILE)
        if all(any(map(edition.is_of, recipe.folders)) for edition in index):
            return index
    elif not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    raise InputError.at(folder, None, "this holds other files; name a new folder.")


def _write_index(folder: Path, index: Sequence[Edition], recipe: Recipe) -> None:
    urls = {one: source.url for one in index for name, source in recipe.folders.items() if one.is_of(name)}
    rows = sorted((edition.path, iso_moment(edition.published), urls[edition]) for edition in index)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("path", "published", "url"), *rows])
    with replacing(folder / INDEX_FILE) as stream:
        stream.write(text.getvalue().encode())


class _Downloads:
    def __init__(self, client: Client, mirror: str | None) -> None:
        self._client, self._mirror = client, mirror

    def save(self, download: Download, path: Path) -> None:
        url = checked_url(download.url)
        url = f"{self._mirror.rstrip('/')}/{url.partition('://')[2]}" if self._mirror else url
        with replacing(path) as target, TemporaryDirectory(dir=path.parent) as scratch:
            reply = Path(scratch, "reply")
            with reply.open("wb") as stream:
                self._client.download(url, stream)
            try:
                _copy(reply, download.member, target, compress=path.suffix == ".gz")
            except InputError as error:
                raise InputError(str(error).replace(str(reply), url)) from None


def _copy(reply: Path, member: str | None, target: BinaryIO, *, compress: bool) -> None:
    with reply.open("rb") as whole:
        if whole.read(200).lstrip().lower().startswith((b"<!doctype html", b"<html")):
            raise InputError.at(reply, None, "the answer is a web page, not the data; the address may have changed.")
        whole.seek(0)
        if member is None:
            _write(whole, target, compress=compress and not compression_of(reply))
            return
    for _, content in members(reply, member):
        try:
            _write(content, target, compress=compress)
        except tarfile.TarError as error:
            raise damaged(reply, error) from None
        return
    raise InputError.at(reply, None, f"the archive has no {member}; the source's layout may have changed.")


def _write(content: IO[bytes], target: BinaryIO, *, compress: bool) -> None:
    if not compress:
        shutil.copyfileobj(content, target)
        return
    with gzip.GzipFile("", "wb", fileobj=target, mtime=0) as packed:  # so that equal data has an equal digest
        shutil.copyfileobj(content, packed)
