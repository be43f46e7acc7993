"""The summary of graded rows: outcomes, and how they agree with labels."""

import hashlib
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import msgspec
from pydantic import Field, PrivateAttr

from tkg.evaluation.batch.record import question_of
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.values import structured
from tkg.evaluation.display.page import Figure, Table
from tkg.evaluation.grade.rates import Rate
from tkg.evaluation.grade.split import SplitSummary
from tkg.model.case import Case
from tkg.model.errors import TkgError
from tkg.model.finding import VERDICTS
from tkg.model.result import Record

_LABELS: dict[str, str] = {
    **{str(verdict): verdict for verdict in VERDICTS},
    **dict.fromkeys(("true", "1", "1.0", "yes", "correct", "positive", "passed"), "pass"),
    **dict.fromkeys(("false", "0", "0.0", "no", "incorrect", "negative", "failed"), "fail"),
}
_LABELLED_RATES = ("positive_pass", "false_acceptance", "paired_success")
_NO_CATEGORY = "(none)"
_ROWS_HELD = 2_000


class Score(Record):
    """Counts over all rows. A fraction is None when no row has the label that it needs."""

    total: int
    passed: int = Field(alias="pass")
    fail: int
    insufficient: int
    error: int
    coverage: float | None
    """The fraction of rows that were decided: passed or failed."""
    positive_pass: float | None
    false_acceptance: float | None
    paired_success: float | None
    intervals: dict[str, Rate]


class GradeSummary(Score, SplitSummary):
    by_category: dict[str, Score]
    by_reason: dict[str, int]
    reason_intervals: dict[str, Rate]
    unread_labels: int
    """Rows whose `expected` is no verdict, and so count as unlabelled."""
    claims: dict[str, int] = Field(default_factory=dict)
    """The `total` of the statements found in all rows, and how many had each outcome."""
    by_judge: dict[str, Score] = Field(default_factory=dict)
    """With a fallback model: the score of the rows that it judged, and under `tkg` that of the rest."""
    _has_long_text: bool = PrivateAttr(default=False)

    def figures(self) -> list[Figure]:
        return [Figure("rows", f"{self.total:,}")] + [
            Figure(_in_words(name), f"{rate.share:.1%}", f"{rate.count:,} of {rate.total:,}; {rate.bounds}")
            for name, rate in self.intervals.items()
        ]

    def tables(self) -> list[Table]:
        counts = []
        for category, score in self.by_category.items():
            rates = score.intervals
            outcomes = (f"{rates[verdict].count:,}" for verdict in VERDICTS)
            counts.append([category, f"{score.total:,}", *outcomes, str(rates["coverage"])])
        reasons = [[name, f"{rate.count:,}", str(rate)] for name, rate in self.reason_intervals.items()]
        tables = (
            *super().tables(),
            Table("Against labels, by judge", ["judge", "measure", "count", "share"], _labelled(self.by_judge)),
            Table("Claims", ["outcome", "claims", "share"], self._claim_shares()),
            Table("By category", ["category", "rows", *VERDICTS, "decided"], counts),
            Table("Against labels", ["category", "measure", "count", "share"], _labelled(self.by_category)),
            Table("By reason", ["reason", "rows", "share"], reasons),
        )
        return [table for table in tables if table.rows]

    def _claim_shares(self) -> list[list[str]]:
        """Left out where rows have one claim each, as it would repeat the rows' figures."""
        total = self.claims.get("total", 0)
        counts = self.claims.items() if self._has_long_text else ()
        return [[name, f"{count:,}", f"{count / total:.1%}"] for name, count in counts]

    def notes(self) -> list[str]:
        if not self.total:
            return []
        questions = self.intervals["coverage"].questions
        notes = [f"Ranges are 95% Wilson intervals, with each distinct question ({questions:,}) counted once."]
        if self.unread_labels:
            notes.append(
                f"`expected` is not a verdict in {self.unread_labels:,} of the rows; they count as unlabelled."
            )
        return notes


def _labelled(scores: dict[str, Score]) -> list[list[str]]:
    return [
        [group, _in_words(name), f"{rate.count:,} of {rate.total:,}", str(rate)]
        for group, score in scores.items()
        for name, rate in score.intervals.items()
        if name in _LABELLED_RATES
    ]


def _in_words(name: str) -> str:
    return "decided" if name == "coverage" else name.replace("_", " ")


class Note(NamedTuple):
    """What the summary needs of one row."""

    verdict: str
    reason: str | None
    question: int
    category: str | None = None
    pair: str | None = None
    label: str | None = None
    """`pass` for a positive, `fail` for a negative, `other` for any other verdicts, or `unread`."""
    as_expected: bool | None = None
    judged_by: str | None = None
    claims: tuple[str, ...] = ()
    """Their verdicts."""


_STORED = Note._fields[:-1]


def note_of(row: CaseRow, verdict: str, reason: str | None) -> Note:
    case = row.case or row.labels or Case()
    asked = question_of(case) or case.pair or case.claim or (case.proposition and case.proposition.model_dump())
    question = _key([asked or row.problem, case.asked_at, case.at])
    return Note(verdict, reason, question, case.category, case.pair, *_label(case.expected, verdict))


def _key(question: object) -> int:
    return int.from_bytes(hashlib.blake2b(msgspec.json.encode(question), digest_size=8).digest(), signed=True)


def _label(expected: Any, verdict: str) -> tuple[str | None, bool | None]:
    if expected is None or expected == "":
        return None, None
    listed = structured(expected)
    written = listed if isinstance(listed, list) else [listed]
    accepted = {_LABELS.get(unicodedata.normalize("NFKC", str(label)).strip(" .").lower()) for label in written}
    if None in accepted or not accepted:
        return "unread", None
    decided = accepted & {"pass", "fail"}
    return (decided.pop() if len(decided) == 1 else "other"), verdict in accepted


class Scores:
    """Counting distinct questions needs every row, so rows go to a temporary database and memory stays flat."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute(f"CREATE TABLE notes ({', '.join(_STORED)})")
        self._held: list[tuple[object, ...]] = []
        self._claims: dict[str, int] = dict.fromkeys(VERDICTS, 0)
        self._has_long_text = False

    def add(self, note: Note) -> None:
        for verdict in note.claims:
            self._claims[verdict] += 1
        self._has_long_text |= len(note.claims) > 1
        self._held.append(note[: len(_STORED)])
        if len(self._held) == _ROWS_HELD:
            self._store()

    def _store(self) -> None:
        with needing_scratch_space():
            self._database.executemany(f"INSERT INTO notes VALUES ({', '.join('?' * len(_STORED))})", self._held)
        self._held.clear()

    def summary(self) -> GradeSummary:
        """Call it once, after the last row."""
        self._store()
        ask = self._database.execute
        with needing_scratch_space(), closing(self._database):
            overall = self._scores("''").get("") or _score({})
            totals = "SELECT count(category), count(judged_by), total(label = 'unread') FROM notes"
            categorised, judged, unread = ask(totals).fetchone()
            by_judge = self._scores("coalesce(judged_by, 'tkg')", pairs=False) if judged else {}
            by_category = self._scores(f"coalesce(category, '{_NO_CATEGORY}')") if categorised else {}
            reasons = dict(ask("SELECT reason, count(*) FROM notes WHERE reason NOTNULL GROUP BY 1 ORDER BY 2 DESC, 1"))
        questions = overall.intervals["coverage"].questions if reasons else 0
        summary = GradeSummary(
            **dict(overall),
            by_category=by_category,
            by_reason=reasons,
            reason_intervals={name: Rate.of(count, overall.total, questions) for name, count in reasons.items()},
            unread_labels=int(unread),
            claims={"total": sum(self._claims.values()), **self._claims},
            by_judge=by_judge,
        )
        summary._has_long_text = self._has_long_text
        return summary

    def _scores(self, group: str, *, pairs: bool = True) -> dict[str, Score]:
        rates: dict[str, dict[str, Rate]] = {}
        outcomes = ", ".join(f"sum(verdict = '{verdict}')" for verdict in VERDICTS)
        for name, total, questions, *counts in self._database.execute(
            f"SELECT {group}, count(*), count(DISTINCT question), {outcomes} FROM notes GROUP BY 1 ORDER BY 1"
        ):
            counted = {**dict(zip(VERDICTS, counts, strict=True)), "coverage": counts[0] + counts[1]}
            rates[name] = {outcome: Rate.of(count, total, questions) for outcome, count in counted.items()}
        labelled = f"SELECT {group} AS name, verdict = 'pass' AS won, question FROM notes WHERE label ="
        trials = {
            "positive_pass": f"{labelled} 'pass'",
            "false_acceptance": f"{labelled} 'fail'",
            "paired_success": f"SELECT min({group}) AS name, min(as_expected) AS won, min(question) AS question "
            "FROM notes WHERE pair NOTNULL AND as_expected NOTNULL GROUP BY pair",
        }
        if not pairs:
            del trials["paired_success"]  # the two halves of a pair may have had different judges
        for rate, rows in trials.items():
            query = f"SELECT name, sum(won), count(*), count(DISTINCT question) FROM ({rows}) GROUP BY 1"
            for name, *counts in self._database.execute(query):
                rates[name][rate] = Rate.of(*counts)
        return {name: _score(found) for name, found in rates.items()}


def _score(rates: dict[str, Rate]) -> Score:
    counts = {verdict: rates[verdict].count if rates else 0 for verdict in VERDICTS}
    shares = {name: rates[name].share if name in rates else None for name in ("coverage", *_LABELLED_RATES)}
    return Score.model_validate({"total": sum(counts.values()), **counts, **shares, "intervals": rates})


@contextmanager
def needing_scratch_space() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise TkgError(f"Temporary space ran out ({error}); free some, or set TMPDIR to another disk.") from None
