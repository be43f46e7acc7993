"""`tkg network`."""

from typing import TYPE_CHECKING

import click

from tkg.cli.options import json_option, print_json, reads_recorded_facts
from tkg.cli.rows import print_rows

if TYPE_CHECKING:
    from tkg.pipeline import Verifier
    from tkg.sparql.analysis import Overlaps, Succession


@click.group("network")
def command() -> None:
    """Succession chains, contemporaries, and links between people."""


@command.command("succession")
@click.argument("office")
@json_option
@reads_recorded_facts
def _succession(office: str, as_json: bool, verifier: "Verifier") -> None:
    """An office's holders, in unbroken chains."""
    from tkg.sparql.analysis import succession

    _print(succession(office, verifier=verifier), as_json)


@command.command("contemporaries")
@click.argument("person")
@click.option("--office", help="Only the holders of this office.")
@json_option
@reads_recorded_facts
def _contemporaries(person: str, office: str | None, as_json: bool, verifier: "Verifier") -> None:
    """Who held an office while PERSON held one."""
    from tkg.sparql.analysis import contemporaries

    _print(contemporaries(person, office, verifier=verifier), as_json)


@command.command("link")
@click.argument("person")
@click.argument("other")
@json_option
@reads_recorded_facts
def _link(person: str, other: str, as_json: bool, verifier: "Verifier") -> None:
    """The fewest steps between two people, through offices held at the same time."""
    from tkg.sparql.analysis import shortest_link

    link = shortest_link(person, other, verifier=verifier)
    _print(link, as_json)
    if not link.overlaps:
        click.echo("The capture has no link between them.", err=True)


def _print(found: "Succession | Overlaps", as_json: bool) -> None:
    from tkg.sparql.analysis import table_of

    if as_json:
        print_json(found.to_dict())
    else:
        print_rows(*table_of(found))
