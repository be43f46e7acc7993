"""Judging an answer as the reply to a question."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from tkg.claims.answers.assertions import Assertion
from tkg.claims.answers.rivals import firm_beside, says_all_along
from tkg.claims.answers.shapes import shape_of
from tkg.claims.answers.values import Answer, AnswerReader
from tkg.claims.dates import dates_in, stated_tenure
from tkg.claims.questions import Question
from tkg.conversation.times import extent
from tkg.language.sentences import Clause
from tkg.language.span import Span
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic
from tkg.linking.values import match_value
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.proposition import Held, Named, Order, Ordinal, Tenure, Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline
from tkg.model.validity import Validity
from tkg.pipeline.judging import Judge, Judgement, TestOn
from tkg.pipeline.reading import TIMELESS, Reading
from tkg.verifier import accepted

NO_ANSWER = Finding("no_answer", "The answer commits to nobody and nothing that the question asks for.")


def test_for(judge: Judge, question: Question, reference: Reference) -> TestOn:
    """What the holder who is asked for must satisfy."""
    statement, neighbour = question.statement, question.neighbour

    def test_on(timeline: Timeline) -> Test:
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


def judge_holder(reader: Reader, judge: Judge, reading: Reading, text: str) -> Judgement:
    question, reference = reading.question, reading.reference
    assert question and reference
    answer = AnswerReader(reader, question, reference, judge.asked_on).read(text)
    if not answer.asserted or any(assertion.is_option for assertion in answer.asserted):
        raise Undecided(NO_ANSWER.reason, NO_ANSWER.explanation)
    test = test_for(judge, question, reference)

    judge_value = cache(lambda value: judge.judge(question.topic, value, test, reference))

    def judged(assertions: Sequence[Assertion]) -> list[Judgement]:
        return [judge_value(value) for value in dict.fromkeys(map(value_of, assertions))]

    outcome = gravest(judged(answer.asserted))
    if outcome.verdict == "fail":
        named = (*answer.asserted, *answer.added, *answer.unclear)
        right = [each for each in named if _may_be_right(each, judge_value(value_of(each)))]
        if right and not any(other.verdict == "fail" for other in judged(firm_beside(right, answer, question))):
            doubt = "The answer also names a right holder, and it is not clear which of them it gives."
            return outcome.undecided(Finding("not_understood", doubt))
    if outcome.verdict == "pass" and any(other.verdict == "fail" for other in judged(answer.added)):
        doubt = "The answer also says that someone else held the office, and not when."
        return outcome.undecided(Finding("not_understood", doubt))
    if outcome.finding.reason == "held_in_part" and len(answer.asserted) == 1 and says_all_along(answer.clauses[:2]):
        doubt = f"The answer may say that nobody else served. {outcome.finding.explanation}"
        return outcome.undecided(Finding("not_understood", doubt))
    if outcome.timeline and any(clause.has("time") for clause in answer.clauses):
        reading.remarks += _wrong_dates(reader, judge, outcome.timeline, answer)
    return outcome


def _may_be_right(assertion: Assertion, judgement: Judgement) -> bool:
    """ "Nobody" is seldom provable, and the names that explain it are not the answer."""
    return judgement.verdict == "pass" or (not assertion.name.is_name and judgement.verdict != "fail")


def value_of(assertion: Assertion) -> str | None:
    return assertion.name.text if assertion.name.is_name else None


def _wrong_dates(reader: Reader, judge: Judge, timeline: Timeline, answer: Answer) -> Iterator[str]:
    for assertion in answer.asserted:
        if not assertion.name.is_name:
            continue
        for date in dates_in(_clauses_about(reader, timeline, assertion, answer.clauses), judge.asked_on):
            tenure = stated_tenure(date, is_ongoing=False)
            if (
                tenure
                and not (date.event and date.event.has("roughly"))
                and date.span.time
                and not date.span.time.is_bare
            ):
                found = judge.judge(Topic.of([timeline]), assertion.name.text, tenure, TIMELESS).finding
                if found.reason == "wrong_time":
                    yield f'"{date.span.text}" is not what the record shows. {found.explanation}'


def _clauses_about(reader: Reader, timeline: Timeline, assertion: Assertion, clauses: Sequence[Clause]) -> list[Clause]:
    """The clause that names the holder, and those that go on about their term, until someone else comes up."""

    def is_other(name: Span) -> bool:
        return match_value(reader.graph, timeline, name.text).ids != own

    own = match_value(reader.graph, timeline, assertion.name.text).ids
    start = next((at for at, clause in enumerate(clauses) if assertion.name in clause.spans), len(clauses))
    about = []
    last_named = assertion.name
    for clause in clauses[start:]:
        shape = shape_of(reader, clause.spans, [timeline])
        names = [span for span in shape.names_in(0, len(shape.letters)) if span.is_name]
        leans_on_last = clause.opener in ("who", "(") or not shape.letters
        if (leans_on_last and is_other(last_named)) or (
            re.match("[^BDE]*N[BDEZ]", shape.letters) and is_other(names[0])
        ):
            break
        may_date_another = any(map(is_other, names)) and any(s.time and s.time.shape != "period" for s in clause.spans)
        if not re.search("[UX!]", shape.letters) and not may_date_another:
            about.append(clause)
        last_named = names[-1] if names else last_named
    return about
