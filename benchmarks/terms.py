"""The terms of office that are measured on: seeded ones in any number, and real ones."""

import csv
import gzip
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

TERMS_PER_OFFICE = 10

_ONSETS = "b br ch d dr f g gr h j k kl l m n p r s sh st t tr v w z".split()  # noqa: SIM905
_SYLLABLES = [onset + vowel for onset in _ONSETS for vowel in "aeiou"]
_ENDINGS = ("", "n", "r", "s", "l", "nd", "rt", "ck", "nski", "nez", "rsson", "vić", "ndé", "llø")
_KINDS_OF_OFFICE = (
    ("mayor", "{}"),
    ("governor", "{} Province"),
    ("chief executive officer", "{} Holdings"),
    ("president", "University of {}"),
    ("head coach", "{} Rovers"),
    ("director", "{} Institute"),
)
_SCRAMBLE = 150_889_627  # shares no factor with the number of places, so no two offices get the same one
_FIRST_DAY, _LAST_DAY = date(1930, 1, 1).toordinal(), date(2024, 12, 31).toordinal()


class Term(NamedTuple):
    """A row of a facts table."""

    subject: str
    relation: str
    object: str
    start: str
    end: str


class Query(NamedTuple):
    """Did this person hold this office on this day?"""

    subject: str
    relation: str
    object: str
    day: str
    is_true: bool

    def as_case(self) -> dict[str, Any]:
        triple = {"subject": self.subject, "relation": self.relation, "object": self.object}
        return {"proposition": triple, "at": self.day}


def word(random: Random, syllables: int) -> str:
    return "".join(random.choices(_SYLLABLES, k=syllables)).capitalize()


def person(random: Random) -> str:
    given = word(random, 2) if random.random() < 0.9 else f"{word(random, 2)} {word(random, 1)[0]}."
    surname = word(random, random.choice((2, 2, 3))) + random.choice(_ENDINGS)
    return f"{given} {surname}" if random.random() < 0.95 else f"{given} {word(random, 2)}-{surname}"


def office(number: int, length: int = TERMS_PER_OFFICE) -> list[Term]:
    """A succession that follows from its number alone. One date in ten is only a year; half end in an open term."""
    random, base = Random(number), len(_SYLLABLES)
    code = (number + 1) * _SCRAMBLE % base**4
    place = "".join(_SYLLABLES[code // base**digit % base] for digit in range(4)).capitalize()
    relation, pattern = random.choice(_KINDS_OF_OFFICE)
    stride = (_LAST_DAY - _FIRST_DAY) // (length + 1)
    days = [date.fromordinal(_FIRST_DAY + n * stride + random.randrange(stride * 2 // 3)) for n in range(length + 1)]
    dates = [str(day.year if stride > 2000 and random.random() < 0.1 else day) for day in days]
    if random.random() < 0.5:
        dates[-1] = ""
    return [Term(pattern.format(place), relation, person(random), *dates[n : n + 2]) for n in range(length)]


def seeded_terms(facts: int) -> Iterator[Term]:
    return (term for number in range(facts // TERMS_PER_OFFICE) for term in office(number))


def seeded_queries(facts: int, count: int) -> Iterator[Query]:
    """Half name the holder and half another of the office's. No office comes twice until all have come once."""
    offices = facts // TERMS_PER_OFFICE
    terms_of = cache(office) if count > offices else office
    for number in range(count):
        lap, step = divmod(number, offices)
        terms = terms_of(step * _SCRAMBLE % offices)
        yield query_of(terms, (step + lap) % (len(terms) - 1), lap, is_true=number % 2 == 0)


def query_of(terms: list[Term], index: int, lap: int = 0, *, is_true: bool) -> Query:
    term = terms[index]
    day = date.fromordinal((first_day(term.start) + first_day(term.end)) // 2 + lap)
    holder = term.object if is_true else terms[(index + len(terms) // 2) % len(terms)].object
    return Query(term.subject, term.relation, holder, str(day), is_true)


def first_day(written: str) -> int:
    return date.fromisoformat(f"{written}-01-01"[:10]).toordinal()


def real_terms(folder: Path) -> list[Term]:
    """Many-seat offices, each its own subject."""
    terms = []
    for path in sorted(folder.glob("*.csv.gz")):
        with gzip.open(path, "rt", encoding="utf-8", newline="") as text:
            rows = csv.DictReader(text)
            terms += [Term(row["position"], "officeholder", row["person"], row["start"], row["end"]) for row in rows]
    return terms


def real_queries(terms: list[Term], count: int) -> list[Query]:
    """About the middle day of a dated term. Large offices come up in proportion to their size."""
    dated = {term for term in terms if len(term.start) == len(term.end) == 10 and term.start < term.end < "2024"}
    queries = sorted({query_of([term], 0, is_true=True) for term in dated if term.subject and term.object})
    return Random(0).sample(queries, min(count, len(queries)))
