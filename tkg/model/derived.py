"""Tests whose outcome is worked out from terms: their dates, their lengths and their number."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tkg.model.days import Span
from tkg.model.timeline import Term

Fit = Literal["yes", "no", "maybe"]


class Stated(NamedTuple):
    """A date, a number of days or a count, as the values that would make it true."""

    right: Span
    arguable: Span
    """Outside these it is false. They include `right`."""
    words: str

    def fit(self, least: int, most: int) -> Fit:
        """Of a value that is known only to lie between these."""
        if self.right[0] <= least and most <= self.right[1]:
            return "yes"
        return "no" if most < self.arguable[0] or least > self.arguable[1] else "maybe"


@dataclass(frozen=True, slots=True)
class Conditions:
    """One unbroken spell meets all of these."""

    start: tuple[Stated, ...] = ()
    end: tuple[Stated, ...] = ()
    held: tuple[Stated, ...] = ()
    """It includes a day of each."""
    length: Stated | None = None


@dataclass(frozen=True, slots=True)
class Lasted:
    """The holder's time in office, in days."""

    length: Stated
    ongoing: bool = False
    """"Has been … for": the spell that runs at the reference, so far."""


@dataclass(frozen=True, slots=True)
class TimesHeld:
    count: Stated
    unit: Literal["spells", "times", "terms"] = "times"
    """One spell may be several terms, which the record need not show. "Times" may count either."""


@dataclass(frozen=True, slots=True)
class HolderCount:
    """How many have held, within the reference. It takes no value."""

    count: Stated
    are_people: bool = False
    """The words count people, so that someone who came back is surely counted once."""
    ever: bool = False
    """From the first holder to the question time, whatever the reference."""


@dataclass(frozen=True, slots=True)
class Ranked:
    """No other holder has more, or less."""

    measure: Literal["length", "times", "age"]
    most: bool = True
    within: bool = False
    """Among those who held during the reference."""
    birth: Callable[[str], Term | None] | None = None
    """Finds the row that dates a holder's birth."""


@dataclass(frozen=True, slots=True)
class Aged:
    """The subject's age in days at the reference, on the timeline of the date of birth. It takes no value."""

    age: Stated


DerivedTest = Conditions | Lasted | TimesHeld | HolderCount | Ranked | Aged
