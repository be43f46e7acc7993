"""The form in which names are compared.

Captures index names by `name_key`, so a change to what it returns needs a new format version.
"""

import re
import unicodedata

WORD = r"(?:[^\W\d_][\u0300-\u036f]*)+|\d+"
"""A run of letters or of digits. Text is cut into words the same way as names are."""

_WORDS = re.compile(WORD)
_ASCII_WORDS = re.compile(r"[a-z]+|[0-9]+")
_MARKS = re.compile(r"[\u0300-\u036f\u02b9-\u02bf]")
# Letters that Unicode does not decompose into a base and an accent.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h", "ə": "a"}
)


def fold(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    unmarked = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unmarked if unmarked.isascii() else unmarked.translate(_LETTERS)


def name_key(name: str) -> str:
    """The folded words of a name, joined by single spaces: "Zoë O'Neil-Ray" gives "zoe o neil ray"."""
    if not name.isascii():
        return " ".join(_WORDS.findall(fold(name)))
    if name.replace(" ", "").isalpha():  # most names, and much quicker
        return " ".join(name.lower().split())
    return " ".join(_ASCII_WORDS.findall(name.lower()))
