"""Terms as the time that a conversation means."""

from collections.abc import Iterable

from tkg.graph.spells import spells_of
from tkg.graph.terms import start_order
from tkg.model.dates import Day, is_bounded
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity


def tenure_periods(timeline: Timeline, terms: Iterable[Term], until: Day | None) -> tuple[Validity, ...]:
    """One period for each spell of these terms, stopping at `until`.

    Handover days are left out, unless nothing would remain. An open term lasts at least to its confirmation, and at
    most to `until`. A spell that starts after `until` gives no period.
    """
    periods = []
    for spell in spells_of(timeline, sorted(terms, key=start_order)):
        for validity in (_without_handover_days(spell.validity), spell.validity):
            period = validity if until is None else _clipped(validity, until)
            if not period.is_empty:
                periods.append(period.tightened())
                break
    return tuple(periods)


def _without_handover_days(validity: Validity) -> Validity:
    """Only an exact day can be left out. Any first or last day may be shared, with a holder on record or not."""
    earliest_start, latest_start, earliest_end, latest_end = validity
    later = earliest_start == latest_start and is_bounded(earliest_start)
    sooner = earliest_end == latest_end and is_bounded(latest_end)
    return Validity(earliest_start + later, latest_start + later, earliest_end - sooner, latest_end - sooner)


def _clipped(validity: Validity, until: Day) -> Validity:
    return validity._replace(earliest_end=min(validity.earliest_end, until), latest_end=min(validity.latest_end, until))
