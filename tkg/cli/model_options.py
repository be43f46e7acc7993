"""Options of the commands that call models."""

from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tkg.cli.options import FILE, SECONDS, Command, Option, with_options

if TYPE_CHECKING:
    from tkg.evaluation.batch.runner import Batch
    from tkg.judge.models import Models


def _number(name: str, kind: "click.ParamType[Any]", default: int, explanation: str) -> Option:
    return click.option(name, type=kind, default=default, metavar="N", help=f"{explanation} [default: {default}]")


_OPTIONS = {
    "endpoint": click.option(
        "--endpoint", metavar="URL", envvar="OPENAI_BASE_URL", help="An OpenAI-compatible server. [or: OPENAI_BASE_URL]"
    ),
    "key_from": click.option("--key-from", metavar="VAR", help="The variable with its key. [default: OPENAI_API_KEY]"),
    "calls": click.option(
        "--calls", type=FILE, metavar="FILE", help="Record and resume calls here. [default: FILE.calls.jsonl beside -o]"
    ),
    "replay": click.option("--replay", is_flag=True, help="Use only the recorded calls, and no network."),
    "concurrency": _number("--concurrency", click.IntRange(1, 256), 4, "Calls at once."),
    "timeout": _number("--timeout", SECONDS, 120, "Seconds for one try of a call."),
    "retries": _number("--retries", click.IntRange(0), 3, "Further tries after a timeout or a server's fault."),
    "max_tokens": _number("--max-tokens", click.IntRange(1), 2048, "The longest reply."),
}


def model_options(command: Command) -> Command:
    """Goes below `@batch_options`. Passes `connection`, the options' values, for `connected`."""

    @wraps(command)
    def with_connection(**given: Any) -> Any:
        connection = {name: given.pop(name) for name in _OPTIONS}
        return command(connection=connection, **given)

    return with_options(with_connection, _OPTIONS.values())


def connected(connection: dict[str, Any], cases: Path, batch: "Batch") -> "Models":
    from tkg.judge import models

    return models.connected(models.Connection(**connection), cases, batch)
