"""Short words for facts, periods and anchors, the same in a terminal, a notebook and a page."""

from collections.abc import Sequence

from tkg.model.cells import Cell, visible
from tkg.model.dates import PartialDate
from tkg.model.fact import OFFICEHOLDER
from tkg.model.result import Anchor, Evidence, Interval

# Any other outcome is undecided.
TONES = {
    **dict.fromkeys(("pass", "valid", "anchored", "gained"), "good"),
    **dict.fromkeys(("fail", "stale", "wrong", "lost"), "bad"),
    "error": "broken",
}

_SET_BY = {
    "explicit_time": "stated",
    "context_date": "a date in the conversation",
    "context_fact": "a fact in the conversation",
    "implicit_current": "the present",
    "timeless": "the answer cannot change",
    "given": "as given",
}
_FACT_COLUMNS = ("subject", "relation", "object", "start", "end", "end_kind", "confirmed", "acting")
_LONGEST_QUOTE = 120


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def shortened(text: str, longest: int = _LONGEST_QUOTE) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def period_in_words(interval: Interval) -> str:
    if interval.start == interval.end:
        return interval.start or "any time"
    if interval.start and interval.end:
        return f"{interval.start} to {interval.end}"
    return f"from {interval.start}" if interval.start else f"up to {interval.end}"


def periods_in_words(intervals: Sequence[Interval]) -> str:
    return " and ".join(map(period_in_words, intervals))


def anchor_in_words(anchor: Anchor) -> str:
    """The time meant, and what set it."""
    when = periods_in_words(anchor.intervals) or ("any time" if anchor.kind == "timeless" else "not known")
    set_by = _SET_BY[anchor.kind]
    if anchor.text:
        set_by += f': "{shortened(anchor.text)}"'
    if anchor.turn is not None and anchor.kind.startswith("context"):
        set_by += f", turn {anchor.turn}"
    return f"{when} ({set_by})"


def table_of_facts(facts: Sequence[Evidence]) -> tuple[list[str], list[list[Cell]]]:
    rows = [[*(getattr(fact, column) for column in _FACT_COLUMNS), ";".join(fact.sources)] for fact in facts]
    return [*_FACT_COLUMNS, "source"], rows


def labels_of(facts: Sequence[Evidence]) -> list[str]:
    """Only what tells the rows apart: the holders of one office, or the offices of one holder."""
    one_place = len({(fact.subject, fact.relation) for fact in facts}) == 1
    one_subject = len({fact.subject for fact in facts}) == 1
    one_object = len({fact.object for fact in facts}) == 1

    def label(fact: Evidence) -> str:
        if one_place:
            return fact.object
        if one_object:
            return place_of(fact)
        return f"{fact.object} ({fact.relation if one_subject else place_of(fact)})"

    return [label(fact) + " (acting)" * fact.acting for fact in facts]


def place_of(fact: Evidence) -> str:
    return fact.subject if fact.relation == OFFICEHOLDER else f"{fact.relation}, {fact.subject}"


def dates_of(fact: Evidence) -> str:
    if not (fact.start or fact.end or fact.confirmed):
        return "no dates"
    start = _written(fact.start) if fact.start else "?"
    if fact.end_kind != "open":
        return f"{start} to {_written(fact.end) if fact.end and fact.end_kind == 'dated' else '?'}"
    planned = f", due to end {_written(fact.end)}" if fact.end else ""
    return f"{start}, {f'confirmed {fact.confirmed}' if fact.confirmed else 'not confirmed'}{planned}"


def _written(iso: str) -> str:
    """ISO's year -0043 is 44 BC, which nobody should have to work out."""
    return PartialDate.from_iso(iso).words if iso.startswith(("-", "0")) else iso
