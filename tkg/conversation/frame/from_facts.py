"""What a statement such as "Alice is the CEO" does to the frame."""

from collections.abc import Sequence

from tkg.conversation.frame.state import Frame, Outcome, State
from tkg.conversation.referents import Utterance, completed
from tkg.conversation.tenures import Tenure, tenure_reference, tenures_in
from tkg.language.lexicon import HEAD
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with
from tkg.linking.caveats import caveats_of, means_ever
from tkg.linking.relations import people_named
from tkg.linking.statements import Statement
from tkg.model.dates import Day, add_months
from tkg.model.reference import Reference
from tkg.model.timeline import Term

_BEHIND_THE_NEWS_MONTHS = 24
_TERM_IN_PASSING: Outcome = ("noted", 'A term in passing frames nothing, unless "then" or the past tense points to it.')


def hear_fact(state: State, utterance: Utterance, clause: Clause, is_game: bool) -> Outcome | None:
    opener = max((at for at, span in enumerate(clause.spans) if span.has("pretend", "inside")), default=-1)
    spans = clause.spans[opener + 1 :] if first_with(clause.spans[opener + 1 :], "role") else clause.spans
    statement = completed(state.reader, spans, utterance.referents)
    unplaced = [span for span in statement.leftover if not span.has("correction", "pretend")]
    if len(statement.holders) > 1:
        strays = [span for span in statement.holders if not people_named(state.reader, span)]
        unplaced += strays
        statement.participants = [span for span in statement.participants if span not in strays]
    if not statement.topic or statement.has("former", "not") or len(statement.holders) != 1:
        return None
    if not is_game and _is_of_no_one_time(statement, utterance, clause):
        statement.tense = "past"
    if unplaced:
        return _hear_unclear_fact(state, utterance, statement, unplaced, is_game)
    tenures = tenures_in(state.reader, statement)
    reference = told_tenure(state, utterance, tenures, Clause(spans).text)
    if statement.tense == "past" and not is_game:
        if reference is None or statement.event:
            return None
        if not statement.settings and len(spans) == len(utterance.sentence.spans):
            state.set_frame(Frame(reference, is_doubtful=True))
            return "competes", "A question in the present tense may mean this term, or the present."
        state.mention(reference)
        return _TERM_IN_PASSING
    if (statement.tense is None and not is_game) or statement.event == "end" or not statement.holders[0].is_name:
        return None
    return _hear_present_fact(state, utterance, statement, tenures, reference, is_game)


def _is_of_no_one_time(statement: Statement, utterance: Utterance, clause: Clause) -> bool:
    """ "Alice has been CEO", "Alice is a CEO of Acme" and "Alice is the CEO who sold it" tell of the past."""
    assert statement.topic
    is_one_of_many = any(caveat.kind == "other_times" for caveat in caveats_of(statement, statement.topic))
    following = [span for span in utterance.sentence.spans if span.start >= clause.spans[-1].end][:1]
    return is_one_of_many or means_ever(statement) or first_with(following, "relative") is not None


def _hear_unclear_fact(
    state: State, utterance: Utterance, statement: Statement, unplaced: Sequence[Span], is_game: bool
) -> Outcome | None:
    """With unread words around it, "X is president" may still set a time; with them inside it, it is a mere opinion."""
    assert statement.topic
    core = [span.start for span in (*statement.holders, *statement.topic.roles)]
    tenures = tenures_in(state.reader, statement)
    reference = told_tenure(state, utterance, tenures, utterance.sentence.text)
    is_vague = statement.topic.is_guessed and any(wording.relation == HEAD for wording in statement.topic.wordings)
    if reference is None or is_vague or any(min(core) < span.start < max(core) for span in unplaced):
        return None
    if statement.tense == "past" and not is_game:
        state.mention(reference)
        return _TERM_IN_PASSING
    outcome = _hear_present_fact(state, utterance, statement, tenures, reference, is_game)
    if state.frame and state.frame.reference is reference and not is_game:
        state.set_frame(state.frame._replace(is_doubtful=True))
        return "competes", "It speaks of a past term in the present tense, among words that were not read."
    return outcome


def _hear_present_fact(
    state: State,
    utterance: Utterance,
    statement: Statement,
    tenures: Sequence[Tenure],
    reference: Reference | None,
    is_game: bool,
) -> Outcome | None:
    if reference is None:
        if not (is_game or (statement.topic and statement.topic.found)):
            return None
        unplaced = Reference("context_fact", (), utterance.turn, utterance.sentence.text)
        state.set_frame(Frame(unplaced, is_pretended=True))
        if is_game and statement.topic and statement.topic.found:  # an invented holder
            state.what_if = utterance.sentence.text
        return "set", "The capture has no such term, so the time that it sets is not known."
    written = state.clock.of_turn(utterance.turn).latest
    day = state.reader.graph.store.cut if written is None else written
    terms = [term for tenure in tenures for term in tenure.terms]
    if any(term.validity.possibly_covers(day, day) for term in terms) and not is_game:
        return "left", "It was true when it was said."
    ended = _last_end(terms, day)
    is_hedged = any(span.word in ("i think", "i believe", "i guess") for span in statement.spans)
    is_behind = not is_game and (ended is None or is_hedged or add_months(ended, _BEHIND_THE_NEWS_MONTHS) > day)
    state.set_frame(Frame(reference, is_pretended=True, is_doubtful=is_behind))
    if is_behind:
        return "competes", "It is hedged, or less than two years out of date, so the user may be behind the news."
    return "set", "It states a past term in the present tense."


def told_tenure(state: State, utterance: Utterance, tenures: Sequence[Tenure], text: str) -> Reference | None:
    return tenure_reference(tenures, "context_fact", utterance.turn, text, state.clock.of_turn(utterance.turn).latest)


def _last_end(terms: Sequence[Term], day: Day) -> Day | None:
    return max((term.validity.latest_end for term in terms if term.validity.latest_end < day), default=None)
