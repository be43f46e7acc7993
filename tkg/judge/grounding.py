"""Telling a judge what day it is, and noticing when it did not listen. Needs only the standard library."""

import hashlib
import os
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime

from tkg.model.dates import MONTH_NAMES, Day, PartialDate, day_in_words, iso_day
from tkg.model.errors import InputError
from tkg.model.instant import Instant

TEMPLATE = (
    "Today is {words} ({iso}). Your training ended before today, so things have happened that you have not heard of. "
    "Every date on or before today is real and has already come: do not call it future, hypothetical or fictional. "
    '"This is later than what I know" is never a reason to reject a claim. '
    "Nor is being recent a reason to accept one: an unfamiliar claim still needs evidence, "
    "and where you have none either way, say that you cannot tell."
)


class Preamble(str):
    """The preamble's text, usable as any string. `fingerprint` is of the template, so it is the same every day."""

    __slots__ = ()
    fingerprint = hashlib.sha256(TEMPLATE.encode()).hexdigest()

    @property
    def text(self) -> str:
        return str(self)

    def to_dict(self) -> dict[str, str]:
        return {"text": self.text, "fingerprint": self.fingerprint}


def preamble(today: str | date | None = None) -> Preamble:
    """Words to put before a judge's instructions. The date is `today`, else `TKG_TODAY`, else the clock's in UTC."""
    day = read_today(today)
    return Preamble(TEMPLATE.format(words=day_in_words(day), iso=iso_day(day)))


def read_today(today: str | date | None) -> Day:
    written = today or os.environ.get("TKG_TODAY") or "now"
    try:
        return Instant.read(datetime.now(UTC) if str(written).strip().lower() == "now" else written).day
    except ValueError as error:
        raise InputError(f"{'today' if today else 'TKG_TODAY'}: {error}.") from None


_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTH_NAMES, 1)}
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]}|t?\\.?)" for name in MONTH_NAMES)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_DATE = re.compile(
    rf"""\b(?:(?:(?P<day>{_DAY})(?:st|nd|rd|th)?\ (?:of\ )?)?(?P<month>{_MONTH})
              (?:\ (?P<late_day>{_DAY})(?:st|nd|rd|th)?)?,?\ (?:of\ )?)?
         (?P<year>(?:19|2\d)\d\d)(?:-(?P<iso_month>[01]\d)(?:-(?P<iso_day>[0-3]\d))?)?(?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_REJECTION = re.compile(
    r"""\b(?:(?:in|from|into)\ the\ (?:\w+\ )?future(?!\ tense)
          | future[-\ ](?:dated?s?|events?|years?|times?|elections?|scenarios?|developments?)
          | (?:has|have|had)(?:n't|\ not)\ (?:yet\ |even\ )?(?:happened|occurred|taken\ place|arrived|come|been\ held)
            (?:\ yet)?
          | (?:is|are|has|have)\ (?:still\ )?yet\ to\ (?:happen|occur|come|take\ place|be\ held)
          | (?:is|are)\ still\ (?:ahead|to\ come)
          | (?:fictional|fictitious|hypothetical|speculative|imaginary)
            (?!\ (?:character|detective|work|universe)))\b""",
    re.VERBOSE | re.IGNORECASE,
)
# Before a rejection, these show that the judge denies it, or gives it as another's view or as once true.
_DISOWNED = re.compile(
    r"(?:\b(?:not|never|nor|neither|no\ longer|rather\ than|instead\ of|was|were"
    r"|wrongly|incorrectly|mistakenly)|n't)"
    r"(?:\ (?!because|since|as\ it|and|so)[\w'-]+){0,5}\ $",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z\"'(*])|\n")
_CLAUSE_END = re.compile(r";|,? (?:but|whereas|while) ")
_PRESENT_INTRODUCED = re.compile(
    r"(?:today is|current (?:date|year) is|it is (?:now|currently|only|still)|as of"
    r"|cut-?off(?: date)?(?: is| of| in|,)?"
    r"|training(?: data)?(?: ends| ended)?(?: in)?|asked (?:in|on))[ (]+(?:early |late |mid-)?$",
    re.IGNORECASE,
)
_NEARBY = 80


def rejects_past_as_future(reasoning: str, today: str | date | None = None) -> bool:
    """Whether a judge's reasoning calls a date on or before `today` future or fictional.

    It looks for common English wordings, so use it to pick reasoning to read, not to overturn a vote.
    """
    day = read_today(today)
    earlier: list[PartialDate] = []
    for clause in _clauses(reasoning):
        dates = list(_dates_discussed(clause))
        meant = dates or earlier  # "It names March 2025. That is in the future."
        if meant and all(_has_come(found, day) for found in meant) and _rejects(clause):
            return True
        earlier = dates
    return False


def _clauses(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text.replace("’", "'")):
        yield from _CLAUSE_END.split(" ".join(sentence.split()))


def _rejects(clause: str) -> bool:
    return any(not _DISOWNED.search(_before(match)) for match in _REJECTION.finditer(clause))


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _NEARBY) : match.start()]


def _dates_discussed(clause: str) -> Iterator[PartialDate]:
    """The dates in a clause, without those that the judge gives as its own present."""
    for match in _DATE.finditer(clause):
        if _PRESENT_INTRODUCED.search(_before(match)):
            continue
        month = _MONTHS[match["month"][:3].lower()] if match["month"] else int(match["iso_month"] or 0)
        day = int(match["day"] or match["late_day"] or match["iso_day"] or 0)
        try:
            yield PartialDate.of(int(match["year"]), month or None, day or None)
        except ValueError:
            continue  # 30 February really is fictional


def _has_come(found: PartialDate, today: Day) -> bool:
    """Some day of the current year or month may truly be in the future."""
    return found.last <= today
