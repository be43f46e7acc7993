"""`tkg preamble`."""

import click

from tkg.cli.options import json_option, print_json


@click.command("preamble")
@click.option("--today", metavar="T", help="The date to state. [default: TKG_TODAY, else the clock]")
@json_option
def command(today: str | None, as_json: bool) -> None:
    """Print words that tell a judge today's date."""
    from tkg.judge.grounding import preamble

    words = preamble(today)
    if as_json:
        print_json(words.to_dict())
    else:
        click.echo(words)
