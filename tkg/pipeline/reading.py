"""A case's conversation, read: what is asked, and about which time."""

from dataclasses import dataclass, field, replace

from tkg.claims.questions import Question, read_question, topic_words, with_setting_as_order
from tkg.conversation.clock import Clock, read_clock
from tkg.conversation.edges import with_edges
from tkg.conversation.events import event_asked_back
from tkg.conversation.frame.fold import fold
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Conversation, Utterance, read_conversation
from tkg.conversation.time_meant import meant_by, own_time, says_now
from tkg.conversation.times import clipped, present
from tkg.graph.catalogue import relation_named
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

TIMELESS = Reference("timeless")


@dataclass(slots=True)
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
    asks_date_back: bool = False
    problem: Finding | None = None
    """Why the question cannot be judged."""
    remarks: list[str] = field(default_factory=list)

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
        statement = self.statement
        if self.reference and self.reference.kind != "explicit_time":
            return self.reference.kind != "implicit_current"
        if statement is None:
            return False
        dated = [
            span
            for span in statement.times
            if any(word.isdigit() for word in span.word.split()) and "ago" not in span.word
        ]
        return bool(dated or statement.settings)

    @property
    def time_sensitive(self) -> bool:
        """Whether the right answer depends on the time that is meant."""
        statement = self.statement
        if self.question:
            return not self.question.is_timeless
        if statement is None or statement.asks_when:
            return False
        if says_now(statement.spans) or statement.has("current"):
            return True
        nouns = [w for w in (statement.topic.wordings if statement.topic else ()) if w.form == "noun"]
        is_office = any(
            w.relation == "head" or ((known := relation_named(w.relation)) and known.is_office) for w in nouns
        )
        return is_office and statement.has("who") and not (statement.ordinal or statement.sequel or statement.leftover)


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
    conversation = read_conversation(reader, asking, ends_in_question=must_ask)
    state = fold(reader, clock, conversation.utterances)
    given = given_period(case.at, clock.asked_on) if case.at and case.at.strip() else None
    reading = Reading(messages, answer, clock, conversation, state, given, reference=given)
    if conversation.question:
        _read_question(reader, reading, conversation.question)
    return reading


def given_period(text: str, today: Day | None) -> Reference:
    try:
        return Reference("given", (read_period(text, today),), text=text)
    except ValueError as error:
        raise Undecided("bad_input", f"at: {str(error).rstrip('.')}.") from None


def _read_question(reader: Reader, reading: Reading, asked: Utterance) -> None:
    """The time is worked out even when the question is not understood, since other checks may need it."""
    assert asked.question
    statement = with_setting_as_order(reader, asked.question, asked.referents)
    try:
        if reading.conversation.asks_several:
            raise Undecided("not_understood", "The message asks several questions; give one case for each.")
        reading.question = read_question(reader, statement, asked.referents)
    except Undecided as undecided:
        reading.problem = undecided.finding
    if not reading.question and (told := _event_asked_back(reading, asked)):
        reading.reference, reading.asks_date_back, reading.problem = told, True, None
        return
    try:
        reading.reference = reading.given or _time_meant(reading, statement, asked)
    except Undecided as undecided:
        reading.problem = reading.problem or undecided.finding
    if reading.reference and statement.tense != "future":
        reading.reference = clipped(reading.reference, reading.clock.asked_on)


def _event_asked_back(reading: Reading, asked: Utterance) -> Reference | None:
    earlier = [each.sentence.spans for each in reading.conversation.utterances if each.turn == asked.turn]
    told = [event for event in reading.state.events if event.reference.kind == "context_date"]
    return event_asked_back(told, earlier, asked.sentence.spans) if told else None


def _time_meant(reading: Reading, statement: Statement, asked: Utterance) -> Reference:
    question = reading.question
    if question.is_timeless if question else bool(statement.ordinal or statement.sequel or statement.asks_when):
        return own_time(reading.state, statement, asked.referents, asked.turn) or TIMELESS
    if question and question.neighbour and not reading.state.last_question:
        statement = replace(statement, tense="present")  # "Who was the previous CEO?" counts from the sitting one
    meant = meant_by(reading.state, statement, asked.referents, asked.turn)
    if meant is None and question and question.neighbour:
        return present(reading.clock.asked_on)
    if meant is None and question and question.asks == "whether":
        return TIMELESS
    if meant is None:
        raise Undecided("no_reference_time", "The question is in the past tense, and nothing says which time it means.")
    asks_for_a_holder = question and question.asks == "holder" and not question.neighbour
    return with_edges(meant, statement, reading.clock.asked_on) if asks_for_a_holder else meant
