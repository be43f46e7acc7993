"""What a timeline is: its shape and the type of its values, and the terms that rows of each shape give."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tkg.graph.catalogue import relation_named
from tkg.graph.keys import name_key
from tkg.model.agreement import read_version
from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate
from tkg.model.editions import years_of
from tkg.model.fact import OFFICEHOLDER, Declaration, Fact, Shape
from tkg.model.quantity import read_quantity
from tkg.model.timeline import Term, ValueType
from tkg.model.units import is_money
from tkg.model.validity import Validity

_DIGIT = re.compile(r"\d")
_WORDS_FOR_A_VERSION = frozenset({"version", "release", "build", "firmware", "support", "eol"})
_LONGEST_DAYS: dict[Shape, int] = {"event": 62, "measure": 371}
_ANY_DAY = PartialDate(EARLIEST, LATEST)


def value_type_of(relation: str, values: Sequence[str], *, is_office: bool = False) -> ValueType:
    """From the values where they are numbers or versions, else from the catalogue."""
    known = relation_named(relation)
    listed = known.value if known else "person" if is_office or relation == OFFICEHOLDER else "unknown"
    if listed in ("person", "organisation", "place", "title") or not all(map(_DIGIT.search, values)):
        return listed
    is_named_so = listed == "version" or not _WORDS_FOR_A_VERSION.isdisjoint(name_key(relation).split())
    if listed == "number" or (not is_named_so and all(map(_is_number, values))):
        return "number"
    are_versions = all(read_version(value) and value.lstrip("vV")[0].isdigit() for value in values)
    return "version" if are_versions else listed


def _is_number(text: str) -> bool:
    """A capitalised word is no unit: "1860 Munich" is a name."""
    quantity = read_quantity(text)
    return quantity is not None and (is_money(quantity.unit) or len(quantity.unit) < 4 or not quantity.unit.istitle())


def shape_of(relation: str, facts: Sequence[Fact], declared: Declaration) -> Shape | None:
    """None when nothing says; the timeline is then read as a state."""
    if declared.shape:
        return declared.shape
    known = relation_named(relation)
    shape = known.shape if known else None
    if shape is None and all(fact.edition for fact in facts):
        return "measure" if all(_is_number(fact.object.name) for fact in facts) else "event"
    if shape in _LONGEST_DAYS and any(fact.timeless or _outlasts(fact, shape) for fact in facts):
        return "state"
    return shape


def _outlasts(fact: Fact, shape: Shape) -> bool:
    if not (fact.start and fact.end):
        return False
    return (fact.end.last - fact.start.first if shape == "measure" else fact.end.first - fact.start.last) > (
        _LONGEST_DAYS[shape]
    )


def dated_term(fact: Fact, shape: Shape) -> Term:
    """An event lies on some day of its date, and a measure covers the whole of its period. Neither has an open end."""
    start = fact.start or fact.confirmed or fact.end or _labelled(fact.edition)
    end = fact.end or start
    if start is None or end is None:
        return Term(fact, fact.object, Validity.between(_ANY_DAY, _ANY_DAY), "unknown", shape=shape)
    validity = Validity.exactly(start.first, end.last) if shape == "measure" else Validity.between(start, end)
    return Term(fact, fact.object, validity, "dated", shape=shape)


def current_until(facts: Sequence[Fact]) -> Day:
    """The last day on which no row is missing. A stale source says so with `confirmed`; others, by publishing."""
    confirmed = [fact for fact in facts if fact.start and fact.confirmed]
    stale = {source for fact in confirmed for source in fact.sources}
    published = [
        fact.publication.first
        for fact in facts
        if not (fact.start and fact.confirmed) and stale.isdisjoint(fact.sources)
    ]
    return max([fact.confirmed.first for fact in confirmed if fact.confirmed] + published)


def _labelled(labels: Iterable[str]) -> PartialDate | None:
    years = [year for label in labels for year in years_of(label)]
    return PartialDate(PartialDate.of(min(years)).first, PartialDate.of(max(years)).last) if years else None


def ended_by_the_next(facts: Sequence[Fact]) -> list[Fact]:
    """A rate or a version with only a start lasts until the next start."""
    starts = sorted({fact.start for fact in facts if fact.start and not fact.start_scheduled})

    def ended(fact: Fact) -> Fact:
        if not fact.start or fact.end or fact.end_kind != "open" or fact.start_scheduled:
            return fact
        at = bisect_right(starts, fact.start)
        if at == len(starts) or (fact.confirmed and fact.confirmed.first > starts[at].last):
            return fact
        return replace(fact, end=starts[at], end_kind="dated")

    return [ended(fact) for fact in facts]
