"""`tkg timeline`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.options import json_option, print_json, reads_recorded_facts

if TYPE_CHECKING:
    from tkg.model.result import Evidence, Interval
    from tkg.pipeline import Verifier


@click.command("timeline")
@click.argument("name", metavar="OFFICE_OR_NAME")
@click.option("--during", metavar="PERIOD", help="Only the terms that may fall in this period.")
@click.option("--svg", metavar="FILE", type=Path, help="Also write a picture.")
@reads_recorded_facts
@json_option
def command(name: str, during: str | None, svg: Path | None, verifier: "Verifier", as_json: bool) -> None:
    """Show who held an office, or what a person held.

    A terminal gets a drawing, and a pipe gets CSV.

    \b
      tkg timeline "UK prime minister" --during "the 1990s"
      tkg timeline "Christine Lagarde" --svg lagarde.svg
    """
    from tkg.model.result import intervals_of
    from tkg.pipeline import pipeline_of

    reference = intervals_of(pipeline_of(verifier).period(during)) if during else []
    facts = _facts(verifier, name, during)
    if svg:
        from tkg.capture.atomic import replacing
        from tkg.evaluation.batch.outputs import check_targets
        from tkg.evaluation.display.svg import timeline_svg

        check_targets((), svg)
        with replacing(svg) as stream:
            stream.write(timeline_svg(facts, reference, _title(name, facts)).encode())
    if as_json:
        print_json({"facts": [fact.to_dict() for fact in facts], "capture": verifier.capture})
    elif sys.stdout.isatty():
        _print_for_people(_title(name, facts), facts, reference, verifier.capture)
    else:
        from tkg.cli.rows import print_rows
        from tkg.evaluation.display.captions import table_of_facts

        print_rows(*table_of_facts(facts))


def _facts(verifier: "Verifier", name: str, during: str | None) -> Sequence["Evidence"]:
    """A name that only `--known-at` hides is not reported as missing."""
    from tkg.model.errors import InputError
    from tkg.pipeline import Verifier, pipeline_of

    try:
        return verifier.timeline(name, during)
    except InputError:
        capture = pipeline_of(verifier).capture
        if capture.known_at == capture.manifest.cut:
            raise
    Verifier([part.folder for part in capture.each]).timeline(name)  # raises for a name that is missing at the cut too
    raise InputError(
        f'Nothing about "{name}" had been published by {capture.known_at}. Give a later --known-at, or leave it out; '
        "to ask about a period, use --during."
    )


def _title(name: str, facts: Sequence["Evidence"]) -> str:
    """What the rows have in common, since their labels show only what differs."""
    from tkg.evaluation.display.captions import place_of

    for names in (map(place_of, facts), (fact.object for fact in facts), (fact.subject for fact in facts)):
        if len(distinct := set(names)) == 1:
            return distinct.pop()
    return name


def _print_for_people(title: str, facts: Sequence["Evidence"], reference: Sequence["Interval"], capture: str) -> None:
    from rich.text import Text

    from tkg.cli.drawing import draw, terminal
    from tkg.evaluation.display.captions import one_line

    console = terminal()
    console.print(Text.assemble((one_line(title), "bold"), "  ", (one_line(capture), "dim")), end="\n\n")
    if facts:
        draw(console, facts, reference)
    else:
        console.print("No term is recorded in that period.")
