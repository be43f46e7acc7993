"""The 2x2x2 experiment on one case: time instructions for the generator (G) and the judge (J), and evidence (W)."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from tkg.evaluation.cases.rows import CaseRow
from tkg.judge import prompts
from tkg.judge.models import ModelFault, Models
from tkg.judge.panel import Juror, Vote, no_vote, tools_for
from tkg.model import limits
from tkg.model.case import Case, Criterion
from tkg.model.finding import Verdict
from tkg.model.result import Record, Result
from tkg.pipeline import Pipeline, Verifier

SETTINGS = {f"G{g}J{j}W{w}": (g, j, w) for g, j, w in product((0, 1), repeat=3)}

_CriterionText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MESSAGE_CHARACTERS)
]


class _Draft(BaseModel):
    criteria: Annotated[list[_CriterionText], Field(min_length=1, max_length=limits.CRITERIA)]


class GeneratedRubric(Record):
    criteria: list[str] = Field(default_factory=list)
    lint: Verdict
    """`error` when the generator gave no rubric."""
    wrong_time: bool = False
    explanation: str


class Trial(Record):
    """A row that cannot be run has no rubrics, and an error in every setting."""

    schema_version: int = Field(default=1, alias="schema")
    id: str
    rubrics: dict[str, GeneratedRubric]
    settings: dict[str, Vote]
    verifier: Result


@dataclass(frozen=True)
class Experiment:
    models: Models
    generator: str
    judge: str
    verifier: Verifier
    today: str

    def run(self, pipeline: Pipeline, row: CaseRow) -> Trial:
        conversation, candidate = prompts.split_candidate(row.case or Case())
        if candidate is None or not (conversation.messages or conversation.question):
            problem = row.problem or "The experiment needs a question and an answer."
            votes = dict.fromkeys(SETTINGS, no_vote(self.judge, "bad_input", problem))
            return Trial(id=row.id, rubrics={}, settings=votes, verifier=pipeline.error(row.id, problem))
        rubrics = [self._rubric(pipeline, conversation, grounded=bool(g)) for g in (0, 1)]
        return Trial(
            id=row.id,
            rubrics={f"G{g}": rubric for g, rubric in enumerate(rubrics)},
            settings={
                name: self._vote(conversation, candidate, rubrics[g], grounded=bool(j), evidence=bool(w))
                for name, (g, j, w) in SETTINGS.items()
            },
            verifier=pipeline.check(conversation.model_copy(update={"id": row.id, "answer": candidate})),
        )

    def _rubric(self, pipeline: Pipeline, conversation: Case, *, grounded: bool) -> GeneratedRubric:
        """Both candidates of a pair make the same request here, and a request is only ever answered once."""
        instructions = prompts.for_generator(self.today if grounded else None)
        try:
            draft, _ = self.models.fill(_Draft, self.generator, instructions, prompts.material(conversation))
        except ModelFault as fault:
            return GeneratedRubric(lint="error", explanation=fault.detail)
        linted = pipeline.check(conversation.model_copy(update={"rubric": _as_rubric(draft.criteria)}))
        moved = [found for found in linted.criteria if found.reason == "wrong_scope"]
        return GeneratedRubric(
            criteria=draft.criteria,
            lint=linted.verdict,
            wrong_time=bool(moved),
            explanation=(moved[0] if moved else linted).explanation,
        )

    def _vote(
        self, conversation: Case, candidate: str, rubric: GeneratedRubric, *, grounded: bool, evidence: bool
    ) -> Vote:
        if not rubric.criteria:
            return no_vote(self.judge, "no_rubric", f"The generator gave no rubric. {rubric.explanation}")
        juror = Juror(self.models, self.judge, "gate", self.today, grounded)
        material = prompts.material(conversation, candidate, _as_rubric(rubric.criteria))
        return juror.vote(material, tools_for(conversation, self.verifier) if evidence else None)


def _as_rubric(criteria: list[str]) -> list[Criterion]:
    return [Criterion(criterion=text) for text in criteria]
