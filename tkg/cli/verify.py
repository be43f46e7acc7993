"""`tkg verify`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tkg.cli.options import FILE, encoding_option, json_option, print_json, reads_facts

if TYPE_CHECKING:
    from tkg.model.result import Result
    from tkg.pipeline import Verifier

_EXIT_STATUS = {"pass": 0, "fail": 1, "error": 2, "insufficient": 3}


@click.command("verify")
@click.argument("claim", required=False)
@click.option("--question", metavar="Q", help="The last user turn.")
@click.option("--answer", metavar="A", help="The reply to check. [default: the conversation's last message]")
@click.option("--file", metavar="FILE", type=FILE, help="The claim or, with a question, the answer.")
@click.option("--conversation", metavar="FILE", type=Path, help="Earlier messages: JSON, JSON Lines or a transcript.")
@click.option("--at", metavar="PERIOD", help="The time meant, in place of what the conversation says.")
@click.option("--asked-at", metavar="T", help="When the question was asked. [default: its timestamp, else --today]")
@click.option("--criterion", "criteria", metavar="TEXT", multiple=True, help="A rubric criterion to check. Repeatable.")
@click.option("--html", metavar="FILE", type=FILE, help="Write the text, with its claims marked, as a page.")
@encoding_option
@reads_facts
@json_option
def command(
    claim: str | None,
    question: str | None,
    answer: str | None,
    file: Path | None,
    conversation: Path | None,
    at: str | None,
    asked_at: str | None,
    criteria: tuple[str, ...],
    html: Path | None,
    encoding: str | None,
    verifier: "Verifier",
    as_json: bool,
) -> int:
    """Check a claim, a longer text, or an answer to a question.

    Exits 0 for a pass, 1 for a fail, 3 for insufficient evidence and 2 for an error.

    \b
      tkg verify "Theresa May is the UK prime minister" --at 2018-06-01
      tkg verify --question "Who led the WTO in 2010?" --answer "Pascal Lamy"
      tkg verify --file essay.md --html essay.html
    """
    if file and (claim is not None or answer is not None):
        raise click.UsageError("--file takes the place of CLAIM or --answer; give only one.")
    if file:
        text = _text_of(file, encoding)
        claim, answer = (None, text) if question or conversation else (text, None)
    if claim is not None and answer is not None:
        raise click.UsageError("Give a CLAIM or an --answer, not both.")
    if claim is None and not (conversation or criteria or (question and answer is not None)):
        raise click.UsageError("Give a CLAIM, or --question and --answer, or a --conversation that ends in an answer.")
    messages = None
    if conversation:
        from tkg.evaluation.cases.conversations import read_messages
        from tkg.tables.streams import read_as

        with read_as(encoding):
            messages = read_messages(conversation)
    fields = {"messages": messages, "question": question, "answer": answer, "at": at, "asked_at": asked_at}
    result = verifier.verify(claim, rubric=list(criteria) or None, **fields)
    if html:
        _write_page(html, file.name if file else "tkg verify", result, verifier)
    if as_json:
        print_json(result.to_dict())
    elif file and result.claims and not criteria:
        from tkg.cli.marked_text import print_marked_text

        print_marked_text(result)
    else:
        from tkg.cli.verdicts import print_result
        from tkg.pipeline import pipeline_of

        print_result(result, pipeline_of(verifier).graph.store)
    return _EXIT_STATUS[result.verdict]


def _text_of(path: Path, encoding: str | None) -> str:
    from tkg.model.errors import InputError
    from tkg.model.limits import MESSAGE_CHARACTERS
    from tkg.tables.streams import read_as, read_lines

    lines, size = [], 0
    with read_as(encoding):
        for line in read_lines(path):
            lines.append(line)
            if (size := size + len(line)) > MESSAGE_CHARACTERS:
                raise InputError.at(
                    path, len(lines), f"the text passes {MESSAGE_CHARACTERS:,} characters; split the file."
                )
    if not any(map(str.strip, lines)):
        raise InputError.at(path, None, "there is no text to check.")
    return "".join(lines)


def _write_page(path: Path, title: str, result: "Result", verifier: "Verifier") -> None:
    from tkg.evaluation.display.passage import write_passage
    from tkg.pipeline import pipeline_of

    write_passage(path, title, result.answer or "", result, pipeline_of(verifier).graph.store.source)
