"""Reasons to withhold a pass or a fail: the words may mean another proposition than the one that was checked."""

from collections.abc import Iterator
from dataclasses import dataclass

from tkg.claims.spells import names_no_title
from tkg.graph.graph import Graph
from tkg.graph.keys import name_key
from tkg.graph.spells import spells_of
from tkg.language.lexicon import Fit
from tkg.linking.entities import is_country, names_of
from tkg.linking.offices import Match, offices_held
from tkg.linking.relations import Caveat, Topic
from tkg.linking.values import namesakes
from tkg.model.dates import LATEST, Day, is_bounded
from tkg.model.finding import Finding
from tkg.model.proposition import Held, Named, Order, Proposition, Test
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.verifier import check

_YEAR = 365
_DAYS_TO_TAKE_OFFICE = 180


@dataclass(frozen=True, slots=True)
class Decided:
    """A proposition that passed or failed on one of a topic's timelines."""

    graph: Graph
    asked_on: Day | None
    topic: Topic
    match: Match
    proposition: Proposition
    reference: Reference
    finding: Finding

    def doubts(self) -> Iterator[Finding]:
        if (value := self.proposition.value) and not self._held:
            for other in namesakes(self.graph, self.match.timeline, value):
                if self._verdict(other, self.proposition.test, self.reference, self.asked_on) != "fail":
                    yield Finding("ambiguous_name", f'"{value.text}" may also mean {other.text}.')
            yield from self._qualifiers(value)
        for caveat in self.topic.caveats:
            if not self._stands(caveat):
                doubt = f'With "{caveat.words}", the words may say more or less than that.'
                yield Finding("not_understood", f"{doubt} {self.finding.explanation}")
        if not self._held:
            yield from self._other_offices()

    @property
    def _held(self) -> bool:
        return self.finding.verdict == ("fail" if self.proposition.negated else "pass")

    def _verdict(self, value: Named | None, test: Test, reference: Reference, asked_on: Day | None) -> str:
        return check(self.graph, Proposition(value, test), self.match.timeline, reference, asked_on=asked_on).verdict

    def _held_between(self, first: Day, last: Day) -> bool:
        days = Reference("explicit_time", (Validity.exactly(first, last),))
        return self._verdict(self.proposition.value, Held(), days, None) == "pass"

    def _qualifiers(self, value: Named) -> Iterator[Finding]:
        """The film for which a director won is not a wrong winner."""
        for term in self.finding.evidence if self.match.timeline.editions and not value.ids else ():
            for name, text in term.fact.qualifiers:
                if name_key(text).removeprefix("the ") == name_key(value.text).removeprefix("the "):
                    yield Finding("ambiguous_name", f'"{value.text}" is the {name} of the winner, {term.holder.name}.')

    def _other_offices(self) -> Iterator[Finding]:
        topic, timeline, value, test = self.topic, self.match.timeline, self.proposition.value, self.proposition.test
        is_stranger = not (value and value.ids)
        if value and (is_stranger or self.match.fit is Fit.FALLBACK) and self._predates_the_office():
            doubt = f"The time is before the first recorded {timeline.title}, so an earlier office may be meant."
            yield Finding("not_covered", doubt)
        if is_stranger and (topic.is_loose or self._may_lead_without_office()):
            doubt = f"The words may not mean the {timeline.title}, and the capture has nothing closer."
            yield Finding("not_covered", doubt)
        needs_a_subject = isinstance(test, Held) or not (topic.roles or isinstance(test, Order))
        if topic.is_guessed and needs_a_subject and not is_country(timeline.subject.name):
            doubt = f"No subject is named, and one other than {timeline.subject.name} may be meant."
            yield Finding("not_understood", doubt)

    def _predates_the_office(self) -> bool:
        timeline, periods = self.match.timeline, self.reference.periods
        began = periods[0].earliest_start if periods else LATEST
        return timeline.from_first and is_bounded(began) and began < timeline.terms[0].validity.earliest_start

    def _may_lead_without_office(self) -> bool:
        """A country may be led by a party's chief, or by a general."""
        topic, value = self.topic, self.proposition.value
        if value is None or not names_no_title(topic) or not is_country(self.match.timeline.subject.name):
            return False
        return not offices_held(self.graph, names_of(self.graph).find_people(value.text))

    def _stands(self, caveat: Caveat) -> bool:
        """Whether the verdict is the same however the caveat's words are taken."""
        held, periods, finding = self._held, self.reference.periods, self.finding
        if caveat.kind == "other_times":
            return held
        if caveat.kind == "acting":  # timelines often leave stand-ins out
            ids = self.proposition.value.ids if self.proposition.value else ()
            return held and any(term.fact.acting and term.holder.id in ids for term in finding.evidence)
        if caveat.kind == "incoming":
            return not periods or self._is_incoming() == held
        if not held:
            return True
        if caveat.kind == "part_way":
            return self._verdict(self.proposition.value, Held("throughout"), self.reference, self.asked_on) == "pass"
        if caveat.kind == "edges":
            if not (self.proposition.negated and periods):
                return True
            return self._held_between(*sorted((periods[0].latest_start + _YEAR, periods[-1].earliest_end - _YEAR)))
        if self.proposition.negated:
            return False
        if caveat.kind == "alone":
            return finding.reason == "held" and not finding.others
        return finding.reason == "held" or self._held_for_most()

    def _is_incoming(self) -> bool:
        """Of several in a period, one who was there before it is not; one who starts soon after it is."""
        periods, finding = self.reference.periods, self.finding
        if not self._held:
            return self._held_between(periods[-1].latest_end, periods[-1].latest_end + _DAYS_TO_TAKE_OFFICE)
        began = periods[0].earliest_start
        return not finding.others or all(term.validity.latest_start >= began for term in finding.evidence)

    def _held_for_most(self) -> bool:
        timeline, value = self.match.timeline, self.proposition.value
        spells = spells_of(
            timeline, [term for each in (value.ids if value else ()) for term in timeline.by_holder[each]]
        )
        periods = [period.widest for period in self.reference.periods]
        held = sum(
            max(0, min(last, spell.validity.earliest_end) - max(first, spell.validity.latest_start))
            for first, last in periods
            for spell in spells
        )
        return not self.reference.alternatives and 2 * held > sum(last - first for first, last in periods)
