"""The word lists of `data/names.toml`, and names reduced to the words that matter."""

import re
import tomllib

from tkg.graph.catalogue import DATA, listed
from tkg.graph.keys import name_key

Words = tuple[str, ...]

_LISTS = tomllib.loads((DATA / "names.toml").read_text(encoding="utf-8"))

HONORIFICS = frozenset(listed(_LISTS["honorifics"]))
POSTNOMINALS = frozenset(listed(_LISTS["postnominals"]))
GENERATIONS = frozenset(listed(_LISTS["generations"]))
PARTICLES = frozenset(listed(_LISTS["particles"]))
LINEAGE = frozenset(listed(_LISTS["lineage"]))
LEGAL_FORMS = frozenset(listed(_LISTS["legal_forms"]))
CLUB_WORDS = frozenset(listed(_LISTS["club_words"]))
SIDE_MARKERS = frozenset(listed(_LISTS["side_markers"]))
GENERIC = frozenset(listed(_LISTS["generic"]))
COLLECTIVES = frozenset(listed(_LISTS["collectives"]))
COUNTRY_SHORT_FORMS = {name: listed(forms) for name, forms in _LISTS["countries"].items()}
ABBREVIATIONS = [(name, *listed(forms)) for name, forms in _LISTS["abbreviations"].items()]

_SPELLINGS = {spelling: group[0] for group in map(listed, _LISTS["spellings"]) for spelling in group}
_REGNAL = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})")
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_AS_NUMERAL = dict(zip(_ORDINALS, _NUMERALS, strict=True)) | {str(n): v for n, v in enumerate(_NUMERALS, 1)}
_AS_GENERATION = {"junior": "jr", "senior": "sr"}
# Differences between systems of romanisation, as opposed to slips of the hand.
_ROMANISATION = re.compile(r"(?:iy|yy|yi|ii|ij|y)$|(?<=[a-z])(?:oe|ue|ou|kh|off$)")
_ROMANISED = {"oe": "o", "ue": "u", "ou": "u", "kh": "h", "off": "ov"}
_SHORTEST_ROMANISED = 6


def is_regnal(word: str) -> bool:
    return bool(word and _REGNAL.fullmatch(word))


def person_words(name: str) -> Words:
    """Without honorifics, and with "the Third" as "iii"."""
    words = name_key(name).split()
    while len(words) > 1 and words[0] in HONORIFICS and not is_regnal(words[1]):
        del words[0]
    while len(words) > 1 and words[-1] in POSTNOMINALS:
        words.pop()
    if len(words) > 2 and words[-1] in ("st", "nd", "rd", "th") and words[-2].isdigit():
        words.pop()
    if len(words) > 1 and words[-1] in _AS_NUMERAL:
        words[-2:] = [*([] if words[-2] == "the" else words[-2:-1]), _AS_NUMERAL[words[-1]]]
    return tuple(_AS_GENERATION.get(word, word) for word in words)


def spelling_key(word: str) -> str:
    """One form for the transliterations of a word."""
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if len(word) < _SHORTEST_ROMANISED:
        return word
    return _ROMANISATION.sub(lambda match: _ROMANISED.get(match[0], "i"), word)


def organisation_words(name: str) -> Words:
    """Without articles, legal forms and club affixes, unless nothing else is left."""
    key = re.sub(r"\b(?:a f c|f c|c f|s c)\b", "fc", name_key(name))
    key = re.sub(r"\b(?:f|formula) (?:1|one)\b", "fc", key).replace("isation", "ization")
    words = key.split()
    dropped = (PARTICLES | LEGAL_FORMS | CLUB_WORDS) - SIDE_MARKERS
    return tuple(word for word in words if word not in dropped) or tuple(words)


def initials(name: str) -> set[str]:
    """The acronyms that a name may go by, with and without its small words."""
    words = name_key(name).removeprefix("the ").split()
    return {"".join(word[0] for word in chosen) for chosen in (words, [w for w in words if w not in PARTICLES])}
