"""Questions for every holder, and replies that claim to give them all."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.language.sentences import Clause
from tkg.linking.statements import Statement

_EVERY = ("all", "all of", "every", "each", "everyone", "everybody")
_WHOLE = ("complete", "full", "entire", "whole", "exhaustive")
_PARTLY = ("including", "include", "includes", "included", "among", "etc", "example", "some", "such", "others", "least")


def asks_for_all(asked: Statement) -> bool:
    """ "Name all the mayors", "every CEO", "a full list"; not "for all of 2020"."""
    return any(
        (span.word in _EVERY and not following.has("time", "back", "period", "link") and following.word != "year")
        or (span.word in _WHOLE and following.word == "list")
        for span, following in pairwise(asked.spans)
    )


def claims_to_be_whole(clauses: Sequence[Clause]) -> bool:
    """ "There were only two", "The complete list is", "That is all of them", "and nobody else"."""
    words = [word for clause in clauses for span in clause.spans for word in span.word.split()]
    if any(word in _PARTLY for word in words) or any(clause.has("not", "unsure", "refusal") for clause in clauses):
        return False
    return any(
        one in ("only", "just", "exactly", "sole", "all")
        or (one in _WHOLE and other == "list")
        or (one in ("nobody", "one") and other == "else")
        for one, other in pairwise([*words, ""])
    )
