"""`--reader` and `--fallback`: models that help with the rows that tkg cannot decide alone."""

from functools import wraps
from typing import Any

import click

from tkg.cli.model_options import connected, model_options
from tkg.cli.options import Command

_READER = click.option(
    "--reader", metavar="MODEL", help="Let this model restate rows that are not understood. The facts still decide."
)
_FALLBACK = click.option("--fallback", metavar="MODEL", help="Let this model judge the rows that stay undecided.")


def reads_with_model(command: Command) -> Command:
    """Goes below `@reads_facts` and `@batch_options`. Passes `reader`, which is None without `--reader`."""
    return _READER(model_options(_given_models(command)))


def falls_back(command: Command) -> Command:
    """The same for `fallback`."""
    return _FALLBACK(model_options(_given_models(command)))


def reads_and_falls_back(command: Command) -> Command:
    return _READER(falls_back(command))


def _given_models(command: Command) -> Command:
    @wraps(command)
    def with_models(*, connection: dict[str, Any], **given: Any) -> Any:
        reader, fallback = given.get("reader"), given.get("fallback")
        if reader is None and fallback is None:
            if connection["replay"] or connection["calls"]:
                flags = " or ".join(f"--{name} MODEL" for name in ("reader", "fallback") if name in given)
                raise click.UsageError(f"--replay and --calls need {flags}.")
            return command(**given)
        from tkg.judge.fallback import FallbackJudge
        from tkg.judge.restater import Reader

        with connected(connection, given["cases"], given["batch"]) as models:
            if reader is not None:
                given["reader"] = Reader(models, reader, given["verifier"])
            if fallback is not None:
                given["fallback"] = FallbackJudge(models, fallback)
            status = command(**given)
        if reader is not None and (faults := given["reader"].faults):
            kinds = ", ".join(f"{count:,} {fault.replace('_', ' ')}" for fault, count in sorted(faults.items()))
            click.echo(f"Rows stay not_understood where the reader failed: {kinds}.", err=True)
        return status

    return with_models
