"""The sizes of a run, and the files that it makes once and reuses."""

import csv
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measuring import short
from benchmarks.terms import Term, real_terms, seeded_terms

CUT = "2026-08-01"


@dataclass(frozen=True)
class Workspace:
    folder: Path
    data: Path | None
    """Public files, used where they are present."""
    shrink: int
    """What every size is divided by."""
    rounds: int

    @property
    def small(self) -> int:
        return self.large // 100

    @property
    def medium(self) -> int:
        return self.large // 10

    @property
    def large(self) -> int:
        return 10_000_000 // self.shrink

    @cached_property
    def real(self) -> list[Term]:
        return real_terms(self.data / "large")[:: self.shrink] if self.data else []

    @property
    def slices(self) -> list[Path]:
        return sorted(self.data.glob("wikidata/dumps/*.json.gz")) if self.data else []

    @property
    def world(self) -> Path | None:
        """The `world` capture, if its sources were fetched."""
        from tkg import build_capture

        if not (self.data and (sources := self.data / "world").is_dir()):
            return None
        return self.kept("world.capture", lambda path: build_capture(sources, path, recipe="world", cut="now"))

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.folder) as folder:
            yield Path(folder)

    def kept(self, name: str, make: Callable[[Path], object]) -> Path:
        """A file or folder that is made on first use, and appears only when it is whole."""
        path = self.folder / name
        if not path.exists():
            with self.scratch() as scratch:
                make(scratch / name)
                shutil.move(scratch / name, path)
        return path

    def table(self, name: str, terms: Iterable[Term]) -> Path:
        return self.kept(f"{name}.csv", lambda path: write_csv(path, Term._fields, terms))

    def seeded_table(self, facts: int) -> Path:
        return self.table(f"seeded-{short(facts)}", seeded_terms(facts))

    def real_table(self) -> Path:
        return self.table(f"real-{len(self.real)}", self.real)

    def capture(self, *tables: Path) -> Path:
        return self.kept(capture_name(tables[0]), lambda path: build(path, *tables))

    def seeded_capture(self, facts: int) -> Path:
        return self.capture(self.seeded_table(facts))


def capture_name(table: Path) -> str:
    return f"{table.stem}.capture"


def write_csv(path: Path, header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(header)
        writer.writerows(rows)


def read_terms(table: Path) -> Iterator[list[str]]:
    with table.open(encoding="utf-8", newline="") as text:
        rows = csv.reader(text)
        next(rows)
        yield from rows


def build(output: Path, *sources: Path, relations: Sequence[str] = ()) -> None:
    """The licence is `unknown`, so the capture keeps no copy of its sources."""
    from tkg import build_capture

    dated = {"cut": CUT, "published": CUT, "scheduled": True}
    build_capture(sources, output, licence="unknown", relations=relations, skip_bad_rows=True, **dated)
