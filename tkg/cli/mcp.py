"""`tkg mcp`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.options import reads_facts

if TYPE_CHECKING:
    from tkg.pipeline import Verifier


@click.command("mcp")
@click.option("--conversation", metavar="FILE", type=Path, help="The conversation that claims are checked against.")
@reads_facts
def command(conversation: Path | None, verifier: "Verifier") -> None:
    """Offer the evidence tools to an MCP client over stdio."""
    from tkg.evaluation.cases.conversations import read_messages
    from tkg.integrations.mcp import serve_stdio
    from tkg.judge.tools import EvidenceTools

    serve_stdio(EvidenceTools(verifier, messages=read_messages(conversation) if conversation else None))
