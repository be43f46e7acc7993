"""A run of tokens that is read as one thing."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from tkg.language.lexicon import Wording
from tkg.language.tense import Tense
from tkg.language.times import TimeExpression
from tkg.model.fact import Entity

UNREAD: Set[str] = frozenset({"unread"})
NAME: Set[str] = frozenset({"name"})
MARK: Set[str] = frozenset({"mark"})

WH = ("who", "what", "where", "when", "why")
KINDS = ("person_kind", "organisation_kind", "place_kind", "thing_kind")


@dataclass(slots=True, eq=False)
class Span:
    source: str
    start: int
    end: int
    word: str
    """Its folded tokens, joined by spaces."""
    cues: Set[str]
    """The lists of `words/cues.toml` that it is in, or one of: name, role, time, ordinal, mark, unread."""
    wordings: Sequence[Wording] = ()
    entities: Sequence[Entity] = ()
    time: TimeExpression | None = None
    direction: Tense = "present"
    """Which way a bare date here points."""
    ordinal: int = 0
    meaning: str | None = None
    """For a pronoun, the name that it stands for."""

    @property
    def text(self) -> str:
        return self.meaning or self.source[self.start : self.end]

    @property
    def is_name(self) -> bool:
        return "name" in self.cues

    @property
    def years(self) -> list[int]:
        """Those written in four digits."""
        return [int(word) for word in self.word.split() if len(word) == 4 and word.isdecimal()]

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)


def text_of(spans: Sequence[Span]) -> str:
    """The words from the first span to the last, as they were written."""
    return " ".join(spans[0].source[spans[0].start : spans[-1].end].split()) if spans else ""


def words_in(spans: Iterable[Span]) -> set[str]:
    """Each folded word, with phrases taken apart."""
    return {word for span in spans for word in span.word.split()}


def first_with(spans: Sequence[Span], *cues: str) -> Span | None:
    for span in spans:
        if not span.cues.isdisjoint(cues):
            return span
    return None


def is_weak(role: Span) -> bool:
    """ "Position", "name" and "team" are relations of their own, but mostly just accompany another."""
    return role.has("post", "filler", "aka", "directive", "hold", *KINDS)
