"""Folding a conversation's sentences, one by one, into a frame."""

from collections.abc import Sequence

from tkg.conversation.clock import date_given
from tkg.conversation.frame.from_facts import hear_fact, told_tenure
from tkg.conversation.frame.leaving import hear_unsettling, leaves_the_frame, tells_of_another_time
from tkg.conversation.frame.other_worlds import hear_another_world
from tkg.conversation.frame.setting import frame_by_wording, is_pretence
from tkg.conversation.frame.state import Outcome, State, Step
from tkg.conversation.frame.topics import content_words, hear_topic_left
from tkg.conversation.referents import Utterance, completed
from tkg.conversation.tenures import tenures_in
from tkg.conversation.time_meant import as_context, meant_by, says_now
from tkg.conversation.times import competing, extent, meets
from tkg.conversation.told_times import BARE_WORDS, told_dates, told_settings
from tkg.conversation.word_lists import talk_words
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with
from tkg.language.time_clauses import take_settings
from tkg.linking.statements import Statement
from tkg.model.finding import Undecided
from tkg.model.reference import Reference

_LOOSE_WORDS = 2
"""How many other words a correction may have: "Sorry, wrong decade, 1985"."""
_NOTHING: Outcome = ("left", "It gives no time.")


def hear(state: State, utterance: Utterance, previous: Utterance | None) -> Reference | None:
    """`previous` is the statement before it in its message. Returns the time of a fact that dates the sentence."""
    sentence, settings = utterance.sentence, []
    if utterance.role == "brought":
        action, why = _hear_brought(state, utterance)
    elif utterance.role not in ("user", "system"):
        action, why = _hear_assistant(state, utterance)
    elif utterance.question and _asks_for_a_fact(utterance.question):
        action, why = _hear_question(state, utterance, utterance.question)
    else:
        settings = told_settings(state, utterance)
        action, why = _hear_statement(state, utterance, settings, None if utterance.question else previous)
    frame = state.frame.reference if state.frame else None
    state.steps.append(Step(utterance.turn, sentence.text, action, why, frame, sentence.unread))
    return settings[0][1] if settings else None


def _hear_brought(state: State, utterance: Utterance) -> Outcome:
    for _, reference in told_dates(state, utterance):
        if reference.periods:
            state.mention(reference, by_user=False)
    return "left", "A document, a memory or an example is not the user's own words, and frames nothing."


def _hear_assistant(state: State, utterance: Utterance) -> Outcome:
    found = [reference for _, reference in told_dates(state, utterance)]
    topic, spans = utterance.referents.topic, utterance.sentence.spans
    if not found and not state.answered and first_with(spans, "name"):
        statement = completed(state.reader, utterance.sentence.clauses()[0].spans, utterance.referents)
        statement.topic = statement.topic or topic
        asked = utterance.referents.question
        is_about_the_past = statement.tense == "past" or (asked is not None and asked.tense == "past")
        if statement.topic and is_about_the_past:
            found += filter(
                None, [told_tenure(state, utterance, tenures_in(state.reader, statement), utterance.sentence.text)]
            )
    if frame := state.frame:
        disputes = utterance.sentence.has("disputing", "nope") or "passed away" in utterance.sentence.text
        state.is_disputed |= frame.reference.turn == utterance.turn - 1 and disputes
        if found and frame.reference.periods and is_pretence(spans) and not meets(found[-1], extent(frame.reference)):
            state.frame = frame._replace(reference=competing(frame.reference, found[-1:]))
            return "competes", "The assistant proposes another setting."
    for reference in found:
        if reference.periods:
            state.mention(reference, by_user=False)
    return ("noted", "The assistant's time counts only if the user points back to it.") if found else _NOTHING


def _asks_for_a_fact(question: Statement) -> bool:
    return question.is_elliptical or bool(question.topic and (question.topic.found or question.has("role", "ellipsis")))


def _hear_question(state: State, utterance: Utterance, question: Statement) -> Outcome:
    if question.asks_when or ((question.sequel or question.ordinal) and not question.times):
        state.last_question = None
        state.mentioned.clear()
        state.answered.clear()
        return "left", "Its answer does not depend on the time."
    try:
        meant = meant_by(state, question, utterance.referents, utterance.turn)
    except Undecided:
        meant = Reference("context_date", (), utterance.turn, utterance.sentence.text)
    if meant is None:
        return _NOTHING
    meant, frame = as_context(meant), state.frame
    outcome = "left", "It asks about the time already meant."
    if meant.kind == "implicit_current":
        is_reset = says_now(question.spans) is not None and frame is not None
        state.what_if = None if question.has("reality") else state.what_if
        state.set_frame(None if is_reset or not (frame and frame.is_pretended) else frame)
        outcome = ("reset", "It asks about the present.") if frame else ("left", "It asks about the present.")
    elif frame and not frame.is_doubtful and any(span.time and span.time.leans for span in question.times):
        state.set_frame(frame._replace(reference=meant))
        outcome = "shifted", "It counts on from the frame."
    elif meant.turn == utterance.turn:
        state.mention(meant)
        outcome = "noted", "A follow-up in the past tense, or without a verb, will point back to its time."
    state.last_question = meant
    return outcome


def _hear_statement(
    state: State, utterance: Utterance, settings: Sequence[tuple[Span, Reference]], previous: Utterance | None
) -> Outcome:
    sentence = utterance.sentence
    if utterance.role == "system" and date_given(sentence):
        return "left", "It gives today's date, which frames nothing."
    # The year in "the 2012 Olympics" is no date of its own.
    named = [reference.text or "" for _, reference in settings if reference.periods]
    dates = [each for each in told_dates(state, utterance) if not any(each[0].text in text for text in named)]
    after_pretence = previous is not None and is_pretence(previous.sentence.spans)
    found = [*dates, *settings]
    if not found and leaves_the_frame(state.frame, sentence):
        state.set_frame(None)
        state.what_if = state.work_told_in = None
        return "reset", "It returns to the present."
    if utterance.role == "user" and (outcome := hear_another_world(state, utterance, is_dated_by_a_fact=bool(named))):
        return outcome
    if utterance.role == "user" and (outcome := hear_topic_left(state, utterance, [each for _, each in found])):
        return outcome
    today = state.clock.of_turn(utterance.turn).latest
    for span, reference in reversed(found):
        if outcome := _moved_frame(state, sentence, span, reference):
            return outcome
        at = sentence.spans.index(span)
        frame = frame_by_wording(sentence.spans, at, reference, today, after_pretence=after_pretence)
        if frame and utterance.role == "system" and not frame.is_pretended:
            frame = None if frame.is_doubtful else frame._replace(is_doubtful=True)
        if frame and not (frame.is_doubtful and frame.is_pretended and utterance.role == "system"):
            state.set_frame(frame._replace(words=content_words(sentence.spans)))
            return "set", "It makes this time the setting." if frame.is_pretended else "It makes this time the subject."
    if utterance.role == "user" and found:
        for _, reference in dates or found:
            state.mention(reference)
        for _, reference in settings if dates else ():
            if reference.periods and not any(meets(reference, extent(each)) for _, each in dates if each.periods):
                state.mention(reference)
        if not named and tells_of_another_time(state.reader, sentence):
            state.mention(Reference("context_fact", (), utterance.turn, sentence.text))
        return "noted", 'A time in passing frames nothing, unless "then" or the past tense points back to it.'
    if any(span.word in talk_words("quoting") for span in sentence.spans[: _LOOSE_WORDS + 1]):
        return "left", "It quotes words, and does not state them."
    if utterance.role == "system" and not (after_pretence or _is_a_game(sentence)):
        return "left", "A system message frames only by ordering a pretence."
    for clause in sentence.clauses() if sentence.has("role") and sentence.has("name") else ():
        if outcome := hear_fact(state, utterance, clause, after_pretence or _is_a_game(sentence)):
            return outcome
    return hear_unsettling(state, utterance, follows_a_pretence=after_pretence) or _NOTHING


def _is_a_game(sentence: Clause) -> bool:
    return is_pretence(sentence.spans) or sentence.has("inside")


def _moved_frame(state: State, sentence: Clause, span: Span, reference: Reference) -> Outcome | None:
    """A sentence that is little but a time corrects, shifts or narrows the time before it."""
    # "Skip ahead three years, I'm graduating" moves the frame in its first clause.
    opening = sentence.spans[: sentence.spans.index(span) + 1]
    is_parted = [each.word for each in sentence.spans[len(opening) :][:1]] == [","]
    jumps = state.frame and state.frame.is_pretended and span.time and span.time.leans
    is_enough = is_parted and state.frame and (jumps or first_with(opening, "correction"))
    main = take_settings(opening if is_enough else sentence.spans, in_talk=True)[0]
    other_words = [each for each in main if not each.has(*BARE_WORDS, "i", "aux", "study", "about", "embeds")]
    if len(other_words) > (_LOOSE_WORDS if sentence.has("correction") and Clause(main).tense != "past" else 0):
        return None
    frame = state.frame
    if sentence.has("correction") and state.mentioned:
        was_asked = state.mentioned.pop() == state.last_question
        state.mention(reference)
        state.last_question = reference if was_asked else state.last_question
        return "corrected", "It replaces the time given before."
    if frame is None or not (sentence.has("correction") or (span.time and (span.time.leans or span.time.is_bare))):
        return None
    state.set_frame(frame._replace(reference=reference))
    if sentence.has("correction"):
        return "corrected", "It replaces the frame."
    return (
        ("shifted", "It counts on from the frame.")
        if span.time and span.time.leans
        else ("narrowed", "It picks a part of the frame.")
    )
