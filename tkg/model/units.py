"""Units and currencies: one name for each, and conversion between those that measure the same thing."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from threading import Lock
from typing import Any

PERCENT = "%"

_CURRENCIES = {
    "$": "$, dollar",
    "USD": "us$, us dollar, u.s. dollar, american dollar, united states dollar",
    "CAD": "c$, ca$, canadian dollar",
    "AUD": "a$, au$, australian dollar",
    "NZD": "nz$, new zealand dollar",
    "HKD": "hk$, hong kong dollar",
    "SGD": "s$, singapore dollar",
    "EUR": "€, euro",
    "GBP": "£, british pound, pound sterling, pounds sterling, sterling",
    "¥": "¥",
    "JPY": "yen, japanese yen",
    "CNY": "rmb, yuan, chinese yuan, renminbi",
    "INR": "₹, rs, rupee, indian rupee",
    "CHF": "swiss franc",
    "BRL": "r$, reais",
    "KRW": "₩, korean won",
    "RUB": "₽, rouble, ruble",
    **dict.fromkeys(("MXN", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "TRY", "ZAR", "IDR", "NGN", "AED", "ILS"), ""),
}
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "MXN")
# What a sign or word may stand for, the usual meaning first.
_MEANINGS = {"$": _DOLLARS, "¥": ("JPY", "CNY"), "cent": ("USD", "$", "EUR", *_DOLLARS), "pound": ("GBP",)}
_ONE, _HUNDREDTH = Decimal(1), Decimal("0.01")
_OTHERS = {
    (PERCENT, _ONE): "%, percent, per cent, pct",
    (PERCENT, _HUNDREDTH): "basis point, bp",
    ("cent", _HUNDREDTH): "cent, ¢",
    ("USD", _HUNDREDTH): "us cent",
    ("EUR", _HUNDREDTH): "euro cent",
    ("GBP", _HUNDREDTH): "p, pence, penny",
    ("pound", _ONE): "pound",
    ("m", _ONE): "metre, meter",
    ("km/h", _ONE): "km/h, kph, kmh",
    ("", _ONE): "people, person, inhabitant, resident",
}
NAMES: dict[str, tuple[str, Decimal]] = {
    name: meaning
    for meaning, names in (
        *(((code, _ONE), f"{code.lower()}, {names}") for code, names in _CURRENCIES.items()),
        *_OTHERS.items(),
    )
    for name in filter(None, names.split(", "))
}
"""Each way of writing a unit, in lower case and singular, with the unit and its size."""

_PLAIN_UNIT = re.compile(r"(?:[°µ]?[A-Za-z]{1,20}[²³23]?(?:[/ ]|$)){1,4}")
_CONVERTING = Lock()


def unit_named(words: str) -> tuple[str, Decimal]:
    """A unit that is not listed here keeps its own words, since case tells mW from MW."""
    key = " ".join(words.lower().split())
    return NAMES.get(key) or (len(key) > 2 and NAMES.get(key.removesuffix("s"))) or (" ".join(words.split()), _ONE)


def is_money(unit: str) -> bool:
    return unit in _CURRENCIES or unit == "cent"


def is_measurement(unit: str) -> bool:
    """Whether the same thing could be given in another unit, as a length can and a number of shops cannot."""
    return is_money(unit) or (unit not in ("", PERCENT) and converted(_ONE, unit, unit) is not None)


def is_same_unit(one: str, other: str) -> bool:
    if one == other or (len(one) > 3 and one.lower().removesuffix("s") == other.lower().removesuffix("s")):
        return True
    return other in _MEANINGS.get(one, ()) or one in _MEANINGS.get(other, ())


def may_be_another_currency(stated: str, recorded: str) -> bool:
    """ "$5" beside a record in Canadian dollars may be in US dollars."""
    return stated == "$" and recorded in _DOLLARS[1:]


def converted(amount: Decimal, unit: str, wanted: str) -> Decimal | None:
    """None unless both are physical units of one kind. Money is never converted: that needs a day's rate."""
    if is_money(unit) or is_money(wanted):
        return None
    with _CONVERTING:
        source, target = _physical(unit), _physical(wanted)
        if source is None or target is None or not source.is_compatible_with(target):
            return None
        try:
            return Decimal(_registry().convert(amount, source, target))
        except (TypeError, ArithmeticError):  # a scale with an offset or a logarithm, inside a compound unit
            return None


@lru_cache(1024)
def _physical(unit: str) -> Any:
    if not _PLAIN_UNIT.fullmatch(unit):
        return None
    name = re.sub(r"(?<=[a-z])([23])\b", r"**\1", unit.lower() if len(unit) > 4 else unit)
    try:
        parsed = _registry().parse_units(re.sub(r"^degrees? ", "", name))
    except Exception:  # Pint evaluates the words as an expression, and raises whatever that does
        return None
    return None if parsed.dimensionless else parsed


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    return UnitRegistry(non_int_type=Decimal)
