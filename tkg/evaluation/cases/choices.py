"""Multiple choice: a row's options, and the letter, number or flag that picks one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, NamedTuple

from tkg.evaluation.cases.values import cell_at, structured
from tkg.tables.sheets import column_key
from tkg.tables.xlsx import plain_text

_LISTS = frozenset({"choices", "options", "answer_choices", "answer_options", "target_scores", "mc1_targets"})
_KEYS = ("answer_key", "answer_index", "answer_idx", "answer_letter", "correct_option", "correct_choice", "correct")
_LAST_RESORT_KEYS = ("label", "key")
_OPTION_COLUMN = re.compile(r"(?:option|choice|op)_?([a-j]|\d\d?)|([a-j])")
_LABELLED = re.compile(r"\(?([A-Za-z])[.):]\s+(.*)", re.DOTALL)
_INLINE_LABEL = re.compile(r"(?<!\S)\(?([A-J])[.):]\s")
_NO_OTHER = re.compile(
    r"(none|neither) (of (the )?(above|these|them|those|(other )?(options|choices))|listed)\W*", re.I
)
_PICK = re.compile(r"([\W_]{0,4}(?:(?:the )?(?:correct )?answer(?: is)?[\W_]{1,6})?)([a-z]|\d\d?)([\W_]{0,4})", re.I)


class Choices(NamedTuple):
    labels: Sequence[str]
    texts: Sequence[str]
    columns: tuple[str, ...] = ()
    """Where the options are written. Nowhere, if they are in the question."""
    counts_from: int = 0
    flagged: Sequence[int] = ()
    """The right options, where each has a 0 or a 1 beside it."""
    keys: tuple[str, ...] = ()
    """The columns that say which option is right."""

    def picked(self, written: Any) -> int | None:
        """The option that a letter, an index or the option's own text stands for."""
        text = plain_text(written)
        if (found := _PICK.fullmatch(text)) and found[2].upper() in self.labels:
            return self.labels.index(found[2].upper())
        if found and found[2].isdigit() and 0 <= int(found[2]) - self.counts_from < len(self.texts):
            return int(found[2]) - self.counts_from
        text = labelled[2] if (labelled := _LABELLED.fullmatch(text)) and text not in self.texts else text
        return self.texts.index(text) if text in self.texts else None

    def meaning(self, option: int) -> str:
        """The option's text. "None of the above" is spelt out, or it would be read as "nobody"."""
        if option != self.catch_all:
            return self.texts[option]
        return "Not " + ", and not ".join(text for at, text in enumerate(self.texts) if at != option)

    @property
    def catch_all(self) -> int | None:
        return next((option for option, text in enumerate(self.texts) if _NO_OTHER.fullmatch(text)), None)

    def moved(self, key: Any, option: int) -> Any:
        """A key that picks this option, written as the old one was."""
        if isinstance(key, list):
            is_flags = self.flagged and len(key) == len(self.texts)
            return [int(n == option) for n in range(len(key))] if is_flags else [self.moved(key[0], option)]
        if isinstance(key, dict):
            if "labels" in key:
                return key | {"labels": self.moved(key["labels"], option)}
            return dict(zip(key, self.moved(list(key), option), strict=True))
        text, label = plain_text(key), self.labels[option]
        if not (found := _PICK.fullmatch(text)):
            own = None if text in self.texts else _LABELLED.fullmatch(text)
            return (text[: own.start(1)] + label + text[own.end(1) : own.start(2)] if own else "") + self.texts[option]
        if found[2].upper() not in self.labels:
            label = str(option + self.counts_from)
        if not isinstance(key, str):
            return type(key)(label)
        return found[1] + (label.lower() if found[2].islower() else label) + found[3]

    @property
    def listed(self) -> str:
        return "\n".join(f"{label}. {text}" for label, text in zip(self.labels, self.texts, strict=True))


def choices_in(raw: Mapping[str, Any]) -> Choices | None:
    """The options of a row that has them in a list or in a column each."""
    lists, singles = _option_columns(tuple(raw))
    if isinstance(raw.get("question"), dict):
        lists = ("question.choices",)
    for column in lists:
        if found := _from_value(structured(cell_at(raw, column))):
            return found._replace(columns=(column,))
    filled = [(label, text) for label, column in singles if (text := plain_text(raw[column]))]
    if len(filled) < 2:
        return None
    labels, texts = zip(*filled, strict=True)
    return Choices(labels, texts, tuple(column for _, column in singles))


@lru_cache(maxsize=256)
def _option_columns(names: tuple[Any, ...]) -> tuple[tuple[str, ...], list[tuple[str, str]]]:
    keys = {column_key(name): name for name in names if isinstance(name, str)}
    found = ((_OPTION_COLUMN.fullmatch(key), name) for key, name in keys.items())
    singles = sorted(((m[1] or m[2]).upper(), name) for m, name in found if m)
    is_series = [label for label, _ in singles[:2]] in (["A", "B"], ["0", "1"], ["1", "2"])
    return tuple(name for key, name in keys.items() if key in _LISTS), singles if is_series else []


def _from_value(value: Any) -> Choices | None:
    match value:
        case {"text": list(texts), "label": list(labels)} if len(texts) == len(labels):
            return _labelled(labels, texts)
        case {"choices": list(texts), "labels": list(flags)}:
            return _flagged(texts, flags)
        case dict() if all(isinstance(flag, int | float) for flag in value.values()) and "A" not in value:
            return _flagged(list(value), value.values())
        case dict():
            return _labelled(value, value.values())
        case list() if all(isinstance(option, dict) and option.keys() >= {"label", "text"} for option in value):
            return _labelled((option["label"] for option in value), (option["text"] for option in value))
        case list() if not any(isinstance(option, dict | list) for option in value):
            own = [_LABELLED.fullmatch(plain_text(option)) for option in value]
            is_labelled = "".join(found[1].upper() for found in own if found) == ascii_uppercase[: len(value)]
            return _labelled(ascii_uppercase, [found[2] for found in own if found] if is_labelled else value)
    return None


def _labelled(labels: Iterable[Any], texts: Iterable[Any]) -> Choices | None:
    pairs = [(plain_text(label).upper(), plain_text(text)) for label, text in zip(labels, texts, strict=False)]
    return Choices([label for label, _ in pairs], [text for _, text in pairs]) if len(pairs) > 1 else None


def _flagged(texts: list[Any], flags: Iterable[Any]) -> Choices | None:
    found = _labelled(ascii_uppercase, texts)
    return found and found._replace(flagged=[n for n, flag in enumerate(flags) if flag == 1 and n < len(found.texts)])


def split_question(question: str) -> tuple[str, Choices | None]:
    """A question without the options that it lists, and those."""
    marks: list[re.Match[str]] = []
    for mark in _INLINE_LABEL.finditer(question):
        if mark[1] == "A" and (len(marks) < 2 or question[mark.start() - 1] == "\n"):
            marks = [mark]
        elif marks and mark[1] == ascii_uppercase[len(marks)]:
            marks.append(mark)
    if len(marks) < 2:
        return question, None
    ends = [mark.start() for mark in marks[1:]] + [len(question)]
    texts = [
        question[mark.end() : end].strip().partition("\n")[0].rstrip(",; ")
        for mark, end in zip(marks, ends, strict=True)
    ]
    return question[: marks[0].start()].strip(), _labelled(ascii_uppercase, texts)


def is_letter(written: Any) -> bool:
    return isinstance(written, str) and bool((found := _PICK.fullmatch(written.strip())) and found[2].isalpha())


def key_columns(raw: Mapping[str, Any], references: tuple[str, ...]) -> tuple[str, ...]:
    """The columns that may pick the right option, the reference's own first."""
    names = {column_key(name): name for name in raw if isinstance(name, str)}
    found = [*references, *(names[key] for key in _KEYS if key in names)]
    return tuple(dict.fromkeys(found or (names[key] for key in _LAST_RESORT_KEYS if key in names)))


def first_index(rows: Iterable[Any]) -> int:
    """Whether a file's keys count from 0 or from 1. They count from 1 if none is 0, and one is the count of options."""
    is_past_the_last = False
    for row in rows:
        if isinstance(row, Mapping) and (choices := choices_in(row)):
            given = tuple(name for name in row if column_key(str(name)) in ("answer", "reference", "target", "gold"))
            keys = {plain_text(row[name]) for name in key_columns(row, given)}
            if "0" in keys:
                return 0
            is_past_the_last |= str(len(choices.texts)) in keys - set(choices.texts)
    return int(is_past_the_last)


def unnamed_columns(rows: Sequence[Sequence[str]]) -> list[str] | None:
    """The header that MMLU's files leave out: a question, its options, and the letter of the right one."""
    letters = list(ascii_uppercase[: max(len(rows[0]) - 2, 0)]) if rows else []
    fits = len(letters) > 2 and all(len(row) == len(letters) + 2 and row[-1].upper() in letters for row in rows)
    return ["question", *letters, "answer"] if fits and " " in rows[0][0] else None
