"""Results as callers and files see them. Fields may be added; none is ever renamed or removed."""

from typing import Any, Literal, NoReturn

from pydantic import BaseModel, ConfigDict, Field

from tkg.model import rendering
from tkg.model.case import Triple
from tkg.model.dates import iso_bound
from tkg.model.fact import EndKind
from tkg.model.finding import Reason, Verdict
from tkg.model.reference import AnchorKind, Reference
from tkg.model.timeline import Term


class Record(BaseModel):
    """The base of everything that tkg hands back."""

    model_config = ConfigDict(frozen=True, defer_build=True, serialize_by_alias=True, validate_by_name=True)

    def to_dict(self) -> dict[str, Any]:
        """The fields as they are written in JSON."""
        return self.model_dump(mode="json")


class Interval(Record):
    """The widest reading, as inclusive ISO days. None is an open side."""

    start: str | None
    end: str | None


class Anchor(Record):
    """The time that was meant, and the turn and words that set it."""

    kind: AnchorKind
    intervals: list[Interval]
    turn: int | None = None
    text: str | None = None
    alternatives: list["Anchor"] = Field(default_factory=list)


class Evidence(Record):
    """One dated fact. Dates are as precise as their source wrote them."""

    id: str
    subject: str
    relation: str
    object: str
    start: str | None
    end: str | None
    end_kind: EndKind
    confirmed: str | None
    acting: bool
    sources: list[str]
    shape: Literal["state", "event", "measure"] = "state"
    edition: str | None = None


class Facts(list[Evidence]):
    """Facts in order of start. A notebook draws them as a timeline."""

    def _repr_html_(self) -> str:
        return rendering.html_of(self)


class LastKnown(Record):
    """The verdict on the last day that the evidence covers, for a time that lies past it."""

    verdict: Verdict
    day: str
    explanation: str


class ClaimResult(Record):
    """One statement of a claim or an answer. `offset` counts characters into that field."""

    text: str
    offset: int
    verdict: Verdict
    reason: Reason
    explanation: str
    proposition: Triple | None = None
    anchor: Anchor | None = None
    evidence: list[Evidence] = Field(default_factory=list)


class Score(Record):
    """The share of a rubric's positive points, with undecided criteria counted against the answer, and for it."""

    low: float
    high: float


class CriterionResult(Record):
    criterion: str
    points: float
    verdict: Verdict
    reason: Reason
    explanation: str
    proposition: Triple | None = None
    evidence: list[Evidence] = Field(default_factory=list)
    met: bool | None = None
    """Whether the answer does what the criterion describes."""


class Result(Record):
    """A verdict with its reason and evidence. It has no truth value, because there are four outcomes."""

    schema_version: int = Field(default=1, alias="schema")
    id: str | None = None
    verdict: Verdict
    reason: Reason
    explanation: str
    proposition: Triple | None = None
    anchor: Anchor | None = None
    evidence: list[Evidence] = Field(default_factory=list)
    others: list[str] = Field(default_factory=list)
    """Other holders within the reference, who would pass too."""
    remarks: list[str] = Field(default_factory=list)
    """Faults that do not change the verdict, such as a wrong date beside a right name."""
    criteria: list[CriterionResult] = Field(default_factory=list)
    score: Score | None = None
    claims: list[ClaimResult] = Field(default_factory=list)
    last_known: LastKnown | None = None
    linked_by: Literal["wording", "embedding"] | None = None
    """How the words were tied to a relation."""
    question: str | None = None
    """The last user message."""
    answer: str | None = None
    """The answer or claim that was checked, which the offsets of `claims` count into."""
    question_time: str | None = None
    reader: str | None = None
    """The model that restated the row as a proposition, with `--reader`."""
    judged_by: str | None = None
    """The model that gave the verdict where tkg could not, with `--fallback`."""
    capture: str
    metadata: dict[str, Any] = Field(default_factory=dict)
    """The input row's other columns."""

    def __bool__(self) -> NoReturn:
        raise TypeError('A result has four outcomes; compare result.verdict with "pass" instead.')

    def _repr_html_(self) -> str:
        return rendering.html_of(self)


class Mention(Record):
    """A time expression in a message, at its widest reading."""

    turn: int
    text: str
    offset: int
    start: str | None
    end: str | None


class FrameStep(Record):
    """What one sentence did to the frame, and why."""

    turn: int
    text: str
    action: str
    why: str
    frame: list[Interval]
    unread: list[str]


class ToldEvent(Record):
    """A doing or a plan that a message dates."""

    turn: int
    speaker: str
    text: str
    status: Literal["happened", "planned", "moved", "called_off"]
    intervals: list[Interval]


class Anchoring(Record):
    """The time that a conversation means. Without an `anchor`, `reason` and `explanation` say why."""

    id: str | None = None
    anchor: Anchor | None = None
    mentions: list[Mention] = Field(default_factory=list)
    steps: list[FrameStep] = Field(default_factory=list)
    events: list[ToldEvent] = Field(default_factory=list)
    reason: Reason | None = None
    explanation: str | None = None


def intervals_of(reference: Reference) -> list[Interval]:
    return [Interval(start=iso_bound(p.earliest_start), end=iso_bound(p.latest_end)) for p in reference.periods]


def anchor_of(reference: Reference) -> Anchor:
    return Anchor(
        kind=reference.kind,
        intervals=intervals_of(reference),
        turn=reference.turn,
        text=reference.text,
        alternatives=[anchor_of(other) for other in reference.alternatives],
    )


def evidence_of(term: Term) -> Evidence:
    fact = term.fact
    return Evidence(
        id=fact.id,
        subject=fact.subject.name,
        relation=fact.relation,
        object=fact.object.name,
        start=fact.start.iso if fact.start else None,
        end=fact.end.iso if fact.end else None,
        end_kind=term.end_kind,
        confirmed=term.confirmed.iso if term.confirmed else None,
        acting=fact.acting,
        sources=list(fact.sources),
        shape=term.shape,
        edition=fact.edition[0] if fact.edition else None,
    )
