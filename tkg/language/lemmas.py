"""The dictionary form of a word."""

from functools import lru_cache

_WORDS_KEPT = 16384
_LISTS_KEPT = 32
# The dictionary lists these as words of their own. As verbs, which is how they matter here, they are past forms.
_ALSO_PAST = {"left": "leave", "won": "win", "born": "bear", "fell": "fall", "shot": "shoot", "felt": "feel"}


@lru_cache(_WORDS_KEPT)
def lemma(word: str) -> str:
    """Of a folded word: "went" gives "go", and "studies" "study". An unknown word is its own lemma."""
    if word in _ALSO_PAST or not word.isalpha():
        return _ALSO_PAST.get(word, word)
    from simplemma import lemmatize  # its dictionary takes a tenth of a second to load

    return lemmatize(word, lang="en").lower()


def is_form_of(word: str, lemmas: frozenset[str]) -> bool:
    """For lemmas whose forms all begin as they do, or are listed too. Most words then need no dictionary."""
    return word.startswith(_beginnings(lemmas)) and lemma(word) in lemmas


@lru_cache(_LISTS_KEPT)
def _beginnings(lemmas: frozenset[str]) -> tuple[str, ...]:
    return tuple(each[:-1] if each.endswith(("e", "y")) and len(each) > 3 else each for each in lemmas)


def is_common_word(word: str) -> bool:
    """Whether the dictionary has the folded word, and without a capital."""
    from simplemma import is_known, lemmatize

    return is_known(word, lang="en") and lemmatize(word, lang="en").islower()
