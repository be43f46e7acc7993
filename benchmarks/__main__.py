"""`python -m benchmarks`."""

import os
import platform
import sqlite3
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import click

from benchmarks import (
    auditing,
    building,
    chats,
    dumps,
    embedding,
    grading,
    growth,
    names,
    passages,
    querying,
    starting,
    verdicts,
)
from benchmarks.measuring import Line
from benchmarks.workspace import Workspace

ROWS: dict[str, Callable[[Workspace], list[Line]]] = {
    "proposition": verdicts.propositions,
    "grade": grading.questions,
    "embedding": embedding.beside_wordings,
    "world-memory": embedding.memory_with_the_world,
    "cold-start": starting.cold_start,
    "large-capture": verdicts.large_captures,
    "long-file": grading.long_files,
    "build": building.tables,
    "large-build": building.large_table,
    "dump": dumps.wikidata,
    "near-miss": names.near_misses,
    "sparql-cache": querying.cache,
    "long-chat": chats.long_chats,
    "audit": auditing.long_audits,
    "long-answer": passages.long_answers,
    "linearity": growth.linearity,
}
_PEERS = ("pyoxigraph", "rdflib", "dateparser", "pydantic", "qwikidata", "rapidfuzz")
_OUTCOMES = {True: "met", False: "**missed**", None: ""}


def _versions() -> str:
    try:
        peers = ", ".join(f"{name} {version(name)}" for name in _PEERS)
    except PackageNotFoundError as error:
        raise click.ClickException(f'{error.name} is missing; run: pip install ".[benchmarks]"') from None
    return f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores; {peers}"


@click.command(epilog=f"Rows: {', '.join(ROWS)}.")
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)), metavar="[ROW]...")
@click.option("--quick", is_flag=True, help="A hundredth of each size, to try things out. Targets are not judged.")
@click.option("--work", type=Path, default=".benchmarks", show_default=True, help="Where data is kept between runs.")
@click.option("--data", type=Path, help="A folder of real terms and dump slices, laid out as docs/performance.md says.")
def main(rows: tuple[str, ...], quick: bool, work: Path, data: Path | None) -> None:
    """Time each ROW, or all, beside its peer, and print a Markdown table."""
    space = Workspace(work, data, shrink=100 if quick else 1, rounds=3 if quick else 5)
    click.echo(f"{_versions()}\n")
    for kind, found in (("terms", space.real), ("dump slices", space.slices)):
        if not found:
            click.echo(f"No real {kind} were found{f' in {data}' if data else ' (see --data)'}; going on without.\n")
    click.echo("| Work | tkg | Beside | Takes | Ratio | Target | |\n" + "|---" * 7 + "|")
    for row in rows or ROWS:
        for *cells, met in ROWS[row](space):
            click.echo(f"| {' | '.join(map(str, cells))} | {_OUTCOMES[None if quick else met]} |")


if __name__ == "__main__":
    main()
