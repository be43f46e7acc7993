"""Sentences that give no time, yet end the frame, put it in doubt, or move it somewhere that cannot be placed."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.conversation.frame.setting import is_pretence
from tkg.conversation.frame.state import Frame, Outcome, State
from tkg.conversation.mentions import is_in_office
from tkg.conversation.referents import Utterance
from tkg.conversation.time_meant import says_now
from tkg.conversation.word_lists import talk_words
from tkg.language.lexicon import plain_words
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with, words_in
from tkg.linking.reader import Reader
from tkg.model.reference import Reference


def leaves_the_frame(frame: Frame | None, sentence: Clause) -> bool:
    is_pretended = frame is not None and frame.is_pretended
    spans = [span for span in sentence.spans if not (is_pretended and span.word in talk_words("just_now"))]
    is_back = says_now(spans) is not None and any(span.word == "back" for span in spans)
    return is_back or first_with(spans, "reality", "reset") is not None


def tells_of_another_time(reader: Reader, sentence: Clause) -> bool:
    """ "I read about Watergate yesterday" has two times, and "then" may mean either."""
    spans = sentence.spans
    names_something = _names_a_stranger(reader, spans) or _has_word(spans, "event") or sentence.has("about")
    is_recent = bool(sentence.times) and not any(span.years for span in sentence.times)
    return is_recent and names_something and _has_word(spans, "taking_in")


def hear_unsettling(state: State, utterance: Utterance, *, follows_a_pretence: bool) -> Outcome | None:
    sentence, frame = utterance.sentence, state.frame
    spans = sentence.spans
    unplaced = Reference("context_fact", (), utterance.turn, sentence.text)
    if sentence.has("fiction"):
        state.set_frame(Frame(unplaced, is_pretended=True))
        return "set", "It sets a fiction, whose facts the capture cannot know."
    if frame and (sentence.has("jump") or _lets_time_pass(spans) or _changes_a_holder(sentence)):
        state.set_frame(frame._replace(reference=unplaced))
        return "shifted", "It moves the frame, but not to a time that can be placed."
    if frame and (sentence.has("new_topic") or (state.is_disputed and sentence.has("conceding"))):
        state.frame = frame._replace(is_doubtful=True)
        return "competes", "The user may have left the frame."
    if frame:
        return None
    is_game = utterance.role == "user" and (follows_a_pretence or is_pretence(spans))
    is_fresh = any(each.turn == utterance.turn for each in state.mentioned)
    if _names_an_event(state.reader, spans, by_any_name=is_game) and not is_fresh:
        if is_game or (sentence.has("study") and not state.mentioned):
            state.set_frame(Frame(unplaced, is_pretended=is_game, is_doubtful=not is_game))
            return "set", "It sets the time by an event that the capture does not date."
    elif not (_turns_to_something_else(state.reader, spans) or (sentence.tense == "past" and _moves_in_time(sentence))):
        return None
    state.mention(unplaced)
    return "noted", 'It tells of another time, which "then" may point to and nothing dates.'


def _moves_in_time(sentence: Clause) -> bool:
    return sentence.has("otherwise") or _has_word([span for span in sentence.spans if span.is_name], "event")


def _has_word(spans: Sequence[Span], kind: str) -> bool:
    return not words_in(spans).isdisjoint(talk_words(kind))


def _lets_time_pass(spans: Sequence[Span]) -> bool:
    return not words_in(spans).isdisjoint(plain_words("duration")) and _has_word(spans, "passing")


def _names_an_event(reader: Reader, spans: Sequence[Span], *, by_any_name: bool) -> bool:
    """ "The Suez Crisis"; in a game, also "set during the harvest" and "the Berlin Wall"."""
    named = [
        at for at, (the, name) in enumerate(pairwise(spans), 1) if the.word == "the" and _is_a_stranger(reader, name)
    ]
    if not by_any_name:
        return any(_has_word(spans[at : at + 2], "event") for at in named)
    is_timed = _has_word(spans, "timing") or any(span.word in ("set when", "set while") for span in spans)
    return is_timed or _has_word(spans, "event") or any(" " in spans[at].word for at in named)


def _is_a_stranger(reader: Reader, span: Span) -> bool:
    """A name that is neither a holder nor has an office may be an event, with a time of its own."""
    return span.is_name and not (span.entities and is_in_office(reader, span))


def _names_a_stranger(reader: Reader, spans: Sequence[Span]) -> bool:
    return any(_is_a_stranger(reader, span) for span in spans[1:])


def _changes_a_holder(sentence: Clause) -> bool:
    """ "Alice resigns and Bob takes over"."""
    return sentence.tense == "present" and any(
        verb.has("succeed") or (verb.has("start", "end") and (verb.has("roughly") or " " in verb.word))
        for name, verb in pairwise(sentence.spans)
        if name.is_name
    )


def _turns_to_something_else(reader: Reader, spans: Sequence[Span]) -> bool:
    """ "Tell me about Watergate", "What was Watergate?", "Let's move on to Watergate"."""
    about = first_with(spans, "about")
    is_request = about is not None and (about.word != "about" or first_with(spans, "ask")) and about.word != "on"
    asks_of_the_past = spans[0].has("what", "when") and first_with(spans[1:2], "past")
    is_turning = is_request or asks_of_the_past or spans[0].word.startswith(("let", "explain"))
    return bool(is_turning) and _names_a_stranger(reader, spans)
