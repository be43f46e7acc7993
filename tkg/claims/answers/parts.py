"""The parts that a word of an answer may play towards the office asked about."""

from enum import StrEnum, auto


class Part(StrEnum):
    NAME = auto()
    NOBODY = auto()
    OFFICE = auto()
    """The one asked about."""
    OTHER_OFFICE = auto()
    """Another, or this one with a word such as "deputy"."""
    SUBJECT = auto()
    """Whose office it is."""
    BE = auto()
    IT = auto()
    HE = auto()
    AND = auto()
    OR = auto()
    NOT = auto()
    LINK = auto()
    BESIDE = auto()
    """A preposition that puts a name beside the point: "under Alice", "with Alice"."""
    POSSESSIVE = auto()
    FORMER = auto()
    KNOWN_AS = auto()
    STARTED = auto()
    LEFT = auto()
    ORDER = auto()
    OTHER_TIME = auto()
    YOURS = auto()
    """Words that tie the office to the asker's own affairs: "in your story", "your hero would meet"."""
    WORD = auto()


TITLES = (Part.OFFICE, Part.OTHER_OFFICE, Part.FORMER)

Parts = list[Part | None]
"""None for a time, or a word that never matters."""


def next_of(parts: Parts) -> Part | None:
    return next(filter(None, parts), None)
