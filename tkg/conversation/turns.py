"""One message heard: its sentences, whose they are, and which of them is the question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tkg.conversation.events.tellings import Said, ToldTurn
from tkg.conversation.frame.fold import hear
from tkg.conversation.frame.setting import sets_a_scene
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Referents, Utterance, completed, referents_after
from tkg.conversation.voices import Voices, voices_in
from tkg.language.questions import choose_question, is_question, with_questions_apart, without_chatter
from tkg.language.sentences import Sentence
from tkg.model.case import Message
from tkg.model.reference import Reference

_SENTENCES_KEPT = 8
_LONGEST_SENTENCE = 400
"""In spans. A longer one is read in pieces, since reading takes time that grows with the square of its length."""


@dataclass(frozen=True, slots=True)
class Conversation:
    """Where a conversation stands when its last question is asked."""

    referents: Referents
    question: Utterance | None = None
    lead: Sequence[Sentence] = ()
    """The user's other sentences in the question's message."""
    asks_several: bool = False


def hear_turn(
    state: State, turn: int, message: Message, *, is_last: bool = False, must_ask: bool = False
) -> Conversation:
    voices = voices_in(message)
    read = state.reader.sentences(voices.text, mend_slips=is_last)
    whole = dict(_with_speakers([piece for sentence in read for piece in _in_pieces(sentence)], message))
    own = [sentence for sentence in whole if not _is_brought(sentence, voices)]
    if is_last and not any(map(is_question, own)):
        own += [each for each in list(whole)[-2:] if each not in own and (is_question(each) or not own)][-1:]
    is_own = set(own)
    parts = {
        part: sentence
        for sentence in whole
        for part in (with_questions_apart(sentence) if message.role == "user" and sentence in is_own else [sentence])
    }
    own_parts = [part for part, sentence in parts.items() if sentence in is_own]
    asked = choose_question(own_parts) if is_last and (must_ask or any(map(is_question, own_parts))) else []
    heard, question = _question_last(list(parts), asked[-1]) if asked else (list(parts), None)
    if question:
        *chatter, question = without_chatter(question)
        parts |= dict.fromkeys(chatter, parts[asked[-1]])
        heard += chatter
    state.speaker = whole[parts[asked[-1]]] if asked else next(reversed(whole.values()), state.speaker)
    settings = _hear_sentences(
        state, turn, [(each, message.role if parts[each] in is_own else "brought") for each in heard]
    )
    if asked:  # only what is said beside the question tells of anything
        told = [_said(each, whole[parts[each]], settings.get(each)) for each in heard if parts[each] in is_own]
    else:
        by_sentence = {parts[part]: setting for part, setting in settings.items()}
        told = [_said(each, whole[each], by_sentence.get(each)) for each in own]
    if told and message.role != "system":
        state.told.append(ToldTurn(turn, message.role, message.content, state.clock.of_turn(turn), tuple(told)))
    if question is None:
        return Conversation(state.referents)
    statement = completed(state.reader, question.spans, state.referents, is_asked=True)
    lead = [each for each in heard if parts[each] in is_own]
    return Conversation(
        state.referents, Utterance(turn, message.role, question, state.referents, statement), lead, len(asked) > 1
    )


def _hear_sentences(state: State, turn: int, sentences: Sequence[tuple[Sentence, str]]) -> dict[Sentence, Reference]:
    """Returns the sentences that a fact dates, with its time."""
    settings, previous, is_first_mention = {}, None, True
    for sentence, role in sentences:
        utterance = Utterance(turn, role, sentence, state.referents)
        if role == "user" and is_question(sentence):
            utterance.question = completed(state.reader, sentence.spans, state.referents, is_asked=True)
        if setting := hear(state, utterance, previous):
            settings[sentence] = setting
        previous = utterance if role in ("user", "system") and not utterance.question else previous
        state.recent = (*state.recent, utterance)[-_SENTENCES_KEPT:] if role == "user" else state.recent
        state.referents = referents_after(state.reader, utterance, is_first_mention)
        is_first_mention &= state.referents.person is utterance.referents.person
    return settings


def _is_brought(sentence: Sentence, voices: Voices) -> bool:
    brought = voices.brought_at(sentence.spans[-1].start)
    return brought is not None and not (brought.may_be_own and sets_a_scene(sentence.spans))


def _in_pieces(sentence: Sentence) -> list[Sentence]:
    spans, step = sentence.spans, _LONGEST_SENTENCE
    starts = range(len(spans) % step or step, len(spans), step)
    if not starts:
        return [sentence]
    *others, last = spans[: starts[0]], *(spans[at : at + step] for at in starts)
    return [*map(Sentence, others), replace(sentence, spans=last)]


def _with_speakers(sentences: Sequence[Sentence], message: Message) -> Iterator[tuple[Sentence, str]]:
    """A line that opens with "Dana:" is hers, and so are those after it."""
    speaker = message.speaker or message.role
    for sentence in sentences:
        name, *rest = sentence.spans
        opens_line = not name.source[name.source.rfind("\n", 0, name.start) + 1 : name.start].strip()
        is_person = name.is_name and name.text.istitle() and not name.entities and not message.speaker
        if len(rest) > 1 and rest[0].word == ":" and is_person and opens_line:
            speaker = name.text
        yield sentence, speaker


def _said(sentence: Sentence, speaker: str, setting: Reference | None) -> Said:
    spans = sentence.spans
    first = spans[2] if len(spans) > 2 and spans[0].text == speaker and spans[1].word == ":" else spans[0]
    text = first.source[first.start : spans[-1].end]
    return Said(speaker, text, first.start, tuple(sentence.times), sentence.has_question_mark, setting)


def _question_last(sentences: list[Sentence], question: Sentence) -> tuple[list[Sentence], Sentence]:
    """What follows a question is context for it, except that a time on its own ("In 2003, I mean") completes it."""
    at = sentences.index(question)
    others, spans = sentences[:at], list(question.spans)
    for sentence in sentences[at + 1 :]:
        only_a_time = all(
            span.has("time", "back", "reality", "filler", "link", "mark", "correction") for span in sentence.spans
        )
        if only_a_time and sentence.has("time", "back", "reality"):
            spans += [span for span in sentence.spans if not span.has("correction")]
        else:
            others.append(sentence)
    return others, replace(question, spans=spans)
