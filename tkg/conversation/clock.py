"""When the question was asked, and when each message was written."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tkg.conversation.voices import Voices, voices_in
from tkg.language.sentences import Sentence
from tkg.language.times import TimeContext
from tkg.linking.reader import Reader
from tkg.model.case import Message
from tkg.model.dates import Day
from tkg.model.finding import Undecided
from tkg.model.instant import Instant

_MAY_GIVE_THE_DATE = re.compile(r"^(?=.*\d).*\b(?:today|date|it|now|current).*$", re.IGNORECASE | re.MULTILINE)
_SAYS_TODAY = re.compile(r"^\W*(?:the )?(?:today|current (?:date|time))", re.IGNORECASE)
"""It may follow a list of memories with nothing to part it from them."""


class Written(NamedTuple):
    """The days between which a message was written. Either may be unknown."""

    earliest: Day | None
    latest: Day | None


class Clock(NamedTuple):
    asked_at: Instant | None
    written: Sequence[Written]
    """For each message."""

    @property
    def asked_on(self) -> Day | None:
        return self.asked_at.day if self.asked_at else None

    def of_turn(self, turn: int | None) -> Written:
        return Written(self.asked_on, self.asked_on) if turn is None else self.written[turn]


def read_clock(reader: Reader, messages: Sequence[Message], asked_at: str | None, today: Instant | None) -> Clock:
    instants = {stamp: Instant.read(stamp) for stamp in {message.timestamp for message in messages} if stamp}
    stamps = [instants.get(message.timestamp or "") for message in messages]
    question_turn = max(
        (turn for turn, message in enumerate(messages) if message.role == "user"), default=len(messages)
    )
    asked = (
        (Instant.read(asked_at) if asked_at else None)
        or next(iter(stamps[question_turn : question_turn + 1]), None)
        or _date_in_system_message(reader, messages)
        or today
    )
    for turn, stamp in enumerate(stamps[:question_turn]):
        if stamp and asked and stamp.is_after(asked):
            problem = (
                f"Message {turn} is stamped {stamp.iso}, after the question time {asked.iso}; correct one of them."
            )
            raise Undecided("lookahead", problem)
    asked_on = asked.day if asked else None
    days = [stamp.day if stamp else None for stamp in stamps]
    if question_turn < len(days) and days[question_turn] is None:
        if not any(days):
            return Clock(asked, [Written(asked_on, asked_on)] * len(messages))
        days[question_turn] = asked_on
    elif not any(days):
        return Clock(asked, [Written(asked_on, asked_on)] * len(messages))
    earliest, latest = _carried(days, None), _carried(days[::-1], asked_on)[::-1]
    written = [Written(*bounds) for bounds in zip(earliest, latest, strict=True)]
    if asked_at and question_turn < len(days):
        written[question_turn] = Written(asked_on, asked_on)
    return Clock(asked, written)


def _carried(days: Sequence[Day | None], last: Day | None) -> list[Day | None]:
    return [last := day if day is not None else last for day in days]


def _date_in_system_message(reader: Reader, messages: Sequence[Message]) -> Instant | None:
    for message in reversed(messages):
        voices = voices_in(message) if message.role == "system" else Voices("", [])
        for line in _MAY_GIVE_THE_DATE.finditer(voices.text):
            is_own = not voices.brought_at(line.start()) or _SAYS_TODAY.search(line[0])
            if is_own and (found := next(filter(None, map(date_given, reader.sentences(line[0]))), None)):
                return found
    return None


def date_given(sentence: Sentence) -> Instant | None:
    """The day in "Today is 1 May 2018" or "Current date: 2018-05-01"; not in "Pretend that today is …"."""
    says_today = sentence.spans[0].word in ("date", "it")
    for span in () if sentence.has("pretend") else sentence.spans:
        says_today = says_today or span.has("today") or bool(span.time and span.time.is_present)
        found = span.time.resolve(TimeContext(None)) if span.time and says_today else None
        if found and found.date.first == found.date.last and not found.alternatives:
            return Instant(found.date.first)
    return None
