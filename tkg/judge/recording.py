"""The calls file: every request to a model and its reply, one JSON object a line, appended as they arrive."""

import hashlib
import json
import os
import tempfile
import threading
from pathlib import Path
from typing import IO

from tkg.capture.atomic import reporting_full_disk
from tkg.judge.endpoint import Request
from tkg.judge.replies import Reply
from tkg.model import limits
from tkg.model.errors import InputError

_OPENING = b'{"tkg_calls": 1, '


def key_of(request: Request) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()


class Recording:
    """Only an index is held in memory. Where a request was recorded twice, the later reply counts."""

    def __init__(self, path: Path | None, today: str, *, read_only: bool) -> None:
        self.path = path
        self.today = today
        """The day on which the recording began, so that a run resumed tomorrow asks the same questions."""
        self._read_only = read_only
        self._offsets: dict[str, int] = {}
        self._lock = threading.Lock()
        self._stream = _open(path, read_only)
        try:
            self._end = self._index()
            if not read_only:
                self._stream.truncate(self._end)  # a kill may have left half a line
        except BaseException:
            self._stream.close()
            raise
        self._resumed_at = self._end

    def find(self, key: str, *, retry_faults: bool) -> Reply | None:
        """With `retry_faults`, a call that an earlier run could not get through counts as not made."""
        with self._lock:
            if (offset := self._offsets.get(key)) is None:
                return None
            self._stream.seek(offset)
            reply = Reply.model_validate(json.loads(self._stream.readline())["reply"])
        return None if retry_faults and reply.may_mend and offset < self._resumed_at else reply

    def add(self, key: str, request: Request, reply: Reply) -> None:
        with self._lock:
            if self._end == 0:
                self._append({"tkg_calls": 1, "today": self.today})
            offset = self._end
            self._append({"key": key, "request": request, "reply": reply.model_dump(exclude_defaults=True)})
            self._offsets[key] = offset

    def close(self) -> None:
        with self._lock, reporting_full_disk(self.path or Path(tempfile.gettempdir())):
            self._stream.close()
            if self.path and self._end == 0 and not self._read_only:
                self.path.unlink(missing_ok=True)

    def _append(self, entry: dict[str, object]) -> None:
        self._stream.seek(0, os.SEEK_END)
        self._stream.write(json.dumps(entry).encode() + b"\n")
        self._stream.flush()
        self._end = self._stream.tell()

    def _index(self) -> int:
        """Read the whole lines, and return where they end."""
        self._stream.seek(0)
        if not _OPENING.startswith(self._stream.read(len(_OPENING))):
            raise InputError.at(str(self.path), 1, "this is not a tkg calls file. Name another with --calls.")
        self._stream.seek(0)
        offset = 0
        for number, line in enumerate(iter(lambda: self._stream.readline(limits.LINE_BYTES), b""), 1):
            if not line.endswith(b"\n") and len(line) < limits.LINE_BYTES:
                break
            try:
                entry = json.loads(line)
                if number == 1:
                    self.today = entry["today"]
                else:
                    Reply.model_validate(entry["reply"])
                    self._offsets[entry["key"]] = offset
            except (ValueError, LookupError, TypeError, RecursionError):
                raise InputError.at(str(self.path), number, "this call is damaged. Delete the line.") from None
            offset += len(line)
        return offset


def _open(path: Path | None, read_only: bool) -> IO[bytes]:
    if read_only:
        if path is None or not path.is_file():
            raise InputError(
                f"--replay needs the calls file of an earlier run{f', {path}' if path else ''}. Name it with --calls."
            )
        return path.open("rb")
    if path is None:
        return tempfile.TemporaryFile()
    path.parent.mkdir(parents=True, exist_ok=True)
    stream = path.open("a+b")
    if os.name == "posix":
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            stream.close()
            raise InputError.at(
                path, None, "another run is writing to it. Wait, or name another with --calls."
            ) from None
    return stream
