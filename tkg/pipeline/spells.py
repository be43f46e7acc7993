"""Someone who held an office twice must not pass on the strength of the wrong spell."""

from collections.abc import Sequence

from tkg.claims.spells import spell_meant
from tkg.graph.spells import spells_of
from tkg.linking.statements import Statement
from tkg.model.finding import Finding
from tkg.pipeline.judging import Judgement


def in_the_spell_meant(statement: Statement, judgement: Judgement) -> Judgement:
    timeline, evidence = judgement.timeline, judgement.finding.evidence
    if judgement.finding.reason != "held" or timeline is None or not evidence or not (which := spell_meant(statement)):
        return judgement
    if timeline.shape != "state" or timeline.has_figures:
        return judgement
    spells = spells_of(timeline, timeline.by_holder[evidence[0].holder.id])
    meant = {"first": spells[:1], "later": spells[1:] or spells, "latest": spells[-1:]}[which]
    return judgement if any(evidence[0] in spell.terms for spell in meant) else _of_another_spell(judgement)


def in_one_spell(judgements: Sequence[Judgement]) -> Sequence[Judgement]:
    """ "Succeeded Alice in 2020" says two things of one spell."""
    if any(each.timeline and each.timeline.shape != "state" for each in judgements):
        return judgements
    if len(judgements) < 2 or any(each.finding.reason not in ("held", "held_in_part") for each in judgements):
        return judgements
    return judgements if set.intersection(*map(_spells_cited, judgements)) else [_of_another_spell(judgements[0])]


def _spells_cited(judgement: Judgement) -> set[str]:
    """Each by the id of its first fact."""
    timeline, evidence = judgement.timeline, judgement.finding.evidence
    assert timeline
    cited = {term.fact.id for term in evidence}
    return {
        spell.terms[0].fact.id
        for holder_id in {term.holder.id for term in evidence}
        for spell in spells_of(timeline, timeline.by_holder[holder_id])
        if any(term.fact.id in cited for term in spell.terms)
    }


def _of_another_spell(judgement: Judgement) -> Judgement:
    doubt = f"The words seem to mean another of the holder's terms. {judgement.finding.explanation}"
    return judgement.undecided(Finding("ambiguous_time", doubt))
