"""`tkg capture info`, `check` and `diff`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.options import json_option, print_json
from tkg.cli.rows import print_table
from tkg.model.cells import Cell, shown
from tkg.model.errors import InputError

if TYPE_CHECKING:
    from tkg.capture.differences import Change
    from tkg.model.result import Evidence

capture_argument = click.argument("folder", metavar="[DIR]", required=False, envvar="TKG_CAPTURE")

_MOST_SHOWN = 40
_CHANGES = {
    "began": "In the world: began",
    "ended": "In the world: ended",
    "corrected": "Corrections of the past",
    "added": "Coverage added",
    "lost": "Coverage lost",
}


@click.command("info")
@capture_argument
@json_option
def info(folder: str | None, as_json: bool) -> None:
    """What a capture holds, and where it came from. DIR defaults to TKG_CAPTURE, else the starter."""
    from tkg.capture.opening import open_capture

    capture = open_capture(folder)
    manifest = capture.manifest
    if as_json:
        print_json(manifest.to_dict())
        return
    click.echo(f"{shown(capture.store.label)}\nId: {manifest.id}\nCut: {manifest.cut}\nFacts: {manifest.facts:,}")
    if manifest.superseded:
        click.echo(f"Superseded rows, which --known-at can reach: {manifest.superseded:,}")
    if manifest.after_cut:
        click.echo(f"Rows published after the cut, and left out: {manifest.after_cut:,}")
    sources = [(s.id, s.published, s.licence, "yes" if s.may_redistribute else "no") for s in manifest.sources]
    _print_section("Sources", ("source", "published", "licence", "may export"), sources)
    if manifest.skipped:
        rows = [(row.file, row.line, row.problem) for row in manifest.skipped_rows]
        _print_section("Bad rows left out", ("file", "line", "problem"), rows, manifest.skipped)
    if manifest.skipped_sources:
        parts = [(part.name, part.problem) for part in manifest.skipped_sources]
        _print_section("Bad sources left out", ("source", "problem"), parts)


@click.command("check")
@capture_argument
@click.option("--key", type=click.Path(path_type=Path), metavar="PUB", help="Require a signature by this public key.")
@click.option("--max-age", metavar="90d", help="Refuse a capture whose cut is older than this.")
@click.option("--today", metavar="T", envvar="TKG_TODAY", default="now", help="For --max-age. [default: the clock]")
@json_option
def check(folder: str | None, key: Path | None, max_age: str | None, today: str, as_json: bool) -> None:
    """Check the five rules, and list overlaps, gaps and open terms that look stale. Exits 2 if a rule is broken."""
    from tkg.capture.moments import moment_option
    from tkg.capture.opening import open_capture
    from tkg.capture.review import review
    from tkg.capture.rules import check_age, check_rules
    from tkg.capture.signing import check_signature

    capture = open_capture(folder)
    if max_age is not None:
        check_age(capture, _days(max_age), moment_option("--today", today))
    rules = check_rules(capture)
    signer = check_signature(capture, key) if key else None
    remarks = list(review(capture.store))
    if as_json:
        print_json({"id": capture.id, "rules": rules, "signed_by": signer, "remarks": [r.to_dict() for r in remarks]})
        return
    click.echo(f"{shown(capture.store.label)} keeps all five rules: {', '.join(rules)}.")
    click.echo(f"Signed by key {signer}." if signer else "No signature was checked; pass --key to require one.")
    for kind in sorted({remark.kind for remark in remarks}):
        rows = [(r.timeline, r.start, r.end, ", ".join(r.holders), r.note) for r in remarks if r.kind == kind]
        title = "Open terms that look stale" if kind == "stale" else f"{kind.capitalize()}s"
        _print_section(title, ("timeline", "from", "to", "holders", "note"), rows)


def _days(text: str) -> int:
    from tkg.model.instant import read_days

    try:
        return read_days(text)
    except ValueError as error:
        raise InputError(f"--max-age: {error}.") from None


@click.command("diff")
@click.argument("earlier", metavar="A")
@click.argument("later", metavar="B")
@json_option
def diff(earlier: str, later: str, as_json: bool) -> None:
    """Tell what happened after A's cut from corrections of the past, and from added or lost coverage."""
    from tkg.capture.differences import differences
    from tkg.capture.opening import open_capture

    found = differences(open_capture(earlier), open_capture(later))
    if as_json:
        print_json(found.to_dict())
        return
    click.echo(f"From {shown(found.earlier)} to {shown(found.later)}\nUnchanged: {found.unchanged:,}")
    for kind, title in _CHANGES.items():
        _print_section(title, ("subject", "relation", "before", "after"), list(map(_change_row, getattr(found, kind))))


def _change_row(change: "Change") -> tuple[Cell, ...]:
    fact = change.after or change.before
    assert fact is not None
    was = change.before if change.before and change.before.relation != fact.relation else None
    relation = f"{fact.relation} (was {was.relation})" if was else fact.relation
    return fact.subject, relation, _term_in_words(change.before), _term_in_words(change.after)


def _term_in_words(fact: "Evidence | None") -> str:
    if fact is None:
        return ""
    if fact.shape != "state":
        dates = " to ".join(dict.fromkeys(filter(None, (fact.start, fact.end))))
        return ", ".join(filter(None, (fact.object, fact.edition if fact.edition != dates else None, dates)))
    end = f"{fact.end} (planned)" if fact.end and fact.end_kind == "open" else fact.end or fact.end_kind
    dates = f", {fact.start or 'unknown'} to {end}" if fact.start or fact.end else ""
    return f"{fact.object}{' (acting)' if fact.acting else ''}{dates}"


def _print_section(title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]], total: int = 0) -> None:
    total = total or len(rows)
    click.secho(f"\n{title}: {total:,}", bold=True)
    if rows:
        print_table(header, rows[:_MOST_SHOWN])
    if total > _MOST_SHOWN:
        click.echo(f"and {total - _MOST_SHOWN:,} more; --json lists them")
