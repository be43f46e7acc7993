"""Whether an answer does what each criterion describes, and the share of the points that it earns."""

from collections.abc import Iterable, Sequence

from tkg.claims.answers.values import AnswerReader
from tkg.claims.claim import Said
from tkg.claims.criteria import Demand
from tkg.claims.demands import Demanded, HolderDemand
from tkg.linking.values import match_value
from tkg.model.proposition import Named, Order, Tenure, Test
from tkg.model.result import CriterionResult, Score
from tkg.model.timeline import Timeline
from tkg.pipeline.answering import Answered
from tkg.pipeline.claims import Checked
from tkg.pipeline.criteria import JudgedCriterion
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading


class Marker:
    """Marks one answer. None, throughout, is "cannot tell"."""

    def __init__(self, judge: Judge, reading: Reading, answered: Answered) -> None:
        self._judge, self._reading, self._answered = judge, reading, answered

    def met(self, judged: JudgedCriterion) -> bool | None:
        demand = judged.demand
        if demand is None:
            return None
        if judged.holder:
            says, is_forbidden = self._gives_the_names(judged.holder), judged.holder.is_negated
            if says and judged.holder.besides and not is_forbidden:
                says = self._makes_the_claims(judged.claims[1:])
        elif judged.as_a_reply:
            says, is_forbidden = _any(self._replies_alike(each, demand) for each in judged.as_a_reply), demand.is_denial
        else:
            says, is_forbidden = self._makes_the_claims(judged.claims), demand.is_denial
        # Negative points describe the fault, so such a criterion is met by the answer that breaks its demand.
        return None if says is None else (says != is_forbidden) != (judged.criterion.points < 0)

    def _gives_the_names(self, holder: HolderDemand) -> bool | None:
        given = [self._gives(name) for name in holder.names]
        return _all(given) if holder.needs_all else _any(given)

    def _gives(self, name: Demanded) -> bool | None:
        reading, reply = self._reading, self._answered.reply
        assert reading.question and reading.reference and reading.timeline
        answer = AnswerReader(reading.state.reader, reading.question, reading.reference, self._judge.asked_on).read(
            reply
        )
        asserted = [each.value for each in answer.asserted if not each.is_option]
        if name.value is None:
            return None in asserted if asserted else None
        is_given = _any(self._is_same(reading.timeline, name.value, value) for value in asserted if value)
        is_named = _any(self._is_same(reading.timeline, name.value, value) for value in answer.names)
        if name.is_in_passing or is_given or is_named is False:
            return is_given or is_named
        is_denied = _any(self._is_same(reading.timeline, name.value, each.value or "") for each in answer.denied)
        unclear = _any(self._is_same(reading.timeline, name.value, each.value or "") for each in answer.unclear)
        return False if is_denied or (asserted and is_given is False and unclear is False) else None

    def _is_same(self, timeline: Timeline, one: str, other: str) -> bool | None:
        ours, theirs = (match_value(self._judge.graph, timeline, text) for text in (one, other))
        if ours.ids or theirs.ids:
            is_shared = not set(ours.ids).isdisjoint(theirs.ids)
            return None if is_shared and not (_is_sure(ours) and _is_sure(theirs)) else is_shared
        words = [set(text.casefold().split()) for text in (one, other)]
        return True if words[0] == words[1] else None if words[0] & words[1] else False

    def _replies_alike(self, ours: Judgement, demand: Demand) -> bool | None:
        """Two right replies agree, and a right and a wrong one do not. Two wrong ones need not."""
        theirs, question = self._answered.asked, self._reading.question
        if {ours.verdict, theirs.verdict} - {"pass", "fail"}:
            return None
        if question and question.asks == "whether":
            return ours.verdict == theirs.verdict
        if ours.verdict != theirs.verdict:
            return False if demand.gives_the_answer else None
        if question and question.asks == "holder":
            return ours.proposition == theirs.proposition or None
        return (ours.verdict == "pass" and demand.date_words <= self._answered.reply.date_words) or None

    def _makes_the_claims(self, claims: Sequence[Checked]) -> bool | None:
        made = [self._makes(each) for each in claims if each.claim.counts]
        return _all([*made, *(None for each in claims if each.claim.unchecked)]) if made else None

    def _makes(self, checked: Checked) -> bool | None:
        said, timeline = checked.claim.reading, checked.judgement.timeline
        if not isinstance(said, Said) or timeline is None:
            return None
        theirs = [
            each
            for each in self._answered.claims
            if each.judgement.timeline and each.judgement.timeline.key == timeline.key
        ]
        made = (self._includes(each, checked, value, timeline) for each in theirs for value in said.values[:1])
        if _any(made) and len(said.values) == 1:
            return True
        reply = self._answered.reply
        others = [test.other.text for test in _tests(said, timeline) if isinstance(test, Order)]
        needed = [name for name in (*said.values, *others) if name and not self._is_asked_about(timeline, name)]
        lacks_a_name = any(
            _any(self._is_same(timeline, name, each) for each in reply.names) is False for name in needed
        )
        return False if lacks_a_name or reply.lacks_a_year_of(said) else None

    def _is_asked_about(self, timeline: Timeline, name: str) -> bool:
        """Then the answer may say "she"."""
        asked = self._reading.statement.participants if self._reading.statement else []
        return any(self._is_same(timeline, name, each.text) is not False for each in asked)

    def _includes(self, theirs: Checked, ours: Checked, value: str | None, timeline: Timeline) -> bool:
        """Whether the answer's claim says all that the criterion's does."""
        one, other = ours.claim.reading, theirs.claim.reading
        if not (isinstance(one, Said) and isinstance(other, Said) and value) or one.is_negated != other.is_negated:
            return False
        if not any(each and self._is_same(timeline, value, each) for each in other.values):
            return self._is_converse(one, other, timeline)
        stated = _tests(other, timeline)
        is_same_time = one.reference.periods in ((), other.reference.periods)
        return all(
            any(_implies(their, test, is_same_time=is_same_time) for their in stated) for test in _tests(one, timeline)
        )

    def _is_converse(self, one: Said, other: Said, timeline: Timeline) -> bool:
        """ "A succeeded B" and "B was succeeded by A"."""
        ours, theirs = _tests(one, timeline), _tests(other, timeline)[0]
        if len(ours) > 1 or not (isinstance(ours[0], Order) and isinstance(theirs, Order)):
            return False
        pairs = ((one.values[0], theirs.other.text), (other.values[0], ours[0].other.text))
        return ours[0].side != theirs.side and all(self._is_same(timeline, a or "", b) for a, b in pairs)


def score_of(criteria: Sequence[CriterionResult]) -> Score | None:
    """A penalty that is met takes its points off, down to nothing."""
    total = sum(each.points for each in criteria if each.points > 0)
    if not total:
        return None
    earned = sum(each.points for each in criteria if each.met)
    open_points = [each.points for each in criteria if each.met is None]
    low, high = (earned + sum(pick(points, 0) for points in open_points) for pick in (min, max))
    return Score(low=round(max(low, 0) / total, 4), high=round(max(high, 0) / total, 4))


def _tests(said: Said, timeline: Timeline) -> list[Test]:
    return [test(timeline) if callable(test) else test for test in said.tests]


def _implies(theirs: Test, ours: Test, *, is_same_time: bool) -> bool:
    if isinstance(theirs, Tenure) and isinstance(ours, Tenure):
        edges = ((theirs.start, ours.start), (theirs.end, ours.end))
        return all(wanted is None or (given is not None and given.within(wanted)) for given, wanted in edges)
    if isinstance(theirs, Order) and isinstance(ours, Order):
        is_same_other = bool(ours.other.ids) and theirs.other.ids == ours.other.ids
        return theirs.side == ours.side and is_same_other and theirs.immediate >= ours.immediate
    return theirs == ours and is_same_time


def _is_sure(named: Named) -> bool:
    return named.sure and not named.or_other


def _any(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return True if True in found else None if None in found else False


def _all(truths: Iterable[bool | None]) -> bool | None:
    found = set(truths)
    return False if False in found else None if None in found else True
