"""What a conversation has established about time, up to some point."""

from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from tkg.conversation.clock import Clock, Written
from tkg.conversation.events.tellings import ToldTurn
from tkg.conversation.referents import Referents, Utterance
from tkg.conversation.times import extent
from tkg.linking.reader import Reader
from tkg.model.dates import Day
from tkg.model.reference import Reference
from tkg.model.validity import Validity

_LATELY = 14

Outcome = tuple[str, str]
"""What a sentence did to the frame, and why."""


class Frame(NamedTuple):
    """A time that carries over turns and offices."""

    reference: Reference
    is_pretended: bool = False
    """It stands in for the present, so "last year" counts from it."""
    is_doubtful: bool = False
    """A question in the present tense may as well mean the real present."""
    words: frozenset[str] = frozenset()
    """Those of the sentence that set it. Talk that has none of them may have left it."""


class Step(NamedTuple):
    turn: int
    text: str
    action: str
    why: str
    frame: Reference | None
    unread: list[str]


@dataclass(slots=True)
class Heard:
    """A reference with no periods here is a time that was meant but could not be placed.

    Nothing in it depends on when the question is asked, so it serves every question on the same turns.
    """

    referents: Referents = field(default_factory=Referents)
    speaker: str = "user"
    """Who spoke last."""
    speakers: frozenset[str] = frozenset()
    """The first name of each, folded."""
    frame: Frame | None = None
    mentioned: list[Reference] = field(default_factory=list)
    """The times in the user's latest message that had any, and that did not become the frame."""
    answered: list[Reference] = field(default_factory=list)
    """The same for the assistant, if it spoke of a time since."""
    last_question: Reference | None = None
    is_disputed: bool = False
    """The assistant said that what set the frame is not so."""
    what_if: str | None = None
    """Words that suppose another course of events. The capture's facts may not hold in it, at any time."""
    work_told_in: int | None = None
    """The turn that last spoke of a show or a novel."""
    work_entered_in: int | None = None
    """The last turn with "in the book" on its own."""
    recent: tuple[Utterance, ...] = ()
    """The user's last few sentences."""
    told: list[ToldTurn] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)


def _copied(heard: Heard) -> dict[str, Any]:
    values = {each.name: getattr(heard, each.name) for each in fields(Heard)}
    return {name: copy(value) if isinstance(value, list) else value for name, value in values.items()}


@dataclass(slots=True, kw_only=True)
class State(Heard):
    """What has been heard, while the reading goes on."""

    reader: Reader
    clock: Clock
    is_at_the_end: bool = False
    """Every turn has been heard, and what is read now is what is to be checked."""

    @classmethod
    def after(cls, heard: Heard, reader: Reader, clock: Clock) -> "State":
        return cls(reader=reader, clock=clock, **_copied(heard))

    def heard(self) -> Heard:
        return Heard(**_copied(self))

    def mention(self, reference: Reference, *, by_user: bool = True) -> None:
        kept = self.mentioned if by_user else self.answered
        if kept and kept[-1].turn != reference.turn:
            kept.clear()
        kept.append(reference)
        if by_user:
            self.answered.clear()

    def set_frame(self, frame: Frame | None) -> None:
        self.frame, self.last_question, self.is_disputed = frame, None, False
        self.mentioned.clear()
        self.answered.clear()

    @property
    def latest(self) -> Reference | None:
        """What "two years later" leans on."""
        candidates = self.mentioned or ([self.frame.reference] if self.frame else self.answered)
        return candidates[-1] if candidates and candidates[-1].periods else None

    def pointed_at(self, today: Day | None) -> list[Reference]:
        """The mentions that "then" may mean. Beside a frame, "my laptop died on Sunday" is not one."""
        if today is None or self.frame is None or self.frame.is_doubtful:
            return self.mentioned
        lately = Validity.exactly(today - _LATELY, today + _LATELY)
        return [each for each in self.mentioned if not (each.periods and lately.certainly_covers(*extent(each).widest))]

    def today(self, turn: int | None) -> Written:
        """The day that "last year" counts from."""
        if self.frame and self.frame.is_pretended and self.frame.reference.periods:
            return Written(*extent(self.frame.reference).widest)
        return self.clock.of_turn(turn)
