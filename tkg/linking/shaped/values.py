"""The values that a clause states: numbers, versions and counts."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from tkg.linking.shaped.periods import NUMBER_WORDS, Found
from tkg.linking.shaped.words import Word, between
from tkg.model.agreement import VERSION
from tkg.model.quantity import Written, quantities_in, read_quantity
from tkg.model.timeline import Timeline
from tkg.model.units import NAMES, is_measurement, unit_named

_VERSION = re.compile(rf"(?<![\w.]){VERSION}(?!\w|\.\d)", re.IGNORECASE)
_CHANGE = re.compile(r"(?<!range )(?<!ranges )(?<!ranged )(\bfrom [^\s\d]{0,3}\d\S*(?: [a-z]+){0,2}) to ")
"""A change from one figure to another, which is no range."""
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_TENS = dict(zip(("thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), range(30, 100, 10), strict=True))
_NUMBER_WORD = "|".join([*NUMBER_WORDS, *_TENS, "hundred", "half", "an?"])
_SPELT_OUT = re.compile(
    r"\b(?P<qualifier>(?:about|around|roughly|nearly|almost|close to|over|under|(?:more|less|fewer) than) )?"
    rf"(?<!of )(?P<number>(?:(?:{_NUMBER_WORD})[ -](?:and )?){{1,6}})(?P<scale>thousand|[mb]illion|trillion)"
    r"(?P<unit> dollars| euros| pounds)?\b(?! (?:and )?\w+ (?:hundred|thousand))",
    re.IGNORECASE,
)
_TIMES = {"once": 1, "twice": 2, "thrice": 3}


def figures_in(text: str, words: Sequence[Word], timeline: Timeline) -> Iterator[Found]:
    """Those among the words that are no date."""
    if timeline.value_type == "version":
        found = [(match.start(), match.end()) for match in _VERSION.finditer(text)]
    else:
        found = [(each.start, _end(text, each, timeline)) for each in quantities_in(_CHANGE.sub(r"\1 ;; ", text))]
    spelt = list(_spelt_out(text, words)) if timeline.value_type == "number" else []
    yield from spelt
    words = [word for word in words if not any(word in each.words for each in spelt)]
    for start, end in found:
        own, written = between(words, start, end), text[start:end]
        digits = [word for word in own if word.word.isdecimal() or word.word in NUMBER_WORDS]
        is_bare = written.isdecimal() or (not written[-1].isalpha() and not re.search(r"[^\d\s/:-]", written))
        is_date = all(word.span.time for word in digits) and (is_bare or not _has_unit(written))
        is_ordinal = any(word.span.ordinal for word in digits)
        if digits and not (is_date or is_ordinal or (_YEAR.fullmatch(written) and not _may_be_a_year(timeline))):
            yield Found(own, written)


def _spelt_out(text: str, words: Sequence[Word]) -> Iterator[Found]:
    """ "Three hundred thousand" and "half a million", in digits."""
    for match in _SPELT_OUT.finditer(text):
        amount = Decimal(0)
        for word in re.findall("[a-z]+", match["number"].lower()):
            if word == "hundred":
                amount = max(amount, Decimal(1)) * 100
            else:
                amount += Decimal("0.5") if word == "half" else (NUMBER_WORDS | _TENS).get(word, 0)
        digits = f"{match['qualifier'] or ''}{amount or 1} {match['scale']}{match['unit'] or ''}"
        if read_quantity(digits) and between(words, *match.span()):
            yield Found(between(words, *match.span()), digits)


def _has_unit(text: str) -> bool:
    quantity = read_quantity(text)
    return quantity is not None and (bool(quantity.unit) or quantity.scaled or "." in text)


def _may_be_a_year(timeline: Timeline) -> bool:
    return any(len(terms[0].holder.name.partition(".")[0]) == 4 for terms in timeline.by_holder.values())


def _end(text: str, written: Written, timeline: Timeline) -> int:
    """The word after a bare number is its unit only if it is a known one, or the timeline's."""
    unit = written.quantity.unit
    if not unit or not text[: written.end].endswith(unit) or unit.lower() in NAMES or not unit[-1].isalnum():
        return written.end
    recorded = read_quantity(timeline.terms[-1].holder.name)
    own = unit_named(recorded.unit)[0].lower().removesuffix("s") if recorded else ""
    is_unit = unit.lower().removesuffix("s") == own or " per " in unit or "/" in unit
    if is_unit or (own and unit not in ("in", "at", "as", "a", "are") and is_measurement(unit)):
        return written.end
    return len(text[: written.end - len(unit)].rstrip())


def count_in(words: Sequence[Word]) -> tuple[int, Word] | None:
    """ "Five", "5" or "twice"."""
    for word in words:
        if word.span.time or word.span.ordinal:
            continue
        if word.word.isdecimal() and len(word.word) < 4:
            return int(word.word), word
        if (number := _TIMES.get(word.word, NUMBER_WORDS.get(word.word))) is not None:
            return number, word
    return None
