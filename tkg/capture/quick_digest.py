"""A second digest of a large store. Every open hashes the store, and BLAKE3 is many times as fast as SHA-256.

It lies in a file of its own, which the manifest lists like any other, so the seal and signatures cover it.
"""

import hashlib
from pathlib import Path

from blake3 import blake3

from tkg.capture.manifest import file_digest
from tkg.capture.schema import STORE_FILE

QUICK_DIGEST_FILE = f"{STORE_FILE}.blake3"

_LARGE_BYTES = 2**21


def write_quick_digest(folder: Path) -> dict[str, str]:
    """Gives what to add to the manifest's `files`: nothing for a small store."""
    if (folder / STORE_FILE).stat().st_size < _LARGE_BYTES:
        return {}
    (folder / QUICK_DIGEST_FILE).write_bytes(_line(folder))
    return {QUICK_DIGEST_FILE: file_digest(folder / QUICK_DIGEST_FILE)}


def matches_quick_digest(folder: Path, listed: str) -> bool:
    """Whether the store is the one whose quick digest has the digest `listed` in the manifest."""
    return hashlib.sha256(_line(folder)).hexdigest() == listed


def _line(folder: Path) -> bytes:
    """As `b3sum` writes it."""
    with (folder / STORE_FILE).open("rb") as stream:
        digest = hashlib.file_digest(stream, blake3)  # type: ignore[type-var]
    return f"{digest.hexdigest()}  {STORE_FILE}\n".encode()
