"""The question in a few-shot prompt."""

import re

_QUESTION = re.compile(r"^[ \t]*(?:Q|Question|Problem|Input|Query)(?: ?\d{1,3})?:[ \t]*", re.MULTILINE)
_OPEN_ANSWER = re.compile(r"\n[ \t]*(A|Answer|Output|Response):\s*\Z")
# A question that leans on the one before it is a turn of a conversation, and those before it are no examples.
_LEANS_BACK = re.compile(
    r"^\W*(and|but|so|what about|how about)\b|\b(then|that|the time|the same|he|she|they|his|her|their|there)\b", re.I
)


def without_examples(prompt: str) -> str:
    """The instructions and the last question, without the answered ones between them."""
    cue = _OPEN_ANSWER.search(prompt[-200:])
    body = prompt[: -len(cue[0])] if cue else prompt
    answers = list(re.finditer(rf"^[ \t]*(?:{cue[1] if cue else 'A|Answer'}):\s*\S.*", body, re.MULTILINE))
    if not answers:
        return prompt
    first, rest = _QUESTION.search(body, 0, answers[0].start()), body[answers[-1].end() :]
    last, unlabelled = _QUESTION.search(rest), rest.partition("\n\n")[2] if cue else ""
    question = rest[last.end() :] if last else unlabelled
    if not question.strip() or _LEANS_BACK.search(question.strip().partition("\n")[0]):
        return prompt
    instructions = body[: first.start()] if first else body[: answers[0].start()].rpartition("\n\n")[0]
    return f"{instructions.strip()}\n\n{question.strip()}".strip()
