import click

from tkg.cli import cli


def commands(group=cli, prefix="tkg"):
    """Every command that can be run, by its whole name, such as `tkg capture build`."""
    found, context = {}, click.Context(group)
    for name in group.list_commands(context):
        command, whole = group.get_command(context, name), f"{prefix} {name}"
        found |= commands(command, whole) if isinstance(command, click.Group) else {whole: command}
    return found
