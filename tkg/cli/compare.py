"""`tkg compare`."""

import sys
from pathlib import Path

import click

from tkg.cli.batch import exit_status, fail_on_option, html_option
from tkg.cli.options import FILE, json_option, print_json

_FLIPS_SHOWN = 20


@click.command("compare")
@click.argument("before", type=FILE, metavar="RUN_A")
@click.argument("after", type=FILE, metavar="RUN_B")
@click.option(
    "--crossed", type=FILE, multiple=True, metavar="RUN", help="One's capture with the other's answers. Give both."
)
@click.option("-o", "--output", type=FILE, metavar="FILE.jsonl", help="Write each row that changed.")
@json_option
@html_option
@fail_on_option("lost", "refused")
def command(
    before: Path,
    after: Path,
    crossed: tuple[Path, ...],
    output: Path | None,
    as_json: bool,
    html: Path | None,
    fail_on: tuple[str, ...],
) -> int:
    """Say whether the world or the model changed a score.

    Each run is a file that `tkg grade -o` wrote, with its record beside it.
    """
    from tkg.cli.summaries import print_entry, print_totals
    from tkg.evaluation.compare.attribution import compare
    from tkg.evaluation.compare.report import entry_of_flip

    comparison = compare(before, after, crossed=crossed, output=output, html=html)
    if as_json:
        print_json(comparison.to_dict())
    else:
        shown = [] if output else comparison.flips[:_FLIPS_SHOWN]
        for flip in shown:
            print_entry(entry_of_flip(flip))
        if shown and len(shown) < len(comparison.flips):
            click.echo(f"And {len(comparison.flips) - len(shown):,} more, which -o or --html lists.\n")
        print_totals(comparison, sys.stdout)
    return exit_status(fail_on, {"lost": comparison.lost, "refused": int(comparison.attribution == "refused")})
