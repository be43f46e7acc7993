"""From the name of an office, a subject or a person to its terms."""

from collections.abc import Sequence

from tkg.graph.keys import name_key
from tkg.graph.terms import start_order
from tkg.linking.reader import Reader
from tkg.linking.statements import read_statement
from tkg.model.errors import InputError
from tkg.model.fact import NAMED_PERIOD, Entity
from tkg.model.reference import Reference
from tkg.model.timeline import Term, Timeline

_LONGEST_NAME = 500


def find_timelines(reader: Reader, text: str) -> list[Timeline]:
    text = text[:_LONGEST_NAME]
    statement = read_statement(reader, [span for sentence in reader.sentences(text) for span in sentence.spans])
    if statement.topic and statement.topic.found and not (statement.leftover or statement.participants):
        return statement.topic.timelines
    places = [
        (entity.id, relation) for entity in reader.names.find(text) for relation in reader.names.relations_of(entity.id)
    ]
    places += [(period.id, NAMED_PERIOD) for period in _periods(reader, text)]
    return [timeline for place in places if (timeline := reader.graph.timeline(*place))]


def _periods(reader: Reader, text: str) -> Sequence[Entity]:
    key, store = name_key(text), reader.graph.store
    return store.periods_named(key) or store.periods_named(key.removeprefix("the "))


def find_terms(reader: Reader, text: str, during: Reference | None) -> list[Term]:
    timelines = find_timelines(reader, text)
    people = reader.names.find(text) if timelines else reader.names.find_people(text[:_LONGEST_NAME])
    career = [term for person in people for _, term in reader.graph.career(person.id)]
    terms = [term for timeline in timelines for term in timeline.terms] + career
    if not terms:
        near = reader.names.near_miss(text[:_LONGEST_NAME])
        mend = f'Did you mean "{near.name}"?' if near else "`tkg search` finds what it covers."
        raise InputError(f'The capture has no office, subject or person called "{text[:_LONGEST_NAME]}". {mend}')
    if during:
        terms = [term for term in terms if any(term.validity.possibly_meets(period) for period in during.periods)]
    return sorted({term.fact.id: term for term in terms}.values(), key=start_order)
