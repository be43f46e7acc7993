"""Opening a capture, which refuses one that has changed."""

import hashlib
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from tkg.capture.joined import JoinedStore
from tkg.capture.manifest import Manifest, damaged, file_digest, read_manifest
from tkg.capture.moments import Moment, iso_moment, moment_option
from tkg.capture.quick_digest import QUICK_DIGEST_FILE, matches_quick_digest
from tkg.capture.schema import STORE_FILE
from tkg.capture.store import SqliteStore
from tkg.model.errors import CaptureError
from tkg.model.fact import Source

STARTER = Path(__file__).parent / "starter"


@dataclass(frozen=True, slots=True)
class Capture:
    """One capture, or several read together. The folder is then the first one's, and the manifest sums them up."""

    folder: Path
    manifest: Manifest
    store: SqliteStore | JoinedStore
    parts: tuple["Capture", ...] = ()
    """The captures that were joined, if there are several."""

    @property
    def known_at(self) -> str:
        """The ISO instant whose knowledge `store` shows: the cut, unless an earlier one was asked for."""
        return iso_moment(self.store.known_at)

    @property
    def each(self) -> tuple["Capture", ...]:
        return self.parts or (self,)

    def as_known_at(self, moment: Moment) -> "Capture":
        return replace(self, store=self.store.as_known_at(moment))

    @property
    def id(self) -> str:
        return self.manifest.id

    def sources(self) -> list[Source]:
        """All of them, whatever `known_at` is, in order of id."""
        return list(self.manifest.sources)


def open_capture(folder: Path | str | None, known_at: str | None = None) -> Capture:
    """Open the capture in `folder`, or the starter, as it was known at `known_at`."""
    return open_captures([folder], known_at)


def open_captures(folders: Iterable[Path | str | None], known_at: str | None = None) -> Capture:
    """The captures are a set: neither their order nor a repeat changes anything."""
    distinct = {one.id: (one, store) for one, store in map(_open, folders)}
    parts, stores = zip(*sorted(distinct.values(), key=lambda pair: pair[1].label), strict=True)
    capture = parts[0] if len(parts) == 1 else _joined(parts, JoinedStore(stores))
    return capture if known_at is None else capture.as_known_at(moment_option("--known-at", known_at))


def _joined(parts: tuple[Capture, ...], store: JoinedStore) -> Capture:
    manifests = [part.manifest for part in parts]
    summed = {
        "id": hashlib.sha256(" ".join(sorted(part.id for part in parts)).encode()).hexdigest(),
        "name": " + ".join(manifest.name for manifest in manifests),
        "cut": max(manifest.cut for manifest in manifests),
        "facts": sum(manifest.facts for manifest in manifests),
        "sources": store.sources(),
    }
    return Capture(parts[0].folder, manifests[0].model_copy(update=summed), store, parts)


def _open(folder: Path | str | None) -> tuple[Capture, SqliteStore]:
    path = STARTER if folder is None else Path(folder).expanduser()
    if folder == "starter" and not path.exists():
        path = STARTER
    manifest = read_manifest(path)
    _check_files(path, manifest)
    try:
        store = SqliteStore(path / STORE_FILE, manifest)
    except sqlite3.Error as error:
        raise damaged(path, f"{STORE_FILE} cannot be read ({error})") from None
    return Capture(path.absolute(), manifest, store), store


def _check_files(folder: Path, manifest: Manifest) -> None:
    if STORE_FILE not in manifest.files:
        raise damaged(folder, f"the manifest has no digest for {STORE_FILE}")
    # Installers may link each file of a package into a cache, so links are allowed there.
    root = None if folder == STARTER else folder.resolve()
    for name, digest in manifest.files.items():
        path = folder / name
        if root and not path.resolve().is_relative_to(root):
            raise CaptureError(f"{path} is a link that leads outside the capture. Replace it with the file itself.")
        if not path.is_file():
            raise damaged(folder, f"{name} is missing")
        quick = manifest.files.get(QUICK_DIGEST_FILE) if name == STORE_FILE else None
        if not (matches_quick_digest(folder, quick) if quick else file_digest(path) == digest):
            raise damaged(folder, f"{name} was changed and does not match its digest")
