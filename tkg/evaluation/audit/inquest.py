"""One benchmark question, asked on several days."""

import re
from functools import cached_property

from tkg.claims.change import ChangeScore, change_by_words
from tkg.evaluation.audit.pin import is_relative
from tkg.evaluation.audit.row import Status
from tkg.evaluation.cases.turns import asked_on, earlier_turns, question_text
from tkg.evaluation.grade.command import Reader
from tkg.evaluation.phrasing import role_of
from tkg.linking.entities import names_of
from tkg.model.case import Case
from tkg.model.dates import Day, day_number
from tkg.model.finding import Verdict
from tkg.model.instant import Instant
from tkg.model.reference import Reference
from tkg.model.result import Result
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import Pipeline

FIRST_ASKABLE = day_number(1)  # a question time is a calendar date
UNFAILED: dict[Verdict, Status] = {"pass": "valid", "error": "error", "insufficient": "unknown"}

# Any entry of a list will do, so the list fails only when every entry does.
_LENIENCY: dict[Verdict, int] = {"pass": 0, "error": 1, "insufficient": 2, "fail": 3}


class Inquest:
    def __init__(
        self, pipeline: Pipeline, case: Case, written: Instant | None, reader: Reader | None, has_aliases: bool
    ) -> None:
        self.pipeline, self.written, self._has_aliases = pipeline, written, has_aliases
        self.entries = case.reference or []
        self.question = Case(
            id=case.id, messages=case.messages, question=case.question, at=case.at, known_at=case.known_at
        )
        self._cases = [self.question.model_copy(update={"answer": entry}) for entry in self.entries]
        self._checked: dict[Instant | None, list[Result]] = {}
        self._always: list[Result] | None = None  # for a question that no timeline answers, on any day
        # What was said in a conversation does not age, and "last Thursday" means the one before it was asked.
        as_written = pipeline.read(asked_on(self.question, written)) if written and earlier_turns(case) else None
        self.today = written if as_written and as_written.is_about_the_conversation else pipeline.today
        self.reader = reader.model if reader and self._restate(reader) else None
        asked = next((case for case in self._cases if case.proposition), self.question)
        self.reading = pipeline.read(asked_on(asked, self.today))
        self.timeline = timeline = self.reading.timeline
        if not self.today and written and timeline and written.day > timeline.last_confirmed:
            self.today = written  # the last confirmation says nothing against a later answer
            self.reading = pipeline.read(asked_on(asked, written))
        self.as_known = pipeline.for_case(asked_on(asked, self.today))
        problem = None if self.reader or "strict" in pipeline.settings else self.reading.problem
        if problem and problem.reason in ("not_understood", "not_covered"):
            first = pipeline.check(asked_on(self._cases[0], self.today))
            self._always = [first] * len(self._cases) if first.reason == problem.reason else None

    def _restate(self, reader: Reader) -> bool:
        if self.result.verdict == "pass":
            return False
        for index, result in enumerate(self.results(self.today)):
            if result.reason == "not_understood":
                self._cases[index] = reader.restate(asked_on(self._cases[index], self.today)) or self._cases[index]
        self._checked.clear()
        return any(case.proposition for case in self._cases)

    def results(self, when: Instant | None) -> list[Result]:
        """One for each entry of the reference."""
        if self._always:
            return self._always
        if when not in self._checked:
            self._checked[when] = [self.pipeline.check(asked_on(case, when)) for case in self._cases]
        return self._checked[when]

    def deciding(self, when: Instant | None) -> Result:
        results = self.results(when)
        if self._has_aliases and results[0].reason == "wrong_time":
            # The answer is surely a recorded holder, so a name for it that tkg does not know means that holder too.
            results = [found for found in results if found.reason not in ("ambiguous_name", "no_answer")]
        return min(results, key=lambda found: (_LENIENCY[found.verdict], found.reason != "beyond_evidence"))

    def status(self, when: Instant | None) -> Status:
        verdict = self.deciding(when).verdict
        if verdict != "fail":
            return UNFAILED[verdict]
        failed_when_written = self.written and self.deciding(self.written).verdict == "fail"
        return "wrong" if failed_when_written or not self.change.is_likely else "stale"

    def verdict_on(self, answer: str) -> Verdict:
        """Of another answer, today."""
        return self.pipeline.check(asked_on(self.question, self.today).model_copy(update={"answer": answer})).verdict

    @property
    def result(self) -> Result:
        return self.deciding(self.today)

    @property
    def day(self) -> Day:
        """The day on which the row is judged."""
        if self.today:
            return self.today.day
        return self.timeline.last_confirmed if self.timeline else self.pipeline.graph.store.cut

    @cached_property
    def career(self) -> list[tuple[Timeline, Term]]:
        """The terms of whoever a yes-or-no question, or one that asks for an office, is about."""
        question, graph, said = self.reading.question, self.as_known.graph, self.result.proposition
        if not (question and question.asks in ("whether", "office") and said):
            return []
        names = names_of(graph)
        people = names.find(said.object) or names.find_people(said.object)
        return [held for person in people for held in graph.career(person.id)]

    @cached_property
    def is_about_the_conversation(self) -> bool:
        if self.reading.is_about_the_conversation or self.reading.question:
            return self.reading.is_about_the_conversation
        speakers = {re.escape(turn.speaker) for turn in earlier_turns(self.question) if turn.speaker}
        return any(re.search(rf"\b{name}\b", question_text(self.question) or "", re.IGNORECASE) for name in speakers)

    @cached_property
    def change(self) -> ChangeScore:
        """Where the question was read, the facts and the time meant decide. Otherwise its words do."""
        if self.is_about_the_conversation:
            return ChangeScore(0, "It asks about the conversation, which stays as it is.")
        anchor = self.result.anchor if self.reader else self.reading.reference
        if anchor and anchor.kind in ("given", "context_date", "context_fact"):
            return ChangeScore(0, f'"{anchor.text}" fixes the time.')
        if not anchor or not (self.reader or self.reading.question) or (anchor.kind == "timeless" and self._may_grow):
            return change_by_words(question_text(self.question) or "", self.reading.statement)
        if anchor.kind == "explicit_time":
            since = max(self.day, self.written.day if self.written else FIRST_ASKABLE)
            if isinstance(anchor, Reference) and is_relative(self.pipeline, self.question, anchor, since):
                return ChangeScore(1, f'"{anchor.text}" moves with the day of asking.')
            return ChangeScore(0, f'"{anchor.text}" fixes the time.')
        if anchor.kind == "timeless" or not (self.reader or self.reading.time_sensitive):
            return ChangeScore(0, "It asks for a fact that holds at any time.")
        return ChangeScore(1, f"It depends on {role_of(self.timeline) if self.timeline else 'the facts'} at present.")

    @property
    def _may_grow(self) -> bool:
        """Whether a question about all time, such as "Has she ever won?", takes in what has yet to happen."""
        statement = self.reading.statement
        is_settled = not statement or statement.tense == "past" or statement.ordinal or statement.sequel
        return not is_settled and not (self.timeline and self.timeline.timeless)
