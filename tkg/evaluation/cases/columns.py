"""Which column of a case file holds which field of a case."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from tkg.model.errors import InputError
from tkg.tables.sheets import column_key

Chosen = tuple[tuple[str, str], ...]
"""The user's own (field, column) pairs. An empty column leaves the field out."""
Layout = Mapping[str, tuple[str, ...]]
"""Each field's columns, as they are written. Only `reference` and `proposition` can have several.

`stamp` is a conversation's own timestamp, and `vague` the columns that may hold a time of no stated meaning.
"""

_ASKING_TIMES = " ".join(
    f"{what}_{when}"
    for what in ("question", "asked", "ask", "query", "prompt", "request", "current")
    for when in ("time", "date", "timestamp", "datetime", "date_time")
)
# The first name present is taken.
_NAMES = {
    "id": "id case_id question_id prompt_id conversation_id sample_id uuid qid uid custom_id",
    "messages": "messages chat_messages conversation conversations dialogue turns chat_history mapping "
    "conversation_history message_history",
    "question": "question problem query prompt instruction input user_input question_sentence question_stem",
    "asked_at": f"asked_at asked_on asked {_ASKING_TIMES} date_asked time_asked when_asked question_asked_at "
    "queried_at today todays_date today_s_date timestamp",
    "known_at": "known_at",
    "at": "at",
    "answer": "answer response prediction completion output model_answer model_response model_output "
    "predicted_answer generated_answer actual_output generation",
    "claim": "claim statement",
    "proposition": "proposition",
    "rubric": "rubric rubrics criteria criterion",
    "reference": "reference references reference_answer reference_answers gold gold_answer gold_answers "
    "golden_answers ground_truth target ideal expected_answer expected_output best_answer correct_answer "
    "correct_answers possible_answers answers",
    "pair": "pair pair_id",
    "category": "category fact_type topic",
    "expected": "expected expected_verdict label",
    "written": "written written_at",
    "model": "model model_name",
    "system": "system system_prompt",
}
FIELDS = {field: tuple(names.split()) for field, names in _NAMES.items()}
TRIPLE = ("subject", "relation", "object", "quantifier", "negated")
SUBSTANCE = ("messages", "question", "claim", "proposition")
"""A row with none of these is no case."""

_SUBSTANCE_NAMES = frozenset(name for field in SUBSTANCE for name in FIELDS[field])
_INDEX = re.compile(r"\[(-?\d+)\]")
_NUMBERED_ANSWER = re.compile(r"answer_?(\d{1,3})")
_TIME_WORD = re.compile(
    r"(^|_)(date|dated|datetime|time|timestamp|ts|created|as_?of)(_|$)|_(at|on)$"
    r"|^(metadata_)?((question|query|current|reference|asked)_)?(year|month|day|period|when|now)$"
)


class UnclearColumns(ValueError):
    """The message names the `--column` that settles it."""


class UnclearTime(UnclearColumns):
    def __init__(self, column: str) -> None:
        super().__init__(
            f'{column!r} could be when the question was asked (--column "asked_at={column}"), '
            f'the time it is about (--column "at={column}"), or neither (--column asked_at=); say which.'
        )
        self.column = column


def names_a_time(name: str) -> bool:
    key = column_key(name)
    return key == "at" or key in FIELDS["asked_at"] or bool(_TIME_WORD.search(key))


def chosen_columns(columns: Mapping[str, str] | None) -> Chosen:
    for field in columns or ():
        if column_key(field) not in FIELDS:
            raise InputError(f"--column {field}=…: a case has no such field; use one of {', '.join(FIELDS)}.")
    return tuple((column_key(field), _INDEX.sub(r".\1", column.strip())) for field, column in (columns or {}).items())


def heads_cases(keys: Iterable[str], chosen: Chosen) -> bool:
    present = {key.removeprefix("proposition_") for key in keys} - {""}
    named = {column_key(top) for field, name in chosen if field in SUBSTANCE for top in (name, name.split(".")[0])}
    return bool(present & (_SUBSTANCE_NAMES | named)) or present.issuperset(TRIPLE[:3])


def find_column(wanted: str, names: Iterable[str]) -> str | None:
    """The column as it is written. `metadata.topic` and `replies.0` reach inside a column."""
    written = {column_key(name): name for name in names}
    top, dot, inner = wanted.partition(".")
    if column_key(wanted) in written:
        return written[column_key(wanted)]
    return f"{written[column_key(top)]}.{inner}" if dot and column_key(top) in written else None


@lru_cache(maxsize=256)
def layout_of(names: tuple[str, ...], chosen: Chosen, gold: bool) -> Layout:
    """With `gold`, the file is a benchmark, and so its `answer` is a reference."""
    layout: dict[str, tuple[str, ...]] = {
        field: (found,) for field, name in chosen if name and (found := find_column(name, names))
    }
    settled = {field for field, _ in chosen}
    free = {column_key(name): name for name in names if (name,) not in layout.values()}
    for field, synonyms in FIELDS.items():
        present = [free[key] for key in synonyms if key in free]
        if present and field not in settled:
            if field == "answer" and len(present) > 1 and not gold:
                raise UnclearColumns(
                    f"either {present[0]!r} or {present[1]!r} could be the answer to grade; "
                    f'say which, as in --column "answer={present[1]}".'
                )
            layout[field] = (present[0],)
    if "reference" not in settled:
        _gather_references(layout, free, gold)
    if not layout.keys() & {"proposition", "claim", "answer", "reference", "rubric"} or "proposition_subject" in free:
        parts = [free.get(f"proposition_{part}", free.get(part)) for part in TRIPLE]
        if all(parts[:3]):
            layout["proposition"] = tuple(filter(None, parts))
    if "asked_at" not in settled:
        _settle_time(layout, free, "at" in settled)
    return layout


def _gather_references(layout: dict[str, tuple[str, ...]], free: Mapping[str, str], gold: bool) -> None:
    numbered = sorted((int(match[1]), name) for key, name in free.items() if (match := _NUMBERED_ANSWER.fullmatch(key)))
    if "best_answer" in free and "correct_answers" in free:
        layout["reference"] = (free["best_answer"], free["correct_answers"])
    elif "reference" not in layout and numbered:
        layout["reference"] = tuple(name for _, name in numbered)
    elif "reference" not in layout and gold and layout.get("answer") == (free.get("answer"),):
        layout["reference"] = layout.pop("answer")
        if reply := next((free[key] for key in FIELDS["answer"][1:] if key in free), None):
            layout["answer"] = (reply,)


def _settle_time(layout: dict[str, tuple[str, ...]], free: Mapping[str, str], has_period: bool) -> None:
    inner = [free[key] for name in FIELDS["asked_at"] if (key := f"metadata_{name}") in free]
    stamps = [(free[key],) for key in ("timestamp", "metadata_timestamp") if key in free]
    if "messages" in layout and layout.get("asked_at") in stamps:
        # A conversation's own stamp may be that of its first turn, so it yields to the turns' stamps.
        layout["stamp"] = layout.pop("asked_at")
    if inner:
        layout.setdefault("stamp" if "messages" in layout and (inner[0],) in stamps else "asked_at", (inner[0],))
    if not (has_period or layout.keys() & {"asked_at", "stamp", "at"} or "metadata_at" in free):
        used = {name for names in layout.values() for name in names} | {free.get("metadata_known_at")}
        if vague := tuple(name for name in free.values() if name not in used and names_a_time(name)):
            layout["vague"] = vague
