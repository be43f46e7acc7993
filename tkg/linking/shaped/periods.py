"""The words for an edition or an accounting period, and for the unit in which a figure is wanted."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tkg.language.span import Span
from tkg.language.times import TimeContext, find_times
from tkg.language.tokens import tokenize
from tkg.linking.shaped.words import Word, between, singular, words_of
from tkg.model.editions import edition_key
from tkg.model.proposition import Measured
from tkg.model.quantity import SCALES
from tkg.model.timeline import Timeline
from tkg.model.units import NAMES, is_measurement

_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTS.split(" "))}
_PLACES = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "final": 4}
_LENGTHS = {"quarter": 3, "half": 6, "year": 12, "annual": 12, "month": 1}
_MONTHS = r"(?P<months>three|six|nine|twelve|[369]|12)[ -]months?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_ENDED = _pattern(
    rf"\b(?:{_MONTHS}(?: period)?|(?P<unit>quarter|half|year))(?: that)? (?:ended|ending|to)(?: on| in)? "
)
_PART = _pattern(
    rf"\b(?:(?P<letter>[qh])(?P<digit>[1-4])(?!\d)|(?P<quarter>[1-4])q(?![a-eg-z])|first {_MONTHS}"
    rf"|(?P<place>{'|'.join(_PLACES)})[ -](?:fiscal )?(?P<unit>quarter|half)\b)"
)
_FISCAL = _pattern(r"(?<![a-z])(?:fy|fiscal|financial year)(?![a-z])")
_YEAR = _pattern(
    r"(?<![\d.,$])(?P<year>(?:1[89]|20)\d\d)(?![\d%]|[.,]\d)|(?:fy ?'?|[qh]\d ?'|\dq ?'?)(?P<short>\d\d)\b"
)
_LENGTH = _pattern(
    r"\b(?:(quarter|year|month|annual)ly|(annual)|full[ -](year)|(?:latest|recent) (?:\w+ )?(quarter|year))\b"
)
_SEASON = _pattern(r"\b(\d{4})\s?[-–—/]\s?(\d\d|\d{4})\b")
_SHORT_SEASON = _pattern(r"(?<![\d/])(\d\d)[-–/](\d\d)(?= season| campaign)")
_UNIT = _pattern(r"\bin (?=((?:[^\s,?()]+ ?){1,4}))")


class Found(NamedTuple):
    words: list[Word]
    text: str = ""


def measured_period(text: str, words: Sequence[Word], *, has_a_year: bool) -> tuple[Measured, list[Word]]:
    """What the words say of a measure's period. A plain date is left for the time that is meant.

    `has_a_year` says that the last question gave one, as for "And Q2?".
    """
    if (ended := _ENDED.search(text)) and (found := _ending(text, ended)):
        return found[0], between(words, ended.start(), found[1])
    part, fiscal, year, length = (each.search(text) for each in (_PART, _FISCAL, _YEAR, _LENGTH))
    test = Measured(fiscal=bool(fiscal))
    if part and not (year or fiscal or has_a_year) and all(word.span.time for word in between(words, *part.span())):
        return test, []
    if part:
        test = replace(test, months=_part_length(part), part=_part_number(part))
    elif length:
        test = replace(test, months=_LENGTHS[next(filter(None, length.groups())).lower()])
    if len(_YEAR.findall(text)) != 1 or not (part or fiscal or test.months == 12):
        year = None
    if year:
        test = replace(test, year=int(year["year"] or f"20{year['short']}"))
    taken = [word for match in (part, fiscal, year, length) if match for word in between(words, *match.span())]
    return test, [word for word in taken if not word.is_in("latest")]


def _ending(text: str, ended: re.Match[str]) -> tuple[Measured, int] | None:
    tokens = tokenize(text[ended.end() :])
    time = next((each for each in find_times(tokens) if each.first == 0), None)
    found = time.resolve(TimeContext(None, None, "past", None)) if time else None
    if time is None or found is None:
        return None
    months = _number(ended["months"]) if ended["months"] else _LENGTHS[ended["unit"].lower()]
    return Measured(months=months, ending=found.date), ended.end() + tokens[time.stop - 1].end


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else NUMBER_WORDS[word.lower()]


def _part_length(part: re.Match[str]) -> int:
    if part["months"]:
        return _number(part["months"])
    return 6 if (part["letter"] or part["unit"] or "q")[0] in "hH" else 3


def _part_number(part: re.Match[str]) -> int:
    number = _PLACES[part["place"].lower()] if part["place"] else int(part["digit"] or part["quarter"] or 1)
    return min(number, 12 // _part_length(part))


def season_in(text: str, words: Sequence[Word]) -> Found | None:
    """`2022-23`, but not `2010-2015`."""
    for match in _SEASON.finditer(text):
        first, last = edition_key(match[0]).split("-")
        if int(last) == int(first) + 1 and not text[match.end() :].startswith("-"):
            return Found(between(words, *match.span()), match[0])
    for match in _SHORT_SEASON.finditer(text):
        if int(match[2]) == (int(match[1]) + 1) % 100:
            return Found(between(words, *match.span()), f"{19 if int(match[1]) > 50 else 20}{match[1]}-{match[2]}")
    return None


def label_in(text: str, words: Sequence[Word], after: Sequence[Word], timeline: Timeline) -> Found | None:
    """A numeral just after the title's name, as in "Super Bowl LVII", or a label that the timeline has."""
    ends = {word.end for word in after}
    for word in words:
        written, key = text[word.start : word.end], edition_key(word.word)
        is_numeral = (
            key.isdecimal() and len(key) < 4 and (word.word.isdecimal() or written.isupper() or len(written) > 1)
        )
        if is_numeral and word.start - 1 in ends and not (word.span.time and " " in word.span.word):
            return Found([word], written)
    said = f" {' '.join(word.word for word in words)} "
    for label in (label for edition in timeline.editions for label in edition.labels if not label[0].isdigit()):
        if not (key := edition_key(label)).isdecimal() and f" {key} " in said:
            return Found([word for word in words if word.word in key.split()], label)
    return None


def edition_told(spans: Sequence[Span], vocabulary: Collection[str]) -> str | None:
    """The edition in "a quiz on the 83rd Academy Awards", if the words beside it are those of the title."""
    text, words = words_of(spans)
    for before, word in pairwise(words):
        if before.span.ordinal > 1 and singular(word.word) in vocabulary:
            return str(before.span.ordinal)
        written = text[word.start : word.end]
        if before.word in vocabulary and len(written) > 1 and written.isupper() and edition_key(written).isdecimal():
            return written
    season = season_in(text, words)
    return season.text if season else None


def unit_wanted(text: str, words: Sequence[Word]) -> Found | None:
    """ "In USD millions" as "million USD", which follows a bare number."""
    for match in _UNIT.finditer(text):
        scales, units, end = [], [], match.start()
        for part in re.finditer(r"\S+", match[1]):
            key = part[0].lower()
            if key.removesuffix("s") in SCALES:
                scales.append(key.removesuffix("s"))
            elif key in NAMES or key.removesuffix("s") in NAMES or (key.endswith("s") and is_measurement(key)):
                units.append(part[0])
            elif key not in ("of", "us", "current"):
                break
            end = match.start(1) + part.end()
        if scales or units:
            return Found(between(words, match.start(), end), " ".join([*scales[:1], *units[:1]]))
    return None
