"""From the scratch database to a capture's store."""

import json
import sqlite3
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from tkg.capture import schema
from tkg.capture.editions import next_editions, superseded_at
from tkg.capture.moments import Moment, read_moment
from tkg.ingest.build.staging import SQL, Stage
from tkg.model.errors import InputError
from tkg.model.fact import Source

_UNJOURNALLED = "PRAGMA {0}.journal_mode = OFF; PRAGMA {0}.synchronous = OFF; PRAGMA {0}.cache_size = -64000;"
_STEPS_BETWEEN_SIGNALS = 1_000_000


def write_names(scratch: sqlite3.Connection, path: Path, stage: Stage) -> None:
    """The first half: entities and relations. `scratch` then has the numbers of both."""
    with closing(sqlite3.connect(path)) as store:
        store.executescript(_UNJOURNALLED.format("main") + schema.tables(stage.format))
    scratch.commit()
    scratch.execute("ATTACH ? AS store", [str(path)])
    scratch.executescript(_UNJOURNALLED.format("store"))
    scratch.create_function("reverse", 1, lambda key: key[::-1], deterministic=True)
    # Python acts on Ctrl-C only while it runs, so SQLite must call back now and then.
    scratch.set_progress_handler(lambda: None, _STEPS_BETWEEN_SIGNALS)
    _refuse_clashing_ids(scratch)
    _number_relations(scratch, stage.relations)
    scratch.executescript((SQL / "entities.sql").read_text(encoding="utf-8"))


def write_facts(
    scratch: sqlite3.Connection, stage: Stage, sources: Sequence[Source], days_spanned: Mapping[str, int], cut: Moment
) -> None:
    _number_citations(scratch, stage.citations, sources, days_spanned, cut)
    lines = (SQL / "facts.sql").read_text(encoding="utf-8").splitlines(keepends=True)
    scratch.executescript("".join(line for line in lines if stage.format > 1 or "-- format 2" not in line))
    scratch.executescript(schema.INDEXES.replace("CREATE INDEX ", "CREATE INDEX store.") + "DETACH store;")


def _refuse_clashing_ids(scratch: sqlite3.Connection) -> None:
    """A database often numbers its companies and its people each from 1, and here an id means one entity."""
    clash = scratch.execute(
        "SELECT entity, min(name), max(name) FROM mentions WHERE rank > 1 AND entity NOT GLOB '*[^0-9]*' "
        "GROUP BY entity HAVING min(key) != max(key) AND max(rank) < 4 "
        "AND entity IN (SELECT subject FROM stated) AND entity IN (SELECT object FROM stated) LIMIT 1"
    ).fetchone()
    if clash:
        raise InputError(
            "The id {} is a subject's and an object's, and is given to both {!r} and {!r}. If they differ, ignore "
            "one column with --column subject_id=; if they are one, give the id a row in a names table.".format(*clash)
        )


def _number_relations(scratch: sqlite3.Connection, drafts: Mapping[str, int]) -> None:
    """Spellings that differ only in case, hyphens or stray stops are one relation, under the plainest of them."""
    names = {_relation_key(name): name for name in sorted(drafts, key=lambda name: (-len(name), name))}
    numbers = {key: number for number, key in enumerate(sorted(names, key=lambda key: names[key].lower()))}
    scratch.executemany("INSERT INTO store.relations VALUES (?, ?)", [(n, names[key]) for key, n in numbers.items()])
    renumbered = [(draft, numbers[_relation_key(name)]) for name, draft in drafts.items()]
    scratch.executemany("INSERT INTO relation_numbers VALUES (?, ?)", renumbered)


def _relation_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).lower().replace("-", " ").strip(" .,;:") or name


def _number_citations(
    scratch: sqlite3.Connection,
    drafts: Mapping[tuple[str, ...], int],
    sources: Sequence[Source],
    days_spanned: Mapping[str, int],
    cut: Moment,
) -> None:
    """A row that cites several sources is known once all are published, and stands until all are superseded."""
    published = {source.id: read_moment(source.published) for source in sources}
    superseded = next_editions(sources)
    numbers = {cited: n for n, cited in enumerate(sorted({tuple(sorted(set(cited))) for cited in drafts}))}
    for cited, number in numbers.items():
        scratch.execute("INSERT INTO store.citations VALUES (?, ?)", (number, json.dumps(cited, ensure_ascii=False)))
    for cited, draft in drafts.items():
        last = superseded_at(cited, superseded)
        moment, span = max((published[source], -days_spanned.get(source, 0)) for source in cited)
        row = (draft, numbers[tuple(sorted(set(cited)))], moment, last, schema.publication_flag(-span))
        scratch.execute("INSERT INTO citation_numbers VALUES (?, ?, ?, ?, ?)", row)
    for (source_id,) in scratch.execute("SELECT DISTINCT source FROM declared").fetchall():
        times = (source_id, published.get(source_id, cut), superseded.get(source_id))
        scratch.execute("INSERT INTO source_times VALUES (?, ?, ?)", times)


def count_facts(store: sqlite3.Connection, version: int) -> tuple[int, int]:
    """How many facts stand at the cut, where rows that agree are one; and how many rows are superseded."""
    rows, superseded, may_agree = store.execute(
        "SELECT count(*), count(superseded), count(id) OR count(superseded) "
        "OR min(citation) != max(citation) OR min(published) != max(published) FROM facts"
    ).fetchone()
    if not may_agree:  # rows differ somewhere, so here they differ in content
        return rows, superseded
    content = (
        "subject, relation, start_day, start_span, object, end_day, end_span, end_kind, confirmed_day, "
        "confirmed_span, flags, ordinal, qualifiers"
    ) + (", edition" if version > 1 else "")
    sql = f"SELECT count(*) FROM (SELECT 1 FROM facts NOT INDEXED WHERE superseded IS NULL GROUP BY {content})"
    return store.execute(sql).fetchone()[0], superseded
