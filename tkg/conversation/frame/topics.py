"""A topic is weaker than a pretence: it ends when its work is done, and fades when the talk moves on."""

from collections.abc import Sequence

from tkg.conversation.frame.state import Outcome, State
from tkg.conversation.referents import Utterance
from tkg.conversation.word_lists import talk_words
from tkg.language.span import Span, words_in
from tkg.model.reference import Reference

_OWN_WORDS = 2
"""How many words a sentence needs before it can be about something else."""
_STEM = 5


def content_words(spans: Sequence[Span]) -> frozenset[str]:
    return frozenset(span.word[:_STEM] for span in spans if span.has("name", "unread", "study") and len(span.word) > 2)


def hear_topic_left(state: State, utterance: Utterance, times: Sequence[Reference]) -> Outcome | None:
    """`times` are those that the sentence gives. None leaves it to be heard like any other."""
    frame, sentence = state.frame, utterance.sentence
    if frame is None or frame.is_pretended or frame.reference.turn == utterance.turn:
        return None
    today, words = state.clock.of_turn(utterance.turn).latest, words_in(sentence.spans)
    own_words = content_words(sentence.spans)
    is_of_the_work = sentence.has("study", "inside", "back") or not own_words.isdisjoint(frame.words)
    is_coming = any(today is not None and each.periods and each.periods[0].latest_end > today for each in times)
    is_a_plan = is_coming and sentence.has("i") and not is_of_the_work and "it" not in words
    is_closed = not times and words & talk_words("closing") and not sentence.has("not", "unsure", "during")
    is_closed = is_closed and not sentence.has_question_mark and len(own_words - frame.words) <= _OWN_WORDS
    if is_closed or is_a_plan:
        state.set_frame(None)
        for reference in (frame.reference, *times):
            state.mention(reference)
        return "reset", 'The user is done with the topic, though "then" may still point back to it.'
    has_moved_on = len(own_words) >= _OWN_WORDS and not (is_of_the_work or sentence.has("role", "he", "his", "time"))
    if has_moved_on and not frame.is_doubtful and not words & {"it", "its", "they"}:
        state.frame = frame._replace(is_doubtful=True)
    return None


def is_stale_topic(state: State, turn: int | None) -> bool:
    """Whether the frame is a topic from an earlier day's talk."""
    frame = state.frame
    if frame is None or frame.is_pretended or frame.reference.turn is None:
        return False
    raised, today = state.clock.of_turn(frame.reference.turn).latest, state.clock.of_turn(turn).earliest
    return raised is not None and today is not None and today - raised > 1
