"""A place for each word of a clause, on the supposition that it is about one timeline."""

from dataclasses import replace

from tkg.language.span import first_with
from tkg.linking.reader import Reader
from tkg.linking.shaped.choosing import read_change_asked_for, read_edition, read_figures, read_operators, read_period
from tkg.linking.shaped.draft import Draft, ShapedClause, Text
from tkg.linking.shaped.harmless import (
    FUNCTION_WORDS,
    adds_nothing,
    modifiers_of,
    read_asked_kind,
    read_verb,
    set_aside_the_customer,
    set_aside_the_lead_in,
    set_aside_what_is_ruled_out,
)
from tkg.linking.shaped.names import read_names, read_victor
from tkg.linking.shaped.neighbours import read_neighbour
from tkg.linking.shaped.pointing import (
    fits_question_word,
    implied_strength,
    is_reversed,
    misfits,
    only_takes_part,
    tells_of_a_win,
    tells_of_the_state,
    what_is_asked,
)
from tkg.linking.shaped.relations import NAMED, Evidence, evidence_for, is_a_win
from tkg.linking.shaped.subjects import Subject
from tkg.linking.shaped.words import singular
from tkg.model.proposition import Measured
from tkg.model.timeline import Timeline


def placed(
    reader: Reader, text: Text, subject: Subject, timeline: Timeline, last: ShapedClause | None
) -> ShapedClause | None:
    """None when nothing points to the timeline. `last` is the question that this one may go on from."""
    return _read(Draft(reader, ShapedClause(text, subject, [timeline]), last))


def _read(draft: Draft) -> ShapedClause | None:
    clause, timeline, subject = draft.clause, draft.timeline, draft.clause.subject
    holders = draft.holders()
    if any(word.span in holders for word in subject.words):
        return None
    draft.take([*subject.words, *(word for word in draft.words if word.span in holders)])
    clause.asks = what_is_asked(draft)
    evidence = evidence_for(timeline, [word for word in draft.free if not word.span.time])
    if is_a_win(timeline) and not any(tells_of_a_win(draft, word) for word in evidence.words):
        evidence = evidence._replace(strength=0)
    if beating := read_victor(draft):
        evidence = Evidence(1, beating)
    strength = evidence.strength or implied_strength(draft)
    if not strength or not fits_question_word(draft) or only_takes_part(draft, evidence):
        return None
    if is_reversed(draft, evidence) or tells_of_the_state(draft, evidence):
        return None
    draft.dates.update(word.span for word in subject.words if word.span.time)  # "the last Summer Olympics"
    set_aside_the_lead_in(draft)
    set_aside_what_is_ruled_out(draft)
    set_aside_the_customer(draft)
    read_asked_kind(draft)
    if timeline.shape == "event":
        read_edition(draft, evidence.words)
        read_neighbour(draft)
    elif timeline.has_figures:
        read_period(draft, evidence.words)
    if timeline.has_figures:
        read_figures(draft)
        read_change_asked_for(draft)
    read_operators(draft)
    draft.take([*evidence.words, *(word for word in draft.free if singular(word.word) in subject.vocabulary)])
    clause.names_a_holder = any(word.base in ("champion", "champ", "holder", "hold") for word in evidence.words)
    narrowing = modifiers_of(draft, evidence.words if timeline.value_type == "number" else subject.words[:1])
    # People who went, came or work there are not its population.
    if {word.base for word in evidence.words} == {"people"} and not draft.says("home to"):
        narrowing += [word for word in draft.free if not word.span.has(*FUNCTION_WORDS) and word.word != "many"]
    draft.take([word for word in draft.free if adds_nothing(draft, word) and word not in narrowing])
    if not timeline.has_figures:
        read_names(draft, holders)
    is_plain = timeline.value_type == "number" or (clause.asks == "when" and not timeline.editions)
    if strength >= NAMED and draft.free and is_plain:
        read_verb(draft, narrowing)
    only_dates_it = clause.asks == "when" and is_a_win(timeline) and not draft.last
    if not evidence.strength and (draft.free or (only_dates_it and clause.values)):
        return None
    clause.is_past = any(word.word in ("got", "won", "took", "went") for word in evidence.words)
    clause.time_spans = [span for span in draft.spans if span not in draft.dates]
    clause.unread, clause.is_by_likeness = draft.free, evidence.is_by_likeness
    clause.may_be_another = evidence.is_broader and not draft.last and timeline.value_type == "number"
    clause.rank = len(draft.free), subject.is_carried, -len(subject.words), misfits(draft), -evidence.strength
    _go_on_from_the_last(draft, evidence.strength)
    return clause


def _go_on_from_the_last(draft: Draft, strength: int) -> None:
    clause, last = draft.clause, draft.last
    if last is None or strength or clause.asks:
        return
    is_dated = bool(clause.edition or clause.year or first_with(draft.spans, "time", "reality"))
    clause.asks, clause.unit, clause.is_loose = last.asks, clause.unit or last.unit, last.is_loose
    clause.values = clause.values or last.values
    clause.year_is = clause.year_is or last.year_is
    if not is_dated or last.asks == "when":
        clause.edition, clause.year, clause.which = last.edition, last.year, clause.which or last.which
    if clause.period == Measured():
        clause.period = replace(last.period, year=clause.year, ending=None) if is_dated else last.period
    elif clause.period.part and not clause.period.year and not is_dated:
        clause.period = replace(clause.period, year=last.period.year or last.year)
