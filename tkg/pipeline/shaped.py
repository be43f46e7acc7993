"""Judging an answer to a question about an event or a figure."""

from collections.abc import Collection

from tkg.claims.answers.reply import Reply
from tkg.claims.shaped.answers import offers_in
from tkg.claims.shaped.offers import Offer
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.model.dates import PartialDate
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.proposition import OccurredOn, OccurredTimes, Tenure
from tkg.pipeline.answers import NO_ANSWER, Given, Replied
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading

_MOST_OTHERS = 8


def judge_shaped(
    judge: Judge, reading: Reading, question: ShapedQuestion, reply: Reply, spoken_for: Collection[int]
) -> Replied:
    offers = offers_in(reading.state.reader, question, reply, judge.asked_on)
    asserted = [offer for offer in offers.asserted if offer.start not in spoken_for]
    if not asserted:
        raise Undecided(NO_ANSWER.reason, NO_ANSWER.explanation)
    judged = [(offer, _judge_offer(judge, question, offer)) for offer in asserted]
    outcome = gravest(judgement for _, judgement in judged)
    others = (_judge_offer(judge, question, offer) for offer in offers.others[:_MOST_OTHERS])
    if outcome.verdict == "fail" and any(other.verdict == "pass" for other in others):
        doubt = "The answer also gives a right value, and it is not clear which it means."
        return Replied(outcome.undecided(Finding("not_understood", doubt)))
    is_a_value = question.clause.asks == "value"
    return Replied(outcome, [Given(o.name if is_a_value else None, o.start, o.end, each) for o, each in judged])


def _judge_offer(judge: Judge, question: ShapedQuestion, offer: Offer) -> Judgement:
    clause, topic, reference, value = question.clause, question.topic, question.reference, offer.value
    if clause.asks == "value" or value is None:
        return judge.judge(topic, offer.name, question.test, reference)
    if isinstance(value, int):
        return judge.judge(topic, clause.values[0], OccurredTimes(value), reference)
    if not clause.values:
        edition = clause.edition or (str(clause.year) if clause.year else None)
        judgement = judge.judge(topic, None, OccurredOn(value, clause.which or "any", edition=edition), reference)
        return judgement._replace(proposition=None)
    if clause.timelines[0].shape == "event":
        judgement = judge.judge(
            topic, clause.values[0], OccurredOn(value, clause.which or "any", clause.place), reference
        )
    elif isinstance(value, PartialDate) and not clause.which:
        judgement = judge.judge(topic, clause.values[0], Tenure(start=value), reference)
    else:
        raise Undecided("not_understood", "It is not clear which change of the figure is asked about.")
    if judgement.finding.reason == "wrong_value":  # the question's name, and not the answer, is off the record
        return judgement.undecided(Finding("not_covered", f"The capture has no such date for {clause.values[0]}."))
    return judgement
