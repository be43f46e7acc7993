"""Multiple choice: the options that a question lists, and the letter that picks one."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from tkg.language.patterns import deferred

_LABEL = deferred(r"(?:^|(?<=\s))\**(?:\(([A-J])\)|\[([A-J])\]|([A-J])[.):])\**[ \t]+", re.IGNORECASE | re.MULTILINE)
_BEFORE_THE_OPTIONS = deferred(r"(?:\b(?:options|choices)\s*:)?[\s*-]*\Z", re.IGNORECASE)
_AFTER_AN_OPTION = deferred(r"[\s,;?*-]*(?:\bor\b)?[\s,;?*-]*\Z")
_LETTER = r"[\s*(\[\"'{$]*(?:\\boxed\{)?(?:\\text\{)?(?P<letter>[A-Ja-j])[*)\]\"'}$]*(?![\w'’])"
_ALONE = deferred(rf"\A{_LETTER}(?:[.:]|(?<=[)\]*])|(?=[ \t]*(?:[-–—,(]|is\b|$)))", re.MULTILINE)
_ANNOUNCED = deferred(
    rf"(?i:\b(?:(?:answer|option|choice)[\s*]*(?:(?:is|would be|was)[\s*]*:?|:|>)|option|choice"
    rf"|go with|choose|pick|it's|it is)){_LETTER}"
    r"(?![ \t]+(?!is\b|because\b|since\b|as\b)[a-z])"
)
_ANOTHER = deferred(rf"\s*(?:,|/|\bor\b|\band\b)+{_LETTER}(?!\s+[a-z])")
_REJECTED = deferred(r"\b(?:not|incorrect|wrong|false)\b|n't\b", re.IGNORECASE)
_ABOUT_THE_OTHERS = deferred(
    r"(?:none|neither|all|both)(?: of (?:the above|the others|these|them).*| [A-J]\b.*)?\.?", re.IGNORECASE
)
_LONGEST_REPLY = 20_000


class Choice(NamedTuple):
    text: str
    start: int
    end: int
    """Where the reply picks it."""

    @property
    def is_about_the_others(self) -> bool:
        return _ABOUT_THE_OTHERS.fullmatch(self.text) is not None

    @property
    def denies_the_others(self) -> bool:
        return self.is_about_the_others and self.text.lower().startswith(("none", "neither"))


class Options(NamedTuple):
    stem: str
    """The question without them."""
    texts: dict[str, str]

    def picked_by(self, reply: str) -> Choice | None:
        """None unless the reply picks one by its letter, and no other."""
        reply = reply[:_LONGEST_REPLY]
        if _ABOUT_THE_OTHERS.fullmatch(reply.strip()):
            return Choice(reply.strip(), len(reply) - len(reply.lstrip()), len(reply.rstrip()))
        found = [match for match in (_ALONE.match(reply), *_ANNOUNCED.finditer(reply)) if match]
        found = [each for each in found if not _REJECTED.search(_sentence_around(reply, each).partition(",")[0])]
        letters = {match["letter"].upper() for match in found}
        if len(letters) != 1 or any(_ANOTHER.match(reply, match.end()) for match in found):
            return None
        text = self.texts.get(letters.pop())
        rest = reply[found[0].end() :].strip(" .:)*-")
        names_another = any(
            other in rest.partition(".")[0][: len(other) + 12]
            for other in self.texts.values()
            if other not in (text or "")
        )
        return Choice(text, *found[0].span("letter")) if text and not names_another else None


def options_in(question: str) -> Options | None:
    labels: list[re.Match[str]] = []
    for label in _LABEL.finditer(question):
        letter = label[label.lastindex or 0].upper()
        if letter == "A":
            labels = [label]  # those of worked examples come first
        elif letter == ascii_uppercase[len(labels)]:
            labels.append(label)
    if len(labels) < 2 or not _is_set_apart(question, labels[0]):
        return None
    last_line = question.find("\n", labels[-1].end())
    stops = [*(label.start() for label in labels[1:]), len(question) if last_line < 0 else last_line]
    texts = [question[label.end() : stop][:300] for label, stop in zip(labels, stops, strict=True)]
    before = question[: labels[0].start()].rstrip()
    stem = before[:-40] + _BEFORE_THE_OPTIONS.sub("", before[-40:], count=1)
    return Options(
        stem, {ascii_uppercase[at]: _AFTER_AN_OPTION.sub("", text, count=1) for at, text in enumerate(texts)}
    )


def _is_set_apart(question: str, first: re.Match[str]) -> bool:
    """ "A. B. Vajpayee" is a name, and "A: …" after "Q: …" a turn."""
    before = question[: first.start()].rstrip(" \t*-")
    return bool(before.strip()) and (")" in first[0] or before.endswith(("\n", "?", ":")))


def _sentence_around(reply: str, match: re.Match[str]) -> str:
    start = max(reply.rfind(mark, 0, match.start()) for mark in ".\n") + 1
    return reply[start : match.end()] + re.split(r"[.\n]", reply[match.end() : match.end() + 40])[0]
