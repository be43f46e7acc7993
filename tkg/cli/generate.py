"""`tkg generate`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.batch import print_summary
from tkg.cli.options import FILE, json_option, reads_recorded_facts

if TYPE_CHECKING:
    from tkg.pipeline import Verifier


@click.command("generate")
@reads_recorded_facts
@click.option("-n", "--pairs", type=click.IntRange(1), default=100, show_default=True, help="Questions to write.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same rows.")
@click.option("-o", "--output", type=FILE, metavar="FILE.jsonl", help="Write the rows here, not to standard output.")
@json_option
def command(verifier: "Verifier", pairs: int, seed: int, output: Path | None, as_json: bool) -> None:
    """Write a templated benchmark from a capture.

    Each question has two rows: one with a right answer, and one with a wrong one.
    """
    from tkg.evaluation.batch.api import check_extra_outputs
    from tkg.evaluation.batch.outputs import writing_rows
    from tkg.evaluation.batch.runner import Batch
    from tkg.evaluation.generate.command import Generator

    output = None if str(output) == "-" else output
    batch = Batch(output, stream=None if output or as_json else sys.stdout.buffer)
    check_extra_outputs((), batch)
    generator = Generator(pairs, seed, verifier)
    with writing_rows(output) if output else nullcontext(batch.stream) as stream:
        for case in generator.cases():
            if stream:
                stream.write(case.model_dump_json().encode() + b"\n")
    print_summary(generator.summary(), batch, as_json)
