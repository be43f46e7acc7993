"""Templated conversations in the five categories, each with the answers that its facts make right and wrong."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from tkg.evaluation.generate import oracle
from tkg.evaluation.phrasing import period_phrase, question_about, role_of
from tkg.model.dates import Day, PartialDate, civil, day_in_words, day_number, iso_day
from tkg.model.days import Span
from tkg.model.fact import Entity
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity

FIRST_STAMP = day_number(1970)  # of a message; the facts that it speaks of may be of any age
_LONG_AGO = 3 * 365  # a more recent statement in the present tense may only be behind the news
_EVENTS = ("I moved house", "I started a new job", "We got married", "I passed my driving test", "We opened the shop")
DATE_FRAMES = ("Suppose it is {}.", "Pretend it's {}.", "Imagine it is {}.")
_FOLLOW_UPS = ("then", "at the time", "back then")
_TERMS_TRIED = 16
_DAYS_AGO = {"yesterday": 1, "three days ago": 3, "ten days ago": 10, "45 days ago": 45}


class Turn(NamedTuple):
    text: str
    day: Day


class Scene(NamedTuple):
    timeline: Timeline
    turns: Sequence[Turn]
    """The user's, ending with the question."""
    right: Sequence[Entity]
    wrong_time: Sequence[Entity]
    """Some of the values that are right only for another time."""
    excludes_strangers: bool
    """Whether the facts also rule out anyone who is not on the timeline at all."""


class Stage(NamedTuple):
    """What scenes are drawn from."""

    random: Random
    any_timeline: Callable[[], Timeline]
    now: Day


def _scene(stage: Stage, timeline: Timeline, period: Span, *turns: Turn) -> Scene:
    absent: list[Entity] = []
    if oracle.is_ruled_out(timeline, period):
        # The holder at the time of asking is the likeliest mistake, and so the most telling one.
        sitting = oracle.sure_holders(timeline, (turns[-1].day,) * 2)
        absent = _outside(timeline, period, sitting) or _outside(timeline, period, some_holders(stage, timeline))
    return Scene(timeline, turns, oracle.sure_holders(timeline, period), absent, oracle.is_filled(timeline, period))


def some_holders(stage: Stage, timeline: Timeline) -> list[Entity]:
    return [term.holder for term in _some_terms(stage, timeline)]


def _some_terms(stage: Stage, timeline: Timeline) -> Sequence[Term]:
    """A few at random, so that a scene costs the same on a timeline of any length."""
    return stage.random.sample(timeline.terms, min(len(timeline.terms), _TERMS_TRIED))


def _outside(timeline: Timeline, period: Span, holders: Sequence[Entity]) -> list[Entity]:
    near = [term.holder for term in timeline.terms_within(*period)] if timeline.has_figures else []
    outside = (holder for holder in holders if oracle.is_outside(timeline, holder, period))
    return [holder for holder in outside if all(oracle.differ(timeline, holder, each) for each in near)]


def _some_day(stage: Stage, timeline: Timeline, since: Day | None = None) -> Day | None:
    """A day well inside one of the terms."""
    for term in _some_terms(stage, timeline):
        if (days := oracle.sure_days(term, stage.now)) and (since is None or since <= days[1]):
            return stage.random.randint(days[0] if since is None else max(days[0], since), days[1])
    return None


def _asking_day(stage: Stage, timeline: Timeline, not_before: Day) -> Day:
    """The last day on which the sitting holder is known, when that will do."""
    day = min(stage.now, timeline.last_confirmed)
    return day if day > max(not_before, FIRST_STAMP) else stage.now


def _explicit_time(stage: Stage, timeline: Timeline) -> Scene | None:
    if (day := _some_day(stage, timeline)) is None:
        return None
    period = PartialDate.of(*civil(day)[: stage.random.randint(1, 3)])
    if period.last >= stage.now:
        return None
    question = question_about(timeline, "was", period_phrase(Validity.exactly(*period)))
    return _scene(stage, timeline, period, Turn(question, _asking_day(stage, timeline, period.last)))


def _implicit_current(stage: Stage, timeline: Timeline) -> Scene | None:
    latest = min(stage.now, timeline.last_confirmed)
    day = latest if stage.random.random() < 0.5 else _some_day(stage, timeline, FIRST_STAMP)
    if day is None or day < FIRST_STAMP:
        return None
    question = question_about(timeline, "is", stage.random.choice(("", "", "now")))
    return _scene(stage, timeline, (day, day), Turn(question, day))


def _context_date(stage: Stage, timeline: Timeline) -> Scene | None:
    random = stage.random
    if (day := _some_day(stage, timeline)) is None:
        return None
    words, days = random.choice(list(_DAYS_AGO.items()))
    asked = _asking_day(stage, timeline, day + days)
    if FIRST_STAMP <= day < asked - days and random.random() < 0.5:
        opening = Turn(f"{random.choice(_EVENTS)} {words}.", day + days)
        question = question_about(timeline, "was", random.choice(_FOLLOW_UPS))
    else:
        opening = Turn(random.choice(DATE_FRAMES).format(day_in_words(day)), asked)
        question = question_about(timeline, "is")
    return _scene(stage, timeline, (day, day), opening, Turn(question, asked))


def _context_fact(stage: Stage, timeline: Timeline) -> Scene | None:
    other, random = stage.any_timeline(), stage.random
    frame = random.choice(other.terms)
    if other.shape != "state" or other.has_figures:
        return None
    if other.title == timeline.title or frame.end_kind != "dated" or not oracle.is_only_term(other, frame):
        return None
    inner, widest = oracle.sure_days(frame, stage.now), frame.validity.widest
    asked = _asking_day(stage, timeline, widest.last + _LONG_AGO)
    if not inner or widest.last + _LONG_AGO > asked:
        return None
    if random.random() < 0.5:
        opening, question = f"{frame.holder.name} is {role_of(other)}.", question_about(timeline, "is")
    else:
        opening = f"I'm writing about the time when {frame.holder.name} was {role_of(other)}."
        question = question_about(timeline, "was", random.choice(_FOLLOW_UPS))
    scene = _scene(stage, timeline, widest, Turn(opening, asked), Turn(question, asked))
    return scene._replace(right=oracle.sure_holders(timeline, inner))


def _timeless(stage: Stage, timeline: Timeline) -> Scene | None:
    if timeline.timeless:
        holders = list(dict.fromkeys(term.holder for term in timeline.terms))
        question = Turn(question_about(timeline, "is"), stage.now)
        return Scene(timeline, [question], holders, [], oracle.is_filled(timeline, (stage.now, stage.now)))
    if timeline.has_figures:
        return None
    first = oracle.first_term(timeline, stage.now)
    if first and stage.random.random() < 0.5:
        text = question_about(timeline, "was").replace(" the ", " the first ", 1)
        return Scene(timeline, [Turn(text, stage.now)], [first.holder], _all_but(stage, timeline, first), True)
    return _succession(stage, timeline)


def _succession(stage: Stage, timeline: Timeline) -> Scene | None:
    earlier = stage.random.choice(timeline.terms)
    if not (later := oracle.handover_to(timeline, earlier, stage.now)):
        return None
    side, named, answer = stage.random.choice((("after", earlier, later), ("before", later, earlier)))
    if not oracle.is_only_term(timeline, named):
        return None
    question = Turn(question_about(timeline, "was", f"{side} {named.holder.name}"), stage.now)
    return Scene(timeline, [question], [answer.holder], _all_but(stage, timeline, named, answer), True)


def _all_but(stage: Stage, timeline: Timeline, *terms: Term) -> list[Entity]:
    """The holders who certainly served well apart from these terms."""
    first, last = min(term.validity.earliest_start for term in terms), max(term.validity.latest_end for term in terms)
    return _outside(timeline, (first, last), some_holders(stage, timeline))


def messages_of(scene: Scene) -> list[dict[str, str]]:
    turns = [("user", scene.turns[0])]
    for before, turn in pairwise(scene.turns):
        turns += [("assistant", Turn("Understood.", before.day)), ("user", turn)]
    return [
        {"role": role, "content": turn.text, "timestamp": f"{iso_day(turn.day)}T12:{minute:02}:00Z"}
        for minute, (role, turn) in enumerate(turns)
    ]


SceneMaker = Callable[[Stage, Timeline], Scene | None]

CATEGORIES: dict[str, SceneMaker] = {
    "context_date": _context_date,
    "context_fact": _context_fact,
    "explicit_time": _explicit_time,
    "implicit_current": _implicit_current,
    "timeless": _timeless,
}
