"""What had been served by the question time."""

from collections.abc import Sequence

from tkg.graph.catalogue import relation_named
from tkg.graph.spells import Spell, spells_of
from tkg.model.dates import EARLIEST, LATEST, Day, is_bounded
from tkg.model.days import Span, difference
from tkg.model.finding import Reason
from tkg.model.timeline import Term
from tkg.model.validity import Validity
from tkg.verifier.exclusion import complete_days
from tkg.verifier.inquiry import Inquiry

YEAR = 365.2425


def today(inquiry: Inquiry) -> Day:
    """With no question time, things are taken as they stood at the last confirmation."""
    return inquiry.timeline.last_confirmed if inquiry.asked_on is None else inquiry.asked_on


def spells_by(inquiry: Inquiry, terms: Sequence[Term], day: Day) -> list[Spell]:
    return [spell for spell in spells_of(inquiry.timeline, terms) if spell.validity.earliest_start <= day]


def days_of(spell: Spell) -> Validity:
    """With the doubt that sources which disagree leave about each end."""
    edges = []
    for first, last in (spell.validity.start, spell.validity.end):
        near = [day for span in spell.disputed if span[0] <= last + 1 and first - 1 <= span[1] for day in span]
        edges += [min([first, *near]), max([last, *near])]
    return Validity(*edges)


def length_of(spell: Spell, day: Day) -> Span:
    """The least and the most days that it can have run by then."""
    days = days_of(spell)
    return max(min(days.earliest_end, day) - days.latest_start, 0), min(days.latest_end, day) - days.earliest_start


def total_length(spells: Sequence[Spell], day: Day) -> Span:
    lengths = [length_of(spell, day) for spell in spells]
    return sum(least for least, _ in lengths), min(sum(most for _, most in lengths), LATEST)


def length_words(length: Span) -> str:
    least, most = (_in_units(days) for days in length)
    if not is_bounded(length[1]):
        return f"at least {least}"
    return least if least == most else f"from {least} to {most}"


def _in_units(days: int) -> str:
    years, months = divmod(int((days + 2) * 12 / YEAR), 12)
    parts = [(days, "day")] if days < 100 else [(years, "year"), (months, "month")]
    return " and ".join(counted(number, unit) for number, unit in parts if number or unit == "day")


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def why_incomplete(inquiry: Inquiry, days: Span) -> tuple[Reason, str] | None:
    """A count or a ranking needs every holder on these days."""
    missing = difference([days], complete_days(inquiry.timeline))
    if not missing:
        return None
    if missing[0][0] > inquiry.timeline.last_confirmed and inquiry.timeline.complete_since is not None:
        return "beyond_evidence", inquiry.evidence_ends
    return "gap", "the timeline is not declared to list every holder"


def possible_days(inquiry: Inquiry, terms: Sequence[Term]) -> Span:
    """The days on which the holder of these terms could have had another: those of a lifetime, for a person."""
    known, lifetime = relation_named(inquiry.timeline.relation), int(100 * YEAR)
    is_mortal = inquiry.timeline.value_type == "person" or (known is not None and known.about == "person")
    starts = [term.validity.earliest_start for term in terms if term.fact.start]
    return (max(starts) - lifetime, min(starts) + lifetime + 366) if starts and is_mortal else (EARLIEST, LATEST)
