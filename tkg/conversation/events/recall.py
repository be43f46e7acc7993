"""The told event that a question is after, its close rivals, and the like events that bar a refutation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tkg.conversation.clock import Written
from tkg.conversation.events.dating import Dating
from tkg.conversation.events.log import ASSISTANT, Event, EventLog
from tkg.conversation.events.matching import Matcher
from tkg.conversation.events.queries import EventQuery
from tkg.conversation.events.words import words
from tkg.conversation.times import competing, extent, meets, resolve
from tkg.model.dates import EARLIEST, LATEST, Day
from tkg.model.reference import Reference
from tkg.model.told import Quotation, Recalled
from tkg.model.validity import Validity

_FOUND_BY_WORDS = 750
"""At this score, the embedding is not asked."""
_FLOOR = 520
_FLOOR_WITH_NO_ACTOR = 700
"""A question that names no speaker may be about the world, and share a word with the talk by chance."""
_OWN = 400
"""What a telling with no firm date must score by its own words."""
_VAGUE = 90
"""In per cent: people ask when of what was given a date."""
_MOST_RIVALS = 12
"""How many are quoted, and compared with one another. All of them count as readings."""
_SOME_WORD = 100
_MARGIN = 80
_LIKE_MARGIN = 150
_SAME_EPISODE_TURNS = 6
_LONGEST_QUOTATION = 600


class _Scored(NamedTuple):
    score: int
    event: Event


def recall(log: EventLog, query: EventQuery, asked_on: Day | None, *, literal: bool) -> Recalled | None:
    if not query.lemmas:
        return _the_only_one(log, query)
    matcher = Matcher(log, query, literal=True)
    dated = _dated(log, query, matcher)
    if not literal and 0 < max((each.score for each in dated), default=0) < _FOUND_BY_WORDS:
        matcher = Matcher(log, query, literal=False)
        dated = _dated(log, query, matcher)
    undated = list(_undated(log, matcher))
    if query.asks_when_said:
        dated, undated = [_Scored(score, _as_said(event)) for score, event in (*dated, *undated)], []
    dated = [each for each in dated if each.score and _fits_the_time(each.event, query, asked_on)]
    dated = [each for each in dated if _fits_the_time(each.event, query, asked_on, wholly=True)] or dated
    floor = _FLOOR if query.actors or query.person is not None else _FLOOR_WITH_NO_ACTOR
    best = max((each.score for each in dated), default=0)
    if best < floor:
        return _the_only_one(log, query) if len(query.telling_words) < 1 + query.wants_a_day * 2 else None
    rivals = _in_order(
        query, [each for each in sorted(dated, key=lambda each: -each.score) if each.score >= best - _MARGIN]
    )
    if query.tense == "past":  # a plan that is no nearer than a doing is not what "did" asks about
        rivals = [each for each in rivals if each.event.status == "happened" or each.score == best] or rivals
    events = _merged([_as_asked(each.event, query) for each in rivals])
    likes = [_as_asked(each.event, query) for each in dated if each.score >= best - _LIKE_MARGIN and not query.order]
    apart = [
        each
        for each in undated
        if each.score >= best
        and not any(_is_one_episode(each.event, other.event, matcher) for other in rivals[:_MOST_RIVALS])
    ]
    if apart and all(matcher.own_score(each.event.place) <= _SOME_WORD for each in rivals):
        return None  # the words are those of an undated telling that only stands near a date
    likes += [each.event for each in apart]
    return _recalled(events, [*events, *likes], query)


def _dated(log: EventLog, query: EventQuery, matcher: Matcher) -> list[_Scored]:
    events = [event for event in log.events if (event.status != "moved") != _asks_for_the_first_plan(query)]
    firm = (each for each in events or log.events if not each.dating.is_vague or matcher.own_score(each.place) >= _OWN)
    return [_Scored(matcher.score(event.place, event) * _trust(event) // 100, event) for event in firm]


def _trust(event: Event) -> int:
    return _VAGUE if event.dating.is_vague else 100


def _asks_for_the_first_plan(query: EventQuery) -> bool:
    return not {"original", "originally", "initially"}.isdisjoint(query.lemmas)


def _the_only_one(log: EventLog, query: EventQuery) -> Recalled | None:
    """ "When was it?" and "the date of the accident" may be what little has been told, in other words."""
    standing = [each for each in log.events if each.status != "moved" and each.reference.kind == "context_date"]
    standing = [each for each in standing if each.telling.speaker in (query.actors or [each.telling.speaker])]
    if query.telling_words and (len(standing) != 1 or len(query.telling_words) > 1 or query.person or query.verb):
        return None
    if query.telling_words and (query.order or query.actors_own or query.telling_words[0] in log.places):
        return None
    return _recalled(standing[::-1], standing, query) if standing else None


def _undated(log: EventLog, matcher: Matcher) -> Iterator[_Scored]:
    """A doing that is told with no date lies before its message, and a plan after it."""
    for place in matcher.places():
        telling = log.tellings[place]
        if place in log.dated or not telling.is_real or telling.speaker == ASSISTANT:
            continue
        if matcher.own_score(place) < _OWN:
            continue
        earliest, latest = telling.turn.written
        first = earliest if telling.tense == "future" and earliest is not None else EARLIEST
        last = latest if telling.tense != "future" and latest is not None else LATEST
        dating = Dating(Reference("context_date", (Validity(first, last, first, last),), telling.turn.index))
        status = "planned" if telling.tense == "future" else "happened"
        yield _Scored(matcher.score(place), Event(telling, place, dating, status))  # type: ignore[arg-type]


def _is_one_episode(undated: Event, event: Event, matcher: Matcher) -> bool:
    ours, theirs = undated.telling, event.telling
    if ours.tense in ("present", None) and ours.turn.index != theirs.turn.index:
        return True  # it tells of how things stand, and of no event
    if ours.turn.written != theirs.turn.written or abs(ours.turn.index - theirs.turn.index) > _SAME_EPISODE_TURNS:
        return False
    goes_on = ours.subject != "speaker" or not ours.written_words.isdisjoint(words("pointing"))
    goes_on |= ours.written_words.isdisjoint(words("speaker")) or "we" in ours.written_words
    is_a_lead_in = theirs.is_about_the_last or theirs.subject == "thing" or theirs.written_words & words("occasions")
    return ours.said is theirs.said or goes_on or bool(is_a_lead_in) or matcher.own_score(event.place) > _SOME_WORD


def _as_said(event: Event) -> Event:
    turn = event.telling.turn
    first, last = turn.written
    periods = () if first is None or last is None else (Validity(first, last, first, last),)
    reference = Reference("context_date", periods, turn.index, event.telling.text.strip())
    return Event(event.telling, event.place, Dating(reference), "happened")


def _fits_the_time(event: Event, query: EventQuery, asked_on: Day | None, *, wholly: bool = False) -> bool:
    if not event.reference.periods:
        return True
    period = extent(event.reference)
    if query.order == "next" and asked_on is not None and period.latest_end < asked_on:
        return False
    if query.order == "last" and event.status == "planned" and "last" not in event.telling.lemmas:
        return asked_on is None or period.latest_end <= asked_on
    found = [resolve(span, Written(asked_on, asked_on), None, period) for span in query.times]
    asked = [each for each in found if each]
    return all(period.widest.within(each.date) if wholly else meets(event.reference, each.period) for each in asked)


def _in_order(query: EventQuery, rivals: list[_Scored]) -> list[_Scored]:
    placed = [each for each in rivals if each.event.reference.periods]
    if query.order is None or len(placed) < len(rivals):
        return rivals
    told_so = [each for each in rivals if query.order in each.event.telling.lemmas]
    choose = max if query.order == "last" else min
    return told_so or [choose(placed, key=lambda each: extent(each.event.reference))]


def _as_asked(event: Event, query: EventQuery) -> Event:
    """One end of "from 3 to 10 May"."""
    start, end = event.dating.ends
    asks_end = not words("ending").union(("return", "back")).isdisjoint(query.lemmas)
    asks_start = not {"start", "begin", "leave", "depart"}.isdisjoint(query.lemmas)
    day = end if asks_end else start if asks_start else None
    if not (start and end and day):
        return event
    return replace(event, dating=Dating(replace(event.reference, periods=(Validity.exactly(*day),), alternatives=())))


def _merged(events: Sequence[Event]) -> list[Event]:
    """ "Next month" and, later, "two days ago" are one event when the one lies in the other."""

    def narrows(one: Event, other: Event) -> bool:
        if not (one.reference.periods and other.reference.periods) or "called_off" in (one.status, other.status):
            return False
        inner, outer = extent(one.reference).widest, extent(other.reference).widest
        if other.dating.is_vague and not one.dating.is_vague:
            return any(inner.overlaps(days.widest) for days in _possible_days(other))
        return inner != outer and inner.within(outer) and not one.dating.is_vague

    distinct = list(
        {(each.reference.periods, each.reference.alternatives, each.status): each for each in events[::-1]}.values()
    )
    distinct.sort(key={event: at for at, event in enumerate(events)}.__getitem__)
    return [event for event in distinct if not any(narrows(other, event) for other in distinct[:_MOST_RIVALS])]


def _recalled(events: Sequence[Event], likes: Sequence[Event], query: EventQuery) -> Recalled:
    unsettled = next((each for each in events if not each.reference.periods or each.status == "called_off"), None)
    events = [unsettled] if unsettled else events
    return Recalled(
        competing(events[0].reference, [each.reference for each in events[1:]]),
        tuple(dict.fromkeys(map(_quotation, events[:_MOST_RIVALS]))),
        tuple(dict.fromkeys(period for each in likes for period in _possible_days(each))),
        is_called_off=events[0].status == "called_off"
        and not (_asks_for_the_first_plan(query) or "suppose" in query.lemmas),
        wants_a_day=query.wants_a_day,
        likeliest=events[0].dating.likeliest,
        is_of_a_speaker=bool(query.actors),
    )


def _possible_days(event: Event) -> Iterator[Validity]:
    before, after = event.dating.leeway
    for reading in (event.reference, *event.reference.alternatives):
        for period in reading.periods:
            yield Validity.exactly(period.earliest_start - before, period.latest_end + after)


def _quotation(event: Event) -> Quotation:
    telling, periods = event.telling, event.reference.periods
    sentence = " ".join(telling.said.text.split())[:_LONGEST_QUOTATION]
    message = telling.turn.content.strip() if len(telling.turn.content) <= _LONGEST_QUOTATION else sentence
    return Quotation(
        telling.turn.index, telling.speaker, sentence, message, extent(event.reference) if periods else None
    )
