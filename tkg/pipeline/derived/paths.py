"""Following a path at the time meant. Each value midway is a reading, and a verdict stands only if they agree."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from tkg.claims.derived.paths import PathTopic, Step
from tkg.conversation.times import present
from tkg.linking.relations import Topic
from tkg.linking.values import match_value
from tkg.model.fact import Entity
from tkg.model.finding import Finding, Undecided
from tkg.model.proposition import Held, Named, Proposition, Test
from tkg.model.reference import Reference
from tkg.model.timeline import Term, Timeline
from tkg.pipeline.answers import test_for
from tkg.pipeline.judging import Judge, Judgement, TestOn
from tkg.verifier import accepted, check
from tkg.verifier.explanations import record_words
from tkg.verifier.inquiry import agreed

_MOST_RIVALS = 16


class Stop(NamedTuple):
    """A value midway, and the terms that make it one."""

    value: Entity
    timeline: Timeline
    terms: list[Term]
    is_sure: bool
    """False where the record leaves room for some other value, so that nothing is refuted."""
    is_loose: bool
    """The words may mean another relation."""


class Route(NamedTuple):
    stops: tuple[Stop, ...]
    end: Topic | Finding
    """A finding says why it leads no further."""


def _is_loose(route: Route) -> bool:
    return any(stop.is_loose for stop in route.stops) or (isinstance(route.end, Topic) and route.end.is_loose)


def _as_firm(route: Route) -> Route:
    end = replace(route.end, is_loose=False) if isinstance(route.end, Topic) else route.end
    return Route(tuple(stop._replace(is_loose=False) for stop in route.stops), end)


@dataclass(frozen=True, slots=True)
class PathJudge(Judge):
    def judge(
        self, topic: Topic, value: str | None, test: Test | TestOn, reference: Reference, *, negated: bool = False
    ) -> Judgement:
        if not isinstance(topic, PathTopic):
            return Judge.judge(self, topic, value, test, reference, negated=negated)
        readings = [replace(each, alternatives=()) for each in (reference, *reference.alternatives)]
        routes = [(route, each) for each in readings for route in self.routes(topic, each)]
        if value and any(map(_is_loose, (route for route, _ in routes))) and self._ever_leads_to(topic, value):
            routes = [(_as_firm(route), each) for route, each in routes]
        judged = [self._along(route, value, test, each, negated) for route, each in routes]
        findings = [each.finding for each in judged]
        ways = [f"by way of {' and '.join(s.value.name for s in route.stops) or 'another'}" for route, _ in routes]
        if reference.alternatives:
            finding = agreed(findings, ways, "ambiguous_time", "The time meant is not certain")
        else:
            finding = agreed(findings, ways, "ambiguous_name", f'"{topic.step.words}" has more than one reading')
        if finding.reason == "beyond_evidence" and (day := finding.last_known and finding.last_known.judged_at):
            known = self.judge(topic, value, test, day, negated=negated).finding if day != reference else None
            finding = replace(finding, last_known=known and replace(known, judged_at=day, last_known=None))
        return judged[0]._replace(finding=finding)

    def routes(self, topic: Topic, reference: Reference) -> Iterator[Route]:
        if not isinstance(topic, PathTopic):
            yield Route((), topic)
            return
        for stop in self._stops(topic.step, reference):
            if isinstance(stop, Finding):
                yield Route((), stop)
                continue
            try:
                onward = topic.onward(stop.value)
            except Undecided as undecided:
                yield Route((stop,), undecided.finding)
            else:
                yield from (Route((stop, *route.stops), route.end) for route in self.routes(onward, reference))

    def _ever_leads_to(self, topic: Topic, value: str) -> bool:
        """An answer that was right at another time shows that the words were linked as they were meant."""
        if not isinstance(topic, PathTopic):
            return any(match_value(self.graph, timeline, value).ids for timeline in topic.timelines)
        terms = (term for timeline in topic.step.question.topic.timelines for term in reversed(timeline.terms))
        for midway in islice(dict.fromkeys(term.holder for term in terms), _MOST_RIVALS):
            with suppress(Undecided):
                if self._ever_leads_to(topic.onward(midway), value):
                    return True
        return False

    def _stops(self, step: Step, reference: Reference) -> Iterator[Stop | Finding]:
        is_dated_apart = step.is_current and reference.kind in ("explicit_time", "timeless")
        time = step.time or (present(self.asked_on) if is_dated_apart else reference)
        if step.question.is_timeless:
            time = Reference("timeless")
        topic, test_on = step.question.topic, test_for(self, step.question, time)
        for timeline in topic.timelines:
            yield from self._stops_on(timeline, test_on(timeline), time, is_loose=topic.is_loose or topic.is_guessed)

    def _stops_on(self, timeline: Timeline, test: Test, time: Reference, *, is_loose: bool) -> Iterator[Stop | Finding]:
        def finding(value: Named) -> Finding:
            return check(self.graph, Proposition(value, test), timeline, time, asked_on=self.asked_on, grace=self.grace)

        sure = accepted(self.graph, test, timeline, time, asked_on=self.asked_on, grace=self.grace)
        near = [term for period in time.periods for term in timeline.terms_within(*period.widest)]
        terms = list({id(term): term for term in (*sure, *(near if isinstance(test, Held) else ()))}.values())
        values = list(dict.fromkeys(term.holder for term in terms))
        stranger = finding(Named("anyone else"))
        if not sure:
            doubt = finding(Named(values[-1].name, (values[-1].id,))) if values else stranger
            reason = doubt.reason if doubt.verdict == "insufficient" else "gap"
            sentence = f"The record does not show the {timeline.title} at the time meant."
            yield replace(doubt, reason=reason, explanation=f"{sentence} {doubt.explanation}" if values else sentence)
        elif len(values) > _MOST_RIVALS:
            yield Finding("ambiguous_name", f"The {timeline.title} has {len(values)} values at the time meant.")
        else:
            is_sure = stranger.verdict == "fail" or not timeline.seats or not time.periods
            for value in values:
                yield Stop(value, timeline, [term for term in terms if term.holder == value], is_sure, is_loose)

    def _along(self, route: Route, value: str | None, test: Test | TestOn, time: Reference, negated: bool) -> Judgement:
        if isinstance(route.end, Finding):
            judgement = Judgement(route.end)
        else:
            judgement = Judge.judge(self, route.end, value, test, time, negated=negated)
        unsure = next((stop for stop in route.stops if stop.is_loose or not stop.is_sure), None)
        if unsure and judgement.verdict == ("pass" if negated else "fail"):
            doubt = f"Something other than {unsure.value.name} may be meant by the {unsure.timeline.title}."
            judgement = judgement.undecided(Finding("not_covered", f"{doubt} {judgement.finding.explanation}"))
        now = self.graph.store.cut if self.asked_on is None else self.asked_on
        told = [f"{record_words(stop.timeline.title, stop.terms, now)}." for stop in route.stops]
        evidence = (*(term for stop in route.stops for term in stop.terms), *judgement.finding.evidence)
        explanation = " ".join([*told, judgement.finding.explanation])
        return judgement._replace(finding=replace(judgement.finding, explanation=explanation, evidence=evidence))
