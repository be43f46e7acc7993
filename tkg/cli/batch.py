"""Options and printing that the batch commands share."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tkg.cli.options import FILE, Command, Option, encoding_option, json_option, print_json, read_columns, with_options
from tkg.cli.progress import showing_progress

if TYPE_CHECKING:
    from tkg.evaluation.batch.record import Summary
    from tkg.evaluation.batch.runner import Batch
    from tkg.tables.dates import DateOrder

GATE_MET = 1


html_option = click.option("--html", type=FILE, metavar="FILE", help="Write a report as one HTML page.")
_OPTIONS = (
    click.argument("cases", type=FILE),
    click.option("-o", "--output", type=FILE, metavar="FILE.jsonl", help="Write the rows, and FILE.run.json."),
    json_option,
    html_option,
    click.option(
        "--column",
        "columns",
        multiple=True,
        callback=read_columns,
        metavar="FIELD=NAME",
        help="Read FIELD from the column NAME; with no NAME, leave it out. Repeatable.",
    ),
    click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2020."),
    encoding_option,
)


def batch_options(command: Command) -> Command:
    """Add CASES and the shared options, and pass the command `cases`, `batch` and `as_json`."""
    return with_options(_given_a_batch(command), (*_OPTIONS, *_spreading_options(hidden=False)))


def one_process_batch_options(command: Command) -> Command:
    """The same for commands that call models, which take `--jobs` and `--scheduler` only to say what to use instead."""
    return with_options(_given_a_batch(command), (*_OPTIONS, *_spreading_options(hidden=True)))


def _spreading_options(*, hidden: bool) -> list[Option]:
    count = click.IntRange(1, 1024)
    return [
        click.option("--jobs", type=count, default=1, metavar="N", hidden=hidden, help="Use N local processes."),
        click.option("--scheduler", metavar="ADDRESS", hidden=hidden, help="Work on this Dask cluster."),
    ]


def _given_a_batch(command: Command) -> Command:
    @wraps(command)
    def with_batch(
        *,
        output: Path | None,
        html: Path | None,
        columns: dict[str, str],
        dates: "DateOrder | None",
        encoding: str | None,
        jobs: int,
        scheduler: str | None,
        **rest: Any,
    ) -> Any:
        from tkg.evaluation.batch.runner import Batch

        output = None if str(output) == "-" else output
        return command(batch=Batch(output, html, columns, jobs, scheduler, dates=dates, encoding=encoding), **rest)

    return with_batch


def fail_on_option(*outcomes: str) -> Option:
    def read(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
        chosen = tuple(name.strip().lower() for names in given for name in names.split(","))
        if unknown := [name for name in chosen if name not in outcomes]:
            raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(outcomes)}.")
        return chosen

    explanation = f"Exit 1 on any of these: {', '.join(outcomes)}. Repeat it, or join them with commas."
    return click.option("--fail-on", multiple=True, callback=read, metavar="OUTCOME", help=explanation)


def exit_status(fail_on: tuple[str, ...], counts: Mapping[str, int]) -> int:
    met = [f"{counts[outcome]:,} {outcome}" for outcome in dict.fromkeys(fail_on) if counts[outcome]]
    if met:
        click.echo(f"--fail-on is met: {', '.join(met)}.", err=True)
    return GATE_MET if met else 0


@contextmanager
def reporting(batch: "Batch", as_json: bool, *, in_words: bool = False) -> Iterator["Batch"]:
    """With nowhere else to go, rows go to standard output: in words for a person, as JSON Lines for a pipe."""
    if not batch.output and not as_json:
        if not (in_words or sys.stdout.isatty()):
            batch = replace(batch, stream=sys.stdout.buffer)
        elif not batch.html:
            from tkg.cli.summaries import print_entry

            yield replace(batch, show=print_entry)
            return
    with showing_progress() as progress:
        yield replace(batch, progress=partial(progress, "Rows")) if progress else batch


def print_summary(summary: "Summary", batch: "Batch", as_json: bool) -> None:
    """It goes to standard error when standard output carries the rows."""
    if as_json:
        print_json(summary.to_dict())
        return
    from tkg.cli.summaries import print_totals

    carries_rows = batch.stream is not None or str(batch.output) == "/dev/stdout"
    print_totals(summary, sys.stderr if carries_rows else sys.stdout)
