"""The tense of a clause, told from its verbs. The words are in `words/tense.toml`."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from tkg.language.tokens import Token

Tense = Literal["past", "present", "future"]
_Form = Literal["past", "present", "future", "perfect", "conditional"]

_WORDS = {
    name: frozenset(words)
    for name, words in tomllib.loads((Path(__file__).parent / "words" / "tense.toml").read_text("utf-8")).items()
}
_VERBS = frozenset().union(
    *(_WORDS[name] for name in ("past", "unchanging", "present", "future", "have", "plans", "conditional"))
)
_CLIPPED = frozenset({"s", "d", "m", "re", "ve", "ll"})
_SENTENCE_ENDS = frozenset(".?!;\n")
_REACH = 4  # words from an auxiliary to its verb

_AS_TENSE: dict[_Form, Tense] = {
    "past": "past", "present": "present", "future": "future", "perfect": "present", "conditional": "present",
}  # fmt: skip
_AS_DIRECTION: dict[_Form, Tense] = {**_AS_TENSE, "perfect": "past", "conditional": "future"}


def tense_of(tokens: Sequence[Token]) -> Tense | None:
    """The tense of the first verb, or None without one. Openers such as "do you know" give way to what follows."""
    opener: Tense | None = None
    for index, form in _verbs(tokens):
        if not _is_opener(tokens, index):
            return _AS_TENSE[form]
        opener = opener or _AS_TENSE[form]
    return opener


def direction_of(tokens: Sequence[Token]) -> Tense | None:
    """Which way the first verb points: "have been" looks back, and "would" ahead."""
    return next((_AS_DIRECTION[form] for _, form in _verbs(tokens)), None)


def directions(tokens: Sequence[Token]) -> list[Tense]:
    """For each token, which way a bare date there points.

    The verb before it in its sentence decides, or else the first one after: "He said on Monday that he will go on
    Friday" points both ways.
    """
    return [
        "present" if _stands_apart(tokens, index, form) else _AS_DIRECTION[form]
        for index, form in enumerate(_governing_forms(tokens))
    ]


def _stands_apart(tokens: Sequence[Token], index: int, form: _Form) -> bool:
    """ "Would" does not place "the August 7 bombings", nor "has invited" the day that is named with it."""
    if form not in ("conditional", "perfect") or tokens[index].word not in _WORDS["months"]:
        return False
    before, is_a_day = _word(tokens, index - 1), any(_word(tokens, index + step).isdecimal() for step in (1, 2))
    return is_a_day and before in (("the",) if form == "conditional" else ("the", "on", "for"))


def _governing_forms(tokens: Sequence[Token]) -> list[_Form]:
    verbs = dict(_verbs(tokens))
    found: list[_Form] = []
    current: _Form | None = None
    for index, token in enumerate(tokens):
        if index in verbs:
            current = verbs[index]
        if current:
            found += [current] * (index + 1 - len(found))
        elif token.word == "and" and _word(tokens, index + 1) in ("i", "ive", "im", "we"):
            found += ["present"] * (index + 1 - len(found))  # the next verb is another clause's
        if token.word in _SENTENCE_ENDS and _ends_sentence(tokens, index):
            found += [_without_a_tensed_verb(tokens, len(found))] * (index + 1 - len(found))
            current = None
    return found + [_without_a_tensed_verb(tokens, len(found))] * (len(tokens) - len(found))


def _without_a_tensed_verb(tokens: Sequence[Token], start: int) -> _Form:
    """ "We leave" and "Come" look ahead."""
    first, second = _word(tokens, start), _word(tokens, start + 1)
    is_plain_verb = second.isalpha() and second not in _WORDS["unchanging"] and second not in _WORDS["openers"]
    return "future" if first in _WORDS["invitations"] or (first in ("i", "we") and is_plain_verb) else "present"


def _ends_sentence(tokens: Sequence[Token], index: int) -> bool:
    if tokens[index].word != "." or index + 1 == len(tokens):
        return True
    before, after = _word(tokens, index - 1), tokens[index + 1]
    is_abbreviation = before in _WORDS["abbreviations"] or (len(before) == 1 and before.isalpha())
    return not is_abbreviation and after.start > tokens[index].end and not after.word.isdecimal()


def _word(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].word if 0 <= index < len(tokens) else ""


def _is_opener(tokens: Sequence[Token], index: int) -> bool:
    return any(_word(tokens, at) in _WORDS["openers"] for at in range(index, index + 3))


def _verbs(tokens: Sequence[Token]) -> Iterator[tuple[int, _Form]]:
    for index, token in enumerate(tokens):
        word = token.word
        if (word in _VERBS or word in _CLIPPED or word.endswith("ed")) and (form := _form_at(tokens, index)):
            yield index, form


def _form_at(tokens: Sequence[Token], index: int) -> _Form | None:
    word, before = tokens[index].word, _word(tokens, index - 1)
    if word in _CLIPPED:
        return _clipped_form(tokens, index) if before == "'" else None
    if (
        before in _WORDS["determiners"]
        or (before == "-" and tokens[index - 1].end == tokens[index].start)
        or _is_name(tokens, index)
    ):
        return None
    if word == "won" and _word(tokens, index + 1) == "'":
        return "future"
    if word in _WORDS["future"]:
        return "future"
    if word in _WORDS["conditional"]:
        return "perfect" if _word(tokens, index + 1) == "have" else "conditional"
    if (word in _WORDS["plans"] or word in _WORDS["fixtures"]) and _word(tokens, index + 1) in ("to", "for"):
        return None if _auxiliary_before(tokens, index) else "future"
    if word in _WORDS["put_off"] and _word(tokens, index + 1) in ("to", "for", "until"):
        return "present"
    if _auxiliary_before(tokens, index):
        return None
    if word in _WORDS["unchanging"]:
        return "past" if before.isalpha() and before not in _WORDS["before_commands"] else None
    if word in _WORDS["have"] or word in _WORDS["present"]:
        return _present_form(tokens, index, can_be_perfect=word in _WORDS["have"])
    return "past" if _is_past(word) else None


def _clipped_form(tokens: Sequence[Token], index: int) -> _Form | None:
    word = tokens[index].word
    if word == "ll":
        return "future"
    if word == "d":
        return "past" if _participle_follows(tokens, index) else "conditional"
    if word == "s" and _word(tokens, index - 2) == "let":
        return "conditional"
    if word == "s" and _word(tokens, index - 2) not in _WORDS["pronouns"]:
        return None
    return _present_form(tokens, index, can_be_perfect=word == "ve" or _word(tokens, index + 1) == "been")


def _present_form(tokens: Sequence[Token], index: int, *, can_be_perfect: bool) -> _Form:
    for at in range(index + 1, index + _REACH):
        word = _word(tokens, at)
        if word == "gonna" or (word in _WORDS["planned"] and _word(tokens, at + 1) in ("to", "for", "on")):
            return "future"
    return "perfect" if can_be_perfect and _participle_follows(tokens, index) else "present"


def _participle_follows(tokens: Sequence[Token], index: int) -> bool:
    for at in range(index + 1, index + _REACH):
        word = _word(tokens, at)
        if word in _WORDS["determiners"] or word in ("to", "got"):
            return False
        if word in _WORDS["participles"] or _is_past(word):
            return True
    return False


def _auxiliary_before(tokens: Sequence[Token], index: int) -> bool:
    """Whether an earlier word has already given this verb its tense: "will be elected", "did he have"."""
    if tokens[index].word in _WORDS["always_finite"]:
        return False
    for at in range(index - 1, index - 1 - _REACH, -1):
        word = _word(tokens, at)
        if word in _WORDS["auxiliaries"]:
            return word != "s" or _word(tokens, at - 1) == "'"
        if word not in _WORDS["inside_verb_groups"] and not word.endswith("ly"):
            return False
    return False


def _is_past(word: str) -> bool:
    if word in _WORDS["past"]:
        return True
    return len(word) > 3 and word.endswith("ed") and not word.endswith("eed") and word not in _WORDS["not_past"]


def _is_name(tokens: Sequence[Token], index: int) -> bool:
    """ "United", "Will Smith" and "Theresa May". Headlines capitalise their verbs too, so auxiliaries are exempt."""
    token = tokens[index]
    if not token.text[0].isupper() or token.text.isupper() or token.word in _WORDS["always_finite"]:
        return False
    if index and tokens[index - 1].word not in _SENTENCE_ENDS and tokens[index - 1].word not in ('"', ":", "*"):
        return True
    if token.word != "will":
        return token.word == "may" or (token.word.endswith("ed") and _word(tokens, index + 1) not in _WORDS["objects"])
    verb = next((later.word for later in tokens[index + 1 : index + 4] if later.text.islower()), "")
    return verb in _WORDS["always_finite"] or _is_past(verb)
