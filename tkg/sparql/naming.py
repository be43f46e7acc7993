"""The one office or entity that a user's words name, found as `verify` finds it."""

from tkg.linking.entities import find_entities
from tkg.model.errors import InputError
from tkg.model.fact import Entity
from tkg.model.timeline import Timeline
from tkg.pipeline import Pipeline

_CHOICES_SHOWN = 6


def timeline_named(text: str, pipeline: Pipeline, usual_relation: str | None = None) -> Timeline:
    found = pipeline.find_timelines(text)
    found = [timeline for timeline in found if timeline.relation == usual_relation] or found
    if not found:
        raise InputError(f'The capture has no office called {text!r}; write it as "president of France".')
    if len(found) > 1:
        choices = "; ".join(repr(timeline.title) for timeline in found[:_CHOICES_SHOWN])
        raise InputError(f"{text!r} could mean {len(found)} timelines; name one, such as {choices}.")
    return found[0]


def entity_named(text: str, pipeline: Pipeline) -> Entity:
    """An id is accepted too, since it is the only way to tell namesakes apart."""
    if identified := pipeline.graph.store.entity(text):
        return identified
    found = find_entities(pipeline.graph, text)
    if not found:
        raise InputError(f"The capture has nobody and nothing called {text!r}; give the full name.")
    if len(found) > 1:
        choices = "; ".join(f"{entity.name!r} (id {entity.id!r})" for entity in found[:_CHOICES_SHOWN])
        raise InputError(f"{text!r} could mean {choices}; give the full name or the id.")
    return found[0]
