"""`grade` on English questions: beside dateparser, and as the file grows."""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import tkg
from benchmarks.measuring import (
    Line,
    cpu_seconds,
    faster,
    flat_memory,
    in_fresh_process,
    medians,
    seconds_each,
    shares,
    short,
    within,
)
from benchmarks.terms import Query, real_queries, seeded_queries
from benchmarks.workspace import Workspace

_QUESTIONS = 6_000
_LEAST_DECIDED = 0.9
_ROWS_PER_ENGLISH_ONE = 11

# A question, its answer, and the days from the day meant to the question time, where it needs one.
_WORDINGS = (
    ("Who was the {office} on {day.day} {day:%B %Y}?", "{name}", None),
    ("Who was the {office} in {day:%B %Y}?", "It was {name}.", None),
    ("In {day.year}, who served as {office}?", "{name} held that post at the time.", None),
    ("Who is the {office} today?", "The current {office} is {name}.", 0),
    ("As of {day:%B} {day.day}, {day.year}, who is the {office}?", "{name}.", None),
    ("Who was the {office} three weeks ago?", "That was {name}.", 21),
    ("Was {name} the {office} on {day}?", "Yes.", None),
)


def case_of(number: int, query: Query) -> dict[str, str]:
    question, answer, days_later = _WORDINGS[number % len(_WORDINGS)]
    day = date.fromisoformat(query.day)
    office = query.subject if query.relation == "officeholder" else f"{query.relation} of {query.subject}"
    words = {"office": office, "name": query.object, "day": day}
    case = {"id": str(number), "question": question.format(**words), "answer": answer.format(**words)}
    if days_later is not None:
        case["asked_at"] = str(day + timedelta(days_later))
    return case | {"expected": "pass" if query.is_true else "fail"}


def _mostly_structured(number: int, query: Query) -> dict[str, Any]:
    """A million rows of English would take twice as long, and show no more about growth."""
    if number % _ROWS_PER_ENGLISH_ONE == 0:
        return case_of(number, query)
    return {"id": str(number), **query.as_case(), "expected": "pass" if query.is_true else "fail"}


def _write_cases(queries: Iterable[Query], path: Path, make: Callable[[int, Query], object] = case_of) -> None:
    with path.open("w", encoding="utf-8") as text:
        text.writelines(json.dumps(make(*numbered)) + "\n" for numbered in enumerate(queries))


def _grade(verifier: tkg.Verifier | Path, cases: Path, output: Path) -> float:
    """The share of rows that were decided."""
    verifier = tkg.Verifier(verifier) if isinstance(verifier, Path) else verifier
    summary = tkg.grade(cases, verifier=verifier, output=output).summary.to_dict()
    return float((summary["pass"] + summary["fail"]) / summary["total"])


def _grade_seeded(capture: Path, cases: Path, output: Path) -> None:
    if (decided := _grade(capture, cases, output)) < _LEAST_DECIDED:
        raise AssertionError(f"only {decided:.0%} of {cases} was decided, so its time would mislead")


def _beside_dateparser(space: Workspace, name: str, capture: Path, queries: Sequence[Query], target: float) -> Line:
    from dateparser.search import search_dates

    verifier, rounds = tkg.Verifier(capture), shares(queries, space.rounds + 1)
    questions = [[case_of(*numbered)["question"] for numbered in enumerate(own)] for own in rounds]
    decided = []
    with space.scratch() as scratch:

        def grade(number: int) -> float:
            _write_cases(rounds[number], cases := scratch / f"{number}.jsonl")
            seconds = cpu_seconds(lambda: decided.append(_grade(verifier, cases, scratch / f"{number}-out.jsonl")))
            return seconds / len(rounds[number])

        ours, told = medians(
            space.rounds,
            grade,
            lambda number: seconds_each(partial(search_dates, languages=["en"]), questions[number]),
        )
    work = f"`grade`, {name} ({sum(decided) / len(decided):.0%} decided)"
    return faster(work, ours, "`search_dates`, told the language", told, target)


def questions(space: Workspace) -> list[Line]:
    count = max(_QUESTIONS // space.shrink, 300)
    seeded = list(seeded_queries(space.medium, count))
    lines = [_beside_dateparser(space, f"{short(space.medium)} facts", space.seeded_capture(space.medium), seeded, 2.5)]
    if space.real:
        capture, real = space.capture(space.real_table()), real_queries(space.real, count)
        lines.append(_beside_dateparser(space, "real terms", capture, real, 1.5))
    return lines


def long_files(space: Workspace) -> list[Line]:
    """Each size is run once: a run is itself an average over many rows."""
    usages = []
    for rows in (space.medium, space.small):
        write = partial(_write_cases, seeded_queries(space.medium, rows), make=_mostly_structured)
        cases = space.kept(f"cases-{short(rows)}.jsonl", write)
        with space.scratch() as scratch:
            usages.append(
                in_fresh_process(_grade_seeded, space.seeded_capture(space.medium), cases, scratch / "out.jsonl")
            )
    (long, usual), work, peer = usages, f"`grade`, {short(space.medium)} rows", f"{short(space.small)} rows"
    return [
        within(work, long.seconds, peer, usual.seconds, 12),
        flat_memory(f"Peak memory of {work}", long, peer, usual),
    ]
