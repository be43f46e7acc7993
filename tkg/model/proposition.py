"""What an answer, a claim or a criterion asserts about one timeline."""

from dataclasses import dataclass
from typing import Literal

from tkg.model.dates import PartialDate
from tkg.model.derived import DerivedTest
from tkg.model.validity import Validity

Quantifier = Literal["some", "throughout"]


@dataclass(frozen=True, slots=True)
class Named:
    """Words from a text, matched against a timeline's holders."""

    text: str
    ids: tuple[str, ...] = ()
    """The holders that the words may mean. None, and `sure`: clearly someone or something else."""
    sure: bool = True
    """False for a near miss, an unknown nickname, or words too vague to tell."""
    or_other: bool = False
    """The words share a part with these holders' names, and may as well mean someone else."""
    near: tuple[str, ...] = ()
    """For a number or a version, `ids` are all that agree with it, and these are the ones that may."""
    close: tuple[str, ...] = ()
    """The numbers from which it could have grown or shrunk in a period or two."""
    restated: tuple[str, ...] = ()
    """The figures that agree with it, among those that were later replaced."""


@dataclass(frozen=True, slots=True)
class Held:
    """Held at the reference; at any time at all when the reference is `timeless`."""

    quantifier: Quantifier = "some"


@dataclass(frozen=True, slots=True)
class Tenure:
    """One unbroken spell began and/or ended when stated. "Became … in 1997" has only a start."""

    start: PartialDate | None = None
    end: PartialDate | None = None
    ongoing: bool = False
    """"Since 2015": the spell still runs at the reference."""


@dataclass(frozen=True, slots=True)
class Order:
    """Held before or after another holder."""

    side: Literal["before", "after"]
    other: Named
    immediate: bool = True
    during: tuple[Validity, ...] = ()
    """Only the other's spell at this time counts: "the previous CEO" is not whoever came before an earlier one."""


@dataclass(frozen=True, slots=True)
class Ordinal:
    position: int


@dataclass(frozen=True, slots=True)
class Occurred:
    """Won, hosted or released at an edition: the one labelled, the latest, or else those that the reference fits."""

    edition: str | None = None
    latest: bool = False
    year_is: Literal["label", "date"] | None = None
    """Set when the words say which a year is: "the 2013 season", or "held in 2014"."""


@dataclass(frozen=True, slots=True)
class OccurredOn:
    """One of the value's events fell on a date, or was this edition."""

    when: PartialDate | str
    which: Literal["any", "first", "last"] = "any"
    place: int | None = None
    """It was the value's fifth, say."""
    edition: str | None = None
    """With no value, it is this edition that is dated, or else the first or the last of all."""


@dataclass(frozen=True, slots=True)
class OccurredTimes:
    """The value won this many editions within the reference, or by its one day."""

    count: int | None
    """None is "the most"."""


@dataclass(frozen=True, slots=True)
class Measured:
    """The figure for a period. With no field set, the period is the reference."""

    latest: bool = False
    """The latest period that had ended by the reference."""
    months: int | None = None
    """The period's length: 3 for "quarterly"."""
    ending: PartialDate | None = None
    year: int | None = None
    """A year as a company counts it, which may not be the calendar's."""
    part: int | None = None
    """Which quarter or half of that year."""
    fiscal: bool = False


EventTest = Occurred | OccurredOn | OccurredTimes
Test = Held | Tenure | Order | Ordinal | EventTest | Measured | DerivedTest


@dataclass(frozen=True, slots=True)
class Proposition:
    value: Named | None
    """None is "nobody"."""
    test: Test = Held()
    negated: bool = False
