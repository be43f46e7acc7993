"""Structured propositions: beside other stores, and as the capture grows."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import tkg
from benchmarks import peers
from benchmarks.measuring import (
    Line,
    faster,
    in_fresh_process,
    medians,
    memory_under,
    seconds_each,
    shares,
    short,
    within,
)
from benchmarks.terms import TERMS_PER_OFFICE, Query, real_queries, seeded_queries
from benchmarks.workspace import Workspace

_QUERIES = 12_000
_REAL_QUERIES = 3_000
_RDFLIB_QUERIES = 1_200
_TO_FILL_CACHES = 60_000


def verify(verifier: tkg.Verifier, query: Query) -> None:
    result = verifier.verify(**query.as_case())
    # Some real rows contradict each other.
    if result.verdict != ("pass" if query.is_true else "fail") and result.reason != "conflict":
        raise AssertionError(f"{query}: {result.explanation}")


def _look_up(holders: peers.Holders, query: Query) -> None:
    if (query.object in holders(query)) != query.is_true:
        raise AssertionError(f"{query}: the peer found {holders(query)}")


def _contestant(work: Callable[[Query], None], queries: Sequence[Query], rounds: int) -> Callable[[int], float]:
    own = shares(queries, rounds + 1)
    return lambda number: seconds_each(work, own[number])


def _race(space: Workspace, table: Path, queries: Sequence[Query], *others: peers.Holders) -> list[float]:
    works = [partial(verify, tkg.Verifier(space.capture(table))), *(partial(_look_up, other) for other in others)]
    return medians(space.rounds, *(_contestant(work, queries, space.rounds) for work in works))


def _on_disk(space: Workspace, table: Path) -> list[peers.Holders]:
    return [
        peers.in_oxigraph(space.kept(f"{table.stem}.oxigraph", lambda path: peers.fill_oxigraph(path, table))),
        peers.in_sqlite(space.kept(f"{table.stem}.sqlite", lambda path: peers.fill_sqlite(path, table))),
    ]


def _one_for_each_office(facts: int, most: int) -> list[Query]:
    return list(seeded_queries(facts, min(most, facts // TERMS_PER_OFFICE)))


def propositions(space: Workspace) -> list[Line]:
    table, work = space.seeded_table(space.medium), f"A proposition, {short(space.medium)} facts"
    ours, oxigraph, sqlite = _race(space, table, _one_for_each_office(space.medium, _QUERIES), *_on_disk(space, table))
    lines = [faster(work, ours, "pyoxigraph on disk", oxigraph, 3), within(work, ours, "bare SQLite", sqlite)]

    table, work = space.seeded_table(space.small), f"A proposition, {short(space.small)} facts"
    ours, rdflib = _race(space, table, _one_for_each_office(space.small, _RDFLIB_QUERIES), peers.in_rdflib(table))
    lines.append(faster(work, ours, "rdflib in memory", rdflib, 10))

    if space.real:
        table, work = space.real_table(), "A proposition, real terms"
        ours, oxigraph, sqlite = _race(space, table, real_queries(space.real, _REAL_QUERIES), *_on_disk(space, table))
        lines += [faster(work, ours, "pyoxigraph on disk", oxigraph, 3), within(work, ours, "bare SQLite", sqlite)]
    return lines


def _verify_all(capture: Path, facts: int, count: int) -> None:
    verifier = tkg.Verifier(capture)
    for query in seeded_queries(facts, count):
        verify(verifier, query)


def large_captures(space: Workspace) -> list[Line]:
    count = space.small // TERMS_PER_OFFICE
    contestants = [
        _contestant(
            partial(verify, tkg.Verifier(space.seeded_capture(facts))), _one_for_each_office(facts, count), space.rounds
        )
        for facts in (space.large, space.small)
    ]
    large, small = medians(space.rounds, *contestants)
    usage = in_fresh_process(
        _verify_all, space.seeded_capture(space.large), space.large, _TO_FILL_CACHES // space.shrink
    )
    work = f"A proposition, {short(space.large)} facts"
    return [
        within(work, large, f"{short(space.small)} facts", small, 1.5),
        memory_under(f"Peak memory over verdicts, {short(space.large)} facts", usage.megabytes, 300),
    ]
