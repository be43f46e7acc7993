"""Numbers with units, compared as numbers."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

_QUANTITY = re.compile(
    r"(?P<sign>[-−]?)(?P<currency>[$€£¥]?)\s?(?P<digits>\d{1,3}(?:,\d{3}){1,6}(?:\.\d{1,12})?|\d{1,20}(?:\.\d{1,12})?)"
    r"\s*(?P<scale>(?:thousand|million|billion|trillion|bn)\b)?\s*(?P<unit>\D{0,30}\d?)"
)
_SCALES = {None: 1, "thousand": 10**3, "million": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
_UNITS = {
    "percent": "%", "per cent": "%", "usd": "$", "dollars": "$", "us dollars": "$", "eur": "€", "euros": "€",
    "gbp": "£", "kph": "km/h", "kmh": "km/h", "kilometres per hour": "km/h", "kilometers per hour": "km/h",
    "people": "",
}  # fmt: skip


class Quantity(NamedTuple):
    amount: Decimal
    unit: str
    step: Decimal
    """The size of the last digit that is not a trailing zero: how far it may have been rounded."""


def read_quantity(text: str) -> Quantity | None:
    match = _QUANTITY.fullmatch(text.strip().rstrip(".").lower())
    if not match:
        return None
    amount = Decimal(match["digits"].replace(",", "")) * _SCALES[match["scale"]]
    unit = match["currency"] or match["unit"].strip()
    step = Decimal(10) ** int(amount.normalize().as_tuple().exponent) if amount >= 1000 or "." in text else Decimal(1)
    return Quantity(-amount if match["sign"] else amount, _UNITS.get(unit, unit), step)


def compare(stated: Quantity, recorded: Quantity) -> Literal["same", "different", "unsure"]:
    """Another unit may be a conversion, and a nearby round number a rounding: neither refutes."""
    if stated.unit and stated.unit != recorded.unit:
        return "unsure"
    if stated.amount == recorded.amount:
        return "same"
    return "unsure" if abs(stated.amount - recorded.amount) < max(stated.step, recorded.step) else "different"
