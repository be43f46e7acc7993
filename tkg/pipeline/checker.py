"""From a case to a result, on one view of the facts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from tkg.claims.claim import Said
from tkg.claims.passages import Passage
from tkg.claims.questions import Question
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.language.markup import without_reasoning
from tkg.linking.reader import Reader
from tkg.model.case import Case, describe_invalid
from tkg.model.finding import Finding, Undecided, gravest
from tkg.model.instant import Instant
from tkg.model.result import Anchoring, CriterionResult, Result
from tkg.pipeline import anchors
from tkg.pipeline.answering import Answered, Asked, asked_in, judge_answer
from tkg.pipeline.answers import test_for
from tkg.pipeline.claims import Checked, judge_claims, outcome_of
from tkg.pipeline.contexts import referents_after, time_asked
from tkg.pipeline.criteria import judge_rubric
from tkg.pipeline.derived.paths import PathJudge
from tkg.pipeline.derived.reading import with_derived
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading, read_case
from tkg.pipeline.replies import remarks_on
from tkg.pipeline.results import anchor_in, claim_results, fields_of, last_known_of
from tkg.pipeline.scoring import Marker, score_of
from tkg.pipeline.triples import judge_triple

CaseLike = Case | Mapping[str, Any]

_NOTHING_COUNTS = Finding("not_understood", "No criterion states a fact, so nothing was verified.")


class _Texts(NamedTuple):
    judgements: list[Judgement]
    """All that count towards the verdict."""
    text: str | None
    claims: list[Checked]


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
            return self._check(asked_in(self._reader, _validated(case)))
        except Exception as error:
            return Result(id=_id_of(case), **fields_of(Judgement(_finding_of(error))), capture=self.label)

    def error(self, case_id: str | None, explanation: str) -> Result:
        return Result(id=case_id, **fields_of(Judgement(Finding("bad_input", explanation))), capture=self.label)

    def read(self, case: Case) -> Reading:
        """A case in error gives an empty reading, with its `problem`."""
        try:
            return self._read(asked_in(self._reader, case).case)
        except Exception as error:
            return replace(self._read(Case()), problem=_finding_of(error))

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
        reading = with_derived(self._judge(reading), reading)
        if isinstance(reading.question, ShapedQuestion):
            return replace(reading, test=reading.question.test) if reading.question.asks == "holder" else reading
        if reading.question and reading.question.asks == "holder" and reading.reference and reading.timeline:
            test_on = test_for(self._judge(reading), reading.question, reading.reference)
            return replace(reading, test=test_on(reading.timeline))
        return reading

    def _judge(self, reading: Reading) -> PathJudge:
        return PathJudge(self.graph, reading.clock.asked_on, self.grace)

    def _check(self, asked: Asked) -> Result:
        case, reading = asked.case, self._read(asked.case)
        judge = self._judge(reading)
        answered = self._answered(judge, asked, reading)
        checked = self._checked(judge, case, reading, answered)
        criteria = judge_rubric(judge, reading, case.rubric or ())
        if not checked.judgements and not criteria:
            raise Undecided(
                "bad_input", "There is nothing to check; give an answer, a claim, a proposition or a rubric."
            )
        counted = [each.judgement for each in criteria if each.judgement.finding.reason != "not_factual"]
        outcome = gravest(checked.judgements or counted or [Judgement(_NOTHING_COUNTS)])
        outcome = outcome if outcome.reference else outcome._replace(reference=reading.reference)
        remarks = [*reading.remarks, *outcome.finding.remarks]
        remarks += remarks_on(answered.claims) if answered and outcome.verdict != "fail" else []
        met = [Marker(judge, reading, answered).met(each) if answered else None for each in criteria]
        marked = [
            CriterionResult(**each.criterion.model_dump(), **fields_of(each.judgement), met=is_met)
            for each, is_met in zip(criteria, met, strict=True)
        ]
        return Result(
            id=case.id,
            **fields_of(outcome),
            anchor=anchor_in(outcome),
            others=list(outcome.finding.others),
            remarks=list(dict.fromkeys(remarks)),
            criteria=marked,
            score=score_of(marked) if answered else None,
            claims=claim_results(checked.text or "", checked.claims),
            last_known=last_known_of(outcome.finding),
            linked_by=_linked_by(reading, outcome, checked.claims),
            question=asked.text,
            answer=checked.text,
            question_time=reading.asked_at.iso if reading.asked_at else None,
            capture=self.label,
        )

    def _answered(self, judge: Judge, asked: Asked, reading: Reading) -> Answered | None:
        case = asked.case
        is_own_statement = case.claim is not None or case.proposition is not None
        if reading.answer is None or (case.answer is None and is_own_statement):
            return None
        if asked.text is None:
            raise Undecided("bad_input", "An answer needs a question; give one, or give the answer as a claim.")
        return judge_answer(judge, asked, reading, reading.answer, self._read)

    def _checked(self, judge: Judge, case: Case, reading: Reading, answered: Answered | None) -> _Texts:
        """With both an answer and a claim, both count, and the answer's claims are shown."""
        texts = _Texts([], None, [])
        if case.claim is not None:
            passage = Passage(time_asked(reading), referents_after(reading))
            claims = list(judge_claims(judge, passage.claims(without_reasoning(case.claim))))
            texts = _Texts([outcome_of(claims)], case.claim, claims)
        if answered:
            false = [each.judgement for each in answered.claims if self.strict and each.verdict == "fail"]
            texts = _Texts([answered.judgement, *false, *texts.judgements], reading.answer, answered.claims)
        if case.proposition is not None:
            try:
                texts.judgements.append(judge_triple(self._reader, judge, reading, case.proposition))
            except Undecided as undecided:
                texts.judgements.append(Judgement(undecided.finding))
        return texts


def _linked_by(
    reading: Reading, outcome: Judgement, claims: Sequence[Checked]
) -> Literal["wording", "embedding"] | None:
    said = [each.claim.reading for each in claims if each.judgement.finding is outcome.finding]
    topics = [
        each.topic for each in (*said, reading.question) if isinstance(each, Said | Question) and each.topic.found
    ]
    return topics[0].linked_by if topics else "wording" if outcome.timeline else None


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
