"""Short words for facts, periods and anchors, the same in a terminal, a notebook and a page."""

from collections.abc import Iterator, Sequence

from tkg.model.cells import Cell, visible
from tkg.model.dates import PartialDate
from tkg.model.days import Span
from tkg.model.fact import OFFICEHOLDER
from tkg.model.result import Anchor, CriterionResult, Evidence, Interval, Result

# Any other outcome is undecided.
TONES = {
    **dict.fromkeys(("pass", "valid", "anchored", "gained", "certain"), "good"),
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


def details_of(result: Result) -> Iterator[tuple[str, str]]:
    """What a result says besides its verdict, time and evidence, each with a label."""
    yield from (("Remark", remark) for remark in result.remarks)
    if result.others:
        yield "Also right" if result.verdict == "pass" else "Right for that time", ", ".join(result.others)
    if last := result.last_known:
        yield "Last known", f"{last.verdict}, on {last.day}. {last.explanation}"
    if result.judged_by:
        yield "Judged by", f"{result.judged_by}, a model, since the facts could not decide"
    if result.linked_by == "embedding":
        yield "Relation found", "by meaning, since no known wording fits"
    if score := result.score:
        shares = dict.fromkeys(f"{share:.0%}" for share in (score.low, score.high))
        yield "Score", f"{' to '.join(shares)} of the points"
    for number, criterion in enumerate(result.criteria, 1):
        yield _criterion_in_words(number, criterion)


def _criterion_in_words(number: int, found: CriterionResult) -> tuple[str, str]:
    lines = [found.criterion, found.explanation]
    if found.met is not None:
        outcomes = ("avoids this penalty", "incurs this penalty") if found.points < 0 else ("misses it", "meets it")
        lines.append(f"The answer {outcomes[found.met]}.")
    return f"Criterion {number}: {found.verdict}{points_in_words(found.points)}", "\n".join(lines)


def points_in_words(points: float) -> str:
    """To follow a criterion's verdict. The usual single point goes unsaid."""
    if points < 0:
        return f" (a penalty of {-points:g})"
    return "" if points == 1 else f" ({points:g} points)"


def table_of_facts(facts: Sequence[Evidence]) -> tuple[list[str], list[list[Cell]]]:
    header = [*_FACT_COLUMNS, "source", *(["edition"] if any(fact.edition for fact in facts) else [])]
    rows = [[";".join(fact.sources) if name == "source" else getattr(fact, name) for name in header] for fact in facts]
    return header, rows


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


def days_of(fact: Evidence) -> Span | None:
    """The widest reading of the dates that are written. An open term reaches its confirmation."""
    written = (fact.start, fact.end if fact.end_kind == "dated" else None, fact.confirmed)
    if fact.shape != "state":
        written = (fact.start or fact.confirmed, fact.end, None)
    dates = [PartialDate.from_iso(text) for text in written if text]
    return (dates[0].first, max(date.last for date in dates)) if dates else None


def dates_of(fact: Evidence) -> str:
    if fact.shape != "state":
        dates = " to ".join(dict.fromkeys(map(_written, filter(None, (fact.start or fact.confirmed, fact.end)))))
        if fact.edition and not dates.startswith(fact.edition):
            return f"{dates} ({fact.edition})" if dates else fact.edition
        return dates or "no dates"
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
