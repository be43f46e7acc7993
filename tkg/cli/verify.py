"""`tkg verify`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.options import json_option, print_json, reads_facts

if TYPE_CHECKING:
    from tkg.pipeline import Verifier

_EXIT_STATUS = {"pass": 0, "fail": 1, "error": 2, "insufficient": 3}


@click.command("verify")
@click.argument("claim", required=False)
@click.option("--question", metavar="Q", help="The last user turn.")
@click.option("--answer", metavar="A", help="The reply to check. [default: the conversation's last message]")
@click.option("--conversation", metavar="FILE", type=Path, help="Earlier messages: JSON, JSON Lines or a transcript.")
@click.option("--at", metavar="PERIOD", help="The time meant, in place of what the conversation says.")
@click.option("--asked-at", metavar="T", help="When the question was asked. [default: its timestamp, else --today]")
@click.option("--criterion", "criteria", metavar="TEXT", multiple=True, help="A rubric criterion to check. Repeatable.")
@reads_facts
@json_option
def command(
    claim: str | None,
    question: str | None,
    answer: str | None,
    conversation: Path | None,
    at: str | None,
    asked_at: str | None,
    criteria: tuple[str, ...],
    verifier: "Verifier",
    as_json: bool,
) -> int:
    """Check one claim, or one answer to a question.

    Exits 0 for a pass, 1 for a fail, 3 for insufficient evidence and 2 for an error.

    \b
      tkg verify "Theresa May is the UK prime minister" --at 2018-06-01
      tkg verify --question "Who led the WTO in 2010?" --answer "Pascal Lamy"
    """
    if claim is not None and answer is not None:
        raise click.UsageError("Give a CLAIM or an --answer, not both.")
    if claim is None and not (conversation or criteria or (question and answer is not None)):
        raise click.UsageError("Give a CLAIM, or --question and --answer, or a --conversation that ends in an answer.")
    messages = None
    if conversation:
        from tkg.evaluation.cases.conversations import read_messages

        messages = read_messages(conversation)
    fields = {"messages": messages, "question": question, "answer": answer, "at": at, "asked_at": asked_at}
    result = verifier.verify(claim, rubric=list(criteria) or None, **fields)
    if as_json:
        print_json(result.to_dict())
    else:
        from tkg.cli.verdicts import print_result
        from tkg.pipeline import pipeline_of

        print_result(result, pipeline_of(verifier).graph.store)
    return _EXIT_STATUS[result.verdict]
