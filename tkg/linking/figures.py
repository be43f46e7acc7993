"""Which of a timeline's numbers or versions a stated one agrees with."""

from collections.abc import Callable
from decimal import Decimal

from tkg.model.agreement import Agreement, Version, compare, compare_versions, read_version
from tkg.model.proposition import Named
from tkg.model.quantity import Quantity, read_quantity
from tkg.model.timeline import Timeline
from tkg.model.units import PERCENT

_DRIFT = Decimal("0.2")


def match_figure(timeline: Timeline, text: str) -> Named | None:
    """None when the text is no number, or no version."""
    names = {holder_id: terms[0].holder.name for holder_id, terms in timeline.by_holder.items()}
    agreement: Callable[[str], Agreement]
    if timeline.value_type == "version" and (version := read_version(text)):
        agreement = _with_version(timeline, version, list(names.values()))
    elif timeline.value_type == "number" and (quantity := read_quantity(text)):
        agreement = _with_quantity(timeline, quantity, list(names.values()))
    else:
        return None
    found = {holder_id: agreement(name) for holder_id, name in names.items()}
    return Named(
        text,
        tuple(holder_id for holder_id, each in found.items() if each == "same"),
        near=tuple(holder_id for holder_id, each in found.items() if each == "unsure"),
        close=tuple(holder_id for holder_id, name in names.items() if _is_close(timeline, text, name)),
        restated=tuple(r.term.holder.id for r in timeline.restated if agreement(r.term.holder.name) == "same"),
    )


def _is_close(timeline: Timeline, text: str, name: str) -> bool:
    if timeline.shape != "measure" or not (stated := read_quantity(text)) or not (recorded := read_quantity(name)):
        return False
    return compare(stated, recorded, _DRIFT) == "same"


def _with_version(timeline: Timeline, stated: Version, names: list[str]) -> Callable[[str], Agreement]:
    def is_itself(name: str) -> bool:
        recorded = read_version(name) or ()
        return recorded[: len(stated)] == stated and not any(recorded[len(stated) :])

    def agreement(name: str) -> Agreement:
        return compare_versions(stated, recorded) if (recorded := read_version(name)) else "unsure"

    # The release of 3.12 is that of 3.12.0, not of each patch.
    if timeline.shape == "event" and any(map(is_itself, names)):
        return lambda name: "same" if is_itself(name) else "different"
    return agreement


def _with_quantity(timeline: Timeline, stated: Quantity, names: list[str]) -> Callable[[str], Agreement]:
    itself = PERCENT, stated.amount, stated.upper

    def is_itself(name: str) -> bool:
        recorded = read_quantity(name)
        return recorded is not None and (recorded.unit, recorded.amount, recorded.upper) == itself

    def agreement(name: str) -> Agreement:
        return compare(stated, recorded, timeline.tolerance) if (recorded := read_quantity(name)) else "unsure"

    # Where a rate was once set at 4%, "4%" is that rate, and no rounding of 4.25%.
    is_exact = stated.qualifier == "exactly" and stated.unit in ("", PERCENT) and not timeline.tolerance
    if timeline.shape == "state" and is_exact and any(map(is_itself, names)):
        return lambda name: "same" if is_itself(name) else "different"
    return agreement
