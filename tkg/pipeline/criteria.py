"""Whether a rubric criterion is sound: true of the time that the conversation means."""

from tkg.claims.answers.assertions import Assertion, Force
from tkg.claims.answers.reply import Reply
from tkg.claims.answers.rivals import says_all_along
from tkg.claims.answers.ties import clauses_of
from tkg.claims.answers.values import Answer, AnswerReader
from tkg.claims.criteria import Demand, read_criterion
from tkg.claims.dates import dates_in, stated_tenure
from tkg.claims.passages import Passage
from tkg.conversation.time_meant import says_now
from tkg.conversation.times import present
from tkg.language.span import Span
from tkg.linking.reader import Reader
from tkg.model.case import Criterion
from tkg.model.dates import iso_bound
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.proposition import Held
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.pipeline.answers import test_for
from tkg.pipeline.claims import judge_claims, outcome_of
from tkg.pipeline.contexts import own_times, referents_after, time_asked
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import TIMELESS, Reading
from tkg.pipeline.replies import judge_reply

_STYLE = Finding("not_factual", "The criterion is about style, so there is no fact to check.")


def judge_criterion(reader: Reader, judge: Judge, reading: Reading, criterion: Criterion) -> Judgement:
    try:
        demand = read_criterion(reader, criterion.criterion, criterion.points)
        if demand.is_style:
            return Judgement(_STYLE)
        if reading.problem:
            return Judgement(reading.problem)
        if (
            reading.question
            and reading.question.asks == "holder"
            and (found := _about_holder(reader, judge, reading, demand))
        ):
            return found
        return _denied_if(demand, _about_anything_else(reader, judge, reading, demand))
    except Undecided as undecided:
        return Judgement(undecided.finding)


def _about_anything_else(reader: Reader, judge: Judge, reading: Reading, demand: Demand) -> Judgement:
    if reading.asks_date_back or (reading.question and reading.question.asks != "holder"):
        reply = Reply(reader, "")
        reply.sentences = demand.sentences
        judgement = judge_reply(judge, reading, reply).judgement
        if judgement.finding.reason not in ("no_answer", "not_understood"):
            return judgement
    # A side fact with a date of its own is checked at that date.
    is_dated = any(sentence.has("time", "during") for sentence in demand.sentences)
    judgement = outcome_of(
        judge_claims(
            judge,
            Passage((own_times if is_dated else time_asked)(reading), referents_after(reading)).claims_in(
                demand.sentences
            ),
        )
    )
    if judgement.finding.reason == "not_factual":
        raise Undecided("not_understood", "The criterion names no fact that could be read.")
    return judgement


def _denied_if(demand: Demand, judgement: Judgement) -> Judgement:
    if not demand.is_denial or judgement.verdict not in ("pass", "fail"):
        return judgement
    return judgement.undecided(
        Finding("wrong_value" if judgement.verdict == "pass" else "not_held", judgement.finding.explanation)
    )


def _about_holder(reader: Reader, judge: Judge, reading: Reading, demand: Demand) -> Judgement | None:
    question, reference = reading.question, reading.reference
    assert question and reference
    answer = AnswerReader(reader, question, reference, judge.asked_on).read_criterion(clauses_of(demand.sentences))
    if not answer.asserted and not answer.denied:
        return None
    if any(each.is_former for each in answer.asserted) and not question.is_about_the_past and not question.neighbour:
        return None  # "Mentions that Bob was the previous CEO" is a side fact
    spans = demand.sentences[0].spans
    opener = next((span for span in spans if not span.has("aux", "not", "directive", "mark")), spans[0])
    if opener.has("unread") or (opener.is_name and not _is_named(opener, answer)):  # "Does not confuse A with B"
        raise Undecided("not_understood", f'"{opener.text}" was not read, and could change what the criterion asks.')
    test = test_for(judge, question, reference)
    judgements = []
    for assertion in answer.asserted or answer.denied:
        negated = demand.is_denial != (not answer.asserted)
        judgement = judge.judge(question.topic, assertion.value, test, reference, negated=negated)
        held = judgement.verdict == ("fail" if negated else "pass")
        if held and judgement.finding.others and says_all_along([assertion.clause]):
            raise Undecided("not_understood", "The criterion may be about whether anyone else served.")
        is_in_passing = assertion.force is Force.BARE and not demand.gives_the_answer
        if is_in_passing and judgement.finding.reason == "wrong_value" and not negated:
            raise Undecided("not_understood", f'The criterion does not say that "{assertion.name.text}" is the answer.')
        judgements.append(judgement if negated else _in_scope(judge, reading, assertion, judgement))
    return gravest(judgements)


def _is_named(name: Span, answer: Answer) -> bool:
    """As opposed to a word that has a capital only because it opens the sentence."""
    return bool(name.entities) or any(each.name is name for each in (*answer.asserted, *answer.denied))


def _in_scope(judge: Judge, reading: Reading, assertion: Assertion, judgement: Judgement) -> Judgement:
    question, reference = reading.question, reading.reference
    assert question and reference
    clause = assertion.clause
    for date in dates_in([clause], judge.asked_on, reference.periods[0] if reference.periods else None):
        readings = [period for reading in (reference, *reference.alternatives) for period in reading.periods]
        is_disjoint = readings and not any(period.possibly_meets(date.time.period) for period in readings)
        is_still_so = date.span.word.startswith("as of") and judgement.verdict == "pass"
        if is_disjoint and not date.event and not (is_still_so and reference.kind == "implicit_current"):
            return judgement.undecided(_moved(f'is about "{date.span.text}"', reference))
        if (
            (tenure := stated_tenure(date, is_ongoing=False))
            and judgement.verdict == "pass"
            and not (clause.has("roughly") or (date.span.time and date.span.time.is_bare))
        ):
            stated = judge.judge(question.topic, assertion.value, tenure, TIMELESS)
            is_only_a_period = (
                tenure.start and tenure.end and (date.span.word.startswith("between") or not clause.has("hold"))
            )
            repeats_the_reference = any(_years(period) == _years(date.time.period) for period in readings)
            if stated.verdict == "fail" and not repeats_the_reference and not is_only_a_period:
                return stated
    if reference.kind in ("implicit_current", "timeless") or not isinstance(reading.test, Held):
        return judgement
    today = judge.asked_on
    includes_today = today is not None and any(period.possibly_covers(today, today) for period in reference.periods)
    demands_today = (says_now(clause.spans) or clause.has("current")) and not includes_today
    if demands_today and (question.statement.tense == "past" or judgement.verdict == "fail"):
        return judgement.undecided(_moved("demands the present", reference))
    if judgement.finding.reason == "wrong_time" and not includes_today and _holds_today(judge, reading, assertion):
        return judgement.undecided(_moved("names today's holder", reference))
    return judgement


def _years(period: Validity) -> list[str]:
    return [(iso_bound(day) or "")[:-6] for day in period.widest]


def _holds_today(judge: Judge, reading: Reading, assertion: Assertion) -> bool:
    """At the question time or, when that is past the evidence, at the last confirmation."""
    assert reading.question and reading.timeline
    day = min(judge.asked_on or reading.timeline.last_confirmed, reading.timeline.last_confirmed)
    return judge.judge(reading.question.topic, assertion.value, Held(), present(day)).verdict == "pass"


def _moved(how: str, reference: Reference) -> Finding:
    first, last = iso_bound(reference.periods[0].earliest_start), iso_bound(reference.periods[-1].latest_end)
    period = first if first == last else f"{first or 'any time'} to {last or 'any time'}"
    source = "the question means" if reference.turn is None else f'turn {reference.turn} ("{reference.text}") set'
    return Finding("wrong_scope", f"The criterion {how}, but {source} {period}.")
