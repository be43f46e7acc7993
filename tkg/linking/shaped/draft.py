"""A clause about an event or a figure, as it is read and while it is being read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tkg.language.span import Span
from tkg.language.time_clauses import Setting
from tkg.linking.reader import Reader
from tkg.linking.shaped.subjects import Subject
from tkg.linking.shaped.words import Word
from tkg.model.proposition import Measured
from tkg.model.timeline import Timeline

Asks = Literal["value", "when", "count"]


class Text(NamedTuple):
    text: str
    words: list[Word]
    spans: list[Span]
    settings: list[Setting]


@dataclass(slots=True)
class ShapedClause:
    text: Text
    subject: Subject
    timelines: list[Timeline]
    rivals: list[Timeline] = field(default_factory=list)
    """Others that the words fit as well."""
    asks: Asks | None = None
    values: list[str] = field(default_factory=list)
    victor: Span | None = None
    """Who is said to have beaten the runner-up that is asked for."""
    edition: str | None = None
    year: int | None = None
    """One that stands beside the subject or the relation: "the 2023 Cup", "2023 revenue"."""
    year_is: Literal["label", "date"] | None = None
    which: Literal["first", "last"] | None = None
    period: Measured = field(default_factory=Measured)
    unit: str = ""
    """What a bare number in the answer is in: "million USD"."""
    count: int | None = None
    change: Literal["rise", "fall"] | None = None
    """How the figure is said to have come to its value."""
    place: int | None = None
    """Which of one winner's editions it is."""
    is_most: bool = False
    is_past: bool = False
    is_negated: bool = False
    means_ever: bool = False
    names_a_holder: bool = False
    """By a noun such as "champion", which is true of the time between two editions as well."""
    is_loose: bool = False
    """Another kind of thing may be wanted than the timeline lists: a team, and not its driver."""
    may_be_another: bool = False
    """The words also fit a subject or a figure that the capture lacks, so they refute nothing."""
    is_by_likeness: bool = False
    time_spans: list[Span] = field(default_factory=list)
    """The spans without the dates that were read here."""
    unread: list[Word] = field(default_factory=list)
    rank: tuple[int, ...] = ()


class Draft:
    """One reading in the making. Each step takes the words that it can explain out of `free`."""

    def __init__(self, reader: Reader, clause: ShapedClause, last: ShapedClause | None) -> None:
        self.reader, self.clause, self.last = reader, clause, last
        self.text, self.words, self.spans, _ = clause.text
        self.timeline = clause.timelines[0]
        self.free = list(self.words)
        self.dates: set[Span] = set()

    def take(self, words: Iterable[Word]) -> None:
        taken = set(words)
        self.free = [word for word in self.free if word not in taken]

    def take_date(self, words: Sequence[Word]) -> None:
        self.take(words)
        self.dates.update(word.span for word in words if word.span.time)

    def says(self, *words: str) -> bool:
        said = f" {' '.join(word.word for word in self.words)} "
        return any(f" {each} " in said for each in words)

    def holders(self) -> list[Span]:
        holders = {} if self.timeline.has_figures else self.timeline.by_holder
        return [span for span in self.spans if span.is_name and any(each.id in holders for each in span.entities)]

    @property
    def is_of_finalists(self) -> bool:
        return self.timeline.relation == "finalist"
