"""What the captures cover, as a search reports it."""

from pydantic import Field

from tkg.model.fact import Shape
from tkg.model.result import Record


class TimelineFound(Record):
    title: str
    subject: str
    subject_id: str
    relation: str
    shape: Shape
    facts: int
    start: str | None
    end: str | None
    """The latest date that is recorded, or None while a term is open."""
    last_confirmed: str


class RelationCovered(Record):
    relation: str
    timelines: int
    examples: list[str]
    """The first few subjects."""


class Coverage(Record):
    """The timelines that some words find, best first. Without words, every relation, the commonest first."""

    words: str | None
    timelines: list[TimelineFound] = Field(default_factory=list)
    relations: list[RelationCovered] = Field(default_factory=list)
    capture: str
