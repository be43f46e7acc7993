"""A conversation as the evidence for a date."""

from typing import NamedTuple

from tkg.model.dates import Day
from tkg.model.reference import Reference
from tkg.model.validity import Validity


class Quotation(NamedTuple):
    turn: int
    speaker: str
    sentence: str
    message: str
    """The whole message or, of a long one, the sentence again."""
    period: Validity | None


class Recalled(NamedTuple):
    """The event that a question asks about."""

    reference: Reference
    """Its alternatives are the close rivals. It has no periods when the event could not be placed."""
    quotations: tuple[Quotation, ...] = ()
    possible: tuple[Validity, ...] = ()
    """The days that it, or a like event, could have. An answer among them is not refuted."""
    is_called_off: bool = False
    wants_a_day: bool = False
    """The question asks "what date?", which a month does not answer."""
    likeliest: Day | None = None
    """The very day that "a year ago" or "just" comes to."""
    is_of_a_speaker: bool = True


class Echo(NamedTuple):
    """Words of the question that an earlier turn used for other days."""

    words: str
    turn: int
    then: Validity
    now: Validity
