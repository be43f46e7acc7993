"""What is fuzzed. Each target takes any bytes and a scratch folder, and raises only for a fault of tkg's."""

import hashlib
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import tkg
from tkg.capture.manifest import MANIFEST_FILE
from tkg.capture.moments import iso_moment, read_moment
from tkg.capture.opening import STARTER, open_capture
from tkg.capture.review import review
from tkg.evaluation.cases.conversations import read_messages
from tkg.evaluation.cases.rows import read_cases
from tkg.ingest.facts.cells import DateCells
from tkg.language.times import find_mentions, read_period
from tkg.model.agreement import compare
from tkg.model.dates import PartialDate, day_number
from tkg.model.instant import Instant
from tkg.model.quantity import read_quantity
from tkg.tables.dates import read_date

_TODAYS = (None, day_number(2024, 2, 29), day_number(1, 1, 1), day_number(9999, 12, 31))
_CASE_FIELDS = {"q": "question", "a": "answer", "c": "claim", "r": "rubric", "t": "asked_at", "p": "at"}
_CLAUSE_WORDS = (
    "who", "which", "where", "when", "how", "was", "did", "has", "the", "a", "of", "'s", "in", "for", "by", "as", "and",
    "or", "not", ",", "(", ")", "-", ".", "that", "it", "his", "known as", "before", "after", "under", "first",
    "former", "deputy", "youngest", "prime minister", "head", "CEO", "in charge of", "winner", "team", "role", "member",
    "auditor", "audited", "joining", "became", "won", "led", "succeeded", "worked", "France", "British", "Microsoft",
    "Tony Blair", "Quillon", "the World Cup", "2003", "since 2010", "now", "$3 million", "how many", "all",
)  # fmt: skip
_ROLES = {"u": "user", "m": "assistant", "s": "system"}


def dates(data: bytes, _scratch: Path) -> None:
    """A date is refused with ValueError, or reads back from its own ISO form."""
    text = data.decode(errors="ignore")
    for read, write in (
        (PartialDate.from_iso, lambda date: date.iso),
        (lambda text: read_date(text, "day-first"), lambda date: date.iso),
        (Instant.read, lambda instant: instant.iso),
        (read_moment, iso_moment),
    ):
        try:
            value = read(text)
        except ValueError:
            continue
        assert read(write(value)) == value, text
    with suppress(ValueError):
        DateCells(None, lambda: [text]).instant(text)


def times(data: bytes, _scratch: Path) -> None:
    text, today = data.decode(errors="ignore"), _TODAYS[len(data) % len(_TODAYS)]
    for offset, words, time in find_mentions(text, today):
        assert text.startswith(words, offset), text
        assert not any(period.is_empty for period in (time.period, *time.alternatives)), text
    with suppress(ValueError):
        assert not read_period(text, today).is_empty, text


def tables(data: bytes, scratch: Path) -> None:
    """A table is refused, or builds a capture that opens and whose timelines can be read."""
    (scratch / "table").write_bytes(data)
    shutil.rmtree(scratch / "built", ignore_errors=True)
    try:
        dated = {"cut": "2024-12-31", "published": "2024-06-30", "licence": "MIT"}
        built = tkg.build_capture(scratch / "table", scratch / "built", skip_bad_rows=True, **dated)
    except tkg.TkgError:
        return
    list(review(open_capture(built.folder).store))


def manifests(data: bytes, scratch: Path) -> None:
    """The bytes are given a true seal, or nothing would get past it."""
    folder = scratch / "capture"
    if not folder.exists():
        shutil.copytree(STARTER, folder)
    opening, closing = data + b'"seal": "', b'"\n}\n'
    seal = hashlib.sha256(opening + b"0" * 64 + closing).hexdigest().encode()
    (folder / MANIFEST_FILE).write_bytes(opening + seal + closing)
    try:
        verifier = tkg.Verifier(folder)
    except tkg.TkgError:
        return
    _check_result(verifier.verify("Tony Blair was the UK prime minister in 2001"))


def cases(data: bytes, scratch: Path) -> None:
    (scratch / "cases").write_bytes(data)
    with suppress(tkg.TkgError):
        for row in read_cases(scratch / "cases", gold=len(data) % 2 == 0):
            assert (row.case or row.labels).model_dump_json() and (row.case is None) != (row.problem is None)
    with suppress(tkg.TkgError):
        read_messages(scratch / "cases")


def verify(data: bytes, _scratch: Path) -> None:
    """Each line is a letter of `_CASE_FIELDS` or `_ROLES`, then its text. A turn may end in `@` and a timestamp."""
    case, messages = {}, []
    for line in data.decode(errors="ignore").split("\n"):
        letter, text = line[:1], line[1:].strip()
        if letter in _ROLES:
            content, _, stamp = text.partition("@")
            messages.append({"role": _ROLES[letter], "content": content, "timestamp": stamp})
        elif letter in _CASE_FIELDS:
            case[_CASE_FIELDS[letter]] = text
    _check_result(_verifier().verify(messages=messages, **case))


def clauses(data: bytes, _scratch: Path) -> None:
    """Each byte picks a word, so that runs of words which bytes would never spell reach the grammar and the linker."""
    text = " ".join(_CLAUSE_WORDS[byte % len(_CLAUSE_WORDS)] for byte in data)
    _check_result(_verifier().verify(question=text, answer="Tony Blair", asked_at="2024-10-01"))
    _check_result(_verifier().verify(text, asked_at="2024-10-01"))


def quantities(data: bytes, _scratch: Path) -> None:
    """Text is no quantity, or one that agrees with itself."""
    quantity = read_quantity(data.decode(errors="ignore"))
    assert quantity is None or compare(quantity, quantity) != "different", data


def _check_result(result: tkg.Result) -> None:
    assert result.reason != "internal", result.explanation
    assert result.model_dump_json()


@cache
def _verifier() -> tkg.Verifier:
    return tkg.Verifier("starter")


TARGETS = {target.__name__: target for target in (dates, times, tables, manifests, cases, verify, clauses, quantities)}
