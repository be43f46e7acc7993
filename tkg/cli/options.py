"""Options that several commands share."""

import json
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]
Option = Callable[[Command], Command]

FILE = click.Path(path_type=Path, readable=False)  # the readers word their own refusals
SECONDS = click.FloatRange(0, 86_400, min_open=True)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of text files, such as windows-1250. [default: UTF-8, UTF-16 or Windows-1252]"
)
_FACT_OPTIONS = (
    click.option(
        "--capture",
        multiple=True,
        metavar="DIR",
        help="The facts; repeat it for several. `starter` is the built-in one. [default: TKG_CAPTURE, else starter]",
    ),
    click.option(
        "--known-at",
        metavar="T",
        help="Use only what was published by T; `asked` is each case's question time. [default: the cut]",
    ),
    click.option(
        "--today",
        metavar="T",
        help="The question time for cases with none; `now` reads the clock. [default: TKG_TODAY]",
    ),
)
_VERDICT_OPTIONS = (
    click.option("--grace", metavar="30d", help="Trust open terms for this long after their last confirmation."),
    click.option("--literal", is_flag=True, help="Find relations by their wordings alone, never by meaning."),
    click.option("--strict", is_flag=True, help="Fail an answer for any false claim in it, asked for or not."),
)


def with_options(command: Command, options: Iterable[Option]) -> Command:
    """The help lists them in the order given."""
    for option in reversed(list(options)):
        command = option(command)
    return command


def reads_facts(command: Command) -> Command:
    """Add the options on facts and on verdicts, and pass the command one `verifier`."""
    return with_options(_given_a_verifier(command), (*_FACT_OPTIONS, *_VERDICT_OPTIONS))


def reads_recorded_facts(command: Command) -> Command:
    """The same without those on verdicts, for commands that give dates as recorded and no verdict."""
    return with_options(_given_a_verifier(command), _FACT_OPTIONS)


def _given_a_verifier(command: Command) -> Command:
    @wraps(command)
    def with_verifier(
        *,
        capture: tuple[str, ...],
        known_at: str | None,
        today: str | None,
        grace: str | None = None,
        literal: bool = False,
        strict: bool = False,
        **others: Any,
    ) -> Any:
        from tkg.pipeline import Verifier

        return command(
            verifier=Verifier(capture, known_at=known_at, today=today, grace=grace, literal=literal, strict=strict),
            **others,
        )

    return with_verifier


def read_columns(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if unpaired := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"{unpaired[0]!r} has no =; write it as in --column question=Prompt.")
    return dict(pair.split("=", 1) for pair in pairs)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace"))
