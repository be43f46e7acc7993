"""Options that several commands share."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

Command = Callable[..., Any]

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
today_option = click.option(
    "--today", metavar="T", help="The question time for cases with none; `now` reads the clock. [default: TKG_TODAY]"
)
_FACT_OPTIONS = (
    click.option("--capture", metavar="DIR", help="The facts. [default: TKG_CAPTURE, else the starter]"),
    click.option("--known-at", metavar="T", help="Use only what was published by T. [default: the cut]"),
    today_option,
    click.option("--grace", metavar="30d", help="Trust open terms for this long after their last confirmation."),
)


def reads_facts(command: Command) -> Command:
    """Add `--capture`, `--known-at`, `--today` and `--grace`, and pass the command one `verifier`."""

    @wraps(command)
    def with_verifier(
        *, capture: str | None, known_at: str | None, today: str | None, grace: str | None, **others: Any
    ) -> Any:
        from tkg.pipeline import Verifier

        return command(verifier=Verifier(capture, known_at=known_at, today=today, grace=grace), **others)

    decorated: Command = with_verifier
    for option in reversed(_FACT_OPTIONS):
        decorated = option(decorated)
    return decorated


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace"))
