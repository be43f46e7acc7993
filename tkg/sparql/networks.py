"""The capture as a networkx graph."""

from collections.abc import Iterable

import networkx as nx

from tkg.model.dates import iso_bound
from tkg.model.errors import InputError
from tkg.model.result import evidence_of
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity
from tkg.pipeline import Pipeline, Verifier, pipeline_of
from tkg.sparql.naming import entity_named
from tkg.sparql.tenures import all_timelines


def to_networkx(*about: str, verifier: Verifier | None = None) -> "nx.MultiDiGraph[str]":
    """The facts of the offices, subjects and people named, or of the whole capture.

    Nodes are entity ids. Each fact is an edge from its subject to its object, keyed by its id, so that a second term
    in one office is a second edge.
    """
    pipeline = pipeline_of(verifier)
    network: nx.MultiDiGraph[str] = nx.MultiDiGraph(capture=pipeline.capture.store.label)
    chosen = [entry for text in about for entry in _terms_about(text, pipeline)]
    for timeline, term in chosen if about else _terms_of(all_timelines(pipeline.graph)):
        fact = term.fact
        for entity in (fact.subject, fact.object):
            network.add_node(entity.id, name=entity.name, kind=entity.kind, wikidata=entity.wikidata)
        bounds = dict(zip(Validity._fields, map(iso_bound, term.validity), strict=True))
        details = evidence_of(term).to_dict()
        network.add_edge(fact.subject.id, fact.object.id, key=fact.id, title=timeline.title, **details, **bounds)
    return network


def _terms_of(timelines: Iterable[Timeline]) -> Iterable[tuple[Timeline, Term]]:
    return ((timeline, term) for timeline in timelines for term in timeline.terms)


def _terms_about(text: str, pipeline: Pipeline) -> list[tuple[Timeline, Term]]:
    """A person may be a subject too, with a birthplace or a date of death."""
    terms = list(_terms_of(pipeline.find_timelines(text)))
    try:
        return terms + pipeline.graph.career(entity_named(text, pipeline).id)
    except InputError:
        if terms:
            return terms
        raise
