"""`tkg lint`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.batch import batch_options, exit_status, fail_on_option, print_summary, reporting
from tkg.cli.options import reads_facts
from tkg.cli.reader import falls_back

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.evaluation.grade.split import Fallback
    from tkg.pipeline import Verifier


@click.command("lint")
@reads_facts
@batch_options
@falls_back
@fail_on_option("fail", "insufficient", "error")
def command(
    cases: Path,
    verifier: "Verifier",
    batch: "Batch",
    as_json: bool,
    fail_on: tuple[str, ...],
    fallback: "Fallback | None",
) -> int:
    """Find rubric criteria that are aimed at the wrong time.

    CASES has conversations or questions, each with a `rubric`. A criterion that fails gets a suggested repair.
    """
    from tkg.evaluation.rubrics.lint import run_lint

    with reporting(batch, as_json) as batch:
        summary = run_lint(cases, batch, verifier, fallback)
    print_summary(summary, batch, as_json)
    return exit_status(fail_on, summary.to_dict())
