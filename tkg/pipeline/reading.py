"""A case's conversation, read: what is asked, and about which time."""

from dataclasses import dataclass, replace

from tkg.claims.question_times import TIMELESS, is_pinned, time_asked_about
from tkg.claims.questions import Question, read_question, topic_words, with_setting_as_order
from tkg.claims.shaped.questions import shaped_question
from tkg.conversation.clock import Clock, read_clock
from tkg.conversation.events.asked import event_asked_for
from tkg.conversation.events.echoes import echoes_in
from tkg.conversation.frame.state import State
from tkg.conversation.history import read_conversation
from tkg.conversation.referents import Utterance
from tkg.conversation.turns import Conversation
from tkg.language.times import read_period
from tkg.linking.reader import Reader
from tkg.linking.statements import Statement
from tkg.model.case import Case, Message
from tkg.model.dates import Day
from tkg.model.finding import Finding, Undecided
from tkg.model.instant import Instant
from tkg.model.proposition import Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline
from tkg.model.told import Recalled
from tkg.verifier.stated_dates import echo_words

__all__ = ["TIMELESS", "Reading", "given_period", "read_case"]

_SEVERAL = Finding("not_understood", "The message asks several questions; give one case for each.")


@dataclass(frozen=True, slots=True)
class Reading:
    messages: list[Message]
    answer: str | None
    clock: Clock
    conversation: Conversation
    state: State
    given: Reference | None
    """The caller's `at`."""
    question: Question | None = None
    reference: Reference | None = None
    test: Test | None = None
    """What a value must satisfy on `timeline`. None unless a holder is what is asked for."""
    recalled: Recalled | None = None
    """The told event whose date is asked for."""
    problem: Finding | None = None
    """Why the question cannot be judged."""
    remarks: tuple[str, ...] = ()
    """On words that mean one day in the chat and another in the question."""

    @property
    def asks_date_back(self) -> bool:
        return self.recalled is not None

    @property
    def is_about_the_conversation(self) -> bool:
        """Then it means what it meant when it was written, whenever it is checked."""
        return self.asks_date_back or bool(self.remarks)

    @property
    def asked_at(self) -> Instant | None:
        return self.clock.asked_at

    @property
    def statement(self) -> Statement | None:
        return self.conversation.question.question if self.conversation.question else None

    @property
    def question_text(self) -> str | None:
        return self.conversation.question.sentence.text if self.conversation.question else None

    @property
    def timeline(self) -> Timeline | None:
        found = self.question.topic.found if self.question else []
        return next((match.timeline for match in found if not match.is_lesser), None)

    @property
    def subject(self) -> str | None:
        return topic_words(self.statement)[0] if self.statement else None

    @property
    def relation(self) -> str | None:
        return topic_words(self.statement)[1] if self.statement else None

    @property
    def pinned(self) -> bool:
        """Whether the words, or the caller, fix the time."""
        return is_pinned(self.statement, self.reference)

    @property
    def time_sensitive(self) -> bool:
        """Whether it was understood, and its right answer depends on the time that is meant."""
        return self.question is not None and not self.question.is_timeless


def read_case(reader: Reader, case: Case, today: Instant | None) -> Reading:
    """Raises Undecided only for a case that is in error."""
    messages, answer = list(case.messages or ()), case.answer
    if case.question is not None:
        messages.append(Message.model_construct(role="user", content=case.question, timestamp=None))
    user_turns = [turn for turn, message in enumerate(messages) if message.role == "user"]
    asking = messages[: user_turns[-1] + 1] if user_turns else messages
    if answer is None:
        replies = (each.content for each in reversed(messages[len(asking) :]) if each.role == "assistant")
        answer = next(filter(None, replies), None)
    clock = read_clock(reader, messages, case.asked_at, today)
    must_ask = case.question is not None or (case.claim is None and case.proposition is None)
    conversation, state = read_conversation(reader, clock, asking, ends_in_question=must_ask)
    given = given_period(case.at, clock.asked_on) if case.at and case.at.strip() else None
    reading = Reading(messages, answer, clock, conversation, state, given, reference=given)
    return _with_echoes(_with_question(reading, conversation.question)) if conversation.question else reading


def given_period(text: str, today: Day | None) -> Reference:
    try:
        return Reference("given", (read_period(text, today),), text=text)
    except ValueError as error:
        raise Undecided("bad_input", f"at: {str(error).rstrip('.')}.") from None


def _with_question(reading: Reading, asked: Utterance) -> Reading:
    """The time is worked out even when the question is not understood, since other checks may need it."""
    assert asked.question
    state, question, problem = reading.state, None, None
    statement = with_setting_as_order(state.reader, asked.question, asked.referents)
    try:
        if reading.conversation.asks_several:
            problem = _SEVERAL
        else:
            question = read_question(state.reader, statement, asked.referents)
    except Undecided as undecided:
        problem = undecided.finding
    shaped = None if problem is _SEVERAL else shaped_question(state, asked, state.recent, question, reading.given)
    if isinstance(shaped, Finding):
        question, problem = None, shaped
    elif shaped:
        return replace(reading, question=shaped, reference=shaped.reference)
    try:
        if not question and (recalled := event_asked_for(state, asked.sentence, reading.conversation.lead)):
            return replace(reading, reference=recalled.reference, recalled=recalled)
    except Undecided as undecided:
        problem = undecided.finding
    try:
        reference = time_asked_about(state, asked, statement, question, reading.given)
    except Undecided as undecided:
        return replace(reading, question=question, problem=problem or undecided.finding)
    return replace(reading, question=question, reference=reference, problem=problem)


def _with_echoes(reading: Reading) -> Reading:
    assert reading.conversation.question
    echoes = echoes_in(reading.state, reading.conversation.question)
    remarks = tuple(echo_words(echo, reading.clock.asked_on) for echo in echoes)
    if remarks and reading.problem:
        explanation = " ".join([reading.problem.explanation, *remarks])
        return replace(reading, problem=replace(reading.problem, explanation=explanation), remarks=remarks)
    return replace(reading, remarks=remarks) if remarks else reading
