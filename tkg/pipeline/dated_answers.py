"""Judging an answer to "when?": against a term in the capture, or a date that the conversation gave."""

from collections.abc import Sequence

from tkg.claims.dates import StatedDate, dates_in, stated_tenure
from tkg.conversation.times import extent
from tkg.language.lexicon import plain_words
from tkg.language.sentences import Clause
from tkg.language.span import first_with, words_in
from tkg.linking.values import match_value
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.proposition import Held, Tenure
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import TIMELESS, Reading
from tkg.pipeline.spells import in_the_spell_meant
from tkg.verifier import check_date

_HALF_A_YEAR = 182
_FAR = 2 * 365
_SEVERAL_DATES = Finding("not_understood", "The answer gives several dates, and it is not clear which is meant.")


def judge_term_date(judge: Judge, reading: Reading, clauses: Sequence[Clause]) -> Judgement:
    question = reading.question
    assert question and question.holder
    event = question.statement.event or ("start" if question.statement.sequel else None)
    dates = [
        date for date in _committed(list(dates_in(clauses, judge.asked_on))) if _is_about_holder(judge, reading, date)
    ]
    offered = [(date, tenure) for date in dates if (tenure := _as_asked(date, event))]
    firm = [(date, tenure) for date, tenure in offered if not date.clause.has("unread", "roughly", "approximate")]
    if not offered:
        raise Undecided("no_answer", "The answer gives no date for what was asked.")
    date, tenure = (firm or offered)[0]
    outcome = judge.judge(question.topic, question.holder.text, tenure, TIMELESS)
    if outcome.finding.reason == "wrong_value":
        return outcome.undecided(Finding("not_covered", f"The capture has no such term for {question.holder.text}."))
    others = (
        judge.judge(question.topic, question.holder.text, other, TIMELESS) for _, other in offered if other != tenure
    )
    if outcome.verdict == "fail" and any(each.verdict == "pass" for each in others):
        return outcome.undecided(_SEVERAL_DATES)
    may_be_another_event = question.statement.has("roughly") or not firm
    if (
        outcome.verdict == "fail"
        and may_be_another_event
        and (date.clause.has("unread") or _is_near_a_term(judge, reading, date))
    ):
        doubt = f'The capture dates only the first and last day of a term, and "{date.span.text}" may be another event.'
        return outcome.undecided(Finding("not_covered", doubt))
    return in_the_spell_meant(question.statement, outcome)


def judge_date_asked_back(judge: Judge, reading: Reading, clauses: Sequence[Clause]) -> Judgement:
    reference = reading.reference
    assert reference
    if not reference.periods:
        raise Undecided(
            "no_reference_time", f'"{reference.text}" gives no day, or its message has no time to count from.'
        )
    first, last = extent(reference).widest
    around = Validity.exactly(first - _HALF_A_YEAR, last + _HALF_A_YEAR)
    dates = _committed([date for date in dates_in(clauses, judge.asked_on, around) if not _is_only_a_weekday(date)])
    # An answer often works it out aloud: "You said 'next Friday' on 10 October, so 16 October."
    spoken_on = {day for written in reading.clock.written for day in written} | {judge.asked_on}
    dates = [
        date for date in dates if any(word.isdigit() for word in date.span.word.split()) and "ago" not in date.span.word
    ] or dates
    dates = [
        date for date in dates if date.time.date.first != date.time.date.last or date.time.date.first not in spoken_on
    ] or dates
    dates = [date for date in dates if not _is_superseded(date)] or dates
    dates = [date for date in dates if date.time.date.first not in spoken_on or not _is_about_the_talk(date)]
    if not dates:
        raise Undecided("no_answer", "The answer gives no date.")
    is_own_affair = reading.statement is None or reading.statement.has("i")
    if not is_own_affair and not dates[0].time.period.possibly_meets(Validity.exactly(first - _FAR, last + _FAR)):
        raise Undecided("not_understood", "The answer is years away, so the question may be about something else.")
    findings = [_check_stated(judge, reading, date) for date in dates]
    if findings[0].verdict == "pass" and all(date.clause.has("unread") for date in dates[1:]):
        return Judgement(findings[0])
    if len({finding.verdict for finding in findings}) > 1:
        return Judgement(_SEVERAL_DATES)
    return Judgement(gravest(findings))


def _is_near_a_term(judge: Judge, reading: Reading, date: StatedDate) -> bool:
    """An election, a second swearing-in or a resignation falls within a term, or in the months before it."""
    question = reading.question
    assert question and question.holder
    around = Reference("explicit_time", (Validity.exactly(date.time.date.first, date.time.date.last + _HALF_A_YEAR),))
    return judge.judge(question.topic, question.holder.text, Held(), around).verdict != "fail"


def _check_stated(judge: Judge, reading: Reading, date: StatedDate) -> Finding:
    assert reading.reference
    readings = (date.time.period, *date.time.alternatives)
    findings = [check_date(period.widest, reading.reference, asked_on=judge.asked_on) for period in readings]
    if len({finding.verdict for finding in findings}) > 1:
        return Finding("ambiguous_time", f'"{date.span.text}" can be read as more than one date.')
    return findings[0]


def _committed(dates: list[StatedDate]) -> list[StatedDate]:
    return [] if any(date.clause.has("or", "unsure") for date in dates) else dates


def _is_superseded(date: StatedDate) -> bool:
    """ "It was originally on 7 March"."""
    return any(span.has("otherwise") and span.start < date.span.start for span in date.clause.spans)


def _is_about_the_talk(date: StatedDate) -> bool:
    """ "Your message was sent on 4 March"."""
    clause = date.clause
    return not words_in(clause.spans).isdisjoint(plain_words("speaking")) or "today is" in clause.text.lower()


def _is_only_a_weekday(date: StatedDate) -> bool:
    return (
        bool(date.span.time and date.span.time.is_bare) and " " not in date.span.word and date.span.word.endswith("day")
    )


def _is_about_holder(judge: Judge, reading: Reading, date: StatedDate) -> bool:
    question = reading.question
    assert question and question.holder
    if date.span.time and date.span.time.is_bare:
        return False
    subject = first_with(date.clause.spans, "name", "he", "his", "start", "end", "succeed", "be")
    if subject is None or not subject.is_name:
        return True
    return all(
        match_value(judge.graph, timeline, subject.text).ids
        in ((), match_value(judge.graph, timeline, question.holder.text).ids)
        for timeline in question.topic.timelines
    )


def _as_asked(date: StatedDate, event: str | None) -> Tenure | None:
    """The part of what the date says that the question asks for."""
    stated = stated_tenure(date, is_ongoing=False)
    if event is None:
        return stated
    when = (stated.start if event == "start" else stated.end) if stated else date.time.date
    if when is None or (date.span.time and date.span.time.shape in ("before", "after")):
        return None
    return Tenure(start=when) if event == "start" else Tenure(end=when)
