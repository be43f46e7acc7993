"""Dates that only their table explains: 04/03/2020, and a spreadsheet's count of days."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any

from tkg.evaluation.cases.columns import Chosen, UnclearColumns, layout_of
from tkg.model.case import MESSAGE_TIMES
from tkg.tables.dates import AmbiguousOrder, DateOrder, order_shown_by, read_date
from tkg.tables.sheets import column_key

_YEAR_LAST = re.compile(r"(\d\d?[-/.]\d\d?[-/.]\d{4})(,? .{1,60})?", re.ASCII)
_DAY_COUNT = re.compile(r"[1-9]\d{4}(\.\d{1,20})?", re.ASCII)
_DAY_SECONDS = 86_400


class CaseDates:
    """Rewrites such dates in ISO 8601. `all_rows` is read, once, only if some date could be in either order."""

    def __init__(
        self, order: DateOrder | None, chosen: Chosen, are_messages: bool, all_rows: Callable[[], Iterable[Any]]
    ) -> None:
        self._order, self._chosen, self._are_messages, self._all_rows = order, chosen, are_messages, all_rows
        self._order_shown = cache(self._find_order)

    def settled(self, row: Any) -> Any:
        """Raises ValueError for a date whose order nothing settles."""
        changed = {name: iso for name, text in self._cells(row) if (iso := self._iso(name, text))}
        return {**row, **changed} if changed else row

    def _cells(self, row: Any) -> Iterator[tuple[str, str]]:
        for name in _time_columns(tuple(row), self._chosen, self._are_messages) if isinstance(row, dict) else ():
            if isinstance(row[name], str | float) or (isinstance(row[name], int) and 0 < row[name] < 10**5):
                yield name, str(row[name]).strip()

    def _find_order(self) -> DateOrder | None:
        written = (_YEAR_LAST.fullmatch(text) for row in self._all_rows() for _, text in self._cells(row))
        shown = set(map(lru_cache(4096)(order_shown_by), (found[1] for found in written if found))) - {None}
        return shown.pop() if len(shown) == 1 else None

    def _iso(self, column: str, text: str) -> str | None:
        if count := _DAY_COUNT.fullmatch(text):
            if column_key(column) in ("query_time", "request_time", "prompt_time"):
                return None  # as likely a latency in milliseconds
            day, seconds = read_date(text), round(float(count[1] or 0) * _DAY_SECONDS)
            start = datetime.fromordinal(day.first)
            return (start + timedelta(seconds=min(seconds, _DAY_SECONDS - 1))).isoformat() if seconds else day.iso
        if not (written := _YEAR_LAST.fullmatch(text)):
            return None
        try:
            try:
                day = read_date(written[1], self._order)
            except AmbiguousOrder:
                day = read_date(written[1], self._order_shown())
        except ValueError as error:
            raise ValueError(f"{column}: {error}.") from None
        return day.iso + (written[2] or "").removeprefix(",")


@lru_cache(maxsize=256)
def _time_columns(names: tuple[Any, ...], chosen: Chosen, are_messages: bool) -> tuple[str, ...]:
    texts = tuple(name for name in names if isinstance(name, str))
    if are_messages:
        return tuple(name for name in texts if column_key(name) in MESSAGE_TIMES)
    try:
        layout = layout_of(texts, chosen, True)
    except UnclearColumns:
        return ()
    dated = ("asked_at", "known_at", "stamp", "at", "written")
    return tuple(name for field in dated for name in layout.get(field, ()) if name in texts)
