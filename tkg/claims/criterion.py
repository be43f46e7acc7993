"""A rubric criterion without its instruction: "Should not say that X is PM" is "X is PM", denied."""

from typing import NamedTuple

from tkg.language.clauses import Reader, Sentence
from tkg.language.span import first_with

_INSTRUCTION = ("directive", "avoid", "omit", "not", "aux", "filler", "it", "mark", "link", "no")


class Demand(NamedTuple):
    sentences: list[Sentence]
    is_denial: bool
    is_style: bool


def read_criterion(reader: Reader, text: str, points: float) -> Demand:
    """A criterion with negative points describes a fault, so it demands the opposite."""
    sentences = reader.sentences(text)
    if not sentences:
        return Demand([], False, False)
    spans = sentences[0].spans
    start = next((at for at, span in enumerate(spans) if not span.has(*_INSTRUCTION)), len(spans))
    start -= start == len(spans) and spans[-1].has("yes", "nope")  # "Answers no."
    lead = spans[:start] if first_with(spans[:start], "directive", "avoid", "omit") else []
    reversals = sum(span.has("not", "avoid", "omit", "no") for span in lead) + (points < 0)
    demanded = [Sentence(spans[len(lead) :]), *sentences[1:]]
    names = [span for sentence in demanded for span in sentence.spans if span.is_name]
    is_style = any(sentence.has("style") for sentence in sentences) and not any(
        name.entities or " " in name.word for name in names
    )
    return Demand([sentence for sentence in demanded if sentence.spans], reversals % 2 == 1, is_style)
