"""How close a word must be, in each of its uses by the linker."""

from collections.abc import Sized

# In thousandths of a cosine.
UNRELATED = 110
"""Of words that have nothing to do with each other, nine pairs in ten stay below it."""
FITS = 150
NAMES = 200
NAMES_AN_OFFICE = 320
SAME_TITLE = 400
"""Titles of different jobs are closer than other words are: "treasurer" and "auditor"."""
SAME_MODIFIER = 280
WHOLE_TITLE = 300
SAME_FIELD = 500
EACH_DOUBLING = 20


def by_chance(words: Sized) -> int:
    """The more words there are to be compared with, the closer one of them comes by chance."""
    return EACH_DOUBLING * max(len(words) - 1, 0).bit_length()
