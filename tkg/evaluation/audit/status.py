"""Whether one benchmark row's reference answer still holds, and since when it has not."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from tkg.claims.change import ChangeScore, change_by_words
from tkg.claims.missing import missing_timeline
from tkg.evaluation.audit.pin import is_relative, pinned_question
from tkg.evaluation.audit.row import STATUSES as STATUSES
from tkg.evaluation.audit.row import AuditRow as AuditRow
from tkg.evaluation.audit.row import Status
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.turns import asked_on, earlier_turns, own_stamp, question_text
from tkg.evaluation.display.captions import one_line
from tkg.evaluation.grade.command import Reader
from tkg.evaluation.phrasing import role_of
from tkg.evaluation.rubrics.criteria import holder_names, right_terms, timelines_meant
from tkg.linking.entities import names_of
from tkg.linking.values import match_value
from tkg.model.case import Case, Triple
from tkg.model.dates import Day, PartialDate, day_in_words, day_number, is_bounded, iso_day
from tkg.model.days import union
from tkg.model.finding import Verdict
from tkg.model.instant import Instant
from tkg.model.proposition import Held
from tkg.model.result import Interval, Result, evidence_of
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import Pipeline

# Any entry of a list will do, so the list fails only when every entry does.
_LENIENCY: dict[Verdict, int] = {"pass": 0, "error": 1, "insufficient": 2, "fail": 3}
_UNFAILED: dict[Verdict, Status] = {"pass": "valid", "error": "error", "insufficient": "unknown"}
_ANSWERS_TRIED = 10
_FIRST_ASKABLE = day_number(1)  # a question time is a calendar date


def audit_row(written: Instant | None, reader: Reader | None, pipeline: Pipeline, row: CaseRow) -> AuditRow:
    def error(problem: str) -> AuditRow:
        question = question_text(row.case or row.labels or Case())
        found = AuditRow(id=row.id, status="error", reason="bad_input", explanation=problem, capture=label)
        if not question:
            return found
        return found.model_copy(update={"question": question, **_change_fields(change_by_words(question, None))})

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
    return _Inquest(pipeline, row, row.case, written, reader).row()


def _change_fields(change: ChangeScore) -> dict[str, Any]:
    return {"time_sensitive": change.is_likely, "change_score": change.score, "change_basis": change.basis}


class _Inquest:
    """One question, asked on several days."""

    def __init__(
        self, pipeline: Pipeline, row: CaseRow, case: Case, written: Instant | None, reader: Reader | None
    ) -> None:
        self._pipeline, self._row, self._written = pipeline, row, written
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
        self._change = self._how_it_changes()
        self._moves = self._change.is_likely

    def _how_it_changes(self) -> ChangeScore:
        """Where the question was read, the facts and the time meant decide. Otherwise its words do."""
        reading, text = self._reading, question_text(self._question) or ""
        anchor = self._deciding(self._today).anchor if self._reader else reading.reference
        if reading.asks_date_back or (not reading.question and self._names_a_speaker(text)):
            return ChangeScore(0, "It asks about the conversation, which stays as it is.")
        if anchor and anchor.kind in ("given", "context_date", "context_fact"):
            return ChangeScore(0, f'"{anchor.text}" fixes the time.')
        if self._reader and anchor:
            moves = anchor.kind == "implicit_current"
        elif reading.question and anchor:
            moves = reading.time_sensitive and anchor.kind != "timeless"
            if moves and anchor.kind == "explicit_time":
                since = max(self._day, self._written.day if self._written else _FIRST_ASKABLE)
                moves = is_relative(self._pipeline, self._question, since)
        else:
            return change_by_words(text, reading.statement)
        if anchor.kind == "explicit_time":
            effect = "moves with the day of asking" if moves else "fixes the time"
            return ChangeScore(int(moves), f'"{anchor.text}" {effect}.')
        if not moves:
            return ChangeScore(0, "It asks for a fact that holds at any time.")
        return ChangeScore(
            1, f"It asks about {role_of(self._timeline) if self._timeline else 'a dated fact'} at present."
        )

    def _names_a_speaker(self, question: str) -> bool:
        speakers = {turn.speaker for turn in earlier_turns(self._question) if turn.speaker}
        return any(re.search(rf"\b{re.escape(speaker)}\b", question, re.IGNORECASE) for speaker in speakers)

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
        if self._row.has_aliases and results[0].reason == "wrong_time":
            # The answer is surely a recorded holder, so a name for it that tkg does not know means that holder too.
            results = [found for found in results if found.reason not in ("ambiguous_name", "no_answer")]
        return min(results, key=lambda found: (_LENIENCY[found.verdict], found.reason != "beyond_evidence"))

    def _status(self, when: Instant | None) -> Status:
        verdict = self._deciding(when).verdict
        if verdict != "fail":
            return _UNFAILED[verdict]
        failed_when_written = self._written and self._deciding(self._written).verdict == "fail"
        return "wrong" if failed_when_written or not self._moves else "stale"

    def row(self) -> AuditRow:
        result, status = self._deciding(self._today), self._status(self._today)
        current = right_terms(self._pipeline, self._reading)
        stale_since = (self._ended(self._day) or self._turned()) if status == "stale" else None
        lapses = self._lapses() if status == "valid" else []
        last_known = self._last_known(result) if status == "unknown" else None
        facts = {fact.id: fact for fact in (*result.evidence, *map(evidence_of, current))}
        if stale_since or lapses:
            facts |= {term.fact.id: evidence_of(term) for term in self._own_terms}
        answers = holder_names(current) or self._other_answers(result)
        options = self._right_options() if status in ("stale", "wrong") else None
        history = self._history(status, stale_since, lapses, last_known)
        statement = self._reading.statement if result.reason == "not_covered" else None
        missing = missing_timeline(statement) if statement else None
        return AuditRow(
            id=self._row.id,
            status=status,
            reason=result.reason,
            explanation=" ".join([result.explanation, *history, *_about_options(options)]),
            question=question_text(self._question),
            reference=self._entries,
            **_change_fields(self._change),
            stale_since=stale_since.iso if stale_since else None,
            current=answers,
            right_options=options,
            refreshable=status in ("stale", "wrong") and self._can_take(answers, options),
            last_known=last_known,
            last_confirmed=iso_day(self._timeline.last_confirmed) if self._timeline else None,
            lapses=lapses,
            failing=[e for e, r in zip(self._entries, self._results(self._today), strict=True) if r.verdict == "fail"],
            pinned_question=self._pinned_question(status, last_known),
            missing=one_line(missing.name) if missing else None,
            written=self._written.iso if self._written else None,
            anchor=result.anchor,
            evidence=list(facts.values()),
            sources=sorted({source for fact in facts.values() for source in fact.sources}),
            linked_by=result.linked_by,
            reader=self._reader,
            capture=result.capture,
        )

    def _offered(self, answer: str) -> Result:
        return self._pipeline.check(asked_on(self._question, self._today).model_copy(update={"answer": answer}))

    def _right_options(self) -> list[str] | None:
        """The labels of the options that pass today. None if there are no options, or the facts leave it open."""
        if not (choices := self._row.choices):
            return None
        options = [option for option in range(len(choices.texts)) if option != choices.catch_all]
        verdicts = {option: self._offered(choices.texts[option]).verdict for option in options}
        if set(verdicts.values()) == {"fail"}:
            return [] if choices.catch_all is None else [choices.labels[choices.catch_all]]
        return [choices.labels[option] for option in options if verdicts[option] == "pass"] or None

    def _can_take(self, answers: list[str], options: list[str] | None) -> bool:
        """Whether the question was read by its exact words, and each new answer is a whole and right one."""
        if self._reader or self._deciding(self._today).linked_by == "embedding":
            return False
        if self._row.choices and self._row.choices.keys:
            return len(options or ()) == 1
        return bool(answers) and all(self._offered(answer).verdict == "pass" for answer in answers[:_ANSWERS_TRIED])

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
        return [answer for answer in dict.fromkeys(offered) if self._offered(answer).verdict == "pass"]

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
        if not (self._moves and self._reading.reference) or status in ("wrong", "error"):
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


def _about_options(right: list[str] | None) -> list[str]:
    if not right:
        return [] if right is None else ["No option is right any more."]
    return [f"Option {right[0]} is right." if len(right) == 1 else f"Options {', '.join(right)} are right."]


def _terms_named(pipeline: Pipeline, timeline: Timeline, said: Triple) -> list[Term]:
    named = match_value(pipeline.graph, timeline, said.object if timeline.direction == "forwards" else said.subject)
    if said.negated or not named.sure:
        return []
    return [term for term in timeline.terms if term.holder.id in named.ids and not term.fact.start_scheduled]
