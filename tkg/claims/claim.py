"""What a text says, in the form in which it is checked."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from tkg.conversation.frame.state import State
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic
from tkg.linking.statements import Statement
from tkg.model.dates import Day
from tkg.model.finding import Finding
from tkg.model.proposition import Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline

TIMELESS = Reference("timeless")

TestOn = Callable[[Timeline], Test]
"""An order is counted from a name, which is matched anew on each timeline."""


@dataclass(frozen=True, slots=True)
class Context:
    """What a text is read in."""

    reader: Reader
    state: State
    given: Reference | None = None
    """The caller's `at`."""
    fixed: Reference | Finding | None = None
    """The time that a question holds every statement to, or why it has none."""

    @property
    def asked_on(self) -> Day | None:
        return self.state.clock.asked_on


class Said(NamedTuple):
    """One reading of a statement: each value meets every test."""

    statement: Statement
    topic: Topic
    values: tuple[str | None, ...]
    """None is "nobody"."""
    tests: tuple[Test | TestOn, ...]
    reference: Reference
    is_negated: bool = False
    occasion: Literal["election", "handover"] | None = None
    """The date is that of a vote, an oath or a resignation, which the capture knows only by the term beside it."""

    @property
    def crux(self) -> str:
        """The words to quote when it is false: its date, or else its name."""
        return next((span.text for span in (*self.statement.times, *self.statement.holders)), "")


class Refutable(IntEnum):
    """How far the words can be held to a reading that fails."""

    NEVER = 0
    BY_TIME = 1
    """Someone who is not on the timeline may be meant for another."""
    ALWAYS = 2


class Claim(NamedTuple):
    """One statement of a text."""

    start: int
    end: int
    reading: Said | Finding
    """A finding says why there is nothing to check."""
    rivals: Callable[[], list[Said]] = list
    """Less likely readings, which are made only when the first fails."""
    refutable: Refutable = Refutable.ALWAYS
    unchecked: tuple[str, ...] = ()
    """Descriptions within it that the reading leaves out."""
    is_implied: bool = False
    """Said in passing, as by a title before a name. It is reported only if it is decided."""
    counts: bool = True
    """False for a heading, a question or words to the reader."""
