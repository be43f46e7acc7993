"""`manifest.json`: what a capture is, and the digest of each of its files."""

import hashlib
import json
import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationError

from tkg.capture.moments import iso_moment, read_moment
from tkg.model import limits
from tkg.model.case import describe_invalid
from tkg.model.errors import CaptureError
from tkg.model.fact import Source
from tkg.model.result import Record

MANIFEST_FILE = "manifest.json"
FORMAT = 2
"""The latest. A capture that needs nothing of it is written in format 1, and so keeps the id that it always had."""

_ARCHIVES = (".zip", ".tar", ".tgz", ".7z")
_BLANK_SEAL = b"0" * 64
_SEAL = re.compile(rb'"seal": "([0-9a-f]{64})"\n}\n\Z')

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
# No part can be "..", so no path leaves the folder.
InnerPath = Annotated[str, Field(pattern=r"^(raw/)?[A-Za-z0-9][A-Za-z0-9_.-]*$")]


class SourceFile(Record):
    """A file that the capture was built from."""

    name: str
    sha256: Digest
    size: int
    kept: InnerPath | None
    """Where its copy lies in the capture; None when it was too large or not ours to keep."""


class SkippedRow(Record):
    file: str
    line: int | None
    problem: str


class SkippedSource(Record):
    name: str
    problem: str


class Manifest(Record):
    format: int
    id: Digest
    name: str
    cut: Annotated[str, AfterValidator(lambda text: iso_moment(read_moment(text)))]
    facts: int
    """How many facts are known at the cut."""
    superseded: int
    sources: list[Source]
    inputs: list[SourceFile]
    skipped: int
    skipped_rows: list[SkippedRow]
    """The first thousand of the bad rows that were left out."""
    files: dict[InnerPath, Digest]
    after_cut: int = 0
    """How many rows `--as-of-cut` left out."""
    skipped_sources: list[SkippedSource] = Field(default_factory=list)
    """The parts of a collection that `--skip-bad-sources` left out."""


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def damaged(folder: Path, problem: str) -> CaptureError:
    return CaptureError(f"{folder}: the capture is damaged: {problem}. Restore it from a copy, or build it again.")


def manifest_bytes(manifest: Manifest) -> bytes:
    """The manifest ends with a seal: the digest of these same bytes with the seal written as zeros."""
    # What later releases added is written only where it is used, so the same inputs keep their manifest.
    unused = {
        name for name, field in Manifest.model_fields.items() if not (field.is_required() or getattr(manifest, name))
    }
    fields = {**manifest.model_dump(mode="json", exclude=unused), "seal": _BLANK_SEAL.decode()}
    blank = (json.dumps(fields, indent=1, ensure_ascii=False) + "\n").encode()
    before, _, after = blank.rpartition(_BLANK_SEAL)
    return before + hashlib.sha256(blank).hexdigest().encode() + after


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST_FILE
    if folder.is_file():
        is_archive = any(suffix.lower() in _ARCHIVES for suffix in folder.suffixes)
        mend = "Unpack it, and give the folder" if is_archive else "Make one from it with `tkg capture build`"
        raise CaptureError(
            f"{folder} is {'an archive' if is_archive else 'a file'}, and a capture is a folder. {mend}."
        )
    if not path.is_file():
        problem = f"it has no {MANIFEST_FILE}" if folder.exists() else "there is no such folder"
        raise CaptureError(f"{folder} is not a capture: {problem}. Make one with `tkg capture build`.")
    if path.stat().st_size > limits.DOCUMENT_BYTES:
        raise damaged(folder, f"{MANIFEST_FILE} is too large")
    content = path.read_bytes()
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise damaged(folder, f"{MANIFEST_FILE} is not JSON") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise CaptureError(f"{path} has format {version}, and this tkg reads up to {FORMAT}. Install a newer tkg.")
    if version not in range(1, FORMAT + 1) or not _is_sealed(content):
        raise damaged(folder, f"{MANIFEST_FILE} was changed and does not match its digest")
    try:
        return Manifest.model_validate(fields)
    except ValidationError as error:
        raise damaged(folder, f"{MANIFEST_FILE}, {describe_invalid(error).rstrip('.')}") from None


def _is_sealed(content: bytes) -> bool:
    seal = _SEAL.search(content)
    if not seal:
        return False
    blank = content[: seal.start(1)] + _BLANK_SEAL + content[seal.end(1) :]
    return hashlib.sha256(blank).hexdigest().encode() == seal[1]
