"""Whether one benchmark row's reference answer still holds, and since when it has not."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

from pydantic import Field

from tkg.evaluation.audit.pin import is_relative, pinned_question
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.turns import asked_on, own_stamp, question_text
from tkg.evaluation.display.captions import one_line
from tkg.evaluation.grade.command import Reader
from tkg.evaluation.phrasing import role_of
from tkg.evaluation.rubrics.criteria import holder_names, right_terms, timelines_meant
from tkg.graph.catalogue import Relation, relation_named
from tkg.linking.entities import names_of
from tkg.linking.statements import Statement
from tkg.linking.values import match_value
from tkg.model.case import Case, Triple
from tkg.model.dates import Day, PartialDate, day_in_words, day_number, is_bounded, iso_day
from tkg.model.days import union
from tkg.model.finding import Reason, Verdict
from tkg.model.instant import Instant
from tkg.model.proposition import Held
from tkg.model.result import Anchor, Evidence, Interval, Record, Result, evidence_of
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import Pipeline
from tkg.pipeline.reading import Reading

Status = Literal["valid", "stale", "wrong", "unknown", "error"]
STATUSES: tuple[Status, ...] = ("valid", "stale", "wrong", "unknown", "error")

# Any entry of a list will do, so the list fails only when every entry does.
_LENIENCY: dict[Verdict, int] = {"pass": 0, "error": 1, "insufficient": 2, "fail": 3}
_UNFAILED: dict[Verdict, Status] = {"pass": "valid", "error": "error", "insufficient": "unknown"}
_FIRST_ASKABLE = day_number(1)  # a question time is a calendar date


class AuditRow(Record):
    """The status of a benchmark's reference answer. `docs/audit.md` describes each field."""

    schema_version: int = Field(default=1, alias="schema")
    id: str
    status: Status
    reason: Reason
    explanation: str
    question: str | None = None
    reference: list[str] = Field(default_factory=list)
    time_sensitive: bool = False
    stale_since: str | None = None
    current: list[str] = Field(default_factory=list)
    last_known: Status | None = None
    last_confirmed: str | None = None
    lapses: list[Interval] = Field(default_factory=list)
    failing: list[str] = Field(default_factory=list)
    pinned_question: str | None = None
    missing: str | None = None
    written: str | None = None
    anchor: Anchor | None = None
    evidence: list[Evidence] = Field(default_factory=list)
    sources: list[str] = Field(default_factory=list)
    reader: str | None = None
    judged_by: str | None = None
    capture: str
    metadata: dict[str, Any] = Field(default_factory=dict)


def audit_row(written: Instant | None, reader: Reader | None, pipeline: Pipeline, row: CaseRow) -> AuditRow:
    def error(problem: str) -> AuditRow:
        return AuditRow(id=row.id, status="error", reason="bad_input", explanation=problem, capture=label)

    label = pipeline.label
    if row.case is None:
        return error(row.problem or "")
    if not row.case.reference:
        return error("The row has no reference answer; name its column with --column reference=NAME.")
    try:
        stated = row.written or own_stamp(row.case)
        written = Instant.read(stated) if stated else written
    except ValueError as fault:
        return error(f"written: {fault}.")
    if written and pipeline.today and written.is_after(pipeline.today):
        late = error(f"The row was written on {day_in_words(written.day)}, after --today; give a later --today.")
        return late.model_copy(update={"reason": "lookahead"})
    return _Inquest(pipeline, row.case, written, reader, row.has_aliases).row(row.id)


class _Inquest:
    """One question, asked on several days."""

    def __init__(
        self, pipeline: Pipeline, case: Case, written: Instant | None, reader: Reader | None, has_aliases: bool
    ) -> None:
        self._pipeline, self._written, self._has_aliases = pipeline, written, has_aliases
        self._entries = case.reference or []
        self._question = Case(id=case.id, messages=case.messages, question=case.question, at=case.at)
        self._cases = [self._question.model_copy(update={"answer": entry}) for entry in self._entries]
        self._checked: dict[Instant | None, list[Result]] = {}
        self._today: Instant | None = pipeline.today
        self._reader = reader.model if reader and self._restate(reader) else None
        asked = next((case for case in self._cases if case.proposition), self._question)
        self._reading = pipeline.read(asked_on(asked, self._today))
        self._timeline = timeline = self._reading.timeline
        if not self._today and written and timeline and written.day > timeline.last_confirmed:
            self._today = written  # the last confirmation says nothing against a later answer
            self._reading = pipeline.read(asked_on(asked, written))
        self._moves = self._answer_moves()

    def _answer_moves(self) -> bool:
        """Whether the right answer depends on the day that the question is asked."""
        reading = self._reading
        if self._reader and reading.problem:
            anchor = self._deciding(self._today).anchor
            return anchor is not None and anchor.kind == "implicit_current"
        if reading.time_sensitive and reading.reference and reading.reference.kind == "explicit_time":
            since = max(self._day, self._written.day if self._written else _FIRST_ASKABLE)
            return is_relative(self._pipeline, self._question, since)
        return reading.time_sensitive and not reading.pinned

    def _restate(self, reader: Reader) -> bool:
        if self._deciding(self._today).verdict == "pass":
            return False
        for index, result in enumerate(self._results(self._today)):
            if result.reason == "not_understood":
                self._cases[index] = reader.restate(asked_on(self._cases[index], self._today)) or self._cases[index]
        self._checked.clear()
        return any(case.proposition for case in self._cases)

    def _results(self, when: Instant | None) -> list[Result]:
        if when not in self._checked:
            self._checked[when] = [self._pipeline.check(asked_on(case, when)) for case in self._cases]
        return self._checked[when]

    def _deciding(self, when: Instant | None) -> Result:
        results = self._results(when)
        if self._has_aliases and results[0].reason == "wrong_time":
            # The answer is surely a recorded holder, so a name for it that tkg does not know means that holder too.
            results = [found for found in results if found.reason not in ("ambiguous_name", "no_answer")]
        return min(results, key=lambda found: (_LENIENCY[found.verdict], found.reason != "beyond_evidence"))

    def _status(self, when: Instant | None) -> Status:
        verdict = self._deciding(when).verdict
        if verdict != "fail":
            return _UNFAILED[verdict]
        failed_when_written = self._written and self._deciding(self._written).verdict == "fail"
        return "wrong" if failed_when_written or not self._moves else "stale"

    def row(self, row_id: str) -> AuditRow:
        result, status = self._deciding(self._today), self._status(self._today)
        current = right_terms(self._pipeline, self._reading)
        stale_since = (self._ended(self._day) or self._turned()) if status == "stale" else None
        lapses = self._lapses() if status == "valid" else []
        last_known = self._last_known(result) if status == "unknown" else None
        facts = {fact.id: fact for fact in (*result.evidence, *map(evidence_of, current))}
        if stale_since or lapses:
            facts |= {term.fact.id: evidence_of(term) for term in self._own_terms}
        return AuditRow(
            id=row_id,
            status=status,
            reason=result.reason,
            explanation=" ".join([result.explanation, *self._history(status, stale_since, lapses, last_known)]),
            question=question_text(self._question),
            reference=self._entries,
            time_sensitive=self._moves,
            stale_since=stale_since.iso if stale_since else None,
            current=holder_names(current) or self._other_answers(result),
            last_known=last_known,
            last_confirmed=iso_day(self._timeline.last_confirmed) if self._timeline else None,
            lapses=lapses,
            failing=[e for e, r in zip(self._entries, self._results(self._today), strict=True) if r.verdict == "fail"],
            pinned_question=self._pinned_question(status, last_known),
            missing=_missing(self._reading) if result.reason == "not_covered" else None,
            written=self._written.iso if self._written else None,
            anchor=result.anchor,
            evidence=list(facts.values()),
            sources=sorted({source for fact in facts.values() for source in fact.sources}),
            reader=self._reader,
            capture=result.capture,
        )

    @property
    def _day(self) -> Day:
        """The day on which the row is judged."""
        if self._today:
            return self._today.day
        return self._timeline.last_confirmed if self._timeline else self._pipeline.graph.store.cut

    @cached_property
    def _own_terms(self) -> list[Term]:
        """The terms of those whom the reference names, when the question asks for the sitting holder."""
        reading = self._reading
        is_present = reading.reference and reading.reference.kind == "implicit_current"
        if not (is_present and self._moves and isinstance(reading.test, Held)):
            return []
        said = [result.proposition for result in self._results(self._today) if result.proposition]
        return [
            term
            for timeline in timelines_meant(reading)
            for triple in said
            for term in _terms_named(self._pipeline, timeline, triple)
        ]

    def _last_term(self, before: Day) -> Term | None:
        over = [term for term in self._own_terms if term.validity.earliest_start < before]
        return max(over, key=lambda term: term.validity.earliest_end, default=None)

    def _ended(self, before: Day) -> PartialDate | None:
        """When the reference was last right, as precisely as the facts say."""
        if not (term := self._last_term(before)):
            return None
        if term.end_kind == "dated" and term.fact.end:
            return term.fact.end
        return PartialDate(term.validity.earliest_end, min(term.validity.latest_end, before))

    @cached_property
    def _career(self) -> list[tuple[Timeline, Term]]:
        """The terms of whoever a yes-or-no question, or one that asks for an office, is about."""
        question, graph = self._reading.question, self._pipeline.graph
        said = self._deciding(self._today).proposition
        if not (question and question.asks in ("whether", "office") and said):
            return []
        names = names_of(graph)
        people = names.find(said.object) or names.find_people(said.object)
        return [held for person in people for held in graph.career(person.id)]

    def _turned(self) -> PartialDate | None:
        """The latest start or end in that career before which the reference passed, and after which it failed."""
        edges = {edge for _, term in self._career for edge in (term.fact.start, term.fact.end) if edge}
        for edge in sorted(edges, key=lambda edge: (edge.last, edge.first), reverse=True):
            if _FIRST_ASKABLE < edge.first <= self._day:
                days = (edge.first - 1, min(edge.last + 1, self._day))
                if [self._deciding(Instant(day)).verdict for day in days] == ["pass", "fail"]:
                    return edge
        return None

    def _other_answers(self, result: Result) -> list[str]:
        """What passes today, where the question does not ask for a holder."""
        question = self._reading.question
        if self._reader or not question:
            return result.others if self._reader and result.verdict == "fail" else []
        offered = ["Yes", "No"] if question.asks == "whether" else []
        if question.asks == "office":
            offered = [
                t.subject.name if question.topic.roles else role_of(t).removeprefix("the ") for t, _ in self._career
            ]
        asked = asked_on(self._question, self._today)
        return [
            answer
            for answer in dict.fromkeys(offered)
            if self._pipeline.check(asked.model_copy(update={"answer": answer})).verdict == "pass"
        ]

    def _lapses(self) -> list[Interval]:
        """The stretches between the reference's terms in which it failed, since it was written."""
        runs = union(term.validity.widest for term in self._own_terms)
        since = self._written.day if self._written else _FIRST_ASKABLE
        gaps = [(before[1] + 1, after[0] - 1) for before, after in pairwise(runs)]
        return [
            Interval(start=iso_day(first), end=iso_day(last))
            for first, last in gaps
            if since <= last < self._day and self._deciding(Instant((max(first, since) + last) // 2)).verdict == "fail"
        ]

    def _last_known(self, result: Result) -> Status | None:
        if result.reason != "beyond_evidence" or not self._timeline or not self._moves:
            return None
        confirmed = self._timeline.last_confirmed
        if confirmed < _FIRST_ASKABLE or self._deciding(Instant(confirmed)).verdict != "fail":
            return _UNFAILED.get(self._deciding(Instant(max(confirmed, _FIRST_ASKABLE))).verdict)
        status = self._status(Instant(confirmed))
        # A name that had not yet held may be newer than the facts, and being recent is no fault.
        return status if status == "wrong" or self._last_term(confirmed) else "unknown"

    def _history(
        self, status: Status, since: PartialDate | None, lapses: Sequence[Interval], last_known: Status | None
    ) -> list[str]:
        if status == "wrong" and self._moves and self._written:
            return [f"It already failed when written, on {day_in_words(self._written.day)}."]
        if status == "stale" and since:
            return [f"It has been stale since {since.words}."]
        if status == "stale" and not self._written:
            return ["The facts do not show when it was last right; --written tells stale from wrong."]
        if last_known and last_known != "unknown":
            return [f"It was {last_known} at the last confirmation."]
        return [f"It failed from {lapse.start} to {lapse.end}, and became right again." for lapse in lapses]

    def _pinned_question(self, status: Status, last_known: Status | None) -> str | None:
        """Pinned to a day on which the reference is right or, where the facts cannot tell, is meant to be."""
        if not self._moves or status in ("wrong", "error"):
            return None
        days = [self._written, self._today or Instant(self._day)]
        if self._timeline and last_known:
            days.append(Instant(self._timeline.last_confirmed))
        if (term := self._last_term(self._day)) and is_bounded(term.validity.earliest_end):
            days.append(Instant(term.validity.earliest_end - 1))
        askable = [day for day in days if day and day.day >= _FIRST_ASKABLE]
        when = next((day for day in askable if self._deciding(day).verdict == "pass"), None)
        if when is None:
            when = self._written or (self._today if status == "unknown" else None)
        return pinned_question(self._pipeline, self._question, when) if when else None


def _terms_named(pipeline: Pipeline, timeline: Timeline, said: Triple) -> list[Term]:
    named = match_value(pipeline.graph, timeline, said.object if timeline.direction == "forwards" else said.subject)
    if said.negated or not named.sure:
        return []
    return [term for term in timeline.terms if term.holder.id in named.ids and not term.fact.start_scheduled]


def _missing(reading: Reading) -> str | None:
    """What to give `capture fetch`: an office, or a subject whose own statements hold the relation."""
    statement, subject, name = reading.statement, reading.subject, reading.relation
    # Where words went unread, what was taken for the subject is often part of a title, and not worth a request.
    if not (statement and subject and name) or statement.leftover or not any(map(str.isalpha, subject)):
        return None
    if "://" in subject:
        return None  # `capture fetch` would visit an address that only the benchmark's author chose
    relation = relation_named(name)
    if not _plainly_asks(statement, relation):
        return None
    if (topic := statement.topic) and name.casefold().startswith(f"{topic.roles[0].word}-"):
        name = topic.roles[0].word  # a film's director is no director-general
    if name == "head" or (relation and relation.wikidata):
        return one_line(subject)
    return one_line(f"{name} of {subject}") if relation or statement.has("who") else None


def _plainly_asks(statement: Statement, relation: Relation | None) -> bool:
    """Whether the question is about one subject's relation, and does not merely have a word for it."""
    topic = statement.topic
    if not (topic and topic.roles) or statement.asks_when or statement.has("before", "after"):
        return False
    named = {span for span in statement.participants if span.is_name} | ({topic.subject} if topic.subject else set())
    if len(named) > (1 if statement.has("who", "what", "where") else 2):
        return False
    if statement.has("where") and not (relation and relation.value == "place"):
        return False
    if any(span.word.startswith(("before ", "after ")) for span in statement.times):
        return False
    # Beside a verb, only a capital shows that a word is a name.
    is_noun = any(wording.form == "noun" for wording in topic.wordings) or topic.roles[0].word.endswith(" of")
    return is_noun or any(span.entities or not span.text.islower() for span in named)
