"""The rules for noun phrases. Words are known here only by their place in the clause and their classes."""

from operator import attrgetter
from typing import NamedTuple

from tkg.language.chart import Grammar

_LONGEST_COMPOUND = 7
_FAR_FROM_ITS_NOUN = 1
_UNUSUAL = 2


class Words(NamedTuple):
    cost: int
    places: tuple[int, ...]

    def __add__(self, other: "Words") -> "Words":  # type: ignore[override]
        return Words(self.cost + other.cost, self.places + other.places)


class Node(NamedTuple):
    """A `Phrase`, with places for its words."""

    cost: int
    head: int
    is_name: bool = False
    modifiers: tuple[int, ...] = ()
    asides: tuple[int, ...] = ()
    owners: tuple["Node", ...] = ()
    joint: int | None = None
    article: int | None = None

    @property
    def places(self) -> tuple[int, ...]:
        own = (self.head, *self.modifiers, *self.asides, *(at for at in (self.joint, self.article) if at is not None))
        return own + tuple(at for owner in self.owners for at in owner.places)

    def owned_by(self, owner: "Node", joint: Words | None, cost: int = 0) -> "Node":
        tied = owner._replace(joint=joint.places[0] if joint else self.head)
        return self._replace(
            cost=self.cost + owner.cost + (joint.cost if joint else 0) + cost, owners=(*self.owners, tied)
        )

    def beside(self, aside: Words) -> "Node":
        return self._replace(cost=self.cost + aside.cost, asides=self.asides + aside.places)


_NONE = Words(0, ())
PHRASES = Grammar(cost=attrgetter("cost"))
rule = PHRASES.rule


def _as_words(phrase: Node) -> Words:
    return Words(phrase.cost, phrase.places)


@rule("WORDS", "WORD WORDS?")
def _compound(word: Words, rest: Words | None) -> Words | None:
    return None if rest and len(rest.places) >= _LONGEST_COMPOUND else word + (rest or _NONE)


@rule("WORDS", "WORD AND WORDS")
def _joined_compound(word: Words, _and: Words, rest: Words) -> Words | None:
    """ "The oil and gas company"."""
    return _compound(word._replace(cost=word.cost + _UNUSUAL), rest)


@rule("BARE", "WORDS? NOUN")
def _common(words: Words | None, noun: Words) -> Node:
    words = words or _NONE
    return Node(words.cost + noun.cost, noun.places[0], modifiers=words.places)


@rule("BARE", "WORDS? NAME")
def _proper(words: Words | None, name: Words) -> Node:
    described = _common(words, name)
    return described._replace(is_name=True, cost=described.cost + bool(words))


@rule("BARE", "WORDS? NOUN_OF PHRASE")
def _ending_in_of(words: Words | None, noun: Words, owner: Node) -> Node:
    return _common(words, noun).owned_by(owner, None)


@rule("BASE", "ARTICLE|WHICH? BARE")
def _determined(article: Words | None, bare: Node) -> Node:
    return bare._replace(cost=bare.cost + article.cost, article=article.places[0]) if article else bare


@rule("PHRASE", "PRONOUN")
def _pronoun(word: Words) -> Node:
    return Node(word.cost, word.places[0])


@rule("BASE", "BASE POSSESSIVE BARE")
def _possessed(owner: Node, mark: Words, bare: Node) -> Node:
    return bare.owned_by(owner, mark)


@rule("PHRASE", "BASE")
def _alone(base: Node) -> Node:
    return base


@rule("PHRASE", "BASE JOINT PHRASE")
def _followed_by_owner(base: Node, joint: Words, owner: Node) -> Node:
    """In "Was she in charge", a name takes no owner; in "Leimen in Baden" it may."""
    is_far = base.is_name or base.owners
    return base.owned_by(owner, joint, _FAR_FROM_ITS_NOUN if is_far else 0)


@rule("ASIDE", "COMMA PHRASE COMMA", "OPEN PHRASE CLOSE")
def _apposition(opener: Words, phrase: Node, closer: Words) -> Words:
    return opener + _as_words(phrase) + closer


@rule("ASIDE", "COMMA PHRASE AND PHRASE COMMA")
def _two_appositions(opener: Words, first: Node, joint: Words, second: Node, closer: Words) -> Words | None:
    """ ", a poet and critic,". Three names in a row are a list."""
    return None if first.is_name else _apposition(opener, first, joint + _as_words(second) + closer)


@rule("ASIDE", "COMMA PHRASE? PARTICIPLE|AKA PREPOSITION? PHRASE? COMMA")
def _reduced_clause(
    opener: Words, noun: Node | None, verb: Words, preposition: Words | None, phrase: Node | None, closer: Words
) -> Words:
    """ ", founded in Ohio,", ", a firm based in Oslo,"."""
    phrases = (_as_words(each) for each in (noun, phrase) if each)
    return sum(phrases, opener + verb + (preposition or _NONE) + closer)


@rule("BASE", "BASE ASIDE")
def _with_aside(base: Node, aside: Words) -> Node | None:
    return base.beside(aside) if base.is_name else None


@rule("PHRASE", "A BARE COMMA|ASIDE BASE")
def _described_first(article: Words, noun: Node, marks: Words, name: Node) -> Node | None:
    """ "A private school, founded in 1960, X", "my home town, X"."""
    return name.beside(article + _as_words(noun) + marks) if name.is_name and not noun.is_name else None


@rule("PHRASE", "PHRASE COMMA? AKA BASE", "PHRASE COMMA? AKA BASE comma")
def _known_as(described: Node, _comma: Words | None, aka: Words, name: Node) -> Node | None:
    """ "The court known as the Council of State"."""
    if not name.is_name or (described.article is None and not described.is_name and not described.owners):
        return None
    return name.beside(Words(described.cost + aka.cost + described.is_name, described.places + aka.places))
