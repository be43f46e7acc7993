"""Folding a conversation's sentences, one by one, into a frame."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tkg.anchoring.clock import Clock, date_given
from tkg.anchoring.dates import as_reference, extent, resolve
from tkg.anchoring.events import Event, names_in, segments, words_of
from tkg.anchoring.facts import Tenure, setting_reference, tenure_reference, tenures_in
from tkg.anchoring.frame import Frame, State, Step
from tkg.anchoring.framing import frame_by_wording, is_pretence
from tkg.anchoring.meaning import as_context, meant_by, says_now
from tkg.language.clauses import Clause, Reader
from tkg.language.discourse import Utterance, completed
from tkg.language.lexicon import HEAD
from tkg.language.settings import take_settings
from tkg.language.span import Span, first_with
from tkg.language.statement import Statement
from tkg.model.dates import Day, PartialDate, add_months, civil
from tkg.model.finding import Undecided
from tkg.model.reference import Reference
from tkg.model.timeline import Term
from tkg.model.validity import Validity

Outcome = tuple[str, str]
"""What a sentence did to the frame, and why."""

_BEHIND_THE_NEWS_MONTHS = 24
_DAY_OF_MONTH = re.compile(r"(?:the )?(\d\d?)(?:st|nd|rd|th)")
_LOOSE_WORDS = 2
"""How many other words a correction may have: "Sorry, wrong decade, 1985"."""
_NOTHING: Outcome = ("left", "It gives no time.")
_TERM_IN_PASSING: Outcome = ("noted", 'A term in passing frames nothing, unless "then" or the past tense points to it.')
_BARE_WORDS = (
    "time",
    "filler",
    "link",
    "mark",
    "correction",
    "ellipsis",
    "it",
    "be",
    "not",
    "no",
    "pretend",
    "reality",
)


def fold(reader: Reader, clock: Clock, utterances: Sequence[Utterance]) -> State:
    state = State(reader, clock)
    previous: Utterance | None = None
    for utterance in utterances:
        if utterance.role not in ("user", "system"):
            action, why = _hear_assistant(state, utterance)
        elif utterance.question:
            action, why = _hear_question(state, utterance, utterance.question)
        else:
            action, why = _hear_statement(state, utterance, previous)
            previous = utterance
        frame, sentence = state.frame.reference if state.frame else None, utterance.sentence
        state.steps.append(Step(utterance.turn, sentence.text, action, why, frame, sentence.unread))
    return state


def _hear_assistant(state: State, utterance: Utterance) -> Outcome:
    found = [reference for _, reference in _dates(state, utterance)]
    topic, spans = utterance.referents.topic, utterance.sentence.spans
    if not found and not state.answered and first_with(spans, "name"):
        statement = completed(state.reader, utterance.sentence.clauses()[0].spans, utterance.referents)
        statement.topic = statement.topic or topic
        asked = utterance.referents.question
        is_about_the_past = statement.tense == "past" or (asked is not None and asked.tense == "past")
        if statement.topic and is_about_the_past:
            found += filter(
                None, [_tenure(state, utterance, tenures_in(state.reader, statement), utterance.sentence.text)]
            )
    for reference in found:
        if reference.periods:
            state.mention(reference, by_user=False)
    return ("noted", "The assistant's time counts only if the user points back to it.") if found else _NOTHING


def _hear_question(state: State, utterance: Utterance, question: Statement) -> Outcome:
    if not question.topic and not question.is_elliptical:
        return _hear_statement(state, utterance, None)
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


def _hear_statement(state: State, utterance: Utterance, previous: Utterance | None) -> Outcome:
    sentence = utterance.sentence
    if utterance.role == "system" and date_given(sentence):
        return "left", "It gives today's date, which frames nothing."
    dates = _dates(state, utterance)
    if utterance.role == "user":
        _record_events(state, utterance, dates, previous)
    after_pretence = previous is not None and previous.turn == utterance.turn and is_pretence(previous.sentence.spans)
    found = [*dates, *_settings(state, utterance)]
    if not found and _leaves_the_frame(sentence):
        state.set_frame(None)
        return "reset", "It returns to the present."
    today = state.clock.of_turn(utterance.turn).latest
    for span, reference in reversed(found):
        if outcome := _moved_frame(state, sentence, span, reference):
            return outcome
        at = sentence.spans.index(span)
        frame = frame_by_wording(sentence.spans, at, reference, today, after_pretence=after_pretence)
        if frame and not (frame.is_doubtful and utterance.role == "system"):
            state.set_frame(frame)
            return "set", "It makes this time the setting." if frame.is_pretended else "It makes this time the subject."
    if utterance.role == "user" and found:
        for _, reference in dates or found:
            state.mention(reference)
        return "noted", 'A time in passing frames nothing, unless "then" or the past tense points back to it.'
    for clause in sentence.clauses() if sentence.has("role") and sentence.has("name") else ():
        if outcome := _hear_fact(state, utterance, clause, after_pretence or is_pretence(sentence.spans)):
            return outcome
    if sentence.has("fiction"):
        state.set_frame(Frame(Reference("context_fact", (), utterance.turn, sentence.text), is_pretended=True))
        return "set", "It sets a fiction, whose facts the capture cannot know."
    return _NOTHING


def _leaves_the_frame(sentence: Clause) -> bool:
    words = [span.word for span in sentence.spans]
    return sentence.has("reality") or (says_now(sentence.spans) is not None and "back" in words)


def _dates(state: State, utterance: Utterance) -> list[tuple[Span, Reference]]:
    """Each date of a sentence. One that cannot be placed has no periods."""
    found, spans = [], utterance.sentence.spans
    earlier = extent(latest) if (latest := state.latest) else None
    is_game = state.frame is not None and (is_pretence(spans) or all(span.has(*_BARE_WORDS) for span in spans))
    written = state.today(utterance.turn) if is_game else state.clock.of_turn(utterance.turn)
    for at, span in enumerate(spans):
        if first_with(spans[max(at - 2, 0) : at], "not"):
            continue
        if earlier and (day := _corrected_day(spans, at, earlier)):
            found.append((span, Reference("context_date", (day,), utterance.turn, span.text)))
            continue
        if not span.time:
            continue
        if span.time.is_present and span.word != "today":
            continue
        # "It is on 5 May" tells of what is to come.
        coming = (
            replace(span, direction="future") if span.direction == "present" and first_with(spans, "present") else span
        )
        resolved = resolve(coming, written, earlier, earlier if is_game else None)
        if resolved:
            found.append((span, as_reference(resolved, "context_date", utterance.turn, span.text)))
            earlier = resolved.period
        else:
            found.append((span, Reference("context_date", (), utterance.turn, span.text)))
    return found


def _corrected_day(spans: Sequence[Span], at: int, earlier: Validity) -> Validity | None:
    """ "It has moved to the 17th" stays in the month of the date that it replaces."""
    number = _DAY_OF_MONTH.fullmatch(spans[at].text)
    is_alone = not first_with(spans[at + 1 : at + 2], "unread", "role", "name")
    if not (number and is_alone and first_with(spans[:at], "correction", "moved")):
        return None
    month = PartialDate.of(*civil(earlier.earliest_start)[:2])
    day = month.first + int(number[1]) - 1
    return Validity.exactly(day, day) if month.first <= day <= month.last else None


def _settings(state: State, utterance: Utterance) -> list[tuple[Span, Reference]]:
    found = []
    for setting in take_settings(utterance.sentence.spans, in_talk=True)[1]:
        until = state.clock.asked_on
        reference = setting_reference(state.reader, setting, utterance.referents, "context_fact", utterance.turn, until)
        if reference:
            found.append((setting.opener, reference))
        elif first_with(setting.spans, "era", "thing_kind") and not first_with(setting.spans, "i"):
            found.append((setting.opener, Reference("context_fact", (), utterance.turn, setting.text)))
    return [(span, reference) for span, reference in found if reference.periods] or found


def _record_events(
    state: State, utterance: Utterance, dates: Sequence[tuple[Span, Reference]], previous: Utterance | None
) -> None:
    spans = utterance.sentence.spans
    is_same_turn = previous is not None and previous.turn == utterance.turn
    lead = previous.sentence.spans if previous and is_same_turn else []
    corrects = bool(state.events) and first_with([*lead, *spans], "correction", "moved") is not None
    for (_, reference), segment in zip(dates, segments(spans, [span for span, _ in dates]), strict=False):
        words, borrowed = words_of(segment), frozenset[str]()
        subject = first_with(
            [span for span in segment if not span.has("correction")], "it", "he", "there", "i", "name", "unread"
        )
        if not words or (subject and subject.has("it", "he", "there")):
            # "It's on Friday" dates what the sentence before told of; "it has moved to Friday", the last event.
            borrowed = words_of(previous.sentence.spans) if previous else borrowed
            if state.events and (corrects or not borrowed):
                borrowed |= state.events[-1].words | state.events[-1].borrowed
        state.events.append(Event(reference, words, borrowed, names_in(segment), corrects))


def _moved_frame(state: State, sentence: Clause, span: Span, reference: Reference) -> Outcome | None:
    """A sentence that is little but a time corrects, shifts or narrows the time before it."""
    main = take_settings(sentence.spans, in_talk=True)[0]
    other_words = [each for each in main if not each.has(*_BARE_WORDS, "i", "aux", "study", "about", "embeds")]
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


def _tenure(state: State, utterance: Utterance, tenures: Sequence[Tenure], text: str) -> Reference | None:
    return tenure_reference(tenures, "context_fact", utterance.turn, text, state.clock.asked_on)


def _hear_fact(state: State, utterance: Utterance, clause: Clause, is_game: bool) -> Outcome | None:
    opener = max((at for at, span in enumerate(clause.spans) if span.has("pretend", "inside")), default=-1)
    spans = clause.spans[opener + 1 :] if first_with(clause.spans[opener + 1 :], "role") else clause.spans
    statement = completed(state.reader, spans, utterance.referents)
    unplaced = [span for span in statement.leftover if not span.has("correction", "pretend")]
    if not statement.topic or statement.has("former", "not") or len(statement.holders) != 1:
        return None
    if unplaced:
        return _hear_unclear_fact(state, utterance, statement, unplaced, is_game)
    tenures = tenures_in(state.reader, statement)
    reference = _tenure(state, utterance, tenures, Clause(spans).text)
    if statement.tense == "past" and not is_game:
        if reference is None or statement.event:
            return None
        if not statement.settings and len(spans) == len(utterance.sentence.spans):
            state.set_frame(Frame(reference, is_doubtful=True))
            return "competes", "A question in the present tense may mean this term, or the present."
        state.mention(reference)
        return _TERM_IN_PASSING
    if (statement.tense is None and not is_game) or statement.event == "end" or not statement.holders[0].is_name:
        return None
    return _hear_present_fact(state, utterance, statement, tenures, reference, is_game)


def _hear_unclear_fact(
    state: State, utterance: Utterance, statement: Statement, unplaced: Sequence[Span], is_game: bool
) -> Outcome | None:
    """With unread words around it, "X is president" may still set a time; with them inside it, it is a mere opinion."""
    assert statement.topic
    core = [span.start for span in (*statement.holders, *statement.topic.roles)]
    tenures = tenures_in(state.reader, statement)
    reference = _tenure(state, utterance, tenures, utterance.sentence.text)
    is_vague = statement.topic.is_guessed and any(wording.relation == HEAD for wording in statement.topic.wordings)
    if reference is None or is_vague or any(min(core) < span.start < max(core) for span in unplaced):
        return None
    if statement.tense == "past" and not is_game:
        state.mention(reference)
        return _TERM_IN_PASSING
    outcome = _hear_present_fact(state, utterance, statement, tenures, reference, is_game)
    if state.frame and state.frame.reference is reference and not is_game:
        state.set_frame(state.frame._replace(is_doubtful=True))
        return "competes", "It speaks of a past term in the present tense, among words that were not read."
    return outcome


def _hear_present_fact(
    state: State,
    utterance: Utterance,
    statement: Statement,
    tenures: Sequence[Tenure],
    reference: Reference | None,
    is_game: bool,
) -> Outcome | None:
    if reference is None:
        if not (is_game or (statement.topic and statement.topic.found)):
            return None
        unplaced = Reference("context_fact", (), utterance.turn, utterance.sentence.text)
        state.set_frame(Frame(unplaced, is_pretended=True))
        return "set", "The capture has no such term, so the time that it sets is not known."
    written = state.clock.of_turn(utterance.turn).latest
    day = state.reader.graph.store.cut if written is None else written
    terms = [term for tenure in tenures for term in tenure.terms]
    if any(term.validity.possibly_covers(day, day) for term in terms) and not is_game:
        return "left", "It was true when it was said."
    ended = _last_end(terms, day)
    is_behind = not is_game and (ended is None or add_months(ended, _BEHIND_THE_NEWS_MONTHS) > day)
    state.set_frame(Frame(reference, is_pretended=True, is_doubtful=is_behind))
    if is_behind:
        return "competes", "It went out of date less than two years before, so the user may just be behind the news."
    return "set", "It states a past term in the present tense."


def _last_end(terms: Sequence[Term], day: Day) -> Day | None:
    return max((term.validity.latest_end for term in terms if term.validity.latest_end < day), default=None)
