"""The files inside a tar archive."""

import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from tkg.model.errors import InputError
from tkg.tables.streams import open_bytes


def members(archive: Path, pattern: str) -> Iterator[tuple[str, IO[bytes]]]:
    """Each ordinary file whose path ends as the pattern does, with that ending, as a stream to read at once.

    Only the ending is matched, since a code host puts a repository's files in a folder named for the commit.
    """
    depth = len(PurePosixPath(pattern).parts)
    with open_bytes(archive) as stream:
        try:
            with tarfile.open(fileobj=stream, mode="r|") as tar:
                for member in tar:
                    name = PurePosixPath(member.name)
                    is_wanted = member.isfile() and name.match(pattern) and not name.name.startswith("._")
                    if is_wanted and (content := tar.extractfile(member)):
                        yield "/".join(name.parts[-depth:]), content
        except tarfile.TarError as error:
            raise damaged(archive, error) from None


def unpacked(archive: Path, pattern: str, scratch: Path) -> Iterator[tuple[str, Path]]:
    """The same files, one at a time, as a file in `scratch`. No name in the archive decides where it is written."""
    for name, content in members(archive, pattern):
        suffixes = "".join(suffix for suffix in PurePosixPath(name).suffixes[-2:] if suffix[1:].isalnum())
        copy = scratch / f"member{suffixes[-20:]}"
        try:
            with copy.open("wb") as target:
                shutil.copyfileobj(content, target)
        except tarfile.TarError as error:
            raise damaged(archive, error) from None
        yield name, copy


def damaged(archive: Path, error: tarfile.TarError) -> InputError:
    return InputError.at(archive, None, f"this is not a whole tar archive ({error}); download it again.")
