"""How long someone held an office, and how old someone was."""

from tkg.graph.spells import Spell, spells_of
from tkg.model.dates import PartialDate, add_months, civil, is_bounded
from tkg.model.days import Span
from tkg.model.derived import Aged, Fit, Lasted
from tkg.model.finding import Finding, Reason
from tkg.model.proposition import Held
from tkg.model.timeline import Term
from tkg.verifier.derived.served import YEAR, length_of, length_words, spells_by, today, total_length
from tkg.verifier.explanations import day_words
from tkg.verifier.holding import check_held
from tkg.verifier.inquiry import Inquiry, Value, finding


def check_lasted(inquiry: Inquiry, value: Value, test: Lasted) -> Finding:
    day = inquiry.periods[-1].latest_end if test.ongoing and inquiry.periods else today(inquiry)
    spells = spells_by(inquiry, value.terms, day)
    if not spells:
        never = check_held(inquiry, value, Held())
        return never if never.verdict != "pass" else finding("beyond_evidence", f"{value.name} had yet to begin")
    if test.ongoing and (sitting := check_held(inquiry, value, Held())).verdict != "pass":
        return sitting
    meant = spells[-1:] if test.ongoing else spells
    terms, length = [term for spell in meant for term in spell.terms], total_length(meant, day)
    so_far = f" up to {day_words(day, inquiry.now)}" if meant[-1].validity.latest_end > day else ""
    fit, sentence = test.length.fit(*length), f"{inquiry.record(terms)}, which is {length_words(length)}{so_far}"
    if fit == "yes":
        return finding("held", sentence, terms)
    stated = f'"{test.length.words}"'
    if fit == "maybe":
        return finding(_doubt(meant, day, length), f"{sentence}; that may or may not be {stated}", terms)
    if any(test.length.fit(*other) != "no" for other in _other_lengths(inquiry, spells, day)):
        return finding("ambiguous_time", f"{sentence}, but {stated} fits another way to count", value.terms)
    return finding("wrong_value", f"{sentence}, and not {stated}", terms)


def _doubt(spells: list[Spell], day: int, length: Span) -> Reason:
    if any(spell.disputed for spell in spells):
        return "conflict"
    if any(spell.is_open and spell.validity.earliest_end < day for spell in spells):
        return "beyond_evidence"
    return "ambiguous_time" if length[0] == length[1] else "coarse_dates"


def _other_lengths(inquiry: Inquiry, spells: list[Spell], day: int) -> list[Span]:
    """All spells together, each alone, and without the time as a stand-in."""
    full = spells_of(inquiry.timeline, [term for spell in spells for term in spell.terms if term.is_full])
    return [total_length(each, day) for each in (spells, full) if each] + [length_of(s, day) for s in (*spells, *full)]


def born_on(term: Term) -> PartialDate | None:
    try:
        return PartialDate.from_iso(term.holder.name)
    except ValueError:
        return None


def check_age(inquiry: Inquiry, test: Aged) -> Finding:
    terms, name = inquiry.timeline.terms, inquiry.timeline.subject.name
    births = list(filter(None, map(born_on, terms)))
    periods = [period.widest for period in inquiry.periods]
    if not births or not periods or not all(is_bounded(day) for period in periods for day in period):
        return finding("gap" if periods else "no_reference_time", f"Nothing dates the age of {name}", terms)
    born = PartialDate(min(each.first for each in births), max(each.last for each in births))
    death = inquiry.death(inquiry.timeline.subject.id)
    if periods[0].first < born.first or (death and death.first < periods[-1].last):
        return finding("ambiguous_time", f"{name} was not alive all the time {inquiry.when}", terms)
    ages = [(age_in_days(born.last, first), age_in_days(born.first, last)) for first, last in periods]
    fits: set[Fit] = {test.age.fit(*age) for age in ages}
    years = sorted({int(days / YEAR) for age in ages for days in age})
    told = f"{years[0]}" if len(years) == 1 else f"from {years[0]} to {years[-1]}"
    sentence = f"{name} was born {'on' if born.first == born.last else 'in'} {born.words}, so was {told} {inquiry.when}"
    if fits == {"yes"}:
        return finding("held", sentence, terms)
    if fits == {"no"}:
        return finding("wrong_value", f'{sentence}, and not "{test.age.words}"', terms)
    return finding("coarse_dates", f'{sentence}, which may or may not be "{test.age.words}"', terms)


def age_in_days(born: int, day: int) -> int:
    """In years of the mean length, so that each birthday begins a new one."""
    years = civil(day)[0] - civil(born)[0]
    years -= add_months(born, 12 * years) > day
    return int(years * YEAR) + 1 + min(day - add_months(born, 12 * years), 363)
