"""A conversation read turn by turn, and kept, so that a later question reads only the turns that are new."""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import accumulate
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tkg.conversation.clock import Clock, Written
from tkg.conversation.frame.state import Heard, State
from tkg.conversation.turns import Conversation, hear_turn
from tkg.linking.reader import Reader
from tkg.model.case import Message

KEPT_CHARACTERS = 2_000_000
KEPT_HISTORIES = 256


class _Turn(NamedTuple):
    """All that the reading of a turn depends on, beside the turns before it."""

    role: str
    speaker: str | None
    content: str
    written: Written


class _History(NamedTuple):
    turns: Sequence[_Turn]
    characters: int
    heard: Heard


class _Histories:
    """Those most lately used, within both limits. The newest is kept whatever its size."""

    def __init__(self) -> None:
        self._kept: OrderedDict[int, _History] = OrderedDict()
        self._characters = 0
        self._lock = Lock()

    def longest_start(self, turns: Sequence[_Turn], keys: Sequence[int]) -> _History | None:
        with self._lock:
            for key in reversed(keys):
                if (found := self._kept.get(key)) and found.turns == turns[: len(found.turns)]:
                    self._kept.move_to_end(key)
                    return found
        return None

    def keep(self, key: int, history: _History) -> None:
        with self._lock:
            if self._kept.setdefault(key, history) is history:
                self._characters += history.characters
            while len(self._kept) > 1 and (self._characters > KEPT_CHARACTERS or len(self._kept) > KEPT_HISTORIES):
                self._characters -= self._kept.popitem(last=False)[1].characters


_HISTORIES: WeakKeyDictionary[Reader, _Histories] = WeakKeyDictionary()


def read_conversation(
    reader: Reader, clock: Clock, messages: Sequence[Message], *, ends_in_question: bool
) -> tuple[Conversation, State]:
    """The messages end with the last of the user's, if there is one."""
    has_last_turn = bool(messages) and messages[-1].role == "user"
    state = _state_after(reader, clock, messages[:-1] if has_last_turn else messages)
    conversation = Conversation(state.referents)
    if has_last_turn:
        conversation = hear_turn(state, len(messages) - 1, messages[-1], is_last=True, must_ask=ends_in_question)
    state.is_at_the_end = True
    return conversation, state


def _state_after(reader: Reader, clock: Clock, messages: Sequence[Message]) -> State:
    if not messages:
        return State(reader=reader, clock=clock)
    histories = _HISTORIES.setdefault(reader, _Histories())
    turns = [_Turn(each.role, each.speaker, each.content, clock.of_turn(at)) for at, each in enumerate(messages)]
    keys = list(accumulate(turns, lambda key, turn: hash((key, turn)), initial=0))
    known = histories.longest_start(turns, keys)
    state = State.after(known.heard if known else Heard(), reader, clock)
    if known is None or len(known.turns) < len(turns):
        for turn in range(len(known.turns) if known else 0, len(turns)):
            hear_turn(state, turn, messages[turn])
        histories.keep(keys[-1], _History(turns, sum(len(each.content) for each in turns), state.heard()))
    return state
