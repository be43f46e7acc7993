"""Whether a value, or nobody, held a place at some time in the reference or throughout it."""

from collections.abc import Sequence
from heapq import nsmallest

from tkg.graph.spells import Spell, spells_of
from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate
from tkg.model.days import Span, difference, intersection
from tkg.model.finding import Finding, Reason
from tkg.model.proposition import Held
from tkg.model.timeline import Term
from tkg.model.validity import ALWAYS, Validity
from tkg.verifier.exclusion import SHORT_GAP_DAYS, complete_days, exclusion, why_open
from tkg.verifier.explanations import MOST_LISTED, span_words
from tkg.verifier.inquiry import Inquiry, Value, finding, values_of

_CALENDAR_UNITS = ("day", "month", "year")
_FEW_TERMS = 8


def check_held(inquiry: Inquiry, value: Value, test: Held) -> Finding:
    periods = _periods(inquiry)
    spells = spells_of(inquiry.timeline, value.terms)
    if test.quantifier == "throughout" and inquiry.periods:
        return _check_throughout(inquiry, value, spells)
    if support := supporting(inquiry, spells):
        return _held(inquiry, value, support, spells)
    if possible := [term for term in value.terms if any(map(term.validity.possibly_meets, periods))]:
        reason, why = _why_unsure(inquiry, possible, periods)
        return finding(reason, f"{inquiry.record(possible)}; {why}", possible, others=_others(inquiry, value))
    ruled_out = exclusion(inquiry, value, periods)
    nearest = nearest_terms(value.terms, periods[0].earliest_start)
    if ruled_out.remaining:
        reason, why = why_open(inquiry, ruled_out.remaining, ruled_out.holders)
        sentence = f"{inquiry.record_of(value, nearest)}, but a term {inquiry.when} cannot be ruled out: {why}"
    else:
        reason, sentence = value.refuted, f"{inquiry.record_of(value, nearest)}; {inquiry.when}, {ruled_out.grounds}"
    return finding(reason, sentence, nearest, ruled_out.holders, others=_others(inquiry, value, ruled_out.holders))


def accepted_as_held(inquiry: Inquiry, test: Held) -> list[Term]:
    periods = _periods(inquiry)
    near = inquiry.timeline.terms_within(min(p.earliest_start for p in periods), max(p.latest_end for p in periods))
    terms = []
    for value in values_of(near):
        spells = spells_of(inquiry.timeline, value.terms)
        if test.quantifier == "some" or not inquiry.periods or not difference(_needed(inquiry), certain_days(spells)):
            terms += supporting(inquiry, spells, edges=test.quantifier == "throughout")
    return terms


def check_vacant(inquiry: Inquiry) -> Finding:
    """Nobody held the place on any day of the reference."""
    periods, timeline = _periods(inquiry), inquiry.timeline
    if serving := [term for term in accepted_as_held(inquiry, Held()) if term.is_full]:
        sentence = f"{inquiry.record(serving[:1])}, so the place was not empty {inquiry.when}"
        return finding("wrong_value", sentence, serving, others=_names(serving))
    if possible := [term for term in timeline.terms if any(map(term.validity.possibly_meets, periods))]:
        first = next((term for term in possible if not term.fact.acting), possible[0])
        reason, why = _why_unsure(inquiry, [first], periods)
        if first.fact.acting:
            reason, why = "gap", f"a stand-in neither fills the place nor leaves it empty {inquiry.when}"
        return finding(reason, f"{inquiry.record([first])}; {why}", possible)
    around = nearest_terms(timeline.terms, periods[0].earliest_start, most=2)
    sentence = f"Nobody is recorded as {timeline.title} {inquiry.when}"
    if not (remaining := difference([period.widest for period in periods], complete_days(timeline))):
        return finding("vacant", f"{sentence}, and the timeline lists every full holder of that time", around)
    if remaining[-1][1] > timeline.last_confirmed:
        return finding("beyond_evidence", f"{sentence}, but {inquiry.evidence_ends}", around)
    return finding("gap", f"{sentence}, but the timeline is not known to be complete then", around)


def supporting(inquiry: Inquiry, spells: Sequence[Spell], *, edges: bool = False) -> list[Term]:
    """The terms that put these spells inside the reference under every reading."""
    if not inquiry.periods:
        agreed = [spell for spell in spells if not spell.disputed or _certainly_meets(spell, ALWAYS)]
        terms = [term for spell in agreed for term in spell.terms]
        return [term for term in terms if term.validity.latest_start <= inquiry.horizon or _is_undated(term)]
    found: list[Term] = []
    for spell in spells:
        met = [
            period
            for period in inquiry.periods
            if _certainly_meets(spell, period) and (edges or not _only_on_handover(inquiry, spell, period))
        ]
        if met:
            found += [term for term in spell.terms if any(map(term.validity.possibly_meets, met))]
    return found


def certain_days(spells: Sequence[Spell]) -> list[Span]:
    cores = [(spell.validity.latest_start, spell.validity.earliest_end) for spell in spells]
    return difference(cores, [span for spell in spells for span in spell.disputed])


def across_recesses(inquiry: Inquiry, spells: Sequence[Spell]) -> list[Spell]:
    """Runs of spells that only a few days part. With no seat for another to take, they may be meant as one."""
    runs: list[list[Spell]] = []
    for spell in () if inquiry.timeline.seats else spells:
        if runs and spell.validity.earliest_start - runs[-1][-1].validity.latest_end <= SHORT_GAP_DAYS:
            runs[-1].append(spell)
        else:
            runs.append([spell])
    return [
        Spell(Validity.between(run[0].validity.start, run[-1].validity.end), tuple(t for s in run for t in s.terms))
        for run in runs
        if len(run) > 1
    ]


def nearest_terms(terms: Sequence[Term], day: Day, most: int = MOST_LISTED) -> Sequence[Term]:
    """The few terms closest to a day, in their own order."""
    if len(terms) <= most:
        return terms
    distances = [max(term.validity.earliest_start - day, day - term.validity.latest_end) for term in terms]
    return [terms[index] for index in sorted(nsmallest(most, range(len(terms)), key=distances.__getitem__))]


def _periods(inquiry: Inquiry) -> Sequence[Validity]:
    return inquiry.periods or [ALWAYS if inquiry.timeline.timeless else Validity.exactly(EARLIEST, inquiry.horizon)]


def _is_undated(term: Term) -> bool:
    return term.validity.widest == (EARLIEST, LATEST)


def _certainly_meets(spell: Spell, period: Validity) -> bool:
    if not spell.validity.certainly_meets(period):
        return False
    if not (disputed := spell.disputed):
        return True
    runs = difference([(spell.validity.latest_start, spell.validity.earliest_end)], disputed)
    return any(Validity.exactly(*run).certainly_meets(period) for run in runs) or (
        spell.validity.latest_start > spell.validity.earliest_end and period.certainly_covers(*spell.validity.widest)
    )


def _only_on_handover(inquiry: Inquiry, spell: Spell, period: Validity) -> bool:
    """A term that ends on 1 January 2021 is not what people mean by "in 2021", nor is it clearly outside it."""
    earliest_start, latest_start, earliest_end, latest_end = spell.validity
    if not inquiry.written or period.latest_start >= period.earliest_end or latest_start >= earliest_end:
        return False
    if earliest_end == latest_end == period.latest_start:
        return any(
            term.validity.start == spell.validity.end for term in inquiry.timeline.terms_within(latest_end, latest_end)
        )
    # A period that stops at the question time has no written edge there.
    if earliest_start == latest_start == period.earliest_end != inquiry.asked_on:
        return any(
            t.validity.end == spell.validity.start for t in inquiry.timeline.terms_within(latest_start, latest_start)
        )
    return False


def _held(inquiry: Inquiry, value: Value, support: list[Term], spells: Sequence[Spell]) -> Finding:
    if not inquiry.periods:
        return finding("held", inquiry.record(support), support, others=_others(inquiry, value))
    whole = all(any(s.validity.certainly_covers(p[0], p[3]) for s in spells) for p in inquiry.periods)
    if whole and any(term.disputed for term in support):
        whole = not difference([period.widest for period in inquiry.periods], certain_days(spells))
    single_day = inquiry.periods[0].earliest_start == inquiry.periods[-1].latest_end
    share = "so also" if single_day else "so all the time" if whole else "so for some of the time"
    sentence = f"{inquiry.record(support)}, and {share} {inquiry.when}"
    return finding("held" if whole else "held_in_part", sentence, support, others=_others(inquiry, value))


def _others(inquiry: Inquiry, value: Value, near: Sequence[Term] | None = None) -> tuple[str, ...]:
    if not (inquiry.periods or inquiry.timeline.timeless):
        return ()
    if near is None:
        periods, own_id = _periods(inquiry), value.id
        near = inquiry.timeline.terms_within(periods[0].earliest_start, periods[-1].latest_end)
        near = [term for term in near if term.holder.id != own_id]
    if len(near) > _FEW_TERMS and inquiry.periods:
        return _names(_first_terms_among_many(inquiry, near))
    return _names(supporting(inquiry, spells_of(inquiry.timeline, near))) if near else ()


def _first_terms_among_many(inquiry: Inquiry, near: Sequence[Term]) -> list[Term]:
    """The holders that `supporting` gives, in its order. Most of a parliament plainly sat, and need no spells made."""
    _, latest_start, earliest_end, _ = inquiry.periods[0]
    firsts = {term.holder.id: term for term in reversed(near)}
    unsure = {term.holder.id for term in near if term.disputed}
    unsure.update(
        [
            holder
            for holder, term in firsts.items()
            if term.validity[1] >= earliest_end or term.validity[2] <= latest_start or term.fact.start_scheduled
        ]
    )
    spells = spells_of(inquiry.timeline, [term for term in near if term.holder.id in unsure])
    opening = {id(spell.terms[0]) for spell in spells if supporting(inquiry, [spell])}
    return [term for term in near if term.holder.id not in unsure or id(term) in opening]


def _names(terms: Sequence[Term]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([term.holder.name for term in terms]))


def _why_unsure(inquiry: Inquiry, terms: Sequence[Term], periods: Sequence[Validity]) -> tuple[Reason, str]:
    """Why terms that may reach into the periods do not settle them."""
    when = inquiry.when
    if intersection([span for term in terms for span in term.disputed], [period.widest for period in periods]):
        return "conflict", f"the records disagree about who served {when}"
    last_day = max(period.latest_end for period in periods)
    for term in terms:
        if term.fact.start_scheduled:
            return "beyond_evidence", f"a plan does not show who served {when}"
        if term.end_kind == "open" and term.validity.earliest_end < last_day:
            return "beyond_evidence", f"nothing shows whether that still held {when}"
    if any(term.validity.certainly_meets(period) for term in terms for period in periods):
        return "coarse_dates", f"only a handover day falls {when}"
    return "coarse_dates", f"those dates cannot show whether it held {when}"


def _needed(inquiry: Inquiry) -> list[Span]:
    """The days that "throughout" needs. "From 1999 to 2003" is met by any day of 1999 to any day of 2003."""
    return [
        (period.latest_start, period.earliest_end) if inquiry.written and _is_as_stated(period) else period.widest
        for period in inquiry.periods
    ]


def _is_as_stated(period: Validity) -> bool:
    return period.latest_start <= period.earliest_end and all(map(_is_calendar_unit, (period.start, period.end)))


def _is_calendar_unit(date: PartialDate) -> bool:
    return date.precision in _CALENDAR_UNITS


def _check_throughout(inquiry: Inquiry, value: Value, spells: Sequence[Spell]) -> Finding:
    periods = inquiry.periods
    possible = [term for term in value.terms if any(map(term.validity.possibly_meets, periods))]
    unproven = difference(_needed(inquiry), certain_days(spells))
    if not unproven:
        sentence = f"{inquiry.record(possible)}, and so all the time {inquiry.when}"
        return finding("held", sentence, possible, others=_others(inquiry, value))
    cores = [(period.latest_start, period.earliest_end) for period in periods]
    bridged = [run.validity.widest for run in across_recesses(inquiry, spells)]
    absent = difference(cores, [term.validity.widest for term in value.terms] + bridged)
    if absent:
        ruled_out = exclusion(inquiry, value, [Validity.exactly(*run) for run in absent], short_gaps=False)
        own = possible or nearest_terms(value.terms, absent[0][0])
        if ruled_out.days:
            # Only the first such run is told, so only its holders are named.
            ruled_out = exclusion(inquiry, value, [Validity.exactly(*ruled_out.days[0])], short_gaps=False)
            days = span_words(ruled_out.days[0], inquiry.now)
            sentence = f"{inquiry.record_of(value, own)}; {days}, {ruled_out.grounds}"
            return finding(value.refuted, sentence, own, ruled_out.holders, others=_others(inquiry, value))
        reason, why = why_open(inquiry, ruled_out.remaining, ruled_out.holders)
        sentence = (
            f"{inquiry.record_of(value, own)}, but service all the time {inquiry.when} cannot be ruled out: {why}"
        )
        return finding(reason, sentence, own, ruled_out.holders)
    if not possible:
        return check_held(inquiry, value, Held())
    reason, _ = _why_unsure(inquiry, possible, [Validity.exactly(*run) for run in unproven])
    why = f"the record cannot show whether it held {span_words(unproven[0], inquiry.now)}"
    return finding(reason, f"{inquiry.record(possible)}; {why}", possible)
