"""Rows from Parquet and Arrow files, a batch at a time. pyarrow is an extra, and is imported on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tkg.model.errors import InputError, MissingExtra
from tkg.tables.streams import compression_of, read_head, read_whole
from tkg.tables.values import plain_value

Container = Literal["parquet", "file", "stream"]

_CONTAINERS: dict[bytes, Container] = {b"PAR1": "parquet", b"ARROW1": "file", b"\xff\xff\xff\xff": "stream"}
_ROWS_PER_BATCH = 1000


class ArrowFile(NamedTuple):
    container: Container
    schema: Any
    batches: Iterator[Any]
    compression: str


def is_arrow(path: Path) -> bool:
    """Parquet, an Arrow or Feather file, or the Arrow stream in which a Hugging Face data set is saved."""
    return read_head(path).startswith(tuple(_CONTAINERS))


def pyarrow(part: str = "") -> Any:
    try:
        return import_module(f"pyarrow.{part}" if part else "pyarrow")
    except ImportError:
        raise MissingExtra.named("parquet") from None


@contextmanager
def open_arrow(path: Path) -> Iterator[ArrowFile]:
    arrow, head = pyarrow(), read_head(path)
    container = next(name for magic, name in _CONTAINERS.items() if head.startswith(magic))
    codec = "none"
    with arrow.BufferReader(read_whole(path)) if compression_of(path) else arrow.memory_map(str(path)) as source:
        with _reporting_damage(path):
            if container == "parquet":
                table = pyarrow("parquet").ParquetFile(source)
                schema, batches = table.schema_arrow, table.iter_batches(_ROWS_PER_BATCH, use_threads=False)
                if table.num_row_groups and len(schema):
                    codec = table.metadata.row_group(0).column(0).compression.replace("UNCOMPRESSED", "none")
            elif container == "file":
                table = arrow.ipc.open_file(source)
                schema, batches = table.schema, map(table.get_batch, range(table.num_record_batches))
            else:
                batches = arrow.ipc.open_stream(source)
                schema = batches.schema
        yield ArrowFile(container, schema, _in_small_batches(path, batches), codec)


def _in_small_batches(path: Path, batches: Iterator[Any]) -> Iterator[Any]:
    with _reporting_damage(path):
        for batch in batches:
            batch.validate(full=True)
            yield from (batch.slice(first, _ROWS_PER_BATCH) for first in range(0, len(batch), _ROWS_PER_BATCH))


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (pyarrow().ArrowException, OSError, ValueError, OverflowError) as error:
        cause = str(error).partition("\n")[0][:200].rstrip(". ")
        raise InputError.at(
            path, None, f"this Parquet or Arrow file cannot be read ({cause}); save it again."
        ) from None


def read_arrow_rows(path: Path) -> Iterator[dict[str, Any]]:
    """Each row as JSON would give it, with its lists and objects."""
    with open_arrow(path) as file:
        for batch in file.batches:
            with _reporting_damage(path):
                rows = rows_of_batch(batch)
            yield from rows


def rows_of_batch(batch: Any) -> list[dict[str, Any]]:
    return [plain_value(row) for row in batch.to_pylist(maps_as_pydicts="strict")]
