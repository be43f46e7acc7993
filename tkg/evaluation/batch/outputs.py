"""Where a batch command may write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tkg.capture.atomic import replacing, reporting_full_disk
from tkg.evaluation.cases.files import Source, path_of
from tkg.model.errors import InputError

_NOT_JSON_LINES = (".csv", ".tsv", ".xlsx", ".html", ".gz", ".bz2", ".run.json")


def is_device(path: Path) -> bool:
    """Such as /dev/null, /dev/stdout or a pipe, which must be written to and not replaced."""
    return path.is_char_device() or path.is_fifo() or path.as_posix() in ("/dev/stdout", "/dev/stderr")


def check_targets(source: Source, *targets: Path | None) -> None:
    """Refuse to write over the input, or to write two things to one file."""
    read = path_of(source)
    seen: list[Path] = []
    for target in filter(None, targets):
        if target.is_dir():
            raise InputError.at(target, None, "this is a folder; name a file to write.")
        if is_device(target):
            raise InputError.at(target, None, "this is not an ordinary file; name a file to write.")
        if read and _same_file(read, target):
            raise InputError.at(target, None, "this is the input, which is never changed; choose another name.")
        if any(_same_file(other, target) for other in seen):
            raise InputError.at(target, None, "two outputs would have this name; choose another for one of them.")
        seen.append(target)


def _same_file(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else os.path.realpath(one) == os.path.realpath(other)


@contextmanager
def writing_rows(path: Path) -> Iterator[BinaryIO]:
    if path.name.lower().endswith(_NOT_JSON_LINES):
        raise InputError.at(path, None, "rows are written as JSON Lines; end the name in .jsonl.")
    with reporting_full_disk(path), path.open("ab") if is_device(path) else replacing(path) as stream:
        yield stream
