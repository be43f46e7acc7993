"""Puts each chosen statement on its timeline, in the ledger's `placed` table."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.leaders import offices_held
from tkg.ingest.wikidata.ledger import Ledger, stored_spell
from tkg.ingest.wikidata.offices import Place, home_of, own_place, place_of_head, scoped_place
from tkg.model.fact import DATE_OF_DEATH, MANY

Placed = tuple[int, str, str, Place]
"""A statement's row, its object, what sets it apart from other copies of the statement, and its timeline."""

_SCHEMA = """
CREATE TABLE homes (id PRIMARY KEY, subject, relation, office, role, seats);
CREATE INDEX homes_by_timeline ON homes (subject, relation);
CREATE TABLE placed (statement, object, copy, subject, relation, office, role, seats);
"""
_OFFICES = """
SELECT value FROM statements WHERE property = 'P39' AND selected AND kind = 'entity'
UNION SELECT subject FROM statements WHERE property = 'P1308' AND selected
UNION SELECT value FROM statements WHERE property IN ('P1313', 'P1906') AND kind = 'entity'
"""
_NAMESAKES = """
SELECT id FROM homes AS home WHERE role IS NULL AND relation NOT IN ('head of government', 'head of state')
AND EXISTS (SELECT 1 FROM homes WHERE subject = home.subject AND relation = home.relation AND id != home.id)
"""
_OF_PROPERTY = """
SELECT subject, rowid, value, spell FROM statements WHERE property = ? AND selected AND kind = 'entity' ORDER BY subject
"""
_PLAIN = """
INSERT INTO placed (statement, object, copy, subject, relation)
SELECT rowid, value, '', subject, ? FROM statements WHERE property = ? AND selected
"""
_DEATHS = """
INSERT INTO placed (statement, object, copy, subject, relation)
SELECT rowid, '', '', subject, ? FROM statements WHERE property = 'P570' AND kind = 'date'
AND (selected OR subject IN (SELECT subject FROM placed UNION SELECT object FROM placed))
"""


def place_all(ledger: Ledger) -> None:
    sql = ledger.sql
    sql.executescript(_SCHEMA)
    _find_homes(ledger)
    insert = "INSERT INTO placed VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    for (property_id,) in sql.execute("SELECT DISTINCT property FROM statements").fetchall():
        if property_id in wd.TENURES or property_id in wd.LEADERS:
            found = _tenures(ledger, property_id) if property_id in wd.TENURES else _heads(ledger, property_id)
            sql.executemany(insert, ((row, value, copy, *place) for row, value, copy, place in found))
        elif property_id != wd.DEATH:
            sql.execute(_PLAIN, (wd.relation_name(property_id), property_id))
    sql.execute(_DEATHS, (DATE_OF_DEATH,))


def _find_homes(ledger: Ledger) -> None:
    sql, insert = ledger.sql, "INSERT OR REPLACE INTO homes VALUES (?, ?, ?, ?, ?, ?)"
    sql.executemany(insert, ((office, *home_of(ledger, office)) for (office,) in sql.execute(_OFFICES)))
    # Two cities' "Mayor of Portland" must not share a timeline.
    namesakes = sql.execute(_NAMESAKES).fetchall()
    sql.executemany(insert, ((office, *own_place(ledger, office)) for (office,) in namesakes))


def _home(ledger: Ledger, office: str) -> Place:
    return Place(*ledger.sql.execute("SELECT * FROM homes WHERE id = ?", (office,)).fetchone()[1:])


def _tenures(ledger: Ledger, property_id: str) -> Iterator[Placed]:
    for subject, row, value, stored in ledger.sql.execute(_OF_PROPERTY, (property_id,)):
        holder, office = (subject, value) if property_id == wd.POSITION_HELD else (value, subject)
        spell, home = stored_spell(stored), _home(ledger, office)
        scopes = next(filter(None, map(spell.entities, wd.SCOPES)), [])
        places = {scoped_place(ledger, home, office, ledger.target(scope)) for scope in scopes} or {home}
        for place in places:
            if place.seats is None and not place.role and not place.office and spell.entities(wd.DISTRICT):
                place = place._replace(seats=MANY)
            yield row, holder, place.subject if len(places) > 1 else "", place


def _heads(ledger: Ledger, property_id: str) -> Iterator[Placed]:
    """A body's list of heads becomes an office's timeline if all held that one. Otherwise the list stays as well."""
    role = wd.relation_name(property_id)
    for body, group in groupby(ledger.sql.execute(_OF_PROPERTY, (property_id,)), itemgetter(0)):
        rows = list(group)
        links = ledger.values(body, wd.LEADERS[property_id])
        places = {office: place_of_head(ledger, _home(ledger, office), office, body) for office, _ in links}
        heads = [(holder, stored_spell(spell)) for _, _, holder, spell in rows]
        held = offices_held(ledger, links, heads, shared=role == "head of state") if links else [None] * len(rows)
        found = [places[office] if office else None for office in held]
        is_one_office = len({place and place.relation for place in found}) == 1
        for (_, row, holder, _), place in zip(rows, found, strict=True):
            if place and (is_one_office or place.relation == role):
                yield row, holder, "", place
                continue
            yield row, holder, "", Place(body, role)
            if place:
                yield row, holder, place.office or place.relation, place
