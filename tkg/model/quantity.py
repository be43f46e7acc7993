"""Numbers as people write them: with units, scales, ranges and bounds. All arithmetic is decimal."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from tkg.model.units import NAMES, converted, is_money, is_same_unit, unit_named

Qualifier = Literal["exactly", "about", "over", "under", "at least", "at most"]

_QUALIFIERS: dict[str, Qualifier] = {
    words: cast(Qualifier, qualifier)
    for qualifier, listed in (
        ("about", "about, around, roughly, approximately, approx., approx, circa, c., some, nearly, almost, close to"),
        ("about", "an estimated, estimated at, just shy of, ~, ≈"),
        ("over", "over, above, more than, greater than, higher than, in excess of, north of, >"),
        ("over", "exceeded, exceeds, exceed, topped"),
        ("under", "under, below, less than, fewer than, lower than, <"),
        ("at least", "at least, no less than, no fewer than, upwards of, ≥, >="),
        ("at most", "at most, no more than, ≤, <="),
    )
    for words in listed.split(", ")
}
SCALES = {
    "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12,
    "k": 3, "mn": 6, "mln": 6, "mio": 6, "bn": 9, "bln": 9, "tn": 12, "trn": 12,
}  # fmt: skip
_LETTER_SCALES = {"m": 6, "mm": 6, "b": 9, "t": 12}  # also metres, millimetres, bytes and tonnes
_SMALL_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONGEST = 120

_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|)(?:\.\d+)?(?:e[-+]?\d\d?)?")
_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,\d+)?")
_EITHER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d]|[.,]\d)")


class Quantity(NamedTuple):
    amount: Decimal
    """With its scale applied. For a range, the lower end."""
    unit: str
    """A currency's code or sign, `%`, another unit as it was written, or nothing."""
    step: Decimal
    """The size of the last digit that was written."""
    upper: Decimal | None = None
    qualifier: Qualifier = "exactly"
    scaled: bool = False
    """Whether a scale such as "million" was written."""

    def times(self, factor: Decimal) -> "Quantity":
        upper = None if self.upper is None else self.upper * factor
        return self._replace(amount=self.amount * factor, step=self.step * factor, upper=upper, scaled=True)

    def in_unit(self, unit: str) -> "Quantity | None":
        if is_same_unit(self.unit, unit):
            return self
        amount, stepped = (converted(each, self.unit, unit) for each in (self.amount, self.amount + self.step))
        if amount is None or stepped is None:
            return None
        upper = None if self.upper is None else converted(self.upper, self.unit, unit)
        return self._replace(amount=amount, unit=unit, step=stepped - amount, upper=upper)


class Written(NamedTuple):
    """A quantity in running text."""

    start: int
    end: int
    quantity: Quantity


def _any_of(words: Sequence[str]) -> str:
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(re.escape(word).replace(r"\ ", r"\s") for word in ordered)


@cache
def _pattern() -> re.Pattern[str]:
    """One quantity, with its unit if that is a listed one."""
    signs = _any_of([name for name, (unit, size) in NAMES.items() if is_money(unit) and size == 1 and len(name) <= 3])
    digits = r"(?:\d{1,3}(?:[ \u00a0\u202f]\d{3}(?!\d)){1,6}|\d{1,24}|(?=\.\d))(?:[.,'’]\d{1,18}){0,7}(?:e[-+]?\d\d?)?"

    def number(n: int) -> str:
        return (
            rf"(?P<minus{n}>[-−+])?(?:(?P<sign{n}>{signs})\s?)?(?P<less{n}>[-−])?"
            rf"(?P<digits{n}>{digits}(?!\d)|(?:{_any_of(_SMALL_NUMBERS)})(?=\s(?:[a-z]+illion|thousand|per\s?cent)))"
            rf"(?:[\s-]?(?P<scale{n}>{_any_of([*SCALES, *_LETTER_SCALES])})s?(?![\w/²³]))?"
            rf"(?:\s?(?P<unit{n}>{_any_of(list(NAMES))})s?(?![\w/]))?"
        )

    return re.compile(
        rf"(?<![\w.,$])(?:(?P<qualifier>{_any_of(list(_QUALIFIERS))})\s?)?(?P<between>between\s)?{number(1)}"
        rf"(?:(?:\s?[-–—]\s?|\sto\s|(?(between)\sand\s|(?!))){number(2)})?(?P<plus>\+)?",
        re.IGNORECASE,
    )


_OTHER_UNIT = re.compile(r"\s?(°?[^\W\d_]{1,20}[²³23]?(?:[/ ][^\W\d_]{1,20}[²³23]?){0,3})")
_UNIT_IN_TEXT = re.compile(
    r"\s?((?:(?:square|sq|cubic|degrees|metric|nautical) )?°?[^\W\d_]{1,20}[²³23]?(?:(?:/| per )[^\W\d_]{1,20})?)\b"
)


@lru_cache(8192)
def read_quantity(text: str) -> Quantity | None:
    """The whole text as one quantity: `$1.29B`, `4.25-4.50%`, `about 8.13 metres`, `3,5 %`."""
    text = " ".join(text.split()).removesuffix(".") if len(text) <= _LONGEST else ""
    if text.startswith("(") and text.endswith(")") and (loss := read_quantity(text[1:-1])):
        return loss._replace(amount=-loss.amount)  # as accounts write it
    if not (match := _pattern().match(text)):
        return None
    rest = _OTHER_UNIT.fullmatch(text, match.end())
    return _quantity(match, rest[1] if rest else "") if rest or match.end() == len(text) else None


def quantities_in(text: str) -> Iterator[Written]:
    """Every quantity, years and days among them. The word after a bare number is taken for its unit."""
    for match in _pattern().finditer(text):
        has_unit = any(match[name] for name in ("sign1", "sign2", "unit1", "unit2"))
        word = None if has_unit else _UNIT_IN_TEXT.match(text, match.end())
        if quantity := _quantity(match, word[1] if word else ""):
            yield Written(match.start(), word.end() if word else match.end(), quantity)


def number_faults(texts: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The values of one timeline of numbers that must be refused, by index, each with the cause and the mend."""
    commas = next((text for text in texts if _has_decimal_comma(text)), None)
    first: tuple[str, Quantity] | None = None
    for index, text in enumerate(texts):
        quantity = read_quantity(text)
        if quantity is None:
            yield index, f"{text[:40]!r} cannot be read as a number; write it like 1288.4, 4.25% or 1.29 billion USD"
        elif commas and _EITHER.search(text):
            doubt = f"{text!r} may have decimals or thousands, since {commas!r} has a decimal comma"
            yield index, f"{doubt}; write every number with a decimal point and no separators"
        elif quantity.unit and first is None:
            first = text, quantity
        elif quantity.unit and first and not quantity.in_unit(first[1].unit):
            yield index, f"{text!r} cannot be converted to the unit of {first[0]!r}; give each unit its own relation"


def _has_decimal_comma(text: str) -> bool:
    match = _pattern().search(text) if "," in text or text.count(".") > 1 else None
    return bool(match and match["digits1"][0].isdigit() and not _POINT.fullmatch(match["digits1"].lower()))


def _number(digits: str, unit: str) -> Decimal | None:
    """A comma before three digits parts thousands, as in English. Elsewhere it can only be a decimal comma."""
    digits = re.sub(r"\s", " ", digits.lower())
    if digits in _SMALL_NUMBERS:
        return Decimal(_SMALL_NUMBERS.index(digits))
    if unit == "%" and "," in digits and _EITHER.fullmatch(digits):
        return None  # "4,250%" is as likely four and a quarter
    if _POINT.fullmatch(digits):
        return Decimal(re.sub("[, '’]", "", digits))
    return Decimal(re.sub("[. ]", "", digits).replace(",", ".")) if _COMMA.fullmatch(digits) else None


def _quantity(match: re.Match[str], other_unit: str) -> Quantity | None:
    ends = ("1", "2") if match["digits2"] else ("1",)
    named = [unit_named(words) for n in ends for part in ("unit", "sign") if (words := match[part + n])]
    unit, size = max(named, key=lambda each: each[0] != "$", default=None) or unit_named(other_unit)
    if any(not is_same_unit(unit, other) or size != other_size for other, other_size in named):
        return None
    has_unit = bool(named or other_unit)
    if named and other_unit:
        unit = f"{unit} {other_unit}"  # dollars per share are not dollars
    amounts, steps, scale = [], [], 0
    for n in reversed(ends):  # the scale of "1.2 to 1.3 billion" is both ends'
        word = match["scale" + n] or ""
        if word.lower() in _LETTER_SCALES and not (has_unit or word.isupper()):
            unit = word
        elif word:
            scale = (SCALES | _LETTER_SCALES)[word.lower()]
        if (number := _number(match["digits" + n], unit)) is None:
            return None
        is_negative = match["less" + n] or match["minus" + n] not in (None, "+")
        amounts.append((-number if is_negative else number).scaleb(scale) * size)
        steps.append(Decimal(1).scaleb(int(number.as_tuple().exponent) + scale) * size)
    if len(amounts) == 2 and amounts[1] >= amounts[0]:
        return None  # a season, a date or a score
    qualifier = _QUALIFIERS.get(" ".join((match["qualifier"] or "").lower().split()), "exactly")
    upper = amounts[0] if len(amounts) == 2 else None
    return Quantity(amounts[-1], unit, min(steps), upper, "at least" if match["plus"] else qualifier, bool(scale))


def read_tolerance(text: str) -> Decimal:
    """`2%` as a fraction."""
    quantity = read_quantity(text.strip().removeprefix("±").removeprefix("+/-"))
    if not quantity or quantity.unit != "%" or quantity.upper or not 0 <= quantity.amount < 100:
        raise ValueError(f"tolerance is {text[:40]!r}; write a percentage such as 2%")
    return quantity.amount / 100
