"""Judging an answer to "when?": against a term in the capture, or a date that the conversation gave."""

from collections.abc import Sequence

from tkg.claims.dates import StatedDate, dates_of_event, term_dates
from tkg.language.sentences import Clause
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.proposition import Held
from tkg.model.reference import Reference
from tkg.model.told import Recalled
from tkg.model.validity import Validity
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import TIMELESS, Reading
from tkg.pipeline.spells import in_the_spell_meant
from tkg.verifier.stated_dates import check_date, why_undated

_HALF_A_YEAR = 182
_SEVERAL_DATES = Finding("not_understood", "The answer gives several dates, and it is not clear which is meant.")


def judge_term_date(judge: Judge, reading: Reading, clauses: Sequence[Clause]) -> Judgement:
    question = reading.question
    assert question and question.holder
    offered = term_dates(judge.graph, question, clauses, judge.asked_on)
    if not offered:
        raise Undecided("no_answer", "The answer gives no date for what was asked.")
    date, tenure, may_be_another_event = offered[0]
    outcome = judge.judge(question.topic, question.holder.text, tenure, TIMELESS)
    if outcome.finding.reason == "wrong_value":
        return outcome.undecided(Finding("not_covered", f"The capture has no such term for {question.holder.text}."))
    others = (
        judge.judge(question.topic, question.holder.text, other, TIMELESS) for _, other, _ in offered if other != tenure
    )
    if outcome.verdict == "fail" and any(each.verdict == "pass" for each in others):
        return outcome.undecided(_SEVERAL_DATES)
    if (
        outcome.verdict == "fail"
        and may_be_another_event
        and (date.has_unread or _is_near_a_term(judge, reading, date))
    ):
        doubt = f'The capture dates only the first and last day of a term, and "{date.text}" may be another event.'
        return outcome.undecided(Finding("not_covered", doubt))
    return in_the_spell_meant(question.statement, outcome)


def judge_date_asked_back(judge: Judge, reading: Reading, clauses: Sequence[Clause]) -> Judgement:
    recalled = reading.recalled
    assert recalled
    if undated := why_undated(recalled):
        return Judgement(undated)
    dates = dates_of_event(clauses, recalled, reading.clock)
    if not dates:
        raise Undecided("no_answer", "The answer gives no date.")
    findings = [_check_stated(judge, recalled, date) for date in dates]
    if findings[0].verdict == "pass" and all(date.has_unread for date in dates[1:]):
        return Judgement(findings[0])
    if len({finding.verdict for finding in findings}) > 1:
        return Judgement(findings[0]).undecided(_SEVERAL_DATES)
    return Judgement(gravest(findings))


def _is_near_a_term(judge: Judge, reading: Reading, date: StatedDate) -> bool:
    """An election, a second swearing-in or a resignation falls within a term, or in the months before it."""
    question = reading.question
    assert question and question.holder
    around = Reference("explicit_time", (Validity.exactly(date.time.date.first, date.time.date.last + _HALF_A_YEAR),))
    return judge.judge(question.topic, question.holder.text, Held(), around).verdict != "fail"


def _check_stated(judge: Judge, recalled: Recalled, date: StatedDate) -> Finding:
    findings = [check_date(reading, recalled, asked_on=judge.asked_on) for reading in date.readings]
    passing = [finding for finding in findings if finding.verdict == "pass"]
    if passing and date.is_loose:
        return passing[0]
    if len({finding.verdict for finding in findings}) > 1:
        return Finding("ambiguous_time", f'"{date.text}" can be read as more than one date.', findings[0].evidence)
    return findings[0]
