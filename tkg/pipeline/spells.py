"""Someone who held an office twice must not pass on the strength of the wrong spell."""

from collections.abc import Sequence

from tkg.graph.spells import spells_of
from tkg.linking.statements import Statement
from tkg.model.finding import Finding
from tkg.pipeline.judging import Judgement


def in_the_spell_meant(statement: Statement, judgement: Judgement) -> Judgement:
    """ "First took office" is about the first spell, "again" about a later one, and "since when" about the latest."""
    timeline, evidence = judgement.timeline, judgement.finding.evidence
    if judgement.finding.reason != "held" or timeline is None or not evidence or statement.sequel:
        return judgement
    if timeline.shape != "state" or timeline.has_figures:
        return judgement
    first, *later = spells_of(timeline, timeline.by_holder[evidence[0].holder.id])
    if not later:
        return judgement
    words = {span.word.partition(" ")[0] for span in statement.spans}
    if statement.event and "first" in words and not statement.ordinal:
        meant = [first]
    elif statement.event and "again" in words:
        meant = later
    elif statement.asks_when and statement.tense == "present" and "since" in words:
        meant = later[-1:]
    else:
        return judgement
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
