"""Rows are checked and put into a scratch database, where SQLite sorts and joins them in bounded memory."""

import json
import re
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from tkg.capture import schema
from tkg.capture.identity import key_and_id
from tkg.capture.moments import Moment, day_of, days_spanned, iso_moment, read_moment
from tkg.graph.catalogue import relation_named
from tkg.ingest.build.faults import Faults
from tkg.ingest.build.provenance import Provenance
from tkg.ingest.records import BadRow, FactRow, NameRow, Progress, Ref, Row, SourceRow, Stamp, TimelineRow, UnheldRow
from tkg.model.dates import PartialDate
from tkg.model.fact import DATE_OF_DEATH

SQL = Path(__file__).parent / "sql"

# How good a claim a spelling has to be its entity's name. sql/entities.sql uses these numbers.
_ALIAS, _ONLY_AN_ID, _ONE_CASE, _SPELT, _CHOSEN = range(5)

# sqlite3 binds None several times more slowly than text, so an empty text stands for it until the insert.
_NULL = ""
_NO_DATE = (_NULL, _NULL)

LINE_BITS = 40
"""A row's place is one number: the index of its file, and below that its line."""

_BRIEF = ", brief"
"""Marks rows that fill only a table's first columns, as most do: each value bound costs time."""

_BATCH = 2000
_REMEMBERED = 50_000
_WIKIDATA_ID = re.compile(r"Q[1-9]\d*", re.ASCII)
_DECIMAL_COMMA = re.compile(r"\D{0,4}[\d. ]+,(?:\d\d?|\d{4,})(?: ?[^\d,]*)")
_INVISIBLE = re.compile("[\0\xad\u200b\ufeff\ud800-\udfff]")
_KIND_NUMBERS = {kind: number for number, kind in enumerate(schema.KINDS)}
_END_NUMBERS = {kind: number for number, kind in enumerate(schema.END_KINDS)}

_moment = lru_cache(_REMEMBERED)(read_moment)
_publication_flag = lru_cache(_REMEMBERED)(lambda time: schema.publication_flag(days_spanned(time)))


class Stage:
    def __init__(self, connection: sqlite3.Connection, cut: Moment, provenance: Provenance) -> None:
        connection.executescript((SQL / "scratch.sql").read_text(encoding="utf-8"))
        self.bad_rows, self.lookahead = Faults(), Faults()
        self.facts = self.after_cut = 0
        self.format = 1
        self.relations: dict[str, int] = {}
        self.figured: set[int] = set()
        """The relations that have a value which may be a number."""
        self.files: list[str] = []
        self.tables: set[str] = set()
        """The files that are tables. The rows of a Wikidata file are not the user's to mend."""
        self.commas: dict[str, str] = {}
        """For each file that has one, a value with a decimal comma."""
        self.citations: dict[tuple[str, ...], int] = {}
        self._connection, self._provenance = connection, provenance
        self._cut, self._cut_day = cut, day_of(cut)
        self._ids: dict[Ref, str] = {}
        self._declared: set[TimelineRow] = set()
        self._waiting: dict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._file, self._scheduled, self._trusted = "", False, True
        self._place = 0
        self._brief_facts, self._brief_mentions = self._waiting[f"stated{_BRIEF}"], self._waiting[f"mentions{_BRIEF}"]
        self._shared: object = None
        self._numbers = "", 0, 0
        self._is_late = lru_cache(_REMEMBERED)(provenance.is_late)

    def add(self, rows: Iterable[Row], source_ids: Iterable[str], progress: Progress) -> None:
        """Take the rows that one reader found in these sources."""
        count, names_things = 0, False
        if self._provenance.as_of_cut:
            rows = filter(None, map(self._as_of_cut, rows))
        for count, row in enumerate(rows, 1):
            if isinstance(row, FactRow):
                self._add_fact(row)
            else:
                names_things = names_things or isinstance(row, NameRow | TimelineRow)
                self._add_other(row)
            if count % _BATCH == 0:
                self._flush()
                progress("Reading rows", _BATCH)
        self._flush()
        progress("Reading rows", count % _BATCH)
        for source_id in source_ids if names_things else ():
            self._provenance.support(source_id)

    def _as_of_cut(self, row: Row) -> Row | None:
        """What of a row was published by the cut. A row's own stamp outranks its sources' dates."""
        if isinstance(row, TimelineRow) and self._is_late(row.source, ""):
            return row._replace(complete_from=None, from_first=False)
        if not isinstance(row, FactRow | UnheldRow):
            return row
        in_time = tuple(source for source in row.sources if not self._is_late(source, row.file))
        stamp = row.published if isinstance(row, FactRow) else None
        if _moment(stamp) <= self._cut if stamp else in_time:
            return row._replace(sources=in_time or row.sources[:1])
        self.after_cut += 1
        if row.start and row.start.first <= self._cut_day:  # it had happened, so the list has a hole
            self._waiting["spoilt"].append((self._mention_once(row.subject), self._relation(row.relation)))
        return None

    def _flush(self) -> None:
        for kind, rows in self._waiting.items():
            if rows:
                self._connection.executemany(self._insert(kind.removesuffix(_BRIEF), len(rows[0])), rows)
                rows.clear()
        for remembered in (self._ids, self._declared):
            if len(remembered) > _REMEMBERED:
                remembered.clear()

    def _insert(self, table: str, width: int) -> str:
        """The statement that fills a table's first columns."""
        columns = [column for _, column, *_ in self._connection.execute(f"PRAGMA table_info({table})")][:width]
        values = ["?" if table == "mentions" else "nullif(?, '')"] * width
        return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(values)})"

    def _add_other(self, row: UnheldRow | NameRow | TimelineRow | SourceRow | Stamp | BadRow) -> None:
        if isinstance(row, TimelineRow):
            self._add_timeline(row)
        elif isinstance(row, NameRow):
            entity_id = self._mention(row.entity, _CHOSEN, row.wikidata)
            for alias in row.aliases:
                self._mention(Ref(alias, entity_id, "period" if row.entity.kind == "period" else "entity"), _ALIAS)
        elif isinstance(row, UnheldRow):
            self._add_unheld(row)
        elif isinstance(row, SourceRow):
            self._provenance.describe(row)
        elif isinstance(row, Stamp):
            self._provenance.cite([row.source], row.file, row.line)
            self._stamped(row.file, row.line, (row.source,), row.instant)
        else:
            self.bad_rows.add(row.file, row.line, row.problem)
            if row.timeline:
                self._waiting["spoilt"].append((self._mention_once(row.timeline[0]), self._relation(row.timeline[1])))

    def _add_fact(self, row: FactRow) -> None:
        (
            file, line, sources, subject, relation, value, start, end, end_kind, confirmed, acting, timeless, ordinal,
            scheduled, published, own_id, trusted, qualifiers, edition,
        ) = row  # fmt: skip
        if file != self._file:
            said = self._provenance.planned_for(file, sources[0]).settings
            self._file, self._scheduled, self._trusted = file, said.scheduled, said.trust_open_ends
            self._place = len(self.files) << LINE_BITS
            self.files.append(file)
        stamp = self._stamped(file, line, sources, published) if published else None
        if start and end and end[1] < start[0]:
            problem = f"the end, {end.iso}, is before the start, {start.iso}; correct one."
            self._add_other(BadRow(file, line, problem, (subject, relation)))
            return
        # What was planned may lie after its publication; what was seen to happen may not.
        may_plan = scheduled or self._scheduled or stamp is not None
        seen = PartialDate.from_iso(value.name) if relation == DATE_OF_DEATH else confirmed
        for date in (seen,) if may_plan else (seen, start, end):
            if date and date[0] > self._cut_day:
                self.lookahead.add(file, line, f"{date.iso} is after the cut.")
                return
        self.facts += 1
        flags = _publication_flag(published) if published else 0
        if edition or flags or subject.kind == "period":
            self.format = 2
        if acting or timeless or not (trusted and self._trusted):
            flags |= acting * schema.ACTING | timeless * schema.TIMELESS
            flags |= (not (trusted and self._trusted)) * schema.OPEN_END_DISTRUSTED
        # Neighbouring rows mostly share these.
        if (shared := (subject, relation, sources)) != self._shared:
            self._shared = shared
            self._numbers = self._mention_once(subject), self._relation(relation), self._citation(sources, file, line)
        subject_id, relation_number, citation = self._numbers
        name, _, kind = value
        if kind == "number" or (kind == "entity" and not name[:1].isalpha()):
            self.figured.add(relation_number)
            if "," in name and _DECIMAL_COMMA.fullmatch(name):
                self.commas.setdefault(file, name)
        start_first, start_last = start or _NO_DATE
        end_first, end_last = end or _NO_DATE
        brief = (
            subject_id, relation_number, self._mention_once(value), start_first, start_last, end_first, end_last,
            _END_NUMBERS[end_kind], flags, citation, 1 if may_plan else 0, self._place + (line or 0),
        )  # fmt: skip
        if not (seen or qualifiers or own_id or published or edition or ordinal is not None):
            self._brief_facts.append(brief)
            return
        self._waiting["stated"].append((
            *brief, *(confirmed or _NO_DATE), _NULL if ordinal is None else ordinal,
            _as_json(sorted(qualifiers)) if qualifiers else _NULL, own_id or _NULL, _NULL if stamp is None else stamp,
            seen.first if seen else _NULL, _as_json(edition) if edition else _NULL,
        ))  # fmt: skip

    def _add_unheld(self, row: UnheldRow) -> None:
        if row.start and row.start.first > self._cut_day:
            return
        # A term that began in the same year or month as a vacancy may be the one that ended it, if anything did.
        if row.start:
            day = row.start.first if row.end else row.start.last
        else:
            day = row.end.first if row.end else self._cut_day
        timeline = (self._mention_once(row.subject), self._relation(row.relation))
        known = relation_named(row.relation)
        citation = self._citation(row.sources, row.file, row.line)
        self._waiting["unheld"].append((*timeline, day, citation, known.seats if known else None))
        if not row.is_vacant:
            self._waiting["spoilt"].append(timeline)

    def _stamped(self, file: str, line: int | None, sources: tuple[str, ...], instant: str) -> Moment:
        moment = _moment(instant)
        if moment > self._cut:
            self.lookahead.add(file, line, f"its own stamp says it was published at {iso_moment(moment)}.")
        elif len(sources) == 1:
            self._provenance.stamp(sources[0], moment)
        return moment

    def _relation(self, name: str) -> int:
        return self.relations.setdefault(name, len(self.relations))

    def _citation(self, sources: tuple[str, ...], file: str, line: int | None) -> int:
        if sources not in self.citations:
            self.citations[sources] = len(self.citations)
            self._provenance.cite(sources, file, line)
        return self.citations[sources]

    def _add_timeline(self, row: TimelineRow) -> None:
        if row in self._declared:
            return
        self._declared.add(row)
        if row.shape or row.tolerance is not None or row.wordings:
            self.format = 2
        self._waiting["declared"].append((
            self._mention_once(row.subject), self._relation(row.relation), row.source,
            row.seats, _as_json(sorted(set(row.roles))) if row.roles else None, *(row.complete_from or _NO_DATE),
            row.from_first, self._mention_once(row.office) if row.office else None, row.shape,
            None if row.tolerance is None else f"{row.tolerance.normalize():f}",
            _as_json(row.wordings) if row.wordings else None,
        ))  # fmt: skip

    def _mention_once(self, ref: Ref) -> str:
        entity_id = self._ids.get(ref)
        if entity_id is None:
            rank = _ONE_CASE if ref.name.isupper() or ref.name.islower() else _SPELT
            entity_id = self._ids[ref] = self._mention(ref, rank)
        return entity_id

    def _mention(self, ref: Ref, rank: int, wikidata: str | None = None) -> str:
        """Record one spelling of an entity, and give the entity's id."""
        written, own_id, kind = ref
        if not (written.isascii() and written.isprintable()):
            written = unicodedata.normalize("NFC", _INVISIBLE.sub("", written))
        name = " ".join(written.split())
        key, spelling = key_and_id(name, kind)
        if not (own_id or wikidata) and kind == "entity":
            self._brief_mentions.append((spelling, rank, name, key))
            return spelling
        entity_id = own_id or spelling
        if own_id and not wikidata and _WIKIDATA_ID.fullmatch(own_id):
            wikidata = own_id
        self._waiting["mentions"].append((
            entity_id, _ONLY_AN_ID if name == own_id and rank != _ALIAS else rank, name, key, _KIND_NUMBERS[kind],
            wikidata or "", "" if spelling == entity_id else spelling,
        ))  # fmt: skip
        return entity_id


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
