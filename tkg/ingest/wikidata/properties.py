"""The Wikidata properties and items that have a meaning of their own here, and the choice of what to read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tkg.graph.catalogue import all_relations, relation_for_property, relation_named
from tkg.model.errors import InputError

INSTANCE_OF = "P31"
POSITION_HELD = "P39"
OFFICEHOLDER = "P1308"
DEATH = "P570"
INCEPTION = "P571"
ABOLITION = "P576"
SEATS = "P1342"
JURISDICTION = "P1001"
DIRECTS = "P2389"
HEAD_OFFICE = "P2388"

START, EARLIEST_START, LATEST_START = "P580", "P1319", "P8555"
END, EARLIEST_END, LATEST_END, LATEST_DATE = "P582", "P8554", "P12506", "P1326"
POINT_IN_TIME = "P585"
ORDINAL = "P1545"
NATURE, SUBJECT_ROLE = "P5102", "P2868"
CIRCUMSTANCES = "P1480"
REPLACED_BY, FOLLOWED_BY, END_CAUSE = "P1366", "P156", "P1534"
END_PERIOD = "P3416"
DISTRICT = "P768"
PUBLICATION_DATE, VERSION_TYPE = "P577", "P548"

ACTING = "Q4676846"
CIRCA = "Q5727902"
STABLE = frozenset({"Q2804309", "Q15726348"})  # a stable version, and one with long-term support
UNITS = {
    "Q4917": "USD", "Q4916": "EUR", "Q25224": "GBP", "Q8146": "JPY", "Q39099": "CNY", "Q80524": "INR", "Q25344": "CHF",
    "Q1104069": "CAD", "Q259502": "AUD", "Q11229": "percent",
}  # fmt: skip
"""The commonest units of money and of rates, which a file of one entity gives no label for."""
FICTIONAL = frozenset({"Q15632617", "Q95074", "Q15773317", "Q15773347", "Q3658341", "Q1114461"})

TENURES = (POSITION_HELD, OFFICEHOLDER)
ROLES = {"P1313": "head of government", "P1906": "head of state", HEAD_OFFICE: "head"}
"""From a body to the office of its head."""
LEADERS = {"P6": "P1313", "P35": "P1906"}
"""From a body to its head in person, each with the property that names the head's office."""
SCOPES = (DIRECTS, "P642", "P108", JURISDICTION)
"""The qualifiers that say which body a generic office belongs to, surest first."""
LINKS = frozenset({*ROLES, DIRECTS, JURISDICTION})
BACKGROUND = LINKS | {DEATH, INCEPTION, ABOLITION, SEATS}
"""Always read, because they place or close the facts that were asked for."""

_PROPERTY_ID = re.compile(r"P[1-9]\d{0,8}", re.ASCII | re.IGNORECASE)
_LANGUAGE = re.compile(r"[a-z]{2,8}(-[a-z0-9]{1,8})*")


class Selection(NamedTuple):
    """The properties that become facts, and the languages of labels in order of preference."""

    properties: frozenset[str]
    languages: tuple[str, ...]

    @classmethod
    def of(cls, relations: Sequence[str], language: str) -> "Selection":
        if not _LANGUAGE.fullmatch(language.lower()):
            raise InputError(f"{language!r} is not a language code; write one such as en or pt-br.")
        known = (property_id for relation in all_relations() for property_id in relation.wikidata)
        chosen = (property_id for name in relations for property_id in _properties_named(name))
        # `mul` holds the label that is the same in every language.
        return cls(frozenset(chosen if relations else known), tuple(dict.fromkeys((language.lower(), "mul", "en"))))


def _properties_named(name: str) -> tuple[str, ...]:
    if _PROPERTY_ID.fullmatch(name):
        return (name.upper(),)
    relation = relation_named(name)
    if relation and relation.wikidata:
        return relation.wikidata
    mend = "use P39, which covers every office" if relation and relation.is_office else "give its id, such as P169"
    raise InputError(f"No Wikidata property is known for the relation {name!r}; {mend}.")


def relation_name(property_id: str) -> str:
    """A property outside the catalogue keeps its id."""
    relation = relation_for_property(property_id)
    return relation.name if relation else property_id
