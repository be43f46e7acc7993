"""A date in an answer, against the date that the conversation gave."""

from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate, is_bounded
from tkg.model.fact import Entity, Fact
from tkg.model.finding import Finding, Reason
from tkg.model.timeline import Term
from tkg.model.told import Echo, Quotation, Recalled
from tkg.model.validity import Validity
from tkg.verifier.explanations import MOST_LISTED, periods_words, span_words

_SENTENCES: dict[Reason, str] = {
    "held": "The conversation puts it {meant}, and so does the answer.",
    "wrong_value": "The conversation puts it {meant}, not {stated}.",
    "coarse_dates": "The conversation puts it {meant}; {stated} is neither clearly that nor another time.",
    "ambiguous_time": "The conversation may put it {meant}, and only some of those readings put it {stated}.",
}
_LIKE_EVENT = "The conversation puts it {meant}, but loosely, or beside a like event that may have been {stated}."
_LONGEST_ANSWER = 366
"""In days. "This century" agrees with nearly anything, and commits to nothing."""


def check_date(stated: PartialDate, recalled: Recalled, *, asked_on: Day | None = None) -> Finding:
    """With `asked_on`, the explanation says whether each date is past or future."""
    if undated := why_undated(recalled):
        return undated
    readings = [each for each in (recalled.reference, *recalled.reference.alternatives) if each.periods]
    reasons = {_best({_compare(stated, period, recalled) for period in each.periods}) for each in readings}
    reason = reasons.pop() if len(reasons) == 1 else "ambiguous_time"
    sentence = _SENTENCES[reason]
    if reason == "wrong_value" and any(stated.overlaps(period.widest) for period in recalled.possible):
        reason, sentence = "ambiguous_time", _LIKE_EVENT
    meant = " or ".join(periods_words(reading.periods, asked_on) for reading in readings[:MOST_LISTED])
    return _quoting(recalled, reason, sentence.format(meant=meant, stated=span_words(stated, asked_on)))


def why_undated(recalled: Recalled) -> Finding | None:
    if recalled.is_called_off:
        return _quoting(recalled, "not_covered", "The plan was called off, so it has no date.")
    if not recalled.reference.periods:
        return _quoting(recalled, "no_reference_time", "The message gives no day, or has no time to count from.")
    return None


def echo_words(echo: Echo, asked_on: Day | None) -> str:
    then, now = (span_words(period.widest, asked_on) for period in (echo.then, echo.now))
    return f'"{echo.words}" falls {then} in turn {echo.turn}, and {now} in the question.'


def _best(reasons: set[Reason]) -> Reason:
    return "held" if "held" in reasons else "coarse_dates" if "coarse_dates" in reasons else "wrong_value"


def _compare(stated: PartialDate, period: Validity, recalled: Recalled) -> Reason:
    """ "October" agrees with a day in it, while a day of "last week" may or may not be the one."""
    if not stated.overlaps(period.widest):
        return "wrong_value"
    start, end, day = period.start, period.end, recalled.likeliest
    is_vague = period.latest_start > period.earliest_end
    is_exact = start.first <= stated.first <= start.last and end.first <= stated.last <= end.last and not is_vague
    is_likeliest = day is not None and stated.precision in ("day", "month") and stated.first <= day <= stated.last
    holds_it = is_likeliest or (period.widest.within(stated) and stated.last - stated.first < _LONGEST_ANSWER)
    is_fine_enough = stated.first == stated.last or not recalled.wants_a_day
    return "held" if stated == period.widest or is_exact or (holds_it and is_fine_enough) else "coarse_dates"


def _quoting(recalled: Recalled, reason: Reason, sentence: str) -> Finding:
    quotes = [f'In turn {each.turn}, {_speaker(each)} says "{each.sentence}".' for each in recalled.quotations[:1]]
    return Finding(reason, " ".join([sentence, *quotes]), tuple(map(_as_evidence, recalled.quotations)))


def _speaker(quotation: Quotation) -> str:
    return f"the {quotation.speaker}" if quotation.speaker in ("user", "assistant") else quotation.speaker


def _as_evidence(quotation: Quotation) -> Term:
    """A turn in the form of a fact: who said what, and the days of the event that it tells of."""
    period = quotation.period or Validity.exactly(EARLIEST, LATEST)
    start, end = (date if all(map(is_bounded, date)) else None for date in (period.start, period.end))
    words, turn = Entity(quotation.message, quotation.message, "text"), f"turn {quotation.turn}"
    speaker = Entity(quotation.speaker, quotation.speaker)
    fact = Fact(turn, speaker, "said", words, start, end, "dated" if end else "unknown", sources=(turn,))
    return Term(fact, words, period, fact.end_kind)
