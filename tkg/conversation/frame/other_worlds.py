"""What-ifs and works of fiction, in which the capture's facts may not hold at any time."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.conversation.frame.state import Outcome, State
from tkg.conversation.referents import Utterance
from tkg.conversation.word_lists import talk_words
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with, words_in
from tkg.linking.statements import Statement
from tkg.model.finding import Undecided

_TURNS_ON_A_WORK = 2
"""How long after "I'm watching it" a question may be about the show."""


def hear_another_world(state: State, utterance: Utterance, *, is_dated_by_a_fact: bool) -> Outcome | None:
    sentence = utterance.sentence
    if _supposes_another_world(sentence.spans, is_dated_by_a_fact=is_dated_by_a_fact) or _invents(sentence.spans):
        state.what_if = sentence.text
        return "set", "It supposes another course of events, of which the capture knows nothing."
    words = [span for span in sentence.spans if not span.has("mark", "filler", "ellipsis")]
    points_into_a_work = len(words) < 4 and words[:1] and words[0].word == "in" and words[-1].word in talk_words("work")
    if points_into_a_work:
        state.work_told_in = state.work_entered_in = utterance.turn
    elif not (is_dated_by_a_fact or sentence.times) and _follows_a_work(sentence.spans):
        state.work_told_in = utterance.turn
    return None


def refuse_another_world(state: State, statement: Statement, turn: int | None, *, has_own_time: bool) -> None:
    """A story whose setting is all that is known of it is taken to keep the facts of that time."""
    if statement.has("reality"):
        return
    if state.what_if:
        raise Undecided("not_covered", f'"{state.what_if}" supposes a course of events that the capture cannot know.')
    if turn is None or (state.frame and state.frame.reference.periods and not state.frame.is_doubtful):
        return
    told_in = state.work_told_in
    is_inside = statement.has("inside") or state.work_entered_in == turn
    is_just_told = told_in is not None and turn - told_in <= _TURNS_ON_A_WORK
    if (is_inside and (told_in is not None or has_own_time)) or (is_just_told and not has_own_time):
        raise Undecided("not_covered", "The question may be about a work of fiction, whose facts the capture lacks.")


def _follows_a_work(spans: Sequence[Span]) -> bool:
    words = words_in(spans)
    if not words.isdisjoint(("documentary", "news", "history", "about", "biography")):
        return False
    is_titled = any(verb.word in talk_words("following_a_work") and title.is_name for verb, title in pairwise(spans))
    is_described = words & talk_words("following_a_work") and words & talk_words("work") - {"game", "season", "book"}
    return bool(is_titled or is_described or words & talk_words("only_of_a_work"))


def _invents(spans: Sequence[Span]) -> bool:
    """ "My novel has Japan ruled by a robot"."""
    words = [span.word for span in spans]
    return any(
        owner in ("my", "our") and work in talk_words("work") and verb in ("has", "imagines") and spans[at + 3].entities
        for at, (owner, work, verb, _) in enumerate(zip(words, words[1:], words[2:], words[3:], strict=False))
    )


def _supposes(spans: Sequence[Span], at: int) -> bool:
    is_an_order = at == 0 and spans[0].word in ("say", "consider") and not first_with(spans[1:2], "mark")
    return is_an_order or spans[at].has("pretend") or spans[at].word in ("if", "what if")


def _supposes_another_world(spans: Sequence[Span], *, is_dated_by_a_fact: bool) -> bool:
    """ "Suppose Labour had won"; not "suppose I had been born in 1985", or "imagine Blair had just won"."""
    if any(span.has("fiction") and span.word.startswith(("alternat", "parallel")) for span in spans):
        return True
    at = next((i for i, span in enumerate(spans) if _supposes(spans, i)), None)
    if at is None or (at and spans[at - 1].word == "i"):
        return False
    supposed = spans[at + 1 :]
    verb = next((i for i, span in enumerate(supposed) if _is_a_verb(span)), 0)
    subject, predicate = supposed[:verb], words_in(supposed[verb : verb + 3])
    if not first_with(subject, "name", "role") or first_with(subject, "i", "it") or "just" in words_in(supposed):
        return False
    if supposed[verb].word.startswith(("had", "' d")) or "never" in predicate or "instead" in words_in(supposed):
        return True
    is_a_deed = Clause(list(supposed)).tense == "past" and not supposed[verb].has("be")
    return is_a_deed and spans[at].word != "if" and not is_dated_by_a_fact


def _is_a_verb(span: Span) -> bool:
    return span.has("be", "aux", "verb_ed", "past", "not") or (span.has("unread") and Clause([span]).tense == "past")
