"""The learned linker: which of a subject's timelines a clause means, when exact wordings miss or leave words over."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from tkg.graph.catalogue import all_relations, relation_named
from tkg.graph.countries import other_names
from tkg.graph.keys import name_key
from tkg.language.grammar import ParsedClause
from tkg.language.lexicon import Fit
from tkg.language.span import KINDS, Span
from tkg.linking.comparison import Candidate, Comparison
from tkg.linking.evidence import Clue, Place, clues_in
from tkg.linking.floors import SAME_FIELD
from tkg.linking.offices import Match, catalogue_name
from tkg.linking.reader import Reader
from tkg.linking.relation_words import phrasings, words_of
from tkg.linking.relations import Link, Topic
from tkg.linking.values import value_type
from tkg.linking.word_likeness import SAME, Vocabulary, likeness
from tkg.model.fact import DATE_OF_DEATH, Entity
from tkg.model.timeline import Timeline

_MARGIN = 60
_HEAD_START = 150
"""Of the subject's own timelines. Many relations that it lacks are near synonyms of one that it has."""
_AKIN = 200
_MOST_TIMELINES = 200


def link_by_meaning(
    reader: Reader, clause: ParsedClause, subject: Span, entities: Sequence[Entity], set_aside: Collection[Span]
) -> Link | None:
    """For a clause whose wordings name none of the subject's timelines."""
    clues = clues_in(clause, subject, set_aside)
    places = [(entity.id, relation) for entity in entities for relation in reader.names.relations_of(entity.id)]
    if not clues or len(places) > _MOST_TIMELINES:
        return None
    timelines = filter(None, (reader.graph.timeline(*place) for place in places if place[1] != DATE_OF_DEATH))
    comparisons = [Comparison(reader, clause, clues, each) for each in timelines if _is_asked_for(clause, each)]
    found = sorted(filter(None, map(Comparison.candidate, comparisons)), key=lambda each: -each.rank)
    if not found or _is_outdone(reader, clause, found[0], {catalogue_name(relation) for _, relation in places}):
        return None
    close = [each.timeline for each in found if found[0].rank - each.rank < _MARGIN]
    matches = [Match(timeline, Fit.LOOSE, is_lesser=len(close) > 1) for timeline in close]
    topic = Topic(matches, [], subject, is_loose=True, linked_by="embedding")
    return Link(topic, {clue.span for clue in clues} | _named_by_relation(clause, close[0]))


def with_fitting_words(reader: Reader, clause: ParsedClause, topic: Topic, leftover: Collection[Span]) -> Link | None:
    """For a clause that names its timeline, and has other words that may only say the same again."""
    if topic.subject is None:
        return None
    clues = clues_in(clause, topic.subject, ())
    others = [clue for clue in clues if clue.span in leftover]
    named = next((clue for clue in clues if clue.span is topic.roles[0]), None) if topic.roles else None
    for timeline in topic.timelines:
        comparison = Comparison(reader, clause, clues, timeline)
        if not others or not all(comparison.fits(clue, named) for clue in others):
            return None
    words = {clue.span for clue in others} | _origins(others)
    return Link(replace(topic, is_loose=True, linked_by="embedding"), words)


def _origins(clues: Sequence[Clue]) -> set[Span]:
    """ "German" in "which rank in the German army"."""
    modifiers = (span for clue in clues if clue.phrase and clue.place is Place.OBJECT for span in clue.phrase.modifiers)
    return {span for span in modifiers if span.word in other_names().demonyms}


def _named_by_relation(clause: ParsedClause, timeline: Timeline) -> set[Span]:
    """France, in a question about the "ambassador to France"."""
    words = set(words_of(name_key(timeline.relation)))
    return {span for each in clause.phrases() for span in each.words if words.issuperset(span.word.split())}


def _wanted_types(clause: ParsedClause) -> tuple[str, ...] | None:
    asked = clause.asked
    if asked is None:
        return None
    if asked.head.has("who", "person_kind"):
        return ("person", "organisation")
    if asked.head.has("where", "place_kind"):
        return ("place", "organisation")
    return ("organisation",) if asked.head.has("organisation_kind") else None


def _is_asked_for(clause: ParsedClause, timeline: Timeline) -> bool:
    wanted = _wanted_types(clause)
    return wanted is None or relation_named(timeline.relation) is None or value_type(timeline) in wanted


def _is_outdone(reader: Reader, clause: ParsedClause, best: Candidate, own: Collection[str]) -> bool:
    """By a relation that the subject lacks. Otherwise a subject with one timeline would attract every question."""
    if best.naming == SAME or best.clue.span.has("post", *KINDS):
        return False
    vocabulary, relations_led_by = _all_heads(tuple(reader.graph.store.relations()))
    known, wanted = relation_named(best.timeline.relation), _wanted_types(clause)
    own_words = phrasings(best.timeline.relation)[0].words
    for head in vocabulary.like(best.clue.word, best.naming + _HEAD_START):
        if known is None and any(likeness(head, word) >= min(best.naming, _AKIN) for word in own_words):
            continue  # the catalogue's word for the table's own relation
        for rival in (relation_named(name) for name in relations_led_by[head] if catalogue_name(name) not in own):
            if rival is None:
                return True
            is_about_the_same = known is None or rival.about == known.about
            if is_about_the_same and (wanted is None or rival.value in wanted):
                return True
    return False


@lru_cache(8)
def _all_heads(own_relations: tuple[str, ...]) -> tuple[Vocabulary, dict[str, list[str]]]:
    led_by: dict[str, list[str]] = {}
    for name in dict.fromkeys((*(relation.name for relation in all_relations()), *own_relations)):
        for head in {head for each in phrasings(name) if not each.is_loose for head in each.heads}:
            led_by.setdefault(head, []).append(name)
    return Vocabulary(sorted(led_by)), led_by


def wikidata_relation_meant(reader: Reader, clause: ParsedClause, subject: Span) -> str | None:
    """The relation that the clause would be linked to, if the subject's Wikidata statements were fetched."""
    clues, entity = clues_in(clause, subject, ()), Entity(id="", name=subject.text)
    vocabulary, relations_led_by = _all_heads(())
    names = {
        name for clue in clues for head in vocabulary.like(clue.word, SAME_FIELD) for name in relations_led_by[head]
    }
    known = (each for each in map(relation_named, sorted(names)) if each and each.wikidata)
    timelines = (Timeline(entity, each.name, each.name, (), 0, value_type=each.value) for each in known)
    found = (Comparison(reader, clause, clues, each).candidate() for each in timelines if _is_asked_for(clause, each))
    return next((each.timeline.relation for each in found if each and each.naming >= SAME_FIELD), None)
