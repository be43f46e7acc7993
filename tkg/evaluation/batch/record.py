"""The record of a run: which world, which recipe and which model gave these rows."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from pydantic import Field, ValidationError

from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.display.page import Figure, Table
from tkg.model.case import Case, describe_invalid
from tkg.model.errors import InputError
from tkg.model.result import Record
from tkg.pipeline.pipeline import ASKED, Pipeline
from tkg.tables.streams import read_whole

FORMAT_VERSION = 1
_SUFFIX = ".run.json"


class Summary(Record):
    """A batch command's totals. The terminal and the HTML report both show these three parts."""

    def figures(self) -> list[Figure]:
        return []

    def tables(self) -> list[Table]:
        return []

    def notes(self) -> list[str]:
        return []


class World(Record):
    """The set of captures, and the time until which they were read."""

    id: str
    label: str
    known_at: str | None
    """An instant, or `asked`."""
    captures: list[str] = Field(default_factory=list)
    """The id of each, when there are several."""

    @classmethod
    def of(cls, pipeline: Pipeline) -> "World":
        capture = pipeline.capture
        known_at = ASKED if pipeline.settings["known_at"] == ASKED else capture.known_at
        return cls(id=capture.id, label=pipeline.label, known_at=known_at, captures=[part.id for part in capture.parts])


class Recipe(Record):
    """All that decides a score besides the facts and the answers."""

    fingerprint: str
    cases: str
    grader: str
    settings: dict[str, Any]

    @classmethod
    def of(cls, cases: str, grader: str, settings: Mapping[str, Any]) -> "Recipe":
        content = msgspec.json.encode([cases, grader, settings], order="sorted")
        return cls(fingerprint=hashlib.sha256(content).hexdigest(), cases=cases, grader=grader, settings=dict(settings))


class Run(Record):
    """It holds no clock time and no path, so the same run gives the same bytes."""

    format_version: int = FORMAT_VERSION
    command: str
    capture: World
    recipe: Recipe
    model: str | None
    answers: str
    """A digest of what the model said."""
    rows: int
    results: str
    """The SHA-256 of the file of rows."""
    summary: dict[str, Any]

    def to_bytes(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self.to_dict())) + b"\n"


def record_path(rows: Path) -> Path:
    """`june.jsonl` has its record in `june.run.json`."""
    return rows.with_name(rows.name.removesuffix(".jsonl") + _SUFFIX)


def rows_path(given: Path) -> Path:
    """The rows of a run that was named by either of its files."""
    if not given.name.endswith(_SUFFIX):
        return given
    bare = given.with_name(given.name.removesuffix(_SUFFIX) or "_")
    usual = bare.with_name(f"{bare.name}.jsonl")
    return bare if bare.is_file() and not usual.exists() else usual


def read_run(rows: Path) -> Run:
    path = record_path(rows)
    if not path.exists():
        raise InputError.at(rows, None, f"there is no {path.name} beside it; make the run with `tkg grade -o FILE`.")
    try:
        content = msgspec.json.decode(read_whole(path))
        version = content.get("format_version") if isinstance(content, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError.at(path, None, f"this run has format {version}; upgrade tkg to read it.")
        return Run.model_validate(content)
    except (msgspec.DecodeError, UnicodeError, RecursionError, ValidationError) as error:
        fault = describe_invalid(error).rstrip(".") if isinstance(error, ValidationError) else "not JSON"
        raise InputError.at(path, None, f"the run record is damaged ({fault}); grade the cases again.") from None


class Digests(NamedTuple):
    """Sums of the rows' hashes. A sum ignores order, as a harness that answers in parallel does."""

    cases: int = 0
    answers: int = 0

    def plus(self, other: "Digests") -> "Digests":
        return Digests((self.cases + other.cases) % 2**256, (self.answers + other.answers) % 2**256)


def digests_of(row: CaseRow) -> Digests:
    case = row.case or Case()
    asked = question_of(case)
    said = [case.answer, case.claim, case.proposition and case.proposition.model_dump()]
    rubric = [(item.criterion, item.points) for item in case.rubric or ()]
    # With no question to answer, a claim is the case itself, and another claim is another benchmark.
    recipe = [row.id, asked or said, case.asked_at, case.at, rubric, case.reference]
    recipe += [case.known_at] if case.known_at else []  # only if given, so that earlier runs keep their fingerprints
    return Digests(_hashed(recipe), _hashed([row.id, said if asked else None]))


def question_of(case: Case) -> list[tuple[str, str, str | None]]:
    """The conversation up to its question, without the reply."""
    turns = [(message.role, message.content, message.timestamp) for message in case.messages or ()]
    if case.question is not None:
        return [*turns, ("user", case.question, None)]
    while turns and turns[-1][0] != "user":
        turns.pop()
    return turns


def _hashed(value: object) -> int:
    return int.from_bytes(hashlib.sha256(msgspec.json.encode(value)).digest())
