"""A reading as `tkg anchor` reports it."""

from collections.abc import Iterator

from tkg.conversation.events.asked import events_told
from tkg.conversation.events.log import Event
from tkg.conversation.frame.state import Step
from tkg.conversation.voices import voices_in
from tkg.language.times import find_mentions
from tkg.model.dates import iso_bound
from tkg.model.result import Anchoring, FrameStep, Mention, ToldEvent, anchor_of, intervals_of
from tkg.pipeline.reading import Reading

_WHY = {
    "explicit_time": "The question gives its own time.",
    "context_date": "The question takes its time from a date in the conversation.",
    "context_fact": "The question takes its time from a fact in the conversation.",
    "implicit_current": "Nothing sets another time, so the question means the present.",
    "timeless": "The answer cannot change with time.",
    "given": "The caller gave the time.",
}


def anchoring_of(case_id: str | None, reading: Reading, *, explain: bool) -> Anchoring:
    reference = reading.reference
    problem = None if reference else reading.problem
    return Anchoring(
        id=case_id,
        anchor=anchor_of(reference) if reference else None,
        mentions=list(_mentions(reading)),
        steps=[_step(step) for step in (*reading.state.steps, *_question_step(reading))] if explain else [],
        events=[_event(event) for event in events_told(reading.state)] if explain else [],
        reason=problem.reason if problem else None if reference else "not_understood",
        explanation=problem.explanation if problem else None if reference else "The conversation has no question.",
    )


def _mentions(reading: Reading) -> Iterator[Mention]:
    earlier = None
    for turn, message in enumerate(reading.messages):
        written = reading.clock.of_turn(turn)
        today = written.earliest if written.earliest == written.latest else None
        for offset, text, found in find_mentions(voices_in(message).text, today, earlier):
            earlier = found.period
            yield Mention(
                turn=turn, text=text, offset=offset, start=iso_bound(found.date.first), end=iso_bound(found.date.last)
            )


def _question_step(reading: Reading) -> Iterator[Step]:
    asked, reference = reading.conversation.question, reading.reference
    if asked and asked.question:
        why = _WHY[reference.kind] if reference else reading.problem.explanation if reading.problem else ""
        if reference and reference.alternatives:
            why += " Other readings compete with it."
        unread = [] if reading.asks_date_back else asked.unplaced_words
        yield Step(asked.turn, asked.sentence.text, "asks", why, reference, unread)


def _step(step: Step) -> FrameStep:
    frame = intervals_of(step.frame) if step.frame else []
    return FrameStep(turn=step.turn, text=step.text, action=step.action, why=step.why, frame=frame, unread=step.unread)


def _event(event: Event) -> ToldEvent:
    telling = event.telling
    return ToldEvent(
        turn=telling.turn.index,
        speaker=telling.speaker,
        text=" ".join(telling.text.split()),
        status=event.status,
        intervals=intervals_of(event.reference),
    )
