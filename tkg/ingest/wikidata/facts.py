"""The ledger's placed statements as the rows of a build."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.ingest.records import FactRow, Input, NameRow, Ref, Row, TimelineRow
from tkg.ingest.wikidata.extracts import Kind
from tkg.ingest.wikidata.ledger import Ledger, stored_spell
from tkg.ingest.wikidata.merging import Witness, combined, surest_first, tenures
from tkg.ingest.wikidata.offices import BY_NAME
from tkg.ingest.wikidata.properties import UNITS
from tkg.ingest.wikidata.qualifiers import UNDATED, reconciled
from tkg.ingest.wikidata.shapes import shaped
from tkg.model.dates import PartialDate
from tkg.model.fact import DATE_OF_DEATH, MANY

_PREPARE = """
CREATE INDEX placed_by_timeline ON placed (subject, relation, object);
CREATE TABLE revised (id, pool, selection, known, PRIMARY KEY (id, pool, selection)) WITHOUT ROWID;
INSERT INTO revised SELECT id, pool, selection, max(coalesce(modified, published))
FROM revisions JOIN inputs USING (input) GROUP BY id, pool, selection HAVING count(*) > 1;
CREATE TABLE dead (id PRIMARY KEY) WITHOUT ROWID;
INSERT INTO dead SELECT subject FROM statements WHERE property = 'P570' AND kind = 'unknown'
EXCEPT SELECT subject FROM statements WHERE property = 'P570' AND kind = 'date';
"""
_PLACED = """
SELECT p.subject, p.relation, p.object, i.pool, s.id || iif(p.copy = '', '', ':' || p.copy), s.property, s.value,
    s.kind, s.preferred, s.outranked, s.spell, s.modified, coalesce(s.modified, i.published), s.input, s.line,
    r.known, p.subject IN dead OR p.object IN dead
FROM placed p CROSS JOIN statements s ON s.rowid = p.statement CROSS JOIN inputs i USING (input)
LEFT JOIN revised r ON r.id = s.subject AND r.pool = i.pool AND r.selection = i.selection
ORDER BY p.subject, p.relation, p.object, i.pool
"""
_DECLARED = """
SELECT p.subject, relation, min(input), iif(count(DISTINCT office) = 1, min(office), NULL), group_concat(DISTINCT role),
    iif(count(DISTINCT seats) > 1, ?, min(seats))
FROM placed p CROSS JOIN statements s ON s.rowid = p.statement CROSS JOIN inputs i USING (input)
WHERE coalesce(office, role, seats) IS NOT NULL GROUP BY p.subject, relation, i.pool
"""
_USED = "SELECT subject FROM placed UNION SELECT object FROM placed UNION SELECT office FROM placed"


class _Placed(NamedTuple):
    subject: str
    relation: str
    object: str
    pool: str
    id: str
    property: str
    value: str
    kind: Kind
    preferred: bool
    outranked: bool
    spell: bytes | None
    modified: str | None
    known: str
    input: int
    line: int | None
    entity_known: str | None
    """When the latest revision of the statement's entity was published, if there are several."""
    has_died: bool
    """On an unknown day. A known one is a fact of its own."""

    def witness(self) -> Witness:
        spell = stored_spell(self.spell)
        return Witness(self.id, self.property, spell, self.known, self.modified, self.input, self.line, self.outranked)


def rows_of(ledger: Ledger, inputs: Sequence[Input]) -> Iterator[Row]:
    ledger.sql.executescript(_PREPARE)
    yield from shaped(_all_facts(ledger, inputs))
    yield from _declarations(ledger, inputs)
    for entity, names in ledger.names_of_all(_USED):
        yield NameRow(Ref(names.label or entity, entity), names.aliases)


def _all_facts(ledger: Ledger, inputs: Sequence[Input]) -> Iterator[FactRow]:
    placed = map(_Placed._make, ledger.sql.execute(_PLACED))
    for _, group in groupby(placed, attrgetter("subject", "relation", "object", "pool")):
        if rows := _not_withdrawn(list(group)):
            yield from _death(rows, inputs) if rows[0].relation == DATE_OF_DEATH else _facts(ledger, rows, inputs)


def _not_withdrawn(rows: list[_Placed]) -> list[_Placed]:
    """Without the statements that a later revision of their entity has deleted or deprecated."""
    if not any(row.entity_known for row in rows):
        return rows
    standing = {row.id for row in rows if row.known >= (row.entity_known or "")}
    return [row for row in rows if row.id in standing]


def _current(witnesses: Iterable[Witness]) -> list[Witness]:
    """The latest version of each statement."""
    ordered = sorted(witnesses, key=attrgetter("known"))
    latest = {witness.id: witness.known for witness in ordered}
    return [witness for witness in ordered if witness.known == latest[witness.id]]


def _facts(ledger: Ledger, rows: list[_Placed], inputs: Sequence[Input]) -> Iterator[FactRow]:
    first, witnesses = rows[0], [row.witness() for row in rows]
    template = FactRow("", None, (), _entity(first.subject), first.relation, _object(ledger, first))
    if len(witnesses) == 1:
        yield _fact(template, witnesses, first.id, inputs, first.has_died)
        return
    versions = defaultdict(list)
    for witness in witnesses:
        versions[witness.id].append(witness)
    uses: Counter[str] = Counter()
    for tenure in tenures(_current(witnesses)):
        history = [old for one in tenure for old in versions[one.id] if old.known < one.known] + tenure
        fact_id = min(history, key=lambda witness: (witness.known, surest_first(witness))).id
        uses[fact_id] += 1
        fact_id += f":{uses[fact_id]}" if uses[fact_id] > 1 else ""
        # One row for each time at which more became known, so that `known_at` sees nothing early.
        for known in sorted({witness.known for witness in history}):
            then = _current(witness for witness in history if witness.known <= known)
            yield _fact(template, then, fact_id, inputs, first.has_died)


def _fact(
    template: FactRow, witnesses: Sequence[Witness], fact_id: str, inputs: Sequence[Input], has_died: bool = False
) -> FactRow:
    relation = relation_named(template.relation)
    timeless = bool(relation and relation.timeless)
    spell = UNDATED if timeless else combined(witnesses)
    latest = max(witnesses, key=attrgetter("known"))
    if spell.confirmed and latest.known and spell.confirmed.first > date.fromisoformat(latest.known[:10]).toordinal():
        # A point in time after the statement's publication is a forecast, and the build treats it as a plan.
        spell = spell._replace(start=spell.start or spell.confirmed, confirmed=None)
    return FactRow(
        file=str(inputs[latest.input].path),
        line=latest.line,
        sources=tuple(sorted({inputs[witness.input].source for witness in witnesses})),
        subject=template.subject,
        relation=template.relation,
        object=template.object,
        start=spell.start,
        end=spell.end,
        end_kind="unknown" if has_died and spell.end_kind == "open" else spell.end_kind or "unknown",
        confirmed=spell.confirmed,
        acting=spell.acting,
        timeless=timeless,
        ordinal=spell.ordinal,
        published=latest.modified,
        id=fact_id,
        open_end_trusted=not all(witness.outranked for witness in witnesses),
        qualifiers=spell.qualifiers,
    )


def _death(rows: list[_Placed], inputs: Sequence[Input]) -> Iterator[FactRow]:
    """One date for each person: rival dates are not two deaths."""
    latest = max(row.known for row in rows)
    current = [row for row in rows if row.known == latest]
    best = [row for row in current if row.preferred] or current
    if died := reconciled(PartialDate.from_iso(row.value) for row in best):
        template = FactRow("", None, (), _entity(rows[0].subject), DATE_OF_DEATH, Ref(died.iso, kind="text"))
        yield _fact(template, [row.witness() for row in best], min(row.id for row in best), inputs)


def _entity(key: str) -> Ref:
    return Ref(key.removeprefix(BY_NAME)) if key.startswith(BY_NAME) else Ref(key, key)


def _object(ledger: Ledger, row: _Placed) -> Ref:
    if row.kind == "entity":
        return Ref(row.object, row.object)
    if row.kind != "number":
        return Ref(row.object, kind="text")
    amount, _, unit = row.object.partition(" ")
    if unit:
        amount += f" {UNITS.get(unit) or ledger.names(ledger.target(unit)).label or unit}"
    return Ref(amount, kind="number")


def _declarations(ledger: Ledger, inputs: Sequence[Input]) -> Iterator[TimelineRow]:
    is_listed = "SELECT 1 FROM placed WHERE subject = ? AND relation = ?"
    for subject, relation, number, office, joined, seats in ledger.sql.execute(_DECLARED, (MANY,)):
        roles = sorted(set(joined.replace(",", ";").split(";"))) if joined else []
        # Where the body's own list of heads was kept, that list answers for the role.
        roles = [r for r in roles if r == relation or not ledger.sql.execute(is_listed, (subject, r)).fetchone()]
        source = inputs[number].source
        yield TimelineRow(source, _entity(subject), relation, seats, tuple(roles), office=office and _entity(office))
