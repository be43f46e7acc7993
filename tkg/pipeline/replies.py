"""Judging a reply according to the kind of question."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tkg.claims.answers.ties import clauses_of
from tkg.language.markup import without_reasoning
from tkg.language.sentences import Clause
from tkg.language.span import first_with, words_in
from tkg.linking.offices import matches, offices_held
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic, people_named
from tkg.linking.statements import read_statement
from tkg.model.finding import Undecided, gravest
from tkg.model.proposition import Held
from tkg.pipeline.answers import judge_holder
from tkg.pipeline.dated_answers import judge_date_asked_back, judge_term_date
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading
from tkg.pipeline.statements import judge_statement

_AFTER_YES_OR_NO = ("he", "it", "i", "name", "not", "be", "aux", "filler", "mark", "time", "link", "yes", "nope")
_NUMBERED = re.compile(r"No\. ?\d{1,2}\b")


def judge_reply(reader: Reader, judge: Judge, reading: Reading, text: str) -> Judgement:
    if reading.problem:
        raise Undecided(reading.problem.reason, reading.problem.explanation)
    text = without_reasoning(text)
    if reading.question and reading.question.asks == "holder":
        return judge_holder(reader, judge, reading, text)
    return judge_clauses(reader, judge, reading, clauses_of(reader.sentences(text)))


def judge_clauses(reader: Reader, judge: Judge, reading: Reading, clauses: Sequence[Clause]) -> Judgement:
    """For every kind of question but "who?"."""
    if reading.asks_date_back:
        return judge_date_asked_back(judge, reading, clauses)
    if reading.question is None:
        raise Undecided("not_understood", "The conversation has no question.")
    if reading.question.asks == "when":
        return judge_term_date(judge, reading, clauses)
    if reading.question.asks == "whether":
        return _judge_yes_or_no(reader, judge, reading, clauses)
    return _judge_office(reader, judge, reading, clauses)


def _judge_yes_or_no(reader: Reader, judge: Judge, reading: Reading, clauses: Sequence[Clause]) -> Judgement:
    asked, question = reading.conversation.question, reading.question
    assert asked and question
    if question.statement.has("not"):
        raise Undecided("not_understood", 'To a question with "not" in it, "yes" and "no" can each mean either.')
    says_yes = _says_yes(reader, reading, clauses[0]) if clauses else None
    rest_of_sentence = takewhile(lambda clause: clause.opener, clauses[1:])
    takes_it_back = any(
        each.spans[0].has("nope") or (each.opener == "but" and each.has("not")) for each in rest_of_sentence
    )
    if says_yes is None or (says_yes and takes_it_back):
        raise Undecided("no_answer", 'The answer says neither "yes" nor "no".')
    return judge_statement(reader, judge, reading, question.statement, asked.referents, is_denied=not says_yes)


def _says_yes(reader: Reader, reading: Reading, clause: Clause) -> bool | None:
    if clause.has("unsure", "refusal") or (clause.has("yes") and clause.has("nope")):
        return None
    first = clause.spans[0]
    if _NUMBERED.match(first.source, first.start):
        return None
    if first.has("yes", "nope") and (len(clause.spans) == 1 or clause.spans[1].has(*_AFTER_YES_OR_NO)):
        return first.has("yes")
    # "He was not", "Alice is the CEO": the question's own words, and no others.
    asked = words_in(reading.statement.spans) if reading.statement else set()
    echoes = all(
        span.has("he", "be", "aux", "not", "filler", "link") or asked.issuperset(span.word.split())
        for span in clause.spans
    )
    echoes = echoes and reading.statement is not None and clause.tense in (None, reading.statement.tense)
    return not clause.has("not") if echoes and clause.has("be", "aux") else None


def _judge_office(reader: Reader, judge: Judge, reading: Reading, clauses: Sequence[Clause]) -> Judgement:
    """The answer names an office or a subject, and the person asked about is checked on its timeline."""
    question, reference = reading.question, reading.reference
    assert question and question.holder and reference
    people = people_named(reader, question.holder)
    served = [timeline.subject for timeline in offices_held(reader.graph, people, highest=False)]
    for clause in clauses:
        own = [s for s in clause.spans if not (s.is_name and set(people) & set(people_named(reader, s)))]
        statement = read_statement(reader, own, served)
        names = [span for span in statement.participants if span.is_name]
        topics = [statement.topic] if statement.topic and not names else []
        if question.topic.roles and not statement.topic:
            wordings = question.topic.wordings
            topics = [Topic([m for e in name.entities for m in matches(reader.graph, e, wordings)]) for name in names]
        if not topics:
            continue
        if statement.leftover or statement.sequel or first_with(own, "not", "former"):
            break
        if not all(topic.found for topic in topics):
            raise Undecided("not_covered", f'The capture has no timeline for "{clause.text}".')
        return gravest(judge.judge(topic, question.holder.text, Held(), reference) for topic in topics)
    raise Undecided("no_answer", "The answer names no office that could be read.")
