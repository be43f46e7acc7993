"""A whole `tkg verify` process, from its start to its exit."""

import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.measuring import Line, medians, short, within
from benchmarks.terms import seeded_queries
from benchmarks.workspace import Workspace

_PEER = "import pydantic\nclass Model(pydantic.BaseModel):\n    name: str"
_RUNS_PER_ROUND = 5


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _seconds(command: list[str | Path], bytecode: Path, _round: int) -> float:
    """Bytecode is cached, as it is after `pip install`."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment["PYTHONPYCACHEPREFIX"] = str(bytecode)
    started = _children_seconds()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return _children_seconds() - started


def cold_start(space: Workspace) -> list[Line]:
    query = next(seeded_queries(space.medium, 1))
    claim = f"{query.object} was the {query.relation} of {query.subject} in {query.day[:4]}"
    verify: list[str | Path] = [Path(sys.executable).with_name("tkg"), "verify"]
    on_starter = [*verify, "Theresa May was the UK prime minister in 2018"]
    works: list[tuple[str, float, list[str | Path]]] = [
        ("the starter", 2, on_starter),
        (f"{short(space.medium)} facts", 3.5, [*verify, claim, "--capture", space.seeded_capture(space.medium)]),
    ]
    if space.world:
        works.append(
            ("the starter and the world", 2.5, [*on_starter, "--capture", "starter", "--capture", space.world])
        )
    commands: list[list[str | Path]] = [*(command for _, _, command in works), [sys.executable, "-c", _PEER]]
    with space.scratch() as bytecode:
        runs = (partial(_seconds, command, bytecode) for command in commands)
        *ours, peer = medians(space.rounds * _RUNS_PER_ROUND, *runs)
    return [
        within(f"Cold `tkg verify`, {name}", seconds, "importing pydantic, one model", peer, target)
        for (name, target, _), seconds in zip(works, ours, strict=True)
    ]
