"""What a clause about an event or a figure asks of a value, and at which time."""

from dataclasses import replace

from tkg.conversation.frame.state import State
from tkg.conversation.referents import Referents
from tkg.conversation.time_meant import meant_by, own_time
from tkg.conversation.times import clipped, extent, meets, present
from tkg.graph.editions import has_edition, is_named_after_its_date
from tkg.language.lexicon import Fit
from tkg.language.span import first_with
from tkg.linking.offices import Match
from tkg.linking.relations import Caveat, Topic
from tkg.linking.shaped import ShapedClause
from tkg.linking.shaped.subjects import subjects_of
from tkg.linking.statements import Statement
from tkg.model.dates import Day, PartialDate, add_months, civil, day_number, is_bounded
from tkg.model.editions import years_of
from tkg.model.finding import Undecided
from tkg.model.proposition import Held, Measured, Occurred, OccurredTimes, Test
from tkg.model.reference import Reference
from tkg.model.timeline import Timeline
from tkg.model.validity import Validity

TIMELESS = Reference("timeless")
_MONTH, _LONGEST_TOURNAMENT, _MOST_OF_A_YEAR = 31, 75, 300


def topic_of(clause: ShapedClause) -> Topic:
    """Raises Undecided unless every word has a place, and one relation is meant."""
    if clause.unread:
        words = ", ".join(f'"{clause.text.text[word.start : word.end]}"' for word in clause.unread[:5])
        raise Undecided("not_understood", f"These words were not read, and could change the meaning: {words}.")
    if clause.rivals:
        titles = " or the ".join(timeline.title for timeline in [*clause.timelines, *clause.rivals][:3])
        raise Undecided("ambiguous_name", f"The words may mean the {titles}.")
    subject = clause.subject.words[0].span if clause.subject.words else None
    # A host that the record lacks may be a part of the recorded country, as England is.
    is_loose = clause.is_loose or any(each.relation == "host country" for each in clause.timelines)
    caveats = (Caveat("other_times", clause.text.text),) if clause.may_be_another or clause.is_by_likeness else ()
    found = [Match(each, Fit.SYNONYM) for each in clause.timelines]
    topic = Topic(found, [], subject, is_loose=is_loose, caveats=caveats)
    return replace(topic, linked_by="embedding") if clause.is_by_likeness else topic


def unread(timeline: Timeline) -> Undecided:
    """The reader of offices may link an event or a measure, but it knows nothing of editions or periods."""
    return Undecided("not_understood", f"It is not clear that the words are about the {timeline.title}.")


def dating(clause: ShapedClause, statement: Statement) -> Statement:
    """The statement with only the times that are not an edition or a period."""
    is_latest = clause.which == "last" and not first_with(clause.time_spans, "back")
    tense = "present" if is_latest or _is_counted(clause) else statement.tense
    if clause.is_past and not (is_latest or _is_counted(clause) or statement.has("be", "aux")):
        tense = "past"
    return replace(statement, spans=clause.time_spans, settings=clause.text.settings, tense=tense)


def _is_counted(clause: ShapedClause) -> bool:
    return clause.asks == "count" or clause.count is not None or clause.is_most


def time_meant(
    state: State, clause: ShapedClause, statement: Statement, referents: Referents, turn: int | None
) -> Reference | None:
    """None for the past tense with nothing to date it."""
    statement, asked_on = dating(clause, statement), state.clock.asked_on
    own, written = own_time(state, statement, referents, turn), period_written(clause, turn)
    if written and own and (clause.timelines[0].shape != "event" or not meets(own, _around(written))):
        raise Undecided("not_understood", f'"{written.text}" and "{own.text}" are two times for one fact.')
    if written and clause.which == "last" and clause.asks != "when":
        raise Undecided("not_understood", f'It is not clear whether "{written.text}" is meant, or the one before it.')
    if written or own:
        meant = written or own
    elif _means_any_time(clause, statement):
        meant = TIMELESS
    else:
        if state.frame and state.frame.is_pretended:  # in a pretence, "the latest" is that of its own time
            statement = replace(statement, spans=[s for s in statement.spans if s.word not in ("latest", "reigning")])
        meant = meant_by(state, statement, referents, turn)
        if meant is None and (clause.which == "last" or _is_counted(clause)):
            meant = present(asked_on)
    if meant and meant.periods and clause.timelines[0].editions and not clause.names_a_holder:
        first, last = extent(meant).widest
        if meant.kind == "context_date" and last - first <= _MONTH:  # "that night" is the edition's, whichever it was
            meant = replace(meant, periods=(Validity.exactly(first, last),))
        elif meant.from_tenure and _ends_with_its_final(clause.timelines[0], first, last):
            meant = replace(meant, periods=(Validity.exactly(first, last + 1),))
        _check_held_then(state, clause, meant)
    return clipped(meant, asked_on) if meant and statement.tense != "future" else meant


def _ends_with_its_final(timeline: Timeline, first: Day, last: Day) -> bool:
    """A named period stops short of its last day, on which a tournament is won."""
    return last - first < _LONGEST_TOURNAMENT and any(e.days.earliest_start == last + 1 for e in timeline.editions)


def _check_held_then(state: State, clause: ShapedClause, meant: Reference) -> None:
    """Where no edition fell at the time, another title may be meant, or another time than the conversation's."""
    timeline, (first, last) = clause.timelines[0], extent(meant).widest
    if (
        clause.which
        or clause.edition
        or _is_counted(clause)
        or meant.kind == "implicit_current"
        or last >= timeline.last_confirmed
    ):
        return
    is_whole = is_bounded(first) and PartialDate(first, last).precision == "year"
    if any(edition.days.possibly_meets(extent(meant)) for edition in timeline.editions) or (
        is_whole and has_edition(timeline, civil(first)[0], civil(last)[0])
    ):
        return
    if meant.kind != "explicit_time" or subjects_of(state.reader.graph).namesakes(clause.subject):
        raise Undecided("not_covered", f'No {timeline.title} is recorded for "{meant.text}"; another may be meant.')


def _around(written: Reference) -> Validity:
    """An edition may be decided in the year after its label."""
    first, last = extent(written).widest if written.periods else (-(2**40), 2**40)
    return Validity.exactly(first, last + 366)


def period_written(clause: ShapedClause, turn: int | None) -> Reference | None:
    """The calendar's days for an edition or an accounting period. The verifier knows the subject's own."""
    period, years = clause.period, years_of(clause.edition or "")
    if period.ending:
        first, last = add_months(period.ending.last + 1, -(period.months or 12)), period.ending.last
    elif year := period.year or clause.year or (years[0] if years else None):
        months = (period.months or 12) if period.part else 12 * max(len(years), 1)
        first = add_months(day_number(year), months * ((period.part or 1) - 1))
        last = add_months(first, months) - 1
    else:
        return replace(TIMELESS, turn=turn, text=clause.edition) if clause.edition else None
    text = clause.edition or PartialDate(first, last).words.removeprefix("some day ")
    return Reference("explicit_time", (Validity.exactly(first, last),), turn, text)


def _means_any_time(clause: ShapedClause, statement: Statement) -> bool:
    """ "Has won" and "is a laureate" stay true; "is the champion" does not."""
    if clause.which == "last" or _is_counted(clause):
        return False
    if clause.asks == "when" or clause.which == "first" or clause.means_ever:
        return True
    if clause.timelines[0].shape != "event" or statement.tense == "past" or statement.has("back", "time"):
        return False
    is_reigning = clause.names_a_holder and not statement.has("indefinite")
    return statement.has("have") or (bool(clause.values) and not is_reigning)


def test_of(clause: ShapedClause, statement: Statement, reference: Reference) -> Test:
    """`Held` wherever it says the same, since that is the test that every command knows."""
    timeline, periods = clause.timelines[0], reference.periods
    if timeline.shape == "state":
        return Held("throughout" if statement.is_throughout else "some")
    is_now = reference.kind == "implicit_current"
    is_within_a_frame = statement.tense == "present" and reference.kind.startswith("context")
    is_latest = clause.which == "last" or is_within_a_frame
    if timeline.shape == "measure":
        test = clause.period
        if test.part and not test.year and periods:
            test = replace(test, year=civil(periods[0].earliest_start)[0])
        if periods and not test.year and any("end of" in each.word for each in statement.times):
            return replace(test, ending=PartialDate(periods[-1].latest_end, periods[-1].latest_end))
        is_within_a_year = bool(periods) and periods[-1].latest_end - periods[0].earliest_start < _MOST_OF_A_YEAR
        is_latest |= is_within_a_year and any(each.word.startswith("as of") for each in statement.times)
        test = replace(test, latest=is_latest and not (is_now or test.year or test.ending))
        return Held() if test == Measured() else test
    if clause.count is not None or clause.is_most:
        return OccurredTimes(clause.count)
    is_short = (
        bool(periods) and periods[-1].latest_end - periods[0].earliest_start < _MOST_OF_A_YEAR and not clause.year
    )
    is_latest |= clause.names_a_holder and not clause.year_is and (is_short or reference.from_tenure)
    if clause.edition or (clause.which == "first" and not periods):
        return Occurred(clause.edition or "1", year_is=clause.year_is)
    if not (is_now or is_latest) and periods and periods[-1].latest_end - periods[0].earliest_start <= 1:
        return Occurred()  # "Who won yesterday?" is not "Who had won last?"
    if clause.year and not (clause.year_is or is_latest) and timeline.once(is_named_after_its_date):
        return Occurred(year_is="label")  # "the 1921 prize" is that one, though it was given late
    if is_now or not (is_latest or clause.year_is):
        return Held()
    return Occurred(latest=is_latest, year_is=None if is_latest else clause.year_is)
