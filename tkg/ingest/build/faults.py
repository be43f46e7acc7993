"""Faults are collected, so that one message can list them all."""

import os
from pathlib import Path

from tkg.capture.manifest import SkippedRow

_KEPT = 1000


def name_of(path: Path) -> str:
    """A file's name as text that can be stored, whatever its bytes and the locale are."""
    return os.fsencode(path.name).decode("utf-8", "replace")


class Faults:
    def __init__(self) -> None:
        self.count = 0
        self._kept: list[tuple[str, int | None, str]] = []

    def add(self, file: str, line: int | None, problem: str) -> None:
        self.count += 1
        if self.count <= _KEPT:
            self._kept.append((file, line, problem))

    def listed(self) -> str:
        lines = [f"  {file}{'' if line is None else f', line {line}'}: {problem}" for file, line, problem in self._kept]
        return "\n".join(lines + ([f"  and {self.count - _KEPT:,} more"] if self.count > _KEPT else []))

    def as_skipped(self) -> list[SkippedRow]:
        """Without folders, which differ from machine to machine."""
        return [SkippedRow(file=name_of(Path(file)), line=line, problem=problem) for file, line, problem in self._kept]
