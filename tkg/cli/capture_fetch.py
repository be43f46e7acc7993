"""`tkg capture fetch`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tkg.cli.options import json_option, print_json
from tkg.cli.progress import showing_progress

if TYPE_CHECKING:
    from tkg.ingest.fetch.fetching import Fetched


@click.command("fetch")
@click.argument("targets", nargs=-1, required=True, metavar="NAME | ID | URL | FILE | RECIPE...")
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder for the replies and their recipe.")
@click.option("--endpoint", metavar="URL", help="A SPARQL endpoint with Wikidata's model. [default: Wikidata's]")
@click.option("--at", metavar="T", help="Take entities as they were at T, through the revisions API.")
@click.option("--api", metavar="URL", help="The api.php that --at asks. [default: Wikidata's]")
@click.option(
    "--relation", "relations", multiple=True, metavar="NAME", help="Fetch only these relations or properties."
)
@click.option("--language", default="en", metavar="CODE", help="The language of names. [default: en]")
@click.option(
    "--licence", "--license", metavar="L", help="The sources' licence. [default: CC0 for Wikidata, else unknown]"
)
@click.option("--contact", envvar="TKG_CONTACT", metavar="EMAIL", help="For the User-Agent. [default: TKG_CONTACT]")
@json_option
def fetch(targets: tuple[str, ...], output: str, contact: str | None, as_json: bool, **settings: Any) -> None:
    """Save what Wikidata says of some offices or subjects, for `capture build DIR`. Run it again to resume.

    A FILE has one name, id or URL a line. The recipe `world-leaders` takes every head of a state, a government or an
    international body.
    """
    from tkg.ingest.fetch import fetching
    from tkg.ingest.fetch.plan import Plan, with_targets

    plan = with_targets(Plan(**settings), targets)
    with showing_progress() as progress:
        fetched = fetching.fetch(plan, Path(output), contact=contact, tell=_tell, progress=progress)
    for target in fetched.not_found:
        _tell(f"Not found: {target!r}")
    if as_json:
        print_json(fetched.to_dict())
    else:
        _print(fetched, output)


def _tell(message: str) -> None:
    click.echo(message, err=True)


def _print(fetched: "Fetched", output: str) -> None:
    for match in fetched.matches:
        click.echo(f"{match.target}: {match.id}" + (f" {match.label!r}" if match.label else ""))
    click.echo(f"Replies: {fetched.fetched:,} fetched, {fetched.reused:,} already saved. The cut is {fetched.cut}.")
    click.echo(f"Next: tkg capture build {shlex.quote(output)} -o CAPTURE")
