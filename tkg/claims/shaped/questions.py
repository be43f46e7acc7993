"""A question about an event or a figure."""

from collections.abc import Sequence
from dataclasses import dataclass

from tkg.claims.questions import Asks, Question
from tkg.claims.shaped.meaning import TIMELESS, dating, test_of, time_meant, topic_of, unread
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Utterance
from tkg.conversation.times import extent
from tkg.graph.keys import name_key
from tkg.language.span import Span, text_of, words_in
from tkg.linking.shaped import ShapedClause, is_shaped, read_shaped
from tkg.linking.shaped.periods import edition_told
from tkg.linking.shaped.relations import is_a_win
from tkg.linking.shaped.subjects import subjects_of
from tkg.linking.shaped.words import singular
from tkg.linking.statements import Statement
from tkg.linking.values import match_value
from tkg.model.dates import PartialDate
from tkg.model.editions import edition_key
from tkg.model.finding import Finding, Undecided
from tkg.model.proposition import Tenure, Test
from tkg.model.reference import Reference

_UTTERANCES_BACK = 5
_JOINING = frozenset({"the", "of", "for", "in", "s"})
_ASKS: dict[str | None, Asks] = {"value": "holder", "when": "when", "count": "when", None: "whether"}


@dataclass(frozen=True, slots=True, kw_only=True)
class ShapedQuestion(Question):
    clause: ShapedClause
    reference: Reference
    test: Test

    @property
    def is_timeless(self) -> bool:
        return self.reference.kind == "timeless"

    @property
    def wants_a_person(self) -> bool:
        return False


def shaped_question(
    state: State, asked: Utterance, before: Sequence[Utterance], plain: Question | None, given: Reference | None
) -> ShapedQuestion | Finding | None:
    """None leaves the question as `plain` has it: it is about an office, or about nothing that the capture has."""
    timelines = plain.topic.timelines if plain else []
    if plain and not any(map(is_shaped, timelines)):
        return None
    assert asked.question
    earlier = [each.sentence.spans for each in reversed(before[-4 * _UTTERANCES_BACK :]) if each.role == "user"]
    clause = read_shaped(state.reader, asked.sentence.spans, earlier[:_UTTERANCES_BACK])
    if clause is None:
        return next((unread(each).finding for each in timelines if each.shape != "state"), None)
    try:
        _complete_from(earlier[:2], clause, asked.question)
        return _question(state, asked, clause, given)
    except Undecided as undecided:
        topic = asked.question.topic
        is_of_an_office = topic is not None and any(not is_shaped(each) for each in topic.timelines)
        is_far = bool(clause.unread) and (is_of_an_office or len(clause.unread) > 2)
        stands = (
            plain is not None
            and plain.topic.linked_by == "wording"
            and all(each.shape == "state" for each in timelines)
        )
        return None if stands or (is_far and not plain) else undecided.finding


def _complete_from(earlier: Sequence[Sequence[Span]], clause: ShapedClause, statement: Statement) -> None:
    """After talk of the 83rd Oscars, "Who got Best Actress?" is about that edition. After talk of Cannes it is not."""
    subject, last = clause.subject, clause.text.spans[-1]
    for spans in earlier:
        if spans[0].source is last.source and spans[0].start > last.start and spans[0].has("link", "beside"):
            raise Undecided("not_understood", f'"{text_of(spans)}" may narrow the question.')
    named = subject.vocabulary.union(map(singular, name_key(subject.entity.name).split())) - _JOINING
    if statement.tense is None or (subject.is_carried and not statement.has("be", "aux")):
        # The talk gave the subject and a time together, so a question with no tense is about that time.
        dated = [spans for spans in earlier if any(span.time and not span.time.is_present for span in spans)]
        clause.is_past |= any(not named.isdisjoint(map(singular, words_in(spans))) for spans in dated)
    if not clause.timelines[0].editions:
        return
    told = [span for spans in earlier for span in spans[1:] if span.is_name and not span.entities]
    is_a_category = bool(subject.words) and subject.words[0].word == "best"
    if is_a_category and not any(w.span.is_name and w.span is not subject.words[0].span for w in clause.text.words):
        for name in told:
            if subject.vocabulary.isdisjoint(map(singular, name.word.split())):
                raise Undecided("ambiguous_name", f'The prize may be one of "{name.text}".')
    is_dated = clause.edition or clause.year or clause.which or any(span.time for span in clause.time_spans)
    if not is_dated and clause.asks == "value" and statement.tense != "present":
        clause.edition = next(filter(None, (edition_told(spans, subject.vocabulary) for spans in earlier)), None)


def _question(state: State, asked: Utterance, clause: ShapedClause, given: Reference | None) -> ShapedQuestion:
    assert asked.question
    topic, timeline = topic_of(clause), clause.timelines[0]
    if clause.asks is None and not clause.values:
        clause.asks = "value"
    elif clause.asks is None and [word.word for word in clause.text.words[:2]] in (["last", "time"], ["first", "time"]):
        clause.asks = "when"
    if clause.asks == "when" and not clause.values and timeline.shape == "event" and len(timeline.terms) == 1:
        clause.values = [timeline.terms[0].holder.name]
    dates_an_edition = clause.asks == "when" and timeline.editions and (clause.edition or clause.year or clause.which)
    needs_a_value = clause.asks != "value" and bool(clause.values or not dates_an_edition)
    if (needs_a_value != bool(clause.values)) or (clause.asks in ("when", "count") and len(clause.values) > 1):
        raise Undecided("not_understood", f"It is not clear what is asked about the {timeline.title}.")
    if (clause.asks and clause.is_negated) or (clause.asks == "when" and timeline.shape == "measure"):
        raise Undecided("not_understood", f"Only the {timeline.title} itself can be asked for.")
    is_beside = any(span.time and span.time.shape in ("before", "after") for span in clause.time_spans)
    if is_beside and timeline.editions and clause.asks == "value":
        raise Undecided("ambiguous_time", "The nearest edition on that side may be meant, or any of them.")
    reference = given or time_meant(state, clause, asked.question, asked.referents, asked.turn)
    if reference is None and clause.asks == "value":
        raise Undecided("no_reference_time", "The question is in the past tense, and nothing says which time it means.")
    reference = reference or TIMELESS
    test = test_of(clause, dating(clause, asked.question), reference)
    if clause.victor and not _won_it(state, clause, clause.victor.text, reference):
        raise Undecided("not_covered", f"The record does not show that {clause.victor.text} won it.")
    if clause.asks == "when" and timeline.shape == "state" and any(w.base == "become" for w in clause.text.words):
        clause.which = None  # "became the latest" picks out no change among several
    if clause.change and clause.asks == "value":
        if reference.kind != "explicit_time":
            raise Undecided("not_understood", "It is not clear which change of the figure is asked about.")
        test = Tenure(start=PartialDate(*extent(reference).widest))
    return ShapedQuestion(_ASKS[clause.asks], asked.question, topic, clause=clause, reference=reference, test=test)


def _won_it(state: State, clause: ShapedClause, name: str, reference: Reference) -> bool:
    graph = state.reader.graph
    titles = filter(is_a_win, subjects_of(graph).timelines(clause.subject.entity))
    wins = [term for t in titles for holder in match_value(graph, t, name).ids for term in t.by_holder.get(holder, ())]
    if clause.edition:
        return any(edition_key(clause.edition) in map(edition_key, term.fact.edition) for term in wins)
    return bool(reference.periods) and any(term.validity.possibly_meets(extent(reference)) for term in wins)
