"""The rows of the five tables: facts, timelines, names, sources and periods."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import itemgetter

from tkg.capture.rights import allows_redistribution
from tkg.capture.schema import KINDS
from tkg.graph.catalogue import relation_named, split_office
from tkg.ingest.facts import cells, holders
from tkg.ingest.facts.columns import SYNONYMS, TableKind, describe_unknown, field_positions, table_kind
from tkg.ingest.facts.lost_dates import with_lost_dates
from tkg.ingest.records import BadRow, FactRow, Input, NameRow, Ref, Row, SourceRow, TimelineRow, UnheldRow
from tkg.model import limits
from tkg.model.errors import InputError
from tkg.model.fact import DATE_OF_DEATH, NAMED_PERIOD, OFFICEHOLDER, Source
from tkg.tables import delimited
from tkg.tables.dates import AmbiguousOrder
from tkg.tables.sheets import Sheet, column_key, read_sheets

_DATE_FIELDS = ("start", "end", "confirmed", "published", "complete_from")
_KEPT = 2**16
# Several times as quick as calling the class, and made for every row.
_fact_row: Callable[[tuple[object, ...]], FactRow] = partial(tuple.__new__, FactRow)
_new_ref: Callable[[tuple[object, ...]], Ref] = partial(tuple.__new__, Ref)


@dataclass(frozen=True, slots=True)
class Table:
    place: str
    kind: TableKind
    positions: Mapping[str, int]
    rows: Iterable[delimited.Row]
    rows_again: Callable[[], Iterable[delimited.Row]]
    header: Sequence[str]


def read_table_file(given: Input) -> Iterator[Row]:
    def sheets() -> Iterator[Sheet]:
        return read_sheets(given.path, lambda keys: table_kind(keys, given.columns) is not None)

    def rows_of(title: str | None) -> Iterable[delimited.Row]:
        return (row for sheet in sheets() if sheet.title == title for row in sheet.rows)

    for sheet in sheets():
        kind, rows_again = table_kind(sheet.columns, given.columns), partial(rows_of, sheet.title)
        try:
            if kind is None:
                raise ValueError(describe_unknown(sheet.header))
            positions = field_positions(kind, sheet.header, given.columns)
            if kind in ("facts", "periods"):
                positions = with_lost_dates(sheet.header, positions, given.columns, rows_again)
        except ValueError as error:
            raise InputError.at(sheet.place, sheet.header_line, str(error)) from None
        yield from read_table(Table(sheet.place, kind, positions, sheet.rows, rows_again, sheet.header), given)


def read_table(table: Table, given: Input) -> Iterator[Row]:
    reader = _RowReader(table, given)
    read = {
        "facts": reader.fact,
        "timelines": reader.timeline,
        "names": reader.name,
        "sources": reader.source,
        "periods": reader.period,
    }
    read_row = read[table.kind]
    # A field with no column takes the empty cell that is added to each row.
    fields = itemgetter(*(table.positions.get(field, -1) for field in SYNONYMS[table.kind]))
    for line, row, problem in table.rows:
        values = fields([*row, ""])
        if problem:
            yield BadRow(table.place, line, problem, _timeline_spoilt(table.kind, values))
            continue
        try:
            if "#" in "".join(row) and not cells.SPREADSHEET_ERRORS.isdisjoint(values):
                broken = min(cells.SPREADSHEET_ERRORS.intersection(values))
                raise ValueError(f"a cell holds the spreadsheet error {broken}; mend or recalculate its formula")
            yield from read_row(line, values)
        except AmbiguousOrder as error:
            raise InputError.at(table.place, line, f"{error}.") from None
        except ValueError as error:
            yield BadRow(table.place, line, f"{error}.", _timeline_spoilt(table.kind, values))


def _timeline_spoilt(kind: TableKind, row: Sequence[str]) -> tuple[Ref, str] | None:
    try:
        return _timeline_of(*row[:5])[:2] if kind == "facts" else None
    except ValueError:
        return None


class _RowReader:
    """Each method takes a row's cells in the order of `SYNONYMS`, and raises ValueError for a bad row."""

    def __init__(self, table: Table, given: Input) -> None:
        self._place, self._source = table.place, given.source
        self._wanted = {_catalogue_name(relation) for relation in given.relations}
        self._has_ends = "end" in table.positions
        value = table.positions.get("object")
        self._lists_holders = value is not None and column_key(table.header[value]) in holders.HOLDER_COLUMNS
        columns = [table.positions[field] for field in _DATE_FIELDS if field in table.positions]
        self._dates = cells.DateCells(
            given.dates, lambda: (row[at] for _, row, _ in table.rows_again() for at in columns)
        )
        self._cited = lru_cache(_KEPT)(lambda text: cells.several(text, ";") or (given.source,))

    def fact(self, line: int, row: Sequence[str]) -> Sequence[Row]:
        (
            subject_name, relation_name, office_name, subject_id, office_id, object_name, object_id,
            start_text, end_text, confirmed_text, acting, ordinal, timeless, scheduled,
            published, source, own_id, trust, qualifiers, edition,
        ) = row  # fmt: skip
        subject, relation, office = _timeline_of(subject_name, relation_name, office_name, subject_id, office_id)
        if self._wanted and _catalogue_name(relation) not in self._wanted:
            return ()
        dates = self._dates
        start, confirmed = dates.date(start_text), dates.date(confirmed_text)
        end, end_kind = dates.end(end_text)
        is_death = relation == DATE_OF_DEATH
        state, word = "full", object_name.lower()
        if (
            word in holders.WHOLE_NOTES
            or word.endswith(holders.NOTE_ENDINGS)
            or word.startswith(holders.NOTE_BEGINNINGS)
        ) and (office_name or self._lists_holders or holders.is_office(relation)):
            object_name, state = holders.read_holder(object_name)
            if state in ("vacant", "not known"):
                cited = self._cited(source)
                return (UnheldRow(self._place, line, cited, subject, relation, start, end, state == "vacant"),)
        value = self._day_of_death(object_name) if is_death else _ref("object", object_name, object_id, is_value=True)
        if relation == NAMED_PERIOD:
            subject = value = subject._replace(kind="period")
        fact = _fact_row((
            self._place,
            line,
            self._cited(source),
            subject,
            relation,
            value,
            start,
            end,
            end_kind or ("open" if start or confirmed else "unknown"),
            confirmed,
            (bool(acting) and cells.truth("acting", acting)) or state == "acting",
            is_death or (bool(timeless) and cells.truth("timeless", timeless)),
            cells.count("ordinal", ordinal) if ordinal else None,
            bool(scheduled) and cells.truth("scheduled", scheduled),
            dates.instant(published) if published else None,
            cells.optional(own_id) if own_id else None,
            not trust or cells.truth("trust_open_end", trust),
            cells.qualifiers(qualifiers) if qualifiers else (),
            cells.editions(edition) if edition else (),
        ))  # fmt: skip
        if start and confirmed and confirmed.last < start.first and not fact.scheduled:
            raise ValueError(f"it is confirmed on {confirmed.iso}, before its start on {start.iso}; correct one")
        return (fact, TimelineRow(self._source, subject, relation, office=office)) if office else (fact,)

    def _day_of_death(self, text: str) -> Ref:
        date = self._dates.date(text)
        if date is None:
            raise ValueError("a date of death needs a date as its object; give at least the year")
        return Ref(date.iso, kind="text")

    def timeline(self, _line: int, row: Sequence[str]) -> Sequence[Row]:
        *names, seats, role, complete_from, from_first, shape, tolerance, wordings = row
        subject, relation, office = _timeline_of(*names)
        roles = tuple(" ".join(name.lower().replace("_", " ").split()) for name in cells.several(role, ";"))
        complete = self._dates.date(complete_from)
        lists_all = cells.truth("from_first", from_first)
        declared = TimelineRow(
            self._source, subject, relation, cells.seats(seats), roles, complete, lists_all, office,
            cells.shape(shape), cells.tolerance(tolerance), cells.several(wordings, "|"),
        )  # fmt: skip
        return (declared,)

    def period(self, line: int, row: Sequence[str]) -> Sequence[Row]:
        name, aliases, start_text, end_text, confirmed, scheduled, published, source, own_id = row
        period, dates = _ref("event", name, "")._replace(kind="period"), self._dates
        if not (start := dates.date(start_text)):
            raise ValueError("a named period needs a start; give at least the year")
        end, end_kind = dates.end(end_text if self._has_ends else start_text)
        dated = FactRow(
            self._place, line, self._cited(source), period, NAMED_PERIOD, period, start, end, end_kind or "open",
            dates.date(confirmed), scheduled=cells.truth("scheduled", scheduled), published=dates.instant(published),
            id=cells.optional(own_id),
        )  # fmt: skip
        return dated, NameRow(period, cells.several(aliases, "|"))

    def name(self, _line: int, row: Sequence[str]) -> Sequence[Row]:
        name, aliases, own_id, wikidata, stated_kind = row
        entity = _ref("name", name, own_id, is_value=True)
        entity = entity._replace(kind=next((kind for kind in KINDS if kind == stated_kind), entity.kind))
        return (NameRow(entity, cells.several(aliases, "|"), cells.identifier(wikidata)),)

    def source(self, line: int, row: Sequence[str]) -> Sequence[Row]:
        own_id, published, licence, *described, evaluate, redistribute = row
        if not cells.optional(own_id):
            raise ValueError("the id is empty; fill it in")
        title, url, credit, series, digest = map(cells.optional, described)
        is_open = cells.truth("redistribute", redistribute) if redistribute else allows_redistribution(licence)
        source = Source(
            own_id,
            self._dates.instant(published) or "",
            cells.optional(licence) or "",
            title,
            url,
            credit,
            series,
            digest,
            may_evaluate=not evaluate or cells.truth("evaluate", evaluate),
            may_redistribute=is_open,
        )
        return (SourceRow(self._place, line, source),)


def _ref(field: str, name: str, own_id: str, *, is_value: bool = False) -> Ref:
    if len(name) > limits.MESSAGE_CHARACTERS:
        raise ValueError(f"the {field} is over {limits.MESSAGE_CHARACTERS:,} characters long; shorten it")
    entity_id = cells.identifier(own_id) if own_id else None
    if name not in cells.EXPORTED_NULLS:
        return _new_ref((name, entity_id, cells.value_kind(name) if is_value else "entity"))
    if entity_id is None:
        raise ValueError(f"the {field} is empty; fill it in")
    return Ref(entity_id, entity_id)


@lru_cache(_KEPT)
def _timeline_of(
    subject: str, relation: str, office: str, subject_id: str, office_id: str
) -> tuple[Ref, str, Ref | None]:
    """The subject, the relation, and the office as an entity of its own if the row names one."""
    if not office or (subject and relation):
        if relation in cells.EXPORTED_NULLS:
            raise ValueError(f"the {'relation' if subject else 'office or subject'} is empty; fill it in")
        named = _ref("office", office, office_id) if office else None
        return _ref("subject", subject, subject_id), _relation_name(relation), named
    named = _ref("office", office, office_id)
    if parts := split_office(" ".join(office.split())):
        return Ref(parts[1], cells.identifier(subject_id) if subject == parts[1] else None), parts[0], named
    if subject:
        return _ref("subject", subject, subject_id), _relation_name(office), None
    named = _ref("office", office, office_id or subject_id)
    return named, OFFICEHOLDER, named


@lru_cache(_KEPT)
def _relation_name(text: str) -> str:
    name = " ".join(text.replace("_", " ").split())
    if not name:
        raise ValueError("the relation is empty; fill it in")
    known = relation_named(name)
    return known.name if known and (known.name == DATE_OF_DEATH or name in known.wikidata) else name


def _catalogue_name(relation: str) -> str:
    known = relation_named(relation)
    return known.name if known else relation.lower()
