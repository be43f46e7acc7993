"""Why a score changed between two runs: the world, the model, or something that forbids saying."""

from collections import Counter
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from tkg.evaluation.batch.api import File, optional_path
from tkg.evaluation.batch.outputs import check_targets, is_device, writing_rows
from tkg.evaluation.batch.record import Run, read_run, record_path, rows_path
from tkg.evaluation.compare.flips import Cause, check_rows, read_flips, split
from tkg.evaluation.compare.report import Comparison, Side, entry_of_flip
from tkg.evaluation.display.page import writing_report
from tkg.evaluation.grade.summary import Score
from tkg.model.errors import InputError

Moved = Literal["world", "model", "recipe"]

_CROSSED = "the later capture with the earlier answers, and the earlier capture with the later answers"


class _Opened(NamedTuple):
    path: Path
    run: Run
    side: Side


def compare(
    before: File,
    after: File,
    *,
    crossed: Iterable[File] = (),
    output: File | None = None,
    html: File | None = None,
) -> Comparison:
    """Attribute the change in the pass rate between two runs that `grade` wrote.

    When both the capture and the answers differ, `crossed` gives the two runs in which only one of them does.
    A refusal to attribute is a result, not an error: see `attribution` and `explanation`.
    """
    crossed = [crossed] if isinstance(crossed, str | PathLike) else list(crossed)
    first, second, *others = [_open(rows_path(Path(path))) for path in (before, after, *crossed)]
    rows_to, page_to = optional_path(output), optional_path(html)
    for opened in (first, second, *others):
        for read in (opened.path, record_path(opened.path)):
            check_targets(read, None if rows_to and is_device(rows_to) else rows_to, page_to)
    comparison = _compare(first, second, others)
    if page_to:
        about = {"Before": first.side.benchmark, "After": second.side.benchmark}
        with writing_report(page_to, f"tkg compare: {first.path.name} and {second.path.name}", about) as report:
            for flip in comparison.flips:
                report.add(entry_of_flip(flip))
            report.summarise(comparison.figures(), comparison.tables(), comparison.notes())
    if rows_to:
        with writing_rows(rows_to) as stream:
            stream.writelines(flip.model_dump_json().encode() + b"\n" for flip in comparison.flips)
    return comparison


def _open(path: Path) -> _Opened:
    if not path.is_file():
        raise InputError.at(path, None, "there is no such file; give the rows that `tkg grade -o` wrote.")
    run = read_run(path)
    if run.command != "grade":
        raise InputError.at(path, None, f"this is a run of `tkg {run.command}`; compare takes runs of `tkg grade`.")
    check_rows(path, run)
    try:
        score = Score.model_validate(run.summary)
    except ValidationError:
        raise InputError.at(record_path(path), None, "the summary is damaged; grade the cases again.") from None
    return _Opened(path, run, Side.of(path.name, run, score))


def _moved(one: Run, other: Run) -> list[Moved]:
    renamed = bool(one.model and other.model and one.model != other.model)
    differs: dict[Moved, bool] = {
        "world": (one.capture.id, one.capture.known_at) != (other.capture.id, other.capture.known_at),
        "model": one.answers != other.answers or renamed,
        "recipe": one.recipe.fingerprint != other.recipe.fingerprint,
    }
    if one.recipe.cases != other.recipe.cases:
        differs["model"] = renamed  # other questions get other answers, whoever gives them
    return [name for name, moved in differs.items() if moved]


def _compare(first: _Opened, second: _Opened, others: Sequence[_Opened]) -> Comparison:
    moved = _moved(first.run, second.run)
    runs = [first, second, *(_corners(first, second, others) if others and "recipe" not in moved else ())]
    cause, refusal = _cause(first.run, second.run, moved, len(runs) == 4)
    change = second.side.score - first.side.score
    scores = [opened.side.score for opened in runs]
    parts = {"world": (change, 0.0), "model": (0.0, change)}.get(cause or "", (None, None) if refusal else (0.0, 0.0))
    world, model = split(*scores) if cause == "both" else parts
    same_cases = first.run.recipe.cases == second.run.recipe.cases
    flips = list(read_flips([opened.path for opened in runs], cause)) if same_cases else []
    changes = Counter(flip.change for flip in flips)
    return Comparison(
        before=first.side,
        after=second.side,
        crossed=[opened.side for opened in runs[2:]],
        moved=moved,
        same_benchmark="world" not in moved and "recipe" not in moved,
        attribution="refused" if refusal else "split" if cause == "both" else cause or "none",
        explanation=refusal or _explanation(first.run, second.run, cause),
        change=change,
        world=world,
        model=model,
        interaction=scores[0] + scores[1] - scores[2] - scores[3] if cause == "both" else None,
        gained=changes["gained"],
        lost=changes["lost"],
        flips=flips,
    )


def _corners(first: _Opened, second: _Opened, others: Sequence[_Opened]) -> list[_Opened]:
    """The run in which only the world moved, then that in which only the model did."""
    if _moved(first.run, second.run) != ["world", "model"]:
        raise InputError("Crossed runs are for when both the capture and the model differ; leave --crossed out.")
    corners = {}
    for opened in others:
        steps = (*_moved(first.run, opened.run), "then", *_moved(opened.run, second.run))
        if steps not in (("world", "then", "model"), ("model", "then", "world")):
            raise InputError.at(opened.path, None, f"this is not a crossed run; with one recipe, grade {_CROSSED}.")
        corners[steps[0]] = opened
    return [corners["world"], corners["model"]] if len(corners) == 2 else []


def _cause(one: Run, other: Run, moved: list[Moved], is_crossed: bool) -> tuple[Cause | None, str | None]:
    """What the change is owed to, or why that cannot be said."""
    if "recipe" in moved:
        differences = "; ".join(_recipe_differences(one, other)) or "its fingerprint"
        return None, f"The recipe differs ({differences}), so the change cannot be attributed. Grade both alike."
    if len(moved) == 2:
        refusal = f"Both the world and the model moved, so the change cannot be attributed. Grade {_CROSSED}"
        return ("both", None) if is_crossed else (None, f"{refusal}, and give each with --crossed.")
    if moved:
        return "world" if moved == ["world"] else "model", None
    if one.summary["pass"] != other.summary["pass"]:
        return None, "The scores differ, yet nothing that a run records does, so the change cannot be attributed."
    return None, None


def _recipe_differences(one: Run, other: Run) -> list[str]:
    old, new = one.recipe, other.recipe
    differences = []
    if old.cases != new.cases:
        sizes = f": {one.rows:,} and {other.rows:,} rows" if one.rows != other.rows else ""
        differences.append(f"the cases' ids, questions, times, rubrics or references{sizes}")
    if old.grader != new.grader:
        differences.append(f"tkg {old.grader} and {new.grader}")
    for name in sorted(old.settings.keys() | new.settings.keys()):
        was, now = old.settings.get(name), new.settings.get(name)
        if was != now:
            differences.append(f"{name}: {was or 'not set'} and {now or 'not set'}")
    return differences


def _explanation(one: Run, other: Run, cause: Cause | None) -> str:
    if cause == "world":
        return "The recipe and the answers are the same and only the facts differ, so the whole change is the world's."
    if cause == "model":
        what = "model's name" if one.answers == other.answers else "answers"
        return f"The recipe and the facts are the same, and the {what} changed, so the whole change is the model's."
    if cause == "both":
        return "Both moved. Each one's part is the mean of its effect with the other held as before and as after."
    return "The facts, the recipe and the answers are the same."
