"""What the grammar makes of a clause."""

from collections.abc import Iterator
from typing import NamedTuple

from tkg.language.span import Span


class Phrase(NamedTuple):
    """A noun phrase."""

    head: Span
    modifiers: tuple[Span, ...]
    """The words before the head, without an article: "Danish quiz show" in "the Danish quiz show X"."""
    asides: tuple[Span, ...]
    """Appositions and brackets, with their marks: ", a school in Ohio,", "the club known as"."""
    owners: tuple["Phrase", ...]
    """X in "the CEO of X" and "X's CEO"."""
    joint: Span | None
    """What ties it to the phrase that it owns, or to the verb: "of", "'s", "by"."""
    article: Span | None
    """Also "which" and "whose"."""

    @property
    def words(self) -> tuple[Span, ...]:
        return (*self.modifiers, self.head)

    @property
    def is_asked(self) -> bool:
        return (self.article or self.head).has("who", "what", "where")

    def nested(self) -> Iterator["Phrase"]:
        """Itself, and all that own it, outermost first."""
        yield self
        for owner in self.owners:
            yield from owner.nested()


class ParsedClause(NamedTuple):
    """Times, marks and words of politeness have no place in it."""

    predicate: tuple[Span, ...]
    """The verbs, without auxiliaries. Empty when "be" is the only one."""
    arguments: tuple[Phrase, ...]
    antecedent: Phrase | None
    """What a relative clause is about: "the man" in "the man who ran it"."""
    operators: tuple[Span, ...]
    """Words outside the phrases that deny, hedge or suppose."""
    unattached: tuple[Span, ...]
    is_passive: bool
    ends_in_preposition: bool
    """As in "Whom did she work for?"."""

    def phrases(self) -> Iterator[Phrase]:
        for argument in self.arguments:
            yield from argument.nested()

    def phrase_with(self, word: Span) -> Phrase | None:
        """The phrase of which the word is the head or a modifier."""
        return next((phrase for phrase in self.phrases() if word is phrase.head or word in phrase.modifiers), None)

    def owned_by(self, owner: Phrase) -> Phrase | None:
        return next((phrase for phrase in self.phrases() if any(each is owner for each in phrase.owners)), None)

    @property
    def asked(self) -> Phrase | None:
        """ "Who", "which club", or the noun that stands for one: "the hospital where", "the woman who"."""
        noun = self.antecedent
        noun = noun.owners[0] if noun and noun.head.has("filler") and noun.owners else noun  # "the name of the city"
        if noun and not (noun.head.is_name or noun.owners or noun.head.has("it")):
            return noun
        return next((phrase for phrase in self.phrases() if phrase.is_asked), None)

    @property
    def agent(self) -> Phrase | None:
        """Whoever does what the predicate says."""
        if not self.predicate:
            return None
        if self.is_passive:
            return next((each for each in self.arguments if each.joint and each.joint.word == "by"), None)
        before = [each for each in self.arguments if each.head.start < self.predicate[0].start and not each.joint]
        return before[-1] if before else None
