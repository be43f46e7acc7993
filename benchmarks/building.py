"""Building a capture from CSV."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measuring import Line, cpu_seconds, in_fresh_process, medians, memory_under, short, within
from benchmarks.peers import fill_sqlite
from benchmarks.workspace import Workspace, build, capture_name

_PEER = "inserting into indexed SQLite"


def _beside_sqlite(space: Workspace, name: str, table: Path) -> Line:
    def seconds(make: Callable[[Path, Path], None], _round: int) -> float:
        with space.scratch() as scratch:
            return cpu_seconds(make, scratch / "made", table)

    ours, theirs = medians(space.rounds, partial(seconds, build), partial(seconds, fill_sqlite))
    return within(f"Building from CSV, {name}", ours, _PEER, theirs, 7)


def tables(space: Workspace) -> list[Line]:
    lines = [_beside_sqlite(space, f"{short(space.small)} facts", space.seeded_table(space.small))]
    if space.real:
        lines.append(_beside_sqlite(space, "real terms", space.real_table()))
    return lines


def large_table(space: Workspace) -> list[Line]:
    """Run once. The capture is kept, since other rows need it."""
    table, size = space.seeded_table(space.large), f"{short(space.large)} facts"
    with space.scratch() as scratch:
        ours = in_fresh_process(build, scratch / "made", table)
        space.kept(capture_name(table), (scratch / "made").rename)
        theirs = in_fresh_process(fill_sqlite, scratch / "peer", table)
    return [
        within(f"Building from CSV, {size}", ours.seconds, _PEER, theirs.seconds, 7),
        memory_under(f"Peak memory of building, {size}", ours.megabytes, 1000),
    ]
