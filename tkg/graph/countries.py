"""Other names of countries and well-known bodies, so that a table needs no aliases for them."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tkg.graph.catalogue import DATA
from tkg.graph.name_words import ABBREVIATIONS, COUNTRY_SHORT_FORMS


class OtherNames(NamedTuple):
    same: dict[str, list[str]]
    """From a name key or demonym to the keys of everything that it may mean."""
    countries: frozenset[str]
    demonyms: frozenset[str]
    beginnings: frozenset[str]
    """The leading words of each longer key."""


@cache
def other_names() -> OtherNames:
    same: dict[str, list[str]] = defaultdict(list)
    countries: set[str] = set()
    demonyms: set[str] = set()
    for line in (DATA / "countries.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        written, adjectives = line.split("\t")
        names = written.split("|")
        names += COUNTRY_SHORT_FORMS.get(names[0], ())
        countries.update(names)
        demonyms.update(filter(None, adjectives.split("|")))
        for key in filter(None, (*names, *adjectives.split("|"))):
            same[key] += names
    for group in ABBREVIATIONS:
        for key in group:
            same[key] += group
    beginnings = {key[:at] for key in same for at, letter in enumerate(key) if letter == " "}
    return OtherNames(dict(same), frozenset(countries), frozenset(demonyms - countries), frozenset(beginnings))
