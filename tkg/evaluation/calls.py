"""What the Python calls for batch commands share."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from tkg.evaluation.batch import Batch

File = str | PathLike[str]


def optional_path(file: File | None) -> Path | None:
    return Path(file) if file else None


def batch_for(
    output: File | None, html: File | None, columns: Mapping[str, str] | None, jobs: int, scheduler: str | None
) -> Batch:
    """Rows are kept in memory only when they have no file to go to."""
    return Batch(optional_path(output), optional_path(html), columns, jobs, scheduler, keep=None if output else [])
