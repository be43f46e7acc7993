"""Whether a rubric's criteria are sound: true of the time that the conversation means."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tkg.claims.answers.reply import Reply
from tkg.claims.answers.values import AnswerReader
from tkg.claims.claim import TIMELESS
from tkg.claims.criteria import Demand, read_criterion
from tkg.claims.demands import Demanded, HolderDemand, holder_demand
from tkg.claims.passages import Passage
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.conversation.times import present
from tkg.model.case import Criterion
from tkg.model.dates import iso_bound
from tkg.model.finding import Finding, Reason, Undecided, gravest
from tkg.model.proposition import Held
from tkg.model.reference import Reference
from tkg.pipeline.answers import test_for
from tkg.pipeline.claims import Checked, judge_claims, outcome_of
from tkg.pipeline.contexts import own_times, referents_after, time_asked
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading
from tkg.pipeline.replies import judge_reply

_STYLE = Finding("not_factual", "The criterion is about style, so there is no fact to check.")


class JudgedCriterion(NamedTuple):
    criterion: Criterion
    judgement: Judgement
    demand: Demand | None = None
    holder: HolderDemand | None = None
    """The names that it demands as the answer."""
    claims: Sequence[Checked] = ()
    """The side facts that it states."""
    as_a_reply: Sequence[Judgement] = ()
    """Its words, judged as the reply to a question that does not ask for a holder: one for each of "A or B"."""


def judge_rubric(judge: Judge, reading: Reading, rubric: Sequence[Criterion]) -> list[JudgedCriterion]:
    judged = [_Criterion(judge, reading, criterion).judged() for criterion in rubric]
    demanding = [each for each in judged if each.holder and not each.holder.is_negated]
    person = next((name.value for each in demanding if each.holder for name in each.holder.names[:1]), None)
    replying = [each for each in judged if each.as_a_reply and each.demand and not each.demand.is_denial]
    is_answered = any(each.judgement.verdict == "pass" for each in (*demanding, *replying))
    # The other criteria tell who "she" is, and that a criterion about another time is a side fact.
    return [
        _Criterion(judge, reading, each.criterion, person, is_answered).judged()
        if (person or is_answered)
        and each.demand
        and (each.demand.has_a_pronoun or each.judgement.finding.reason == "wrong_scope")
        else each
        for each in judged
    ]


class _Criterion(NamedTuple):
    judge: Judge
    reading: Reading
    criterion: Criterion
    person: str | None = None
    """Whom the rubric is about."""
    is_answered: bool = False
    """Another criterion demands the right answer."""

    def judged(self) -> JudgedCriterion:
        found = JudgedCriterion(self.criterion, Judgement(_STYLE))
        try:
            demand = read_criterion(self.reading.state.reader, self.criterion.criterion, self.criterion.points)
            if demand.is_style:
                return found
            found = found._replace(demand=demand)
            if self.reading.problem:
                return found._replace(judgement=Judgement(self.reading.problem))
            return (
                self._about_holder(found, demand) or self._as_a_reply(found, demand) or self._side_fact(found, demand)
            )
        except Undecided as undecided:
            return found._replace(judgement=Judgement(undecided.finding))

    def _as_a_reply(self, found: JudgedCriterion, demand: Demand) -> JudgedCriterion | None:
        reading, question = self.reading, self.reading.question
        is_shaped = isinstance(question, ShapedQuestion)
        if not (reading.asks_date_back or is_shaped or (question and question.asks != "holder")):
            return None
        replies = [Reply.of(reading.state.reader, sentences) for sentences in demand.options]
        options = [judge_reply(self.judge, reading, reply).judgement for reply in replies]
        judgement = gravest(options)
        if judgement.finding.reason in ("no_answer", "not_understood"):
            return None
        if (
            (is_shaped or (question and question.asks == "amount"))
            and judgement.verdict == "fail"
            and not demand.is_denial
        ):
            side_fact = outcome_of(self._claims(demand, has_own_time=True)).verdict == "pass"
            if side_fact and demand.is_dated and (self.is_answered or not demand.gives_the_answer):
                return self._side_fact(found, demand, has_own_time=True)
            if side_fact and reading.reference and reading.reference.periods:
                judgement = judgement.undecided(_moved("is about another time", reading.reference))
            elif judgement.finding.reason == "wrong_value" and not demand.gives_the_answer:
                return None  # "Mentions the runner-up, Ada Ray"
        return found._replace(judgement=_denied_if(demand, judgement), as_a_reply=options)

    def _side_fact(self, found: JudgedCriterion, demand: Demand, *, has_own_time: bool = False) -> JudgedCriterion:
        claims = self._claims(demand, has_own_time=has_own_time)
        judgement = outcome_of(claims)
        if judgement.finding.reason == "not_factual":
            raise Undecided("not_understood", "The criterion names no fact that could be read.")
        unchecked = [words for each in claims for words in each.claim.unchecked]
        if unchecked and judgement.verdict == "pass":
            judgement = judgement.undecided(_says_more(unchecked[0], judgement))
        return found._replace(judgement=_denied_if(demand, judgement), claims=claims)

    def _claims(self, demand: Demand, *, has_own_time: bool) -> list[Checked]:
        """A side fact with a date of its own is checked at that date."""
        reading = self.reading
        context = own_times(reading) if has_own_time or demand.is_dated else time_asked(reading)
        referents = referents_after(reading)
        asks_who = reading.question is not None and reading.question.asks == "holder" and not reading.question.neighbour
        passage = Passage(context, replace(referents, person=None) if asks_who else referents, about=self.person)
        return list(judge_claims(self.judge, passage.claims_in(demand.sentences)))

    def _about_holder(self, found: JudgedCriterion, demand: Demand) -> JudgedCriterion | None:
        question, reference = self.reading.question, self.reading.reference
        if not (question and reference and question.asks == "holder") or isinstance(question, ShapedQuestion):
            return None
        holder = holder_demand(
            AnswerReader(self.reading.state.reader, question, reference, self.judge.asked_on), demand
        )
        if holder is None:
            return None
        if not holder.is_negated and any(self._is_of_another_time(demand, name) for name in holder.names):
            return self._side_fact(found, demand, has_own_time=True)
        judgement = gravest(self._name(holder, name, reference) for name in holder.names)
        if holder.besides and not holder.is_negated and judgement.verdict == "pass":
            claims = self._claims(demand, has_own_time=False)
            rest = outcome_of([each for each in claims[1:] if not each.claim.is_implied] or claims)
            if rest.verdict == "fail":
                judgement = rest
            elif rest.verdict != "pass" or any(each.claim.unchecked for each in claims):
                judgement = judgement.undecided(_says_more(holder.besides, judgement))
            found = found._replace(claims=claims)
        return found._replace(judgement=judgement, holder=holder)

    def _is_of_another_time(self, demand: Demand, name: Demanded) -> bool:
        """A criterion may tell of another holder, so long as it does not offer them as the answer."""
        if name.tells_a_term:
            return True
        if name.other_time and not name.may_still_be_so:
            return self.is_answered or not demand.gives_the_answer
        is_dated = self.reading.reference is not None and self.reading.reference.kind != "implicit_current"
        return self.is_answered and name.says_now and is_dated

    def _name(self, holder: HolderDemand, name: Demanded, reference: Reference) -> Judgement:
        question, negated = self.reading.question, holder.is_negated
        assert question
        test = test_for(self.judge, question, reference)
        judgement = self.judge.judge(question.topic, name.value, test, reference, negated=negated)
        held = judgement.verdict == ("fail" if negated else "pass")
        if held and judgement.finding.others and name.says_all_along:
            raise Undecided("not_understood", "The criterion may be about whether anyone else served.")
        if name.is_in_passing and judgement.finding.reason == "wrong_value" and not negated:
            raise Undecided("not_understood", f'The criterion does not say that "{name.value}" is the answer.')
        return judgement if negated else self._in_scope(name, judgement, reference)

    def _in_scope(self, name: Demanded, judgement: Judgement, reference: Reference) -> Judgement:
        question, today = self.reading.question, self.judge.asked_on
        assert question
        is_still_so = name.may_still_be_so and judgement.verdict == "pass" and reference.kind == "implicit_current"
        if name.other_time and not is_still_so:
            return judgement.undecided(_moved(f'is about "{name.other_time}"', reference))
        for tenure in name.tenures if judgement.verdict == "pass" else ():
            stated = self.judge.judge(question.topic, name.value, tenure, TIMELESS)
            if stated.verdict == "fail":
                return stated
        if reference.kind in ("implicit_current", "timeless") or not isinstance(self.reading.test, Held):
            return judgement
        if today is not None and any(period.possibly_covers(today, today) for period in reference.periods):
            return judgement
        if name.says_now and (question.is_about_the_past or judgement.verdict == "fail"):
            return judgement.undecided(_moved("demands the present", reference))
        if judgement.finding.reason == "wrong_time" and self._holds_today(name):
            return judgement.undecided(_moved("names today's holder", reference))
        return judgement

    def _holds_today(self, name: Demanded) -> bool:
        """At the question time or, when that is past the evidence, at the last confirmation."""
        question, timeline = self.reading.question, self.reading.timeline
        assert question and timeline
        day = min(self.judge.asked_on or timeline.last_confirmed, timeline.last_confirmed)
        return self.judge.judge(question.topic, name.value, Held(), present(day)).verdict == "pass"


def _denied_if(demand: Demand, judgement: Judgement) -> Judgement:
    if not demand.is_denial or judgement.verdict not in ("pass", "fail"):
        return judgement
    reason: Reason = "wrong_value" if judgement.verdict == "pass" else "not_held"
    return judgement.undecided(Finding(reason, judgement.finding.explanation))


def _says_more(words: str, judgement: Judgement) -> Finding:
    return Finding("not_understood", f'"{words}" was not checked. {judgement.finding.explanation}')


def _moved(how: str, reference: Reference) -> Finding:
    first, last = iso_bound(reference.periods[0].earliest_start), iso_bound(reference.periods[-1].latest_end)
    period = first if first == last else f"{first or 'any time'} to {last or 'any time'}"
    source = "the question means" if reference.turn is None else f'turn {reference.turn} ("{reference.text}") set'
    return Finding("wrong_scope", f"The criterion {how}, but {source} {period}.")
