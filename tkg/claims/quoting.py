"""Whether a value that a model quoted from a text is what the text asserts."""

import re

from tkg.language.span import Span
from tkg.linking.reader import Reader

_DOUBTING = (
    *("not", "no", "nope", "or", "unsure", "refusal", "doubt", "against", "cutoff", "former", "modifier", "otherwise"),
    *("before", "after", "predecessor", "successor", "succeed", "precede", "start", "end", "future"),
)
"""Kinds of word beside which a name may not be what is asserted."""
_PLAIN = ("mark", "filler", "be", "link", "it", "answer")


def only_asserts(reader: Reader, candidate: str, subject: str, value: str, question: str | None) -> bool:
    """Whether the text plainly gives this value: a name can be quoted from "not Alice", too."""
    spans = [span for sentence in reader.sentences(candidate) for span in sentence.spans]
    subjects = set(reader.names.find(subject))
    rest = [span for span in spans if not (quotes(span.text, subject) or subjects.intersection(span.entities))]
    if any(span.has(*_DOUBTING) for span in rest) or sum(span.is_name for span in rest) > 1:
        return False

    def is_harmless(span: Span) -> bool:
        if span.is_name:
            return False
        # A claim is here because of its unread words. An answer needs none but the question's.
        return question is None or span.has(*_PLAIN) or quotes(span.text, question)

    return all(quotes(span.text, value) or is_harmless(span) for span in rest)


def quotes(words: str, text: str) -> bool:
    pattern = r"\s+".join(map(re.escape, words.split()))
    return bool(pattern and re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE))
