"""Unbroken runs of terms."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from msgspec import Struct

from tkg.model.dates import Day
from tkg.model.days import Span
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity

_LONGEST_YEAR = 366


class Spell(Struct, frozen=True, gc=False):
    """Consecutive terms of one holder, read as one."""

    validity: Validity
    terms: tuple[Term, ...]

    @property
    def disputed(self) -> list[Span]:
        return [span for term in self.terms for span in term.disputed]

    @property
    def is_open(self) -> bool:
        return any(term.end_kind == "open" for term in self.terms)


def is_coarse_handover(before: Term, after: Term) -> bool:
    """An end and the next start written as the same year or month are one handover, with no gap."""
    end = before.fact.end
    return (
        end is not None
        and end == after.fact.start
        and before.end_kind == "dated"
        and 0 < end.last - end.first < _LONGEST_YEAR
    )


def spells_of(timeline: Timeline, terms: Iterable[Term]) -> list[Spell]:
    """The spells that some terms of a timeline make, by start. The terms must be in the timeline's order."""
    runs: list[list[Term]] = []
    bounds: list[Validity] = []
    latest: dict[str, int] = {}
    starts: list[tuple[Day, Day, str]] | None = None
    for term in terms:
        if term.fact.start_scheduled:
            continue
        index = latest.get(term.holder.id)
        joins = index is not None and _continues(bounds[index], term.validity)
        if index is not None and not joins and is_coarse_handover(runs[index][-1], term):
            starts = _one_seat_starts(timeline) if starts is None else starts
            joins = not _is_interrupted(starts, term)
        if index is not None and joins:
            runs[index].append(term)
            bounds[index] = _joined(bounds[index], term.validity)
        else:
            latest[term.holder.id] = len(runs)
            runs.append([term])
            bounds.append(term.validity)
    return [Spell(validity, tuple(run)) for validity, run in zip(bounds, runs, strict=True)]


def _continues(spell: Validity, term: Validity) -> bool:
    """Whether no reading leaves a day between the two. Rows of one term share a validity."""
    return spell == term or (
        term.latest_start <= spell.earliest_end + 1 and spell.latest_start <= term.earliest_end + 1
    )


def _joined(one: Validity, other: Validity) -> Validity:
    if one == other:
        return one
    return Validity(min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3]))


def _one_seat_starts(timeline: Timeline) -> list[tuple[Day, Day, str]]:
    terms = timeline.terms if timeline.seats == 1 else ()
    return sorted((t.validity.earliest_start, t.validity.latest_end, t.holder.id) for t in terms if t.is_full)


def _is_interrupted(starts: Sequence[tuple[Day, Day, str]], term: Term) -> bool:
    """Whether someone else came and went within the year or month in which this term starts."""
    first, last = term.validity.start
    for index in range(bisect_left(starts, (first,)), bisect_left(starts, (last + 1,))):
        _, latest_end, holder = starts[index]
        if latest_end <= last and holder != term.holder.id:
            return True
    return False
