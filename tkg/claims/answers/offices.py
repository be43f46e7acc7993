"""The office or the subject that a reply names, for "Which office did she hold?" and "What does she run?"."""

from collections.abc import Sequence

from tkg.claims.questions import Question
from tkg.language.sentences import Clause
from tkg.language.span import first_with
from tkg.linking.offices import matches, offices_held
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic, people_named
from tkg.linking.statements import read_statement
from tkg.model.finding import Undecided


def offices_in(reader: Reader, question: Question, clauses: Sequence[Clause]) -> list[Topic]:
    """Raises Undecided when it names none, or one that the capture lacks."""
    assert question.holder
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
        return topics
    raise Undecided("no_answer", "The answer names no office that could be read.")
