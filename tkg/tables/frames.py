"""Rows from a pandas or polars frame, an Arrow table or a Hugging Face data set. None of those is imported."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from tkg.model.errors import InputError
from tkg.tables.arrow import rows_of_batch
from tkg.tables.values import plain_value

_LIBRARIES = frozenset({"pandas", "polars", "pyarrow", "datasets"})


class Frame(Protocol):
    """What the four have in common."""

    @property
    def shape(self) -> Any: ...


class FrameRows:
    """A frame's rows as JSON would give them. They can be read more than once."""

    def __init__(self, frame: Any, library: str) -> None:
        self._frame, self._library = frame, library

    def __iter__(self) -> Iterator[dict[str, Any]]:
        frame = self._frame
        match self._library:
            case "pandas":
                names = [name for name in frame.index.names if name is not None and name not in frame.columns]
                frame = frame.reset_index(names) if names else frame
                rows = (dict(zip(frame.columns, row, strict=True)) for row in frame.itertuples(False, None))
            case "polars":
                rows = frame.lazy().collect().iter_rows(named=True)
            case "pyarrow":
                batches = frame.to_batches(1000) if hasattr(frame, "to_batches") else [frame]
                return (row for batch in batches for row in rows_of_batch(batch))
            case _:
                rows = frame.with_format(None)
        return map(plain_value, rows)


def frame_rows(given: object) -> FrameRows | None:
    """None for anything but a frame."""
    libraries = (kind.__module__.partition(".")[0] for kind in type(given).__mro__)
    library = next(filter(_LIBRARIES.__contains__, libraries), None)
    if library == "datasets" and isinstance(given, Mapping):
        splits = " or ".join(f"dataset[{str(name)!r}]" for name in given)
        raise InputError(f"This data set is divided into splits; give one of them: {splits}.")
    # A series of cases is only a list.
    is_table = library and any(hasattr(type(given), name) for name in ("columns", "column_names"))
    return FrameRows(given, library) if library and is_table else None


@contextmanager
def as_files(sources: str | PathLike[str] | Frame | Iterable[str | PathLike[str] | Frame]) -> Iterator[list[Path]]:
    """The files, with each frame saved as `table.jsonl`, `table-2.jsonl` and so on until the block ends."""
    several: Any = [sources] if isinstance(sources, str | PathLike) or frame_rows(sources) else sources
    with tempfile.TemporaryDirectory(prefix="tkg-") as folder:
        paths, saved = [], 0
        for source in several:
            if rows := frame_rows(source):
                saved += 1
                source = Path(folder, "table.jsonl" if saved == 1 else f"table-{saved}.jsonl")
                with source.open("w", encoding="ascii", newline="\n") as lines:
                    lines.writelines(json.dumps(row) + "\n" for row in rows)
            paths.append(Path(source))
        try:
            yield paths
        except InputError as error:
            raise InputError(str(error).replace(str(Path(folder, "table")), "table")) from None
