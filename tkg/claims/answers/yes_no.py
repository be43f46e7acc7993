"""Whether a reply says yes or no."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tkg.language.sentences import Clause
from tkg.language.span import words_in
from tkg.linking.statements import Statement
from tkg.model.finding import Undecided

_AFTER_YES_OR_NO = ("he", "it", "i", "name", "not", "be", "aux", "filler", "mark", "time", "link", "yes", "nope")
_NUMBERED = re.compile(r"No\. ?\d{1,2}\b")


def says_yes(asked: Statement, clauses: Sequence[Clause]) -> bool:
    """Raises Undecided when it says neither."""
    if asked.has("not"):
        raise Undecided("not_understood", 'To a question with "not" in it, "yes" and "no" can each mean either.')
    said = _first_word(asked, clauses[0]) if clauses else None
    rest_of_sentence = takewhile(lambda clause: clause.opener, clauses[1:])
    takes_it_back = any(
        each.spans[0].has("nope") or (each.opener == "but" and each.has("not")) for each in rest_of_sentence
    )
    if said is None or (said and takes_it_back):
        raise Undecided("no_answer", 'The answer says neither "yes" nor "no".')
    return said


def _first_word(asked: Statement, clause: Clause) -> bool | None:
    if clause.has("unsure", "refusal") or (clause.has("yes") and clause.has("nope")):
        return None
    first = clause.spans[0]
    if _NUMBERED.match(first.source, first.start):
        return None
    if first.has("yes", "nope") and (len(clause.spans) == 1 or clause.spans[1].has(*_AFTER_YES_OR_NO)):
        return first.has("yes")
    # "He was not", "Alice is the CEO": the question's own words, and no others.
    words = words_in(asked.spans)
    echoes = clause.tense in (None, asked.tense) and all(
        span.has("he", "be", "aux", "not", "filler", "link") or words.issuperset(span.word.split())
        for span in clause.spans
    )
    return not clause.has("not") if echoes and clause.has("be", "aux") else None
