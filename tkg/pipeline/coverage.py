"""What the captures cover: a search, a summary, and what lies nearest to a question that they do not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from tkg.graph.graph import Graph
from tkg.linking.search import Place, Search
from tkg.model.case import Case
from tkg.model.coverage import Coverage, RelationCovered, TimelineFound
from tkg.model.dates import iso_day
from tkg.model.fact import NAMED_PERIOD
from tkg.model.timeline import Timeline

_EXAMPLES = 3
_NEAREST = 3


def searched(graph: Graph, search: Search, words: str, limit: int) -> Coverage:
    found = [_described(timeline) for timeline in _timelines(graph, search.find(words, limit))]
    return Coverage(words=words, timelines=found, capture=graph.store.label)


def summary(graph: Graph) -> Coverage:
    counts: Counter[str] = Counter()
    examples: dict[str, list[str]] = defaultdict(list)
    periods = ((period, NAMED_PERIOD) for period in graph.store.periods())
    for subject, relation in chain(graph.store.timelines(), periods):
        counts[relation] += 1
        if counts[relation] <= _EXAMPLES:
            examples[relation].append(subject.name)
    ordered = sorted(counts, key=lambda relation: (-counts[relation], relation))
    relations = [RelationCovered(relation=one, timelines=counts[one], examples=examples[one]) for one in ordered]
    return Coverage(words=None, relations=relations, capture=graph.store.label)


def nearest_titles(graph: Graph, search: Search, case: Case) -> list[str]:
    asked = next((message.content for message in reversed(case.messages or ()) if message.role == "user"), None)
    triple = case.proposition and f"{case.proposition.subject} {case.proposition.relation}"
    text = triple or case.claim or case.question or asked or ""
    return [_title(timeline) for timeline in _timelines(graph, search.nearest(text, _NEAREST))]


def _timelines(graph: Graph, places: Iterable[Place]) -> Iterator[Timeline]:
    return filter(None, (graph.timeline(*place) for place in places))


def _title(timeline: Timeline) -> str:
    return timeline.subject.name if timeline.relation == NAMED_PERIOD else timeline.title


def _described(timeline: Timeline) -> TimelineFound:
    facts = [term.fact for term in timeline.terms]
    starts = [fact.start for fact in facts if fact.start]
    dates = [*starts, *(fact.end for fact in facts if fact.end)]
    is_open = any(term.end_kind == "open" for term in timeline.terms)
    return TimelineFound(
        title=_title(timeline),
        subject=timeline.subject.name,
        subject_id=timeline.subject.id,
        relation=timeline.relation,
        shape=timeline.shape,
        facts=len(facts),
        start=min(starts).iso if starts else None,
        end=max(dates, key=lambda date: date.last).iso if dates and not is_open else None,
        last_confirmed=iso_day(timeline.last_confirmed),
    )
