"""A question about the term of whoever holds an office: "How long has the mayor been in office?"."""

from collections.abc import Callable
from dataclasses import replace

from tkg.claims.derived.paths import name_for
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Utterance
from tkg.conversation.time_meant import meant_by
from tkg.graph.spells import spells_of
from tkg.language.span import Span, first_with
from tkg.linking.offices import is_office
from tkg.linking.relations import Topic
from tkg.linking.statements import Statement
from tkg.model.finding import Undecided
from tkg.model.reference import Reference
from tkg.model.timeline import Term, Timeline

Sitting = Callable[[Topic, Reference], tuple[Timeline, list[Term]] | None]
"""The one timeline that a topic means at a time, and its terms then."""


def with_sitting_holder(
    state: State, asked: Utterance, statement: Statement, sitting: Sitting
) -> tuple[Statement, Reference] | None:
    topic = statement.topic
    is_narrowed = statement.leftover or statement.sequel or statement.ordinal or statement.has("former", "indefinite")
    if not (topic and topic.found and topic.roles) or statement.holders or is_narrowed or statement.settings:
        return None
    if first_with(statement.spans, "incoming", "he", "his") or any(
        s.time and not s.time.is_present for s in statement.spans
    ):
        return None
    names_the_post = any(
        span.has("era") or (span.has("post") and _is_owned(statement, span)) for span in statement.spans
    )
    if names_the_post or topic.linked_by == "embedding" or not all(map(is_office, topic.timelines)):
        return None  # "When did the presidency begin?"
    of_today = replace(statement, spans=[span for span in statement.spans if not span.has("have")], tense=None)
    time = meant_by(state, of_today, asked.referents, asked.turn)
    if time is None or time.kind != "implicit_current" or time.alternatives or not (found := sitting(topic, time)):
        return None
    timeline, terms = found
    holders = {term.holder for term in terms}
    if len(holders) != 1:
        raise Undecided(
            "beyond_evidence" if not holders else "ambiguous_name",
            f"The record shows no one {timeline.title} at the time.",
        )
    holder = terms[0].holder
    if statement.asks_when and len(spells_of(timeline, timeline.by_holder[holder.id])) > 1:
        raise Undecided("ambiguous_time", f"{holder.name} has been {timeline.title} more than once.")
    name = name_for(holder, topic.roles[0], topic.roles[0])
    own = Topic.of([timeline], topic.roles)
    return replace(
        statement, topic=replace(own, subject=topic.subject, linked_by=topic.linked_by), participants=[name]
    ), time


def _is_owned(statement: Statement, noun: Span) -> bool:
    phrase = statement.clause.phrase_with(noun)
    return phrase is not None and bool(phrase.owners) and phrase.joint is None and not statement.has("hold")
