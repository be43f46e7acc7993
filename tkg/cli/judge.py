"""`tkg judge`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tkg.cli.batch import exit_status, fail_on_option, one_process_batch_options, print_summary, reporting
from tkg.cli.model_options import connected, model_options
from tkg.cli.options import reads_facts

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.judge.prompts import Stance
    from tkg.pipeline import Verifier


@click.command("judge")
@click.option("--model", "panel", metavar="NAME", multiple=True, required=True, help="A juror. Repeat it for a panel.")
@click.option(
    "--stance",
    type=click.Choice(["gate", "score"]),
    default="gate",
    help="A strict gate that every juror must open (the default), or a lenient score with a majority verdict.",
)
@click.option("--no-grounding", is_flag=True, help="Do not tell the jurors the date, or anything about time.")
@click.option("--evidence", is_flag=True, help="Give the jurors the evidence tools.")
@reads_facts
@one_process_batch_options
@model_options
@fail_on_option("fail", "insufficient", "error")
def command(
    cases: Path,
    panel: tuple[str, ...],
    stance: "Stance",
    no_grounding: bool,
    evidence: bool,
    verifier: "Verifier",
    batch: "Batch",
    as_json: bool,
    connection: dict[str, Any],
    fail_on: tuple[str, ...],
) -> int:
    """Have a panel of models judge every answer in a file."""
    from tkg.judge.judging import run_panel

    with connected(connection, cases, batch) as models, reporting(batch, as_json) as batch:
        summary = run_panel(
            cases, batch, verifier, models, panel, stance=stance, grounded=not no_grounding, evidence=evidence
        )
    print_summary(summary, batch, as_json)
    return exit_status(fail_on, summary.to_dict())
