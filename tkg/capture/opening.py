"""Opening a capture, which refuses one that has changed."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from tkg.capture.manifest import Manifest, damaged, file_digest, read_manifest
from tkg.capture.moments import iso_moment, moment_option
from tkg.capture.quick_digest import QUICK_DIGEST_FILE, matches_quick_digest
from tkg.capture.schema import STORE_FILE
from tkg.capture.store import SqliteStore
from tkg.model.errors import CaptureError
from tkg.model.fact import Source

STARTER = Path(__file__).parent / "starter"


@dataclass(frozen=True, slots=True)
class Capture:
    folder: Path
    manifest: Manifest
    known_at: str
    """The ISO instant whose knowledge `store` shows: the cut, unless an earlier one was asked for."""
    store: SqliteStore

    @property
    def id(self) -> str:
        return self.manifest.id

    def sources(self) -> list[Source]:
        """All of them, whatever `known_at` is, in order of id."""
        return list(self.manifest.sources)


def open_capture(folder: Path | str | None, known_at: str | None = None) -> Capture:
    """Open the capture in `folder`, or the starter, as it was known at `known_at`."""
    path = STARTER if folder is None else Path(folder).expanduser()
    if folder == "starter" and not path.exists():
        path = STARTER
    manifest = read_manifest(path)
    _check_files(path, manifest)
    moment = None if known_at is None else moment_option("--known-at", known_at)
    try:
        store = SqliteStore(path / STORE_FILE, manifest, moment)
    except sqlite3.Error as error:
        raise damaged(path, f"{STORE_FILE} cannot be read ({error})") from None
    return Capture(path.absolute(), manifest, iso_moment(store.known_at), store)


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
