"""Judging what stands on its own: a claim, the statement behind a yes-or-no question, or a structured proposition."""

from dataclasses import replace

from tkg.claims.dates import StatedDate, dates_in, stated_tenure
from tkg.claims.questions import covered_topic, with_setting_as_order
from tkg.conversation.referents import Referents, completed
from tkg.conversation.time_meant import meant_by, own_time
from tkg.conversation.times import clipped, extent, meets, present
from tkg.language.lexicon import plain_words
from tkg.language.order import Sequel
from tkg.language.sentences import Clause, Sentence
from tkg.language.span import first_with
from tkg.linking.offices import matches, offices_named
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic
from tkg.linking.statements import Statement
from tkg.linking.values import match_value
from tkg.model.case import Triple
from tkg.model.fact import OFFICEHOLDER
from tkg.model.finding import Undecided, gravest
from tkg.model.proposition import Held, Order, Ordinal, Tenure, Test
from tkg.model.reference import Reference
from tkg.model.validity import Validity
from tkg.pipeline.judging import Judge, Judgement, TestOn
from tkg.pipeline.reading import TIMELESS, Reading
from tkg.pipeline.spells import in_one_spell, in_the_spell_meant

_LONGEST_STATEMENT = 400


def judge_claim(reader: Reader, judge: Judge, reading: Reading, sentences: list[Sentence]) -> Judgement:
    """Each statement in it must be read whole, and must hold."""
    referents = reading.conversation.referents
    if reading.question and reading.question.topic.found:
        topic = reading.question.topic
        referents = replace(referents, topic=topic, subjects=[timeline.subject for timeline in topic.timelines])
    judgements = []
    for clause in (clause for sentence in sentences for clause in _statements_in(sentence)):
        try:
            statement = completed(reader, clause.spans, referents)
            if clause.opener == "and" and not statement.participants and referents.person:
                statement.participants.append(referents.person)  # "… and left office in 2021"
            judgements.append(judge_statement(reader, judge, reading, statement, referents))
            person = next((span for span in statement.holders if span.is_name), referents.person)
            referents = replace(referents, topic=statement.topic, person=person)
        except Undecided as undecided:
            judgements.append(Judgement(undecided.finding))
    if not judgements:
        raise Undecided("not_factual", "The claim states nothing.")
    return gravest(judgements)


def _statements_in(sentence: Sentence) -> list[Clause]:
    if len(sentence.spans) > _LONGEST_STATEMENT:
        raise Undecided("not_understood", "A sentence of the claim is too long to be read as one statement.")
    clauses = sentence.clauses()
    stand_alone = all(
        clause.has("be", "hold", "start", "end", "verb_ed", "verb_s") and not clause.has("during") for clause in clauses
    )
    return (
        clauses if stand_alone and all(clause.opener in ("", ";", "and", "but") for clause in clauses) else [sentence]
    )


def judge_statement(
    reader: Reader,
    judge: Judge,
    reading: Reading,
    statement: Statement,
    referents: Referents,
    *,
    is_denied: bool = False,
) -> Judgement:
    statement = with_setting_as_order(reader, statement, referents)
    if statement.topic is None and not statement.has("name", "time"):
        raise Undecided("not_factual", "The claim names nobody and no relation, so there is no fact to check.")
    topic = covered_topic(reader, statement)
    holders = statement.holders
    if not holders or not all(span.has("name", "nobody", "no") for span in holders) or not _are_listed(statement):
        raise Undecided("not_understood", "It is not clear who is said to hold what.")
    tests, reference = _tests_and_time(reader, judge, reading, statement, referents)
    negated = statement.has("not") != is_denied
    judgements = [
        in_the_spell_meant(statement, judgement)
        for value in (holder.text if holder.is_name else None for holder in holders)
        for judgement in in_one_spell([judge.judge(topic, value, test, reference, negated=negated) for test in tests])
    ]
    if negated and (is_denied or len(tests) > 1) and len({judgement.verdict for judgement in judgements}) > 1:
        raise Undecided("not_understood", "The denial may be of all that is said, or of any part.")
    return gravest(judgements)._replace(reference=reference)


def _are_listed(statement: Statement) -> bool:
    """Several names count only as "A and B"; in "A was PM under B" or "A, not B" they have other parts."""
    positions = [statement.spans.index(span) for span in statement.holders if span in statement.spans]
    between = statement.spans[positions[0] : positions[-1]] if positions else []
    is_list = all(
        span in statement.holders or span.has("and", "mark", "filler") or span.word == "nor" for span in between
    )
    owns = any(first_with(statement.spans[at + 1 : at + 2], "possessive") for at in positions) and not statement.has(
        "era"
    )
    return is_list and not owns


def _tests_and_time(
    reader: Reader, judge: Judge, reading: Reading, statement: Statement, referents: Referents
) -> tuple[list[Test | TestOn], Reference]:
    """ "The 43rd president, from 2001 to 2009" says two things, and both are tested."""
    if statement.has("roughly") or (statement.ordinal and statement.has("era")):
        raise Undecided("not_understood", "The capture dates whole terms, not elections, resignations or re-elections.")
    dates = list(dates_in([Clause(statement.spans)], judge.asked_on))
    if statement.sequel and len(statement.holders) > 1 and statement.holders[-1].start > statement.sequel.cue.start:
        raise Undecided("not_understood", f'It is not clear whom "{statement.sequel.cue.text}" counts from.')
    if statement.has("not") and any(span.time and span.time.shape == "until" for span in statement.times):
        raise Undecided("not_understood", '"Not until" may date a start, or deny an end.')
    if dates and _tells_of_joining(statement):
        dates = [date._replace(event=replace(date.span, cues={"start"})) for date in dates]
    tests: list[Test | TestOn] = [Ordinal(statement.ordinal)] if statement.ordinal else []
    if statement.sequel:
        tests.append(_order(reader, statement, statement.sequel))
        if dates and statement.sequel.cue.has("succeed") and statement.sequel.side == "after":
            return [*tests, Tenure(start=dates[0].time.date)], _stated_time(reading, statement, referents) or TIMELESS
    tenures = [t for date in dates if (t := stated_tenure(date)) and not _is_only_a_period(statement, date)]
    if tenures and len(tenures) == len(dates):
        stated = Tenure(tenures[0].start, tenures[-1].end or tenures[0].end, tenures[0].ongoing and len(tenures) == 1)
        own = _stated_time(reading, statement, referents) or TIMELESS
        return [*tests, stated], (reading.given or present(judge.asked_on)) if stated.ongoing else own
    if tests and not (dates or statement.settings):
        return tests, TIMELESS
    if statement.event == "end" or (statement.event and (dates or statement.settings)):
        raise Undecided("not_understood", "It is not clear when the term is said to have begun or ended.")
    if statement.has("previous") or (statement.has("former") and not dates and statement.tense != "past"):
        raise Undecided("not_understood", 'A "former" holder is said both to have held the office and not to hold it.')
    reference = _time_of(reading, statement, referents)
    if statement.is_throughout:
        return [*tests, Held("throughout")], reference
    start, end = (dates[0].time.start, dates[0].time.end) if len(dates) == 1 else (None, None)
    is_whole = not (statement.has("mostly") or (dates and dates[0].span.word.startswith("between")))
    if start and end and is_whole and reference.text == dates[0].span.text:
        # "From 1997 to 2007" is from some day of 1997 to some day of 2007.
        return [*tests, Held("throughout")], clipped(
            replace(reference, periods=(Validity.between(start, end),)), judge.asked_on
        )
    return [*tests, Held()], reference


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


def _stated_time(reading: Reading, statement: Statement, referents: Referents) -> Reference | None:
    own = own_time(reading.state, statement, referents, None)
    if own and reading.given and not meets(own, extent(reading.given)):
        raise Undecided(
            "bad_input", f'at is "{reading.given.text}", but the claim says "{own.text}"; leave one of them out.'
        )
    return own


def _time_of(reading: Reading, statement: Statement, referents: Referents) -> Reference:
    asked_on = reading.clock.asked_on
    if statement is reading.statement or (reading.statement and (reading.reference or reading.problem)):
        if reading.reference is None:
            assert reading.problem
            raise Undecided(reading.problem.reason, reading.problem.explanation)
        if reading.reference.kind != "timeless" or statement is reading.statement:
            return reading.reference
    own = _stated_time(reading, statement, referents)
    meant = reading.given if own is None else own
    if meant is None:
        is_timeless = statement.topic is not None and all(timeline.timeless for timeline in statement.topic.timelines)
        meant = None if is_timeless or statement.event else meant_by(reading.state, statement, referents, None)
    if meant is None:
        return TIMELESS
    return meant if statement.tense == "future" else clipped(meant, asked_on)


def judge_triple(reader: Reader, judge: Judge, reading: Reading, triple: Triple) -> Judgement:
    subjects = reader.names.find(triple.subject)
    wordings = reader.wordings(triple.relation)
    found = [match for subject in subjects for match in matches(reader.graph, subject, wordings)]
    topic = Topic(found)
    if not found and triple.relation == OFFICEHOLDER:
        topic = Topic.of([timeline for subject in subjects for timeline in offices_named(reader.graph, subject)])
    if not topic.found:
        if not subjects and (near := reader.names.near_miss(triple.subject)):
            raise Undecided("ambiguous_name", f'The capture has no "{triple.subject}", though it has "{near.name}".')
        raise Undecided("not_covered", f"The capture has no timeline for the {triple.relation} of {triple.subject}.")
    if reading.reference is None and reading.problem:
        raise Undecided(reading.problem.reason, reading.problem.explanation)
    frame = reading.state.frame
    reference = reading.reference or (frame.reference if frame and frame.reference.periods else present(judge.asked_on))
    if all(timeline.timeless for timeline in topic.timelines):
        reference = TIMELESS
    test: Test | TestOn = Held(triple.quantifier)
    is_asked = reading.timeline is not None and reading.timeline.key == topic.timelines[0].key
    if reading.test is not None and is_asked and not isinstance(reading.test, Held):
        test = reading.test
    reference = clipped(reference, judge.asked_on)
    return judge.judge(topic, triple.object, test, reference, negated=triple.negated)._replace(reference=reference)
