"""What a case's conversation gives to the reading of its answer, its claim and its criteria."""

from dataclasses import replace

from tkg.claims.claim import Context
from tkg.conversation.referents import Referents
from tkg.pipeline.reading import Reading


def own_times(reading: Reading) -> Context:
    """Each statement may give its own time."""
    return Context(reading.state.reader, reading.state)


def time_asked(reading: Reading) -> Context:
    """A question holds every statement to its time, unless it has none."""
    fixed = (reading.reference or reading.problem) if reading.statement else None
    is_timeless = reading.reference is not None and reading.reference.kind == "timeless"
    return Context(reading.state.reader, reading.state, reading.given, None if is_timeless else fixed)


def referents_after(reading: Reading) -> Referents:
    """With the question's own office, and whom it names."""
    referents = reading.conversation.referents
    if not (reading.question and reading.question.topic.found):
        return referents
    question, topic = reading.question, reading.question.topic
    person = next((each for each in question.statement.participants if each.is_name), referents.person)
    return replace(referents, topic=topic, subjects=[timeline.subject for timeline in topic.timelines], person=person)
