"""`tkg anchor`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.batch import batch_options, exit_status, fail_on_option, print_summary, reporting
from tkg.cli.options import reads_facts

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.pipeline import Verifier


@click.command("anchor")
@reads_facts
@batch_options
@click.option("--explain", is_flag=True, help="Show what set or moved the time, unread words, and the events told.")
@fail_on_option("insufficient", "error")
def command(
    cases: Path, verifier: "Verifier", batch: "Batch", as_json: bool, explain: bool, fail_on: tuple[str, ...]
) -> int:
    """Find the time that each conversation means.

    Each row also lists every time expression in every message. CASES is read as by `tkg grade`.
    """
    from tkg.evaluation.anchor import run_anchor

    with reporting(batch, as_json, in_words=explain) as batch:
        summary = run_anchor(cases, batch, verifier, explain)
    print_summary(summary, batch, as_json)
    return exit_status(fail_on, summary.to_dict())
