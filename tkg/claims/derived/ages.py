"""Whose age is meant, and when: "How old was she when she became mayor?", "At what age did X leave office?"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tkg.claims.derived.amounts import ages_in
from tkg.claims.derived.terms import birth_of
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Referents, completed
from tkg.conversation.time_meant import meant_by
from tkg.language.span import Span, first_with
from tkg.language.time_clauses import Setting
from tkg.linking.relations import Topic, people_named
from tkg.linking.statements import Statement
from tkg.model.derived import Stated
from tkg.model.finding import Undecided
from tkg.model.reference import Reference

_IDLE = ("be", "aux", "filler", "link", "mark", "time", "back", "possessive", "reality", "ask")
_AN_AGE = re.compile(
    r"\b(?:(?:at (?:the )?age(?: of)?|aged) (?P<at>[^\s,]+)|"
    r"(?:is|was) (?P<be>(?:\w+ ){0,2}\d{1,3})(?= years old| when)(?: years old)?)",
    re.IGNORECASE,
)


def age_stated(spans: Sequence[Span]) -> tuple[Stated, list[Span]] | None:
    """ "At the age of 43", "was 43 when"; and the rest of the sentence."""
    match = _AN_AGE.search(spans[0].source, spans[0].start, spans[-1].end)
    if match is None:
        return None
    start = match.start() if match["at"] else match.start("be")
    own = [span for span in spans if start <= span.start < match.end()]
    ages = ages_in(own)
    is_whole = ages and (match["at"] or ages[0].start == start or own[0].has("filler"))
    return (ages[0].stated, [span for span in spans if span not in own]) if is_whole else None


def age_asked(
    state: State, rest: Sequence[Span], referents: Referents, turn: int | None
) -> tuple[Statement, Topic, Reference] | None:
    """`rest` is the sentence without the words that ask for or give the age."""
    person = first_with(rest, "name", "he")
    person = person if person is None or person.is_name else referents.person
    if person is None or len(people := people_named(state.reader, person)) != 1:
        return None
    referents = replace(referents, person=person)
    statement = completed(state.reader, rest, referents)
    if statement.event and not statement.settings:
        told = [span for span in rest if not span.has("aux")]
        statement = replace(statement, spans=[], settings=[Setting("during", told[0], told)])
    elif len([span for span in statement.spans if not span.has(*_IDLE)]) != 1:
        return None
    if (birth := birth_of(state.reader.graph, people[0].id)) is None:
        raise Undecided("not_covered", f"The capture has no date of birth for {people[0].name}.")
    if (reference := meant_by(state, statement, referents, turn)) is None:
        raise Undecided("no_reference_time", "Nothing says at which time the age is meant.")
    return statement, Topic.of([birth]), reference
