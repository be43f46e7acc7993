"""Setting aside what is around a text rather than in it: chat templates, Markdown, and instructions on form."""

import re

_TEMPLATE = re.compile(
    r"<\|start_header_id\|>\w{1,20}<\|end_header_id\|>|<\|im_start\|>\w{0,20}|<start_of_turn>\w{0,20}"
    r"|<\|[\w ]{1,40}\|>|\[/?INST\]|<</?SYS>>|</?s>|<(?:end_of_turn|bos|eos|pad)>|<br ?/?>"
    r"|^[ \t#]{0,8}(?:USER|ASSISTANT|SYSTEM|Human|Assistant|User|System|Instruction|Response|Input|Question|Q|A)[ ]?:"
    r"|GPT4 Correct \w{1,20}:|\b(?:USER|ASSISTANT):",
    re.MULTILINE,
)
_DECORATION = re.compile(
    r"\*+|`+|(?<!\w)_+|_+(?!\w)|^[ \t]{0,8}(?:#{1,6}|>|[-+•]|\d{1,2}[.)])(?=[ \t])|\[\d{1,3}\]|\]\([^\s()]{1,500}\)"
    r"|</?(?:b|i|p|em|strong|answer)>|[\[\]\"“”]|https?://\S+|[\u2600-\u27bf\ufe0f\U0001f1e6-\U0001faff]",
    re.MULTILINE,
)
_INSTRUCTION = re.compile(
    r"\(?\b(?:please |just |only )?(?:(?:answer|reply|respond)(?: only)? (?:with|in|using)|give(?: me)?|output|return)"
    r" (?:only |just )?(?:the |a |one |a single |his |her |their )?(?:full |short )?"
    r"(?:name|word|sentence|yes or no)(?: only| alone)?(?: please)?(?=\s*(?:[.:)\n]|$))[.:)]?"
    r"|\(?\b(?:just the name|name only|one word only|be brief|be concise|keep it short)\b(?: please)?[.)]?",
    re.IGNORECASE,
)
_INSTRUCTION_WORD = re.compile("name|word|sentence|yes or no|brief|concise|short")
"""Far quicker to look for than the instruction."""
_STRUCK_OUT = re.compile(r"~~[^~\n]{1,200}~~")
_REASONING_END = re.compile(r"</think(?:ing)?>")


def plain(text: str) -> str:
    """The text with its markup blanked out, so that every offset stays as it was."""
    if "</think" in text and (ends := list(_REASONING_END.finditer(text))):
        text = " " * ends[-1].end() + text[ends[-1].end() :]
    if "~~" in text:
        text = _STRUCK_OUT.sub(lambda match: " " * len(match[0]), text)
    if "<" in text or "[" in text or ":" in text:
        text = _TEMPLATE.sub(_as_a_break, text)
    if _INSTRUCTION_WORD.search(text.lower()):
        text = _INSTRUCTION.sub(_as_a_break, text)
    return _DECORATION.sub(lambda match: " " * len(match[0]), text)


def _as_a_break(match: re.Match[str]) -> str:
    return "\n".ljust(len(match[0]))
