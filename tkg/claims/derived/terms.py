"""What is left of a clause once its conditions or its tally are cut out, and the test that the two make."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from tkg.claims.claim import TIMELESS
from tkg.claims.derived.conditions import MODALS
from tkg.claims.derived.paths import read_path
from tkg.claims.derived.tallies import Tally, as_holding, ranking_in
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Referents, completed
from tkg.conversation.time_meant import meant_by, own_time
from tkg.conversation.times import clipped, present
from tkg.graph.graph import Graph
from tkg.graph.keys import fold
from tkg.language.span import KINDS, Span, first_with, text_of
from tkg.linking.caveats import caveats_of
from tkg.linking.entities import names_of
from tkg.linking.relations import Caveat, Topic
from tkg.linking.statements import Statement
from tkg.model.derived import Aged, Conditions, DerivedTest, HolderCount, Lasted, Ranked, Stated, TimesHeld
from tkg.model.reference import Reference
from tkg.model.timeline import Term, Timeline

_SHORTEST_RANKED = 3 * 366
"""In days. "The longest-serving in 2010" may count up to then, where "in the 2010s" counts within."""
UNSTATED = Stated((0, 0), (0, 0), "")
"""Stands for an amount that the answer has yet to give."""
_BIRTH = frozenset({"date of birth", "birth date", "birthdate", "birthday", "born", "dob"})


def plain_statement(state: State, rest: Sequence[Span], referents: Referents) -> Statement | None:
    """None unless it says only that an office or another state was held."""
    if not rest or any(one.word == "the" and other.word == "only" for one, other in pairwise(rest)):
        return None
    statement = completed(state.reader, rest, referents, is_asked=True)
    if statement.leftover or not (statement.topic and statement.topic.found):
        statement = read_path(state, rest, referents) or statement
    topic = statement.topic
    if topic is None or not topic.found or statement.leftover or statement.is_elliptical:
        return None
    if any(each.shape != "state" or each.timeless for each in topic.timelines):
        return None
    if not topic.roles and topic.linked_by == "wording" and topic.subject and not statement.has("post", "era"):
        return None  # one may spend time in a country without governing it
    if statement.tense == "future" or any(span.word in MODALS for span in rest):
        return None
    is_narrowed = statement.sequel or statement.ordinal or statement.event or statement.has("former", "acting", "not")
    narrowing = [
        each for each in caveats_of(statement, topic) if each.kind in ("incoming", "mostly", "alone", "acting")
    ]
    return None if is_narrowed or narrowing else statement


def topic_for(statement: Statement, test: DerivedTest) -> Topic:
    """With no office named, "served 27 years" may be about a prison, so the record can only bear it out."""
    topic = statement.topic
    assert topic
    is_an_amount = not isinstance(test, Conditions) or test.length is not None
    is_unnamed = not (topic.roles or topic.subject) or topic.linked_by == "embedding"
    so_far = first_with(statement.spans, "have") if statement.tense == "past" and statement.has("be") else None
    is_part_way = so_far is not None and isinstance(test, Lasted) and not test.ongoing  # "had been … for two years"
    doubted = is_an_amount and (is_unnamed or is_part_way)
    return replace(topic, caveats=(Caveat("other_times", text_of(statement.spans)),) if doubted else ())


def counts_its_holders(tally: Tally, statement: Statement) -> bool:
    """Not so in "How many people did the mayor have?" and "How many games has she played?"."""
    roles = statement.topic.roles if statement.topic else []
    if statement.topic and statement.topic.found[1:]:
        return False
    first = next((span for span in tally.rest if span.has("role", "unread", *KINDS)), None)
    if tally.kind == "people" and not (first and first.has("plural")):
        return statement.has("be", "hold") or any(
            role.has("verb", "verb_ed") and role.has("participle") for role in roles
        )
    return first in roles


def _is_so_far(statement: Statement) -> bool:
    return statement.tense == "present" and statement.has("be", "hold", "role")


def test_of(tally: Tally, statement: Statement, stated: Stated) -> DerivedTest:
    if tally.kind == "length":
        has_run = any(span.word == "had" for span in statement.spans) and bool(statement.times or statement.settings)
        is_over = any(span.has("hold") and span.word == "served" for span in statement.spans) and statement.has("have")
        return Lasted(stated, ongoing=has_run or (_is_so_far(statement) and (not is_over or statement.has("be"))))
    if tally.kind == "age":
        return Aged(stated)
    if tally.kind == "people" or tally.kind == "holders":
        is_dated = statement.settings or any(span.time and not span.time.is_present for span in statement.spans)
        is_of_today = statement.tense == "present" and not _is_perfect(statement)  # "How many mayors does it have?"
        return HolderCount(stated, are_people=tally.kind == "people", ever=not (is_dated or is_of_today))
    return TimesHeld(stated, tally.kind)


def time_of(
    state: State, tally: Tally, statement: Statement, referents: Referents, turn: int | None
) -> Reference | None:
    """None where a date or a frame narrows the tally in a way that is not worked out."""
    asked_on, own = state.clock.asked_on, own_time(state, statement, referents, turn)
    test = test_of(tally, statement, UNSTATED)
    if isinstance(test, Lasted) and test.ongoing:
        sitting = replace(statement, spans=[span for span in statement.spans if not span.has("have")])
        meant = meant_by(state, sitting, referents, turn)
        is_a_day = meant and all(each.earliest_start == each.latest_end for each in meant.periods)
        return meant if is_a_day else None
    if isinstance(test, HolderCount) and own:
        return clipped(own, asked_on)
    has_one_seat = statement.topic is not None and statement.topic.timelines[0].seats == 1
    if isinstance(test, HolderCount) and not test.ever and has_one_seat:
        return None  # "How many presidents are there?" is not asked of today
    if own or statement.has("back") or (state.frame and state.frame.is_pretended):
        return None
    return present(asked_on) if statement.tense == "present" else TIMELESS


def _is_perfect(statement: Statement) -> bool:
    return statement.has("have") and not any(span.word in ("do", "does") for span in statement.spans)


def birth_of(graph: Graph, entity_id: str) -> Timeline | None:
    relations = (each for each in names_of(graph).relations_of(entity_id) if fold(each).replace("_", " ") in _BIRTH)
    return next(filter(None, (graph.timeline(entity_id, relation) for relation in relations)), None)


def ranked_statement(
    state: State, spans: Sequence[Span], referents: Referents, turn: int | None
) -> tuple[Statement, Ranked, Reference] | None:
    if (state.frame and state.frame.is_pretended) or (ranking := ranking_in(spans)) is None:
        return None
    test, words = ranking
    rest = [span for span, following in pairwise(words) if not (span.word == "of" and following.time)] + words[-1:]
    statement = plain_statement(state, as_holding(rest, test), referents)
    if not (statement and statement.topic) or statement.topic.found[1:] or statement.has("back", "current"):
        return None
    if test.measure == "age":
        test = replace(test, birth=partial(_birth_row, state.reader.graph))
    if (own := own_time(state, statement, referents, turn)) is None:
        return statement, test, present(state.clock.asked_on)
    is_long = all(period.latest_end - period.earliest_start > _SHORTEST_RANKED for period in own.periods)
    if test.measure != "length" or len(own.periods) != 1 or not is_long:
        return None
    return statement, replace(test, within=True), clipped(own, state.clock.asked_on)


def _birth_row(graph: Graph, entity_id: str) -> Term | None:
    timeline = birth_of(graph, entity_id)
    return timeline.terms[0] if timeline and len(timeline.by_holder) == 1 else None
