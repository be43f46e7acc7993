"""A question whose answer is worked out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tkg.claims.answers.lists import asks_for_all
from tkg.claims.claim import TIMELESS, Context, Said
from tkg.claims.derived.ages import age_asked
from tkg.claims.derived.conditions import UNCLEAR, cut_conditions, has_conditions
from tkg.claims.derived.paths import as_timed, read_path
from tkg.claims.derived.sitting import Sitting, with_sitting_holder
from tkg.claims.derived.statements import derived_said
from tkg.claims.derived.tallies import Tally, as_holding, may_tally, tally_asked, tally_stated
from tkg.claims.derived.terms import (
    UNSTATED,
    counts_its_holders,
    plain_statement,
    ranked_statement,
    test_of,
    time_of,
    topic_for,
)
from tkg.claims.question_times import time_asked_about
from tkg.claims.questions import Question, read_question
from tkg.claims.shaped.questions import ShapedQuestion, shaped_question
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Utterance
from tkg.language.span import WH, Span, first_with
from tkg.linking.caveats import means_ever
from tkg.linking.relations import Topic
from tkg.linking.shaped import is_shaped
from tkg.linking.statements import Statement
from tkg.model.derived import Aged, DerivedTest, Stated
from tkg.model.finding import Undecided
from tkg.model.reference import Reference


@dataclass(frozen=True, slots=True, kw_only=True)
class DerivedQuestion(Question):
    """Asks for an amount, or whether a statement about one is true."""

    tally: Tally | None = None
    test_of: Callable[[Stated], DerivedTest] | None = None
    said: Said | None = None

    @property
    def is_timeless(self) -> bool:
        return not self.is_of_a_time


class Derived(NamedTuple):
    question: Question
    reference: Reference


def derived_question(
    state: State, asked: Utterance, plain: Question | None, given: Reference | None, sitting: Sitting
) -> Derived | None:
    """None leaves the question as `plain` has it. Raises Undecided where that would misread it."""
    spans, reading = asked.sentence.spans, _Reading(state, asked, plain, given, sitting)
    if plain and plain.statement.ordinal and _compares_two(spans):
        raise Undecided("not_understood", "The earlier of the two may be meant, and not the first of all.")
    if spans[0].has("be", "aux") and not first_with(spans, "who", "what", "where", "why"):
        found = reading.as_yes_or_no()
    else:
        found = reading.with_conditions() if has_conditions(spans) else None
        found = found or (reading.with_a_tally() if may_tally(spans) else None)
    if found is None and plain and _asks_for_all_ever(plain) and not (given or state.frame):
        return Derived(plain, TIMELESS)
    if found or (plain and not (plain.topic.is_loose and plain.statement.clause.antecedent)):
        return found
    return reading.along_a_path() or reading.of_the_sitting_holder(asked.question)


def _compares_two(spans: Sequence[Span]) -> bool:
    """ "Who was mayor first, A or B?", unlike "Who was the first mayor, A or B?"."""
    at = next((at for at, span in enumerate(spans) if span.ordinal), None)
    if at is None or first_with(spans[at + 1 : at + 2], "role", "name"):
        return False
    return " or " in spans[at].source[spans[at].end :].partition("?")[0]


def _asks_for_all_ever(question: Question) -> bool:
    """ "List all the mayors that X has had"."""
    statement = question.statement
    is_undated = not (statement.times or statement.settings or statement.has("back") or question.neighbour)
    return question.asks == "holder" and is_undated and means_ever(statement) and asks_for_all(statement)


class _Reading(NamedTuple):
    state: State
    asked: Utterance
    plain: Question | None
    given: Reference | None
    sitting: Sitting

    @property
    def spans(self) -> Sequence[Span]:
        return self.asked.sentence.spans

    def along_a_path(self) -> Derived | None:
        state, asked = self.state, self.asked
        shaped: list[ShapedQuestion] = []

        def read_shaped(spans: Sequence[Span], statement: Statement) -> Topic | None:
            again = replace(asked, sentence=replace(asked.sentence, spans=list(spans)), question=statement)
            found = shaped_question(state, again, state.recent, None, self.given)
            if not isinstance(found, ShapedQuestion) or found.asks != "holder":
                return None
            shaped.append(found)
            return found.topic

        if (statement := read_path(state, self.spans, asked.referents, read_shaped)) is None:
            return None
        if shaped and statement.topic and any(map(is_shaped, statement.topic.timelines)):
            return Derived(replace(shaped[-1], topic=statement.topic), shaped[-1].reference)
        if statement.asks_when and not statement.holders:
            return self.of_the_sitting_holder(statement)
        question = replace(read_question(state.reader, statement, asked.referents), is_of_a_time=True)
        return Derived(question, time_asked_about(state, asked, as_timed(statement), question, self.given))

    def of_the_sitting_holder(self, statement: Statement | None) -> Derived | None:
        """ "When did the mayor take office?"."""
        if not (statement and statement.asks_when and statement.event == "start") or self.given:
            return None
        if statement.has("roughly") or (statement.tense != "past" and not statement.has("have")):
            return None  # "When is the mayor sworn in?" asks about a rule
        if (found := with_sitting_holder(self.state, self.asked, statement, self.sitting)) is None:
            return None
        question = read_question(self.state.reader, found[0], self.asked.referents)
        return Derived(replace(question, is_of_a_time=True), found[1])

    def as_yes_or_no(self) -> Derived | None:
        assert self.asked.question
        context = Context(self.state.reader, self.state, self.given)
        said = derived_said(context, self.spans, self.asked.question, self.asked.referents)
        if said is None or not all(isinstance(test, DerivedTest) for test in said.tests):
            return None
        moves = said.reference.kind == "implicit_current"
        question = DerivedQuestion("whether", said.statement, said.topic, is_of_a_time=moves, said=said)
        return Derived(question, said.reference)

    def with_conditions(self) -> Derived | None:
        plain, cut = self.plain, None
        if plain and (plain.asks != "holder" or plain.neighbour or plain.statement.ordinal):
            return None
        with suppress(Undecided):
            cut = cut_conditions(self.state, self.spans, self.asked.referents, self.asked.turn)
        if cut and plain and cut.is_simple:
            return None
        found = self._for_a_holder(cut.rest, cut.conditions, TIMELESS) if cut else None
        if not found and plain and plain.statement.event and len(plain.statement.times) > 1:
            raise Undecided("not_understood", UNCLEAR)
        return found

    def with_a_tally(self) -> Derived | None:
        state = self.state
        if tally := tally_asked(self.spans):
            return self._for_an_amount(tally)
        is_read = self.plain and not any(each.opener.word == "under" for each in self.plain.statement.settings)
        if is_read or (state.frame and state.frame.is_pretended) or self.given:
            return None
        if ranked := ranked_statement(state, self.spans, self.asked.referents, self.asked.turn):
            return self._demanding(*ranked)
        if (tally := tally_stated(self.spans)) and tally.stated and tally.kind != "length":
            assert self.asked.question
            return self._for_a_holder(tally.rest, test_of(tally, self.asked.question, tally.stated), TIMELESS)
        with suppress(Undecided):
            if cut := cut_conditions(state, self.spans, self.asked.referents, self.asked.turn):
                return self._for_a_holder(cut.rest, cut.conditions, TIMELESS)
        return None

    def _for_a_holder(self, rest: Sequence[Span], test: DerivedTest, reference: Reference) -> Derived | None:
        statement = plain_statement(self.state, rest, self.asked.referents)
        if statement is None or statement.settings or statement.has("back", "current"):
            return None
        return None if statement.times else self._demanding(statement, test, reference)

    def _demanding(self, statement: Statement, test: DerivedTest, reference: Reference) -> Derived | None:
        with suppress(Undecided):
            question = read_question(self.state.reader, replace(statement, tense="past"), self.asked.referents)
            if question.asks == "holder" and not question.neighbour:
                moves = reference.kind == "implicit_current"
                topic = topic_for(statement, test)
                return Derived(replace(question, topic=topic, demanded=test, is_of_a_time=moves), reference)
        return None

    def _for_an_age(self, tally: Tally) -> Derived | None:
        age = age_asked(self.state, self._with_a_name(tally.rest), self.asked.referents, self.asked.turn)
        if age is None:
            return None
        statement, topic, reference = age
        moves = reference.kind == "implicit_current"
        question = DerivedQuestion("amount", statement, topic, is_of_a_time=moves, tally=tally, test_of=Aged)
        return Derived(question, self.given or reference)

    def _with_a_name(self, rest: Sequence[Span]) -> Sequence[Span]:
        """ "How old is the mayor?"."""
        statement = plain_statement(self.state, rest, self.asked.referents)
        if statement is None or statement.settings or statement.tense != "present":
            return rest
        found = with_sitting_holder(self.state, self.asked, statement, self.sitting)
        return [*(span for span in rest if span.has("be", "time")), *found[0].holders] if found else rest

    def _for_an_amount(self, tally: Tally) -> Derived | None:
        state, asked = self.state, self.asked
        if tally.kind == "age":
            return self._for_an_age(tally)
        counts_holders = tally.kind in ("people", "holders")
        rest = tally.rest if counts_holders else as_holding(tally.rest)
        plain = plain_statement(state, rest, asked.referents)
        if plain is None or plain.topic is None or plain.has(*WH):
            return None
        if not (counts_holders or plain.holders) and plain.tense == "present" and plain.has("have"):
            plain = (with_sitting_holder(state, asked, plain, self.sitting) or (plain,))[0]
        holders, topic = plain.holders, plain.topic
        assert topic
        if len(holders) != (0 if counts_holders else 1) or not all(each.is_name for each in holders):
            return None
        if counts_holders and (any(t.has_figures for t in topic.timelines) or not counts_its_holders(tally, plain)):
            return None
        if (time := time_of(state, tally, plain, asked.referents, asked.turn)) is None or self.given:
            return None
        question = DerivedQuestion(
            "amount",
            plain,
            topic_for(plain, test_of(tally, plain, UNSTATED)),
            next(iter(holders), None),
            is_of_a_time=plain.tense == "present" and time.kind != "explicit_time",
            tally=tally,
            test_of=partial(test_of, tally, plain),
        )
        return Derived(question, time)
