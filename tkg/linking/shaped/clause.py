"""One clause read against each timeline that it may be about. The reading that gives every word a place wins."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tkg.language.span import Span, first_with
from tkg.language.time_clauses import take_settings
from tkg.linking.reader import Reader
from tkg.linking.shaped.draft import ShapedClause, Text
from tkg.linking.shaped.placing import placed
from tkg.linking.shaped.short_names import by_venue, is_of_the_field, one_of_a_series
from tkg.linking.shaped.subjects import Subject, is_shaped, subjects_of
from tkg.linking.shaped.words import words_of
from tkg.model.fact import Entity

__all__ = ["ShapedClause", "is_shaped", "read_shaped"]

_LONGEST = 80
_TIMELINES_OF_A_VALUE = 20


def read_shaped(
    reader: Reader, spans: Sequence[Span], earlier: Sequence[Sequence[Span]] = (), carried: Sequence[Entity] = ()
) -> ShapedClause | None:
    """None unless the words point to an event or a figure of the capture.

    `earlier` is what the user said before, latest first. It may supply the subject, the relation or both.
    `carried` is what a text last spoke of, for which "it" may stand.
    """
    if len(spans) > _LONGEST:
        return None
    text, subjects = _text_of(reader, spans), subjects_of(reader.graph)
    best = _best(reader, text, subjects.named(text.words))
    if best is None or best.unread:
        others = [*subjects.scattered(text.words), *_by_value(reader, text), *one_of_a_series(reader, text.words)]
        best = _better(best, _best(reader, text, others))
    if (best is None or best.unread) and earlier:
        best = _better(best, _in_context(reader, text, earlier))
    if best is None and carried and first_with(spans, "it", "there"):
        best = _best(reader, text, [subjects.carried(entity) for entity in carried])
    if best is None or best.unread:
        best = _better(best, _at_a_venue(reader, text, earlier))
    return best


def _at_a_venue(reader: Reader, text: Text, earlier: Sequence[Sequence[Span]]) -> ShapedClause | None:
    found = _best(reader, text, by_venue(reader, text.words))
    if found is None or found.unread:
        return None
    found.may_be_another = not any(is_of_the_field(reader, found.timelines[0], words_of(e)[1]) for e in earlier)
    return found


def _better(first: ShapedClause | None, second: ShapedClause | None) -> ShapedClause | None:
    return second if second and (first is None or len(second.unread) < len(first.unread)) else first


def _text_of(reader: Reader, spans: Sequence[Span]) -> Text:
    """ "Under $5 million" and "during fiscal 2023" are no settings, and nor is "the Summer Olympics"."""
    _, found = take_settings(spans)
    named = subjects_of(reader.graph).named(words_of(spans)[1]) if found else []
    naming = {word.span for subject in named for word in subject.words}
    settings = [
        each
        for each in found
        if not (each.spans[0].text[:1] in "$€£0123456789" and each.opener.word == "under")
        and not each.spans[0].word.startswith(("fiscal", "fy", "end"))
        and each.opener.word != "the time"
        and each.opener not in naming
    ]
    cut = {span for setting in settings for span in (setting.opener, *setting.spans)}
    main = [span for span in spans if span not in cut]
    return Text(*words_of(main), main, settings)


def _best(
    reader: Reader, text: Text, subjects: Sequence[Subject], last: ShapedClause | None = None
) -> ShapedClause | None:
    readings = [
        reading
        for subject in subjects
        for timeline in subjects_of(reader.graph).timelines(subject.entity)
        if (reading := placed(reader, text, subject, timeline, last))
    ]
    if not readings:
        return None
    rank = min(reading.rank for reading in readings)
    best, *rivals = {each.timelines[0].key: each for each in readings if each.rank == rank}.values()
    if not best.timelines[0].editions:
        best.may_be_another |= subjects_of(reader.graph).is_shared(best.subject, best.timelines[0].relation)
    # A host city and a host country are both hosts. Two subjects, or two figures, are two questions.
    if any(each.timelines[0].subject != best.timelines[0].subject for each in rivals) or (
        rivals and best.timelines[0].value_type != "place"
    ):
        best.rivals = [each.timelines[0] for each in rivals]
    else:
        best.timelines += [each.timelines[0] for each in rivals]
    return best


def _by_value(reader: Reader, text: Text) -> Iterator[Subject]:
    """ "When was Starwright released?" names only the value. A title must be named, since one may win several."""
    graph = reader.graph
    for entity in (each for span in text.spans if span.is_name and span.word[:1].isalpha() for each in span.entities):
        for fact in graph.store.facts_about(entity.id, _TIMELINES_OF_A_VALUE):
            if fact.relation in subjects_of(graph).relations(fact.subject.id):
                timeline = graph.timeline(fact.subject.id, fact.relation)
                if timeline and timeline.shape == "event" and not timeline.editions:
                    yield Subject(fact.subject, (), is_carried=True)


def _in_context(reader: Reader, text: Text, earlier: Sequence[Sequence[Span]]) -> ShapedClause | None:
    """The subject last spoken of, unless another name has come up since; and the last question's relation."""
    subjects = subjects_of(reader.graph)
    for at, spans in enumerate(earlier):
        _, words = words_of(spans)
        before = subjects.named(words) or subjects.scattered(words)
        longest = max((len(each.words) for each in before), default=0)
        carried = [subjects.carried(each.entity) for each in before if len(each.words) == longest]
        naming = {word.span for each in before if len(each.words) == longest for word in each.words}
        if any(_may_be_a_subject(lead, span) for lead, span in pairwise(spans) if span not in naming):
            # After "Szentes, in Hungary", "the population" is not Hungary's.
            carried = [each for each in carried if each.vocabulary]
        last = read_shaped(reader, spans, earlier[at + 1 :]) if carried or at == 0 else None
        last = last if last and not (last.unread or last.rivals) else None
        if last and not carried:
            carried = [subjects.carried(last.subject.entity)]
        named = [*subjects.named(text.words), *subjects.scattered(text.words, words)]
        if (found := _best(reader, text, [*named, *carried], last)) and not found.unread:
            return found
        if carried or any(span.is_name and span is not spans[0] for span in spans):
            return found
    return None


def _may_be_a_subject(lead: Span, span: Span) -> bool:
    is_a_kind = span.has("place_kind", "organisation_kind") and span.word not in ("country", "nation", "bank")
    return (is_a_kind and not lead.has("be")) or (span.is_name and span.word[:1].isalpha())
