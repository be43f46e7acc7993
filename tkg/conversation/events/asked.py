"""Where a question meets the event log: it asks for an event's date, or takes its time from one."""

from collections.abc import Sequence

from tkg.conversation.events.log import Event, log_of
from tkg.conversation.events.queries import asking_clauses, read_query
from tkg.conversation.events.recall import recall
from tkg.conversation.events.tellings import ToldTurn
from tkg.conversation.frame.state import State
from tkg.language.sentences import Sentence
from tkg.language.span import Span
from tkg.model.finding import Undecided
from tkg.model.reference import Reference
from tkg.model.told import Recalled

_TURNS_SEARCHED = 10
"""For a question earlier in the talk, of which there may be hundreds. The last one searches every turn."""


def event_asked_for(state: State, question: Sentence, lead: Sequence[Sentence]) -> Recalled | None:
    """None unless it asks when. Raises Undecided when it asks of a speaker, who told of no such thing."""
    clauses = asking_clauses(question.spans, [each.spans for each in lead]) if state.told else []
    if not clauses:
        return None
    log = log_of(tuple(state.told))
    queries = [read_query(spans, log.speakers, _askers(state.told, state.speaker)) for spans in clauses]
    asking = queries[0]
    described = next((each for each in queries[:2] if each.telling_words), None)
    tried = [described] if described else [*(each for each in queries[2:] if each.telling_words), asking]
    for query in tried:
        query = query._replace(wants_a_day=asking.wants_a_day)
        found = recall(log, query, state.clock.asked_on, literal=state.reader.literal)
        if found and found.reference.kind == "context_date":
            return found
    if actors := tried[0].actors:
        who = " or ".join(sorted(f"the {each}" if each in ("user", "assistant") else each for each in actors))
        raise Undecided("not_covered", f"No message dates such an event for {who}.")
    return None


def time_of_event(state: State, spans: Sequence[Span]) -> Reference | None:
    """The time of "when we left" or "during that visit"."""
    told = state.told if state.is_at_the_end else state.told[-_TURNS_SEARCHED:]
    if not any(said.times or said.setting for turn in told for said in turn.sentences):
        return None
    log = log_of(tuple(told))
    query = read_query(spans, log.speakers, _askers(told, state.speaker))
    is_vague = not query.lemmas and not any(span.has("it", "he") for span in spans)
    found = None if is_vague else recall(log, query, None, literal=state.reader.literal)
    return found.reference if found and not found.is_called_off else None


def events_told(state: State) -> list[Event]:
    return log_of(tuple(state.told)).events if state.told else []


def _askers(turns: Sequence[ToldTurn], speaker: str) -> frozenset[str]:
    """Who "I" is. A question with no speaker may be from any user."""
    users = {said.speaker for turn in turns if turn.role == "user" for said in turn.sentences}
    return frozenset(users | {speaker} if speaker == "user" else {speaker})
