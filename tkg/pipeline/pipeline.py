"""From a case to a result."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tkg.capture.opening import open_capture
from tkg.graph.graph import Graph
from tkg.linking.reader import Reader
from tkg.model.case import Case, describe_invalid
from tkg.model.errors import InputError
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.instant import Instant, read_days
from tkg.model.reference import Reference
from tkg.model.result import Anchoring, CriterionResult, Result, anchor_of, evidence_of
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import anchors
from tkg.pipeline.answers import test_for
from tkg.pipeline.criteria import judge_criterion
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading, given_period, read_case
from tkg.pipeline.replies import judge_reply
from tkg.pipeline.statements import judge_claim, judge_triple
from tkg.pipeline.timelines import find_terms, find_timelines

CaseLike = Case | Mapping[str, Any]

_NOTHING_COUNTS = Finding("not_understood", "No criterion states a fact, so nothing was verified.")


class Pipeline:
    """What the commands and the other layers use. Pickled, it is its settings, and reopens its capture."""

    def __init__(
        self, folder: Path | None, *, known_at: str | None = None, today: object = None, grace: str | int | None = None
    ) -> None:
        self.today = _option("--today", _read_today, today) if today else None
        self.grace = _option("--grace", read_days, str(grace)) if grace else 0
        self.capture = open_capture(folder, known_at)
        self.graph = Graph(self.capture.store)
        self.label = self.capture.store.label
        self.settings: dict[str, Any] = {
            "known_at": known_at,
            "today": self.today.iso if self.today else None,
            "grace": self.grace or None,
        }
        self._folder = self.capture.folder if folder else None
        self._reader = Reader(self.graph)

    def __reduce__(self) -> tuple[Callable[..., "Pipeline"], tuple[Path | None]]:
        return partial(Pipeline, **self.settings), (self._folder,)

    def check(self, case: CaseLike) -> Result:
        """Never raises: a case that cannot be checked gives an `error` result."""
        try:
            valid = _validated(case)
            return self._check(valid, self._read(valid))
        except Exception as error:
            return self._result(_id_of(case), Judgement(_finding_of(error)))

    def error(self, case_id: str | None, explanation: str) -> Result:
        return self._result(case_id, Judgement(Finding("bad_input", explanation)))

    def read(self, case: Case) -> Reading:
        """A case in error gives an empty reading, with its `problem`."""
        try:
            return self._read(case)
        except Exception as error:
            reading = self._read(Case())
            reading.problem = _finding_of(error)
            return reading

    def anchor(self, case: CaseLike, explain: bool = False) -> Anchoring:
        try:
            valid = _validated(case)
            if not valid.messages and valid.question is None and valid.claim is not None:
                valid = valid.model_copy(update={"question": valid.claim})
            return anchors.anchoring_of(valid.id, self._read(valid), explain=explain)
        except Exception as error:
            finding = _finding_of(error)
            return Anchoring(id=_id_of(case), reason=finding.reason, explanation=finding.explanation)

    def period(self, text: str) -> Reference:
        try:
            return given_period(text, self.today.day if self.today else None)
        except Undecided as undecided:
            raise InputError(undecided.finding.explanation.removeprefix("at: ")) from None

    def find_timelines(self, text: str) -> list[Timeline]:
        """An office in any wording, or all the timelines of a subject."""
        return find_timelines(self._reader, text)

    def terms(self, office_or_name: str, during: str | None = None) -> list[Term]:
        return find_terms(self._reader, office_or_name, self.period(during) if during else None)

    def _read(self, case: Case) -> Reading:
        reading = read_case(self._reader, case, self.today)
        if reading.question and reading.question.asks == "holder" and reading.reference and reading.timeline:
            reading.test = test_for(self._judge(reading), reading.question, reading.reference)(reading.timeline)
        return reading

    def _judge(self, reading: Reading) -> Judge:
        return Judge(self.graph, reading.clock.asked_on, self.grace)

    def _check(self, case: Case, reading: Reading) -> Result:
        judge = self._judge(reading)
        criteria = [(each, judge_criterion(self._reader, judge, reading, each)) for each in case.rubric or ()]
        try:
            judgements = self._judgements(case, reading, judge)
        except Undecided as undecided:
            judgements = [Judgement(undecided.finding)]
        if not judgements and not criteria:
            raise Undecided(
                "bad_input", "There is nothing to check; give an answer, a claim, a proposition or a rubric."
            )
        counted = [judgement for _, judgement in criteria if judgement.finding.reason != "not_factual"]
        outcome = gravest(judgements or counted or [Judgement(_NOTHING_COUNTS)])
        results = [CriterionResult(**each.model_dump(), **_fields(judgement)) for each, judgement in criteria]
        return self._result(case.id, outcome, reading, results)

    def _judgements(self, case: Case, reading: Reading, judge: Judge) -> list[Judgement]:
        judgements = []
        is_own_statement = case.claim is not None or case.proposition is not None
        if reading.answer is not None and (case.answer is not None or not is_own_statement):
            if not any(message.role == "user" for message in reading.messages):
                raise Undecided("bad_input", "An answer needs a question; give one, or give the answer as a claim.")
            judgements.append(judge_reply(self._reader, judge, reading, reading.answer))
        if case.claim is not None:
            judgements.append(judge_claim(self._reader, judge, reading, self._reader.sentences(case.claim)))
        if case.proposition is not None:
            judgements.append(judge_triple(self._reader, judge, reading, case.proposition))
        return judgements

    def _result(
        self,
        case_id: str | None,
        outcome: Judgement,
        reading: Reading | None = None,
        criteria: list[CriterionResult] | None = None,
    ) -> Result:
        reference = outcome.finding.judged_at or outcome.reference or (reading.reference if reading else None)
        return Result(
            id=case_id,
            **_fields(outcome),
            anchor=anchor_of(reference) if reference else None,
            others=list(outcome.finding.others),
            remarks=list(dict.fromkeys(reading.remarks)) if reading else [],
            criteria=criteria or [],
            question_time=reading.asked_at.iso if reading and reading.asked_at else None,
            capture=self.label,
        )


def _fields(judgement: Judgement) -> dict[str, Any]:
    finding = judgement.finding
    return {
        "verdict": finding.verdict,
        "reason": finding.reason,
        "explanation": finding.explanation,
        "proposition": judgement.proposition,
        "evidence": [evidence_of(term) for term in finding.evidence],
    }


def _finding_of(error: Exception) -> Finding:
    """One row's failure must not end a run."""
    if isinstance(error, Undecided):
        return error.finding
    return Finding("internal", f"tkg failed on this case ({type(error).__name__}: {error}); please report it.")


def _validated(case: CaseLike) -> Case:
    try:
        return case if isinstance(case, Case) else Case.model_validate(case)
    except ValidationError as error:
        raise Undecided("bad_input", describe_invalid(error)) from None


def _id_of(case: CaseLike) -> str | None:
    case_id = case.id if isinstance(case, Case) else case.get("id") if isinstance(case, Mapping) else None
    return None if case_id is None else str(case_id)


def _read_today(value: object) -> Instant:
    return Instant.read(datetime.now(UTC).replace(microsecond=0) if value == "now" else value)


def _option(name: str, read: Callable[[Any], Any], value: object) -> Any:
    try:
        return read(value)
    except ValueError as error:
        raise InputError(f"{name}: {error}.") from None
