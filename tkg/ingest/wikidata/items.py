"""Wikidata's statements, whatever format they came in."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from enum import Enum
from typing import NamedTuple

from tkg.model.dates import PartialDate

ENTITY_PREFIX = "http://www.wikidata.org/entity/"
ITEM_ID = re.compile(r"Q[1-9]\d{0,11}", re.ASCII)

_NO_UNIT = ("1", "Q199")  # as JSON and as RDF write it
_LARGEST_EXPONENT = 100


class Unstated(Enum):
    UNKNOWN = "unknown value"
    NONE = "no value"


class Text(NamedTuple):
    text: str
    language: str | None = None


class Quantity(NamedTuple):
    amount: str
    unit: str | None


Value = str | Text | Quantity | PartialDate | Unstated
"""A plain string is an entity's id."""


class Statement(NamedTuple):
    """A statement that is not deprecated."""

    id: str
    property: str
    value: Value
    qualifiers: Mapping[str, Sequence[Value]]
    preferred: bool = False


class Item(NamedTuple):
    """What one file says of an entity. Only a `whole` one shows that a statement it lacks was withdrawn."""

    id: str
    label: str | None = None
    aliases: tuple[str, ...] = ()
    statements: Sequence[Statement] = ()
    modified: str | None = None
    whole: bool = False
    fictional: bool = False
    redirects_to: str | None = None


def quantity(amount: str, unit: str) -> Quantity | Unstated:
    try:
        number = Decimal(amount)
    except InvalidOperation:
        return Unstated.UNKNOWN
    if not number.is_finite() or abs(number.adjusted()) > _LARGEST_EXPONENT:
        return Unstated.UNKNOWN
    unit = unit.rpartition("/")[2]
    return Quantity(f"{number.normalize():f}", None if unit in _NO_UNIT else unit)


def chosen_names(
    labels: Mapping[str, str], aliases: Mapping[str, Sequence[str]], languages: Sequence[str]
) -> tuple[str | None, tuple[str, ...]]:
    """The label in the first language that has one, and every other name in those languages."""
    ranked = [name for language in languages if (name := labels.get(language, "").strip())]
    others = {alias.strip() for language in languages for alias in aliases.get(language, ())}
    label = ranked[0] if ranked else None
    return label, tuple(sorted(name for name in others.union(ranked) if name and name != label))
