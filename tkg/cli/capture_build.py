"""`tkg capture build`."""

from typing import Any

import click

from tkg.cli.options import encoding_option, json_option, print_json, read_columns
from tkg.cli.progress import showing_progress
from tkg.model.cells import shown

_MOST_SHOWN = 20


@click.command("build")
@click.argument("sources", nargs=-1, metavar="SOURCE... | RECIPE.toml")
@click.option("-o", "--output", required=True, metavar="DIR", help="The new capture's folder.")
@click.option("--cut", metavar="T", help="The capture's instant; `now` stamps the sources too.")
@click.option("--published", multiple=True, metavar="T", help="When the sources were published: once, or once each.")
@click.option("--licence", "--license", metavar="L", help="An SPDX id or a name; `unknown` allows no export.")
@click.option("--name", help="What results call the capture. [default: its first source of facts]")
@click.option("--recipe", metavar="NAME", help="Map the sources as this recipe does: a TOML file, or a shipped one.")
@click.option("--series", metavar="NAME", help="The sources are editions of one work; later ones supersede.")
@click.option(
    "--column", "columns", multiple=True, callback=read_columns, metavar="FIELD=COLUMN", help="Name a field's column."
)
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2020.")
@click.option("--relation", "relations", multiple=True, metavar="NAME", help="Keep only these relations or properties.")
@click.option("--language", metavar="CODE", help="The language of Wikidata labels. [default: en]")
@click.option("--scheduled", is_flag=True, help="Dates after a source's publication are planned, not lookahead.")
@click.option("--skip-bad-rows", is_flag=True, help="Leave bad rows out, and record them in the manifest.")
@click.option("--only", multiple=True, metavar="NAME,...", help="Of a collection such as `world`, only these parts.")
@click.option("--skip-bad-sources", is_flag=True, help="Leave out a collection's unreadable parts, and record them.")
@click.option("--as-of-cut", is_flag=True, help="Leave out rows published after the cut, and record how many.")
@encoding_option
@click.option("--jobs", type=click.IntRange(1, 1024), default=1, metavar="N", help="Read dumps in N local processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Read dumps on this Dask cluster.")
@json_option
def build(sources: tuple[str, ...], output: str, as_json: bool, **options: Any) -> None:
    """Freeze tables or Wikidata files into a capture. Nothing is read from the network."""
    from tkg.ingest.build.command import build_capture

    with showing_progress() as progress:
        built = build_capture(sources, output, progress=progress, **options)
    if as_json:
        print_json(built.to_dict())
        return
    facts = "1 fact" if built.facts == 1 else f"{built.facts:,} facts"
    click.echo(f"Built {output}: {facts}, cut {built.cut}, id {built.id}")
    if built.skipped:
        click.echo(f"Bad rows left out: {built.skipped:,}. `tkg capture info` lists them.")
    for part in built.skipped_sources:
        click.echo(shown(f"Left out {part.name}: {part.problem}"))
    if built.after_cut:
        click.echo(f"Rows published after the cut, and left out: {built.after_cut:,}.")
    if guessed := built.guessed_shapes:
        more = [f"and {len(guessed) - _MOST_SHOWN:,} more; --json lists them"] if len(guessed) > _MOST_SHOWN else []
        click.echo("These timelines of numbers have no shape, so each value is taken to hold until the next:")
        click.echo("\n".join(f"  {shown(line)}" for line in guessed[:_MOST_SHOWN] + more))
        click.echo("Settle each in a timelines table's `shape` column: state, or measure for a period's figure.")
