"""A test, and a stated figure, fitted to the shape of a timeline."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from tkg.model.proposition import Held, Measured, Occurred, OccurredOn, Ordinal, Tenure, Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline


def fitted(test: Test, timeline: Timeline, reference: Reference) -> Test:
    """`Held` is the plain test of any shape: on one day, it means the latest edition or period."""
    if timeline.shape == "state":
        return test
    periods = reference.periods
    is_present = reference.kind == "implicit_current" or reference.is_undated_present
    is_one_day = bool(periods) and periods[0].earliest_start == periods[-1].latest_end
    if timeline.shape == "measure":
        if isinstance(test, Held):
            return Measured(latest=is_present or is_one_day)
        if isinstance(test, Measured) and is_present and not (test.year or test.ending or test.part):
            return replace(test, latest=True)
        return test
    if test == Held() or (test == Occurred() and is_present):
        return Occurred(latest=is_present or is_one_day)
    if isinstance(test, Tenure) and test.start and not (test.end or test.ongoing):
        return OccurredOn(test.start)
    return Occurred("1") if test == Ordinal(1) else test


def as_one_holder(timeline: Timeline, ids: Sequence[str]) -> Timeline:
    """3.10.0 and 3.10.3 are one spell of "3.10". Each term keeps its own fact."""
    holder, merged = timeline.by_holder[ids[0]][0].holder, set(ids)
    terms = [structs.replace(term, holder=holder) if term.holder.id in merged else term for term in timeline.terms]
    return structs.replace(timeline, terms=tuple(terms))
