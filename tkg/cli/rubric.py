"""`tkg rubric`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.batch import batch_options, print_summary, reporting
from tkg.cli.options import reads_facts

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.pipeline import Verifier


@click.command("rubric")
@reads_facts
@batch_options
def command(cases: Path, verifier: "Verifier", batch: "Batch", as_json: bool) -> None:
    """Write criteria pinned to the time that each question means.

    The rows are cases themselves, which `tkg lint` passes.
    """
    from tkg.evaluation.rubrics.write import run_rubric

    with reporting(batch, as_json) as batch:
        summary = run_rubric(cases, batch, verifier)
    print_summary(summary, batch, as_json)
