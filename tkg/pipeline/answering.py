"""An answer held against all that its question asks: each part of it, and the option that a letter picks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tkg.claims.answers.reply import Reply
from tkg.claims.choices import Choice, Options, options_in
from tkg.claims.question_parts import parts_asked
from tkg.linking.reader import Reader
from tkg.model.case import Case, Message
from tkg.model.finding import Finding, gravest
from tkg.pipeline.answers import Given, Replied
from tkg.pipeline.claims import Checked
from tkg.pipeline.contexts import referents_after
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading
from tkg.pipeline.replies import claims_of_reply, judge_reply, with_reasons

_OUT_OF_ORDER = Finding("not_understood", "It is not clear which name answers which part of the question.")


class Asked(NamedTuple):
    case: Case
    """With only the first thing that it asks, and no options."""
    text: str | None = None
    """The last user message, whole."""
    options: Options | None = None
    further: Sequence[str] = ()


class Answered(NamedTuple):
    judgement: Judgement
    claims: list[Checked]
    reply: Reply
    """For a letter, the option that it picks."""
    asked: Judgement
    """Of the first thing asked, alone."""


def asked_in(reader: Reader, case: Case) -> Asked:
    messages = case.messages or []
    turn = next((at for at in reversed(range(len(messages))) if messages[at].role == "user"), None)
    text = case.question if case.question is not None or turn is None else messages[turn].content
    if text is None:
        return Asked(case)
    options = options_in(text)
    parts = parts_asked(reader, options.stem if options else text)
    first = parts.first if parts else options.stem if options else text
    if first != text and case.question is not None:
        case = case.model_copy(update={"question": first})
    elif first != text and turn is not None:
        shortened = messages[turn].model_copy(update={"content": first})
        case = case.model_copy(update={"messages": [*messages[:turn], shortened, *messages[turn + 1 :]]})
    return Asked(case, text, options, parts.further if parts else ())


def judge_answer(judge: Judge, asked: Asked, reading: Reading, text: str, read: Callable[[Case], Reading]) -> Answered:
    reply = Reply(reading.state.reader, text)
    choice = asked.options and asked.options.picked_by(reply.text)
    if asked.options and choice:
        option = Reply(reading.state.reader, choice.text)
        judgement = _judge_choice(judge, reading, asked.options, choice)
        replied = Replied(judgement, [Given(choice.text, choice.start, choice.end, judgement)])
    else:
        replied = judge_reply(judge, reading, reply)
    first = replied.judgement
    if asked.further and not reading.problem:
        readings = [reading, *(read(_follow_up(reading, replied, words)) for words in asked.further)]
        replied = _in_every_part(judge, readings, reply, asked.further)
    claims = claims_of_reply(judge, reading, reply, replied)
    return Answered(with_reasons(reading, replied.judgement, claims), claims, option if choice else reply, first)


def _judge_choice(judge: Judge, reading: Reading, options: Options, choice: Choice) -> Judgement:
    def judged(text: str) -> Judgement:
        return judge_reply(judge, reading, Reply(reading.state.reader, text)).judgement

    if not choice.is_about_the_others:
        return judged(choice.text)
    if not choice.denies_the_others:
        return Judgement(Finding("not_understood", f'"{choice.text}" picks several options, and tkg checks one.'))
    others = [judged(text) for text in options.texts.values() if not choice._replace(text=text).is_about_the_others]
    if right := next((each for each in others if each.verdict == "pass"), None):
        return right.undecided(Finding("wrong_value", f"One of the options is right. {right.finding.explanation}"))
    unsure = next((each for each in others if each.verdict != "fail"), None)
    return unsure or Judgement(Finding("not_held", "Every other option is ruled out."))


def _follow_up(reading: Reading, replied: Replied, words: str) -> Case:
    """The conversation as if the first part had been answered, and this one asked next."""
    messages = reading.messages[: reading.conversation.question.turn + 1] if reading.conversation.question else []
    person = referents_after(reading).person
    name = next((each.value for each in replied.given if each.value), person.text if person else None)
    stamp = reading.asked_at.iso if reading.asked_at else None
    told = [Message(role="assistant", content=name)] if name else []
    at = reading.given.text if reading.given else None
    return Case(messages=[*messages, *told], question=words, asked_at=stamp, at=at)


def _in_every_part(judge: Judge, readings: Sequence[Reading], reply: Reply, further: Sequence[str]) -> Replied:
    """A name that is right for one part is not thereby offered for another."""
    alone = [judge_reply(judge, reading, reply) for reading in readings]
    right = [{given.start for given in each.given if given.judgement.verdict == "pass"} for each in alone]
    parts = [
        judge_reply(judge, reading, reply, set().union(*right) - own) if each.given else each
        for reading, each, own in zip(readings, alone, right, strict=True)
    ]
    outcome = gravest(part.judgement for part in parts)
    shared = [min(own) for each, own in zip(alone, right, strict=True) if own and len(each.given) > len(own)]
    if outcome.verdict == "pass" and shared != sorted(shared):
        outcome = outcome.undecided(_OUT_OF_ORDER)
    for part, words in zip(parts[1:], further, strict=True):
        if part.judgement is outcome:
            outcome = outcome._replace(
                finding=replace(outcome.finding, explanation=f'"{words}" {outcome.finding.explanation}')
            )
    return Replied(outcome, [given for part in parts for given in part.given])
