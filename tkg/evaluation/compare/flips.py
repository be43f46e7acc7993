"""The rows on which runs disagree."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec

from tkg.evaluation.batch.record import Run, record_path
from tkg.evaluation.grade.summary import needing_scratch_space
from tkg.model.errors import InputError
from tkg.model.result import Evidence, Record, Result

Cause = Literal["world", "model", "both"]


class Flip(Record):
    """A row whose verdict changed, or on which the world and the model cancelled out."""

    id: str | None
    change: Literal["gained", "lost", "changed", "offset"]
    cause: Cause | None
    world: float | None
    """The world's part of the row's change, where a pass is 1 and any other verdict 0."""
    model: float | None
    before: Result
    after: Result
    facts_before: list[Evidence]
    """The facts that only the earlier verdict rests on, or that it knew with other dates."""
    facts_after: list[Evidence]


def check_rows(path: Path, run: Run) -> None:
    with path.open("rb") as rows:
        if hashlib.file_digest(rows, "sha256").hexdigest() != run.results:
            problem = f"these are not the rows that {record_path(path).name} describes; grade the cases again."
            raise InputError.at(path, None, problem)


def read_flips(paths: Sequence[Path], cause: Cause | None) -> Iterator[Flip]:
    """`paths` are before and after and, when `cause` is both, the runs where only the world and only the model moved.

    Rows are matched by id, and rows that share an id by their order.
    """
    with ExitStack() as stack, needing_scratch_space():
        database = stack.enter_context(closing(sqlite3.connect("")))
        files = [stack.enter_context(path.open("rb")) for path in paths]
        for number, file in enumerate(files):
            _index(database, f"run{number}", file)
        others = [f"run{number}" for number in range(1, len(files))]
        for before_at, after_at, *verdicts in database.execute(
            f"SELECT run0.at, run1.at, run0.verdict, {', '.join(f'{run}.verdict' for run in others)} FROM run0 "
            + " ".join(f"JOIN {run} USING (id, repeat)" for run in others)
            + f" WHERE {' OR '.join(f'{run}.verdict != run0.verdict' for run in others)} ORDER BY run0.at"
        ):
            world, model = _parts(verdicts, cause)
            if verdicts[0] != verdicts[1] or world:
                before, after = _result_at(files[0], before_at), _result_at(files[1], after_at)
                yield _flip(before, after, _cause(verdicts) if cause == "both" else cause, world, model)


def _index(database: sqlite3.Connection, table: str, file: BinaryIO) -> None:
    def rows() -> Iterator[tuple[str, str, int]]:
        offset = 0
        for line in file:
            row = msgspec.json.decode(line)
            yield row["id"] or "", row["verdict"], offset
            offset += len(line)

    database.execute(f"CREATE TABLE raw_{table} (id, verdict, at)")
    database.executemany(f"INSERT INTO raw_{table} VALUES (?, ?, ?)", rows())
    repeat = "row_number() OVER (PARTITION BY id ORDER BY at) AS repeat"
    database.execute(f"CREATE TABLE {table} AS SELECT *, {repeat} FROM raw_{table}")
    database.execute(f"CREATE INDEX by_id_{table} ON {table} (id, repeat)")


def _result_at(file: BinaryIO, offset: int) -> Result:
    file.seek(offset)
    return Result.model_validate_json(file.readline())


def split(before: float, after: float, only_world: float, only_model: float) -> tuple[float, float]:
    """The world's part and the model's: each the mean of moving it first and moving it second, so they add up."""
    return (only_world - before + after - only_model) / 2, (only_model - before + after - only_world) / 2


def _parts(verdicts: Sequence[str], cause: Cause | None) -> tuple[float | None, float | None]:
    scores = [float(verdict == "pass") for verdict in verdicts]
    if cause is None:
        return None, None
    if cause == "both":
        return split(*scores)
    change = scores[1] - scores[0]
    return (change, 0.0) if cause == "world" else (0.0, change)


def _cause(verdicts: Sequence[str]) -> Cause:
    before, after, only_world, only_model = verdicts
    if (only_world, only_model) == (after, before):
        return "world"
    return "model" if (only_world, only_model) == (before, after) else "both"


def _flip(before: Result, after: Result, cause: Cause | None, world: float | None, model: float | None) -> Flip:
    passes = (before.verdict == "pass", after.verdict == "pass")
    same = before.verdict == after.verdict
    return Flip(
        id=before.id,
        change="offset" if same else "lost" if passes[0] else "gained" if passes[1] else "changed",
        cause=cause,
        world=world,
        model=model,
        before=before,
        after=after,
        facts_before=_only_in(before, after),
        facts_after=_only_in(after, before),
    )


def _only_in(one: Result, other: Result) -> list[Evidence]:
    def content(fact: Evidence) -> tuple[object, ...]:
        return fact.subject, fact.relation, fact.object, fact.start, fact.end, fact.end_kind, fact.confirmed

    shared = set(map(content, other.evidence))
    return [fact for fact in one.evidence if content(fact) not in shared]
