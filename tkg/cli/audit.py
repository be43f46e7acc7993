"""`tkg audit`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.batch import GATE_MET, batch_options, exit_status, fail_on_option, print_summary, reporting
from tkg.cli.options import FILE, reads_facts
from tkg.cli.reader import reads_and_falls_back

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.evaluation.grade.command import Reader
    from tkg.evaluation.grade.split import Fallback
    from tkg.pipeline import Verifier


def _read_share(_context: click.Context, _option: click.Parameter, given: str | None) -> float | None:
    if given is None:
        return None
    try:
        share = float(f"{given[:-1].strip()}e-2" if given.endswith("%") else given)  # dividing would round twice
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise click.BadParameter(f"{given!r} is not a share of the rows; write it as 0.8 or 80%.")
    return share


@click.command("audit")
@reads_facts
@batch_options
@reads_and_falls_back
@click.option("--written", metavar="T", help="When the answers were written; tells wrong from stale.")
@click.option("--refresh", type=FILE, metavar="FILE", help="Write a copy of the benchmark with current answers.")
@click.option("--stable", type=FILE, metavar="FILE", help="Write a copy of the benchmark without the doubtful rows.")
@click.option("--review", type=FILE, metavar="FILE.csv", help="List the rows, the most doubtful first.")
@click.option("--missing", type=FILE, metavar="FILE", help="List what is not covered, for `tkg capture fetch`.")
@click.option("--min-coverage", callback=_read_share, metavar="80%", help="Exit 1 if fewer rows are decided.")
@click.option("--max-time-sensitive", callback=_read_share, metavar="10%", help="Exit 1 if more rows can go stale.")
@fail_on_option("stale", "wrong", "unknown", "error")
def command(
    cases: Path,
    verifier: "Verifier",
    reader: "Reader | None",
    fallback: "Fallback | None",
    batch: "Batch",
    as_json: bool,
    written: str | None,
    refresh: Path | None,
    stable: Path | None,
    review: Path | None,
    missing: Path | None,
    min_coverage: float | None,
    max_time_sensitive: float | None,
    fail_on: tuple[str, ...],
) -> int:
    """Find a benchmark's stale and wrong answers.

    CASES has questions and their reference answers, in any format that `tkg grade` reads.
    """
    from tkg.evaluation.audit.command import AuditFiles, run_audit

    files = AuditFiles(refresh, stable, review, missing)
    with reporting(batch, as_json) as batch:
        summary = run_audit(cases, batch, verifier, written, files, reader, fallback)
    print_summary(summary, batch, as_json)
    status = exit_status(fail_on, summary.to_dict())
    if min_coverage is not None and summary.coverage < min_coverage:
        click.echo(f"Coverage is {summary.coverage:.2%}, under the {min_coverage:.2%} of --min-coverage.", err=True)
        status = GATE_MET
    if max_time_sensitive is not None and (share := summary.time_sensitive / (summary.total or 1)) > max_time_sensitive:
        limit = f"the {max_time_sensitive:.2%} of --max-time-sensitive"
        click.echo(f"{share:.2%} of the rows are time-sensitive, over {limit}.", err=True)
        status = GATE_MET
    return status
