"""Rows that need the embedding: their time beside rows that do not, and the memory of a long run."""

import json
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from random import Random

import tkg
from benchmarks.measuring import (
    Line,
    flat_memory,
    in_fresh_process,
    medians,
    memory_under,
    seconds_each,
    shares,
    short,
    within,
)
from benchmarks.terms import Query, seeded_queries
from benchmarks.workspace import Workspace
from tkg.pipeline import pipeline_of

_QUESTIONS = 6_000
_PARAPHRASES = {
    "director": ("Who had the directorship of {}", "Who was directing {}"),
    "head coach": ("Who was the coaching chief of {}",),
}
_ABOUT_MONEY = ("Which money was used in {}", "Which banknotes did {} use")
_MOST_MEGABYTES = 300


def beside_wordings(space: Workspace) -> list[Line]:
    """Each side asks about offices of its own, so that neither finds a timeline that the other read."""
    verifier = tkg.Verifier(space.seeded_capture(space.medium))
    count = max(_QUESTIONS // space.shrink, 300)
    queries = [query for query in seeded_queries(space.medium, count) if query.relation in _PARAPHRASES]
    rounds = shares(queries, space.rounds + 1)

    def ask(wordings: Sequence[str], linked_by: str, query: Query) -> None:
        opening = wordings[len(query.subject) % len(wordings)].format(query.subject)
        result = verifier.verify(question=f"{opening} on {query.day}?", answer=query.object)
        assert result.linked_by == linked_by, f"{opening}: {result.explanation}"

    def by_meaning(query: Query) -> None:
        ask(_PARAPHRASES[query.relation], "embedding", query)

    def by_wording(query: Query) -> None:
        ask([f"Who was the {query.relation} of {{}}"], "wording", query)

    ours, theirs = medians(
        space.rounds,
        lambda number: seconds_each(by_meaning, rounds[number][::2]),
        lambda number: seconds_each(by_wording, rounds[number][1::2]),
    )
    return [within("A question that needs the embedding", ours, "one that does not", theirs, 2)]


def _cases(verifier: tkg.Verifier) -> Iterator[dict[str, str]]:
    """On any timeline, with one of its values and any year. Those on currencies need the embedding."""
    graph, chance = pipeline_of(verifier).graph, Random(0)
    places = list(graph.store.timelines())
    values_of = cache(lambda subject, relation: [fact.object.name for fact in graph.store.facts(subject.id, relation)])
    while True:
        subject, relation = chance.choice(places)
        value = chance.choice(values_of(subject, relation))
        wording = chance.choice(_ABOUT_MONEY) if relation == "currency" else f"What was the {relation} of {{}}"
        yield {"question": f"{wording.format(subject.name)} in {chance.randrange(1960, 2026)}?", "answer": value}


def _write_cases(world: Path, rows: int, path: Path) -> None:
    with path.open("w", encoding="utf-8") as text:
        text.writelines(json.dumps(case) + "\n" for case in islice(_cases(tkg.Verifier(["starter", world])), rows))


def _grade(world: Path, cases: Path, output: Path) -> None:
    tkg.grade(cases, verifier=tkg.Verifier(["starter", world]), output=output)
    with output.open(encoding="utf-8") as rows:
        assert any(json.loads(row)["linked_by"] == "embedding" for row in rows), "no row needed the embedding"


def memory_with_the_world(space: Workspace) -> list[Line]:
    if not (world := space.world):
        return []
    usages, sizes = [], (max(space.small // 10, 500), max(space.small // 50, 50))
    for rows in sizes:
        cases = space.kept(f"world-cases-{rows}.jsonl", partial(_write_cases, world, rows))
        with space.scratch() as scratch:
            usages.append(in_fresh_process(_grade, world, cases, scratch / "out.jsonl"))
    work = f"Peak memory of `grade` with the world and the embedding, {short(sizes[0])} rows"
    return [
        memory_under(work, usages[0].megabytes, _MOST_MEGABYTES),
        flat_memory(work, usages[0], f"{short(sizes[1])} rows", usages[1]),
    ]
