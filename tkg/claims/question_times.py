"""The time that a question is about."""

from dataclasses import replace

from tkg.claims.questions import Question
from tkg.conversation.edges import with_edges
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Utterance
from tkg.conversation.time_meant import meant_by, own_time
from tkg.conversation.times import clipped, present
from tkg.linking.statements import Statement
from tkg.model.finding import Undecided
from tkg.model.reference import Reference

TIMELESS = Reference("timeless")


def time_asked_about(
    state: State, asked: Utterance, statement: Statement, question: Question | None, given: Reference | None
) -> Reference:
    """`question` is None when the words were not understood."""
    reference = given or _time_meant(state, asked, statement, question)
    return reference if statement.tense == "future" else clipped(reference, state.clock.asked_on)


def _time_meant(state: State, asked: Utterance, statement: Statement, question: Question | None) -> Reference:
    if question.is_timeless if question else bool(statement.ordinal or statement.sequel or statement.asks_when):
        return own_time(state, statement, asked.referents, asked.turn) or TIMELESS
    if question and question.neighbour and not state.last_question:
        statement = replace(statement, tense="present")  # "Who was the previous CEO?" counts from the sitting one
    meant = meant_by(state, statement, asked.referents, asked.turn)
    if meant is None and question and question.neighbour:
        return present(state.clock.asked_on)
    if meant is None and question and question.asks == "whether":
        return TIMELESS
    if meant is None:
        raise Undecided("no_reference_time", "The question is in the past tense, and nothing says which time it means.")
    asks_for_a_holder = question and question.asks == "holder" and not question.neighbour
    return with_edges(meant, statement, state.clock.asked_on) if asks_for_a_holder else meant


def is_pinned(statement: Statement | None, reference: Reference | None) -> bool:
    """Whether the words, or the caller, fix the time."""
    if reference and reference.kind != "explicit_time":
        return reference.kind != "implicit_current"
    if statement is None:
        return False
    is_dated = any(
        any(word.isdigit() for word in span.word.split()) and "ago" not in span.word for span in statement.times
    )
    return is_dated or bool(statement.settings)
