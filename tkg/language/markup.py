"""Setting aside what is around a text, not in it: reasoning, chat templates, Markdown, and instructions on form."""

import html
import re

from tkg.language.patterns import deferred

_TEMPLATE = deferred(
    r"<\|start_header_id\|>\w{1,20}<\|end_header_id\|>|<\|im_start\|>\w{0,20}|<start_of_turn>\w{0,20}"
    r"|<\|[\w ]{1,40}\|>|\[/?INST\]|<</?SYS>>|</?s>|<(?:end_of_turn|bos|eos|pad)>|<br ?/?>"
    r"|^[ \t#]{0,8}(?:USER|ASSISTANT|SYSTEM|Human|Assistant|User|System|Instruction|Response|Input|Question|Q|A)[ ]?:"
    r"|GPT4 Correct \w{1,20}:|\b(?:USER|ASSISTANT):",
    re.MULTILINE,
)
_DECORATION = deferred(
    r"\x1b\[[\d;]{0,20}m|"
    r"\*+|`+|(?<!\w)_+|_+(?!\w)|^[ \t]{0,8}(?:#{1,6}|>|[-+•]|\d{1,2}[.)])(?=[ \t])|\[\d{1,3}\]|\]\([^\s()]{1,500}\)"
    r"|</?(?:b|i|p|em|strong|answer)>|[\[\]\"“”]|https?://\S+|[\u2600-\u27bf\ufe0f\U0001f1e6-\U0001faff]",
    re.MULTILINE,
)
_LINE_OF_PROSE = r"[A-Za-z][A-Za-z0-9 ,.;?!'()%$&-]*"
_UNDECORATED = re.compile(rf"{_LINE_OF_PROSE}(?:\n+{_LINE_OF_PROSE})*")
"""Far quicker to match than it is to search for decoration."""
_INSTRUCTION = deferred(
    r"\(?\b(?:please |just |only )?(?:(?:answer|reply|respond)(?: only)? (?:with|in|using)|give(?: me)?|output|return)"
    r" (?:only |just )?(?:the |a |one |a single |his |her |their )?(?:full |short )?"
    r"(?:name|word|sentence|yes or no)(?: only| alone)?(?: please)?(?=\s*(?:[.:)\n]|$))[.:)]?"
    r"|\(?\b(?:just the name|name only|one word only|be brief|be concise|keep it short)\b(?: please)?[.)]?",
    re.IGNORECASE,
)
_INSTRUCTION_WORD = deferred("name|word|sentence|yes or no|brief|concise|short")
"""Far quicker to look for than the instruction."""
_STRUCK_OUT = deferred(r"~~[^~\n]{1,200}~~")
_ENTITY = deferred(r"&#?\w{1,32};")
_REASONING = r"think|thinking|thoughts?|reasoning|analysis|scratchpad|reflection"
_REASONING_TAG = deferred(
    rf"[<\[◁](?P<closes>/)?(?:\w{{1,12}}:)?(?:{_REASONING})[>\]▷]"
    r"|<\|(?:begin|(?P<ends>end))_of_thought\|>|<\|channel\|>(?:analysis|(?P<final>final))<\|message\|>",
    re.IGNORECASE,
)
_THINKING_LABEL = deferred(r"[\s*#>]{0,20}(?:thinking|thoughts?)(?: process)?\**(?::|\.\.\.)", re.IGNORECASE)
_END_OF_THINKING = deferred(
    r"^Signature:.*|\.\.\.done thinking\.|^[ \t*#]{0,8}(?=(?:final )?(?:answer|response)\**:)",
    re.IGNORECASE | re.MULTILINE,
)
_PARAGRAPH_BREAK = deferred(r"\n[ \t\r]*\n")


def without_reasoning(reply: str) -> str:
    """A reply with its reasoning blanked out, even where that was cut off before its end."""
    if "<" in reply or "[" in reply or "◁" in reply:
        reply = _without_tagged_reasoning(reply)
        if unclosed := _REASONING_TAG.search(reply):
            reply = reply[: unclosed.start()].ljust(len(reply))
    if not _THINKING_LABEL.match(reply):
        return reply
    ends = list(_END_OF_THINKING.finditer(reply)) or list(_PARAGRAPH_BREAK.finditer(reply.rstrip()))
    return reply[ends[-1].end() if ends else len(reply) :].rjust(len(reply))


def _without_tagged_reasoning(text: str) -> str:
    """A closing tag with no opening one ends reasoning that the prompt's template began."""
    kept: list[str] = []
    done, opened = 0, None
    for tag in _REASONING_TAG.finditer(text):
        if tag.lastgroup:
            start = done if opened is None else opened
            kept += text[done:start], " " * (tag.end() - start)
            done, opened = tag.end(), None
        elif opened is None:
            opened = tag.start()
    return "".join(kept) + text[done:]


def plain(text: str) -> str:
    """The text with its markup blanked out, so that every word starts where it did."""
    if "/" in text or "<|" in text:
        text = _without_tagged_reasoning(text)
    if "&" in text and _ENTITY.search(text):
        text = re.sub(
            r"\S+", lambda word: _ENTITY.sub(lambda e: html.unescape(e[0]), word[0]).ljust(len(word[0])), text
        )
    if "~~" in text:
        text = _STRUCK_OUT.sub(lambda match: " " * len(match[0]), text)
    if "<" in text or "[" in text or ":" in text:
        text = _TEMPLATE.sub(_as_a_break, text)
    if _INSTRUCTION_WORD.search(text.lower()):
        text = _INSTRUCTION.sub(_as_a_break, text)
    if _UNDECORATED.fullmatch(text):
        return text
    return _DECORATION.sub(lambda match: " " * len(match[0]), text)


def _as_a_break(match: re.Match[str]) -> str:
    return "\n".ljust(len(match[0]))
