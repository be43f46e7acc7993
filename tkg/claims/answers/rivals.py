"""Which other names count against an answer that gives a right one. Those of a history or an aside do not."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tkg.claims.answers.assertions import Assertion
from tkg.claims.answers.patterns import Force
from tkg.claims.answers.values import Answer
from tkg.claims.questions import Question
from tkg.language.lexicon import HEAD
from tkg.language.sentences import Clause

_ALL_YEAR = re.compile(r"\b(?:all|whole|entire) year\b")
_OF_SEATS = frozenset({"they", "two", "both", "seats", "represented", "represent"})
"""These say only that several sit at once."""


def firm_beside(right: Sequence[Assertion], answer: Answer, question: Question) -> list[Assertion]:
    """Those listed in one breath with a right name, and those said outright in a sentence that says nothing else."""
    asserted = {id(each.name): each for each in answer.asserted}
    right_names = {id(each.name) for each in right if id(each.name) in asserted}
    if not right_names or question.neighbour:  # "Who came after her?" may be answered with all who did
        return []
    subject = {timeline.subject for timeline in question.topic.timelines}
    has_seats = any((timeline.seats or 1) > 1 for timeline in question.topic.timelines)
    firm = []
    for sentence in _sentences(answer.clauses):
        spans = [span for clause in sentence for span in clause.spans]
        own = [asserted[id(span)] for span in spans if id(span) in asserted]
        others = [span for span in spans if id(span) not in asserted and subject.isdisjoint(span.entities)]
        others = [span for span in others if not (has_seats and span.word in _OF_SEATS)]
        if any(span.has("unread", "name", "thing_kind", "correction", "current", "there") for span in others):
            continue
        if any(wording.relation == HEAD for span in others for wording in span.wordings):
            continue
        is_list = any(id(each.name) in right_names for each in own)
        firm += [each for each in own if is_list or (each.force is Force.STATED and each.clause.has("be"))]
    return firm


def says_all_along(clauses: Sequence[Clause]) -> bool:
    """ "Only Alice", "Alice, all year", "Alice was the CEO throughout 2020"."""
    spans = [span for clause in clauses for span in clause.spans]
    is_alone = any(one.word in ("only", "sole") and other.has("name", "role") for one, other in pairwise(spans))
    words = " ".join(span.word for span in spans)
    return is_alone or any(span.time and span.time.throughout for span in spans) or bool(_ALL_YEAR.search(words))


def _sentences(clauses: Sequence[Clause]) -> Iterator[Sequence[Clause]]:
    starts = [at for at, clause in enumerate(clauses) if not clause.opener or not at]
    return (clauses[start:stop] for start, stop in zip(starts, [*starts[1:], len(clauses)], strict=True))
