"""A rubric criterion without its instruction: "Should not say that X is PM" is "X is PM", denied."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tkg.language.lemmas import lemma
from tkg.language.lexicon import plain_words
from tkg.language.sentences import Sentence
from tkg.language.span import Span, first_with, words_in
from tkg.linking.reader import Reader
from tkg.model.finding import Undecided

_INSTRUCTION = ("directive", "avoid", "omit", "not", "aux", "be", "filler", "it", "mark", "link", "no")
_TAG = re.compile(r"\A(\s*\[[^\]]{1,40})\]")
_MINUS_POINTS = re.compile(
    r"[(\[]\s*(?:(?:points|score|weight):\s*)?[-−–]\d[\d.]*\s*(?:points?|pts?|marks?)?\s*[)\]]:?", re.I
)
_RULE = re.compile(r"\b(?:must|should|shall)", re.IGNORECASE)
_LONGEST_EXCEPTION = 4


class Demand(NamedTuple):
    sentences: list[Sentence]
    is_denial: bool
    is_style: bool
    gives_the_answer: bool = False
    """ "Names X" does; "Mentions X", and a heading such as "Factual Accuracy", may not."""

    @property
    def is_dated(self) -> bool:
        return any(sentence.has("time", "during") for sentence in self.sentences)

    @property
    def has_a_pronoun(self) -> bool:
        return any(sentence.has("he", "his") for sentence in self.sentences)

    @property
    def options(self) -> list[list[Sentence]]:
        """Its sentences with each one of "A, B or C" in turn."""
        first, *others = self.sentences or [Sentence([])]
        spans = first.spans
        joint = next((at for at, span in enumerate(spans) if span.word == "or" and 0 < at < len(spans) - 1), None)
        if joint is None or not spans[joint + 1].is_name:
            return [self.sentences]
        start = joint
        while (
            start
            and (spans[start - 1].is_name != spans[start].is_name)
            and (spans[start - 1].is_name or spans[start - 1].word in (",", "either"))
        ):
            start -= 1
        names = [span for span in spans[start : joint + 2] if span.is_name]
        return (
            [[Sentence([*spans[:start], name, *spans[joint + 2 :]]), *others] for name in names]
            if names[1:]
            else [self.sentences]
        )

    @property
    def date_words(self) -> set[str]:
        return words_in(span for sentence in self.sentences for span in sentence.times)


def read_criterion(reader: Reader, text: str, points: float) -> Demand:
    """A criterion with negative points, or with a penalty in its words, describes a fault and demands the opposite."""
    text, minuses = _MINUS_POINTS.subn(" ", text)
    if minuses and not _RULE.search(text):  # after "must not name X", they are the price of breaking the rule
        points = -1
    sentences = [each for each in reader.sentences(_TAG.sub(r"\1:", text)) if each.spans[0].word != "otherwise"]
    sentences = [each for each in sentences if not _is_a_heading(each)] or sentences
    if not sentences:
        return Demand([], False, False)
    lead, rest = _parted_from_lead(_without_alternative(sentences[0].spans))
    exception, rest = _parted_from_exception(lead, rest)
    rest, passive = _parted_from_passive(rest)
    rest, tail = _parted_from_tail(rest)
    is_fault = points < 0 or any(map(_is_penalty, (lead, passive, tail)))
    reversals = (
        is_fault + bool(exception) + sum(_reversals(part[_score_stop(part) :]) for part in (lead, passive, tail))
    )
    demanded = [sentence for sentence in (Sentence(list(rest)), *sentences[1:]) if sentence.spans]
    names = [span for sentence in demanded for span in sentence.spans if span.is_name]
    is_style = any(sentence.has("style") for sentence in sentences) and not any(
        name.entities or " " in name.word for name in names
    )
    if reversals and any(span.word in ("just", "only", "merely", "simply") for span in (*lead, *rest[:1])[1:]):
        raise Undecided("not_understood", "The criterion rules out giving no more than this, not giving it.")
    instruction = (*lead, *passive, *tail)
    in_passing = tuple(plain_words("in_passing"))
    is_in_passing = (
        not instruction or instruction[-1].word == "in" or any(s.word.startswith(in_passing) for s in instruction)
    )
    return Demand(demanded, reversals % 2 == 1, is_style, not is_in_passing)


def _scores(span: Span, *kinds: str) -> bool:
    """By default, any word of scoring or a number of points."""
    if span.entities or span.time:
        return False
    words = span.word.split()
    if not kinds:
        return all(_is_listed(w, "weight", "reward", "penalty") or (w.isdigit() and len(w) < 3) for w in words)
    return _scores(span) and not span.has("omit") and any(_is_listed(word, *kinds) for word in words)


def _is_listed(word: str, *kinds: str) -> bool:
    return any(word in plain_words(kind) for kind in kinds)


def _is_a_heading(sentence: Sentence) -> bool:
    return all(span.has("mark") or (_scores(span) and not _scores(span, "penalty")) for span in sentence.spans)


def _is_instruction(span: Span) -> bool:
    return span.has(*_INSTRUCTION) or _scores(span) or _tells(span)


def _tells(span: Span) -> bool:
    return not span.entities and not span.has("role") and set(map(lemma, span.word.split())) <= plain_words("telling")


def _without_alternative(spans: Sequence[Span]) -> Sequence[Span]:
    """Before "otherwise fail" or "and no one else"."""
    for at, span in enumerate(spans[1:], 1):
        if span.word == "otherwise" or (span.word == "else" and spans[at - 1].has("nobody", "mark")):
            stop = at - (span.word == "else")
            while stop > 1 and (spans[stop - 1].has("mark", "and") or _scores(spans[stop - 1])):
                stop -= 1
            return spans[:stop]
    return spans


def _parted_from_lead(spans: Sequence[Span]) -> tuple[Sequence[Span], Sequence[Span]]:
    start = next((at for at, span in enumerate(spans) if not _is_instruction(span)), len(spans))
    start -= start == len(spans) and spans[-1].has("yes", "nope")  # "Answers no."
    while start and spans[start - 1].is_name and not _scores(spans[start - 1], "penalty"):
        start -= 1  # a number that is the value
    lead = spans[:start]
    is_lead = first_with(lead, "directive", "avoid", "omit", "be") or any(
        _scores(span) or _tells(span) for span in lead
    )
    return (lead, spans[start:]) if is_lead else ((), spans)


def _parted_from_exception(lead: Sequence[Span], spans: Sequence[Span]) -> tuple[Sequence[Span], Sequence[Span]]:
    """ "Anyone but X", "a person other than X"."""
    stop = 0
    while stop < min(len(spans) - 1, _LONGEST_EXCEPTION) and _is_listed(spans[stop].word, "anyone", "except"):
        stop += 1
    excepts = first_with(spans[:stop], "beside", "contrast") or any(span.word == "apart" for span in spans[:stop])
    if spans and spans[0].word == "anyone but":
        return spans[:1], spans[1:]
    return (spans[:stop], spans[stop:]) if excepts and (lead or stop > 1) else ((), spans)


def _parted_from_passive(spans: Sequence[Span]) -> tuple[Sequence[Span], Sequence[Span]]:
    """ "X must not be named as PM" is "X as PM" and an instruction."""
    for at, span in enumerate(spans):
        is_passive = span.has("directive") and span.has("participle") and at > 0
        if is_passive and all(each.word == "as" or each.has("mark", "link") for each in spans[at + 1 : at + 2]):
            start = at
            while start > 1 and spans[start - 1].has("directive", "not", "be", "aux", "filler"):
                start -= 1
            if spans[start - 1].is_name:
                return [*spans[:start], *spans[at + 1 :]], spans[start : at + 1]
    return spans, ()


def _parted_from_tail(spans: Sequence[Span]) -> tuple[Sequence[Span], Sequence[Span]]:
    """ "… is incorrect", "… earns full marks"."""
    stop = len(spans)
    while stop > 1 and _is_instruction(spans[stop - 1]):
        stop -= 1
    return (spans[:stop], spans[stop:]) if any(map(_scores, spans[stop:])) else (spans, ())


def _score_stop(spans: Sequence[Span]) -> int:
    """Where the words on the score end: in "No credit if it does not name X", after "credit"."""
    for at, span in enumerate(spans):
        if span.word in ("if", "when", "for", "unless") and at:
            return at
    return max((at + 1 for at, span in enumerate(spans) if _scores(span, "reward", "penalty")), default=0)


def _is_penalty(spans: Sequence[Span]) -> bool:
    score = spans[: _score_stop(spans)]
    return any(_scores(span, "penalty") for span in score) != (_reversals(score) % 2 == 1)


def _reversals(spans: Sequence[Span]) -> int:
    return sum(span.has("not", "avoid", "omit", "no") or span.word == "unless" for span in spans)
