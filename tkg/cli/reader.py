"""`--reader`, for `grade` and `audit`."""

from functools import wraps
from typing import Any

import click

from tkg.cli.model_options import connected, model_options
from tkg.cli.options import Command


def reads_with_model(command: Command) -> Command:
    """Goes below `@reads_facts` and `@batch_options`. Passes `reader`, which is None without `--reader`."""

    @wraps(command)
    def with_reader(*, reader: str | None, connection: dict[str, Any], **others: Any) -> Any:
        if reader is None:
            if connection["replay"] or connection["calls"]:
                raise click.UsageError("--replay and --calls need --reader MODEL.")
            return command(reader=None, **others)
        from tkg.judge.restater import Reader

        with connected(connection, others["cases"], others["batch"]) as models:
            made = Reader(models, reader, others["verifier"])
            status = command(reader=made, **others)
        if made.faults:
            kinds = ", ".join(f"{count:,} {fault.replace('_', ' ')}" for fault, count in sorted(made.faults.items()))
            click.echo(f"Rows stay not_understood where the reader failed: {kinds}.", err=True)
        return status

    explanation = "Let this model restate rows that are not understood. The facts still decide."
    return click.option("--reader", metavar="MODEL", help=explanation)(model_options(with_reader))
