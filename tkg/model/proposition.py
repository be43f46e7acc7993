"""What an answer, a claim or a criterion asserts about one timeline."""

from dataclasses import dataclass
from typing import Literal

from tkg.model.dates import PartialDate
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


Test = Held | Tenure | Order | Ordinal


@dataclass(frozen=True, slots=True)
class Proposition:
    value: Named | None
    """None is "nobody"."""
    test: Test = Held()
    negated: bool = False
