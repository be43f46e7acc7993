"""Whether one spell began, ended, ran and lasted as stated."""

from collections.abc import Iterator

from tkg.graph.spells import Spell, spells_of
from tkg.model.dates import EARLIEST, LATEST
from tkg.model.days import Span, difference
from tkg.model.derived import Conditions, Fit, Stated
from tkg.model.finding import Finding, Reason
from tkg.model.timeline import Term
from tkg.model.validity import Validity
from tkg.verifier.derived.served import days_of, length_of, possible_days, spells_by, today, total_length
from tkg.verifier.exclusion import exclusion, why_open
from tkg.verifier.explanations import listed
from tkg.verifier.holding import certain_days
from tkg.verifier.inquiry import Inquiry, Value, finding, values_of


def check_conditions(inquiry: Inquiry, value: Value, test: Conditions) -> Finding:
    stated, fits = _stated_words(test), _fits(inquiry, value, test)
    for spell, fit in fits:
        if fit == "yes":
            return finding("held", f"{inquiry.record(spell.terms)}, which matches {stated}", spell.terms)
    for spell, fit in fits:
        if fit == "maybe":
            sentence = f"{inquiry.record(spell.terms)}, which may or may not match {stated}"
            return finding(_doubt(inquiry, spell), sentence, spell.terms)
    record, right = inquiry.record_of(value), accepted_by_conditions(inquiry, test)
    if remaining := _room_for_another_spell(inquiry, value, test):
        reason, why = why_open(inquiry, remaining, inquiry.timeline.terms)
        return finding(reason, f"{record}, but another term with {stated} cannot be ruled out: {why}", value.terms)
    names = tuple(dict.fromkeys(term.holder.name for term in right))
    sentence = f"{record}, which contradicts {stated}" if value.terms else f"{record}, and no holder is missing"
    return finding(value.refuted, sentence, value.terms, right, others=names)


def accepted_by_conditions(inquiry: Inquiry, test: Conditions) -> list[Term]:
    fits = (fit for value in values_of(inquiry.timeline.terms) for fit in _fits(inquiry, value, test))
    return [term for spell, fit in fits if fit == "yes" for term in spell.terms]


def _stated_words(test: Conditions) -> str:
    named = (("a start", test.start), ("an end", test.end), ("service", test.held), ("a length", [test.length]))
    parts = [f'{noun} "{each.words}"' for noun, stated in named for each in stated if each]
    return listed(parts, len(parts))


def _doubt(inquiry: Inquiry, spell: Spell) -> Reason:
    if spell.disputed:
        return "conflict"
    if spell.is_open and spell.validity.earliest_end < today(inquiry):
        return "beyond_evidence"
    is_exact = all(date.first == date.last for date in (spell.validity.start, spell.validity.end))
    return "ambiguous_time" if is_exact or spell.is_open else "coarse_dates"


def _fits(inquiry: Inquiry, value: Value, test: Conditions) -> list[tuple[Spell, Fit]]:
    """The words may be about one term of a spell, or about the time in office in all, so neither is refuted."""
    spells = spells_by(inquiry, value.terms, inquiry.horizon)
    fits = [(spell, _fit(inquiry, spell, test)) for spell in spells]
    for spell in (spell for spell in spells if spell.terms[1:]):
        runs = [[term] for term in spell.terms] + [[t for t in spell.terms if t.fact.acting == a] for a in (0, 1)]
        for part in (part for run in runs for part in spells_of(inquiry.timeline, run)):
            fit = _fit(inquiry, part, test)
            is_whole = (test.start and test.end) or len({term.fact.acting for term in spell.terms}) > 1
            fits.append((part, "maybe" if fit == "yes" and not is_whole else fit))
    if test.length and spells[1:]:
        in_all = test.length.fit(*total_length(spells, today(inquiry)))
        whole = Spell(spells[0].validity, tuple(term for spell in spells for term in spell.terms))
        fits.append((whole, "maybe" if in_all == "yes" and (test.start or test.end or test.held) else in_all))
    return fits


def _fit(inquiry: Inquiry, spell: Spell, test: Conditions) -> Fit:
    fits = set(_each_fit(inquiry, spell, test))
    return "no" if "no" in fits else "maybe" if "maybe" in fits else "yes"


def _each_fit(inquiry: Inquiry, spell: Spell, test: Conditions) -> Iterator[Fit]:
    days, horizon = days_of(spell), inquiry.horizon
    yield from (_fit_of_date(stated, days.start) for stated in test.start)
    if days.latest_start > horizon:
        yield "maybe"
    for stated in test.end:
        is_still_running = days.earliest_end > horizon or (spell.is_open and days.earliest_end == horizon)
        fit = "no" if is_still_running else _fit_of_date(stated, days.end)
        yield "maybe" if fit == "yes" and (spell.is_open or days.latest_end > horizon) else fit
    for stated in test.held:
        first, last = stated.right[0], min(stated.right[1], horizon)
        if first <= last and days.certainly_meets(Validity.exactly(first, last)):
            yield "yes"
        else:
            yield "maybe" if days.possibly_meets(Validity.exactly(*stated.arguable)) else "no"
    if test.length:
        yield test.length.fit(*length_of(spell, today(inquiry)))


def _fit_of_date(stated: Stated, recorded: Span) -> Fit:
    """Sources give a handover as the last day served or as the successor's first, so one day off refutes no day."""
    fit = stated.fit(*recorded)
    is_a_day_off = stated.right[0] == stated.right[1] and stated.fit(recorded[0] - 1, recorded[1] + 1) != "no"
    return "maybe" if fit == "no" and is_a_day_off else fit


def _room_for_another_spell(inquiry: Inquiry, value: Value, test: Conditions) -> list[Span]:
    """The days on which an unrecorded spell could meet a condition. None, if the record forbids it for any one."""
    lifetime = possible_days(inquiry, value.terms)
    earliest = max([lifetime[0], *(stated.arguable[0] for stated in test.start)])
    latest = min([lifetime[1], inquiry.horizon, *(stated.arguable[1] for stated in test.end)])
    if latest >= LATEST // 2 or not (test.start or test.end or test.held):
        latest = min(latest, today(inquiry))
    windows = [stated.arguable for stated in (*test.start, *test.end, *test.held)] or [(EARLIEST, LATEST)]
    if test.length and not value.terms:  # whoever began after the last confirmation cannot have served long yet
        latest = min(latest, max(today(inquiry) - test.length.arguable[0], earliest)) if not test.end else latest
    served, remaining = certain_days(spells_of(inquiry.timeline, value.terms)), []
    for first, last in windows:
        first, last = max(first, earliest), min(last, latest)
        if first > last:
            return []
        remaining = difference(exclusion(inquiry, value, [Validity.exactly(first, last)]).remaining, served)
        if not remaining:
            return []
    return remaining
