"""`tkg capture`."""

import click

from tkg.cli import capture_build, capture_fetch, capture_inspect, capture_share


@click.group("capture")
def command() -> None:
    """Build, check, sign, export and compare captures."""


for _subcommand in (
    capture_build.build,
    capture_fetch.fetch,
    capture_inspect.info,
    capture_inspect.check,
    capture_inspect.diff,
    capture_share.keygen,
    capture_share.sign,
    capture_share.export,
):
    command.add_command(_subcommand)
