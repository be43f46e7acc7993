"""From a case to a result, on one view of the facts."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from tkg.linking.reader import Reader
from tkg.model.case import Case, describe_invalid
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.instant import Instant
from tkg.model.result import Anchoring, CriterionResult, Result, anchor_of, evidence_of
from tkg.pipeline import anchors
from tkg.pipeline.answers import test_for
from tkg.pipeline.criteria import judge_criterion
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading, read_case
from tkg.pipeline.replies import judge_reply
from tkg.pipeline.statements import judge_claim, judge_triple

CaseLike = Case | Mapping[str, Any]

_NOTHING_COUNTS = Finding("not_understood", "No criterion states a fact, so nothing was verified.")


class Checker:
    """Runs the stages in order. It may be shared between threads."""

    def __init__(self, reader: Reader, *, today: Instant | None, grace: int, strict: bool) -> None:
        self.graph = reader.graph
        self.label = reader.graph.store.label
        self.today = today
        self.grace = grace
        self.strict = strict
        self._reader = reader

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
