"""Whether a stated number or version agrees with a recorded one."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from tkg.model.quantity import Quantity
from tkg.model.units import is_measurement, may_be_another_currency

Agreement = Literal["same", "different", "unsure"]
Version = tuple[int | str, ...]

_ABOUT = Decimal("0.05")
_ROUGHEST_ROUNDING = Decimal("0.1")
_WIDEST_RANGE = Decimal("0.25")
_TOLERANCES_OF_DOUBT = 3
_YEARS = (1000, 2100)
_UNWRITTEN_SCALES = [Decimal(10) ** power for power in (-12, -9, -6, -3, -2, 2, 3, 6, 9, 12)]

VERSION = r"(?:v|version\s)?(\d{1,8}(?:\.\d{1,8}){0,4})(?:\.x)?((?:[-.]?(?:a|b|rc|alpha|beta|h|u|p)\.?\d{1,4})?)"
_VERSION = re.compile(rf"(?:[^\W\d][\w.+#-]*\s){{0,4}}?{VERSION}(?:\s\(?(?:lts|stable)\)?)?\.?", re.IGNORECASE)


@lru_cache(8192)
def read_version(text: str) -> Version | None:
    """`3.10`, `v3.11.2`, `Python 3.13.0rc1`. The parts are whole numbers, so 3.10 is not 3.1."""
    if len(text) > 80 or not (match := _VERSION.fullmatch(text.strip())):
        return None
    suffix = re.sub("[-.]", "", match[2].lower())
    return (*map(int, match[1].split(".")), *filter(None, [suffix]))


def compare_versions(stated: Version, recorded: Version) -> Agreement:
    """3.13.7 is a 3.13. A record of 3.13 does not show which patch was out."""
    if recorded[: len(stated)] == stated:
        return "same"
    return "unsure" if stated[: len(recorded)] == recorded else "different"


def compare(stated: Quantity, recorded: Quantity, tolerance: Decimal = Decimal(0)) -> Agreement:
    """`tolerance` is the fraction by which sources may differ."""
    if stated.unit == "m" and not is_measurement(recorded.unit):
        stated = stated.times(Decimal(10) ** 6)._replace(unit="")
    if stated.unit and recorded.unit:
        if (converted := stated.in_unit(recorded.unit)) is None:
            return "unsure"
        found = _compare(converted, recorded, tolerance)
        return "unsure" if found == "different" and may_be_another_currency(stated.unit, recorded.unit) else found
    found = _compare(stated, recorded, tolerance)
    if found != "different" or not (stated.unit or recorded.unit):
        return found
    # One side has no unit, so it may have no scale either, or be in another unit.
    bare = recorded if stated.unit else stated
    scales = () if bare.scaled or stated.qualifier not in ("exactly", "about") else _UNWRITTEN_SCALES
    if any(_compare(stated.times(scale), recorded, tolerance) == "same" for scale in scales):
        return "unsure"
    return "unsure" if stated.unit and is_measurement(stated.unit) else "different"


def _compare(stated: Quantity, recorded: Quantity, tolerance: Decimal) -> Agreement:
    low, high = recorded.amount, recorded.amount if recorded.upper is None else recorded.upper
    if recorded.qualifier not in ("exactly", "about"):
        return "same" if (stated.amount, stated.qualifier) == (low, recorded.qualifier) else "unsure"
    if recorded.qualifier == "about":
        tolerance = max(tolerance, _ABOUT)
    if stated.qualifier not in ("exactly", "about"):
        ends = {_within_bound(stated, end, tolerance) for end in (low, high)}
        return ends.pop() if len(ends) == 1 else "unsure"
    first = _rounds_to(stated, stated.amount, low, recorded.step, tolerance)
    if stated.upper is None and recorded.upper is None:
        return first
    top = stated.amount if stated.upper is None else stated.upper
    last = _rounds_to(stated, top, high, recorded.step, tolerance)
    if stated.upper is not None and recorded.upper is not None:
        return "different" if "different" in (first, last) else "same" if first == last == "same" else "unsure"
    if stated.upper is not None and stated.amount < low < top and top - stated.amount <= _WIDEST_RANGE * abs(low):
        return "same"
    # One end of a range is often quoted for the whole of it.
    overlaps = stated.amount <= high and low <= top
    return "unsure" if overlaps or (first, last) != ("different", "different") else "different"


def _within_bound(bound: Quantity, value: Decimal, tolerance: Decimal) -> Agreement:
    margin = value - bound.amount if bound.qualifier in ("over", "at least") else bound.amount - value
    if margin > 0 or (margin == 0 and bound.qualifier.startswith("at")):
        return "same"
    return "unsure" if -margin <= _TOLERANCES_OF_DOUBT * tolerance * abs(value) else "different"


def _rounds_to(stated: Quantity, amount: Decimal, value: Decimal, step: Decimal, tolerance: Decimal) -> Agreement:
    error, size = abs(amount - value), abs(value)
    if error <= size * max(tolerance, _ABOUT if stated.qualifier == "about" else 0):
        return "same"
    if 2 * error <= stated.step:
        return "same" if error <= size * _ROUGHEST_ROUNDING else "unsure"
    if 2 * error <= _zeros(amount, stated.step):  # the zeros of "400,000" may or may not be meant as digits
        may_be_a_year = not stated.unit and _YEARS[0] <= value <= _YEARS[1]
        return "same" if error <= size * _ABOUT and not may_be_a_year else "unsure"
    if 2 * error <= _zeros(value, step) and error < size * _ABOUT:
        return "unsure"  # the record may be the rounded one
    return "unsure" if error <= size * tolerance * _TOLERANCES_OF_DOUBT else "different"


def _zeros(amount: Decimal, step: Decimal) -> Decimal:
    """The size of the last digit before a large number's trailing zeros."""
    if abs(amount) < 100 or step < 1:
        return step
    return max(step, Decimal(1).scaleb(int(amount.normalize().as_tuple().exponent)))
