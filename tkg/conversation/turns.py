"""One message heard: its sentences, whose they are, and which of them is the question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tkg.conversation.events.tellings import Said, ToldTurn
from tkg.conversation.frame.fold import hear
from tkg.conversation.frame.setting import sets_a_scene
from tkg.conversation.frame.state import State
from tkg.conversation.mentions import is_a_subject, referents_after
from tkg.conversation.referents import Referents, Utterance, completed
from tkg.conversation.voices import Voices, voices_in
from tkg.graph.countries import other_names
from tkg.graph.keys import name_key
from tkg.language.questions import choose_question, is_question, with_questions_apart, without_chatter
from tkg.language.sentences import Sentence
from tkg.language.span import Span
from tkg.linking.reader import Reader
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


class _Part(NamedTuple):
    """A sentence, or the statement or the question within one."""

    sentence: Sentence
    whole: Sentence
    role: str
    speaker: str


def hear_turn(
    state: State, turn: int, message: Message, *, is_last: bool = False, must_ask: bool = False
) -> Conversation:
    """Only the last turn has a question that is to be checked; with `must_ask`, it need not look like one."""
    parts = list(_parts_of(state, message, is_last=is_last))
    own = [part.sentence for part in parts if part.role != "brought"]
    asked = choose_question(own) if is_last and (must_ask or any(map(is_question, own))) else []
    question = next((part for part in parts if asked and part.sentence is asked[-1]), None)
    if question:
        parts, question = _question_last(parts, question)
    state.speaker = question.speaker if question else parts[-1].speaker if parts else state.speaker
    state.speakers |= {word for part in parts for word in name_key(part.speaker).split()[:1]}
    settings = _hear_sentences(state, turn, parts)
    lead = [part for part in parts if part.role != "brought"]
    # Beside the question, only the other parts of its sentence tell of anything.
    said = {part.sentence if question else part.whole: part for part in lead}
    dated = {part.sentence if question else part.whole: setting for part, setting in settings}
    if said and message.role != "system":
        sentences = tuple(_said(sentence, part.speaker, dated.get(sentence)) for sentence, part in said.items())
        state.told.append(ToldTurn(turn, message.role, message.content, state.clock.of_turn(turn), sentences))
    if question is None:
        return Conversation(state.referents)
    statement = completed(state.reader, question.sentence.spans, state.referents, is_asked=True)
    utterance = Utterance(turn, message.role, question.sentence, state.referents, statement)
    return Conversation(state.referents, utterance, [part.sentence for part in lead], asks_several=len(asked) > 1)


def _parts_of(state: State, message: Message, *, is_last: bool) -> Iterator[_Part]:
    voices = voices_in(message)
    sentences = [
        piece for each in state.reader.sentences(voices.text, mend_slips=is_last) for piece in _in_pieces(each)
    ]
    brought = {each for each in sentences if _is_brought(each, voices)}
    if is_last and brought and not any(is_question(each) for each in sentences if each not in brought):
        # Nothing marks where the documents end, so the question is the last sentence that asks.
        asking = [each for each in sentences[-2:] if is_question(each) or len(brought) == len(sentences)]
        brought -= {next((each for each in reversed(asking) if is_question(each)), sentences[-1])} if asking else set()
    for sentence, speaker in _with_speakers(state.reader, sentences, message):
        role = "brought" if sentence in brought else message.role
        for part in with_questions_apart(sentence) if role == "user" else [sentence]:
            yield _Part(part, sentence, role, speaker)


def _hear_sentences(state: State, turn: int, parts: Sequence[_Part]) -> list[tuple[_Part, Reference]]:
    """Returns the parts that a fact dates, with its time."""
    settings, previous, is_first_mention = [], None, True
    for part in parts:
        sentence, role = part.sentence, part.role
        utterance = Utterance(turn, role, sentence, state.referents)
        if role == "user" and is_question(sentence) and not _is_small_talk(sentence):
            utterance.question = completed(state.reader, sentence.spans, state.referents, is_asked=True)
        if setting := hear(state, utterance, previous):
            settings.append((part, setting))
        previous = utterance if role in ("user", "system") and not utterance.question else previous
        state.recent = (*state.recent, utterance)[-_SENTENCES_KEPT:] if role == "user" else state.recent
        state.referents = referents_after(state.reader, utterance, state.speakers, is_first_mention=is_first_mention)
        is_first_mention &= state.referents.person is utterance.referents.person
    return settings


def _is_small_talk(question: Sentence) -> bool:
    """ "How have you been?" and "Did you like it?" ask about the hearer, and no capture can have their answer."""
    if not any(span.word in ("you", "your") for span in question.spans) or question.has("ask", "embeds", "who"):
        return False
    return not any(span.entities or any(each.form == "noun" for each in span.wordings) for span in question.spans)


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


def _with_speakers(reader: Reader, sentences: Sequence[Sentence], message: Message) -> Iterator[tuple[Sentence, str]]:
    """A line that opens with "Dana:" is hers, and so are those after it."""
    speaker = message.speaker or message.role
    for sentence in sentences:
        name, *rest = sentence.spans
        if not message.speaker and len(rest) > 1 and rest[0].word == ":" and _is_a_speaker(reader, name):
            speaker = name.text
        yield sentence, speaker


def _is_a_speaker(reader: Reader, name: Span) -> bool:
    opens_line = not name.source[name.source.rfind("\n", 0, name.start) + 1 : name.start].strip()
    is_a_name = name.is_name and name.text.istitle() and name.word not in other_names().same
    return opens_line and is_a_name and not is_a_subject(reader, name)


def _said(sentence: Sentence, speaker: str, setting: Reference | None) -> Said:
    spans = sentence.spans
    first = spans[2] if len(spans) > 2 and spans[0].text == speaker and spans[1].word == ":" else spans[0]
    text = first.source[first.start : spans[-1].end]
    return Said(speaker, text, first.start, tuple(sentence.times), sentence.has_question_mark, setting)


def _question_last(parts: list[_Part], question: _Part) -> tuple[list[_Part], _Part]:
    """What follows a question is context for it, except that a time on its own ("In 2003, I mean") completes it."""
    at = parts.index(question)
    others, spans = parts[:at], list(question.sentence.spans)
    for part in parts[at + 1 :]:
        words = part.sentence.spans
        only_a_time = all(span.has("time", "back", "reality", "filler", "link", "mark", "correction") for span in words)
        if only_a_time and part.role != "brought" and part.sentence.has("time", "back", "reality"):
            spans += [span for span in words if not span.has("correction")]
        else:
            others.append(part)
    *chatter, asked = without_chatter(replace(question.sentence, spans=spans))
    return [*others, *(question._replace(sentence=each) for each in chatter)], question._replace(sentence=asked)
