"""English for the questions and criteria that tkg writes."""

from collections.abc import Sequence

from tkg.graph.catalogue import relation_named
from tkg.linking.values import value_type
from tkg.model.dates import PartialDate, day_in_words, is_bounded
from tkg.model.fact import OFFICEHOLDER
from tkg.model.timeline import Timeline
from tkg.model.validity import Validity


def role_of(timeline: Timeline) -> str:
    """`the prime minister of the United Kingdom`; `the team of Ada Lovelace` for "member of sports team"."""
    title, relation = timeline.title, relation_named(timeline.relation)
    quoted = f'"{timeline.relation}"'
    if title.startswith(quoted) and relation and relation.nouns:
        title = relation.nouns[0].removesuffix(" of") + title.removeprefix(quoted)
    return title if title.lower().startswith("the ") else f"the {title}"


def question_about(timeline: Timeline, verb: str, when: str = "") -> str:
    """`Who was the mayor of Lorn in 2003?`"""
    relation = relation_named(timeline.relation)
    is_person = value_type(timeline) == "person" and (relation or timeline.roles or timeline.relation == OFFICEHOLDER)
    return " ".join(filter(None, ("Who" if is_person else "What", verb, role_of(timeline), when))) + "?"


def period_phrase(period: Validity) -> str:
    """`on 4 March 2019`, `in 2019` or `between 4 March 2019 and 9 May 2021`, at the period's widest."""
    first, last = widest = period.widest
    if not is_bounded(first):
        return f"before {day_in_words(last + 1)}"
    if not is_bounded(last):
        return f"after {day_in_words(first - 1)}"
    if widest.precision in ("day", "month", "year"):
        return f"{'on' if first == last else 'in'} {widest.words}"
    start, end = PartialDate(first, period.latest_start), PartialDate(period.earliest_end, last)
    return f"between {_edge(start, first)} and {_edge(end, last)}"


def _edge(date: PartialDate, outermost: int) -> str:
    """An edge that is only known to the month or year is written so."""
    return date.words if date.precision in ("month", "year") else day_in_words(outermost)


def either(names: Sequence[str]) -> str:
    return " or ".join(names)
