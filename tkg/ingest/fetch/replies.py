"""A fetch's folder: each whole reply as it came, beside a record of what was asked and when."""

import hashlib
import json
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec

from tkg.capture.atomic import replacing
from tkg.ingest.recipes.recipe import RECIPE_FILE
from tkg.ingest.records import Progress
from tkg.model.errors import InputError

_REQUESTS = "requests"
# An open term is confirmed on the day of the fetch, so replies of other days cannot be part of it.
_RESUMED_WITHIN = timedelta(days=1)


class Reply(NamedTuple):
    path: str
    """Relative to the folder."""
    fetched: str
    sha256: str


class Replies:
    def __init__(self, folder: Path, fingerprint: str, progress: Progress | None) -> None:
        self.folder = folder
        self.fetched = self.reused = 0
        self._progress = progress
        self._is_finished = (folder / RECIPE_FILE).is_file()
        self._oldest = "" if self._is_finished else _instant(datetime.now(UTC) - _RESUMED_WITHIN)
        if folder.exists() and not (folder / _REQUESTS).is_dir() and (folder.is_file() or any(folder.iterdir())):
            raise InputError.at(folder, None, "this holds other files; name a new folder.")
        if self._is_finished and fingerprint.encode() not in (folder / RECIPE_FILE).read_bytes():
            raise InputError.at(folder, None, "this holds a finished fetch of something else; name a new folder.")

    def get(self, request: dict[str, str], write: Callable[[BinaryIO], object], name: str | None = None) -> Reply:
        """The saved reply to a request, else the one that `write` fetches now."""
        key = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:20]
        record, path = self.folder / _REQUESTS / f"{key}.json", f"files/{key}/{name}" if name else f"replies/{key}.json"
        if self._progress:
            self._progress("Fetching replies", 1)
        if saved := self._saved(record, path):
            self.reused += 1
            return saved
        record.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self.folder / path) as stream:
            write(stream)
        reply = Reply(path, _instant(datetime.now(UTC)), self._digest(path))
        with replacing(record) as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(request | reply._asdict())))
        self.fetched += 1
        return reply

    def document(self, reply: Reply) -> Any:
        return msgspec.json.decode((self.folder / reply.path).read_bytes())

    def _saved(self, record: Path, path: str) -> Reply | None:
        try:
            saved = msgspec.json.decode(record.read_bytes())
            reply = Reply(path, saved["fetched"], saved["sha256"])
            return reply if reply.fetched >= self._oldest and reply.sha256 == self._digest(path) else None
        except (OSError, ValueError, KeyError, TypeError, msgspec.DecodeError):
            return None

    def _digest(self, path: str) -> str:
        with (self.folder / path).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


def _instant(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")
