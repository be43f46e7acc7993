"""The days that a telling gives its event, counted from the day of its own message."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tkg.conversation.clock import Written
from tkg.conversation.events.tellings import Telling
from tkg.conversation.events.words import words
from tkg.conversation.times import as_reference, competing, extent, resolve
from tkg.language.span import Span
from tkg.language.tense import Tense
from tkg.language.times import ResolvedTime, TimeContext, find_times
from tkg.language.tokens import tokenize
from tkg.model.dates import Day, PartialDate, civil
from tkg.model.reference import Reference
from tkg.model.validity import Validity

_LENGTH = r"(?:\w+ |a (?:few|couple(?: of)?) )(?:day|week|month|year)s?"
_LASTED = re.compile(rf"(?:['’]ve|\b(?:have|has|ive|been))\b.{{0,80}}?\b(for (?:about |around )?({_LENGTH}))\b", re.I)
_SHIFTED_BY = re.compile(rf"\b(?:back|forward|by|up|another|postponed|delayed) (?:by )?({_LENGTH})\b", re.I)
_DAY_OF_MONTH = re.compile(r"\bthe (\d\d?)(?:st|nd|rd|th)\b(?! [a-z]{4})")
_LATELY = re.compile(r"\b(?:just|recently)\b", re.I)
_GOING_ON = re.compile(
    r"\b(?:i['’]?m|i am|we['’]re|we are) (?:\w+ )?(?:(?P<place>(?:at|on) (?:a|an|the|my) )|\w+ing\b)", re.IGNORECASE
)
_DAYS_BACK = {"just": 4, "recently": 14}
_ABOUT, _A_STAY = 31, 7
_PRESENT_DAY = ("today", "right now", "just now")
_ROUNDING = {"week": 3, "weekend": 0, "month": 15, "year": 183}
_COUNTED = re.compile(r"\b(week|month|year)s? (?:ago|back|from now)$|^in .*\b(week|month|year)s?$")
_LATELY_AT_MOST = 120


class Dating(NamedTuple):
    reference: Reference
    """With no periods when its message has no day to count from."""
    leeway: tuple[int, int] = (0, 0)
    """The days before and after it that the speaker may have meant too, as people round. They refute nothing."""
    ends: tuple[PartialDate | None, PartialDate | None] = (None, None)
    """Of a range, "since" or "until"."""
    is_vague: bool = False
    """No date is given, only "just", "recently", or that it is going on."""
    likeliest: Day | None = None
    """The very day that "a year ago" or "just" comes to. It and its month are right answers, though more is meant."""


def datings_of(telling: Telling, earlier: Validity | None, *, revises: bool) -> list[Dating]:
    """`earlier` is the time that it revises, or else the last one of its turn."""
    written, turn = telling.turn.written, telling.turn.index
    found = []
    for span in telling.times:
        if span.time and (not span.time.is_present or span.word in _PRESENT_DAY):
            found.append(_written_dating(telling, span, earlier, revises=revises))
            earlier = extent(found[-1].reference) if found[-1].reference.periods and not revises else earlier
    if found:
        return found[-1:] if revises else found
    if revises:
        return list(_revised(telling, earlier)) if earlier else []
    if telling.said.setting and telling.said.setting.text and telling.lemmas:
        return [Dating(telling.said.setting)]
    if (lasted := _LASTED.search(telling.text)) and (began := _in_words(f"{lasted[2]} ago", written, None)):
        slack = _rounding(f"{lasted[2]} ago".lower())
        return [
            Dating(
                as_reference(began, "context_date", turn, lasted[1]),
                (slack, slack),
                (began.date, None),
                likeliest=_to_the_day(f"{lasted[2]} ago", written),
            )
        ]
    return [*_lately(telling), *_under_way(telling)]


def _written_dating(telling: Telling, span: Span, earlier: Validity | None, *, revises: bool) -> Dating:
    written, turn = telling.turn.written, telling.turn.index
    direction = _direction(telling, span, earlier if revises else None)
    about = _ABOUT if span.has("approximate") else 0
    span = replace(span, direction=direction, cues=span.cues - {"approximate"})  # the leeway allows for "about"
    resolved = resolve(span, written, earlier)
    if resolved is None:
        return Dating(Reference("context_date", (), turn, span.text))
    if revises and resolved.start and resolved.end:  # "moved from Monday to Friday"
        resolved = ResolvedTime(Validity.exactly(*resolved.end))
    elif resolved.start and not resolved.end and span.time and span.time.shape == "since":
        resolved = resolved._replace(period=Validity.exactly(*resolved.start))
    elif resolved.end and not resolved.start and span.time and span.time.shape == "until":
        resolved = resolved._replace(period=Validity.exactly(*resolved.end))
    reference = as_reference(resolved, "context_date", turn, span.text)
    if earlier and not revises:
        reference = competing(reference, list(_readings_from(earlier, telling, span)))
    if span.direction == "past" == telling.tense and written.latest is not None:  # "We tried it this weekend"
        gone = (each for each in reference.alternatives if each.periods[0].earliest_start <= written.latest)
        reference = replace(reference, alternatives=tuple(gone))
    slack = max(_rounding(span.word), about)
    # "Last week" may be any of the last seven days.
    since = written.latest - resolved.date.last if span.word.endswith("last week") and written.latest else 0
    return Dating(
        reference,
        (slack, max(slack, since - 1)),
        (resolved.start, resolved.end),
        likeliest=_to_the_day(span.word, written),
    )


def _direction(telling: Telling, span: Span, revised: Validity | None) -> Tense:
    """Which way a bare date points, where the verb alone would mislead."""
    today, said = telling.turn.written.latest, telling.said
    if revised and today is not None and revised.latest_end >= today:
        return "future"
    follows_for = said.text[: span.start - said.offset].lower().split()[-1:] == ["for"]
    if follows_for and not words("arranging").union(words("putting_off")).isdisjoint(telling.lemmas):
        return "future"  # "I booked it for Friday"
    if telling.tense == "past" and telling.predicate in words("unchanging") and span.direction == "present":
        return "past"
    if "supposed" in telling.written_words:
        return "present"
    # "It is on 5 May" tells of what is to come, and so does "got an exam in 9 days".
    is_coming = span.direction == "present" and telling.tense == "present"
    return "future" if is_coming or (span.word.startswith("in ") and telling.predicate == "get") else span.direction


def _readings_from(earlier: Validity, telling: Telling, span: Span) -> Iterator[Reference]:
    """In 'her email of 2 May: "see you tomorrow"' the words count from that day, and "in March" may lie in 2006."""
    said, found = telling.said, None
    before = said.text[: span.start - said.offset]
    if ":" in before and said.times[0].start - said.offset < before.rindex(":"):
        found = resolve(span, Written(*earlier.widest), earlier)
    elif span.time and span.time.is_bare and span.direction != "future" and earlier.latest_end - earlier[0] > 300:
        found = resolve(span, telling.turn.written, earlier, earlier)
    if found:
        yield as_reference(found, "context_date", telling.turn.index, span.text)


def _to_the_day(text: str, written: Written) -> Day | None:
    found = _in_words(f"exactly {text}", written, None) if text.endswith(("year ago", "years ago")) else None
    return found.date.first if found and found.date.first == found.date.last else None


def _rounding(text: str) -> int:
    counted = _COUNTED.search(text)
    return _ROUNDING[counted[1] or counted[2]] if counted else 0


def _revised(telling: Telling, earlier: Validity) -> Iterator[Dating]:
    """ "To the 17th" stays in the month of the date that it replaces, and "back a week" counts from that date."""
    turn = telling.turn.index
    if number := _DAY_OF_MONTH.search(telling.text):
        month = PartialDate.of(*civil(earlier.earliest_start)[:2])
        day = month.first + int(number[1]) - 1
        is_gone = telling.turn.written.latest is not None and day < telling.turn.written.latest <= earlier.latest_end
        if month.first <= day <= month.last and not is_gone:
            yield Dating(Reference("context_date", (Validity.exactly(day, day),), turn, number[0]))
    elif shift := _SHIFTED_BY.search(telling.text):
        sides = _sides(telling, shift[0].lower().split()[0])
        shifted = [_in_words(f"{shift[1]} {side}", telling.turn.written, earlier) for side in sides]
        readings = [as_reference(each, "context_date", turn, shift[0]) for each in shifted if each]
        if readings:
            yield Dating(competing(readings[0], readings[1:]))


def _sides(telling: Telling, particle: str) -> list[str]:
    """ "Moved by a week" does not say which way, and people differ on "moved forward"."""
    written = telling.written_words
    if particle == "up" or "earlier" in written or {"brought", "forward"} <= written:
        return ["earlier"]
    is_later = "back" in written or "later" in written or not words("putting_off").isdisjoint(telling.lemmas)
    return ["later"] if is_later and "reschedule" not in telling.lemmas else ["later", "earlier"]


def _lately(telling: Telling) -> Iterator[Dating]:
    earliest, latest = telling.turn.written
    word = _LATELY.search(telling.text) if telling.tense == "past" else None
    if word and earliest is not None and latest is not None:
        first = earliest - _DAYS_BACK[word[0].lower()]
        period = Validity(first, latest, first, latest)
        reference = Reference("context_date", (period,), telling.turn.index, word[0])
        said_on = latest if earliest == latest and word[0].lower() == "just" else None
        yield Dating(reference, (_LATELY_AT_MOST, 0), is_vague=True, likeliest=said_on)


def _under_way(telling: Telling) -> Iterator[Dating]:
    """ "I'm on a walk" and "I'm reading it now" hold on the day of their message, and perhaps for a while around it."""
    earliest, latest = telling.turn.written
    found = _GOING_ON.search(telling.text) if telling.tense == "present" else None
    if found and earliest is not None and latest is not None and (found["place"] or telling.times):
        period = Validity(earliest, latest, earliest, latest)
        reference = Reference("context_date", (period,), telling.turn.index, telling.text.strip())
        leeway = _A_STAY if found["place"] else _ABOUT
        yield Dating(reference, (leeway, leeway), is_vague=True)


def _in_words(text: str, written: Written, earlier: Validity | None) -> ResolvedTime | None:
    found = find_times(tokenize(text))
    today = written.latest if written.earliest == written.latest else None
    return found[0].resolve(TimeContext(today, earlier, "past")) if found else None
