"""One result in words: plain lines for a pipe, colour and a drawing for a terminal."""

import sys
from collections.abc import Iterator

import click

from tkg.evaluation.display.captions import anchor_in_words, dates_of, one_line, place_of, shortened
from tkg.graph.store import Store
from tkg.model.result import Result

Line = tuple[str, str]
"""A label and its text."""


def print_result(result: Result, store: Store) -> None:
    if sys.stdout.isatty():
        _print_for_people(result, store)
        return
    facts = [("Evidence", f"{fact.object}; {place_of(fact)}; {dates_of(fact)}") for fact in result.evidence]
    labelled = [*_about(result), *facts, *_afterwords(result, store, addresses=True)]
    lines = [f"{result.verdict} ({result.reason})", result.explanation, *(": ".join(line) for line in labelled)]
    click.echo("\n".join(map(one_line, lines)).encode("utf-8", "backslashreplace"))


def _print_for_people(result: Result, store: Store) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    from tkg.cli.drawing import draw, terminal
    from tkg.cli.summaries import colour_of
    from tkg.evaluation.display.axis import in_drawing_order

    def print_lines(lines: list[Line]) -> None:
        table = Table.grid(Column(style="dim", min_width=10), Column(overflow="fold"), padding=(0, 2))
        for index, (label, text) in enumerate(lines):
            words = Text(one_line(text))
            if label in ("Criterion", "Claim"):
                verdict = text.partition(" ")[0]
                words.stylize(f"bold {colour_of(verdict)}", 0, len(verdict))
            table.add_row("" if index and lines[index - 1][0] == label else label, words)
        if lines:
            console.print("", table, sep="\n")

    console = terminal()
    badge = f" {result.verdict.upper()} ", f"bold reverse {colour_of(result.verdict)}"
    console.print(Text.assemble(badge, " ", (result.reason, "bold"), "\n", one_line(result.explanation)))
    print_lines(list(_about(result)))
    if result.evidence:
        console.print()
        draw(console, in_drawing_order(result.evidence), result.anchor.intervals if result.anchor else ())
    print_lines(list(_afterwords(result, store, addresses=False)))


def _about(result: Result) -> Iterator[Line]:
    if triple := result.proposition:
        checked = f"{triple.subject} / {triple.relation} / {'not ' * triple.negated}{triple.object}"
        yield "Checked", checked + ", throughout" * (triple.quantifier == "throughout")
    if anchor := result.anchor:
        yield "Time meant", anchor_in_words(anchor)
        yield from (("Or else", anchor_in_words(other)) for other in anchor.alternatives)
    if result.question_time:
        yield "Asked", result.question_time


def _afterwords(result: Result, store: Store, *, addresses: bool) -> Iterator[Line]:
    if last := result.last_known:
        yield "Last known", f"{last.verdict} on {last.day}"
    if result.others:
        yield "Would pass", ", ".join(result.others)
    yield from (("Remark", remark) for remark in result.remarks)
    for claim in result.claims if len(result.claims) > 1 else ():
        why = f" {claim.explanation}" if claim.verdict == "fail" and claim.explanation != result.explanation else ""
        yield "Claim", f'{claim.verdict} ({claim.reason}) "{shortened(claim.text)}"{why}'
    for one in result.criteria:
        met = "" if one.met is None else " Met by the answer." if one.met else " Not met by the answer."
        yield "Criterion", f'{one.verdict} ({one.reason}) "{shortened(one.criterion)}" {one.explanation}{met}'
    if score := result.score:
        yield "Score", f"{score.low:.0%}" + (f" to {score.high:.0%}" if score.high > score.low else "")
    facts = [*result.evidence, *(fact for one in result.criteria for fact in one.evidence)]
    for source_id in dict.fromkeys(source_id for fact in facts for source_id in fact.sources):
        if source := store.source(source_id):
            address = f" {source.url}" if source.url and (addresses or not source.title) else ""
            yield "Source", f"{source.title or source.id} ({source.published[:10]}){address}"
    yield "Capture", result.capture
