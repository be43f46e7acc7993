"""Statements about one holder of one timeline, gathered into tenures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.qualifiers import Spell
from tkg.model.dates import EARLIEST, PartialDate

_SUREST_FIRST = {wd.POSITION_HELD: 0, wd.OFFICEHOLDER: 1}
_ENDS_BY_STRENGTH = ("dated", "unknown", "open")
_NEIGHBOURS = 16  # tenures are in order of start, so only the last few can match


class Witness(NamedTuple):
    """One version of one statement."""

    id: str
    property: str
    spell: Spell
    known: str
    """When it was published, or nothing when no time is recorded."""
    modified: str | None
    input: int
    line: int | None
    outranked: bool


def tenures(witnesses: Sequence[Witness]) -> list[list[Witness]]:
    """Each tenure is the statements that agree on it. Those that disagree stay apart, to be seen as a conflict."""
    if len(witnesses) == 1:
        return [list(witnesses)]
    dated_by = {witness.property for witness in witnesses if _is_dated(witness.spell)}
    found: list[list[Witness]] = []
    for witness in sorted(witnesses, key=_by_start):
        if dated_by and witness.property not in dated_by:
            continue  # it only repeats, without dates, what another property says
        match = next((tenure for tenure in found[-_NEIGHBOURS:] if all(_agree(witness, one) for one in tenure)), None)
        if match:
            match.append(witness)
        else:
            found.append([witness])
    return _without_summaries(found) if len(dated_by) > 1 else found


def combined(witnesses: Sequence[Witness]) -> Spell:
    if len(witnesses) == 1:
        return witnesses[0].spell
    spells = [witness.spell for witness in sorted(witnesses, key=surest_first)]
    kinds = {spell.end_kind for spell in spells}
    return Spell(
        start=_sharpest(spell.start for spell in spells),
        end=_sharpest(spell.end for spell in spells),
        end_kind=next((kind for kind in _ENDS_BY_STRENGTH if kind in kinds), None),
        confirmed=_sharpest(spell.confirmed for spell in spells),
        acting=any(spell.acting for spell in spells),
        ordinal=next((spell.ordinal for spell in spells if spell.ordinal), None),
        qualifiers=tuple(sorted({qualifier for spell in spells for qualifier in spell.qualifiers})),
    )


def surest_first(witness: Witness) -> tuple[int, str, str]:
    return _SUREST_FIRST.get(witness.property, len(_SUREST_FIRST)), witness.id, repr(witness.spell)


def _by_start(witness: Witness) -> tuple[int, tuple[int, str, str]]:
    date = witness.spell.start or witness.spell.end or witness.spell.confirmed
    return date.first if date else EARLIEST, surest_first(witness)


def _is_dated(spell: Spell) -> bool:
    return bool(spell.start or spell.end or spell.confirmed)


def _agree(one: Witness, other: Witness) -> bool:
    first, second = one.spell, other.spell
    if first[:4] == second[:4]:
        return True
    if one.property == other.property and one.id != other.id:
        return False  # one list does not give a term twice
    pairs = ((first.start, second.start), (first.end, second.end), (first.confirmed, second.confirmed))
    shared = [_is_near(date, another) for date, another in pairs if date and another]
    return all(shared) and (bool(shared) or one.id == other.id)


def _is_near(date: PartialDate | None, other: PartialDate | None) -> bool:
    """Sources may differ by a day about a handover."""
    if not (date and other):
        return False
    return date.overlaps(other) or (date.first == date.last and other.first == other.last and _gap(date, other) == 1)


def _gap(date: PartialDate, other: PartialDate) -> int:
    return abs(date.first - other.first)


def _sharpest(dates: Iterable[PartialDate | None]) -> PartialDate | None:
    return min(filter(None, dates), key=lambda date: date.last - date.first, default=None)


def _without_summaries(found: list[list[Witness]]) -> list[list[Witness]]:
    """Drop a tenure that another property gives in full, mandate by mandate."""
    spells = [combined(tenure) for tenure in found]

    def is_summary(index: int) -> bool:
        whole, reached = spells[index], None
        own = {witness.property for witness in found[index]}
        for near in range(max(index - _NEIGHBOURS, 0), min(index + _NEIGHBOURS, len(found))):
            part = spells[near]
            if own.issuperset(witness.property for witness in found[near]):
                continue
            if _is_near(part.start, reached or whole.start):
                if reached and (_is_near(part.end, whole.end) or part.end_kind == whole.end_kind == "open"):
                    return True
                reached = part.end or reached
        return False

    return [tenure for index, tenure in enumerate(found) if not is_summary(index)]
