"""One value judged on every timeline that a topic may mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tkg.graph.graph import Graph
from tkg.linking.offices import Match
from tkg.linking.relations import Topic
from tkg.linking.values import match_value
from tkg.model.case import Triple
from tkg.model.dates import Day
from tkg.model.finding import Finding, Verdict
from tkg.model.proposition import Held, Named, Proposition, Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline
from tkg.pipeline.doubts import Decided
from tkg.verifier import check

TestOn = Callable[[Timeline], Test]
"""An order is counted from a name, which is matched anew on each timeline."""


class Judgement(NamedTuple):
    finding: Finding
    proposition: Triple | None = None
    timeline: Timeline | None = None
    reference: Reference | None = None
    """When it is not the question's."""

    @property
    def verdict(self) -> Verdict:
        return self.finding.verdict

    def undecided(self, finding: Finding) -> "Judgement":
        """The same evidence under another reason."""
        return self._replace(finding=replace(finding, evidence=self.finding.evidence))


@dataclass(frozen=True, slots=True)
class Judge:
    graph: Graph
    asked_on: Day | None
    grace: int

    def judge(
        self, topic: Topic, value: str | None, test: Test | TestOn, reference: Reference, *, negated: bool = False
    ) -> Judgement:
        """`value` is None for "nobody". Vague words are satisfied by any office that they fit, and fail only on all."""
        found = topic.found
        if value and len(found) > 1 and all(match.timeline.editions for match in found):
            # Of host cities and host countries, a city is judged among the cities.
            found = [match for match in found if match_value(self.graph, match.timeline, value).ids] or found
        judged = [(match, self._on(match, topic, value, test, reference, negated)) for match in found]
        if len(judged) == 1:
            return judged[0][1]
        holds = "fail" if negated else "pass"
        for match, judgement in judged:
            if judgement.verdict == holds and not match.is_lesser:
                return judgement
        if lesser := next((judgement for _, judgement in judged if judgement.verdict == holds), None):
            words = " or the ".join(timeline.title for timeline in topic.timelines)
            return lesser.undecided(Finding("not_understood", f"The words may mean the {words}."))
        return min(
            judged,
            key=lambda pair: (
                pair[1].verdict != "insufficient",
                pair[1].finding.reason != "wrong_time",
                pair[0].is_lesser,
            ),
        )[1]

    def _on(
        self, match: Match, topic: Topic, value: str | None, test: Test | TestOn, reference: Reference, negated: bool
    ) -> Judgement:
        timeline = match.timeline
        named = None if value is None else match_value(self.graph, timeline, value)
        own_test = test(timeline) if callable(test) else test
        proposition = Proposition(named, own_test, negated)
        finding = check(self.graph, proposition, timeline, reference, asked_on=self.asked_on, grace=self.grace)
        judgement = Judgement(finding, _triple(timeline, proposition), timeline)
        if finding.verdict not in ("pass", "fail"):
            return judgement
        decided = Decided(self.graph, self.asked_on, topic, match, proposition, reference, finding)
        return next(map(judgement.undecided, decided.doubts()), judgement)


def _triple(timeline: Timeline, proposition: Proposition) -> Triple:
    value = _name(timeline, proposition.value) if proposition.value else "nobody"
    subject, value = (
        (value, timeline.subject.name) if timeline.direction == "backwards" else (timeline.subject.name, value)
    )
    quantifier = proposition.test.quantifier if isinstance(proposition.test, Held) else "some"
    return Triple(
        subject=subject, relation=timeline.relation, object=value, quantifier=quantifier, negated=proposition.negated
    )


def _name(timeline: Timeline, named: Named) -> str:
    if len(named.ids) == 1 and named.sure and not named.or_other:
        return timeline.by_holder[named.ids[0]][0].holder.name
    return named.text
