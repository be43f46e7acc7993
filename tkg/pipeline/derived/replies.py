"""Judging a reply that gives a length, a count or an age, or says yes or no to one."""

from tkg.claims.answers.reply import Reply
from tkg.claims.answers.yes_no import says_yes
from tkg.claims.claim import TIMELESS
from tkg.claims.derived.amounts import Amount
from tkg.claims.derived.answers import amounts_offered, term_offered
from tkg.claims.derived.paths import PathTopic
from tkg.claims.derived.questions import DerivedQuestion
from tkg.graph.spells import spells_of
from tkg.model.finding import Finding, Undecided
from tkg.model.reference import Reference
from tkg.pipeline.answers import Given, Replied
from tkg.pipeline.claims import judge_said
from tkg.pipeline.judging import Judge, Judgement

_MOST_OTHERS = 8


def judge_derived(judge: Judge, question: DerivedQuestion, reference: Reference, reply: Reply) -> Replied:
    if question.said:
        outcome = judge_said(judge, question.said, is_denied=not says_yes(question.statement, reply.clauses))
        return Replied(outcome, [Given(None, *reply.opening, outcome)])
    assert question.tally
    offered = amounts_offered(question.tally, reply)
    if not offered and question.holder and (tenure := term_offered(question, reply, judge.asked_on)):
        dated = judge.judge(question.topic, question.holder.text, tenure, reference if tenure.ongoing else TIMELESS)
        if dated.finding.reason != "wrong_value" and _has_one_spell(dated):
            return Replied(dated, [Given(None, *reply.opening, dated)])
    if not offered:
        raise Undecided("no_answer", "The answer commits to no amount of the kind that was asked for.")
    outcome = _judge_amount(judge, question, reference, offered[0])
    others = (_judge_amount(judge, question, reference, each) for each in offered[1:_MOST_OTHERS])
    if outcome.verdict == "fail" and any(other.verdict != "fail" for other in others):
        doubt = "The answer also gives an amount that may be right, and it is not clear which it means."
        return Replied(outcome.undecided(Finding("not_understood", doubt)))
    return Replied(outcome, [Given(None, offered[0].start, offered[0].end, outcome)])


def _has_one_spell(judgement: Judgement) -> bool:
    """Otherwise one pair of dates tells only part of how long."""
    timeline, said = judgement.timeline, judgement.proposition
    own = [term for term in timeline.terms if term.holder.name == said.object] if timeline and said else []
    return timeline is not None and len(spells_of(timeline, own)) == 1


def _judge_amount(judge: Judge, question: DerivedQuestion, reference: Reference, amount: Amount) -> Judgement:
    assert question.test_of and question.tally
    holder = question.holder.text if question.holder else None
    judgement = judge.judge(question.topic, holder, question.test_of(amount.stated), reference)
    named = judgement.proposition
    is_recorded = named is not None and any(
        t.holder.name in (named.object, named.subject) for t in judgement.finding.evidence
    )
    if holder and judgement.verdict == "fail" and (not is_recorded or judgement.finding.reason == "wrong_time"):
        # It is the question that is at fault, and not the amount.
        doubt = f"The capture has no such term for {holder}. {judgement.finding.explanation}"
        return judgement.undecided(Finding("not_covered", doubt))
    if (
        judgement.verdict == "fail"
        and isinstance(question.topic, PathTopic)
        and question.topic.linked_by == "embedding"
    ):
        doubt = f"The words may ask about something that the capture lacks. {judgement.finding.explanation}"
        return judgement.undecided(Finding("not_covered", doubt))
    if named and not holder:
        return judgement._replace(proposition=named.model_copy(update={"object": amount.stated.words}))
    return judgement
