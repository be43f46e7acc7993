"""Look-ups that the pages share: whose timeline a fact is on, and what held at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from tkg.graph.graph import Graph
from tkg.graph.keys import name_key
from tkg.model.proposition import Held
from tkg.model.reference import Reference
from tkg.model.result import Evidence
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import Pipeline
from tkg.verifier import accepted


class Holding(NamedTuple):
    term: Term
    is_certain: bool
    """Whether a check would pass it. If not, its dates only allow it."""


def holdings(pipeline: Pipeline, timeline: Timeline, reference: Reference) -> list[Holding]:
    certain = accepted(pipeline.graph, Held(), timeline, reference, asked_on=None, grace=pipeline.grace)
    found = {term.fact.id: Holding(term, True) for term in certain}
    if found and timeline.shape != "state":
        return list(found.values())  # a quarter within the year is no rival to the year's figure
    for period in reference.periods:
        for term in timeline.terms_within(*period.widest):
            found.setdefault(term.fact.id, Holding(term, False))
    return list(found.values())


def timelines_behind(graph: Graph, facts: Sequence[Evidence]) -> list[Timeline]:
    """Evidence names its subject, and the fact's id tells namesakes apart."""
    places = {(fact.subject, fact.relation): fact.id for fact in facts}
    return [
        timeline
        for (subject, relation), fact_id in places.items()
        for entity in (*graph.store.named(name_key(subject)), *graph.store.periods_named(name_key(subject)))
        if (timeline := graph.timeline(entity.id, relation)) and any(t.fact.id == fact_id for t in timeline.terms)
    ]
