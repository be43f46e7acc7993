"""The times that a statement gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tkg.conversation.clock import Written
from tkg.conversation.frame.setting import is_pretence
from tkg.conversation.frame.state import State
from tkg.conversation.named_periods import period_names, period_reference, reference_to
from tkg.conversation.referents import Utterance
from tkg.conversation.tenures import setting_reference
from tkg.conversation.times import as_reference, competing, extent, meets, resolve
from tkg.language.span import Span, first_with, text_of, words_in
from tkg.language.time_clauses import Setting, take_settings
from tkg.language.times import ResolvedTime
from tkg.model.dates import PartialDate, civil
from tkg.model.reference import Reference
from tkg.model.validity import Validity

BARE_WORDS = ("time", "filler", "link", "mark", "correction", "ellipsis", "it", "be", "not", "no", "pretend", "reality")
"""A sentence of only these is little but a time."""

_SHORTEST_MONTH = 28
_EDGE_WORDS = 4
"""How far from a period's name "the end of" may stand."""
_MOVING = frozenset({"moved", "pushed", "bumped", "shifted", "changed", "switched", "brought"})
_DAY_OF_MONTH = re.compile(r"(?:the )?(\d\d?)(?:st|nd|rd|th)")


def told_dates(state: State, utterance: Utterance) -> list[tuple[Span, Reference]]:
    """Each date of a sentence. One that cannot be placed has no periods."""
    found: list[tuple[Span, Reference]] = []
    spans = utterance.sentence.spans
    if not any(span.time or span.ordinal for span in spans):
        return found
    earlier = extent(latest) if (latest := state.latest) else None
    is_game = state.frame is not None and (is_pretence(spans) or all(span.has(*BARE_WORDS) for span in spans))
    written = state.today(utterance.turn) if is_game else state.clock.of_turn(utterance.turn)
    for at, span in enumerate(spans):
        if first_with(spans[max(at - 2, 0) : at], "not"):
            continue
        if earlier and (day := _corrected_day(spans, at, earlier)):
            found.append((span, Reference("context_date", (day,), utterance.turn, span.text)))
            continue
        if not span.time:
            continue
        if span.time.is_present and span.word != "today":
            continue
        # "It is on 5 May" tells of what is to come, and so does the correction of a date to come.
        is_coming = (span.direction == "present" and first_with(spans, "present")) or (
            earlier
            and written.latest
            and earlier.latest_end >= written.latest
            and (_corrects(spans) or any(map(_points_back, spans)))
        )
        is_coming = is_coming or (span.word.startswith("in ") and spans[0].word == "got")  # "got an exam in 9 days"
        directed = replace(span, direction="future") if is_coming else span
        resolved = resolve(directed, written, earlier, earlier if is_game else None)
        if resolved:
            reference = as_reference(resolved, "context_date", utterance.turn, span.text)
            if earlier and (inside := _month_inside(span, written, earlier)):
                reference = competing(reference, [as_reference(inside, "context_date", utterance.turn, span.text)])
            if found and earlier and ":" in (each.word for each in spans[spans.index(found[-1][0]) : at]):
                # In 'her email of 2 May: "see you tomorrow"', the words count from the email's day.
                quoted = resolve(directed, Written(*earlier.widest), earlier)
                others = [as_reference(quoted, "context_date", utterance.turn, span.text)] if quoted else []
                reference = competing(reference, others)
            found.append((span, reference))
            earlier = resolved.period
        else:
            found.append((span, Reference("context_date", (), utterance.turn, span.text)))
    return found


def _month_inside(span: Span, written: Written, earlier: Validity) -> ResolvedTime | None:
    """After "the tapes are from 2006", "they were made in March" may be in that year."""
    is_month = span.time and span.time.is_bare and not any(char.isdigit() for char in span.word)
    inside = resolve(span, written, earlier, earlier) if is_month and span.direction != "future" else None
    if inside is None or inside.date.last - inside.date.first < _SHORTEST_MONTH - 1:
        return None
    return inside if earlier.certainly_covers(*inside.date) else None


def _corrects(spans: Sequence[Span]) -> bool:
    """ "Sorry, I meant Friday", "They pushed the visit back to Friday"."""
    moves = any(span.word in _MOVING for span in spans)
    to_a_time = any(link.word in ("to", "until", "till") and span.time for link, span in pairwise(spans))
    is_now = any(one.word == "now" and other.time and not other.time.is_present for one, other in pairwise(spans))
    return (
        is_now
        or (moves and (to_a_time or any(span.ordinal for span in spans[-1:])))
        or first_with(spans, "correction", "moved") is not None
    )


def _corrected_day(spans: Sequence[Span], at: int, earlier: Validity) -> Validity | None:
    """ "It has moved to the 17th" stays in the month of the date that it replaces."""
    number = _DAY_OF_MONTH.fullmatch(spans[at].text)
    is_alone = not first_with(spans[at + 1 : at + 2], "unread", "role", "name")
    if not (number and is_alone and _corrects(spans)):
        return None
    month = PartialDate.of(*civil(earlier.earliest_start)[:2])
    day = month.first + int(number[1]) - 1
    return Validity.exactly(day, day) if month.first <= day <= month.last else None


def told_settings(state: State, utterance: Utterance) -> list[tuple[Span, Reference]]:
    """The facts and named periods that give a sentence a time, each with the word at which it begins."""
    reader, turn, spans = state.reader, utterance.turn, utterance.sentence.spans
    until = state.clock.of_turn(turn).latest
    found: list[tuple[Span, Reference]] = []
    placed: set[Span] = set()
    for setting in take_settings(spans, in_talk=True)[1]:
        if reference := setting_reference(reader, setting, utterance.referents, "context_fact", turn, until):
            found.append((setting.opener, reference))
            placed.update(setting.spans)
        elif first_with(setting.spans, "era", "thing_kind") and not first_with(setting.spans, "i"):
            found.append((setting.opener, Reference("context_fact", (), turn, setting.text)))
    for start, stop, periods in period_names(reader, spans):
        lead = spans[max(start - _EDGE_WORDS, 0) : start]
        side = next((each.word for each in lead[-2:] if each.word in ("before", "after")), "during")
        around = words_in(lead) if "of" in words_in(lead[-2:]) else words_in(spans[stop : stop + _EDGE_WORDS - 1])
        unplaced = Reference("context_fact", (), turn, text_of(spans[start:stop]))
        reference = None if spans[start] in placed else reference_to(reader, periods, unplaced, until, around, side)
        if reference and not _is_only_background(state, utterance, reference):
            found.append((spans[start], reference))
    if not found and is_pretence(spans):  # "Pretend that the Berlin Wall has just fallen"
        at = max(at for at, span in enumerate(spans) if span.has("pretend"))
        supposed = Setting("during", spans[at], spans[at + 1 :])
        if reference := period_reference(reader, supposed, "context_fact", turn, until):
            found.append((spans[at + 1], reference))
    return [(span, reference) for span, reference in found if reference.periods] or found


def _is_only_background(state: State, utterance: Utterance, period: Reference) -> bool:
    """After "it's 1962", or beside it, "the Cold War" adds nothing to the time."""
    dates = [each for span, each in told_dates(state, utterance) if span.text not in (period.text or "")]
    frame = state.frame.reference if state.frame else None
    known = [extent(each) for each in (*dates, state.latest, frame) if each and each.periods]
    first, last = extent(period).widest
    return any(meets(period, each) and each.latest_end - each.earliest_start < last - first for each in known)


def _points_back(span: Span) -> bool:
    return span.word in ("again", "it", "me", "us", "one") or (span.word.startswith("re") and span.word.endswith("ed"))
