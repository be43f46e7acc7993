"""A timeline at its last confirmation, and for a grace period after it."""

from msgspec.structs import replace

from tkg.model.dates import LATEST, Day
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity


def last_known_day(timeline: Timeline) -> Day:
    """A measure is known up to the end of its last period, however much later that was published."""
    if timeline.shape != "measure":
        return timeline.last_confirmed
    ends = [term.validity.latest_end for term in timeline.terms]
    return max((end for end in ends if end <= timeline.last_confirmed), default=timeline.last_confirmed)


def as_last_confirmed(timeline: Timeline) -> Timeline:
    """The timeline at the end of its last confirmed day, when whoever handed over on that day has left."""
    day = timeline.last_confirmed
    arriving = any(term.end_kind == "open" and term.validity.latest_start == day for term in timeline.terms)
    if not (timeline.seats and arriving):
        return timeline
    return replace(timeline, terms=tuple(_left_before(term, day) for term in timeline.terms))


def _left_before(term: Term, day: Day) -> Term:
    if term.validity.latest_end != day or term.validity.earliest_start == day:
        return term
    return replace(term, validity=Validity(*(min(bound, day - 1) for bound in term.validity)))


def with_grace(timeline: Timeline, days: int) -> Timeline:
    """The timeline as if confirmed that much later, but never past a change that was already announced."""
    open_facts = [term.fact for term in timeline.terms if term.end_kind == "open"]
    plans = filter(None, (fact.start if fact.start_scheduled else fact.end for fact in open_facts))
    confirmed = timeline.last_confirmed
    limit = min((max(plan.first, confirmed) for plan in plans if plan.last >= confirmed), default=LATEST)
    terms = tuple(_extended(term, days, limit if timeline.seats == 1 else LATEST) for term in timeline.terms)
    return replace(timeline, terms=terms, last_confirmed=min(timeline.last_confirmed + days, limit))


def _extended(term: Term, days: int, limit: Day) -> Term:
    if term.end_kind != "open" or not term.confirmed:
        return term
    earliest_end = term.validity.earliest_end
    trusted_until = min(earliest_end + days, limit, term.fact.end.first if term.fact.end else LATEST)
    return replace(term, validity=term.validity._replace(earliest_end=max(earliest_end, trusted_until)))
