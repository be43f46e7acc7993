"""`tkg search`."""

from typing import TYPE_CHECKING

import click

from tkg.cli.options import json_option, print_json, reads_recorded_facts

if TYPE_CHECKING:
    from tkg.pipeline import Verifier


@click.command("search")
@click.argument("words", nargs=-1)
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, metavar="N", help="The most timelines.")
@click.option("--literal", is_flag=True, help="Match words only, never meaning.")
@reads_recorded_facts
@json_option
def command(words: tuple[str, ...], limit: int, verifier: "Verifier", as_json: bool) -> None:
    """Find timelines by subject, holder, relation or meaning.

    Without words, sum up what the captures cover. A terminal gets a table, and a pipe gets CSV.

    \b
      tkg search
      tkg search japan
      tkg search who runs microsoft
    """
    from tkg.cli.rows import print_rows

    found = verifier.search(" ".join(words), limit)
    if as_json:
        print_json(found.to_dict())
    elif found.words is None:
        rows = [(one.relation, one.timelines, "; ".join(one.examples)) for one in found.relations]
        print_rows(("relation", "timelines", "examples"), rows)
    else:
        header = ("subject", "relation", "shape", "facts", "start", "end", "last_confirmed")
        print_rows(header, [[getattr(one, field) for field in header] for one in found.timelines])
        if not found.timelines:
            click.echo("Nothing was found. Without words, `tkg search` lists what the captures cover.", err=True)
