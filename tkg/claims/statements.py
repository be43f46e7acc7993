"""One whole statement as the tests that it makes, and the time at which it makes them."""

from dataclasses import replace
from typing import Literal

from tkg.claims.claim import TIMELESS, Context, Said, TestOn
from tkg.claims.dates import StatedDate, dates_in, stated_tenure
from tkg.claims.questions import covered_topic, with_setting_as_order
from tkg.claims.shaped.statements import shaped_said
from tkg.conversation.referents import Referents
from tkg.conversation.time_meant import meant_by, own_time
from tkg.conversation.times import clipped, extent, meets, present
from tkg.language.lexicon import plain_words
from tkg.language.order import Sequel
from tkg.language.sentences import Clause
from tkg.language.span import first_with
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic
from tkg.linking.statements import Statement
from tkg.linking.values import match_value
from tkg.model.finding import Finding, Undecided
from tkg.model.proposition import Held, Order, Ordinal, Tenure, Test
from tkg.model.reference import Reference
from tkg.model.validity import Validity


def read_said(context: Context, statement: Statement, referents: Referents) -> Said:
    """Raises Undecided unless every word has a place, and the capture has the timeline."""
    if shaped := shaped_said(context, statement, referents):
        return shaped
    statement = with_setting_as_order(context.reader, statement, referents)
    if statement.topic is None and not statement.has("name", "time"):
        raise Undecided("not_factual", "The claim names nobody and no relation, so there is no fact to check.")
    topic = covered_topic(context.reader, statement)
    statement = _counted_from_a_holder(context.reader, statement, topic)
    holders = statement.holders
    if not holders or not all(span.has("name", "nobody", "no") for span in holders) or not _are_listed(statement):
        raise Undecided("not_understood", "It is not clear who is said to hold what.")
    occasion = _occasion(statement)
    tests, reference = _tests_and_time(context, statement, referents)
    values = tuple(holder.text if holder.is_name else None for holder in holders)
    return Said(statement, topic, values, tuple(tests), reference, statement.has("not"), occasion)


def _counted_from_a_holder(reader: Reader, statement: Statement, topic: Topic) -> Statement:
    """The record cannot say who came before a stranger, but it can say that he did not follow a holder."""
    sequel = statement.sequel
    if not (sequel and sequel.first and sequel.second and len(statement.participants) == 2 and not statement.ordinal):
        return statement
    first, second = (
        any(match_value(reader.graph, timeline, name.text).ids for timeline in topic.timelines)
        for name in (sequel.first, sequel.second)
    )
    is_handover = sequel.cue.has("succeed", "precede", "successor", "predecessor")
    return replace(statement, sequel=sequel.reversed()) if first and not second and is_handover else statement


def _are_listed(statement: Statement) -> bool:
    """Several names count only as "A and B"; in "A was PM under B" or "A, not B" they have other parts."""
    spans = statement.spans
    positions = [spans.index(span) for span in statement.holders if span in spans]
    between = spans[positions[0] : positions[-1]] if positions else []
    is_list = all(
        span in statement.holders or span.has("and", "mark", "filler") or span.word == "nor" for span in between
    )
    owns = any(first_with(spans[at + 1 : at + 2], "possessive") for at in positions) and not statement.has("era")
    return is_list and not owns


def _occasion(statement: Statement) -> Literal["election", "handover"] | None:
    verb = first_with(statement.spans, "roughly")
    is_plain = statement.times and not (statement.settings or statement.has("not"))
    if (verb and not is_plain) or (statement.ordinal and statement.has("era")):
        raise Undecided("not_understood", "The capture dates whole terms, not elections, resignations or re-elections.")
    return None if verb is None else "election" if verb.word.startswith("elect") else "handover"


def _tests_and_time(
    context: Context, statement: Statement, referents: Referents
) -> tuple[list[Test | TestOn], Reference]:
    """ "The 43rd president, from 2001 to 2009" says two things, and both are tested."""
    dates = list(dates_in([Clause(statement.spans)], context.asked_on))
    sequel = statement.sequel
    if sequel and len(statement.holders) > 1 and statement.holders[-1].start > sequel.cue.start:
        raise Undecided("not_understood", f'It is not clear whom "{sequel.cue.text}" counts from.')
    if statement.has("not") and any(span.time and span.time.shape == "until" for span in statement.times):
        raise Undecided("not_understood", '"Not until" may date a start, or deny an end.')
    if dates and _tells_of_joining(statement):
        dates = [date._replace(event=replace(date.span, cues={"start"})) for date in dates]
    tests: list[Test | TestOn] = [Ordinal(statement.ordinal)] if statement.ordinal else []
    if sequel:
        tests.append(_order(context.reader, statement, sequel))
        if dates and sequel.cue.has("succeed", "precede") and dates[0].time.start is dates[0].time.end is None:
            day = dates[0].time.date
            handover = Tenure(start=day) if sequel.side == "after" else Tenure(end=day)
            return [*tests, handover], _stated_time(context, statement, referents) or TIMELESS
    is_ongoing = statement.tense != "past"  # "had been PM since 2017" says only when it began
    tenures = [
        tenure
        for date in dates
        if (tenure := stated_tenure(date, is_ongoing=is_ongoing)) and not _is_only_a_period(statement, date)
    ]
    if tenures and len(tenures) == len(dates):
        stated = Tenure(tenures[0].start, tenures[-1].end or tenures[0].end, tenures[0].ongoing and len(tenures) == 1)
        own = _stated_time(context, statement, referents) or TIMELESS
        return [*tests, stated], (context.given or present(context.asked_on)) if stated.ongoing else own
    if tests and not (dates or statement.settings):
        return tests, TIMELESS
    if statement.event == "end" or (statement.event and (dates or statement.settings)):
        raise Undecided("not_understood", "It is not clear when the term is said to have begun or ended.")
    if statement.has("previous") or (statement.has("former") and not dates and statement.tense != "past"):
        raise Undecided("not_understood", 'A "former" holder is said both to have held the office and not to hold it.')
    held, reference = _held(context, statement, dates, _time_of(context, statement, referents))
    return [*tests, held], reference


def _held(
    context: Context, statement: Statement, dates: list[StatedDate], reference: Reference
) -> tuple[Held, Reference]:
    if statement.is_throughout:
        return Held("throughout"), reference
    start, end = (dates[0].time.start, dates[0].time.end) if len(dates) == 1 else (None, None)
    is_whole = not (statement.has("mostly") or (dates and dates[0].span.word.startswith("between")))
    if start and end and is_whole and reference.text == dates[0].span.text:
        # "From 1997 to 2007" is from some day of 1997 to some day of 2007.
        whole = replace(reference, periods=(Validity.between(start, end),))
        return Held("throughout"), whole if context.asked_on is None or end.first <= context.asked_on else clipped(
            whole, context.asked_on
        )
    return Held(), reference


def _order(reader: Reader, statement: Statement, sequel: Sequel) -> TestOn:
    """ "A came before B" is plain order, though "Who came before B?" asks for the one just before."""
    other = sequel.second
    if other is None or not other.is_name:
        raise Undecided("not_understood", f'It is not clear what "{sequel.cue.text}" counts from.')
    is_immediate = not sequel.cue.has("before", "after") or statement.has("immediately") or "next" in sequel.cue.word
    return lambda timeline: Order(sequel.side, match_value(reader.graph, timeline, other.text), is_immediate)


def _tells_of_joining(statement: Statement) -> bool:
    """ "Married her in 1995" dates the start, unlike "was married to her in 1995"."""
    verbs = statement.topic.roles if statement.topic else []
    return not statement.has("be") and any(verb.word.split()[0] in plain_words("joining") for verb in verbs)


def _is_only_a_period(statement: Statement, date: StatedDate) -> bool:
    """ "Was PM from 1999 to 2003" says that she was so throughout; "served from …" gives the tenure itself."""
    is_range = bool(date.time.start and date.time.end)
    return is_range and (date.span.word.startswith("between") or not statement.has("hold", "era"))


def _stated_time(context: Context, statement: Statement, referents: Referents) -> Reference | None:
    own, given = own_time(context.state, statement, referents, None), context.given
    if own and given and not meets(own, extent(given)):
        raise Undecided("bad_input", f'at is "{given.text}", but the claim says "{own.text}"; leave one of them out.')
    return own


def _time_of(context: Context, statement: Statement, referents: Referents) -> Reference:
    if isinstance(context.fixed, Finding):
        raise Undecided(context.fixed.reason, context.fixed.explanation)
    if context.fixed:
        return context.fixed
    meant = _stated_time(context, statement, referents) or context.given
    if meant is None:
        is_timeless = statement.topic is not None and all(timeline.timeless for timeline in statement.topic.timelines)
        meant = None if is_timeless or statement.event else meant_by(context.state, statement, referents, None)
    if meant is None:
        return TIMELESS
    return meant if statement.tense == "future" else clipped(meant, context.asked_on)
