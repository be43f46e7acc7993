"""A date in an answer, against the date that the conversation gave."""

from tkg.model.dates import Day, PartialDate
from tkg.model.finding import Finding, Reason
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.verifier.explanations import periods_words, span_words

_SENTENCES: dict[Reason, str] = {
    "held": "The conversation puts it {meant}, and so does the answer.",
    "wrong_value": "The conversation puts it {meant}, not {stated}.",
    "coarse_dates": "The conversation puts it {meant}; {stated} is neither clearly that nor another time.",
    "ambiguous_time": "The conversation may put it {meant}, and only some of those readings put it {stated}.",
}


def check_date(stated: PartialDate, reference: Reference, *, asked_on: Day | None = None) -> Finding:
    """With `asked_on`, the explanation says whether each date is past or future."""
    readings = [reading for reading in (reference, *reference.alternatives) if reading.periods]
    if not readings:
        return Finding("no_reference_time", "The conversation gives no date to check the answer against.")
    reasons = {_best({_compare(stated, period) for period in reading.periods}) for reading in readings}
    reason = reasons.pop() if len(reasons) == 1 else "ambiguous_time"
    meant = " or ".join(periods_words(reading.periods, asked_on) for reading in readings)
    return Finding(reason, _SENTENCES[reason].format(meant=meant, stated=span_words(stated, asked_on)))


def _best(reasons: set[Reason]) -> Reason:
    return "held" if "held" in reasons else "coarse_dates" if "coarse_dates" in reasons else "wrong_value"


def _compare(stated: PartialDate, period: Validity) -> Reason:
    """A day of "last week" may or may not be the one, and "October" does not commit to a day in it."""
    if not stated.overlaps(period.widest):
        return "wrong_value"
    exact = (
        period.start.first <= stated.first <= period.start.last and period.end.first <= stated.last <= period.end.last
    )
    vague = period.latest_start > period.earliest_end
    return "held" if stated == period.widest or (exact and not vague) else "coarse_dates"
