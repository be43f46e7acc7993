"""The words of a clause that may tell which relation is meant, each with its place."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from tkg.language.grammar import ParsedClause, Phrase
from tkg.language.order import ORDER_CUES
from tkg.language.span import WH, Span
from tkg.linking.relation_words import words_of

_READ_ELSEWHERE = (
    "name", "he", "his", "it", "there", "i", "nobody", "someone", "aux", "start", "end", "come", "ordinal", "current",
    "former", *WH, *ORDER_CUES,
)  # fmt: skip


class Place(Enum):
    VERB = auto()
    ASKED = auto()
    """ "Which football club"."""
    NOUN = auto()
    """What is said to be: "the auditor of X", "X's agent"."""
    OBJECT = auto()
    """What a verb acts on or with: "audited the accounts of X"."""
    OWNER = auto()
    """Between a noun and the subject: "the home of X's mother"."""
    MODIFIER = auto()


class Clue(NamedTuple):
    span: Span
    word: str
    place: Place
    phrase: Phrase | None
    is_subjects: bool
    """Whether the subject does it or is it: "X audited", "X was the auditor of"."""


def clues_in(clause: ParsedClause, subject: Span, set_aside: Collection[Span]) -> list[Clue]:
    """Names, other than the subject's, are left out: the value under test must not choose the relation."""
    agent = clause.agent
    is_agent = agent is not None and subject in agent.words
    found = [clue for verb in clause.predicate for clue in _clues(verb, Place.VERB, None, is_agent)]
    for phrase in clause.phrases():
        place, is_subjects = _place_of(clause, phrase), _is_said_of(clause, phrase, subject)
        found += _clues(phrase.head, place, phrase, is_subjects)
        for modifier in phrase.modifiers:
            found += _clues(modifier, place if place is Place.ASKED else Place.MODIFIER, phrase, is_subjects)
    return [clue for clue in found if clue.span is not subject and clue.span not in set_aside]


def _clues(span: Span, place: Place, phrase: Phrase | None, is_subjects: bool) -> Iterator[Clue]:
    if not span.has(*_READ_ELSEWHERE):
        for word in words_of(span.word):
            yield Clue(span, word, place, phrase, is_subjects)


def _place_of(clause: ParsedClause, phrase: Phrase) -> Place:
    if phrase is clause.asked:
        return Place.ASKED
    if outer := clause.owned_by(phrase):
        stands_for_it = outer.head.has("post") or outer.head.word.endswith(" of") or outer is clause.asked
        return (
            _place_of(clause, outer)
            if outer.head.has("post", "filler")
            else Place.OBJECT
            if stands_for_it
            else Place.OWNER
        )
    if phrase is clause.agent and phrase.owners:
        return Place.OWNER
    is_its_own = phrase.article is not None and phrase.article.has("there")
    is_copular = all(verb.has("hold") for verb in clause.predicate) and phrase.joint is None and not is_its_own
    return Place.NOUN if is_copular or (phrase.joint and phrase.joint.word == "as") else Place.OBJECT


def _is_said_of(clause: ParsedClause, phrase: Phrase, subject: Span) -> bool:
    """In "Whose coach was X?" and "Who had X as coach?", X is the coach; in "Whom did X have as coach?", not."""
    if any(subject in each.words for each in phrase.nested()) or phrase is clause.asked:
        return False
    if clause.ends_in_preposition or phrase.owners or (clause.asked and clause.asked.joint):
        return True
    is_after_as = phrase.joint is not None and phrase.joint.word == "as"
    has_own_article = phrase.article is not None and phrase.article.has("there")
    return is_after_as and has_own_article and not (clause.agent and subject in clause.agent.words)
