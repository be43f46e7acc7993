"""Judging the names that an answer gives, to a question that asks who or what."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from tkg.claims.answers.assertions import Assertion
from tkg.claims.answers.lists import asks_for_all, claims_to_be_whole
from tkg.claims.answers.rivals import firm_beside, says_all_along
from tkg.claims.answers.values import Answer
from tkg.claims.claim import TestOn
from tkg.claims.questions import Question
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.conversation.times import extent
from tkg.linking.values import match_value
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.proposition import Held, Named, Order, Ordinal, Proposition, Tenure, Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline
from tkg.model.validity import Validity
from tkg.pipeline.judging import Judge, Judgement
from tkg.verifier import accepted, check

NO_ANSWER = Finding("no_answer", "The answer commits to nobody and nothing that the question asks for.")


class Given(NamedTuple):
    """A name that an answer gives, and where."""

    value: str | None
    start: int
    end: int
    judgement: Judgement


class Replied(NamedTuple):
    judgement: Judgement
    given: Sequence[Given] = ()


def test_for(judge: Judge, question: Question, reference: Reference) -> TestOn:
    """What the holder who is asked for must satisfy."""
    statement, neighbour = question.statement, question.neighbour

    def test_on(timeline: Timeline) -> Test:
        if isinstance(question, ShapedQuestion):
            return question.test
        if question.demanded:
            return question.demanded
        if neighbour and neighbour.other is None:
            sitting = accepted(judge.graph, Held(), timeline, reference, asked_on=judge.asked_on, grace=judge.grace)
            ids = tuple(dict.fromkeys(term.holder.id for term in sitting))
            holder = Named(sitting[0].holder.name if ids else "the holder", ids, sure=bool(ids))
            last_confirmed = Validity.exactly(timeline.last_confirmed, timeline.last_confirmed)
            return Order(neighbour.side, holder, during=reference.periods or (last_confirmed,))
        if neighbour and neighbour.other:
            return Order(neighbour.side, match_value(judge.graph, timeline, neighbour.other), during=reference.periods)
        if statement.ordinal:
            return Ordinal(statement.ordinal)
        if statement.event and reference.periods:
            when = extent(reference).widest
            return Tenure(start=when) if statement.event == "start" else Tenure(end=when)
        return Held("throughout" if statement.is_throughout else "some")

    return test_on


def judge_holder(
    judge: Judge, question: Question, reference: Reference, answer: Answer, spoken_for: Collection[int] = ()
) -> Replied:
    """`spoken_for` are the offsets of names that answer another part of the question."""
    asserted = [each for each in answer.asserted if each.start not in spoken_for]
    if not asserted or any(assertion.is_option for assertion in asserted):
        raise Undecided(NO_ANSWER.reason, NO_ANSWER.explanation)
    test = test_for(judge, question, reference)
    judge_value = cache(lambda value: judge.judge(question.topic, value, test, reference))

    def any_fails(assertions: Sequence[Assertion]) -> bool:
        return any(judge_value(each.value).verdict == "fail" for each in assertions)

    outcome = gravest(judge_value(each.value) for each in asserted)
    doubt = None
    if outcome.verdict == "fail":
        named = (*asserted, *answer.added, *answer.unclear)
        right = [each for each in named if _may_be_right(each, judge_value(each.value))]
        if right and not any_fails(firm_beside(right, answer, question)):
            doubt = "The answer also names a right holder, and it is not clear which of them it gives."
    elif outcome.verdict == "pass" and asks_for_all(question.statement):
        outcome = _as_a_whole_list(judge, outcome, test, reference, answer)
    elif outcome.verdict == "pass" and any_fails(answer.added):
        doubt = "The answer also says that someone else held the office, and not when."
    elif outcome.finding.reason == "held_in_part" and len(asserted) == 1 and says_all_along(answer.clauses[:2]):
        doubt = f"The answer may say that nobody else served. {outcome.finding.explanation}"
    outcome = outcome.undecided(Finding("not_understood", doubt)) if doubt else outcome
    given = [Given(each.value, each.start, each.end, judge_value(each.value)) for each in asserted]
    return Replied(outcome, [each._replace(judgement=outcome) for each in given] if doubt and not given[1:] else given)


def _may_be_right(assertion: Assertion, judgement: Judgement) -> bool:
    """ "Nobody" is seldom provable, and the names that explain it are not the answer."""
    return judgement.verdict == "pass" or (assertion.value is None and judgement.verdict != "fail")


def _as_a_whole_list(
    judge: Judge, outcome: Judgement, test_on: TestOn, reference: Reference, answer: Answer
) -> Judgement:
    """Every name in it is right, so what is left to ask is whether one is missing."""
    timeline = outcome.timeline
    assert timeline
    test = test_on(timeline)
    named = {each for name in answer.names for each in match_value(judge.graph, timeline, name).ids}
    right = accepted(judge.graph, test, timeline, reference, asked_on=judge.asked_on, grace=judge.grace)
    if missing := list(dict.fromkeys(term.holder.name for term in right if term.holder.id not in named)):
        words = f"The list leaves out {', '.join(missing)}"
        if claims_to_be_whole(answer.clauses):
            return outcome._replace(
                finding=Finding("wrong_value", f"{words}, and says that it is whole.", tuple(right))
            )
        return outcome._replace(finding=Finding("no_answer", f"{words}.", tuple(right)))
    if _may_lack_a_holder(judge, timeline, test, reference, named):
        return outcome.undecided(
            Finding("gap", "Each name is right, but the record does not show that none is missing.")
        )
    return outcome._replace(finding=Finding("held", f"The list has every {timeline.title} at the time.", tuple(right)))


def _may_lack_a_holder(judge: Judge, timeline: Timeline, test: Test, reference: Reference, named: set[str]) -> bool:
    """A list is whole when anyone else would fail, recorded or not."""
    others = [Named(terms[0].holder.name, (each,)) for each, terms in timeline.by_holder.items() if each not in named]
    findings = (
        check(judge.graph, Proposition(other, test), timeline, reference, asked_on=judge.asked_on, grace=judge.grace)
        for other in (Named("anyone else"), *others)
    )
    return any(finding.verdict != "fail" for finding in findings)
