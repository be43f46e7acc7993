"""Dated events that a user told of, to be asked back ("When did I …?") or pointed at ("when he left")."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from tkg.conversation.other_events import may_be_another
from tkg.conversation.times import competing
from tkg.language.lexicon import stems
from tkg.language.span import Span, first_with, words_in
from tkg.language.time_clauses import asks_when
from tkg.model.reference import Reference

_CONTENT = (
    "against",
    "taking",
    "unread",
    "name",
    "role",
    "start",
    "end",
    "study",
    "come",
    "thing_kind",
    "organisation_kind",
    "place_kind",
    "person_kind",
)
_CLAUSE_ENDS = frozenset(",;:—")
_SEGMENT_ENDS = frozenset({",", ";", "and", "but", "so", "then", "while"})


class Event(NamedTuple):
    reference: Reference
    words: frozenset[str]
    borrowed: frozenset[str]
    """Those of the sentence before, when this one tells of "it"."""
    names: frozenset[str]
    corrects: bool
    is_own_event: bool
    """ "She was born in 1961" borrows only who she is, and does not date what the sentence before told of."""
    spans: Sequence[Span]
    """All that was said of it."""
    is_ahead: bool
    """It was still to come when it was told."""
    is_sequel: bool
    """It has no subject of its own, and goes on from the event before."""


def words_of(spans: Sequence[Span]) -> frozenset[str]:
    """What an event is known by. Verbs that merely ask it back are left out."""
    telling = (s for s in spans if s.has(*_CONTENT) and not s.has("asked_back", "pronoun", "moved", "embeds", "date"))
    first_days = ["start" for one, other in pairwise(spans) if one.ordinal == 1 and other.word == "day"]
    words = (word for span in telling for word in span.word.split() if len(word) > 2 or word.isdigit())
    return frozenset(stems(first_days) | stems(words))


def names_in(spans: Sequence[Span]) -> frozenset[str]:
    return frozenset(span.word for span in spans if span.is_name and not span.has("pronoun"))


def segments(spans: Sequence[Span], times: Sequence[Span]) -> Iterator[Sequence[Span]]:
    """For each time, the part of the sentence that it dates."""
    start = 0
    for time, following in pairwise(times):
        at, next_at = spans.index(time), spans.index(following)
        stop = next((i for i in range(at + 1, next_at) if spans[i].word in _SEGMENT_ENDS), at + 1)
        yield spans[start:stop]
        start = stop
    yield spans[start:]


def find_event(events: Sequence[Event], spans: Sequence[Span]) -> Reference | None:
    """The date of the event that these words tell of. Events that fit equally well are alternatives."""
    words, names = words_of(spans), stems(" ".join(names_in(spans)).split()) & words_of(spans)
    if not words:
        weak = stems(span.word for span in spans if span.has("asked_back"))  # "our visit"
        if fitting := [event for event in events if weak & stems(words_in(event.spans))]:
            return _agreed(fitting)
        return _agreed(events) if first_with(spans, "it", "he", "when", "date") else None
    fits = [len(words & (event.words | event.borrowed)) for event in events]
    best = max(fits, default=0)
    if not best:
        # "The date of the accident" may be the only event so far, told in other words.
        is_only_one = all(event.corrects for event in events[1:])
        return _agreed(events) if is_only_one and len(words) == 1 and not names and first_with(spans, "date") else None
    if len(words) - best > _words_that_may_differ(spans, best):
        return None
    fitting = [e for e, fit in zip(events, fits, strict=True) if fit == best and names <= e.words | e.borrowed]
    fitting = [event for event in fitting if event.corrects or words & event.words] or [
        event for event in fitting if not event.is_own_event
    ]
    if first_with(spans, "i") and not names:
        fitting = [event for event in fitting if event.corrects or not event.names] or fitting
    if not fitting or may_be_another(spans, fitting[-1].spans, is_ahead=fitting[-1].is_ahead):
        return None
    # "… and come back on Friday", "the second one is on Friday" and "it came today" may be the event meant.
    after = events[events.index(fitting[-1]) + 1 :]
    is_exact = len(words) == best and _is_told(spans, fitting)
    rivals = [each for each in after if each.is_sequel and not (is_exact and _is_apart(each, fitting[-1]))]
    return _agreed([*fitting, *rivals] if any(each.corrects for each in rivals) else [*rivals, *fitting])


def _is_apart(later: Event, event: Event) -> bool:
    """ "… and the party is on Friday" and "She was born in 1961" tell of something else."""
    is_same_sentence = later.spans[0].source is event.spans[0].source and later.spans[0].start - event.spans[-1].end < 3
    return later.is_own_event or (is_same_sentence and bool(later.words))


def _is_told(spans: Sequence[Span], events: Sequence[Event]) -> bool:
    """Whether the question's verb, if it has one, was used of these events."""
    verbs = [span for span in spans if span.word in ("get", "go", "come")]
    return stems(words_in(verbs)) <= stems(words_in(span for event in events for span in event.spans))


def event_asked_back(
    events: Sequence[Event], earlier: Sequence[Sequence[Span]], question: Sequence[Span]
) -> Reference | None:
    """`earlier` are the message's other sentences: "They ask about my trip. What was the date?"."""
    asking = next((spans for spans in (question, *reversed(earlier)) if _date_word(spans) is not None), None)
    if asking is None or first_with(question, "who", "where") or first_with(asking, "before", "after"):
        return None  # "What date is two weeks after my exam?" asks for another day
    at = _date_word(asking) or 0
    if any(span.time and not (span.time.is_present and place < at) for place, span in enumerate(asking)):
        return None
    if asking is not question and first_with(question, "what", "why") and words_of(question):
        return None
    stop = next((i for i in range(at + 1, len(asking)) if asking[i].word in _CLAUSE_ENDS), len(asking))
    start = max((i + 1 for i in range(at) if asking[i].word in _CLAUSE_ENDS), default=0)
    for spans in (asking[at:stop], asking[start:stop]):
        if words_of(spans):
            return find_event(events, spans)
    return find_event(events, [*chain(*earlier), *question]) or find_event(events, asking[at:stop])


def _date_word(spans: Sequence[Span]) -> int | None:
    for at, span in enumerate(spans):
        is_embedded = first_with(spans[max(at - 2, 0) : at], "embeds", "date")
        if span.has("date") or (span.has("when") and (is_embedded or not span.has("during") or asks_when(spans, at))):
            return at
    return None


def _words_that_may_differ(spans: Sequence[Span], shared: int) -> int:
    """ "I read about Berlin" does not date "the fall of the Berlin Wall"; one's own doings are put more freely."""
    if first_with(spans, "i", "he", "his"):
        return shared
    return shared // 2 if first_with(spans, "name", "start", "end") else max(shared // 2, 1)


def _agreed(events: Sequence[Event]) -> Reference | None:
    last_correction = max((at for at, event in enumerate(events) if event.corrects), default=0)
    standing = [event.reference for event in events[last_correction:]]
    return competing(standing[-1], standing[:-1]) if standing else None
