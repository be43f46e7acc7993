"""The page that `verify --html` writes: a text with each of its claims marked."""

from collections import Counter
from pathlib import Path

from tkg.capture.atomic import replacing
from tkg.evaluation.display.entries import entry_of_result
from tkg.evaluation.display.templating import SourceOf, environment, no_source
from tkg.model.result import Result


def write_passage(path: Path, title: str, text: str, result: Result, source_of: SourceOf = no_source) -> None:
    """`text` is the claim or answer that the offsets of `result.claims` count into."""
    template = environment().get_template("passage.html")
    page = template.generate(
        title=title,
        about={"Capture": result.capture, **({"Asked": result.question_time} if result.question_time else {})},
        entry=entry_of_result(result, text),
        counts=Counter(claim.verdict for claim in result.claims),
        source_of=source_of,
    )
    with replacing(path) as stream:
        stream.writelines(piece.encode("utf-8", "backslashreplace") for piece in page)
