"""A text with its claims marked and numbered, and a note on each below it."""

import sys
from collections import Counter
from collections.abc import Iterator

import click

from tkg.evaluation.display.captions import one_line
from tkg.evaluation.display.marking import marks_of_claims, pieces
from tkg.model.finding import Verdict
from tkg.model.result import Result

_SIGNS: dict[Verdict, str] = {"pass": "✓", "fail": "✗", "insufficient": "?", "error": "!"}
_STYLES = {"pass": "green", "fail": "bold red underline", "insufficient": "dim", "error": "magenta"}

Styled = tuple[str, str]


def print_marked_text(result: Result) -> None:
    parts = [*_marked(result), ("\n\n", ""), *_notes(result)]
    if sys.stdout.isatty():
        from rich.text import Text

        from tkg.cli.drawing import terminal

        terminal().print(Text.assemble(*parts))
    else:
        click.echo("".join(words for words, _ in parts).encode("utf-8", "backslashreplace"))


def _marked(result: Result) -> Iterator[Styled]:
    for piece in pieces((result.answer or "").rstrip(), marks_of_claims(result.claims)):
        # The text may hold anything, and must not steer the terminal.
        words = "".join(each if each.isprintable() or each in "\n\t" else " " * (each != "\r") for each in piece.text)
        yield words, _STYLES[piece.mark.kind] if piece.mark else ""
        for number in piece.numbers:
            verdict = result.claims[number - 1].verdict
            yield f"[{number}{_SIGNS[verdict]}]", _STYLES[verdict].removesuffix(" underline")


def _notes(result: Result) -> Iterator[Styled]:
    for number, claim in enumerate(result.claims, 1):
        yield (
            f"[{number}{_SIGNS[claim.verdict]}] {claim.verdict} ({claim.reason})",
            _STYLES[claim.verdict].removesuffix(" underline"),
        )
        yield f" {one_line(claim.explanation)}\n", ""
    counts = Counter(claim.verdict for claim in result.claims)
    asked = f"To the question: {one_line(result.explanation)}\n" if result.question else ""
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in _SIGNS if counts[verdict])
    yield f"\n{result.verdict} ({result.reason})", "bold"
    yield f". Claims: {tally}.\n{asked}Capture: {one_line(result.capture)}", ""
