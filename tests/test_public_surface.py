"""All that programs may rely on is pinned in public_surface.txt. It may grow, and nothing may leave it.

`python -m tests.test_public_surface` pins what has been added.
"""

import ast
import inspect
import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import click
import pyoxigraph
from click.testing import CliRunner
from pydantic import BaseModel

import tkg
from tests.commands import commands
from tkg.capture.differences import Differences
from tkg.capture.review import Remark
from tkg.cli import cli
from tkg.evaluation.anchor import AnchorSummary
from tkg.evaluation.batch.record import Run
from tkg.evaluation.generate.command import GenerateSummary
from tkg.evaluation.grade.summary import GradeSummary
from tkg.ingest.fetch.fetching import Fetched
from tkg.judge.experimenting import ExperimentSummary
from tkg.judge.judging import PanelSummary
from tkg.judge.panel import Judgement
from tkg.judge.tool_schemas import TOOLS
from tkg.judge.trials import Trial
from tkg.model.case import Case
from tkg.model.result import Anchor, Evidence, Result
from tkg.server.openapi import description
from tkg.sparql.library import named_queries

PINNED = Path(__file__).with_name("public_surface.txt")
INTEGRATIONS = Path(tkg.__file__).with_name("integrations")

# Described once, wherever else they appear.
SHARED = {Result: "result", Anchor: "anchor", Evidence: "evidence", GradeSummary: "grade summary"}
# Records that no Python call returns.
OTHER_RECORDS = {
    "case": Case,
    "run record": Run,
    "anchor summary": AnchorSummary,
    "generate summary": GenerateSummary,
    "judge row": Judgement,
    "judge summary": PanelSummary,
    "experiment row": Trial,
    "experiment summary": ExperimentSummary,
    "capture fetch": Fetched,
    "capture diff": Differences,
    "capture check remark": Remark,
    **{f"tool {name}": arguments for name, arguments in TOOLS.items()},
}
PLAIN_JSON = (["timeline", "WTO director-general"], ["capture", "check"], ["preamble"], ["sparql", "--list"])


def parts_of(annotation):
    yield annotation
    for inner in get_args(annotation):
        yield from parts_of(inner)


def record(subject, kind):
    """The fields of a record, by their Python and JSON names, and of the records inside it."""
    if is_dataclass(kind):
        yield subject, [field.name for field in fields(kind)]
        return
    yield subject, [spelt for name, field in kind.model_fields.items() for spelt in (name, field.alias) if spelt]
    for name, annotation in get_type_hints(kind).items():
        if name in kind.model_fields:
            yield from contents(f"{subject}.{name}", annotation)


def contents(subject, annotation):
    for part in parts_of(annotation):
        if get_origin(part) is Literal:
            yield subject, get_args(part)
        elif isinstance(part, type) and part in SHARED:
            yield subject, [f"<{SHARED[part]}>"]
        elif isinstance(part, type) and (issubclass(part, BaseModel) or is_dataclass(part)):
            yield from record(subject, part)


def call(subject, function):
    """Positions, keywords and defaults. `needs` changes when an argument is newly required."""
    taken = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    variadic = {one.name: "*" * (1 + (one.kind is one.VAR_KEYWORD)) for one in taken if "VAR" in one.kind.name}
    required = [one.name for one in taken if one.default is one.empty and one.name not in variadic]
    yield subject, [f"needs({' '.join(required)})", *variadic.values()]
    yield subject, [f"{at}:{one.name}" for at, one in enumerate(taken) if one.kind is one.POSITIONAL_OR_KEYWORD]
    yield subject, [f"{one.name}={one.default!r}" for one in taken if one.default is not one.empty]
    returned = function.__annotations__.get("return")
    if getattr(get_origin(returned), "__name__", "") == "BatchResult":
        for name, part in zip(("summary", "results"), get_args(returned), strict=True):
            yield from contents(f"{subject}().{name}", part)
    else:
        yield from contents(f"{subject}()", returned)


def python_api():
    yield "tkg", tkg.__all__
    for name in tkg.__all__:
        if inspect.isfunction(found := getattr(tkg, name)):
            yield from call(f"tkg.{name}", found)
    for kind in (tkg.Verifier, tkg.EvidenceTools):
        subject = f"tkg.{kind.__name__}"
        members = {name: member for name, member in vars(kind).items() if not name.startswith("_")}
        yield subject, members
        yield from call(subject, kind.__init__)
        for name, method in members.items():
            yield from call(f"{subject}.{name}", method) if inspect.isfunction(method) else ()
    yield "tkg.preamble()", [name for name in vars(type(tkg.preamble())) if not name.startswith("_")]
    yield "tkg.grade()", [name for name in dir(tkg.grade([])) if not name.startswith("_")]


def integrations():
    """Read from the source, since the frameworks are slow to import and need not be installed."""
    for path in INTEGRATIONS.glob("*.py"):
        body = ast.parse(path.read_text(encoding="utf-8")).body
        assigned = {ast.unparse(node.targets[0]): node.value for node in body if isinstance(node, ast.Assign)}
        exported = ast.literal_eval(assigned["__all__"]) if "__all__" in assigned else ()
        for node in body:
            if getattr(node, "name", None) in exported:
                taken = next(inner for inner in ast.walk(node) if isinstance(inner, ast.arguments))
                names = [one.arg for one in (*taken.args, *taken.kwonlyargs)]
                yield f"tkg.integrations.{path.stem}.{node.name}", [name for name in names if name != "self"]


def command_line():
    for name, command in commands().items():
        for position, parameter in enumerate(one for one in command.params if isinstance(one, click.Argument)):
            yield name, [f"argument{position + 1}" + "..." * (parameter.nargs == -1)]
        for option in (one for one in command.params if isinstance(one, click.Option) and not one.hidden):
            yield name, [*option.opts, *(f"{option.opts[-1]}={one}" for one in getattr(option.type, "choices", ()))]
    for arguments in PLAIN_JSON:
        printed = json.loads(CliRunner().invoke(cli, [*arguments, "--json"], catch_exceptions=False).stdout)
        yield f"tkg {' '.join(arguments)} --json", printed


def surface():
    described = [*python_api(), *integrations(), *command_line()]
    for subject, kind in ({name: kind for kind, name in SHARED.items()} | OTHER_RECORDS).items():
        described += record(subject, kind)
    described += [(f"route {path}", methods) for path, methods in description()["paths"].items()]
    for name, query in named_queries().items():
        columns = pyoxigraph.Store().query(query.text).variables
        described.append((f"query {name}", [*(f"${one.name}" for one in query.parameters), *map(str, columns)]))
    return {(subject, member) for subject, members in described for member in members}


def pinned():
    lines = (line.split(": ", 1) for line in PINNED.read_text(encoding="utf-8").splitlines())
    return {(subject, member) for subject, members in lines for member in members.split(", ")}


def test_nothing_public_has_been_removed_or_renamed():
    assert sorted(pinned() - surface()) == []


def test_every_exported_name_is_pinned():
    assert {("tkg", name) for name in tkg.__all__} <= pinned()


if __name__ == "__main__":
    by_subject = {}
    for subject, member in sorted(pinned() | surface()):
        by_subject.setdefault(subject, []).append(member)
    PINNED.write_text("".join(f"{subject}: {', '.join(members)}\n" for subject, members in by_subject.items()))
