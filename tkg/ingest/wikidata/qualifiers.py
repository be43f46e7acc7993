"""What a statement's qualifiers say about when it held."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.items import ITEM_ID, Quantity, Statement, Text, Unstated, Value
from tkg.model.dates import EARLIEST, LATEST, PartialDate, civil
from tkg.model.fact import EndKind

Qualifiers = Mapping[str, Sequence[Value]]

_CIRCA_DAYS = 31
_LONGEST_ORDINAL = 9
_SIGNS_OF_AN_END = (wd.END, wd.END_PERIOD, wd.END_CAUSE, wd.REPLACED_BY, wd.FOLLOWED_BY)
_READ_AS_FIELDS = frozenset(
    {wd.START, wd.EARLIEST_START, wd.LATEST_START, wd.END, wd.EARLIEST_END, wd.LATEST_END, wd.LATEST_DATE}
    | {wd.POINT_IN_TIME, wd.ORDINAL}
)
_MAY_BE_A_YEAR = ("note", "1 January may stand for the year")


class Spell(NamedTuple):
    start: PartialDate | None = None
    end: PartialDate | None = None
    end_kind: EndKind | None = None
    """None when the statement says nothing at all about time."""
    confirmed: PartialDate | None = None
    acting: bool = False
    ordinal: int | None = None
    qualifiers: tuple[tuple[str, str], ...] = ()

    def entities(self, property_id: str) -> list[str]:
        """The items among one qualifier's values."""
        return [value for key, value in self.qualifiers if key == property_id and ITEM_ID.fullmatch(value)]


UNDATED = Spell()


def spell_of(statement: Statement) -> Spell:
    qualifiers = statement.qualifiers
    if not qualifiers:
        return UNDATED
    start = _bound(qualifiers, wd.START, wd.EARLIEST_START, (wd.LATEST_START,))
    end = _bound(qualifiers, wd.END, wd.EARLIEST_END, (wd.LATEST_END, wd.LATEST_DATE))
    seen = _bound(qualifiers, wd.POINT_IN_TIME, "", ())
    kept = {(key, written(value)) for key in qualifiers if key not in _READ_AS_FIELDS for value in qualifiers[key]}
    if start and end and end.last < start.first:
        # One of the two is wrong, and nothing shows which. The holder stays on the timeline, undated.
        kept.add(("note", f"left undated: its end, {end.iso}, is before its start, {start.iso}"))
        start = end = seen = None
    elif any(date and date.first == date.last and civil(date.first)[1:] == (1, 1) for date in (start, end)):
        kept.add(_MAY_BE_A_YEAR)
    acting = wd.ACTING in qualifiers.get(wd.NATURE, ()) or wd.ACTING in qualifiers.get(wd.SUBJECT_ROLE, ())
    end_kind = "dated" if end else _undated_end(qualifiers, bool(start or seen))
    return Spell(start, end, end_kind, seen, acting, _ordinal(qualifiers), tuple(sorted(kept)))


def _undated_end(qualifiers: Qualifiers, has_date: bool) -> EndKind | None:
    if Unstated.NONE in qualifiers.get(wd.END, ()):
        return "open"
    if any(value is not Unstated.NONE for key in _SIGNS_OF_AN_END for value in qualifiers.get(key, ())):
        return "unknown"
    return "open" if has_date else None


def _bound(qualifiers: Qualifiers, exact: str, earliest: str, latest: tuple[str, ...]) -> PartialDate | None:
    date = reconciled(qualifiers[exact]) if exact in qualifiers else None
    if date and wd.CIRCA in qualifiers.get(wd.CIRCUMSTANCES, ()):
        margin = max(_CIRCA_DAYS, date.last - date.first + 1)
        date = PartialDate(date.first - margin, date.last + margin)
    if earliest not in qualifiers and qualifiers.keys().isdisjoint(latest):
        return date
    low = reconciled(qualifiers.get(earliest, ()))
    high = reconciled(value for key in latest for value in qualifiers.get(key, ()))
    if not (low or high):
        return date
    first, last = date or (EARLIEST, LATEST)
    first, last = low.first if low else first, high.last if high else last
    return PartialDate(first, last) if first <= last else date


def reconciled(values: Iterable[Value]) -> PartialDate | None:
    """The most precise of several dates if it lies within the rest, else the span that holds them all."""
    dates = [value for value in values if isinstance(value, PartialDate)]
    if len(dates) < 2:
        return dates[0] if dates else None
    narrowest = min(dates, key=lambda date: date.last - date.first)
    if all(narrowest.within(date) for date in dates):
        return narrowest
    return PartialDate(min(date.first for date in dates), max(date.last for date in dates))


def _ordinal(qualifiers: Qualifiers) -> int | None:
    if wd.ORDINAL not in qualifiers:
        return None
    numbers = set(map(written, qualifiers[wd.ORDINAL]))
    number = numbers.pop() if len(numbers) == 1 else ""
    return (int(number) or None) if number.isdecimal() and len(number) <= _LONGEST_ORDINAL else None


def written(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Text):
        return value.text
    if isinstance(value, Quantity):
        return f"{value.amount} {value.unit}" if value.unit else value.amount
    return value.iso if isinstance(value, PartialDate) else value.value
