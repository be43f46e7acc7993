"""`tkg sparql`."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from tkg.cli.options import json_option, print_json, reads_recorded_facts
from tkg.cli.progress import showing_progress
from tkg.cli.rows import print_table
from tkg.model.cells import visible

if TYPE_CHECKING:
    from tkg.pipeline import Verifier
    from tkg.sparql.engine import Reply
    from tkg.sparql.library import Query

_GRAPH_FORMATS = ("turtle", "ntriples")
_FACTS_WORTH_A_LINE = 20_000


def _parameters(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    params: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = name.strip().lstrip("?$")
        if not (name and equals):
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE.")
        if name in params:
            raise click.BadParameter(f"{name!r} is given twice; keep one.")
        params[name] = value
    return params


@click.command("sparql")
@click.argument("query", required=False)
@click.option("--param", "params", multiple=True, metavar="NAME=VALUE", callback=_parameters, help="Bind $NAME.")
@click.option(
    "--format",
    type=click.Choice(["table", "csv", "tsv", "json", *_GRAPH_FORMATS]),
    help="[default: table at a terminal; else csv, or turtle for a graph]",
)
@click.option("--timeout", type=float, default=30, show_default=True, metavar="SECONDS", help="Stop the query then.")
@click.option("--list", "listing", is_flag=True, help="List the named queries and their parameters.")
@click.option("--show", is_flag=True, help="Print the query with its values, for another engine, and do not run it.")
@json_option
@reads_recorded_facts
def command(
    query: str | None,
    params: dict[str, str],
    format: str | None,
    timeout: float,
    listing: bool,
    show: bool,
    as_json: bool,
    verifier: "Verifier",
) -> None:
    """Run SPARQL over the facts.

    QUERY is the name of a shipped query, a file, the text itself, or - for standard input.
    """
    from tkg.sparql.querying import reply_to, standalone_text

    if as_json and format not in (None, "json"):
        raise click.UsageError(f"--json is --format json, not {format}; give one of them.")
    if listing:
        _print_list(as_json or format == "json")
    elif show:
        click.echo(standalone_text(_read(query), params, verifier).encode(), nl=False)
    else:
        found = _read(query)
        with _indexing(verifier) as progress:
            reply = reply_to(found, params, verifier, timeout, progress)
        _print_reply(reply, "json" if as_json else format)
        for note in reply.notes:
            click.echo(visible(f"Nothing matched. {note}"), err=True)


@contextmanager
def _indexing(verifier: "Verifier") -> Iterator[Callable[[int], None]]:
    """A running count at a terminal. Elsewhere, a line for each tenth of a capture that is large enough to wait for."""
    from tkg.pipeline import pipeline_of

    total, done = pipeline_of(verifier).capture.manifest.facts, 0
    label = f"Indexing {total:,} facts for SPARQL, once"

    def in_lines(count: int) -> None:
        nonlocal done
        before, done = done, min(done + count, total)
        if total >= _FACTS_WORTH_A_LINE and (not before or before * 10 // total < done * 10 // total):
            click.echo(f"{label}: {done / total:.0%}", err=True)

    with showing_progress() as progress:
        yield partial(progress, label) if progress else in_lines


def _read(query: str | None) -> "Query":
    from tkg.model import limits
    from tkg.sparql.library import Query, find_query

    if query is None:
        raise click.UsageError("Give a query's name or file; --list shows the names.")
    if query == "-":
        text = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="surrogateescape")
        return Query("standard input", text.read(limits.MESSAGE_CHARACTERS + 1))
    return find_query(query)


def _print_list(as_json: bool) -> None:
    from tkg.sparql.library import named_queries

    queries = named_queries()
    if as_json:
        entries = [
            {"name": name, "summary": found.summary, "parameters": [one._asdict() for one in found.parameters]}
            for name, found in queries.items()
        ]
        print_json({"queries": entries})
        return
    rows = [
        [name, " ".join(f"[{one.name}]" if one.optional else one.name for one in found.parameters), found.summary]
        for name, found in queries.items()
    ]
    print_table(["query", "parameters", "answers"], rows)


def _print_reply(reply: "Reply", format: str | None) -> None:
    from tkg.sparql.results import result_of, serialised

    format = format or ("table" if sys.stdout.isatty() else "turtle" if reply.form == "graph" else "csv")
    if format in _GRAPH_FORMATS and reply.form != "graph":
        raise click.UsageError(f"Only CONSTRUCT and DESCRIBE give {format}; use table, csv, tsv or json.")
    if format == "table":
        result = result_of(reply)
        print_table(result.columns, [list(row.values()) for row in result.rows])
    else:
        click.echo(serialised(reply, format), nl=False)
