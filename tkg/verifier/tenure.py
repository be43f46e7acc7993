"""Whether one unbroken spell began and ended when stated."""

from collections.abc import Sequence
from typing import Literal

from tkg.graph.spells import Spell, spells_of
from tkg.model.dates import PartialDate
from tkg.model.days import Span, difference
from tkg.model.finding import Finding, Reason
from tkg.model.proposition import Held, Tenure
from tkg.model.timeline import Term
from tkg.model.validity import Validity
from tkg.verifier.exclusion import Exclusion, exclusion, why_open
from tkg.verifier.explanations import range_words, span_words
from tkg.verifier.holding import across_recesses, certain_days, check_held, nearest_terms, supporting
from tkg.verifier.inquiry import Inquiry, Value, finding, values_of

Fit = Literal["yes", "no", "conflict", "beyond_evidence", "coarse_dates", "ambiguous_time"]

_WHY: dict[Reason, str] = {
    "conflict": "the records disagree about",
    "beyond_evidence": "the record does not reach far enough to show",
    "coarse_dates": "those dates are too coarse to show",
    "ambiguous_time": "consecutive terms make one spell, so only a single term shows",
}


def check_tenure(inquiry: Inquiry, value: Value, test: Tenure) -> Finding:
    dates = [date for date in (test.start, test.end) if date]
    if not dates:
        return check_held(inquiry, value, Held())
    stated = _stated_words(inquiry, test)
    fits = _fits(inquiry, value, test)
    for spell, fit in fits:
        if fit == "yes":
            return finding("held", f"{inquiry.record(spell.terms)}, which matches {stated}", spell.terms)
    if test.ongoing and (at_present := check_held(inquiry, value, Held())).verdict == "fail":
        return at_present
    for spell, fit in fits:
        if fit != "no" and fit != "yes":
            return finding(fit, f"{inquiry.record(spell.terms)}; {_WHY[fit]} {stated}", spell.terms)
    own = nearest_terms(value.terms, dates[0].first)
    record = inquiry.record_of(value, own)
    if plans := [term for term in value.terms if _is_planned(term, dates[0])]:
        return finding("beyond_evidence", f"{inquiry.record(plans)}; a plan does not show {stated}", plans)
    if inquiry.timeline.value_type == "version" and value.terms and value.terms[0] is not inquiry.timeline.terms[0]:
        return finding("wrong_time", f"{record}, which contradicts {stated}", own)  # a version comes out once
    remaining, ruled_out = _room_for_another_spell(inquiry, value, test, dates)
    if not remaining:
        sentence = (
            f"{record}, which contradicts {stated}" if value.terms else f"{record}; {_against(stated, ruled_out)}"
        )
        return finding(value.refuted, sentence, own, ruled_out.holders)
    reason, why = why_open(inquiry, remaining, ruled_out.holders)
    return finding(reason, f"{record}, but {stated} cannot be ruled out: {why}", own, ruled_out.holders)


def accepted_as_tenure(inquiry: Inquiry, test: Tenure) -> list[Term]:
    fits = (fit for value in values_of(inquiry.timeline.terms) for fit in _fits(inquiry, value, test))
    return [term for spell, fit in fits if fit == "yes" for term in spell.terms]


def _against(stated: str, ruled_out: Exclusion) -> str:
    return f"{stated} is ruled out because {ruled_out.grounds}"


def _is_planned(term: Term, date: PartialDate) -> bool:
    return term.fact.start_scheduled and term.validity.earliest_start <= date.last


def _stated_words(inquiry: Inquiry, test: Tenure) -> str:
    if test.start and test.end:
        return f"a tenure {range_words(test.start, test.end, inquiry.now)}"
    if test.start:
        still = f" and service {inquiry.when}" if test.ongoing else ""
        return f"a start {span_words(test.start, inquiry.now)}{still}"
    return f"an end {span_words(test.end, inquiry.now)}" if test.end else "a tenure"


def _fits(inquiry: Inquiry, value: Value, test: Tenure) -> list[tuple[Spell, Fit]]:
    """How each spell fits. A stand-in who went on to hold the office may be said to have started at either time."""
    spells = spells_of(inquiry.timeline, value.terms)
    runs = [run for run in across_recesses(inquiry, spells) if _fit(inquiry, run, test) != "no"]
    if len({term.fact.acting for term in value.terms}) > 1:
        for acting in (False, True):
            spells += spells_of(inquiry.timeline, [term for term in value.terms if term.fact.acting == acting])
    fits = [(spell, _fit_of_spell(inquiry, spell, test)) for spell in spells]
    return fits + [(run, "coarse_dates") for run in runs]


def _fit_of_spell(inquiry: Inquiry, spell: Spell, test: Tenure) -> Fit:
    fit = _fit(inquiry, spell, test)
    if fit != "no" or len(spell.terms) == 1:
        return fit
    # "Sworn in in 2013" is true of a second term, and "became president in 2013" is not.
    for term in spell.terms:
        until = spell.validity if test.ongoing else term.validity
        part = Spell(Validity.between(term.validity.start, until.end), spell.terms if test.ongoing else (term,))
        if _fit(inquiry, part, test) == "yes":
            return "yes" if test.start and test.end else "ambiguous_time"
    return fit


def _fit(inquiry: Inquiry, spell: Spell, test: Tenure) -> Fit:
    fits: list[Fit] = []
    if test.start:
        written = [term.fact.start for term in spell.terms]
        fits.append(_fit_of_date(inquiry, spell, test.start, spell.validity.start, written))
    if test.end:
        written = [term.fact.end for term in spell.terms if term.end_kind == "dated"]
        fit = _fit_of_date(inquiry, spell, test.end, spell.validity.end, written)
        fits.append("beyond_evidence" if fit == "coarse_dates" and spell.is_open else fit)
    if test.ongoing and not supporting(inquiry, [spell]):
        if inquiry.periods and not any(map(spell.validity.possibly_meets, inquiry.periods)):
            return "no"
        fits.append("conflict" if spell.disputed else "beyond_evidence" if spell.is_open else "coarse_dates")
    return "no" if "no" in fits else next((fit for fit in fits if fit != "yes"), "yes")


def _fit_of_date(
    inquiry: Inquiry, spell: Spell, stated: PartialDate, recorded: PartialDate, written: Sequence[PartialDate | None]
) -> Fit:
    disputed = [span for span in spell.disputed if recorded.overlaps(PartialDate(*span))]
    days = [day for span in (recorded, *disputed) for day in span]
    recorded = PartialDate(min(days), max(days))
    if recorded.within(stated):
        return "yes"
    if recorded.overlaps(stated):
        return "conflict" if disputed else "coarse_dates"
    if recorded.first != recorded.last or not stated.first - 1 <= recorded.first <= stated.last + 1:
        return "no"
    # One day off: sources give a handover as the last day served or as the successor's first.
    day = stated.first if recorded.first < stated.first else stated.last
    if (day, day) in written:
        return "yes"
    handed_over = any(
        (day, day) in (term.fact.start, term.fact.end) for term in inquiry.timeline.terms_within(day, day)
    )
    return "coarse_dates" if handed_over and stated.first == stated.last else "no"


def _room_for_another_spell(
    inquiry: Inquiry, value: Value, test: Tenure, dates: list[PartialDate]
) -> tuple[list[Span], Exclusion]:
    """No recorded spell fits. These are the days on which an unrecorded one could, or none if the record forbids it."""
    spells = spells_of(inquiry.timeline, value.terms)
    served = certain_days(spells)
    for date in dates:
        ruled_out = exclusion(inquiry, value, [Validity.exactly(*date)])
        remaining = difference(ruled_out.remaining, served)
        if not remaining:
            return [], ruled_out
    end = test.end or (inquiry.periods[-1].widest if test.ongoing and inquiry.periods else None)
    if test.start and end and test.start.last <= end.first:
        stated = Validity.between(test.start, end)
        between = exclusion(inquiry, value, [Validity.exactly(test.start.last, end.first)], short_gaps=False)
        # Sharing only a first or last day, the stated tenure could be another term beside the recorded one.
        inner = Validity(stated[0], stated[1] + 1, stated[2] - 1, stated[3])
        if between.days or any(spell.validity.certainly_meets(inner) for spell in spells):
            return [], between
    return remaining, ruled_out
