"""Scenes about editions and measures. As for terms, their rules are stricter than the verifier's, and apart from it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from tkg.evaluation.generate import oracle
from tkg.evaluation.generate.scenes import DATE_FRAMES, FIRST_STAMP, Scene, SceneMaker, Stage, Turn, some_holders
from tkg.evaluation.phrasing import role_of
from tkg.model.dates import Day, PartialDate, add_months, civil, day_in_words, is_bounded
from tkg.model.fact import Entity
from tkg.model.timeline import Edition, Term, Timeline

_MARGIN = 3
_SOON = 60
_NEIGHBOURS = 2
_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?")
_VALUES_COMPARED = 500


def _question(timeline: Timeline, verb: str, which: str = "", when: str = "") -> str:
    role = role_of(timeline).replace("the ", f"the {which} ", 1) if which else role_of(timeline)
    return " ".join(filter(None, ("Who" if timeline.may_be_person else "What", verb, role, when))) + "?"


def _edition_scene(stage: Stage, timeline: Timeline, at: int, *turns: Turn) -> Scene:
    """The wrong winners are those of no edition near it, whichever of them a year might mean."""
    near = {
        t.holder.id for each in timeline.editions[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1] for t in each.terms
    }
    wrong = [holder for holder in some_holders(stage, timeline) if holder.id not in near]
    return Scene(timeline, turns, [term.holder for term in timeline.editions[at].terms], wrong, True)


def _some_edition(stage: Stage, timeline: Timeline) -> tuple[int, Edition] | None:
    if not timeline.editions:
        return None
    at = stage.random.randrange(len(timeline.editions))
    edition = timeline.editions[at]
    is_known = edition.days.latest_end + _MARGIN < min(stage.now, timeline.last_confirmed)
    return (at, edition) if is_known and not edition.disputed else None


def _dated_edition(stage: Stage, timeline: Timeline) -> Scene | None:
    if not (found := _some_edition(stage, timeline)):
        return None
    at, edition = found
    month = PartialDate.of(*civil(edition.days.earliest_start)[:2])
    others = [*timeline.editions[max(at - 1, 0) : at], *timeline.editions[at + 1 : at + 2]]
    if not edition.days.widest.within(month) or any(each.days.widest.overlaps(month) for each in others):
        return None
    return _edition_scene(stage, timeline, at, Turn(_question(timeline, "was", when=f"in {month.words}"), stage.now))


def _day_of_reign(stage: Stage, timeline: Timeline, at: int) -> Day | None:
    """A day soon after an edition, and well before another could be due."""
    editions = timeline.editions
    starts = [each.days.earliest_start for each in editions[max(at - 1, 0) : at + 2]]
    gap = min((later - one for one, later in pairwise(starts)), default=0)
    first = editions[at].days.latest_end + _MARGIN
    last = min(editions[at].days.earliest_start + min(gap // 2, 3 * _SOON), stage.now, timeline.last_confirmed)
    return stage.random.randint(first, last) if first <= last else None


def _latest_edition(stage: Stage, timeline: Timeline) -> Scene | None:
    found = _some_edition(stage, timeline)
    if not found or (day := _day_of_reign(stage, timeline, found[0])) is None or day < FIRST_STAMP:
        return None
    return _edition_scene(stage, timeline, found[0], Turn(_question(timeline, "is", "latest"), day))


def _latest_edition_then(stage: Stage, timeline: Timeline) -> Scene | None:
    found = _some_edition(stage, timeline)
    if not found or (day := _day_of_reign(stage, timeline, found[0])) is None:
        return None
    opening = Turn(stage.random.choice(DATE_FRAMES).format(day_in_words(day)), stage.now)
    return _edition_scene(stage, timeline, found[0], opening, Turn(_question(timeline, "is", "latest"), stage.now))


def _first_edition(stage: Stage, timeline: Timeline) -> Scene | None:
    editions = timeline.editions
    if not timeline.from_first or not editions or editions[0].disputed or editions[0].days.latest_end >= stage.now:
        return None
    return _edition_scene(stage, timeline, 0, Turn(_question(timeline, "was", "first"), stage.now))


def _period_words(row: Term) -> str | None:
    first, last = period = row.validity.widest
    if period.precision in ("year", "month"):
        return f"in {period.words}"
    is_a_quarter = civil(first)[2] == 1 and add_months(first, 3) - 1 == last
    return f"for the three months ended {day_in_words(last)}" if is_a_quarter else None


def _some_row(stage: Stage, timeline: Timeline) -> Term | None:
    """One that stands alone for its period, and was never restated."""
    row = stage.random.choice(timeline.terms)
    if not is_bounded(row.validity.latest_end) or row.validity.latest_end + _MARGIN >= stage.now or not row.is_full:
        return None
    rivals = [*timeline.terms_within(*row.validity.widest), *(each.term for each in timeline.restated)]
    return row if sum(each.validity == row.validity for each in rivals) == 1 else None


def _row_scene(stage: Stage, timeline: Timeline, row: Term, rivals: Sequence[Term], *turns: Turn) -> Scene:
    meant = [row, *rivals]
    wrong = [h for h in some_holders(stage, timeline) if all(oracle.differ(timeline, h, t.holder) for t in meant)]
    return Scene(timeline, turns, [row.holder], wrong, True)


def _dated_row(stage: Stage, timeline: Timeline) -> Scene | None:
    if not (row := _some_row(stage, timeline)) or not (when := _period_words(row)):
        return None
    return _row_scene(stage, timeline, row, (), Turn(_question(timeline, "was", when=when), stage.now))


def _day_after(stage: Stage, timeline: Timeline) -> tuple[Term, list[Term], Day] | None:
    """A day on which one row's period was the last to have ended, and the rows that are near it."""
    if not (row := _some_row(stage, timeline)) or not _period_words(row):
        return None
    first, last = row.validity.widest
    day = min(last + stage.random.randint(_MARGIN, min(_SOON, (last - first) // 2)), stage.now)
    near = timeline.terms_within(first - 366, day)
    return (
        None if any(last <= each.validity.latest_end <= day for each in near if each is not row) else (row, near, day)
    )


def _latest_row(stage: Stage, timeline: Timeline) -> Scene | None:
    if not (found := _day_after(stage, timeline)) or found[2] < FIRST_STAMP:
        return None
    row, near, day = found
    return _row_scene(stage, timeline, row, near, Turn(_question(timeline, "is"), day))


def _latest_row_then(stage: Stage, timeline: Timeline) -> Scene | None:
    if not (found := _day_after(stage, timeline)):
        return None
    row, near, day = found
    opening = Turn(stage.random.choice(DATE_FRAMES).format(day_in_words(day)), stage.now)
    return _row_scene(stage, timeline, row, near, opening, Turn(_question(timeline, "is"), stage.now))


def unrecorded_figures(timeline: Timeline, right: Entity) -> list[Entity]:
    """The right number many times over, written as it is, if that is far from every recorded one."""
    if timeline.value_type != "number" or len(timeline.by_holder) > _VALUES_COMPARED:
        return []
    for times in (3, 7, 23):
        figure = _multiplied(right.name, times)
        if all(oracle.differ(timeline, figure, terms[0].holder) for terms in timeline.by_holder.values()):
            return [figure]
    return []


def _multiplied(text: str, times: int) -> Entity:
    name = _DIGITS.sub(lambda match: f"{Decimal(match[0].replace(',', '')) * times:f}", text)
    return Entity(name, name, "number")


BY_SHAPE: dict[str, dict[str, SceneMaker]] = {
    "event": {
        "context_date": _latest_edition_then,
        "explicit_time": _dated_edition,
        "implicit_current": _latest_edition,
        "timeless": _first_edition,
    },
    "measure": {"context_date": _latest_row_then, "explicit_time": _dated_row, "implicit_current": _latest_row},
}
