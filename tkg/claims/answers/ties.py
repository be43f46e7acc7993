"""The assertions of a whole answer, with the ties between its clauses: labels, lists, appositions and corrections."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tkg.claims.answers.assertions import Assertion, assertions_in
from tkg.claims.answers.lists import asks_for_all
from tkg.claims.answers.outline import outline_of
from tkg.claims.answers.parts import Part
from tkg.claims.answers.patterns import Force
from tkg.claims.questions import Question
from tkg.language.order import ORDER_CUES
from tkg.language.sentences import Clause, Sentence
from tkg.language.span import first_with
from tkg.linking.reader import Reader
from tkg.linking.values import match_value

_SIDE_CLAUSES = frozenset({"who", "whom", "whose", "which", "where", "because", "while", "whereas"})
_SAYS_WHICH_HOLDER = ("role", "predecessor", "successor", "before", "after", "former", "otherwise", "modifier")
_LONGEST_CLAUSE = 200
"""In spans. What a clause asserts is at its start."""


def clauses_of(sentences: Sequence[Sentence]) -> list[Clause]:
    """A question within an answer asserts nothing, unless it is the whole answer."""
    said = [sentence for sentence in sentences if not sentence.has_question_mark or len(sentences) == 1]
    return [Clause(clause.spans[:_LONGEST_CLAUSE], clause.opener) for each in said for clause in each.clauses()]


def linked_assertions(reader: Reader, clauses: Sequence[Clause], question: Question) -> list[Assertion]:
    kept: list[Assertion] = []
    last: list[Assertion] = []
    has_answered = is_correction = False
    for at, clause in enumerate(clauses):
        before = clauses[at - 1] if at and clause.opener and not last else None
        after = clauses[at + 1] if at + 1 < len(clauses) else None
        is_aside = _is_label(reader, clause, after, question) or _is_aside(clause, last, question)
        is_aside |= has_answered and before is not None and before.spans[0].word == "if"
        found = [] if is_aside else assertions_in(reader, _with_lead(clause, before), question)
        is_correction = (is_correction and bool(clause.opener)) or clause.spans[0].has("correction")
        concludes = clause.opener == "so" and bool(last) and last[-1].clause.has("time")  # "Bob left in May, so Alice"
        if found and found[0].force <= Force.BARE and (is_correction or concludes) and not clause.has("time"):
            kept, has_answered = [], False
        if found and found[0].force is Force.BARE and has_answered and not clause.has("be"):
            found = _as_next_item(found, clause, last)
        if after and after.opener in (",", "(") and after.has("role") and not is_aside:
            found = _with_apposition(reader, found, clause, after, question)
        has_answered |= any(each.force <= Force.BARE and not each.is_former for each in found)
        kept += found
        last = found
    return kept


def _is_label(reader: Reader, clause: Clause, after: Clause | None, question: Question) -> bool:
    """In "Successor: Alice Ray" the first part is a label; in "Alice Ray: CEO since 2019" it is the answer."""
    if after is None or after.opener != ":" or after.has("be", "aux"):
        return False
    names = [span.text for span in clause.spans if span.is_name]
    return not any(match_value(reader.graph, t, name).ids for name in names for t in question.topic.timelines)


def _is_aside(clause: Clause, last: Sequence[Assertion], question: Question) -> bool:
    if clause.opener == "who" and not last and not question.wants_a_person:
        return False  # "He is a guard who plays for Acme"
    return clause.opener in _SIDE_CLAUSES or (
        bool(last) and clause.spans[0].word == "then" and not asks_for_all(question.statement)
    )


def _with_lead(clause: Clause, before: Clause | None) -> Clause:
    """ "Before her, it was Bob" and "The deputy, Bob, …" are one statement each."""
    if before is None:
        return clause
    is_label = clause.opener == ":" and not clause.has("be", "aux")
    if before.has(*_SAYS_WHICH_HOLDER) and (is_label or not before.has("be", "aux", "verb_s", "verb_ed")):
        return Clause([*before.spans, *clause.spans], before.opener)
    return Clause([*before.times, *clause.spans], before.opener) if is_label else clause


def _as_next_item(found: list[Assertion], clause: Clause, last: Sequence[Assertion]) -> list[Assertion]:
    """A bare name after the answer counts only as the next item of a list."""
    is_only_a_name = all(
        span.has("name", "role", "time", "back", "filler", "link", "and", "or", "mark") for span in clause.spans
    )
    if not last or last[-1].force > Force.BARE or clause.opener == "(" or not is_only_a_name:
        return [replace(each, force=Force.UNCLEAR, is_described=True) for each in found if is_only_a_name]
    joint = first_with(clause.spans[:1], "and", "or")
    found[0].is_listed = joint is not None
    if joint and joint.has("or"):
        for each in (*last, *found):
            each.is_option = True
    return found


def _with_apposition(
    reader: Reader, found: list[Assertion], clause: Clause, after: Clause, question: Question
) -> list[Assertion]:
    """ "Alice, the CEO", "Alice, the former CEO" and "Alice, the deputy CEO" say what a title before the name does."""
    parts = outline_of(reader, after.spans, question.topic.timelines).parts
    if not found or found[-1].force is Force.UNCLEAR:
        is_titled = parts == (Part.OFFICE,) and clause.spans[-1].is_name and not clause.has("not", "doubt", *ORDER_CUES)
        return [Assertion(clause.spans[-1], Force.IMPLIED, clause)] if is_titled else found
    if found[-1].force is not Force.BARE:
        return found
    found[-1].is_former |= parts == (Part.FORMER, Part.OFFICE)
    found[-1].is_option |= found[-1].is_listed and (Part.AND, Part.OTHER_OFFICE) in pairwise(
        parts
    )  # "Alice and Bob, CEO and chair"
    is_deputy = any(span.word.startswith(("deputy", "vice", "shadow")) for span in after.spans)
    return found[:-1] if is_deputy and set(parts) == {Part.OTHER_OFFICE} and not question.is_about_the_past else found
