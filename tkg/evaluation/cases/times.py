"""A row's time is never passed over in silence: the row would be graded for another day."""

import re
from collections.abc import Mapping
from typing import Any

from tkg.evaluation.cases.columns import Chosen, Layout, UnclearTime, layout_of, names_a_time
from tkg.evaluation.cases.messages import plain_messages, sets_own_date
from tkg.evaluation.cases.values import cell_at, lists_gold_answers, structured
from tkg.tables.sheets import column_key
from tkg.tables.xlsx import plain_text

_DATE = re.compile(r"\d[-/.]\d\d?[-/.]\d|\b\d{4}[-/]\d|[a-z]{3}\W+(\d\d?\w{0,2}\W+)?\d{4}\b|^(1\d{9}|1\d{12})\b", re.I)
_YEAR_OR_DAY_COUNT = re.compile(r"\b(\d{4,6}|\d{8,13})s?\b")
_LONGEST_DATE = 80


def layout_of_row(raw: Mapping[str, Any], chosen: Chosen, gold: bool) -> Layout:
    metadata = structured(raw.get("metadata"))
    inner = [f"metadata.{key}" for key in metadata if names_a_time(str(key))] if isinstance(metadata, dict) else []
    return layout_of((*map(str, raw), *inner), chosen, gold or lists_gold_answers(raw))


def check_time_is_clear(raw: Mapping[str, Any], layout: Layout) -> None:
    """Raises UnclearTime when the row's only date is under a name that does not say what it is the date of."""
    column = next((name for name in layout.get("vague", ()) if _is_date(cell_at(raw, name), name)), None)
    if column and not _conversation_has_time(raw, layout):
        raise UnclearTime(column)


def _is_date(value: Any, column: str) -> bool:
    if isinstance(value, dict | list) or len(text := plain_text(value)) > _LONGEST_DATE:
        return False
    may_be_a_duration = "time" in column_key(column).split("_")
    return bool(_DATE.search(text) or (not may_be_a_duration and _YEAR_OR_DAY_COUNT.match(text)))


def _conversation_has_time(raw: Mapping[str, Any], layout: Layout) -> bool:
    system, messages, question = (
        structured(cell_at(raw, layout[field][0])) if field in layout else None
        for field in ("system", "messages", "question")
    )
    if isinstance(messages, dict) or (messages == [] and not question):
        return True  # ChatGPT's tree, whose turns are stamped, or an export's empty conversation
    try:
        turns = plain_messages(messages or (question if isinstance(question, list) else []))
    except ValueError:
        return True  # the row is refused for its messages
    turns = [turn for turn in turns if isinstance(turn, dict)] if isinstance(turns, list) else []
    return any(turn.get("timestamp") for turn in turns) or sets_own_date(
        [{"role": "system", "content": system}, *turns]
    )
