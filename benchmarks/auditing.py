"""Whether an audit of ten times the rows, with its copies and its list to review, takes only ten times as long."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tkg
from benchmarks.measuring import Line, in_fresh_process, short, within
from benchmarks.terms import seeded_queries
from benchmarks.workspace import Workspace, write_csv

_FACTS = 1000  # few, so that the rows are what is timed
_ROWS_PER_COVERED_ONE = 20
_LINEAR = 12


def _rows(facts: int, count: int) -> Iterator[tuple[str, str, str]]:
    """As in a general benchmark, most rows are not covered. Half of the rest are wrong, and so are refreshed."""
    for number, query in enumerate(seeded_queries(facts, count // _ROWS_PER_COVERED_ONE)):
        yield f"Who was the {query.relation} of {query.subject} on {query.day}?", query.object, query.day
        for other in range(1, _ROWS_PER_COVERED_ONE):
            yield "Why?", f"Reason {number}.{other}", ""


def _audit(capture: Path, benchmark: Path, folder: Path) -> None:
    summary = tkg.audit(
        benchmark,
        verifier=tkg.Verifier(capture),
        output=folder / "rows.jsonl",
        refresh=folder / "refreshed.csv",
        stable=folder / "stable.csv",
        review=folder / "review.csv",
    ).summary
    if summary.replaceable < summary.total // _ROWS_PER_COVERED_ONE // 4:
        raise AssertionError(f"Only {summary.replaceable} of {summary.total} rows were refreshed.")


def long_audits(space: Workspace) -> list[Line]:
    """Each size is run once: a run is itself an average over many rows."""
    sizes, usages = (space.small, space.small // 10), []
    for count in sizes:
        write = partial(write_csv, header=("question", "answer", "note"), rows=_rows(_FACTS, count))
        benchmark = space.kept(f"benchmark-{short(count)}.csv", write)
        with space.scratch() as scratch:
            usages.append(in_fresh_process(_audit, space.seeded_capture(_FACTS), benchmark, scratch))
    work = f"`audit --refresh --stable --review`, {short(sizes[0])} rows"
    return [within(work, usages[0].seconds, f"{short(sizes[1])} rows", usages[1].seconds, _LINEAR)]
