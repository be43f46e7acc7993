"""Who was the first, the second or the forty-fourth."""

from tkg.graph.spells import Spell, spells_of
from tkg.model.finding import Finding
from tkg.model.proposition import Ordinal
from tkg.model.timeline import Term
from tkg.verifier.explanations import names_words, ordinal_words
from tkg.verifier.inquiry import Inquiry, Value, finding
from tkg.verifier.order import precedes


def check_ordinal(inquiry: Inquiry, value: Value, test: Ordinal) -> Finding:
    timeline, nth = inquiry.timeline, ordinal_words(test.position)
    record = inquiry.record_of(value)
    if numbered := [term for term in timeline.terms if term.fact.ordinal == test.position]:
        by_terms = by_people = numbered
        if own := [term for term in numbered if term.holder.id == value.id]:
            return finding("held", f"{inquiry.record(own)}, and is numbered the {nth}", own)
    elif not timeline.from_first:
        sentence = f"{record}, but the timeline neither numbers its {nth} holder nor lists them all from the first"
        return finding("gap", sentence, value.terms)
    elif (counts := _counted(inquiry, test.position)) is None:
        return finding(
            "coarse_dates", f"{record}, but a term with no start could fall anywhere in a count", value.terms
        )
    else:
        by_terms, by_people = counts
    candidates = [*by_terms, *by_people]
    if own := [term for term in candidates if term.holder.id == value.id]:
        if len({term.holder.id for term in candidates}) == 1 and by_terms and by_people:
            return finding("held", f"{inquiry.record(own[:1])}, as the {nth} on a list that is complete", own)
        if len({term.holder.id for term in by_terms}) > 1:
            return finding("coarse_dates", f"{record}, but the dates cannot settle who was the {nth}", own, candidates)
        sentence = f"{record}, but counting people and counting terms disagree about the {nth}"
        return finding("ambiguous_time", sentence, own, candidates)
    if not by_people and inquiry.horizon > timeline.last_confirmed:
        sentence = f"{record}; no {nth} holder is recorded, but {inquiry.evidence_ends}"
        return finding("beyond_evidence", sentence, value.terms, timeline.terms[-1:])
    actual = f"the {nth} was {names_words(candidates)}" if candidates else f"there has been no {nth} holder"
    return finding(value.refuted, f"{record}; {actual}", value.terms, candidates or timeline.terms[-1:])


def accepted_as_ordinal(inquiry: Inquiry, test: Ordinal) -> list[Term]:
    if numbered := [term for term in inquiry.timeline.terms if term.fact.ordinal == test.position]:
        return numbered
    counts = _counted(inquiry, test.position) if inquiry.timeline.from_first else None
    if not counts or not all(counts) or len({term.holder.id for terms in counts for term in terms}) > 1:
        return []
    return counts[0]


def _counted(inquiry: Inquiry, position: int) -> tuple[list[Term], list[Term]] | None:
    """The terms that may be at a position when spells are counted, and when people are. None without every start."""
    terms = [term for term in inquiry.timeline.terms if term.is_full]
    if not all(term.fact.start for term in terms):
        return None
    spells = spells_of(inquiry.timeline, terms)
    firsts: dict[str, Spell] = {}
    for spell in spells:
        firsts.setdefault(spell.terms[0].holder.id, spell)
    return _at(spells, position), _at(list(firsts.values()), position)


def _at(spells: list[Spell], position: int) -> list[Term]:
    """The spell at a position, with those that the dates cannot put before or after it."""
    if not 1 <= position <= len(spells):
        return []
    there = spells[position - 1]
    before = [spell for spell in spells[: position - 1] if not precedes(spell, there)]
    after = [spell for spell in spells[position:] if not precedes(there, spell)]
    return [term for spell in (*before, there, *after) for term in spell.terms]
