"""Writing that either finishes or leaves nothing behind."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tkg.model.errors import CaptureError, InputError

FINISHED = "finished"

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def reporting_full_disk(path: Path) -> Iterator[None]:
    """The system's error for a failed write does not name the file."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise InputError.at(path, None, f"was not written ({error.strerror}); free some space and retry.") from None


@contextmanager
def replacing(path: Path, *, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when the block ends without an error."""
    partial = _partial(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        with reporting_full_disk(path), stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """An empty work folder, in which the caller makes `FINISHED`. That becomes `path`, and the rest is removed.

    The work folder is never itself a capture, so even a killed process leaves none by another name.
    """
    _refuse_existing(path)
    partial = _partial(path.resolve())
    try:
        (partial / FINISHED).mkdir(parents=True)
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        with reporting_full_disk(path):
            yield partial
            for file in filter(Path.is_file, (partial / FINISHED).rglob("*")):
                with file.open("rb+") as stream:
                    os.fsync(stream.fileno())
        _refuse_existing(path)
        (partial / FINISHED).rename(path.resolve())
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _partial(path: Path) -> Path:
    return path.parent / f".{path.name}.{secrets.token_hex(4)}.partial"


def _refuse_existing(path: Path) -> None:
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise CaptureError(f"{path} already exists, and is never overwritten. Choose a new folder.")


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError.at(path, None, f"cannot be written ({error.strerror}); choose another place.")
