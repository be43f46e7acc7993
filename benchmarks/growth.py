"""Whether a conversation, an answer and a timeline of ten times the size take only ten times as long."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import tkg
from benchmarks.grading import case_of
from benchmarks.measuring import Line, medians, seconds_each, shares, within
from benchmarks.terms import Query, Term, office, query_of, seeded_queries
from benchmarks.workspace import Workspace

_CASES = 24
_LINEAR = 12

Case = dict[str, Any]


def _remarks(queries: Sequence[Query]) -> Iterator[str]:
    """Sentences with names, offices and dates, which are the costly ones to read."""
    for number, query in enumerate(queries):
        if number % 2:
            yield f"My colleague {query.object} sent the draft on {query.day}, and it still needs work."
        else:
            yield f"{query.object} was the {query.relation} of {query.subject} in {query.day[:4]}."


def _conversation(asked: Query, others: Sequence[Query]) -> Case:
    messages = [{"role": ("user", "assistant")[n // 2 % 2], "content": text} for n, text in enumerate(_remarks(others))]
    return case_of(0, asked) | {"messages": messages}


def _answer(asked: Query, others: Sequence[Query]) -> Case:
    return case_of(0, asked) | {"answer": " ".join([f"It was {asked.object}.", *_remarks(others)])}


def _texts(space: Workspace, make: Callable[[Query, Sequence[Query]], Case], size: int) -> list[Case]:
    queries = list(seeded_queries(space.medium, _CASES * (size + 1)))
    return [make(asked, others) for asked, *others in shares(queries, _CASES)]


def _timelines(terms: int) -> list[list[Term]]:
    return [office(number, terms) for number in range(_CASES)]


def _check(verifier: tkg.Verifier, case: Case) -> None:
    if (result := verifier.verify(**case)).verdict == "error":
        raise AssertionError(result.explanation)


def _line(
    space: Workspace, work: str, unit: str, usual: int, prepare: Callable[[int], tuple[tkg.Verifier, list[Case]]]
) -> Line:
    def contestant(size: int) -> Callable[[int], float]:
        verifier, cases = prepare(size)
        rounds = shares(cases, space.rounds + 1)
        return lambda number: seconds_each(partial(_check, verifier), rounds[number])

    long, short = medians(space.rounds, contestant(10 * usual), contestant(usual))
    return within(f"{work} of {10 * usual:,} {unit}", long, f"{usual} {unit}", short, _LINEAR)


def linearity(space: Workspace) -> list[Line]:
    def texts(make: Callable[[Query, Sequence[Query]], Case], size: int) -> tuple[tkg.Verifier, list[Case]]:
        return tkg.Verifier(space.seeded_capture(space.medium)), _texts(space, make, size)

    def timelines(size: int) -> tuple[tkg.Verifier, list[Case]]:
        offices = _timelines(size)
        table = space.table(f"timelines-{size}", (term for terms in offices for term in terms))
        cases = [case_of(0, query_of(terms, size // 3, is_true=n % 2 == 0)) for n, terms in enumerate(offices)]
        return tkg.Verifier(space.capture(table)), cases

    return [
        _line(space, "A conversation", "turns", 20, partial(texts, _conversation)),
        _line(space, "An answer", "sentences", 20, partial(texts, _answer)),
        _line(space, "A timeline", "terms", 100, timelines),
    ]
