"""The parts of speech that a word may be, each at a cost. For an unknown word, its ending is all there is to go on."""

from collections.abc import Sequence

from tkg.graph.countries import other_names
from tkg.language.lemmas import lemma
from tkg.language.span import KINDS, Span

Classes = tuple[tuple[str, int], ...]

_IN_A_PHRASE = ("ordinal", "current", "former", "acting", "modifier", "fiction")
_OF_A_CLAUSE = ("not", "no", "or", "doubt", "unsure", "otherwise", "why", "refusal", "contrast")
_PASSED_OVER = ("filler", "time", "back", "inside", "reality", "ask", "immediately", "correction", "mark", "ellipsis")
_NOUNS = ("post", "era", "predecessor", "successor", "date", "answer", "period", *KINDS)
_DEGREES = frozenset({"most", "least", "best", "worst", "more", "less", "last", "other", "another"})

_NAME: Classes = (("NAME", 0), ("WORD", 1))
_OF_A_PEOPLE: Classes = (("NAME", 3), ("WORD", 0))
_BASE_FORM: Classes = (("NOUN", 0), ("WORD", 0), ("BASE_VERB", 0))
_S_FORM: Classes = (("NOUN", 0), ("WORD", 2), ("VERB", 1))
_ING_FORM: Classes = (("NOUN", 2), ("WORD", 2), ("PARTICIPLE", 1))
_ED_FORM: Classes = (("WORD", 3), ("PARTICIPLE", 0))
_BY_WORD: dict[str, Classes] = {
    **dict.fromkeys(("the", "your", "no"), (("ARTICLE", 0),)),
    **dict.fromkeys(("a", "an", "my", "our"), (("ARTICLE", 0), ("A", 0))),
    **dict.fromkeys(("in", "at", "for"), (("JOINT", 1), ("PREPOSITION", 0))),
    **dict.fromkeys(("what", "whose"), (("WHICH", 0), ("PRONOUN", 1))),
    "how": (("PRONOUN", 0),),
    **dict.fromkeys(("who", "whom", "where"), (("PRONOUN", 0), ("RELATIVE", 0))),
    "which": (("WHICH", 0), ("PRONOUN", 1), ("RELATIVE", 0)),
    **dict.fromkeys(("as", "into", "out", "up", "off", "down", "under", "through"), (("PREPOSITION", 0),)),
    **dict.fromkeys(("his", "their"), (("ARTICLE", 0),)),
    **dict.fromkeys(("her", "this"), (("ARTICLE", 0), ("PRONOUN", 0))),
    **dict.fromkeys(("do", "does", "did"), (("DO", 0), ("BASE_VERB", 2), ("VERB", 2))),
    **dict.fromkeys(("will", "would"), (("DO", 0),)),
    "of": (("JOINT", 0), ("PREPOSITION", 2)),
    "that": (("RELATIVE", 0), ("PRONOUN", 1), ("ARTICLE", 1)),
    ",": (("COMMA", 0),),
    "(": (("OPEN", 0),),
    ")": (("CLOSE", 0),),
}


def is_operator(span: Span) -> bool:
    """Whether the word denies, ranks, orders or supposes. No likeness of meaning may stand in for one."""
    is_superlative = span.word.endswith("est") and span.has("unread") and lemma(span.word) != span.word
    return is_superlative or span.word in _DEGREES or span.has(*_IN_A_PHRASE, *_OF_A_CLAUSE)


def classes_of(spans: Sequence[Span], at: int) -> Classes:
    """Empty for a word that the grammar passes over."""
    span = spans[at]
    if span.is_name:
        return _OF_A_PEOPLE if span.word in other_names().demonyms else _NAME
    if span.has("link", "during") and at + 1 < len(spans) and spans[at + 1].time:
        return ()
    if span.word in _BY_WORD and not span.has("back", "succeed"):
        return _BY_WORD[span.word]
    if span.has("unread"):
        return _by_ending(span.word)
    if span.has("role"):
        return _of_a_relation(span)
    return _of_a_listed_word(span)


def _by_ending(word: str) -> Classes:
    if word.endswith("ing"):
        return _ING_FORM
    if word.endswith("ed") and not word.endswith("eed"):
        return _ED_FORM
    if word.endswith("s") and not word.endswith(("ss", "us")):
        return _S_FORM
    is_irregular_past = len(word) < 9 and not word.endswith(("est", "er", "men")) and lemma(word) != word
    return (("NOUN", 2), ("WORD", 2), ("PARTICIPLE", 0)) if is_irregular_past else _BASE_FORM


def _of_a_relation(span: Span) -> Classes:
    """A relation's words may be a noun that ends in its own joint ("capital of"), or a predicate ("in charge")."""
    first, _, last = span.word.rpartition(" ")
    found = _verb_classes(span)
    if last == "of" and first:
        return (("NOUN_OF", 0), ("PARTICIPLE", 1), *found)
    if span.has("era") or any(wording.form == "noun" for wording in span.wordings):
        return (("NOUN", 0), ("WORD", 0), *found, *((("AKA", 0),) if span.has("aka") else ()))
    return (*(found or (("PARTICIPLE", 0),)), ("WORD", 3), ("NOUN", 4), *((("AKA", 0),) if span.has("aka") else ()))


def _of_a_listed_word(span: Span) -> Classes:
    if span.has("possessive") and not span.has("be"):
        return (("POSSESSIVE", 0),)
    if span.has("who", "what", "where", "when", "he", "nobody", "someone", "i"):
        return (("PRONOUN", 0),)
    if span.has("be", "aux"):
        return (("BE" if span.has("be") else "HAVE", 0), *((("ARTICLE", 0),) if span.word == "its" else ()))
    if span.has("it", "there"):
        return (("ARTICLE" if span.word == "its" else "PRONOUN", 0),)
    if span.has("aka"):
        return (("AKA", 0), ("PARTICIPLE", 0))
    if span.has(*_IN_A_PHRASE):
        return (("WORD", 0), ("NOUN", 2))
    if span.has("link", "beside", "before", "after", "during"):
        return (("PREPOSITION", 0),)
    if span.has(*_OF_A_CLAUSE):
        return (("OPERATOR", 0),)
    if span.has("and"):
        return (("AND", 0),)
    if span.has(*_NOUNS):
        return (("NOUN", 0), ("WORD", 0), *(_verb_classes(span) or (("BASE_VERB", 1),)))
    if span.has(*_PASSED_OVER):
        return ()
    if span.has("start", "end", "succeed", "precede", "come", "hold"):
        return _verb_classes(span) or (("PARTICIPLE", 0), ("BASE_VERB", 0))
    return _by_ending(span.word.partition(" ")[0])


def _verb_classes(span: Span) -> Classes:
    forms = {"BASE_VERB": ("verb",), "VERB": ("verb_s",), "PARTICIPLE": ("verb_ed", "participle", "verb_ing")}
    return tuple((name, 0) for name, cues in forms.items() if span.has(*cues))
