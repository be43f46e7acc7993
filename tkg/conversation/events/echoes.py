"""Words that meant one day in the chat and mean another in the question: "last Thursday", a week apart."""

from collections.abc import Iterator

from tkg.conversation.frame.state import State
from tkg.conversation.referents import Utterance
from tkg.conversation.times import resolve
from tkg.model.told import Echo


def echoes_in(state: State, asked: Utterance) -> Iterator[Echo]:
    """For each time in the question, the latest turn that used the same words, if it meant other days."""
    for span in asked.sentence.times if state.told else ():
        now = None if span.time and span.time.is_present else resolve(span, state.clock.of_turn(asked.turn))
        uses = (
            (turn, each)
            for turn in reversed(state.told)
            for said in turn.sentences
            for each in said.times
            if each.word == span.word and turn.role == "user"
        )
        turn, earlier = next(uses, (None, None))
        then = resolve(earlier, turn.written) if turn and earlier else None
        if turn and now and then and not now.period.possibly_meets(then.period):
            yield Echo(span.text, turn.index, then.period, now.period)
