"""A war, a crisis or a famous day of the capture as the time: "during the Suez Crisis", "when the Wall fell"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tkg.conversation.events.words import lemmas_of, root
from tkg.conversation.times import competing, periods_beside
from tkg.conversation.word_lists import talk_words
from tkg.graph.keys import name_key
from tkg.graph.periods import tenure_periods
from tkg.language.span import KINDS, NAME, Span, text_of, words_in
from tkg.language.time_clauses import PERIOD_LINKS, Setting
from tkg.language.tokens import tokenize
from tkg.linking.reader import Reader
from tkg.model.dates import Day, is_bounded
from tkg.model.fact import NAMED_PERIOD, Entity
from tkg.model.reference import AnchorKind, Reference
from tkg.model.validity import Validity

_LONGEST_NAME = 12
"""In spans."""
_BY_WORDS: WeakKeyDictionary[Reader, dict[frozenset[str], list[Entity]]] = WeakKeyDictionary()


class PeriodName(NamedTuple):
    start: int
    stop: int
    """Places among the spans."""
    periods: Sequence[Entity]


def period_names(reader: Reader, spans: Sequence[Span]) -> Iterator[PeriodName]:
    at = 0
    while at < len(spans):
        found = _name_at(reader, spans, at) if _may_open_a_name(spans, at) else None
        if found:
            yield found
        at = found.stop if found else at + 1


def _may_open_a_name(spans: Sequence[Span], at: int) -> bool:
    span = spans[at]
    if at == 0 or span.has("name", "time") or span.source[span.start].isupper():
        return True
    return spans[at - 1].word.endswith("the") or spans[at - 1].has("during", "about", "link")


def _name_at(reader: Reader, spans: Sequence[Span], at: int) -> PeriodName | None:
    first, found = spans[at], None
    if not (first.has("name", "unread", "time", "ordinal", "role", *KINDS) or first.source[first.start].isupper()):
        return None
    for stop in range(at + 1, min(at + _LONGEST_NAME, len(spans)) + 1):
        last = spans[stop - 1]
        if last.source is not first.source or last.meaning:
            break
        key = name_key(text_of(spans[at:stop]))
        # One word in small letters, such as "prohibition", is an ordinary noun unless a time is plainly meant.
        is_a_name = " " in key or not first.text.islower() or any(s.has("during") for s in spans[max(at - 2, 0) : at])
        if is_a_name and not last.has("mark") and (periods := reader.graph.store.periods_named(key)):
            found = PeriodName(at, stop, periods)
        if not reader.names.continues(key):
            break
    return found


def with_periods_joined(reader: Reader, spans: Sequence[Span]) -> Sequence[Span]:
    """After "in" or "before", a period's name becomes one span, so that the clause can be cut there."""
    for at in reversed(range(len(spans) - 1)):
        start = _after_edge_words(spans, at + 1) if spans[at].word in PERIOD_LINKS else len(spans)
        name = _name_at(reader, spans, start) if start < len(spans) else None
        if name is None:
            continue
        words = spans[name.start : name.stop]
        may_be_no_time = start == at + 1 and spans[at].has("link") and words_in(words).isdisjoint(talk_words("event"))
        if spans[at].word == "on":  # "on D-Day" is a time, and "on the Cold War" a subject
            may_be_no_time = not all(_is_one_day(reader, period) for period in name.periods)
        is_a_clause = any(span.has("be") for span in words)  # "after JFK was shot" may ask for his successor
        if not (may_be_no_time or is_a_clause or (len(words) == 1 and words[0].entities)):
            text = text_of(words)
            joined = Span(words[0].source, words[0].start, words[-1].end, name_key(text), NAME, entities=name.periods)
            spans = [*spans[: name.start], joined, *spans[name.stop :]]
    return spans


def _is_one_day(reader: Reader, period: Entity) -> bool:
    timeline = reader.graph.timeline(period.id, NAMED_PERIOD)
    return timeline is not None and all(len(set(term.validity)) == 1 for term in timeline.terms)


def _after_edge_words(spans: Sequence[Span], at: int) -> int:
    """Past "the", or "the end of the"."""
    passed = talk_words("period_start") | talk_words("period_end") | talk_words("period_middle") | {"the", "of"}
    stop = next((i for i in range(at, len(spans)) if not passed.issuperset(spans[i].word.split())), len(spans))
    return stop if stop == at or spans[stop - 1].word.rpartition(" ")[2] in ("the", "of") else at


def period_reference(
    reader: Reader, setting: Setting, kind: AnchorKind, turn: int | None, until: Day | None
) -> Reference | None:
    """None unless the setting is a named period and no more, or one of its ends."""
    name = next(period_names(reader, setting.spans), None)
    rest = words_in([*setting.spans[: name.start], *setting.spans[name.stop :]]) if name else set()
    edges = talk_words("period_start") | talk_words("period_end") | talk_words("period_middle")
    if name and rest <= edges | talk_words("period_padding"):
        periods = name.periods
    else:
        periods, rest = _told_as_a_clause(reader, setting.spans), set()
    return reference_to(reader, periods, Reference(kind, (), turn, setting.text), until, rest, setting.side)


def reference_to(
    reader: Reader, periods: Sequence[Entity], unplaced: Reference, until: Day | None, around: set[str], side: str
) -> Reference | None:
    """`around` are the words beside the name, which may pick its start or its end. Namesakes are rival readings."""
    at_start, at_end = (not around.isdisjoint(talk_words(kind)) for kind in ("period_start", "period_end"))
    readings: list[tuple[Validity, ...]] = []
    for period in periods:
        timeline = reader.graph.timeline(period.id, NAMED_PERIOD)
        if timeline is None:
            continue
        if side != "during" or at_start or at_end:
            is_first_day = at_start or (side == "before" and not at_end)
            days = [term.validity.start if is_first_day else term.validity.end for term in timeline.terms]
            readings += periods_beside([day for day in days if all(map(is_bounded, day))], side)
            continue
        whole = tenure_periods(timeline, timeline.terms, until) or tenure_periods(timeline, timeline.terms, None)
        is_some_day = not around.isdisjoint(talk_words("period_middle"))
        readings.append(tuple(Validity.between(each.widest, each.widest) for each in whole) if is_some_day else whole)
    kind, turn, text = unplaced.kind, unplaced.turn, unplaced.text
    found = [Reference(kind, each, turn, text, from_tenure=True) for each in readings if each]
    return competing(found[0], found[1:]) if found else None


def _told_as_a_clause(reader: Reader, spans: Sequence[Span]) -> Sequence[Entity]:
    """ "Pearl Harbor was attacked" has the words of "Attack on Pearl Harbor"."""
    if not any(span.is_name for span in spans) or any(span.has("not", "i") for span in spans):
        return []
    if (by_words := _BY_WORDS.get(reader)) is None:
        by_words = {}
        for period in reader.graph.store.periods():
            for words in {_roots(name) for name in reader.graph.store.names(period.id)}:
                by_words.setdefault(words, []).append(period)
        _BY_WORDS[reader] = by_words
    return by_words.get(_roots(text_of(spans)), [])


def _roots(text: str) -> frozenset[str]:
    return frozenset(root(each) for each in lemmas_of(tokenize(text)))
