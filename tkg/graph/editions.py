"""The rows of an event, grouped into editions."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.model.dates import EARLIEST, LATEST, civil, is_bounded
from tkg.model.days import Span, difference
from tkg.model.editions import edition_key, years_of
from tkg.model.timeline import Edition, Term, Timeline
from tkg.model.validity import Validity

_YEAR = 366
_LONGEST_USUAL_GAP = 5 * _YEAR
_NEAR = 5
_GAPS_THAT_SHOW_A_CYCLE = 3


def editions_of(terms: Sequence[Term]) -> tuple[Edition, ...]:
    """Rows that share a label, or have none and share a date, in order. Undated and planned rows are in none."""
    groups: list[list[Term]] = []
    by_label: dict[object, list[Term]] = {}
    for term in terms:
        if term.fact.start_scheduled or not is_bounded(term.validity.earliest_start):
            continue
        keys: list[object] = [frozenset(map(edition_key, term.fact.edition))] if term.fact.edition else []
        keys += [term.validity] if not keys or term.validity.earliest_start == term.validity.latest_start else []
        group = next((by_label[key] for key in keys if key in by_label and _is_akin(by_label[key][0], term)), None)
        if group is None:
            groups.append(group := [])
        group.append(term)
        by_label.update(dict.fromkeys(keys, group))
    return tuple(map(_edition, groups))


def _is_akin(one: Term, other: Term) -> bool:
    """Two editions may be decided on one day, as when a prize was held over for a year."""
    labels, others = (set(map(edition_key, term.fact.edition)) for term in (one, other))
    return not (labels and others) or not labels.isdisjoint(others)


def _edition(terms: list[Term]) -> Edition:
    labels = tuple(dict.fromkeys(label for term in terms for label in term.fact.edition))
    bounds = [term.validity for term in terms]
    days = Validity(min(v[0] for v in bounds), min(v[1] for v in bounds), *(max(v[n] for v in bounds) for n in (2, 3)))
    by_source: dict[str, set[str]] = {}
    for term in terms:
        for source in term.fact.sources:
            by_source.setdefault(source, set()).add(term.holder.id)
    everyone = {term.holder.id for term in terms}
    return Edition(labels, days, tuple(terms), disputed=bool(by_source) and everyone not in by_source.values())


def has_edition(timeline: Timeline, first: int, last: int) -> bool:
    """Whether one is labelled with, or was decided in, one of these years."""
    return not timeline.once(_years).isdisjoint(range(first, last + 1))


def _years(timeline: Timeline) -> set[int]:
    labelled = {year for edition in timeline.editions for label in edition.labels for year in years_of(label)}
    return labelled | {civil(edition.days.earliest_end)[0] for edition in timeline.editions}


def is_named_after_its_date(timeline: Timeline) -> bool:
    """Whether editions are labelled with the year in which they are decided, and only a few were held over."""
    late = sum(str(civil(each.days.earliest_end)[0]) not in each.labels for each in timeline.editions)
    return 0 < late < len(timeline.editions) / 4


def usual_gap(editions: Sequence[Edition], at: int) -> int:
    """The days from one edition to the next, around this one. A long gap may hide another, so short ones count."""
    near = editions[max(at - _NEAR, 0) : at + _NEAR]
    gaps = sorted(later.days.earliest_start - one.days.earliest_start for one, later in pairwise(near))
    usual = gaps[(len(gaps) + 1) // 4] if gaps else _YEAR  # the median of the shorter half
    # An event is taken for a yearly one with editions missing, unless a longer gap keeps recurring.
    recurs = sum(abs(gap - usual) < _YEAR // 2 for gap in gaps) >= _GAPS_THAT_SHOW_A_CYCLE
    return min(usual, _LONGEST_USUAL_GAP if recurs else _YEAR)


def unrecorded_days(timeline: Timeline) -> tuple[Span, ...]:
    """The days on which an edition may have been decided that the record lacks.

    Editions are taken to recur evenly: none is missing between two that are the usual time apart.
    """
    editions = timeline.editions
    days = [(EARLIEST, editions[0].days.latest_start - 1 if editions else LATEST)]
    for at, edition in enumerate(editions):
        gap, began = usual_gap(editions, at), edition.days.earliest_start
        following = editions[at + 1].days if at + 1 < len(editions) else None
        if following is None or 2 * (following.earliest_start - began) > 3 * gap:
            days.append((began + gap * 11 // 12, following.latest_start - 1 if following else LATEST))
    since = timeline.complete_since
    return tuple(difference(days, [] if since is None else [(since, timeline.last_confirmed)]))
