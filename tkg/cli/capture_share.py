"""`tkg capture keygen`, `sign` and `export`."""

from pathlib import Path
from typing import Literal, get_args

import click

from tkg.cli.capture_inspect import capture_argument

Format = Literal["tables", "archive", "turtle", "ntriples", "jsonld"]

_PATH = click.Path(path_type=Path)
_FORMAT_BY_SUFFIX: dict[str, Format] = {".zip": "archive", ".ttl": "turtle", ".nt": "ntriples", ".jsonld": "jsonld"}
_OTHER_FILE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".tar", ".gz", ".tgz", ".rdf", ".xml"}


@click.command("keygen")
@click.option("-o", "--output", type=_PATH, required=True, metavar="KEY", help="Write KEY and KEY.pub.")
def keygen(output: Path) -> None:
    """Make an Ed25519 key pair for signing captures."""
    from tkg.capture.signing import write_keys

    public = write_keys(output)
    click.echo(f"Wrote the private key {output}, to keep to yourself, and the public key {public}, to share.")


@click.command("sign")
@click.argument("folder", metavar="DIR")
@click.option("--key", type=_PATH, required=True, metavar="KEY", help="The private key.")
def sign(folder: str, key: Path) -> None:
    """Check a capture, and sign it. Its id does not change."""
    from tkg.capture import signing
    from tkg.capture.opening import open_capture

    click.echo(f"Signed {folder} with key {signing.sign(open_capture(Path(folder)), key)}.")


@click.command("export")
@capture_argument
@click.option("-o", "--output", type=_PATH, required=True, metavar="PATH", help="A file, or a new folder for tables.")
@click.option(
    "--format", "chosen", type=click.Choice(get_args(Format)), help="[default: by PATH's suffix, else tables]"
)
@click.option("--known-at", metavar="T", help="Export only what was published by T. [default: the cut]")
def export(folder: str | None, output: Path, chosen: Format | None, known_at: str | None) -> None:
    """Write a capture as CSV tables, a zip archive or RDF, if all its sources may be redistributed."""
    from tkg.capture.opening import open_capture
    from tkg.capture.rights import require_redistribution
    from tkg.ingest.export import write_archive, write_tables

    suffix = output.suffix.lower()
    if not chosen and suffix in _OTHER_FILE_SUFFIXES:
        raise click.UsageError(f"Name a folder for tables, or a file that ends in {', '.join(_FORMAT_BY_SUFFIX)}.")
    chosen = chosen or _FORMAT_BY_SUFFIX.get(suffix, "tables")
    if chosen == "archive" and known_at:
        raise click.UsageError("An archive holds the whole capture; leave out --known-at, or export tables.")
    capture = open_capture(folder, known_at)
    if output.resolve().is_relative_to(capture.folder.resolve()):
        raise click.UsageError("A capture is never changed; write the export outside its folder.")
    require_redistribution(capture.sources())
    if chosen == "tables":
        write_tables(capture, output)
    elif chosen == "archive":
        write_archive(capture, output)
    else:
        from tkg.sparql.rdf import write_rdf

        write_rdf(capture, output, chosen)
    click.echo(f"Wrote {output}.")
