"""`tkg capture fetch`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tkg.cli.options import json_option, print_json
from tkg.cli.progress import showing_progress
from tkg.model.errors import InputError

if TYPE_CHECKING:
    from tkg.ingest.recipes.recipe import Recipe

_Outcome = tuple[dict[str, Any], list[str]]
"""For programs, and for people."""


@click.command("fetch")
@click.argument("targets", nargs=-1, required=True, metavar="NAME | ID | URL | FILE | RECIPE...")
@click.option("-o", "--output", metavar="DIR", help="The folder for what is fetched. [default: CAPTURE-sources]")
@click.option("--build", "capture", metavar="CAPTURE", help="Then build a capture in this new folder.")
@click.option("--only", multiple=True, metavar="NAME,…", help="Of a collection such as `world`, only these parts.")
@click.option("--skip-bad-sources", is_flag=True, help="Go on without a collection's sources that are down or changed.")
@click.option("--mirror", metavar="URL", help="Ask for a collection's https://HOST/PATH at URL/HOST/PATH.")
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
def fetch(
    targets: tuple[str, ...],
    output: str | None,
    capture: str | None,
    only: tuple[str, ...],
    skip_bad_sources: bool,
    mirror: str | None,
    contact: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Save public sources, or what Wikidata says of some offices or subjects. Run it again to resume.

    `world` takes software releases, sport, prizes, US offices, currencies and economic series from their publishers.
    `world-leaders` takes every head of a state, a government or an international body from Wikidata. A FILE has one
    name, id or URL a line.
    """
    from tkg.ingest.fetch.collection import collection_named

    folder = output or (capture and f"{Path(capture)}-sources")
    if not folder:
        raise click.UsageError("Give a folder for the downloads with -o, or for the capture with --build.")
    if capture and (Path(capture).exists() or Path(folder).resolve().is_relative_to(Path(capture).resolve())):
        raise InputError.at(capture, None, "--build needs a new folder, apart from the downloads; name another.")
    build: dict[str, Any] = {}
    if recipe := collection_named(targets):
        if any(value not in (None, (), "en") for value in settings.values()):
            raise InputError(f"{targets[0]} names its own sources and licences; leave out Wikidata's options.")
        build = {"only": only, "skip_bad_sources": skip_bad_sources}
        report, lines = _from_publishers(recipe, folder, mirror=mirror, contact=contact, **build)
        build["recipe"] = targets[0]
    elif only or skip_bad_sources or mirror:
        raise InputError("--only, --skip-bad-sources and --mirror are for a collection of sources, such as `world`.")
    else:
        report, lines = _from_wikidata(targets, folder, contact, settings)
    if capture:
        report["capture"], built = _built(folder, capture, build)
        lines += built
    else:
        lines.append(f"Next: {_build_command(folder, build)} -o CAPTURE")
    if as_json:
        print_json(report)
    else:
        click.echo("\n".join(lines))


def _tell(message: str) -> None:
    click.echo(message, err=True)


def _from_publishers(recipe: "Recipe", folder: str, **options: Any) -> _Outcome:
    from tkg.ingest.fetch.collection import fetch_collection

    with showing_progress() as progress:
        done = fetch_collection(recipe, Path(folder), tell=_tell, progress=progress, **options)
    for name, why in done.failed.items():
        _tell(f"Not fetched, {name}: {why}")
    return done.to_dict(), [f"Sources in {folder}: {len(done.fetched)} fetched, {len(done.reused)} already saved."]


def _from_wikidata(targets: tuple[str, ...], folder: str, contact: str | None, settings: dict[str, Any]) -> _Outcome:
    from tkg.ingest.fetch import fetching
    from tkg.ingest.fetch.plan import Plan, with_targets

    plan = with_targets(Plan(**settings), targets)
    with showing_progress() as progress:
        fetched = fetching.fetch(plan, Path(folder), contact=contact, tell=_tell, progress=progress)
    for target in fetched.not_found:
        _tell(f"Not found: {target!r}")
    lines = [f"{match.target}: {match.id}" + (f" {match.label!r}" if match.label else "") for match in fetched.matches]
    lines.append(f"Replies: {fetched.fetched:,} fetched, {fetched.reused:,} already saved. The cut is {fetched.cut}.")
    return fetched.to_dict(), lines


def _built(folder: str, capture: str, options: dict[str, Any]) -> _Outcome:
    from tkg.ingest.build.command import build_capture

    with showing_progress() as progress:
        built = build_capture(folder, capture, progress=progress, **options)
    lines = [f"Built {capture}: {built.facts:,} facts, cut {built.cut}, id {built.id}"]
    return built.to_dict(), lines + [f"Left out {part.name}: {part.problem}" for part in built.skipped_sources]


def _build_command(folder: str, options: dict[str, Any]) -> str:
    words = ["tkg", "capture", "build", *(["--recipe", options["recipe"]] if options else []), folder]
    words += ["--only", ",".join(options["only"])] if options.get("only") else []
    return shlex.join(words + ["--skip-bad-sources"] * options.get("skip_bad_sources", False))
