"""What the guards ask about a neighbouring word."""

from collections.abc import Sequence

from tkg.language.times.lexicon import NEIGHBOURS, touches, word_at
from tkg.language.tokens import Token

CUES = NEIGHBOURS["cues"]
WEAK_CUES = NEIGHBOURS["weak_cues"] | CUES
FUNCTION_WORDS = NEIGHBOURS["function_words"] | WEAK_CUES
MEASURES = NEIGHBOURS["measures"]
COUNTED = NEIGHBOURS["counted"]
LABELS = NEIGHBOURS["labels"]
OWNERS = NEIGHBOURS["owners"]
SIGNS = frozenset("$£€¥₹#№+@=_\\")
SENTENCE_MARKS = frozenset({"", ".", "?", "!", ":", "\n", '"', "*", "-", "("})

Tokens = Sequence[Token]


def is_capitalised(tokens: Tokens, index: int) -> bool:
    return 0 <= index < len(tokens) and tokens[index].text[0].isupper()


def is_name_word(tokens: Tokens, index: int) -> bool:
    return is_capitalised(tokens, index) and tokens[index].word not in FUNCTION_WORDS


def is_mid_sentence_name(tokens: Tokens, index: int) -> bool:
    return is_name_word(tokens, index) and word_at(tokens, index - 1) not in SENTENCE_MARKS


def no_noun_at(tokens: Tokens, stop: int) -> bool:
    """Whether no noun can follow, as one does in "the 47th Parliament"."""
    following = word_at(tokens, stop)
    if following in ("-", "'") and touches(tokens, stop) and touches(tokens, stop + 1):
        return not tokens[stop + 1].word.isalpha()
    return not following.isalnum() or following in FUNCTION_WORDS


def measure_at(tokens: Tokens, stop: int) -> bool:
    following = word_at(tokens, stop)
    if following == "-" and touches(tokens, stop):
        following = word_at(tokens, stop + 1)
    return following in MEASURES
