"""`tkg grade`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.batch import batch_options, exit_status, fail_on_option, print_summary, reporting
from tkg.cli.options import reads_facts
from tkg.cli.reader import reads_and_falls_back

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.evaluation.grade.command import Reader
    from tkg.evaluation.grade.split import Fallback
    from tkg.pipeline import Verifier


@click.command("grade")
@reads_facts
@batch_options
@reads_and_falls_back
@click.option("--model", metavar="NAME", help="Record whose answers these are, for `tkg compare`.")
@fail_on_option("fail", "insufficient", "error")
def command(
    cases: Path,
    verifier: "Verifier",
    batch: "Batch",
    as_json: bool,
    model: str | None,
    fail_on: tuple[str, ...],
    reader: "Reader | None",
    fallback: "Fallback | None",
) -> int:
    """Check every answer in a file of cases.

    CASES is CSV, TSV, xlsx, JSON, JSON Lines, a chat export or an Inspect log; - is standard input.
    """
    from tkg.evaluation.grade.command import run_grade

    with reporting(batch, as_json) as batch:
        summary = run_grade(cases, batch, verifier, model, reader, fallback)
    print_summary(summary, batch, as_json)
    return exit_status(fail_on, summary.to_dict())
