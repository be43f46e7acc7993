"""The five rules, checked against what a capture holds and not against what its manifest claims."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing

from tkg.capture import schema
from tkg.capture.editions import next_editions, superseded_at
from tkg.capture.manifest import Manifest, damaged
from tkg.capture.moments import Moment, day_of, read_moment
from tkg.capture.opening import Capture
from tkg.model.errors import CaptureError

_DEFINITIONS = "SELECT type, name, sql FROM sqlite_master ORDER BY name"


def check_rules(capture: Capture) -> list[str]:
    """The names of the rules, which all hold. Raises CaptureError for the first that does not."""
    try:
        with closing(schema.connect(capture.folder / schema.STORE_FILE)) as store:
            for name, fault_in in _RULES.items():
                if fault := fault_in(store, capture.manifest):
                    raise CaptureError(f'{capture.folder} breaks the rule "{name}": {fault}. Build it again.')
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise damaged(capture.folder, f"its content cannot be read ({error})") from None
    return list(_RULES)


def check_age(capture: Capture, most_days: int, today: Moment) -> None:
    age = day_of(today) - day_of(read_moment(capture.manifest.cut))
    if age > most_days:
        raise CaptureError(
            f"{capture.folder} is too old: its cut, {capture.manifest.cut}, was {age:,} days ago, and --max-age "
            f"allows {most_days:,}. Build a newer capture."
        )


def _live_read(store: sqlite3.Connection, manifest: Manifest) -> str | None:
    """Plain tables cannot fetch or compute anything, as a view or a virtual table could."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(schema.tables(manifest.format) + schema.INDEXES)
        expected = model.execute(_DEFINITIONS).fetchall()
    is_plain = store.execute(_DEFINITIONS).fetchall() == expected
    return None if is_plain else "its store holds something other than the format's plain tables"


def _lookahead(store: sqlite3.Connection, manifest: Manifest) -> str | None:
    cut = read_moment(manifest.cut)
    for source in manifest.sources:
        if read_moment(source.published) > cut:
            return f"the source {source.id!r} was published after the cut"
    (late,) = store.execute(
        "SELECT count(*) FROM facts WHERE published > :cut OR confirmed_day > :day "
        "OR (start_day > :day AND NOT flags & :scheduled) OR (end_day > :day AND end_kind != :open)",
        {"cut": cut, "day": day_of(cut), "scheduled": schema.START_SCHEDULED, "open": schema.END_KINDS.index("open")},
    ).fetchone()
    return f"{late:,} of its rows could not have been known at the cut" if late else None


def _standing_edition(store: sqlite3.Connection, manifest: Manifest) -> str | None:
    editions = next_editions(manifest.sources)
    standing = "SELECT sources FROM citations WHERE number IN (SELECT citation FROM facts WHERE superseded IS NULL)"
    for (cited,) in store.execute(standing):
        if superseded_at(json.loads(cited), editions) is not None:
            return f"rows from {cited} still stand beside a later edition"
    return None


def _missing_provenance(store: sqlite3.Connection, manifest: Manifest) -> str | None:
    usable = {source.id for source in manifest.sources if source.licence and source.digest and source.may_evaluate}
    used = "SELECT (SELECT sources FROM citations WHERE number = citation) FROM facts GROUP BY citation"
    for (cited,) in store.execute(used):
        source_ids = json.loads(cited or "[]")
        if not source_ids or not usable.issuperset(source_ids):
            return f"rows cite {cited}, and need sources with a digest, a licence and the right to evaluate"
    return None


def _changed_content(store: sqlite3.Connection, manifest: Manifest) -> str | None:
    if schema.content_id(store, manifest.format, manifest.cut, manifest.sources) != manifest.id:
        return "its content does not have the id that its manifest gives"
    if store.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        return "its indexes do not match its tables"
    return None


_RULES: dict[str, Callable[[sqlite3.Connection, Manifest], str | None]] = {
    "no live reads": _live_read,
    "no lookahead": _lookahead,
    "point in time": _standing_edition,
    "provenance and rights": _missing_provenance,
    "replay": _changed_content,
}
