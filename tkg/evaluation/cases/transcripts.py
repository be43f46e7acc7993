"""Turns from a chat as people copy it: a speaker's name, a date stamp or both before each message.

A reply may hold lines such as `President: …` or `1 May 1997: …` too, so the first line sets the style of the rest.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from tkg.evaluation.cases.roles import role_named
from tkg.evaluation.cases.stamps import STAMP, has_day, read_stamps
from tkg.model import limits
from tkg.tables.dates import DateOrder

# With the marks that `\w` leaves out: separate accents, and the vowel signs of South and South-East Asia.
_IN_A_NAME = r"[\w.'’\u0300-\u036f\u0900-\u109f-]"
_NAME = rf"(?P<name>[^\W\d_]{_IN_A_NAME}{{0,30}}(?: {_IN_A_NAME}{{1,30}}){{0,3}}?|\+\d[\d ()-]{{6,20}})"
_WHEN = rf"[\[(]?(?P<stamp>{STAMP})[\])]?"
_COLON = r" ?[:：](?!//) ?"
_STARTS = [
    re.compile(pattern)
    for pattern in (
        rf"{_WHEN}(?: [-–—|]|[:,])? {_NAME}{_COLON}",  # WhatsApp, Telegram, logs
        rf"(?:{_WHEN} )?<{_NAME}> ",  # IRC
        rf"{_NAME},? (?:[-–—@] | )?{_WHEN}(?:{_COLON}|$)",  # Discord, Slack, Teams
        rf"{_WHEN}(?:{_COLON}| [-–—] |(?<=[\])]) |$)",
        rf"{_NAME}(?: said)?{_COLON}",
    )
]
_HEADING = re.compile(rf"(?:#{{1,4}} |(?=\*\*))\**{_NAME}\**$")
_DIVIDER = re.compile(r"[-–—=#*_ ]+")
_BOLD_LABEL = re.compile(r"(?:#{1,4} )?(\*\*|__)(.{1,80}?)\1")
_INVISIBLE = str.maketrans("\u202f\xa0\t", "   ", "\u200e\u200f\ufeff")
_LONGEST_LABEL = 160
_MODEL_VERSION = re.compile(r"[ -]\d.*| (?:Opus|Sonnet|Haiku)\b.*")
# These start a turn wherever they stand. Other words for a role, such as "Model", do so only if it has no label yet.
_PLAIN_ROLES = frozenset({"user", "human", "assistant", "ai", "system", "chatgpt"})
_SHORT_ROLES = {"you": "user", "me": "user", "q": "user", "question": "user", "a": "assistant", "answer": "assistant"}
_PARTS_OF_A_PROMPT = frozenset({"context", "question", "answer", "instruction", "instructions", "note", "task", "date"})


class _Start(NamedTuple):
    """A line that may begin a turn."""

    line: int
    name: str
    stamp: str
    text: str

    @property
    def role(self) -> str | None:
        return _SHORT_ROLES.get(self.name.lower()) or role_named(_MODEL_VERSION.sub("", self.name))

    @property
    def is_divider(self) -> bool:
        return not self.name and not self.text


def transcript_turns(text: str, order: DateOrder | None = None) -> list[dict[str, Any]]:
    """Nothing if the text is no transcript. Raises ValueError for a stamp that cannot be read."""
    lines = text.splitlines()
    first = next((number for number, line in enumerate(lines, 1) if line.strip()), None)
    if first is None or not opens_transcript(lines[first - 1]):
        return []
    found = [start for number, line in enumerate(lines, 1) if (start := _start(number, line))]
    starts = list(_turn_starts(found))
    if not _is_chat(starts):
        return []
    check_turns(sum(not start.is_divider for start in starts))
    stamped = [(start.line, start.stamp) for start in starts if start.stamp]
    stamps = dict(zip((line for line, _ in stamped), read_stamps(stamped, order), strict=True))
    turns, heading = [], None
    for start, end in zip(starts, [*(start.line - 1 for start in starts[1:]), len(lines)], strict=True):
        content = "\n".join([start.text, *lines[start.line : end]]).strip()
        heading = stamps[start.line] if start.is_divider else None if start.stamp else heading
        if content or not start.is_divider:
            known = {"timestamp": stamps.get(start.line, heading), "speaker": None if start.role else start.name}
            turns.append({"role": start.role or "user", "content": content} | {k: v for k, v in known.items() if v})
    return turns


def opens_transcript(line: str) -> bool:
    return _start(1, line) is not None


def check_turns(count: int) -> None:
    if count > limits.TURNS:
        raise ValueError(f"messages: there are over {limits.TURNS:,} turns; split the conversation.")


def _start(number: int, line: str) -> _Start | None:
    line = line.strip()
    head, rest = line[:_LONGEST_LABEL].translate(_INVISIBLE), line[_LONGEST_LABEL:]
    if (heading := _HEADING.match(head)) and (start := _Start(number, heading["name"], "", "")).role:
        return start
    if bold := _BOLD_LABEL.match(head):
        head = bold[2] + head[bold.end() :]
    if (rule := _DIVIDER.match(head)) and head.endswith(rule[0].strip()[:1] if head[0] != "#" else ""):
        head = head.strip("-–—=#*_ ")
    for found in filter(None, (pattern.match(head) for pattern in _STARTS)):
        parts = found.groupdict("")
        start = _Start(number, parts.get("name", ""), parts.get("stamp", ""), head[found.end() :] + rest)
        if _is_name(start.name) if start.name else has_day(start.stamp):
            return start
    return None


def _is_name(name: str) -> bool:
    """A handle may have small letters, and "Settle an argument" is no name."""
    words = name.split()
    return len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower())


def _is_chat(starts: list[_Start]) -> bool:
    """One label, as in "France, 1 May 1997: …", or the headings of a prompt, may be part of a single message."""
    if starts[0].role or not starts[0].name or ":" in starts[0].stamp:
        return True
    return len(starts) > 1 and _PARTS_OF_A_PROMPT.isdisjoint(start.name.lower() for start in starts)


def _turn_starts(found: list[_Start]) -> Iterator[_Start]:
    opening = next((start for start in found if not start.is_divider), found[0])
    uses = Counter(start.name for start in found)
    roles = {start.role for start in found if start.name.lower() not in _SHORT_ROLES or opening.role}
    has_people = not {"user", "assistant"} <= roles
    labels: dict[str, str | None] = {}
    last = found[0]
    for start in found:
        if start is found[0] or start is opening or (start.name and start.stamp and opening.stamp):
            begins = True
        elif not start.name:
            begins = not found[0].name and (start.is_divider or not opening.name)
        elif start.name in labels or start.name.lower() in _PLAIN_ROLES:
            begins = True
        elif start.role:
            is_short = start.name.lower() in _SHORT_ROLES and not opening.role and start.role == "assistant"
            begins = start.role not in labels.values() and not is_short
        else:
            is_expected = last.role != "assistant" or uses[start.name] > 1 or None not in labels.values()
            begins = has_people and is_expected and not opening.stamp and not start.name[0].islower()
            begins &= opening.role in (None, "assistant", "system") or opening.name.lower() in ("me", "you")
            begins |= not opening.role and not opening.stamp and opening.name.islower() and start.name.islower()
        if begins:
            labels[start.name], last = start.role, start
            yield start
