"""Whose words a message holds: its speaker's own, or code, documents, memories and examples that were put into it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tkg.language.patterns import deferred
from tkg.model.case import Message

_UNREAD_ROLES = frozenset({"tool", "function", "ipython", "observation", "tool_result", "retriever", "documents"})
_FENCED = deferred(r"(```|~~~).*?(?:\1|\Z)", re.DOTALL)
_INLINE_CODE = deferred(r"`[^`\n]{0,200}[=(_{;][^`\n]{0,200}`")
_BROUGHT = (
    r"(?:doc(?:ument)?|source|passage|snippet|excerpt|chunk|article|result|reference|example|attachment|file|output"
    r"|observation|knowledge(?:[ _-]base)?|memor(?:y|ie)|context|background|evidence|information|fact|note|response)s?"
)
_KIND = r"(?:(?:retrieved|relevant|search|web|user|saved|stored|known|tool|function|long[ -]term|worked|top)[ _-]){0,3}"
_TAG = deferred(rf"<({_KIND}{_BROUGHT})(?:[ _-]?\d+)?(?:\s[^<>]{{0,300}})?>", re.IGNORECASE)

_HEADING = deferred(
    rf"^[ \t]*(?:(?:#+|\*\*|\[)[ \t]*{_KIND}{_BROUGHT}[^\n:\]]{{0,30}}(?:[:\]]|$)"
    rf"|{_KIND}{_BROUGHT}(?: \[?\d+\]?| about [^\n:]{{1,30}}| for [^\n:]{{1,80}}| \([^\n)]{{1,80}}\))?:"
    rf"|[^\n]{{0,80}}\b(?:following|these|this|here (?:is|are)(?: some| the)?) {_KIND}{_BROUGHT}\b[^\n:]{{0,80}}[:.]$"
    rf"|{_KIND}{_BROUGHT}(?: \w+)? (?:is|are) below\b)",
    re.IGNORECASE | re.MULTILINE,
)
_OWN_AGAIN = deferred(
    r"^[ \t#*]*(?:user(?:'s)? )?(?:question|query|q|task|instructions?|user|human)\b[ *]*(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)
_MAY_BE_OWN = deferred(r"\W*(?:context|background|note|fact|information|reference)s?\W*", re.IGNORECASE)
_BLOCK_QUOTE = deferred(r"^>[^\n]*|\"\"\".*?\"\"\"", re.MULTILINE | re.DOTALL)
_EXAMPLE_QUESTION = deferred(r"^[ \t]*(?:Q|Question|Input)(?: ?\d+)?:", re.MULTILINE)
_EXAMPLE_ANSWER = deferred(r"^[ \t]*(?:A|Answer|Output)(?: ?\d+)?:[ \t]*\S|\? +(?:A|Answer): *\S", re.MULTILINE)


class Brought(NamedTuple):
    """A stretch of a message that its speaker did not write."""

    start: int
    stop: int
    may_be_own: bool = False
    """Under "Context:" or "Note:", people also set a scene of their own."""


class Voices(NamedTuple):
    text: str
    """With what is not read at all blanked out, so that every offset stays as it was."""
    brought: list[Brought]
    """In order, and not overlapping."""

    def brought_at(self, offset: int) -> Brought | None:
        at = bisect_right(self.brought, offset, key=lambda each: each.start) - 1
        return self.brought[at] if at >= 0 and offset < self.brought[at].stop else None


def is_unread(message: Message) -> bool:
    return message.role in _UNREAD_ROLES or message.speaker in ("example_user", "example_assistant")


def voices_in(message: Message) -> Voices:
    text = "" if is_unread(message) else message.content
    if "`" in text or "~~~" in text:
        without_code = _INLINE_CODE.sub(_blank, _FENCED.sub(_blank, text))
        text = without_code if without_code.strip() else text
    if message.role not in ("user", "system") or not any(mark in text for mark in ":<>\n"):
        return Voices(text, [])
    text = _without_examples(text)
    quotes = (Brought(*match.span()) for match in _BLOCK_QUOTE.finditer(text))
    brought: list[Brought] = []
    for each in sorted([*_tagged(text), *quotes, *_headed(text)]):
        if brought and each.start < brought[-1].stop:
            last = brought.pop()
            each = Brought(last.start, max(last.stop, each.stop), last.may_be_own and each.may_be_own)
        brought.append(each)
    return Voices(text, brought)


def own_words(text: str) -> str:
    """A user's message with all else blanked out."""
    voices = voices_in(Message.model_construct(role="user", content=text, speaker=None))
    characters = list(voices.text)
    for start, stop, _ in voices.brought:
        characters[start:stop] = "\n".ljust(stop - start)[: stop - start]
    return "".join(characters)


def _blank(match: re.Match[str]) -> str:
    return "\n".ljust(len(match[0]))


def _without_examples(text: str) -> str:
    """Questions that come with their answers show the form; only the last one is asked."""
    starts = [match.start() for match in _EXAMPLE_QUESTION.finditer(text)]
    if len(starts) < 2 or not _EXAMPLE_ANSWER.search(text, starts[0], starts[-1]):
        return text
    return text[: starts[0]] + "\n".rjust(starts[-1] - starts[0]) + text[starts[-1] :]


def _tagged(text: str) -> Iterator[Brought]:
    at = 0
    while opening := _TAG.search(text, at):
        closing = f"</{opening[0][1:].split()[0].rstrip('>')}>"
        stop = text.find(closing, opening.end())
        at = len(text) if stop < 0 else stop + len(closing)
        yield Brought(opening.start(), at)


def _headed(text: str) -> Iterator[Brought]:
    """A heading holds until the question's label. With none, a list ends at a blank line and documents at the last."""
    at, last_gap = 0, text.rstrip().rfind("\n\n")
    labels = [label.start() for label in _OWN_AGAIN.finditer(text)]
    while heading := _HEADING.search(text, at):
        body = next((i for i in range(heading.end(), len(text)) if not text[i].isspace()), len(text))
        gap = text.find("\n\n", body) if text[body : body + 1] in "-*•" else last_gap
        label = bisect_left(labels, body)
        at = labels[label] if label < len(labels) else gap if gap >= body else len(text)
        yield Brought(heading.start(), at, bool(_MAY_BE_OWN.fullmatch(heading[0])))
        at = max(at, heading.end())
