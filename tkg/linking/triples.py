"""Which timeline a subject, a relation and an object mean, when they are given as fields."""

from tkg.graph.catalogue import relation_named
from tkg.linking.offices import POSITION_HELD, catalogue_name, matches, offices_named
from tkg.linking.reader import Reader
from tkg.linking.relations import Topic
from tkg.model.case import Triple
from tkg.model.fact import OFFICEHOLDER


def link_triple(reader: Reader, triple: Triple) -> tuple[Topic, str]:
    """The topic, and the value to look for on it. A triple may be given backwards: Ada Ray, CEO of, Acme."""
    topic = _topic(reader, triple.subject, triple.relation)
    if not topic.found and (turned := _turned_round(triple.relation)):
        backwards = _topic(reader, triple.object, turned)
        if backwards.found:
            return backwards, triple.subject
    return topic, triple.object


def _topic(reader: Reader, subject: str, relation: str) -> Topic:
    entities, wordings = reader.names.find(subject), reader.wordings(relation)
    found = [match for entity in entities for match in matches(reader.graph, entity, wordings)]
    if not found and relation == OFFICEHOLDER:
        return Topic.of([timeline for entity in entities for timeline in offices_named(reader.graph, entity)])
    return Topic(found)


def _turned_round(relation: str) -> str | None:
    """None where both ends are of one sort, as with a parent company: the triple may then mean what it says."""
    words = relation.replace("_", " ").lower().removeprefix("is ").removeprefix("was ").removeprefix("the ")
    if catalogue_name(relation) == POSITION_HELD:
        return OFFICEHOLDER
    if words.endswith(" of"):
        return words.removesuffix(" of")
    known = relation_named(relation)
    return relation if known and (known.value == "person") != (known.about == "person") else None
