"""`tkg serve`."""

import os
from typing import TYPE_CHECKING

import click

from tkg.cli.options import SECONDS, reads_facts

if TYPE_CHECKING:
    from tkg.pipeline import Verifier


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs TKG_TOKEN.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, metavar="N", help="0 picks one. [default: 8765]")
@click.option("--timeout", type=SECONDS, default=10, metavar="N", help="Seconds for a SPARQL query. [default: 10]")
@reads_facts
def command(host: str, port: int, timeout: float, verifier: "Verifier") -> None:
    """Serve the workbench, JSON routes and a SPARQL endpoint."""
    from tkg.server.serving import serve

    token = os.environ.get("TKG_TOKEN", "").strip() or None
    serve(verifier, host, port, token=token, timeout=timeout, announce=lambda url: click.echo(f"Serving on {url}"))
