"""The labels of editions: `2023`, `2022-23`, `LVII`, `57th`."""

import re
from functools import lru_cache

_SEASON = re.compile(r"(\d{4})\s?[-–—/]\s?(\d\d|\d{4})")
_NUMBER = re.compile(r"(?:#|no\.? ?)?(\d{1,4})(?:st|nd|rd|th|\.0)?")
_ROMAN = re.compile(r"c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_FIRST_YEAR = 1000


@lru_cache(4096)
def edition_key(label: str) -> str:
    """One form for each label: `2022/2023` is `2022-2023`, and `LVII` is `57`."""
    label = label.strip().lower()
    if season := _SEASON.fullmatch(label):
        first = int(season[1])
        return f"{first}-{first + (int(season[2]) - first) % 100}"
    if number := _NUMBER.fullmatch(label):
        return str(int(number[1]))
    if label and _ROMAN.fullmatch(label):
        digits = [_ROMAN_DIGITS[letter] for letter in label]
        return str(sum(-d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True)))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", label))


def years_of(label: str) -> tuple[int, ...]:
    """The year that a label is, or the two years of a season."""
    parts = edition_key(label).split("-")
    return tuple(map(int, parts)) if all(part.isdecimal() and int(part) >= _FIRST_YEAR for part in parts) else ()
