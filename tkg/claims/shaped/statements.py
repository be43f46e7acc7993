"""A statement about an event or a figure, as the tests that it makes."""

from dataclasses import replace
from decimal import Decimal

from tkg.claims.claim import Context, Said
from tkg.claims.dates import dates_in, stated_tenure
from tkg.claims.shaped.meaning import TIMELESS, dating, period_written, test_of, time_meant, topic_of, unread
from tkg.conversation.referents import Referents
from tkg.conversation.time_meant import own_time
from tkg.conversation.times import extent, meets, present
from tkg.language.sentences import Clause
from tkg.language.span import Span
from tkg.linking.shaped import ShapedClause, is_shaped, read_shaped
from tkg.linking.shaped.members import may_be_a_member
from tkg.linking.statements import Statement
from tkg.linking.values import match_value
from tkg.model.dates import PartialDate
from tkg.model.finding import Finding, Undecided
from tkg.model.proposition import Held, Occurred, OccurredOn, OccurredTimes, Tenure, Test
from tkg.model.quantity import read_quantity
from tkg.model.reference import Reference


def shaped_said(context: Context, statement: Statement, referents: Referents) -> Said | None:
    """None leaves the statement to be read as one about an office."""
    timelines = statement.topic.timelines if statement.topic else []
    is_plain = bool(timelines) and not statement.leftover
    if is_plain and not any(map(is_shaped, timelines)):
        return None
    clause = read_shaped(context.reader, _whole(statement), carried=referents.subjects[:1])
    if clause is None and all(each.shape == "state" for each in timelines):
        return None
    if clause is None:
        raise unread(timelines[0])
    if clause.unread and (len(clause.unread) > 2 or timelines) and all(each.shape == "state" for each in timelines):
        return None
    topic = topic_of(clause)
    if clause.asks or not clause.values:
        raise Undecided("not_understood", f"It is not clear what is said of the {clause.timelines[0].title}.")
    timeline = clause.timelines[0]
    if timeline.editions and any(may_be_a_member(context.reader, timeline, each) for each in clause.values):
        topic.is_loose = True
    if clause.change and not _changed_so(context, clause):
        raise Undecided("not_covered", f"The record shows no {clause.change} to {clause.values[0]}.")
    if editions := _editions_listed(context, clause):
        return Said(statement, topic, tuple(clause.values), editions, TIMELESS, clause.is_negated)
    reference = _time(context, clause, statement, referents)
    tests, reference = _tests(context, clause, statement, referents, reference)
    return Said(statement, topic, tuple(clause.values), tests, reference, clause.is_negated)


def _whole(statement: Statement) -> list[Span]:
    """With its settings, and the descriptors that the reader of offices sets aside."""
    spans = [*statement.spans, *(span for each in statement.settings for span in (each.opener, *each.spans))]
    spans += [span for phrase in statement.clause.phrases() for span in (*phrase.words, *phrase.asides)]
    return sorted(dict.fromkeys(spans), key=lambda span: span.start)


def _changed_so(context: Context, clause: ShapedClause) -> bool:
    """Whether the figure before it was on the other side. A figure that is not recorded is left to fail."""
    timeline = clause.timelines[0]
    ids = match_value(context.reader.graph, timeline, clause.values[0]).ids
    before: dict[int, Decimal] = {}
    for term in timeline.terms:
        length = round((term.validity[3] - term.validity[0]) / 30) if timeline.shape == "measure" else 0
        if quantity := read_quantity(term.holder.name):
            last, before[length] = before.get(length), quantity.amount
            if term.holder.id in ids and last is not None and (last < quantity.amount) == (clause.change == "rise"):
                return True
    return not ids


def _won_then(context: Context, clause: ShapedClause, year: PartialDate) -> bool:
    """ "Won in 2024" is true of a win on a day of 2024, whichever season or year of release it was for."""
    timeline = clause.timelines[0]
    if year.precision != "year" or not timeline.editions or clause.names_a_holder or len(clause.values) != 1:
        return False
    ids = match_value(context.reader.graph, timeline, clause.values[0]).ids
    days = (term.validity for holder in ids for term in timeline.by_holder.get(holder, ()))
    return any(year.first <= each.earliest_start and each.latest_start <= year.last for each in days)


def _editions_listed(context: Context, clause: ShapedClause) -> tuple[Test, ...]:
    """ "Won in 2012, 2014 and 2018"."""
    dates = list(dates_in([Clause(clause.time_spans)], context.asked_on))
    is_plain = not (clause.which or clause.edition or clause.year or clause.text.settings or clause.is_negated)
    if len(dates) < 2 or not is_plain or not clause.timelines[0].editions or any(map(stated_tenure, dates)):
        return ()
    count = [] if clause.count is None else [OccurredTimes(clause.count)]
    return (*count, *(OccurredOn(date.time.date) for date in dates)) if len(clause.values) == 1 else ()


def _time(context: Context, clause: ShapedClause, statement: Statement, referents: Referents) -> Reference:
    written, given = period_written(clause, None), context.given
    if not written and isinstance(context.fixed, Finding):
        raise Undecided(context.fixed.reason, context.fixed.explanation)
    if not written and isinstance(context.fixed, Reference):
        return context.fixed
    own = written or own_time(context.state, dating(clause, statement), referents, None)
    if own and own.periods and given and not written and not meets(own, extent(given)):
        raise Undecided("bad_input", f'at is "{given.text}", but the claim says "{own.text}"; leave one of them out.')
    return (given if not own else None) or time_meant(context.state, clause, statement, referents, None) or TIMELESS


def _tests(
    context: Context, clause: ShapedClause, statement: Statement, referents: Referents, reference: Reference
) -> tuple[tuple[Test, ...], Reference]:
    dated, timeline = dating(clause, statement), clause.timelines[0]
    test = test_of(clause, dated, reference)
    dates = list(dates_in([Clause(dated.spans)], context.asked_on))
    tenure = stated_tenure(dates[0]._replace(event=None)) if len(dates) == 1 else None
    if timeline.shape == "state":
        if timeline.value_type == "version" and clause.which != "last" and (dates or statement.tense == "past"):
            if tenure or len(dates) != 1:
                raise Undecided("not_understood", "It is not clear when the version is said to have been the latest.")
            return (Tenure(start=dates[0].time.date),), reference
        if clause.change and len(dates) == 1 and not tenure:
            return (Tenure(start=dates[0].time.date),), reference
        if tenure and not tenure.end:
            return (tenure,), present(context.asked_on) if tenure.ongoing else reference
        return (Held("throughout") if tenure and tenure.start else test,), reference
    if timeline.shape == "measure":
        return (test,), reference
    if tenure and clause.count is None and not (clause.is_negated and dates[0].span.word.startswith(("be", "from"))):
        raise Undecided("not_understood", "A win has a date, and no start or end.")
    if clause.count is not None and tenure and tenure.ongoing:
        raise Undecided("not_understood", '"Since" may or may not count that year.')
    written = period_written(clause, None)
    when = dates[0].time.date if dates else clause.edition or (extent(written).widest if written else None)
    if clause.place and not when:
        raise Undecided("not_understood", "It is not clear when that win is said to have been.")
    if clause.place and when:
        return (OccurredOn(when, place=clause.place),), TIMELESS
    if clause.which and when and not clause.names_a_holder:
        return (OccurredOn(when, clause.which),), replace(reference, periods=(), kind="timeless")
    if clause.which == "first":
        raise Undecided("not_understood", 'It is not clear what "first" counts.')
    if (
        test == Held()
        and not (written or clause.is_negated)
        and len(dates) == 1
        and _won_then(context, clause, dates[0].time.date)
    ):
        return (Occurred(year_is="date"),), reference
    if dates and clause.count is None and (written or (test == Held() and dates[0].time.date.precision == "day")):
        return (*([test] if written else []), OccurredOn(dates[0].time.date)), reference if written else TIMELESS
    return (test,), reference
