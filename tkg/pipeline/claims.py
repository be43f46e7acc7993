"""Judging the claims of a text, each by itself."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tkg.claims.claim import Claim, Refutable, Said
from tkg.model.dates import PartialDate
from tkg.model.finding import Finding, Reason, Undecided, Verdict, gravest
from tkg.model.proposition import Held, Ordinal, Tenure
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.spells import in_one_spell, in_the_spell_meant

_YEAR = 366
_VOTE_TO_OFFICE = 120
"""Days by which a term may begin in the year after its election."""


class Checked(NamedTuple):
    claim: Claim
    judgement: Judgement
    is_asked: bool = False
    """It is the answer to the question."""

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict


def judge_claims(judge: Judge, claims: Iterable[Claim]) -> Iterator[Checked]:
    for claim in claims:
        judgement = _judge_claim(judge, claim)
        if not claim.is_implied or judgement.verdict in ("pass", "fail"):
            yield Checked(claim, judgement)


def outcome_of(checked: Iterable[Checked]) -> Judgement:
    counted = [each.judgement for each in checked if each.claim.counts]
    return gravest(counted or [Judgement(Finding("not_factual", "The claim states nothing."))])


def _judge_claim(judge: Judge, claim: Claim) -> Judgement:
    if isinstance(claim.reading, Finding):
        return Judgement(claim.reading)
    judgement = judge_said(judge, claim.reading)
    finding = judgement.finding
    if finding.verdict != "fail":
        return judgement
    if claim.refutable < (Refutable.BY_TIME if finding.reason == "wrong_time" else Refutable.ALWAYS):
        doubt = "The text does not make sure that this is who, which office or when it means."
        return judgement.undecided(Finding("not_understood", f"{doubt} {finding.explanation}"))
    for rival in (judge_said(judge, said) for said in claim.rivals()):
        if rival.verdict == "pass":
            reason: Reason = "ambiguous_time" if rival.proposition == judgement.proposition else "ambiguous_name"
            doubt = f"The words are true in one reading, and false in a likelier one. {finding.explanation}"
            return judgement.undecided(Finding(reason, doubt))
    return judgement


def judge_said(judge: Judge, said: Said, *, is_denied: bool = False) -> Judgement:
    negated = said.is_negated != is_denied
    try:
        judgements = [
            in_the_spell_meant(said.statement, judgement)
            for value in said.values
            for judgement in in_one_spell(
                [_judge_test(judge, said, value, at, negated) for at in range(len(said.tests))]
            )
        ]
    except Undecided as undecided:
        return Judgement(undecided.finding)
    if negated and (is_denied or len(said.tests) > 1) and len({judgement.verdict for judgement in judgements}) > 1:
        return Judgement(Finding("not_understood", "The denial may be of all that is said, or of any part."))
    return gravest(judgements)._replace(reference=said.reference)


def _judge_test(judge: Judge, said: Said, value: str | None, at: int, negated: bool) -> Judgement:
    test = said.tests[at]
    judgement = judge.judge(said.topic, value, test, said.reference, negated=negated)
    if (
        said.occasion is None
        or callable(test)
        or isinstance(test, Ordinal)
        or judgement.verdict not in ("pass", "fail")
    ):
        return judgement
    if isinstance(test, Tenure) and _settles(
        judge, said, value, test, judgement.verdict == ("fail" if negated else "pass")
    ):
        return judgement
    doubt = "The capture dates only the first and last day of a term, and the words may date another event."
    return judgement.undecided(Finding("not_covered", f"{doubt} {judgement.finding.explanation}"))


def _settles(judge: Judge, said: Said, value: str | None, test: Tenure, is_true: bool) -> bool:
    """Whether a term's dates decide those of the vote, the oath or the resignation."""

    def verdict(test: Tenure | Held, reference: Reference = said.reference) -> str:
        finding = judge.judge(said.topic, value, test, reference).finding
        return "insufficient" if finding.reason == "wrong_value" else finding.verdict

    date = test.start or test.end
    assert date
    if is_true and said.occasion == "election":
        late = PartialDate(date.first + _VOTE_TO_OFFICE, date.last)
        return date.precision == "year" and verdict(replace(test, start=late)) == "pass"
    if is_true:
        return True
    if test.start is None:  # a resignation comes within a year of the last day
        return verdict(Tenure(end=PartialDate(date.first - _YEAR // 12, date.last + _YEAR))) == "fail"
    # An oath or a vote may be a second one, so only a date well outside every term is false.
    around = Validity.exactly(date.first, date.last + _YEAR)
    return verdict(Held(), Reference("explicit_time", (around,))) == "fail"
