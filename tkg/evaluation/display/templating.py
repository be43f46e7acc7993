"""The templates and filters that reports and the workbench share. Every value is escaped."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tkg.evaluation.display.axis import Chart, in_drawing_order
from tkg.evaluation.display.captions import TONES, anchor_in_words, dates_of, place_of
from tkg.evaluation.display.marking import marks_of_claims, pieces
from tkg.model.dates import iso_day
from tkg.model.fact import Source
from tkg.model.result import Evidence

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).with_name("templates")
_LONGEST_TEXT = 2_000

SourceOf = Callable[[str], Source | None]


def no_source(_source_id: str) -> None:
    return None


def abridged(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}… ({len(text):,} characters in all)"


def _source_ids(facts: Sequence[Evidence]) -> list[str]:
    return list(dict.fromkeys(source_id for fact in facts for source_id in fact.sources))


def _is_quotation(fact: Evidence) -> bool:
    """A turn that stands as evidence is its own source."""
    return fact.relation == "said" and fact.sources == [fact.id]


def _is_web_address(url: str | None) -> bool:
    """A source's address is its author's text, and `javascript:` would run."""
    return (url or "").lower().startswith(("https://", "http://"))


@cache
def environment(*more: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    made = Environment(
        loader=FileSystemLoader([*more, TEMPLATES]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(
        abridged=abridged,
        in_words=anchor_in_words,
        dates=dates_of,
        day=iso_day,
        place=place_of,
        source_ids=_source_ids,
        marks=marks_of_claims,
        tone=lambda outcome: TONES.get(outcome, "undecided"),
        percent=lambda share: f"{100 * share:.2f}%",
        grouped="{:,}".format,
    )
    made.tests.update(web_address=_is_web_address, quotation=_is_quotation)
    made.globals.update(pieces=pieces, chart_of=lambda facts, meant: Chart(in_drawing_order(facts), meant))
    return made
