"""Which timeline an office is: a body and a title where the data shows them, else the office itself."""

import re
from typing import NamedTuple

from tkg.graph.catalogue import relation_named, split_office
from tkg.graph.keys import name_key
from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.ledger import Ledger
from tkg.model.fact import MANY, OFFICEHOLDER

BY_NAME = "="
"""Starts a subject that has a name but no known id."""

_MANY_SEATS = re.compile(
    r"\b(members?|senator|representative|councill?or|alderman|delegate|judge|peer|cardinal|consul)\b"
    r"|\b(associate justice|justice of the|deputy (of|to|in))\b|\bdeputy$"
)
_OF_ANY_BODY = re.compile(r" (of an?|in) .*")
_MOST_BODIES_COMPARED = 100


class Place(NamedTuple):
    subject: str
    relation: str
    office: str | None = None
    role: str | None = None
    seats: int | None = None


def home_of(ledger: Ledger, office: str) -> Place:
    label = ledger.names(office).label
    links = {body: link for link in reversed(wd.ROLES) for body in ledger.subjects(link, office)}
    seats = _stated_seats(ledger, office)
    if found := _body_and_title(ledger, office, label, links):
        body, title = found
        role = role_of(ledger, body, office)
        return Place(body, title, office, role, MANY if seats is None and _has_many(title) and not role else seats)
    return own_place(ledger, office)


def own_place(ledger: Ledger, office: str) -> Place:
    label, seats = ledger.names(office).label, _stated_seats(ledger, office)
    if seats is None and label and (_has_many(label) or _is_generic(label)):
        seats = MANY
    return Place(office, OFFICEHOLDER, seats=seats)


def scoped_place(ledger: Ledger, home: Place, office: str, scope: str) -> Place:
    """Where a term belongs whose statement says which body it was held in."""
    label = ledger.names(office).label
    if home.subject.startswith(BY_NAME):
        if name_key(home.subject) in _name_keys(ledger, scope):
            return home
    elif home.office:
        return home
    if scope in _values(ledger, office, wd.DIRECTS, wd.JURISDICTION):
        return home
    role = role_of(ledger, scope, office)
    title = _title(label) if label else role or office
    return Place(scope, title, None, role, MANY if _has_many(title) else None)


def place_of_head(ledger: Ledger, home: Place, office: str, body: str) -> Place | None:
    """The timeline of the office that a body names as its head's, unless that office is another body's."""
    if home.subject == body:
        return home
    label = ledger.names(office).label
    if not home.office and label and _is_generic(label):
        return Place(body, _title(label), None, role_of(ledger, body, office))
    return None


def role_of(ledger: Ledger, body: str, office: str) -> str | None:
    """Roles joined by `;`. An office that another has replaced no longer has the role."""
    roles = []
    for link, role in wd.ROLES.items():
        offices = ledger.values(body, link)
        current = {value for value, spell in offices if spell.end_kind in (None, "open")}
        if office in (current or {value for value, _ in offices}):
            roles.append(role)
    return ";".join(roles) or None


def _body_and_title(ledger: Ledger, office: str, label: str | None, links: dict[str, str]) -> tuple[str, str] | None:
    directed, jurisdictions = _values(ledger, office, wd.DIRECTS), _values(ledger, office, wd.JURISDICTION)
    own = directed + jurisdictions
    # A generic office is named by many bodies, of which a capture may hold just one, so a link needs support.
    headed = [body for body in links if body in own] if own else list(links)
    if label is None:
        is_sure = len(headed) == 1 and (own or links[headed[0]] != wd.HEAD_OFFICE)
        return (headed[0], wd.ROLES[links[headed[0]]]) if is_sure else None
    if _is_any_bodys(label):
        return None
    split = _split(label)
    for body in list(dict.fromkeys([*own, *links]))[:_MOST_BODIES_COMPARED]:
        keys = _name_keys(ledger, body)
        if split and name_key(split[1]) in keys:
            return body, split[0]
        title = _without_body(label, keys)
        if title and (body in links or body in directed or _catalogued(title)):
            return body, _title(title)
    if len(headed) == 1 and (own or not _is_generic(label)):
        return headed[0], split[0] if split else _title(label)
    if len(directed) == 1:
        return directed[0], split[0] if split else _title(label)
    if split:
        return ledger.only_entity_labelled(split[1]) or BY_NAME + split[1], split[0]
    return (jurisdictions[0], _title(label)) if len(jurisdictions) == 1 and _catalogued(label) else None


def _split(label: str) -> tuple[str, str] | None:
    relation = relation_named(label)
    if relation and relation.of:
        return relation.name, relation.of
    return None if _is_any_bodys(label) else split_office(label)


def _is_any_bodys(label: str) -> bool:
    """As "mayor of a place in France", "mayor in Austria" and "president of the supervisory board" are."""
    split = split_office(label)
    if split:
        return split[1].partition(" ")[0].islower()
    rest = _OF_ANY_BODY.search(label)
    return bool(rest and (rest[1] != "in" or _catalogued(label[: rest.start()])))


def _name_keys(ledger: Ledger, entity: str) -> list[str]:
    names = ledger.names(entity)
    return [name_key(name) for name in (names.label, *names.aliases) if name]


def _without_body(label: str, body_keys: list[str]) -> str | None:
    """The title in "First Mayor of Hamburg", "United States Attorney General" or "Treasurer (Australia)"."""
    key = name_key(label)
    for body in sorted(filter(None, body_keys), key=len, reverse=True):
        for ending in (f" of the {body}", f" of {body}", *([f" {body}"] if label.endswith(")") else [])):
            if key.endswith(ending):
                return key.removesuffix(ending)
        if key.startswith(f"{body} "):
            return key.removeprefix(f"{body} ")
    return None


def _catalogued(title: str) -> bool:
    relation = relation_named(title)
    return bool(relation and relation.is_office)


def _title(label: str) -> str:
    relation = relation_named(_OF_ANY_BODY.sub("", label))
    return relation.name if relation and relation.is_office else label.lower()


def _is_generic(label: str) -> bool:
    """Whether it is a kind of office, such as "mayor". Wikidata writes those in lower case."""
    return not _split(label) and (_catalogued(label) or label.islower() or _is_any_bodys(label))


def _has_many(title: str) -> bool:
    return not _catalogued(title) and bool(_MANY_SEATS.search(title.lower()))


def _stated_seats(ledger: Ledger, office: str) -> int | None:
    numbers = sorted({number for number, _ in ledger.values(office, wd.SEATS, "number")})
    if not numbers:
        return None
    return int(numbers[0]) if len(numbers) == 1 and numbers[0].isdecimal() and len(numbers[0]) < 10 else MANY


def _values(ledger: Ledger, subject: str, *properties: str) -> list[str]:
    return list(dict.fromkeys(value for key in properties for value, _ in ledger.values(subject, key)))
