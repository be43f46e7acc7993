"""One value judged on every timeline that a topic may mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tkg.graph.graph import Graph
from tkg.graph.lookup import is_country, names_of
from tkg.graph.matching import match_value, namesakes
from tkg.graph.spells import spells_of
from tkg.language.lexicon import HEAD, Fit
from tkg.language.offices import Match, offices_held
from tkg.language.topics import Caveat, Topic
from tkg.model.case import Triple
from tkg.model.dates import LATEST, Day, is_bounded
from tkg.model.finding import Finding, Verdict
from tkg.model.proposition import Held, Named, Order, Proposition, Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline
from tkg.model.validity import Validity
from tkg.verifier import check

_YEAR = 365
_MONTHS_TO_TAKE_OFFICE = 6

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
        judged = [(match, self._on(match, topic, value, test, reference, negated)) for match in topic.found]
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
        refutes = finding.verdict == ("pass" if negated else "fail")
        for other in namesakes(self.graph, timeline, named) if refutes and named else ():
            as_other = check(self.graph, Proposition(other, own_test), timeline, reference, asked_on=self.asked_on)
            if as_other.verdict != "fail":
                return judgement.undecided(Finding("ambiguous_name", f'"{value}" may also mean {other.text}.'))
        for caveat in topic.caveats if finding.verdict != "insufficient" else ():
            if not self._stands(caveat, finding, proposition, timeline, reference):
                doubt = f'With "{caveat.words}", the words may say more or less than that. {finding.explanation}'
                return judgement.undecided(Finding("not_understood", doubt))
        is_stranger = not (named and named.ids)
        if refutes and named and (is_stranger or match.fit is Fit.FALLBACK) and _predates(reference, timeline):
            doubt = f"The time is before the first recorded {timeline.title}, so an earlier office may be meant."
            return judgement.undecided(Finding("not_covered", doubt))
        if refutes and is_stranger and (topic.is_loose or self._may_lead_without_office(topic, value)):
            doubt = f"The words may not mean the {timeline.title}, and the capture has nothing closer."
            return judgement.undecided(Finding("not_covered", doubt))
        if (
            refutes
            and topic.is_guessed
            and not is_country(timeline.subject.name)
            and (isinstance(own_test, Held) or not (topic.roles or isinstance(own_test, Order)))
        ):
            doubt = f"No subject is named, and one other than {timeline.subject.name} may be meant."
            return judgement.undecided(Finding("not_understood", doubt))
        return judgement

    def _may_lead_without_office(self, topic: Topic, value: str | None) -> bool:
        """A country may be led by a party's chief, or by a general."""
        is_vague = bool(topic.roles) and all(wording.relation == HEAD for wording in topic.wordings)
        if value is None or not is_vague or not is_country(topic.timelines[0].subject.name):
            return False
        return not offices_held(self.graph, names_of(self.graph).find_people(value))

    def _stands(
        self, caveat: Caveat, finding: Finding, proposition: Proposition, timeline: Timeline, reference: Reference
    ) -> bool:
        """Whether a verdict is the same however the caveat's words are taken."""
        held = finding.verdict == ("fail" if proposition.negated else "pass")
        if caveat.kind == "other_times":
            return held
        if caveat.kind == "part_way":
            whole = Proposition(proposition.value, Held("throughout"))
            return not held or check(self.graph, whole, timeline, reference, asked_on=self.asked_on).verdict == "pass"
        if caveat.kind == "edges":
            if not (held and proposition.negated and reference.periods):
                return True
            first, last = reference.periods[0].latest_start + _YEAR, reference.periods[-1].earliest_end - _YEAR
            inside = Reference("explicit_time", (Validity.exactly(*sorted((first, last))),))
            return (
                check(self.graph, Proposition(proposition.value, Held()), timeline, inside, asked_on=None).verdict
                == "pass"
            )
        if caveat.kind == "incoming":
            if not reference.periods:
                return True
            if held:  # of several in the period, one who was there before it began is not new
                began = reference.periods[0].earliest_start
                return not finding.others or all(term.validity.latest_start >= began for term in finding.evidence)
            day = reference.periods[-1].latest_end
            soon = Reference("explicit_time", (Validity.exactly(day, day + _MONTHS_TO_TAKE_OFFICE * 30),))
            return (
                check(self.graph, Proposition(proposition.value, Held()), timeline, soon, asked_on=None).verdict
                != "pass"
            )
        if not held or proposition.negated:
            return not held
        if caveat.kind == "alone":
            return finding.reason == "held" and not finding.others
        return finding.reason == "held" or _is_most_of(reference, timeline, proposition)


def _predates(reference: Reference, timeline: Timeline) -> bool:
    began = reference.periods[0].earliest_start if reference.periods else LATEST
    return timeline.from_first and is_bounded(began) and began < timeline.terms[0].validity.earliest_start


def _is_most_of(reference: Reference, timeline: Timeline, proposition: Proposition) -> bool:
    ids = proposition.value.ids if proposition.value else ()
    spells = spells_of(timeline, [term for each in ids for term in timeline.by_holder[each]])
    periods = [period.widest for period in reference.periods]
    held = sum(
        max(0, min(last, spell.validity.earliest_end) - max(first, spell.validity.latest_start))
        for first, last in periods
        for spell in spells
    )
    return not reference.alternatives and 2 * held > sum(last - first for first, last in periods)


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
