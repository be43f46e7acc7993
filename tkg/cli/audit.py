"""`tkg audit`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.batch import GATE_MET, batch_options, exit_status, fail_on_option, print_summary, reporting
from tkg.cli.options import FILE, reads_facts
from tkg.cli.reader import reads_with_model

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.evaluation.grade.command import Reader
    from tkg.pipeline import Verifier


def _read_share(_context: click.Context, _option: click.Parameter, given: str | None) -> float:
    if given is None:
        return 0
    try:
        share = float(given.removesuffix("%")) / (100 if given.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise click.BadParameter(f"{given!r} is not a share of the rows; write it as 0.8 or 80%.")
    return share


@click.command("audit")
@reads_facts
@batch_options
@reads_with_model
@click.option("--written", metavar="T", help="When the answers were written; tells wrong from stale.")
@click.option("--refresh", type=FILE, metavar="FILE", help="Write a copy of the benchmark with current answers.")
@click.option("--missing", type=FILE, metavar="FILE", help="List what is not covered, for `tkg capture fetch`.")
@click.option("--min-coverage", callback=_read_share, metavar="80%", help="Exit 1 if fewer rows are decided.")
@fail_on_option("stale", "wrong", "unknown", "error")
def command(
    cases: Path,
    verifier: "Verifier",
    reader: "Reader | None",
    batch: "Batch",
    as_json: bool,
    written: str | None,
    refresh: Path | None,
    missing: Path | None,
    min_coverage: float,
    fail_on: tuple[str, ...],
) -> int:
    """Find a benchmark's stale and wrong answers.

    CASES has questions and their reference answers, in any format that `tkg grade` reads.
    """
    from tkg.evaluation.audit.command import run_audit

    with reporting(batch, as_json) as batch:
        summary = run_audit(cases, batch, verifier, written, refresh, missing, reader)
    print_summary(summary, batch, as_json)
    status = exit_status(fail_on, summary.to_dict())
    if summary.coverage < min_coverage:
        click.echo(f"Coverage is {summary.coverage:.2%}, under the {min_coverage:.2%} of --min-coverage.", err=True)
        return GATE_MET
    return status
