"""Facts as time: the days on which someone held an office, took it or left it."""

from collections.abc import Sequence
from typing import NamedTuple

from tkg.conversation.named_periods import period_reference
from tkg.conversation.recorded_events import event_reference
from tkg.conversation.referents import Referents, completed
from tkg.conversation.times import competing, periods_beside
from tkg.graph.periods import tenure_periods
from tkg.graph.spells import spells_of
from tkg.language.span import first_with
from tkg.language.time_clauses import Setting
from tkg.linking.entities import is_country
from tkg.linking.offices import offices_held
from tkg.linking.reader import Reader
from tkg.linking.relations import people_named
from tkg.linking.statements import Statement
from tkg.linking.values import match_value
from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate
from tkg.model.reference import AnchorKind, Reference
from tkg.model.timeline import Term, Timeline


class Tenure(NamedTuple):
    """One person's terms on one timeline."""

    timeline: Timeline
    terms: list[Term]


def tenures_in(reader: Reader, statement: Statement) -> list[Tenure]:
    """The readings of "X is Y": several when the name or the office may mean more than one."""
    names = [span for span in statement.holders if span.is_name]
    if len(names) != 1 or statement.sequel or statement.has("not"):
        return []
    topic = statement.topic
    timelines = topic.timelines if topic else offices_held(reader.graph, people_named(reader, names[0]))
    if not (topic and topic.subject):  # "the Reagan years" are those of his presidency, though he was a governor too
        timelines = [timeline for timeline in timelines if is_country(timeline.subject.name)] or timelines
    found = []
    for timeline in timelines:
        named = match_value(reader.graph, timeline, names[0].text)
        for holder_id in named.ids if named.sure and not named.or_other else ():
            terms = [term for term in timeline.by_holder[holder_id] if not term.fact.start_scheduled]
            if statement.ordinal and statement.has("era"):
                terms = []  # consecutive terms are often recorded as one, so "her second term" cannot be told
            if terms and not timeline.timeless and timeline.shape != "event":
                found.append(Tenure(timeline, terms))
    return found


def tenure_reference(
    tenures: Sequence[Tenure], kind: AnchorKind, turn: int | None, text: str, until: Day | None
) -> Reference | None:
    readings = [
        Reference(kind, periods, turn, text, from_tenure=True)
        for timeline, terms in tenures
        if (periods := tenure_periods(timeline, terms, timeline.last_confirmed if until is None else until))
    ]
    return competing(readings[0], readings[1:]) if readings else None


def setting_reference(
    reader: Reader, setting: Setting, referents: Referents, kind: AnchorKind, turn: int | None, until: Day | None
) -> Reference | None:
    """None when the setting is no fact that the capture has."""
    return (
        _term_reference(reader, setting, referents, kind, turn, until)
        or event_reference(reader, setting, kind, turn, until)
        or period_reference(reader, setting, kind, turn, until)
    )


def _term_reference(
    reader: Reader, setting: Setting, referents: Referents, kind: AnchorKind, turn: int | None, until: Day | None
) -> Reference | None:
    statement = completed(reader, setting.spans, referents)
    # In a text with no capitals, a plain word such as "brown" or "home" may have been taken for a second holder.
    others = [] if first_with(setting.spans, "and", "or") else statement.holders[1:]
    strays = [*statement.leftover, *(span for span in others if span.text.islower())]
    if kind == "context_fact" and strays:
        # In talk, a setting runs on into the sentence without a comma.
        start = [span for span in setting.spans if span.start < min(stray.start for stray in strays)]
        if first_with(start, "role", "era") and start[-1].word != "of":
            statement = completed(reader, start, referents)
    tenures = [] if statement.leftover or statement.times else tenures_in(reader, statement)
    if any(span.has("roughly") for span in statement.spans):
        return _around_event(tenures, statement, setting, kind, turn)
    if setting.side == "during" and not statement.event:
        return tenure_reference(tenures, kind, turn, setting.text, until)
    readings = [
        Reference(kind, periods, turn, setting.text, from_tenure=True)
        for tenure in tenures
        for periods in periods_beside(_turning_days(tenure, statement, setting), setting.side)
    ]
    return competing(readings[0], readings[1:]) if readings else None


def _turning_days(tenure: Tenure, statement: Statement, setting: Setting) -> list[PartialDate]:
    """The day on which each spell began or ended, whichever the words point at."""
    at_start = statement.event == "start" or (statement.event is None and setting.side == "before")
    spells = spells_of(tenure.timeline, tenure.terms)
    days = [spell.validity.start if at_start else spell.validity.end for spell in spells]
    return [day for day in days if day.first > EARLIEST and day.last < LATEST]


_ROUGHLY_BEFORE = 120
"""Days by which an election or a resignation may come before the handover."""


def _around_event(
    tenures: Sequence[Tenure], statement: Statement, setting: Setting, kind: AnchorKind, turn: int | None
) -> Reference | None:
    days = [day for tenure in tenures for day in _turning_days(tenure, statement, setting)]
    vague = [PartialDate(first - _ROUGHLY_BEFORE, last) for first, last in days]
    readings = [
        Reference(kind, periods, turn, setting.text, from_tenure=True)
        for periods in periods_beside(vague, setting.side)
    ]
    return competing(readings[0], readings[1:]) if readings else None
