"""What a criterion demands of a question that asks who: which names, of what time, and what it says besides."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tkg.claims.answers.assertions import Assertion
from tkg.claims.answers.patterns import Force
from tkg.claims.answers.rivals import says_all_along
from tkg.claims.answers.ties import clauses_of
from tkg.claims.answers.values import Answer, AnswerReader
from tkg.claims.criteria import Demand
from tkg.claims.dates import dates_in, stated_tenure
from tkg.claims.passages.chunks import first_verb
from tkg.conversation.time_meant import says_now
from tkg.language.span import Span, first_with, text_of
from tkg.language.time_clauses import take_settings
from tkg.linking.statements import read_statement
from tkg.model.dates import iso_bound
from tkg.model.finding import Undecided
from tkg.model.proposition import Tenure
from tkg.model.validity import Validity


class Demanded(NamedTuple):
    """One name, and what the criterion's clause says of its time."""

    value: str | None
    is_in_passing: bool
    """ "Mentions Ada Ray" does not say that she is the answer."""
    says_all_along: bool
    says_now: bool
    other_time: str | None
    """Words for a time that the question does not mean."""
    may_still_be_so: bool
    """They are "as of" an earlier day."""
    tenures: Sequence[Tenure]
    tells_a_term: bool
    """One that is over, and so is not offered as the time meant: "was mayor from 2015 to 2025"."""


class HolderDemand(NamedTuple):
    names: list[Demanded]
    is_negated: bool
    needs_all: bool
    """ "A and B", unlike "A or B"."""
    besides: str | None
    """Words that say more than who held the office."""


def holder_demand(reader: AnswerReader, demand: Demand) -> HolderDemand | None:
    """None when the criterion is about something else."""
    question = reader.question
    answer = reader.read_criterion(clauses_of(demand.sentences))
    if not answer.asserted and not answer.denied:
        return None
    if any(each.is_former for each in answer.asserted) and not question.is_about_the_past and not question.neighbour:
        return None  # "Mentions that Bob was the previous CEO" is a side fact
    spans = demand.sentences[0].spans
    opener = next((span for span in spans if not span.has("aux", "not", "directive", "mark")), spans[0])
    if opener.has("unread") or (opener.is_name and not _is_named(opener, answer)):  # "Does not confuse A with B"
        raise Undecided("not_understood", f'"{opener.text}" was not read, and could change what the criterion asks.')
    assertions = answer.asserted or answer.denied
    if all(each.force is not Force.STATED for each in assertions) and _names_another_office(reader, spans):
        return None
    return HolderDemand(
        [_demanded(reader, demand, each) for each in assertions],
        is_negated=demand.is_denial != (not answer.asserted),
        needs_all=not any(each.is_option for each in assertions),
        besides=next(_said_besides(reader, answer), None),
    )


def _names_another_office(reader: AnswerReader, spans: Sequence[Span]) -> bool:
    topic = (
        read_statement(reader.reader, spans).topic if first_with(spans, "be") and first_with(spans, "role") else None
    )
    return (
        topic is not None
        and topic.subject is not None
        and bool(topic.found)
        and not any(each in reader.question.topic.timelines for each in topic.timelines)
    )


def _is_named(name: Span, answer: Answer) -> bool:
    """As opposed to a word that has a capital only because it opens the sentence."""
    return bool(name.entities) or any(each.name is name for each in (*answer.asserted, *answer.denied))


def _demanded(reader: AnswerReader, demand: Demand, assertion: Assertion) -> Demanded:
    clause, reference = assertion.clause, reader.reference
    meant = [period for reading in (reference, *reference.alternatives) for period in reading.periods]
    dates = list(dates_in([clause], reader.today, reference.periods[0] if reference.periods else None))
    others = [d for d in dates if meant and not d.event and not any(p.possibly_meets(d.time.period) for p in meant)]
    tenures = []
    for date in dates:
        tenure = stated_tenure(date, is_ongoing=False)
        if tenure is None or clause.has("roughly") or (date.span.time and date.span.time.is_bare):
            continue
        is_only_a_period = (
            tenure.start and tenure.end and (date.span.word.startswith("between") or not clause.has("hold"))
        )
        if not is_only_a_period and all(_years(period) != _years(date.time.period) for period in meant):
            tenures.append(tenure)
    covers_it = any(
        d.time.period.latest_start <= p.latest_end and p.earliest_start <= d.time.period.earliest_end
        for d in dates
        for p in meant
    )
    is_now = reference.kind == "implicit_current"
    return Demanded(
        assertion.value,
        is_in_passing=assertion.force is Force.BARE and not demand.gives_the_answer,
        says_all_along=says_all_along([clause]),
        says_now=bool(says_now(clause.spans)) or clause.has("current"),
        other_time=others[0].span.text if others else None,
        may_still_be_so=all(date.span.word.startswith("as of") for date in others),
        tenures=tenures,
        tells_a_term=clause.tense == "past"
        and (is_now or not covers_it)
        and any(date.time.end is not None for date in dates),
    )


def _years(period: Validity) -> list[str]:
    return [(iso_bound(day) or "")[:-6] for day in period.widest]


def _said_besides(reader: AnswerReader, answer: Answer) -> Iterator[str]:
    """Another name, or an unread word in what the holder is said to be or do: "Cameron led a Labour government"."""
    named = [each.name for each in (*answer.asserted, *answer.denied)]
    subjects = {timeline.subject for timeline in reader.question.topic.timelines}
    asked = {word for span in reader.question.statement.spans for word in span.word.split()}
    for clause in {each.clause: None for each in answer.asserted}:
        spans, _ = take_settings(clause.spans)
        tells_what_they_did = any(span.has("verb_ed", "verb_s") and span.has("role") for span in spans)
        for at, span in enumerate(spans):
            is_known = span in named or not subjects.isdisjoint(span.entities) or asked.issuperset(span.word.split())
            is_object = tells_what_they_did and span.start > named[0].start
            if not is_known and is_object and span.has("name", "unread"):
                yield text_of(spans[at:])
    for clause in answer.clauses:
        is_own = any(each.clause is clause for each in (*answer.asserted, *answer.denied))
        is_description = clause.opener in (",", "(") and clause.has("name") and not clause.has("not", "aka")
        is_statement = clause.opener in ("who", "and", ";") and first_verb(clause.spans) is not None
        names = [span for span in clause.spans if span.is_name and subjects.isdisjoint(span.entities)]
        if (
            not is_own
            and not clause.has("directive", "style")
            and (is_statement or (is_description and clause.has("filler") and names))
        ):
            yield clause.text
