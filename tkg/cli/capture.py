"""`tkg capture`."""

import click

from tkg.cli import capture_build


@click.group("capture")
def command() -> None:
    """Build, check, sign, export and compare captures."""


command.add_command(capture_build.build)
