"""Spans to sentences and clauses, with their tense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tkg.language.span import Span, first_with, text_of
from tkg.language.tense import Tense, tense_of
from tkg.language.tokens import tokenize

_CLAUSE_ENDS = frozenset(",;:()—-|")


@dataclass(slots=True, eq=False)
class Clause:
    spans: list[Span]
    opener: str = ""
    """The mark or word that parted it from the clause before; empty at the start of a sentence."""

    @property
    def text(self) -> str:
        return text_of(self.spans)

    def has(self, *cues: str) -> bool:
        return first_with(self.spans, *cues) is not None

    @property
    def times(self) -> list[Span]:
        return [span for span in self.spans if span.time]

    @property
    def unread(self) -> list[str]:
        return [span.text for span in self.spans if "unread" in span.cues]

    @property
    def tense(self) -> Tense | None:
        """That of the first verb that shows one."""
        for span in self.spans:
            if "future" in span.cues:
                return "future"
            if "past" in span.cues or "verb_ed" in span.cues or (span.word == "would" and self.has("have")):
                return "past"
            if "present" in span.cues or ("verb_s" in span.cues and not _could_be_noun(span)):
                return "present"
        if self.has("verb_s"):
            return "present"
        return tense_of(tokenize(self.text)) if self.has("unread") else None


@dataclass(slots=True, eq=False)
class Sentence(Clause):
    has_question_mark: bool = False

    def clauses(self) -> list[Clause]:
        """Parted at marks, relative pronouns and contrasts. A time on its own stays with its neighbour."""
        spans = _with_brackets_last(self.spans)
        found: list[Clause] = [Clause([])]
        for at, span in enumerate(spans):
            if not _parts_clauses(spans, at):
                found[-1].spans.append(span)
            elif found[-1].spans:
                found.append(Clause([], span.word))
            elif len(found) > 1 and (span.word.isalpha() or span.word == "("):
                found[-1].opener = span.word
        return list(_with_times_attached([clause for clause in found if clause.spans]))


def _could_be_noun(span: Span) -> bool:
    return any(wording.form == "noun" for wording in span.wordings)


def _with_brackets_last(spans: list[Span]) -> list[Span]:
    """In "the head of the Council (OTC) is Alice", the bracket is moved to after the clause that it interrupts."""
    moved: list[Span] = []
    waiting: list[Span] = []
    is_inside = False
    for at, span in enumerate(spans):
        if is_inside or span.word == "(":
            waiting.append(span)
            is_inside = span.word != ")"
            continue
        if waiting and (span.word == "and" or _parts_clauses(spans, at)):
            moved += waiting
            waiting = []
        moved.append(span)
    return moved + waiting


def _parts_clauses(spans: Sequence[Span], at: int) -> bool:
    span = spans[at]
    if span.word == "-":
        return at > 0 and spans[at - 1].end < span.start
    if span.word in _CLAUSE_ENDS:
        return True
    if span.has("relative", "contrast"):
        return at > 0
    if span.word == "and" and at > 0:
        # Between two names "and" makes a list; before a new subject and verb it starts a clause.
        rest = [each for each in spans[at + 1 : at + 9] if not each.has("filler", "time")]
        verb_follows = first_with(rest[:6], "be", "aux", "start", "end", "succeed") is not None
        return verb_follows and first_with(spans[max(at - 12, 0) : at], "be", "hold", "verb_ed", "verb_s") is not None
    return False


def _is_only_a_time(clause: Clause) -> bool:
    return clause.has("time", "back", "cutoff") and all(
        span.has("time", "back", "cutoff", "link", "filler", "during") for span in clause.spans
    )


def _with_times_attached(clauses: list[Clause]) -> Iterator[Clause]:
    kept: Clause | None = None
    for clause in clauses:
        is_subordinate = clause.opener.isalpha() or clause.spans[0].has("during")
        if kept and ((_is_only_a_time(kept) and not is_subordinate) or _is_only_a_time(clause)):
            kept.spans += clause.spans
            continue
        if kept:
            yield kept
        kept = clause
    if kept:
        yield kept
