"""The `tkg` command. Each subcommand's module is imported only when it runs."""

import atexit
import gc
import os
import signal
import sys
from importlib import import_module
from types import FrameType

import click

from tkg.model.errors import TkgError
from tkg.model.version import VERSION

# Each name is a module of this package that defines `command`.
COMMANDS = (
    "verify", "grade", "anchor", "timeline", "search", "audit", "lint", "rubric", "compare", "generate",
    "capture", "sparql", "network", "preamble", "judge", "experiment", "mcp", "serve",
)  # fmt: skip

BAD_USAGE = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"tkg.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (BrokenPipeError, SystemExit) as error:
            if not isinstance(error, BrokenPipeError) and not isinstance(error.__context__, BrokenPipeError):
                raise  # rich turns a closed pipe into an exit of its own
            # As with `| head`. click would exit 1, and Python would complain as it flushed the closed pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(PIPE_CLOSED)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(VERSION, prog_name="tkg")
def cli() -> None:
    """Check answers against the facts that were valid at the time the conversation means."""


def _stop(number: int, _frame: FrameType | None) -> None:
    raise SystemExit(128 + number)


def main() -> None:
    # tkg makes many objects and few cycles, so the collector's frequent passes, and its last at exit, find nothing.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    signal.signal(signal.SIGTERM, _stop)  # so that half-written files are removed, as on Ctrl-C
    try:
        sys.exit(cli.main(prog_name="tkg", standalone_mode=False))
    except click.ClickException as error:
        error.show()
    except click.Abort:
        sys.exit(INTERRUPTED)  # click's own 1 would read as a failed answer
    except TkgError as error:
        click.echo(f"Error: {error}", err=True)
    except OSError as error:
        click.echo(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}.", err=True)
    except MemoryError:
        click.echo("Error: there is not enough memory; split the input, or use fewer --jobs.", err=True)
    except Exception:
        sys.excepthook(*sys.exc_info())  # a fault of ours; Python's own status of 1 would read as a failed answer
    sys.exit(BAD_USAGE)
