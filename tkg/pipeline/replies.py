"""Judging a reply: what was asked according to the kind of question, and then each claim in it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tkg.claims.answers.offices import offices_in
from tkg.claims.answers.reply import Reply
from tkg.claims.answers.values import AnswerReader
from tkg.claims.answers.yes_no import says_yes
from tkg.claims.claim import Claim, Said
from tkg.claims.derived.questions import DerivedQuestion
from tkg.claims.passages import Passage
from tkg.claims.questions import Question
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.claims.statements import read_said
from tkg.model.finding import Undecided, gravest
from tkg.model.proposition import Held
from tkg.pipeline.answers import Given, Replied, judge_holder
from tkg.pipeline.claims import Checked, judge_claims, judge_said
from tkg.pipeline.contexts import own_times, referents_after, time_asked
from tkg.pipeline.dated_answers import judge_date_asked_back, judge_term_date
from tkg.pipeline.derived.replies import judge_derived
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading
from tkg.pipeline.shaped import judge_shaped


def judge_reply(judge: Judge, reading: Reading, reply: Reply, spoken_for: Collection[int] = ()) -> Replied:
    try:
        return _judge_reply(judge, reading, reply, spoken_for)
    except Undecided as undecided:
        return Replied(Judgement(undecided.finding))


def _judge_reply(judge: Judge, reading: Reading, reply: Reply, spoken_for: Collection[int]) -> Replied:
    reader, question, reference = reading.state.reader, reading.question, reading.reference
    if reading.problem:
        return Replied(Judgement(reading.problem))
    if reading.asks_date_back:
        return Replied(judge_date_asked_back(judge, reading, reply.clauses))
    if question is None or reference is None:
        raise Undecided("not_understood", "The conversation has no question.")
    if isinstance(question, ShapedQuestion) and question.asks != "whether":
        return judge_shaped(judge, reading, question, reply, spoken_for)
    if isinstance(question, DerivedQuestion):
        return judge_derived(judge, question, reference, reply)
    if question.asks == "holder":
        answer = AnswerReader(reader, question, reference, judge.asked_on).read(reply)
        return judge_holder(judge, question, reference, answer, spoken_for)
    if question.asks == "when":
        return Replied(judge_term_date(judge, reading, reply.clauses))
    if question.asks == "whether":
        return _judge_yes_or_no(judge, reading, question, reply)
    assert question.holder
    topics = offices_in(reader, question, reply.clauses)
    return Replied(gravest(judge.judge(topic, question.holder.text, Held(), reference) for topic in topics))


def _judge_yes_or_no(judge: Judge, reading: Reading, question: Question, reply: Reply) -> Replied:
    assert reading.conversation.question and reading.reference
    is_yes = says_yes(question.statement, reply.clauses)
    context = replace(time_asked(reading), fixed=reading.reference)
    said = read_said(context, question.statement, reading.conversation.question.referents)
    outcome = judge_said(judge, said, is_denied=not is_yes)
    given = [Given(None, *reply.opening, outcome)]
    if not is_yes and said.tests == (Held(),) and outcome.verdict == "pass":  # "No, it is Ada Ray"
        others = AnswerReader(context.reader, question, said.reference, judge.asked_on).named_instead(reply)
        given += [
            Given(o.value, o.start, o.end, judge.judge(said.topic, o.value, Held(), said.reference)) for o in others
        ]
    return Replied(gravest(each.judgement for each in given), given)


def claims_of_reply(judge: Judge, reading: Reading, reply: Reply, replied: Replied) -> list[Checked]:
    """Words that give the answer take its verdict, unless they are decided otherwise by themselves."""
    start, end = reply.extent
    if start >= end:
        return []
    is_only_a_name = len(replied.given) == 1 and replied.given[0][1:3] in ((start, end), (start, end - 1))
    if is_only_a_name or (replied.judgement.verdict in ("pass", "fail") and reply.says_one_thing(reading.statement)):
        return [_as_asked(start, end, replied.judgement, reading)]
    passage = Passage(own_times(reading), referents_after(reading), reading.reference)
    checked = list(judge_claims(judge, passage.claims(reply.text, reply.sentences)))
    opening = [Given(None, *reply.opening, replied.judgement)] if replied.judgement.verdict in ("pass", "fail") else []
    given = replied.given or (opening if reply.is_one_sentence else [])
    placed = [each for claim in checked for each in _with_the_answer(claim, given, reading)]
    unplaced = [each for each in given if not any(_holds(claim, each) for claim in checked)]
    placed += [_as_asked(each.start, each.end, each.judgement, reading) for each in unplaced]
    return sorted(placed, key=lambda each: each.claim.start)


def _holds(checked: Checked, given: Given) -> bool:
    return checked.claim.start <= given.start < checked.claim.end and not checked.claim.is_implied


def _with_the_answer(checked: Checked, given: Sequence[Given], reading: Reading) -> list[Checked]:
    own = [each for each in given if _holds(checked, each)]
    if not own:
        return [checked]
    verdicts = {each.judgement.verdict for each in own}
    names = [_as_asked(each.start, each.end, each.judgement, reading) for each in own]
    if checked.verdict != "insufficient":
        return [checked._replace(is_asked=True)] if verdicts == {checked.verdict} else [checked, *names]
    return names if own[1:] else [_as_asked(checked.claim.start, checked.claim.end, own[0].judgement, reading)]


def _as_asked(start: int, end: int, judgement: Judgement, reading: Reading) -> Checked:
    judgement = judgement if judgement.reference else judgement._replace(reference=reading.reference)
    return Checked(Claim(start, end, judgement.finding), judgement, is_asked=True)


def with_reasons(reading: Reading, outcome: Judgement, checked: Sequence[Checked]) -> Judgement:
    """What a yes or a no goes on to say of the same office is part of the answer."""
    question = reading.question
    if question is None or question.asks != "whether" or outcome.verdict != "pass":
        return outcome
    asked = {timeline.key for timeline in question.topic.timelines}
    reasons = [each.judgement for each in checked if each.judgement.timeline and each.judgement.timeline.key in asked]
    worst = gravest([outcome, *reasons])
    explanation = (
        f"The reason given is {'false' if worst.verdict == 'fail' else 'undecided'}. {worst.finding.explanation}"
    )
    return outcome if worst is outcome else worst._replace(finding=replace(worst.finding, explanation=explanation))


def remarks_on(checked: Sequence[Checked]) -> list[str]:
    """The false claims that were not asked for."""
    return [
        f'"{each.claim.reading.crux}" is not what the record shows. {each.judgement.finding.explanation}'
        for each in checked
        if each.verdict == "fail" and not each.is_asked and isinstance(each.claim.reading, Said)
    ]
