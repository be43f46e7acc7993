"""Which office a body's head of state or of government held.

The body lists its heads of every age, but often only today's office: an emperor must not become a president.
"""

from collections.abc import Sequence

from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.ledger import Ledger
from tkg.ingest.wikidata.qualifiers import Spell
from tkg.model.dates import EARLIEST, LATEST, PartialDate

_SLACK_DAYS = 92  # between an election, a law and a swearing-in


def offices_held(
    ledger: Ledger, links: Sequence[tuple[str, Spell]], heads: Sequence[tuple[str, Spell]], shared: bool
) -> list[str | None]:
    """For each head, the one linked office that fits. With `shared`, heads who overlap may be in different offices."""
    lives = [(office, _life(ledger, office, spell)) for office, spell in links]
    beside_another = _overlapping(heads) if shared else set()
    found: list[str | None] = []
    for index, (holder, spell) in enumerate(heads):
        fitting = {office for office, life in lives if _fits(spell, life)}
        if named := spell.entities(wd.POSITION_HELD):
            fitting &= set(map(ledger.target, named))
        positions = ledger.values(holder, wd.POSITION_HELD)
        stated = fitting & {*(office for office, _ in positions), *ledger.subjects(wd.OFFICEHOLDER, holder)}
        is_doubtful = index in beside_another or any(_start_together(spell, other) for _, other in positions)
        choices = stated or (set() if is_doubtful and not named else fitting)
        found.append(choices.pop() if len(choices) == 1 else None)
    return found


def _life(ledger: Ledger, office: str, link: Spell) -> PartialDate:
    dates = {
        key: [PartialDate.from_iso(value) for value, _ in ledger.values(office, key, "date")]
        for key in (wd.INCEPTION, wd.ABOLITION)
    }
    first = link.start.first if link.start else min((date.first for date in dates[wd.INCEPTION]), default=EARLIEST)
    last = link.end.last if link.end else max((date.last for date in dates[wd.ABOLITION]), default=LATEST)
    return PartialDate(first - _SLACK_DAYS, last + _SLACK_DAYS)


def _fits(spell: Spell, life: PartialDate) -> bool:
    return all(date.overlaps(life) for date in (spell.start, spell.end) if date)


def _start_together(one: Spell, other: Spell) -> bool:
    if not (one.start and other.start):
        return False
    return one.start.overlaps(PartialDate(other.start.first - _SLACK_DAYS, other.start.last + _SLACK_DAYS))


def _overlapping(heads: Sequence[tuple[str, Spell]]) -> set[int]:
    """The heads who certainly served for months beside another, as a monarch does beside a governor-general."""
    terms = sorted(
        (spell.start.last, spell.end.first if spell.end else LATEST, holder, index)
        for index, (holder, spell) in enumerate(heads)
        if spell.start and spell.end_kind != "unknown" and not spell.acting
    )
    found: set[int] = set()
    longest = None
    for term in terms:
        start, end, holder, index = term
        if longest and longest[2] != holder and min(end, longest[1]) - start > _SLACK_DAYS:
            found |= {index, longest[3]}
        if longest is None or end > longest[1]:
            longest = term
    return found
