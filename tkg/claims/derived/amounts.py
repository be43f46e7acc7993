"""Stated lengths of time and counts: "nearly eight years", "two and a half years", "at least twice"."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tkg.language.lemmas import lemma
from tkg.language.patterns import deferred
from tkg.language.span import Span, first_with
from tkg.linking.shaped.periods import NUMBER_WORDS
from tkg.model.dates import LATEST
from tkg.model.derived import Stated

YEAR = 365.2425
DAYS_IN = {"day": 1, "week": 7, "month": YEAR / 12, "year": YEAR, "decade": 10 * YEAR, "century": 100 * YEAR}

Bound = Literal["plain", "exactly", "about", "over", "just_over", "least", "under", "nearly", "most"]
_BOUNDS: dict[Bound, str] = {
    "just_over": "(?:just|slightly|a little|a bit) (?:over|more than|longer than)",
    "nearly": "nearly|almost|close to|not quite|(?:just|slightly|a little|a bit) (?:under|less than|short of|shy of)",
    "most": "at most|no more than|no longer than|not more than|up to",
    "least": "at least|no less than|no fewer than|not less than",
    "over": "(?:well )?over|more than|longer than|older than|upwards of|in excess of",
    "under": "(?:well )?under|less than|fewer than|younger than|shorter than",
    "about": "about|around|roughly|approximately|approx\\.?|some|circa|~",
    "exactly": "exactly|precisely",
}
_TENS = {
    word: 10 * at
    for at, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
}
_WORDS = {**NUMBER_WORDS, **_TENS, "dozen": 12, "single": 1, "once": 1, "twice": 2, "thrice": 3}
_SPELT = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_NUMBER = (
    rf"(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,6}}(?:\.\d{{1,3}})?|(?:{'|'.join(_TENS)})(?:[- ](?:{_SPELT}))?|{_SPELT}"
    r"|a dozen|(?:a )?single)"
)
_HALF = r"[- ]and[- ]a[- ]half|\s?½"
_BOUND = "(?:(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _BOUNDS.items()) + r")\s?)?"
_UNIT = "day|week|month|year|yr|decade|century|centurie"
_PART = (
    rf"(?:(?:({_NUMBER}|an?)({_HALF})?|(half an?))[- ](?:full |whole |consecutive |straight )?({_UNIT})s?\b({_HALF})?)"
)
_OR_MORE = r"(?P<or_more> or (?:more|longer|older)|\+)?(?P<or_less> or (?:less|fewer|younger))?(?P<or_so> or so)?"
_START = r"(?<![\w.,-])"
_PARTS = deferred(_PART, re.IGNORECASE)
_LENGTH = deferred(rf"{_START}{_BOUND}(?P<parts>{_PART}(?:,? (?:and )?{_PART}){{0,2}}){_OR_MORE}", re.IGNORECASE)
_COUNT = deferred(rf"{_START}{_BOUND}(?P<number>{_NUMBER}|once|twice|thrice)(?![\w]|[.,]\d){_OR_MORE}", re.IGNORECASE)
_A_RANGE = deferred(
    rf"{_NUMBER}\s?(?:-|–|to|or)\s?$|\bbetween \S+ and $|\b(?:hundred|thousand)(?: and)? $", re.IGNORECASE
)
_NO_LENGTH = deferred(r"\s(?:ago|later|earlier|before|after|prior|into)\b", re.IGNORECASE)


class Amount(NamedTuple):
    start: int
    end: int
    stated: Stated

    def covers(self, span: Span) -> bool:
        return span.start < self.end and self.start < span.end


def _number(words: str) -> float:
    if words[0].isdecimal():
        return float(words.replace(",", ""))
    return sum(_WORDS.get(word, 0) for word in re.split("[- ]", words.lower())) or int(words.lower() != "zero")


def _bound(match: re.Match[str]) -> Bound:
    named: dict[str, Bound] = {"or_more": "least", "or_less": "most", "or_so": "about", **{b: b for b in _BOUNDS}}
    return next((bound for group, bound in named.items() if match[group]), "plain")


def _matches(pattern: re.Pattern[str], spans: Sequence[Span]) -> Iterator[re.Match[str]]:
    """Other than an end of a range, which says less than the number alone would."""
    text, start, end = (spans[0].source, spans[0].start, spans[-1].end) if spans else ("", 0, 0)
    for match in pattern.finditer(text, start, end):
        if not _A_RANGE.search(text, max(match.start() - 30, start), match.start()):
            yield match


def lengths_in(spans: Sequence[Span], *, is_an_age: bool = False) -> Iterator[Amount]:
    """Not "ten years ago", which is a date."""
    for match in _matches(_LENGTH, spans):
        if _NO_LENGTH.match(match.string, match.end()) and not is_an_age:
            continue
        days = step = 0.0
        for number, half, only_half, unit, half_after in _PARTS.findall(match["parts"]):
            length = DAYS_IN[{"yr": "year", "centurie": "century"}.get(unit.lower(), unit.lower())]
            count = 0.5 if only_half else _number(number) + 0.5 * bool(half or half_after)
            days += count * length
            step = length / 5 if length > YEAR else length if count.is_integer() else length / 3
        stated = (
            _age(days, step, _bound(match), match[0]) if is_an_age else _length(days, step, _bound(match), match[0])
        )
        yield Amount(match.start(), match.end(), stated)


def is_lasting(span: Span) -> bool:
    return not span.is_name and lemma(span.word) in ("last", "spend", "total") and span.word != "last"


def lengths_served(spans: Sequence[Span]) -> Iterator[Amount]:
    """ "For two years", "lasted two years", "left after two years"; not "a five-year term", which may recur."""
    for amount in lengths_in(spans):
        before = [span for span in spans if span.end <= amount.start and not span.has("filler")]
        lead = before[-1] if before else None
        is_served = lead and (lead.word == "for" or lead.has("hold", "role") or is_lasting(lead))
        is_ended = lead and lead.word == "after" and first_with(before, "end")
        is_a_terms = lead and lead.word in ("of", "was") and first_with(before, "era")
        is_attributive = "-" in amount.stated.words and not amount.stated.words.endswith("s")
        is_other = is_attributive or any(span.time or span.entities for span in spans if amount.covers(span))
        if (is_served or is_ended or is_a_terms) and not is_other:
            yield amount


def counts_in(spans: Sequence[Span]) -> Iterator[Amount]:
    for match, number in _whole_numbers(spans):
        loose = max(number // 10, 1)
        right, arguable = {
            "about": ((number - number // 20, number + number // 20), (number - loose, number + loose)),
            "over": ((number + 1, LATEST),) * 2,
            "just_over": ((number + 1, number + loose), (number + 1, LATEST)),
            "least": ((number, LATEST),) * 2,
            "under": ((0, number - 1),) * 2,
            "nearly": ((number - loose, number - 1), (number // 2, number)),
            "most": ((0, number),) * 2,
        }.get(_bound(match), ((number, number),) * 2)
        yield Amount(match.start(), match.end(), Stated(right, arguable, match[0]))


def lengths_in_unit(spans: Sequence[Span], unit: str) -> Iterator[Amount]:
    """Bare numbers, after "How many years?"."""
    step = DAYS_IN[unit.lower()]
    for match, number in _whole_numbers(spans):
        yield Amount(match.start(), match.end(), _length(number * step, step, _bound(match), match[0]))


def ages_in(spans: Sequence[Span]) -> list[Amount]:
    """With "years" or without."""
    bare = (Amount(m.start(), m.end(), _age(n * YEAR, YEAR, _bound(m), m[0])) for m, n in _whole_numbers(spans))
    return list(lengths_in(spans, is_an_age=True)) or list(bare)


def _whole_numbers(spans: Sequence[Span]) -> Iterator[tuple[re.Match[str], int]]:
    others = [span for span in spans if span.time or span.ordinal or (span.is_name and span.entities)]
    for match in _matches(_COUNT, spans):
        number, text = _number(match["number"]), match.string
        is_part = any(span.start <= match.start("number") < span.end for span in others)
        is_ranged = re.match(
            rf"\s?(?:-|–|to|or)\s?{_NUMBER}| (?:hundred|thousand)", text[match.end() : match.end() + 24]
        )
        if number == int(number) and not is_part and not is_ranged:
            yield match, int(number)


def _length(days: float, step: float, bound: Bound, words: str) -> Stated:
    """People both round a length and cut it short: three years and eight months is "four years", and "three"."""
    slack = 2 if step > 1 else 1  # the first and the last day may or may not count
    near = max(step, 7) if step < YEAR / 24 else step  # a count of days may end at the resignation
    about = max(step, days / 10)
    bounds = {
        "plain": ((days - min(step / 2.1, days / 4), days + 0.75 * step), (days - near * 0.6, days + near * 0.97)),
        "exactly": ((days - step / 12, days + step / 12), (days - near / 2, days + near / 2)),
        "about": ((days - min(about / 2, days / 4), days + about * 0.75), (days - about * 1.2, days + about * 1.2)),
        "over": ((days + 2 * slack, LATEST), (days - slack, LATEST)),
        "just_over": ((days + slack, days + step / 2), (days - slack, days + about * 1.2)),
        "least": ((days, LATEST), (days - step / 12, LATEST)),
        "under": ((0, days - 3 * slack), (0, days + slack)),
        "nearly": ((days - min(step * 0.6, days / 3), days - slack), (days - about * 1.2, days + step / 6)),
        "most": ((0, days), (0, days + step / 2)),
    }[bound]
    right, arguable = ((int(low) - slack, int(high) + slack) for low, high in bounds)
    return Stated(right, arguable, words)


def _age(days: float, step: float, bound: Bound, words: str) -> Stated:
    """An age is cut short, never rounded."""
    if step != YEAR or bound not in ("plain", "exactly", "over", "least", "under", "most"):
        return _length(days, step, bound, words)
    first, last = int(days) + 1, int(days + YEAR)
    right, arguable = {
        "over": ((last + 1, LATEST), (first, LATEST)),
        "least": ((first, LATEST),) * 2,
        "under": ((0, first - 1),) * 2,
        "most": ((0, last),) * 2,
    }.get(bound, ((first, last),) * 2)
    return Stated(right, arguable, words)
