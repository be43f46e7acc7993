"""The start or end of a facts table whose header has no usual name for it. Ignoring an end would leave terms open."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from tkg.ingest.facts import cells
from tkg.ingest.facts.columns import SYNONYMS, column_flag
from tkg.model.dates import day_number
from tkg.tables import delimited
from tkg.tables.dates import readings_of
from tkg.tables.sheets import column_key

# Events that begin or end a term. Beside a column with a usual name they are only details, so they are no synonyms.
_EVENTS = {
    "start": "appointed appointment joined in entered entry assumed took sworn_in inaugurated inauguration commenced "
    "commencement acceded accession hired hire",
    "end": "resigned resignation ceased cessation exit exited retired retirement out left leaving departed departure "
    "stepped_down stood_down terminated termination vacated",
}
_BESIDE_EVENT = frozenset({"date", "year", "on", "at", "of", "office", "post"})

# Words that make a column look like a date that would be lost if the column were ignored.
_DATE_WORDS = {
    "start": {"start", "started", "from", "begin", "began", "since", "appointed"},
    "end": {"end", "ended", "until", "till", "finish", "finished", "left", "stop", "expires", "expiry"},
}
_ANY_DATE = {"date", "dates", "year", "years", "time", "when", "period", "term", "tenure", "as_of", "timestamp"}
# Words for what is neither start nor end, however much it looks like one. A death may well have ended the term.
_OTHER_WORDS = frozenset(
    {"birth", "born", "dob", "birthday", "birthdate", "birthyear", "founded", "established"}
    | {"updated", "update", "modified", "edited", "revised", "created", "added", "imported", "exported", "loaded"}
    | {"retrieved", "accessed", "fetched", "scraped", "downloaded", "checked", "verified", "reviewed", "snapshot"}
    | {"id", "code", "number", "zip", "postcode", "phone", "room", "count", "votes", "majority", "salary"}
)
_DEATH_WORDS = frozenset({"death", "died", "dod"})

_ENOUGH_VALUES = 200
_LAST_LIKELY_DAY = day_number(2200)
_readings = lru_cache(4096)(readings_of)

Rows = Callable[[], Iterable[delimited.Row]]


def with_lost_dates(
    header: Sequence[str], known: Mapping[str, int], chosen: Collection[str], rows: Rows
) -> dict[str, int]:
    """The positions, with a plainly named start or end added. Raises ValueError where a column only may be one."""
    positions = dict(known)
    missing = [field for field in _EVENTS if field not in positions and field not in chosen]
    unused = {at: column_key(name) for at, name in enumerate(header) if at not in positions.values()}
    for field in missing:
        named = [at for at, key in unused.items() if _event_in(key) in _EVENTS[field].split()]
        if named:
            if len(named) > 1 or not _holds_dates_or_nothing(named[0], rows):
                raise _doubt(field, header, named[0])
            positions[field] = named[0]
            del unused[named[0]]
    for field in missing:
        # Those who did not resign may have left in some other way, so an event is not trusted to be the only end.
        if field == "end" or field not in positions:
            for at in _suspects(field, unused, positions, rows):
                raise _doubt(field, header, at, positions.get(field))
    return positions


def _event_in(key: str) -> str:
    return "_".join(word for word in key.split("_") if word not in _BESIDE_EVENT)


def _holds_dates_or_nothing(at: int, rows: Rows) -> bool:
    filled = False
    for _, row, _ in rows():
        if not cells.lacks_date(row[at]):
            if _readings(row[at]):
                return True
            filled = True
    return not filled


def _suspects(field: str, unused: Mapping[int, str], positions: Mapping[str, int], rows: Rows) -> list[int]:
    """The columns that may hold the field: by their names, else by their cells."""
    is_undated = field == "start" and "confirmed" not in positions
    by_name = [
        at
        for at, key in unused.items()
        if _DATE_WORDS[field].intersection(key.split("_")) or (is_undated and key in _ANY_DATE)
    ]
    if by_name and field not in positions:
        return by_name
    opposite = "start" if field == "end" else "end"
    other, other_names = positions.get(opposite), SYNONYMS["facts"][opposite].split()
    if other is None and not is_undated:
        return []  # such rows vouch for no day but the one on which they were confirmed
    ignored = _OTHER_WORDS | _DEATH_WORDS if field == "start" else _OTHER_WORDS
    columns = [at for at, key in unused.items() if key not in other_names and ignored.isdisjoint(key.split("_"))]
    return _mostly_fitting(field, columns, other, rows) if columns else []


def _mostly_fitting(field: str, columns: Sequence[int], other: int | None, rows: Rows) -> list[int]:
    """Each value counts once, so that many rows of "still serving" do not outvote a few dates."""
    seen: dict[int, set[str]] = defaultdict(set)
    fitting: Counter[int] = Counter()
    unsettled = list(columns)
    for _, row, _ in rows():
        for at in unsettled:
            if row[at] and row[at] not in seen[at] and not cells.lacks_date(row[at]):
                seen[at].add(row[at])
                fitting[at] += _fits(field, row[at], "" if other is None else row[other])
                unsettled = [column for column in unsettled if len(seen[column]) < _ENOUGH_VALUES]
        if not unsettled:
            break
    return [at for at in columns if fitting[at] and 2 * fitting[at] >= len(seen[at])]


def _fits(field: str, text: str, other_text: str) -> bool:
    """Whether the text is a date on the field's side of the row's other date."""
    digits = _digits(text)
    # Most numbers can be read as some date. They count as one only when written as a year, or as the other date is.
    if digits and digits != _digits(other_text) and not (digits in (4, 8) and text[0] in "12"):
        return False
    dates = [date for date in _readings(text) if not digits or date.first < _LAST_LIKELY_DAY]
    if not (others := _readings(other_text)):
        return bool(dates)
    starts, ends = (dates, others) if field == "start" else (others, dates)
    return any(start.first <= end.last for start in starts for end in ends)


def _digits(text: str) -> int:
    """The length of a number's whole part, or 0 for other text."""
    whole, _, fraction = text.lstrip("+-").partition(".")
    return len(whole) if (whole + fraction).isdecimal() else 0


def _doubt(field: str, header: Sequence[str], at: int, rival: int | None = None) -> ValueError:
    name = header[at]
    if rival is not None:
        return ValueError(
            f"{header[rival]!r} and {name!r} could both be the {field}; choose with "
            f"{column_flag(field, header[rival])}, or merge them into one column."
        )
    if not column_key(name):
        return ValueError(
            f"column {at + 1} holds dates and has no name. If it is the {field}, call it {field}; if the table has no "
            f"{field}, pass --column {field}=."
        )
    return ValueError(
        f"the table has no {field}, and the column {name!r} may give one. If it is the {field}, pass "
        f"{column_flag(field, name)}; if the table has no {field}, pass --column {field}=."
    )
