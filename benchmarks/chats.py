"""Questions on one long conversation."""

from datetime import date, timedelta
from random import Random
from statistics import median

import tkg
from benchmarks.measuring import Line, cpu_seconds, faster
from benchmarks.workspace import Workspace

_TURNS, _TURNS_A_DAY, _LATER_QUESTIONS = 600, 20, 10
_SPEAKERS = ("Ilsa", "Jon")
_DOINGS = (("paint", "painted"), ("repair", "repaired"), ("photograph", "photographed"), ("rent", "rented"))
_THINGS = ("boat", "barn", "piano", "tractor", "cabin", "bicycle", "lighthouse", "caravan")
_CHATTER = (
    "Wow, {hearer}, that sounds like a lot of work, but I bet it was worth it in the end!",
    "Life has been busy with the kids and the job, so a quiet evening with a book means a lot to me.",
    "What made you want to try it, and would you do it again?",
    "I have always loved being outdoors, because it clears my head and gives me new ideas.",
    "Thanks, your support really helps. It is good to have a friend who understands.",
)

Message = dict[str, str]


def _chat(random: Random, turns: int) -> tuple[list[Message], list[tuple[str, str]]]:
    """The messages, and a question with its answer for the one thing that is told each day."""
    told = random.sample([(doing, thing) for doing in _DOINGS for thing in _THINGS], len(_DOINGS) * len(_THINGS))
    messages, questions = [], []
    for turn in range(turns):
        speaker, hearer = _SPEAKERS[turn % 2], _SPEAKERS[1 - turn % 2]
        day = date(2023, 1, 9) + timedelta(weeks=turn // _TURNS_A_DAY)
        sentences = [each.format(hearer=hearer) for each in random.sample(_CHATTER, 2)]
        if turn % _TURNS_A_DAY == 0:
            (verb, past), thing = told.pop()
            sentences[0] = f"I {past} the {thing} yesterday."
            questions.append((f"When did {speaker} {verb} the {thing}?", (day - timedelta(1)).isoformat()))
        messages.append({"role": "user", "name": speaker, "content": " ".join(sentences), "timestamp": day.isoformat()})
    return messages, questions


def long_chats(space: Workspace) -> list[Line]:
    verifier, turns = tkg.Verifier(), max(_TURNS // space.shrink, 3 * _TURNS_A_DAY)

    def ask(messages: list[Message], question: str, answer: str) -> None:
        result = verifier.verify(messages=messages, question=question, answer=answer, asked_at="2024-06-01")
        if result.verdict != "pass":
            raise AssertionError(result.explanation)

    rounds = []
    for number in range(space.rounds + 1):
        messages, (first, last, *others) = _chat(Random(number), turns)
        grown = [*messages, {**messages[-1], "content": "See you soon."}]
        rounds.append(
            (
                cpu_seconds(ask, messages, *first),
                median(cpu_seconds(ask, messages, *each) for each in others[:_LATER_QUESTIONS]),
                cpu_seconds(ask, grown, *last),
            )
        )
    first_time, later_time, grown_time = map(median, zip(*rounds[1:], strict=True))
    return [
        faster(f"A later question on a chat of {turns} turns", later_time, "the first question", first_time, 20),
        faster("A question after one more turn", grown_time, "the first question", first_time),
    ]
