"""Telling a case file's rows from its titles and wrappers."""

from collections.abc import Iterator
from pathlib import Path

from tkg.evaluation.cases.choices import unnamed_columns
from tkg.evaluation.cases.columns import Chosen, heads_cases
from tkg.evaluation.cases.harnesses import is_log
from tkg.evaluation.cases.messages import ROLE_KEYS, TEXT_KEYS
from tkg.evaluation.cases.sessions import lists_questions
from tkg.tables.json_rows import IsRow
from tkg.tables.sheets import IsHeader, Sheet, keys_pass, read_sheets


def is_message(keys: list[str], chosen: Chosen) -> bool:
    has_role = not set(keys).isdisjoint(ROLE_KEYS[:-1])  # `type` alone is too common a column
    return has_role and not set(keys).isdisjoint(TEXT_KEYS) and not heads_cases(keys, chosen)


def _header_test(chosen: Chosen) -> IsHeader:
    return lambda keys: heads_cases(keys, chosen) or is_message(keys, chosen)


def json_row_test(chosen: Chosen) -> IsRow:
    has_known_keys = keys_pass(_header_test(chosen))
    return lambda row: has_known_keys(row) or lists_questions(row) or is_log(row)


def case_sheets(path: Path, chosen: Chosen) -> Iterator[Sheet]:
    return read_sheets(path, _header_test(chosen), unnamed_columns)
