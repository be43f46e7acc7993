"""How alike a written name is to a recorded one."""

from enum import IntEnum
from functools import lru_cache

from tkg.graph.name_words import (
    GENERATIONS,
    GENERIC,
    LINEAGE,
    PARTICLES,
    SIDE_MARKERS,
    Words,
    is_regnal,
    spelling_key,
)

_NAMES_KEPT = 4096


class Likeness(IntEnum):
    NONE = 0
    SHARES_A_PART = 1
    """ "Addie Quill": the holder under a nickname, or a relative."""
    NEAR_MISS = 2
    ONE_WORD_OF_IT = 3
    """A first or middle name, which gives way to another holder's surname."""
    SHORT_OR_LONG_FORM = 4
    SAME = 5


def of_people(written: Words, recorded: Words) -> Likeness:
    spelt, known = _spelt(written), _spelt(recorded)
    if "".join(spelt) == "".join(known) or sorted(spelt) == sorted(known):
        return Likeness.SAME
    if len(spelt) == 1 and spelt[0] in _telling(known)[:-1]:
        return Likeness.ONE_WORD_OF_IT
    if _is_short_form(spelt, known) or _is_long_form(spelt, known):
        return Likeness.SHORT_OR_LONG_FORM
    return _partial_likeness(_telling(spelt), _telling(known))


def of_things(written: Words, recorded: Words, *, is_team: bool) -> Likeness:
    if "".join(written).removeprefix("city") == "".join(recorded).removeprefix("city"):
        return Likeness.SAME
    if _markers(written) != _markers(recorded) and _markers(written):
        return Likeness.NONE if _markers(recorded) else _shared_part(written, recorded)
    if _markers(written) == _markers(recorded) and is_team:
        # Teams go by their town or their nickname, and gain sponsors' names.
        if _is_either_end(written, recorded) and not GENERIC.issuperset(written):
            return Likeness.SHORT_OR_LONG_FORM
        if written[: len(recorded)] == recorded and not GENERIC.issuperset(recorded):
            return Likeness.SHORT_OR_LONG_FORM
    return Likeness.NEAR_MISS if _is_slip("".join(written), "".join(recorded)) else _shared_part(written, recorded)


def are_numbered_differently(written: Words, recorded: Words) -> bool:
    """Elizabeth I is not Elizabeth II, nor is a son his father."""
    ours, theirs = _number(written), _number(recorded)
    return bool(ours and theirs and ours != theirs)


def _number(words: Words) -> str | None:
    for at, word in enumerate(words[1:], 1):
        ends_name = at + 1 == len(words) or words[at + 1] in LINEAGE  # else "V" is a middle initial
        if word in GENERATIONS or (is_regnal(word) and ends_name):
            return word
    return None


@lru_cache(_NAMES_KEPT)
def _spelt(words: Words) -> Words:
    return tuple(map(spelling_key, words))


@lru_cache(_NAMES_KEPT)
def _telling(words: Words) -> Words:
    """The words that say who is meant: no initials, particles, numerals or realm."""
    own = words[: words.index("of")] if "of" in words[1:] else words
    return tuple(w for w in own if len(w) > 1 and w not in PARTICLES and w not in GENERATIONS and not is_regnal(w))


def _is_short_form(written: Words, recorded: Words) -> bool:
    """Some of the recorded words in their order, any of them as an initial: "Blair", "T. Blair", "JD Vance"."""
    telling = _telling(recorded)
    if not any(word in telling for word in written):
        return False
    if len(written) == 1:
        return True
    if len(written[0]) <= 3 and written[0] not in recorded and not set(written[0]) & set("aeiouy"):
        written = (*written[0], *written[1:])
    remaining = iter(recorded)
    return all(any(_may_stand_for(word, other) for other in remaining) for word in written)


def _may_stand_for(word: str, other: str) -> bool:
    return word == other or (min(len(word), len(other)) == 1 and word[0] == other[0])


def _is_long_form(written: Words, recorded: Words) -> bool:
    """The recorded name with middle names, a lineage or a number added."""
    rest = written[len(recorded) :]
    if written[: len(recorded)] == recorded and rest:
        return rest[0] in LINEAGE or (len(rest) == 1 and (rest[0] in GENERATIONS or rest[0] == "i"))
    ours, theirs = _telling(written), _telling(recorded)
    if len(theirs) > 1 and ours[1:] == theirs:
        return True  # known by a middle name
    if len(theirs) < 2 or not ours or (ours[0], ours[-1]) != (theirs[0], theirs[-1]):
        return False
    remaining = iter(written)
    return all(any(_may_stand_for(word, other) for other in remaining) for word in recorded if word not in PARTICLES)


def _partial_likeness(written: Words, recorded: Words) -> Likeness:
    if not written or not recorded:
        return Likeness.NONE
    if _is_slip("".join(written), "".join(recorded)) or (len(written) == 1 and _is_slip(written[0], recorded[-1])):
        return Likeness.NEAR_MISS
    shared = [word for word in written if any(word == other or _is_long_slip(word, other) for other in recorded)]
    if not shared:
        cut_off = len(written) == 1 and any(other.startswith(written[0]) for other in recorded)
        return Likeness.NEAR_MISS if cut_off else Likeness.NONE
    if shared == [written[0]] and written[0] == recorded[0] and len(written) > 1 and len(recorded) > 1:
        # A first name alone is common to many, unless the rest is the holder's name cut off or otherwise spelt.
        alike = any(other.startswith(written[-1][:3]) for other in recorded[1:]) or len(written) > 2
        return Likeness.SHARES_A_PART if alike or _is_respelt(written[1:], recorded[1:]) else Likeness.NONE
    return Likeness.SHARES_A_PART


def _markers(words: Words) -> set[str]:
    return {word for word in words if word in SIDE_MARKERS or word.isdigit()}


def _is_either_end(part: Words, whole: Words) -> bool:
    return bool(part) and part in (whole[: len(part)], whole[-len(part) :])


def _shared_part(written: Words, recorded: Words) -> Likeness:
    stems = {word[:5] for word in recorded if word not in GENERIC}
    shares = any(word[:5] in stems for word in written) or set(written) <= set(recorded)
    return Likeness.SHARES_A_PART if shares else Likeness.NONE


def _is_slip(written: str, recorded: str) -> bool:
    length = min(len(written), len(recorded))
    allowed = 0 if length < 3 else 1 if length < 8 else 2 if length < 16 else 3
    return abs(len(written) - len(recorded)) <= allowed and _distance(written, recorded, allowed) <= allowed


def _is_long_slip(written: str, recorded: str) -> bool:
    """Among short words, one letter makes another name."""
    return min(len(written), len(recorded)) >= 5 and _is_slip(written, recorded)


def _is_respelt(written: Words, recorded: Words) -> bool:
    ours, theirs = "".join(written), "".join(recorded)
    allowed = max(len(ours), len(theirs)) // 2
    return _distance(ours, theirs, allowed) <= allowed


def _distance(first: str, second: str, cutoff: int) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(first, second, score_cutoff=cutoff)
