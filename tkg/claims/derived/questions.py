"""A question whose answer is worked out."""

from dataclasses import replace

from tkg.claims.derived.paths import as_timed, read_path
from tkg.claims.question_times import time_asked_about
from tkg.claims.questions import Question, read_question
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Utterance
from tkg.model.reference import Reference


def derived_question(
    state: State, asked: Utterance, plain: Question | None, given: Reference | None
) -> tuple[Question, Reference] | None:
    """None leaves the question as `plain` has it. Raises Undecided where that would misread it."""
    statement = None if plain else read_path(state, asked.sentence.spans, asked.referents)
    if statement is None:
        return None
    question = replace(read_question(state.reader, statement, asked.referents), is_of_a_time=True)
    return question, time_asked_about(state, asked, as_timed(statement), question, given)
