"""`tkg experiment`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tkg.cli.batch import one_process_batch_options, print_summary, reporting
from tkg.cli.model_options import connected, model_options
from tkg.cli.options import reads_facts

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.pipeline import Verifier


@click.command("experiment")
@click.option("--model", "judge", metavar="NAME", required=True, help="The judge.")
@click.option("--generator", metavar="NAME", help="The model that writes rubrics. [default: the judge]")
@reads_facts
@one_process_batch_options
@model_options
def command(
    cases: Path,
    judge: str,
    generator: str | None,
    verifier: "Verifier",
    batch: "Batch",
    as_json: bool,
    connection: dict[str, Any],
) -> None:
    """Measure what time instructions and evidence do for a judge.

    Runs every case in eight settings: with and without time instructions for the rubric generator (G), time
    instructions for the judge (J), and the evidence tools (W). tkg's own verifier is a ninth row.
    """
    from tkg.judge.experimenting import run_experiment

    with connected(connection, cases, batch) as models, reporting(batch, as_json) as batch:
        summary = run_experiment(cases, batch, verifier, models, generator=generator or judge, judge=judge)
    print_summary(summary, batch, as_json)
